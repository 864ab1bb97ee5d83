"""Which of a player's characters acts, and switching between them."""

import pytest

from tests.scenes.helpers import OKO


async def test_each_thread_plays_the_character_who_is_in_its_fight(either):
    t = either
    docks = await t.thread("docks")
    roof = await t.thread("roof")
    await t.fight(docks)
    await t.vex("character new", name="Oko", sheet=OKO)
    await t.gm.at(roof)("encounter start")
    await t.vex.at(roof)("encounter join")
    vex = t.vex.at(docks)
    keep = {"mind": 0} if t.ruleset == "d12" else {}
    assert f"Vex {t.vex.mention} · 1d6 + STR" in (await vex("roll", dice="d6+STR")).table
    assert "Vex attacks Guard" in (await vex("attack", target="Guard", **keep)).table
    await t.gm.at(docks)("encounter next")
    assert "Vex · Strength" in (await vex("check", what="STR", **keep)).table
    assert "Vex · Strength" in (await vex("odds", what="STR")).own
    assert "Oko · Strength" in (await t.vex.at(roof)("check", what="STR", **keep)).table
    assert "Oko · Strength" in (await t.vex("check", what="STR", **keep)).table
    asked = (await t.gm.at(docks)("ask", what="INT", difficulty=9)).table
    assert "Vex" in asked
    assert "Oko" not in asked
    assert "Vex takes" in (await t.gm.at(docks)("damage", target=t.vex.mention, amount="1")).table


async def test_a_pet_acts_on_its_own_turn_and_its_owner_on_theirs(t):
    await t.fight()
    await t.vex("character new", name="Wolf", sheet=OKO, kind="animal")
    await t.vex("encounter join")
    assert "Vex · Strength" in (await t.vex("check", what="STR")).table
    await t.vex("character use", character="Vex")
    for _ in range(3):
        await t.gm("encounter next")
    assert "Wolf attacks Guard" in (await t.vex("attack", target="Guard")).table


async def test_a_check_answers_the_card_that_waits_for_a_benched_character(t):
    asked = await t.gm("ask", what="Athletics", difficulty=40, who="Vex")
    await t.vex("character new", name="Oko", sheet=OKO)
    assert (await t.vex("check", what="Athletics")).card.id == asked.card.id


@pytest.mark.parametrize("kind", ["vehicle", "object"])
async def test_a_vehicle_or_an_object_never_becomes_the_active_character(t, kind):
    await t.vex("character new", name="Skiff", sheet="Body 9", kind=kind)
    await t.vex("character import", file=("Skiff.txt", f"Kind: {kind}\nBody 10".encode()))
    assert "Vex · Strength" in (await t.vex("check", what="STR")).table
    await t.vex("character new", name="Oko", sheet=OKO)
    await t.vex("character edit", sheet=f"Kind: {kind}, {OKO}")
    assert "Vex · Strength" in (await t.vex("check", what="STR")).table
    await t.vex("character delete", character="Vex")
    assert "Sable Quill" in (await t.vex("character ready", name="Sable")).own


async def test_characters_are_switched_listed_killed_and_deleted(t):
    await t.vex("character new", name="Zoë O’Neil", sheet="STR 1")
    assert "now plays Vex" in (await t.vex("character use", character="vex")).table
    assert "STR 1" in (await t.vex("character show", character="zoe o'neil")).own
    assert "not your character" in (await t.mara("character delete", character="Vex")).refusal
    assert "already a" in (await t.mara("character new", name="VEX", sheet="STR 1")).refusal
    await t.gm("character fate", character="Mara", fate="dead")
    await t.vex("character delete", character="Vex")
    listed = (await t.tam("character list")).own
    assert "Vex" not in listed
    assert "dead" in listed
    assert f"Neil · {t.vex.mention} · active" in listed

"""Which names a character may have, and what a mistyped one gets."""

import pytest

from bot.rules.campaign import characters
from bot.store import documents
from tests.scenes.harness import GUARD, labels, words


async def test_a_near_miss_of_a_character_has_a_button(t):
    question = await t.vex("character show", character="Mraa")
    assert "Axe" in (await t.vex.tap(question, "Mara")).own


async def test_an_upgrade_numbers_a_character_called_party_and_tells_the_gm_once(empty, monkeypatch):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(documents, "UPGRADES", documents.UPGRADES[:1])
        earlier_release.setattr(characters, "free_name", lambda play, name: name)
        t = await empty.seat()
        await t.tam("character new", name="party", sheet=GUARD)
        await t.gm("damage", target="Vex", amount="1")
    await t.restart()
    assert "renamed" not in (await t.tam("character list")).own
    assert "renamed a character to party 2" in (await t.gm("character list")).own
    await t.gm("undo")
    listed = (await t.gm("character list")).own
    assert "party 2" in listed
    assert "renamed" not in listed
    assert "Mara" in (await t.gm("damage", target="party", amount="1")).table


async def test_the_builder_refuses_a_word_for_several(t):
    assert "Nobody can be called" in (await t.tam("character build", name="npcs")).refusal


async def test_a_blank_looking_name_is_refused(t):
    assert "visible character" in (await t.gm("npc add", name="\u3164\u2800")).refusal
    assert "visible character" in (await t.tam("character new", name="\u3164", sheet=GUARD)).refusal


async def test_the_gm_is_told_in_private_that_a_revealed_npc_took_a_number(t):
    await t.gm("npc add", name="Wolf", sheet=GUARD, hidden=True)
    await t.gm.tap(await t.gm("npc add", name="Wolf"), "Show the name")
    seen = await t.gm("npc reveal", name="Wolf")
    assert "this one is now Wolf 2" in seen.own
    assert seen.table == "Wolf 2 is revealed!"


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "@everyone <@&1> **x** `y` ||z|| [a](http://b.c)",
        "# שלום עולם \u202e مرحبا",
        "🧙‍♀️" * 12,
        "*" * 48,
        "龍" * 48,
    ],
)
async def test_awkward_names_neither_ping_nor_break_a_card(either, name):
    t = either
    shown = name.replace("\u202e ", "")
    made = await t.tam("character new", name=name, sheet="STR 2, AGI 30, END 2")
    assert shown.split()[-1] in made.own
    await t.gm("encounter start")
    await t.tam("encounter join")
    await t.gm("npc add", name=name, count=6, sheet="STR 1")
    await t.gm("encounter begin")
    steps = [
        t.tam.tap(t.turn_card(), "Attack"),
        t.tam("act delay", until=name * 2),
        t.tam("effect add", target=t.tam.mention, name=name, rounds=2),
        t.tam.tap(t.turn_card(), "Move"),
        t.tam("roll", dice=f"d6 # {name}"),
        t.tam("check", what="STR"),
        t.tam("character list"),
        t.gm("odds", what="STR"),
        t.gm("undo"),
        t.gm("session end"),
        t.gm("log"),
    ]
    for step in steps:
        seen = await step
        assert seen.pinged == []
        for message in (*seen.public, *seen.private):
            assert not any(live in words(message) for live in ("@everyone", "<@&", "||", "](", "\u202e"))
            assert all(labels(message))
    assert await t.gm.suggest("damage", "target")

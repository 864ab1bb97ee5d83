"""A player with two characters: Vex, whom they play, and Rook, who is not in the party."""

import pytest

from bot.demo.reading import labels
from tests.scenes.harness import VEX, fields
from tests.scenes.panels.test_gm_panel import tap

LEFT_OUT = "Left out: Rook."


@pytest.fixture
async def two(either):
    t = either
    await t.vex("character new", name="Rook", sheet=t.sheet(VEX))
    await t.vex("character use", character="Vex")
    return t


async def test_a_rest_tells_the_gm_who_was_left_out_and_one_tap_rests_them_once(two):
    t = two
    assert "Rook" not in (await t.gm("gm")).own
    await t.gm("damage", target="Rook", amount="1")
    assert "Rook · not in the party · Body" in (await t.gm("gm")).own
    assert "Long rest" in labels((await t.gm("session start")).with_button("Deal phrases"))

    typed = await t.gm("rest", length="short")
    assert LEFT_OUT in typed.own
    rested = await tap(t.gm, "Table", "Long rest")
    assert LEFT_OUT in rested.own
    assert "Rook" not in rested.table
    assert "has been a rest since" in (await t.gm.tap(typed, "Rest Rook")).refusal
    await t.restart()
    too = await t.gm.tap(rested, "Rest Rook")
    assert "A long rest.\nRook: Body" in too.table
    assert "Vex" not in too.table
    assert "Left out" not in too.own
    assert not (await t.character("Rook")).wounds
    await t.gm("undo")
    assert (await t.character("Rook")).wounds

    await t.mara("character new", name="Wren", sheet=t.sheet(VEX))
    await t.mara("character use", character="Mara")
    both = await t.gm.pick(await t.gm("rest", length="long"), "Rook", "Wren")
    assert "Rook" in both.table
    assert "Wren" in both.table


async def test_whatever_else_is_done_to_the_party_names_who_was_left_out(two):
    t = two
    for command, options in {
        "counter": {"name": "XP", "amount": 5, "who": "party"},
        "damage": {"target": "Party", "amount": "1"},
        "heal": {"target": "party", "amount": "1"},
        "effect add": {"target": "party", "name": "Blessed", "checks": 1},
    }.items():
        done = await t.gm(command, **options)
        assert done.own.count(LEFT_OUT) == 1
        assert "Rook" not in done.table
    assert "Left out" not in (await t.gm("counter", name="XP", amount=5, who="party, Rook")).own
    assert "Left out" not in (await t.gm("counter", name="XP", amount=5, who="Vex")).own
    assert "Left out" not in (await t.gm("ask", what="Will", difficulty=5, who="party")).own

    form = await tap(t.gm, "Give", "XP")
    assert fields(form)["To"]["options"][0]["description"] == "Without Rook: Vex, Mara"
    assert LEFT_OUT in (await t.gm.fill_in(form, {"Amount": 1})).own
    form = await tap(t.gm, "Give", "XP")
    given = await t.gm.fill_in(form, {"Amount": 1, "To": ["The whole party", "Rook"]})
    assert "Rook's XP: 5 → 6" in given.table
    assert "Left out" not in given.own
    form = await tap(t.gm, "Hurt or heal")
    assert LEFT_OUT in (await t.gm.fill_in(form, {"Who": "The whole party", "How much": 1})).own


async def test_the_players_panel_is_for_whoever_a_command_is_for(two):
    t = two
    await t.fight()
    await t.vex("encounter join", character="Rook", initiative=1)
    while "Rook's turn" not in (panel := await t.vex("player")).own:
        await t.gm("encounter next")
    assert panel.own.startswith("Rook\n")
    assert "Rook's gear" in (await t.vex.tap(panel, "Gear")).own
    switched = await t.vex.tap(await t.vex.tap(await t.vex("player"), "Switch"), "Vex")
    assert "Vex's gear" in (await t.vex.tap(switched, "Gear")).own

    await t.gm("encounter remove", character="Vex")
    panel = await t.vex("player")
    assert panel.own.startswith("Rook\n")
    assert "An encounter for Vex to join" in panel.own
    assert "Vex joins" in (await t.vex.tap(panel, "Join")).table


async def test_a_blow_to_the_party_in_a_fight_leaves_out_only_those_who_are_in_it(two):
    t = two
    await t.fight()
    assert "Left out" not in (await t.gm("damage", target="party", amount="1")).own
    assert LEFT_OUT in (await t.gm("counter", name="XP", amount=5, who="party")).own
    await t.vex("encounter join", character="Rook", initiative=1)
    assert LEFT_OUT in (await t.gm("damage", target="party", amount="1")).own


async def test_a_rest_is_not_offered_to_a_second_character_who_is_in_a_fight(two):
    t = two
    await t.gm("encounter start")
    await t.vex("encounter join", character="Rook")
    await t.vex("character use", character="Vex")
    rested = await t.gm("rest", length="long")
    assert "A long rest." in rested.table
    assert "Rook" not in rested.own

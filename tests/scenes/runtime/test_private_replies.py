"""Discord shows a command's options with a public reply, so some replies must be private."""

import pytest

from tests.scenes.harness import GUARD


@pytest.fixture
async def ambush(t):
    await t.fight(count=2, together=True)
    await t.gm("npc add", name="Sniper", sheet=GUARD, hidden=True, count=2)
    await t.gm("effect add", target="Vex", name="Dazed")
    return t


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("effect remove", {"target": "Vex, Sniper", "name": "Dazed"}),
        ("effect remove", {"target": "Vex, sniper 2", "name": "Dazed"}),
        ("ask", {"what": "STR", "difficulty": 40, "who": "Vex, Sniper"}),
        ("attack", {"character": "Guard", "target": "Vex, Mara, Sniper"}),
    ],
)
async def test_a_gms_command_that_names_a_hidden_npc_gets_a_private_reply(ambush, command, options):
    answer = await ambush.gm(command, **options)
    assert answer.result.response.ephemeral
    assert "Sniper" not in answer.table


async def test_the_table_still_gets_its_card(ambush):
    answer = await ambush.gm("effect remove", target="Vex, Sniper", name="Dazed")
    assert "Dazed" in answer.table


async def test_a_gms_command_that_names_only_those_in_sight_gets_a_public_reply(ambush):
    answer = await ambush.gm("damage", target="Guard, Vex", amount="1")
    assert not answer.result.response.ephemeral


async def test_a_players_reply_does_not_depend_on_a_hidden_name(ambush):
    answer = await ambush.vex("check", what="PER", reason="is there a Sniper?")
    assert not answer.result.response.ephemeral


async def test_a_range_that_holds_a_hidden_npc_gets_a_private_reply(t):
    await t.fight(count=2)
    await t.gm("npc add", name="Guard", hidden=True)
    await t.gm("effect add", target="Guard 1", name="Dazed")
    assert (await t.gm("effect remove", target="Guard 1-3", name="Dazed")).result.response.ephemeral
    assert not (await t.gm("damage", target="Guard 1-2", amount="1")).result.response.ephemeral


async def test_a_saved_sheet_that_was_mended_in_a_form_stays_private(t):
    refused = await t.gm("npc save", name="Dragon", sheet="STR lots")
    saved = await t.gm.fill(await t.gm.tap(refused, "Mend it"), GUARD)
    assert "Dragon" in saved.own
    assert not saved.public


async def test_a_card_for_the_table_is_posted_though_an_option_looks_like_a_hidden_name(t):
    await t.gm("npc add", name="D100 drone", sheet=GUARD, hidden=True)
    assert (await t.gm("table setup", ruleset="d100")).with_button("Make my own").flags.ephemeral is False


async def test_an_area_attack_that_misses_a_hidden_npc_gets_no_public_reply(t):
    await t.gm("npc add", name="Guard", sheet=GUARD)
    await t.gm("npc add", name="Lurker", sheet=GUARD, hidden=True)
    await t.gm("npc add", name="Bomber", sheet=f"{GUARD}, weapon Grenade: ranged area")
    t.dice.load(1)
    missed = await t.gm("attack", target="Guard, Lurker", character="Bomber")
    assert "Miss" in missed.table
    assert "Lurker" not in missed.table
    assert missed.result.response.ephemeral  # Discord shows a command's options with a public reply.

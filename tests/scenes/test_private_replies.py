"""Discord shows a command's options with a public reply, so what was typed decides whether it is private."""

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

"""Ending the scene that a phrase opens."""

import pytest

from tests.scenes.harness import text
from tests.scenes.killswitch.helpers import deal_and_say


async def test_finishing_a_scene_on_that_characters_turn_passes_it(either):
    t = either
    await t.fight()
    await t.gm.tap(await deal_and_say(t), "Finish")
    assert "Mara" in text(t.turn_card()).splitlines()[0]


async def test_finishing_a_scene_on_another_turn_leaves_that_turn(t):
    await t.fight()
    await t.gm("encounter next")
    await t.gm.tap(await deal_and_say(t), "Finish")
    assert "Mara" in text(t.turn_card()).splitlines()[0]


@pytest.mark.parametrize("command", ["session start", "session end"])
async def test_a_session_asks_before_it_kills(t, command):
    await deal_and_say(t)
    asked = await t.gm(command)
    assert "Vex will die" in asked.refusal
    assert not (await t.character("Vex")).dead
    await t.gm.tap(asked, "End the session")
    assert (await t.character("Vex")).dead


async def test_a_yes_does_not_cover_someone_who_has_spoken_since(t):
    await deal_and_say(t)
    asked = await t.gm("session end")
    await t.mara("killswitch set", phrase="nine herons at the gate")
    await t.mara.say("nine herons at the gate")
    again = await t.gm.tap(asked, "End the session")
    assert "Vex and Mara will die" in again.refusal

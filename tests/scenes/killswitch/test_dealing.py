"""At a table that has dealt phrases nobody is left without one, and nobody dies of one unasked."""

import pytest

from bot.demo.reading import labels
from tests.scenes.harness import VEX, text

PHRASE = "the lanterns remember us"


async def phrase_of(t, person):
    return (await t.stored()).phrases.get(person.id)


async def test_a_first_character_comes_with_a_phrase_in_private(either):
    t = either
    await t.gm("killswitch deal")
    made = await t.tam("character new", name="Tam", sheet=t.sheet(VEX))
    phrase = await phrase_of(t, t.tam)
    assert phrase.text in text(t.tam.inbox[-1])
    assert "phrase" not in made.table
    assert phrase.text not in t.everything(t.gm)


async def test_a_table_that_never_dealt_sends_none(t):
    await t.vex("killswitch set", phrase=PHRASE)
    await t.tam("character new", name="Tam", sheet=VEX)
    assert await phrase_of(t, t.tam) is None


async def test_a_phrase_that_is_held_is_never_replaced(t):
    await t.gm("killswitch deal")
    await t.tam("killswitch set", phrase=PHRASE)
    await t.tam("character new", name="Tam", sheet=VEX)
    await t.tam("character new", name="Tom", sheet=VEX)
    assert (await phrase_of(t, t.tam)).text == PHRASE


async def test_a_companion_brings_no_phrase(t):
    await t.gm("killswitch deal")
    await t.tam("character new", name="Moth", sheet=VEX, companion=True)
    assert await phrase_of(t, t.tam) is None


async def test_the_player_can_still_undo_a_character_that_came_with_a_phrase(t):
    await t.gm("killswitch deal")
    await t.tam("character new", name="Tam", sheet=VEX)
    await t.tam("undo", anywhere=True)
    assert (await t.stored()).phrases.keys() == {t.vex.id, t.mara.id, t.tam.id}


async def said(t):
    await t.gm("killswitch deal", player=t.vex, phrase=PHRASE)
    return await t.vex.say(PHRASE)


async def test_the_next_character_has_a_phrase_after_the_last_was_spent(t):
    await said(t)
    await t.gm("killswitch finish")
    await t.restart()
    await t.vex("character new", name="Wren", sheet=VEX)
    phrase = await phrase_of(t, t.vex)
    assert phrase.character == (await t.character("Wren")).id
    assert phrase.text != PHRASE


async def test_cancel_offers_a_new_phrase(t):
    cancelled = await t.gm.tap(await said(t), "Cancel")
    await t.vex.tap(cancelled, "New phrase")
    assert (await phrase_of(t, t.vex)).text in text(t.vex.inbox[-1])
    assert labels(t.now(cancelled.with_button("New phrase"))) == []


async def test_finishing_a_scene_on_that_characters_turn_passes_it(either):
    t = either
    await t.fight()
    await t.gm.tap(await said(t), "Finish")
    assert "Mara" in text(t.board()).splitlines()[0]


async def test_finishing_a_scene_on_another_turn_leaves_that_turn(t):
    await t.fight()
    await t.gm("encounter next")
    await t.gm.tap(await said(t), "Finish")
    assert "Mara" in text(t.board()).splitlines()[0]


@pytest.mark.parametrize("command", ["session start", "session end"])
async def test_a_session_asks_before_it_kills(t, command):
    await said(t)
    asked = await t.gm(command)
    assert "Vex will die" in asked.refusal
    assert not (await t.character("Vex")).dead
    await t.gm.tap(asked, "End the session")
    assert (await t.character("Vex")).dead


async def test_a_yes_does_not_cover_someone_who_has_spoken_since(t):
    await said(t)
    asked = await t.gm("session end")
    await t.mara("killswitch set", phrase="nine herons at the gate")
    await t.mara.say("nine herons at the gate")
    again = await t.gm.tap(asked, "End the session")
    assert "Vex and Mara will die" in again.refusal


@pytest.mark.parametrize("typed", [f"/killswitch set {PHRASE}", f"/Killswitch say phrase:{PHRASE}"])
async def test_a_command_that_went_out_as_chat_is_pointed_out_in_private(t, typed):
    seen = await t.vex.say(typed)
    assert not seen.public
    assert "everyone there can read it" in text(t.vex.inbox[-1])
    assert "`/killswitch set`" in text(t.vex.inbox[-1])


async def test_talk_about_the_command_is_left_alone(t):
    await t.vex.say("/killswitch set")
    await t.vex.say("you choose one with /killswitch set and some words")
    assert t.vex.inbox == []

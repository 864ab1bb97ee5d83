"""How each player comes to hold a phrase, and keeps one from character to character."""

from tests.scenes.harness import PHRASE, VEX, labels, text
from tests.scenes.helpers import OKO
from tests.scenes.killswitch.helpers import deal_and_say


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


async def test_the_next_character_has_a_phrase_after_the_last_was_spent(t):
    await deal_and_say(t)
    await t.gm("killswitch finish")
    await t.restart()
    await t.vex("character new", name="Wren", sheet=VEX)
    phrase = await phrase_of(t, t.vex)
    assert phrase.character == (await t.character("Wren")).id
    assert phrase.text != PHRASE


async def test_cancel_offers_a_new_phrase(t):
    cancelled = await t.gm.tap(await deal_and_say(t), "Cancel")
    await t.vex.tap(cancelled, "New Kill Switch phrase")
    assert (await phrase_of(t, t.vex)).text in text(t.vex.inbox[-1])
    assert labels(t.now(cancelled.with_button("New Kill Switch phrase"))) == []


async def test_a_new_character_is_told_whom_the_phrase_is_for_and_can_take_it(t):
    await t.vex("killswitch set", phrase=PHRASE)
    made = await t.vex("character new", name="Oko", sheet=OKO)
    assert "still for Vex" in made.own
    assert made.public == []
    await t.restart()
    await t.vex.tap(made, "Move it to Oko")
    assert "still for Oko" in (await t.vex("character use", character="Vex")).own
    assert "Oko (" in (await t.vex.say(PHRASE)).table


async def test_a_dead_characters_unsaid_phrase_passes_to_the_next(t):
    await t.vex("killswitch set", phrase=PHRASE)
    await t.gm("character fate", character="Vex", fate="dead")
    await t.vex.say(PHRASE)
    assert "no living character" in text(t.vex.inbox[-1])
    assert "phrase is now for Sable Quill" in (await t.vex("character ready", name="Sable")).own
    assert "Sable Quill (" in (await t.vex.say(PHRASE)).table

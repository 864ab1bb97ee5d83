"""Acting from the scene, settling its blows, and the card of the death."""

import discord
import pytest

from tests.scenes.harness import GUARD, PHRASE, labels, text
from tests.scenes.helpers import private_thread
from tests.scenes.killswitch.helpers import deal_and_say
from tests.scenes.linking import delete

DEED = "I hold the *door* for @everyone"


async def test_a_last_stand_out_of_turn_by_buttons_alone(either):
    t = either
    await t.gm("session start")
    await t.fight()
    await t.gm("npc add", name="Lurker", sheet=t.sheet(GUARD), hidden=True)
    await t.gm("encounter next")
    scene = (await deal_and_say(t)).with_button("Finish")
    phrase = (await t.stored()).phrases[t.vex.id].id
    assert "What do you do?" in text(scene)
    assert "not your character" in (await t.mara.tap(scene, "Attack")).refusal
    menu = await t.vex.tap(scene, "Attack")
    assert not any("Lurker" in label for label in labels(menu.card))
    blow = await t.vex.tap(menu, "Guard")
    assert "is not settled" in (await t.gm.tap(scene, "Finish")).own
    assert not (await t.character("Vex")).dead
    await t.restart()
    assert "can settle a Kill Switch blow" in (await t.vex.tap(blow, "Bring them down")).refusal
    assert "Vex brings Guard down." in (await t.gm.tap(blow, "Bring them down")).table
    assert (await t.character("Guard")).down
    assert labels(t.now(blow.with_button("Bring"))) == []

    undone = await t.gm("undo")
    assert not (await t.character("Guard")).down
    await t.gm.fill(await t.gm.tap(undone, "An amount"), "99")
    assert DEED in (await t.vex.fill(await t.vex.tap(scene, "In my own words"), DEED)).table

    death = await t.gm.tap(scene, "Finish")
    memorial = next(card for card in death.public if "Vex is dead" in text(card))
    assert text(memorial).splitlines()[1:4] == [f"“{PHRASE}”", DEED, "Brought down Guard."]
    assert "Played for 2 sessions" in text(memorial)
    assert labels(memorial) == []
    assert t.vex.mention in text(death.with_button("Ready-made character"))
    assert t.vex.id not in death.pinged
    assert "scene is over" in (await t.vex.press_id(scene, f"scene_menu:{phrase}:attack")).refusal


async def test_undo_takes_a_memorial_back_after_a_restart(t):
    scene = (await deal_and_say(t)).with_button("Finish")
    phrase = (await t.stored()).phrases[t.vex.id].id
    for pressed in (f"scene_menu:{phrase}:deed", f"scene_attack:{phrase}:0:1", f"scene_ability:{phrase}:0:1"):
        assert "not your character" in (await t.mara.press_id(scene, pressed)).refusal
    await t.vex.fill(await t.vex.tap(scene, "In my own words"), DEED)
    await t.gm("killswitch finish")
    await t.restart()
    assert len((await t.stored()).memorials) == 1
    await t.gm("undo")
    assert not (await t.character("Vex")).dead
    assert (await t.stored()).memorials == ()
    await deal_and_say(t)
    await t.gm("killswitch finish")
    assert [memorial.deed for memorial in (await t.stored()).memorials] == [""]


async def test_an_ability_outside_a_fight_heals_as_much_as_the_gm_says(t):
    await t.vex("character set", changes="ability Mend: roll WIS heals Body")
    await t.gm("damage", target="Mara", amount="6")
    menu = await t.vex.tap(await t.vex.tap(await deal_and_say(t), "Ability"), "Mend")
    assert labels(menu.card) == ["Mara (ally)"]
    await t.gm.tap(await t.vex.tap(menu, "Mara"), "Heal them fully")
    assert not (await t.character("Mara")).wounds


async def test_a_death_in_a_private_thread_is_mourned_there_and_forgotten_with_its_player(t):
    thread = await t.thread("cellar", kind=discord.ChannelType.private_thread)
    for person in (t.gm, t.vex):
        t.env.backend.add_thread_member(thread.id, person.id)
    vex = t.vex.at(thread)
    await t.gm("killswitch deal", player=t.vex, phrase=PHRASE)
    await vex.fill(await vex.tap(await vex.say(PHRASE), "In my own words"), DEED)
    await t.gm("killswitch finish")
    assert t.everything(t.vex, thread).count(DEED) == 2
    outside = t.everything(t.mara) + (await t.mara("log")).own
    for secret in (PHRASE, DEED, "is dead", "a place for you"):
        assert secret not in outside
    assert [memorial.room for memorial in (await t.stored()).memorials] == [thread.id]
    await t.vex.tap(await t.vex("forget"), "Erase")
    assert "door" not in repr(await t.stored()) + (await t.gm("log")).own


@pytest.mark.parametrize("ending", ["killswitch finish", "killswitch cancel", "session end"])
async def test_undoing_the_end_of_a_scene_says_that_they_live_and_offers_a_phrase(t, ending):
    scene = (await deal_and_say(t)).with_button("Finish")
    await t.vex.fill(await t.vex.tap(scene, "In my own words"), DEED)
    ended = await t.gm(ending)
    if ending == "session end":
        await t.gm.tap(ended, "End the session")
    await t.restart()
    undone = await t.gm("undo")
    offer = undone.with_button("New Kill Switch phrase")
    assert text(offer) == "Vex lives. Undo does not reopen a Kill Switch scene, and the phrase is spent."
    assert undone.table.count("Undone: ~~") == 1
    assert "Vex's scene is over" in text(t.now(scene))
    assert "Vex lives. Undo does not" in await t.mara.whole_log()
    await t.vex.tap(offer, "New Kill Switch phrase")
    assert (await t.stored()).phrases[t.vex.id].said_in is None
    assert labels(t.now(offer)) == []
    assert "lives" not in (await t.gm("undo")).table


async def test_a_death_that_is_undone_from_elsewhere_is_told_only_in_its_private_thread(t):
    thread = await private_thread(t, t.gm, t.vex)
    await t.vex("killswitch set", phrase=PHRASE)
    await t.vex.at(thread).say(PHRASE)
    await t.gm("killswitch finish")
    await t.vex("killswitch set", phrase="the tide keeps nothing")
    await t.gm("undo", anywhere=True)
    assert "Vex lives" not in t.everything(t.mara) + await t.mara.whole_log()
    told = thread.history(viewer=t.vex.actor)[-1]
    assert "Vex lives" in text(told)
    assert labels(told) == []


async def test_if_the_thread_of_an_undone_death_is_gone_only_the_gm_is_told(t):
    thread = await private_thread(t, t.gm, t.vex)
    await t.vex("killswitch set", phrase=PHRASE)
    await t.vex.at(thread).say(PHRASE)
    await t.gm("killswitch finish")
    await delete(t, thread)
    assert "Vex lives" in (await t.gm("undo", anywhere=True)).own
    assert "Vex lives" not in t.everything(t.mara) + await t.mara.whole_log()


async def strike_guard(t):
    await t.fight()
    scene = (await deal_and_say(t)).with_button("Finish")
    return await t.vex.tap(await t.vex.tap(scene, "Attack"), "Guard")


async def test_undoing_a_settled_blow_does_not_say_again_that_they_live(t):
    await t.gm.tap(await strike_guard(t), "Bring them down")
    await t.gm("killswitch finish")
    assert "Vex lives" in (await t.gm("undo")).table
    undone = await t.gm("undo")
    assert not (await t.character("Guard")).down
    assert "Vex lives" not in undone.table


async def test_undoing_a_cancellation_that_dropped_a_blow_says_that_the_scene_stays_closed(t):
    await strike_guard(t)
    await t.gm("killswitch cancel")
    assert "Undo does not reopen" in (await t.gm("undo")).table


async def test_the_panel_and_the_turn_card_attack_out_of_turn_too(either):
    t = either
    await t.fight()
    await t.gm("encounter next")
    await deal_and_say(t)
    for card in (await t.vex("player"), t.turn_card()):
        blow = await t.vex.tap(await t.vex.tap(card, "Attack"), "Guard")
        assert blow.with_button("Bring them down")
    assert "your Kill Switch scene" in (await t.vex.tap(t.turn_card(), "Move")).refusal
    assert "Wait for yours" in (await t.tam.tap(t.turn_card(), "Attack")).refusal
    assert "cannot miss" not in (await t.mara.tap(t.turn_card(), "Attack")).own

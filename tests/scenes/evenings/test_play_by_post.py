"""A week of play-by-post, in linked channels and in threads."""

import pytest

from tests.scenes.clock import HOUR, restart_after
from tests.scenes.harness import GUARD, PHRASE, parts, text
from tests.scenes.linking import linked, restrict


def reminders(t, channel=None):
    return [m for m in (channel or t.channel).history(viewer=t.tam.actor) if "⏰" in text(m)]


@pytest.mark.slow
async def test_a_week_of_play_by_post_over_three_linked_channels(t):
    story = t.channel
    dice = await linked(t, "dice")
    chat = await linked(t, "chat", phrases=False)
    await restrict(t, dice, t.vex, t.mara)
    gm, vex, mara = (person.at(dice) for person in (t.gm, t.vex, t.mara))
    bot = t.env.bot.user.mention

    async def later(hours):
        """Let time pass and restart the bot, and give what it then does in #dice."""
        return await gm.watch(restart_after(t, hours))

    async def turn():
        table = await t.stored()
        encounter = table.encounters[dice.id]
        return encounter.round, table.characters[encounter.turn.character].name

    # Monday: a search in #story, by typed rolls. Mara does not answer, is reminded, and is passed over.
    await t.gm("table settings", nudge_hours=12, skip_hours=24, inline_rolls=True)
    await t.vex("killswitch set", phrase=PHRASE)
    asked = await t.gm("ask", what="Athletics", difficulty=40, reason="over the harbour wall")
    t.dice.load(60, 4)
    await t.vex.say(f"I run at the wall. {bot} athletics")
    assert "Vex: Success" in text(t.now(asked.card))
    assert "1d6 [4]" in (await t.vex.say("I whistle [[1d6]] times.")).table
    assert not (await t.vex.at(chat).say(f"ha, what if I said {PHRASE}")).public
    await later(13)
    await later(12)
    assert t.everything(t.tam).count("the table is waiting") == 1
    assert "Nothing waits on you" in (await t.mara("status")).own

    # Tuesday: a fight in #dice. Mara queues her attack, and it is made when Vex ends the turn.
    await t.fight(dice, sheet=f"{GUARD}, Body 40", count=2, together=True)
    assert not (await mara("attack", target="Guard 1", queue=True, reason="from the shadows")).public
    assert not (await later(8)).public
    t.dice.load(99, 1, 1, 1, 99, 2, 2)
    assert "3 damage to Body" in (await vex("attack", target="Guard 2")).table
    made = await vex("encounter next")
    assert all(
        said in made.table for said in ("Mara attacks Guard 1", "from the shadows", "4 damage to Body")
    )

    # Wednesday: Mara is absent. She is reminded once, and her turn is passed over once.
    assert (await later(13)).pinged == [t.mara.id]
    assert not (await later(6)).public
    assert (await later(6)).pinged == [t.gm.id]
    assert await turn() == (1, "Guard 1")

    # Thursday and Friday: the GM is the one awaited, and is reminded but never passed over.
    assert (await later(25)).pinged == [t.gm.id]
    assert not (await later(24)).public
    t.dice.load(2, 2)
    await gm.tap(await gm("attack", target="party"), "End turn")
    assert await turn() == (2, "Vex")

    # Saturday: someone asks for a pause in #chat. No time runs out, and the wait then begins anew.
    await t.mara.at(chat)("pause")
    assert all("Someone has asked" in t.everything(t.vex, place) for place in (story, dice, chat))
    assert not (await later(30)).public
    await t.gm("resume")
    assert not (await later(11)).public

    # Sunday: Mara is away, so her turn is the GM's at once.
    await t.mara.at(chat)("away")
    assert (await vex("encounter next")).pinged == [t.gm.id]
    await later(25)
    assert await turn() == (2, "Mara")
    await gm("skip")
    await gm("encounter end")

    whole, outside = [(await person.at(chat)("log", download=True)) for person in (t.vex, t.tam)]
    whole, outside = [(await seen.card.attachments[0].read()).decode() for seen in (whole, outside)]
    assert whole.count("from the shadows") == 1
    assert "over the harbour wall" in whole
    assert "over the harbour wall" in outside
    assert "from the shadows" not in outside
    assert not t.dice.queue


@pytest.mark.slow
async def test_a_week_of_play_by_post_in_two_threads(t):
    gm = t.gm
    vex = t.vex
    mara = t.mara
    await gm("table settings", nudge_hours=24)
    docks = await t.thread("docks")
    roof = await t.thread("roof")
    await t.fight(docks)
    await gm.at(roof)("encounter start")
    await mara.at(roof)("encounter join")
    await gm.at(roof)("npc add", name="Sniper", sheet=GUARD)
    await gm.at(roof)("encounter begin")
    assert f"/{docks.id}/{t.turn_card(docks).id}" in (await vex.dm("status")).own

    await t.env.advance_time(23 * HOUR)
    await vex.at(docks)("encounter next")
    await t.restart()
    await t.env.advance_time(2 * HOUR)
    assert len(reminders(t, docks)) == 0
    assert len(reminders(t, roof)) == 1
    assert mara.mention in text(reminders(t, roof)[0])

    await t.restart()
    await t.env.advance_time(48 * HOUR)
    assert len(reminders(t, docks)) == 1
    assert len(reminders(t, roof)) == 1
    assert "Only the GM" in (await vex.at(docks).tap(reminders(t, docks)[0], "Skip")).refusal
    (reminder,) = reminders(t, docks)
    skip = next(part.custom_id for part in parts(reminder) if getattr(part, "label", None) == "Skip")
    await gm.at(docks).tap(reminder, "Skip")
    assert "no longer waiting" in (await gm.at(docks).press_id(reminder, skip)).refusal
    acting = await gm.at(roof).tap(reminders(t, roof)[0], "Act for them")
    defences = await gm.at(roof).tap(await gm.at(roof).tap(acting, "More…"), "Defend…")
    await gm.at(roof).tap(defences, "Take cover")
    await gm.at(roof).tap(acting, "End turn")

    await mara("away")
    await gm.at(docks)("encounter next")
    assert (await gm.at(roof)("encounter next")).pinged == [gm.id]
    await vex.at(docks)("damage", target="Vex", amount="2")
    await vex.at(docks)("encounter next")
    await gm("ask", what="STR", difficulty=50)
    await t.restart()
    await t.env.advance_time(96 * HOUR)
    assert [len(reminders(t, where)) for where in (docks, roof, t.channel)] == [
        2,
        2,
        1,
    ]  # The GM is reminded of the turns of whoever is away.
    assert "Vex:" in (await gm.tap(reminders(t)[0], "Act for them")).table
    assert "Round 2 · Sniper" in (await gm.at(roof).tap(t.turn_card(roof), "Skip")).table
    assert "Mara's turn in round 2" in (await mara("status")).own
    assert "Body 10/12" in (await vex.at(roof)("character show")).own

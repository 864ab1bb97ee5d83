"""Pausing the table, without showing who asked."""

import sqlite3

from tests.scenes.harness import text
from tests.scenes.linking import linked, restrict


async def test_who_paused_is_in_no_message_log_export_or_database_row(t, caplog):
    def rows_about(person):
        with sqlite3.connect(t.path) as database:
            return sum(
                str(person.id) in line or str(person.id).encode().hex().upper() in line
                for line in database.iterdump()
            )

    await t.fight()
    asked = await t.tam("pause")
    assert asked.result.response.ephemeral
    assert asked.pinged == [t.gm.id]
    assert "Play is paused" in text(t.turn_card())
    assert not (await t.mara("pause")).public
    await t.restart()
    seen = t.everything(t.gm) + await t.gm.whole_log() + caplog.text
    assert str(t.tam.id) not in seen
    assert rows_about(t.tam) == 0
    assert rows_about(t.vex) > 0
    assert "Only the GM" in (await t.vex.tap(asked, "Resume")).refusal
    assert "Play goes on" in (await t.gm.tap(asked, "Resume")).table
    assert "not paused" in (await t.gm("resume")).refusal


async def test_a_pause_by_dm_reaches_the_table_and_its_encounters_and_stops_reminders(t):
    await t.gm("table settings", nudge_hours=1)
    docks = await t.thread("docks")
    await t.fight(docks)
    assert "Nobody is told" in (await t.mara.dm("pause")).own
    await t.env.advance_time(7200)
    assert all("Someone has asked" in t.everything(t.tam, place) for place in (t.channel, docks))
    assert "is waiting" not in t.everything(t.tam, docks)
    assert "no character" in (await t.tam.dm("pause")).refusal


async def test_a_pause_reaches_every_linked_channel_and_pings_the_gm_once(t):
    dice = await linked(t)
    story = await linked(t, "story")
    assert (await t.mara.at(dice)("pause")).pinged == [t.gm.id]
    assert all("Someone has asked" in t.everything(t.tam, place) for place in (t.channel, dice, story))


async def test_where_the_cards_of_a_pause_appear_does_not_narrow_down_who_asked(t):
    den = await linked(t, "den")
    chat = await linked(t, "chat")
    await restrict(t, den, t.mara)
    nook = await t.thread("nook", den)
    square = await t.thread("square")
    for asked_in, expected in ((den, [1, 1, 1, 0, 0]), (nook, [2, 2, 2, 0, 0]), (square, [3, 3, 3, 0, 1])):
        await t.mara.at(asked_in)("pause")
        places = (t.channel, den, chat, nook, square)
        assert [t.everything(t.gm, place).count("Someone has asked") for place in places] == expected
        await t.gm("resume")


async def test_status_tells_all_of_a_pause_its_owner_of_a_queued_attack_and_the_gm_of_unseen_rolls(either):
    t = either
    await t.fight()
    await t.mara("attack", target="Guard", queue=True)
    await t.mara("check", what="PER", blind=True, reason="Is he *lying*?")
    await t.vex("roll", dice="1d6", private=True)
    await t.gm("roll", dice="1d8", private=True)
    await t.tam("pause")
    await t.gm("log")
    signs = ("Play is paused", "Mara has an attack queued on Guard", "Blind: Mara", "Private: ", "1d8")

    async def shown(person):
        card = text((await person("status")).card)
        return [sign for sign in signs if sign in card]

    assert await shown(t.vex) == [signs[0]]
    assert await shown(t.mara) == await shown(t.mara.dm) == [*signs[:2]]
    assert await shown(t.gm) == [signs[0], *signs[2:4]]
    await t.gm.tap(await t.gm("reveal"), "1. ")
    for person, command in ((t.vex, "reveal"), (t.gm, "reveal"), (t.gm, "resume")):
        await person(command)
    await t.mara("act unqueue")
    assert await shown(t.gm) == await shown(t.mara) == []
    for _ in range(10):
        await t.vex("roll", dice="100d100 " + "_" * 60, blind=True)
    assert "and 2 more" in (await t.gm("status")).own


async def test_a_later_pause_calls_the_gm_again_but_at_most_once_a_minute(t):
    await t.vex("pause")
    soon = await t.mara("pause")
    await t.env.advance_time(61)
    later = await t.mara("pause")
    assert soon.pinged == []
    assert later.pinged == [t.gm.id]
    assert "Play is paused" in later.table


async def test_a_sessions_start_names_a_pause_that_still_stands(t):
    await t.vex("pause")
    started = await t.gm("session start")
    assert "Play is still paused" in started.table
    await t.gm.tap(started, "Resume")
    assert not (await t.stored()).paused

"""Reminders, going away, and turns and rolls whose time runs out."""

import discord

from tests.scenes.harness import GUARD, parts, text

HOUR = 3600


def reminders(t, channel=None):
    return [m for m in (channel or t.channel).history(viewer=t.tam.actor) if "⏰" in text(m)]


async def test_a_week_of_play_by_post_in_two_threads(t):
    gm, vex, mara = t.gm, t.vex, t.mara
    await gm("table settings", nudge_hours=24)
    docks, roof = await t.thread("docks"), await t.thread("roof")
    await t.fight(docks)
    await gm.at(roof)("encounter start")
    await mara.at(roof)("encounter join")
    await gm.at(roof)("npc add", name="Sniper", sheet=GUARD)
    await gm.at(roof)("encounter begin")
    assert f"/{docks.id}/{t.board(docks).id}" in (await vex.dm("status")).own

    await t.env.advance_time(23 * HOUR)
    await vex.at(docks)("encounter next")
    await t.restart()
    await t.env.advance_time(2 * HOUR)
    assert (len(reminders(t, docks)), len(reminders(t, roof))) == (0, 1)
    assert mara.mention in text(reminders(t, roof)[0])

    await t.restart()
    await t.env.advance_time(48 * HOUR)
    assert (len(reminders(t, docks)), len(reminders(t, roof))) == (1, 1)
    assert "Only the GM" in (await vex.at(docks).tap(reminders(t, docks)[0], "Skip")).refusal
    (reminder,) = reminders(t, docks)
    skip = next(part.custom_id for part in parts(reminder) if getattr(part, "label", None) == "Skip")
    await gm.at(docks).tap(reminder, "Skip")
    assert "no longer waiting" in (await gm.at(docks).press_id(reminder, skip)).refusal
    acting = await gm.at(roof).tap(reminders(t, roof)[0], "Act for them")
    await gm.at(roof).tap(await gm.at(roof).tap(acting, "Defend…"), "Take cover")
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
    assert "Round 2 · Sniper" in (await gm.at(roof).tap(t.board(roof), "Skip")).table
    assert "Mara's turn in round 2" in (await mara("status")).own
    assert "Body 10/12" in (await vex.at(roof)("character show")).own


async def test_a_thread_shares_its_parents_table_unless_set_up_or_a_forum_post(t):
    shared, own = await t.thread("shared"), await t.thread("own")
    forum = t.guild.create_forum_channel("games")
    first, second = await t.thread("first", forum), await t.thread("second", forum)
    await t.gm.at(own)("table setup")
    await t.vex.at(first)("character ready", name="Sable")
    lists = [(await t.vex.at(where)("character list")).own for where in (shared, own, first, second)]
    assert [("Vex" in each, "Sable" in each) for each in lists] == [
        (True, False),
        (False, False),
        (False, True),
        (False, False),
    ]


async def test_a_deleted_thread_does_not_hold_its_table_up(t):
    thread = await t.thread("doomed")
    await t.fight(thread)
    await t.env.bot.get_channel(thread.id).delete()
    await t.env.settle()
    assert (await t.stored()).encounters == {}


async def test_nothing_waits_in_a_deleted_channel(t):
    await t.fight(await t.thread("side"))
    await t.gm("ask", what="STR", difficulty=5)
    await t.env.bot.get_channel(t.channel.id).delete()
    await t.env.settle()
    assert "Nothing waits on you" in (await t.vex.dm("status")).own


async def test_a_card_that_cannot_be_edited_is_posted_again(t):
    await t.fight()
    t.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    assert "+4 cover" in (await t.vex("act cover")).table


async def test_a_missing_permission_is_named_and_play_goes_on(t):
    bot = t.env.bot.user
    channel = t.guild.create_text_channel(
        "muted",
        overwrites={bot: discord.PermissionOverwrite(send_messages=False)},
    )
    gm, vex = t.gm.at(channel), t.vex.at(channel)
    assert "I lack these permissions here: Send Messages" in (await gm("table setup")).table
    await vex("character ready", name="Sable")
    await t.fight(channel)
    attacked = await vex.tap(await vex.tap(t.board(channel), "Attack"), "Guard")
    assert ("attacks Guard" in attacked.table, "give me Send Messages" in attacked.own) == (True, True)
    assert "give me Send Messages" in text(t.gm.inbox[-1])
    assert "Guard's turn" in (await vex.tap(t.board(channel), "End turn")).table


async def test_a_reminder_that_cannot_be_posted_goes_to_the_gm_once(t):
    await t.gm("table settings", nudge_hours=1)
    await t.gm("ask", what="STR", difficulty=5, who="Vex")
    t.env.inject_error("POST", f"/channels/{t.channel.id}/messages", status=404, code=10003, times=None)
    await t.env.advance_time(5 * HOUR)
    assert [("no longer exists" in text(m)) for m in t.gm.inbox] == [True]


async def test_someone_with_manage_channels_changes_the_gm_in_public(t):
    manager = t.person(
        "mod", roles=[t.guild.create_role("mods", permissions=discord.Permissions(manage_channels=True))]
    )
    assert "already has a GM" in (await manager("table setup")).refusal
    assert "Only the GM" in (await t.vex("table gm", player=t.vex)).refusal
    assert f"run by {t.vex.mention}" in (await manager("table gm", player=t.vex, action="replace")).table
    assert "Only the GM" in (await t.gm("table settings", combat_base=1)).refusal
    assert "`combat_base` 50" in (await t.gm("table settings")).own

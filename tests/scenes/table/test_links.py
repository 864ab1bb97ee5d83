"""Several channels at one table: linking, unlinking, and playing across them."""

import discord
import sqlalchemy as sa

from bot.rules.campaign import links
from tests.scenes.harness import PHRASE
from tests.scenes.helpers import damage_table
from tests.scenes.linking import deaf_to_deletions, delete, link_rows, linked, restrict


async def test_linked_channels_and_their_threads_share_characters_and_fight_apart(either):
    t = either
    dice = await linked(t)
    alley = await t.thread("alley", dice)
    await t.restart()
    assert "Vex" in (await t.vex.at(alley)("check", what="Athletics")).table
    for channel in (t.channel, dice, alley):
        await t.gm.at(channel)("encounter start")
    assert set((await t.stored()).encounters) == {t.channel.id, dice.id, alley.id}
    assert f"<#{dice.id}>" in (await t.vex("table settings")).own
    assert not await t.env.bot.store.holds(dice.id)


async def test_only_that_tables_gm_links_and_no_game_is_displaced(t):
    other, bare = (t.guild.create_text_channel(name) for name in ("other", "bare"))
    for who, table in ((t.vex, t.channel), (t.manager(), t.channel), (t.gm, bare)):
        assert "Only the GM of a table" in (await who.at(other)("table link", table=table)).refusal
    assert "own channel" in (await t.gm("table link", table=t.channel)).refusal
    assert (
        "thread cannot" in (await t.gm.at(await t.thread("t", bare))("table link", table=t.channel)).refusal
    )
    await t.tam.at(other)("table setup")
    assert "/table delete" in (await t.gm.at(other)("table link", table=t.channel)).refusal
    dice = await linked(t)
    await t.tam.at(other)("table gm", player=t.gm)
    assert "another table" in (await t.gm.at(dice)("table link", table=other)).refusal
    assert "own channel" in (await t.gm("table link", table=dice)).refusal
    await t.gm.at(bare)("table link", table=await t.thread("u", dice))
    assert link_rows(t) == {dice.id: t.channel.id, bare.id: t.channel.id}


async def test_a_stray_roll_is_no_game_and_its_log_comes_back(t):
    chatter = t.guild.create_text_channel("chatter")
    await t.tam.at(chatter)("roll", dice="3d7")
    await t.vex.at(chatter)("roll", dice="2d9")
    await t.gm.at(chatter)("table link", table=t.channel)
    await t.tam.at(chatter).tap(await t.tam.at(chatter)("forget"), "Erase")
    assert "Session 1" in (await t.vex.at(chatter)("log")).own
    await t.gm.at(chatter)("table unlink")
    log = (await t.vex.at(chatter)("log")).own
    assert "2d9" in log
    assert "3d7" not in log
    assert "Session 1" not in log


async def test_a_full_table_makes_room_of_channels_deleted_unseen(t, monkeypatch):
    monkeypatch.setattr(links, "MAX_LINKS", 1)
    first = await linked(t)
    second = t.guild.create_text_channel("second")
    assert "at most" in (await t.gm.at(second)("table link", table=t.channel)).refusal
    async with deaf_to_deletions(t):
        await delete(t, first)
    await t.gm.at(second)("table link", table=t.channel)
    assert list(link_rows(t)) == [second.id]


async def test_unlinking_closes_what_waited_and_no_undo_brings_it_back(t):
    dice = await linked(t)
    alley = await t.thread("alley", dice)
    await t.fight(dice)
    await t.gm.at(alley)("ask", what="Athletics", difficulty=50)
    await t.gm("stress", on=True)
    assert "Manage Channels" in (await t.vex.at(dice)("table unlink")).refusal
    assert "not linked" in (await t.gm("table unlink")).refusal
    assert "is unlinked" in (await t.manager().at(dice)("table unlink")).table
    assert "undid: ⚡" in (await t.gm("undo", anywhere=True)).table
    table = await t.stored()
    assert table.encounters == {}
    assert table.checks == {}
    assert table.links.channels == {}
    assert link_rows(t) == {}
    assert "Vex" not in await t.vex.at(dice).whole_log()


async def test_undo_leaves_a_link_and_a_file_holds_none(t):
    dice = await linked(t)
    await t.gm("undo", anywhere=True)
    table = await t.stored()
    assert table.session is None
    assert table.links.channels == {dice.id: True}
    file = await (await t.gm.at(dice)("table export")).card.attachments[0].read()
    assert b"Vex" in file
    assert str(dice.id).encode() not in file


async def test_setup_in_a_linked_channel_makes_no_table_but_in_its_thread_does(t):
    dice = await linked(t)
    assert "/table unlink" in (await t.gm.at(dice)("table setup")).refusal
    alley = await t.thread("alley", dice)
    await t.gm.at(alley)("table setup")
    assert (await t.env.bot.store.get(alley.id)).gms == (t.gm.id,)


async def test_managing_a_linked_channel_gives_no_power_over_its_table(t):
    dice = t.guild.create_text_channel(
        "dice", overwrites={t.tam.actor: discord.PermissionOverwrite(manage_channels=True)}
    )
    await t.gm.at(dice)("table link", table=t.channel)
    tam = t.tam.at(dice)
    mod = t.manager().at(dice)
    assert "Only the GM" in (await tam("table gm", player=t.tam)).refusal
    await t.gm.tap(await t.gm("forget"), "Erase")
    assert "has left" in (await tam("table setup")).refusal
    assert "Only a GM" in (await tam("table delete")).refusal
    await mod("table setup")
    assert (await t.stored()).gms == (mod.id,)
    assert "is unlinked" in (await tam("table unlink")).table


async def test_deleting_channels_closes_only_their_own_play(t):
    dice = await linked(t)
    story = await linked(t, "story")
    alley = await t.thread("alley", dice)
    yard = await t.thread("yard", story)
    for channel in (t.channel, dice, story, alley, yard):
        await t.gm.at(channel)("encounter start")
    await t.vex("killswitch set", phrase=PHRASE)
    await delete(t, yard)
    await delete(t, dice)
    assert set((await t.stored()).encounters) == {t.channel.id, story.id}
    await delete(t, t.channel)
    assert list((await t.stored()).encounters) == [story.id]
    assert list(link_rows(t)) == [story.id]
    await t.vex.dm.say(PHRASE)
    assert (await t.stored()).phrases[t.vex.id].said_in == story.id


async def test_deleting_the_table_frees_its_channels(t):
    dice = await linked(t)
    gm = t.gm.at(dice)
    asked = await gm("table delete")
    assert "every linked one" in asked.own
    await gm.tap(asked, "Erase")
    await t.tam.at(dice)("table setup")
    assert link_rows(t) == {}
    assert await t.stored() is None
    assert (await t.env.bot.store.get(dice.id)).gms == (t.tam.id,)


async def test_a_damaged_table_can_be_left_and_keeps_its_other_links_when_rescued(t):
    dice = await linked(t)
    story = await linked(t, "story", phrases=False)
    await t.gm.at(dice)("encounter start")
    await t.gm("stress", on=True)
    await damage_table(t)
    assert "is unlinked" in (await t.manager().at(dice)("table unlink")).own
    gm = t.gm.at(story)
    await gm.tap(await gm("undo"), "Go back")
    table = await t.stored()
    assert table.links.channels == {story.id: False}
    assert table.encounters == {}
    assert list(link_rows(t)) == [story.id]


async def test_stress_in_a_linked_channel_is_its_own(t):
    dice = await linked(t)
    await t.gm.at(dice)("stress", on=True)
    assert "under stress" in (await t.vex.at(dice)("status")).own
    assert "under stress" not in (await t.vex("status")).own


async def test_no_phrase_fires_where_phrases_are_off(t):
    chatter = await linked(t, "chatter", phrases=False)
    aside = await t.thread("aside", chatter)
    await t.vex("killswitch set", phrase=PHRASE)
    await t.fight(chatter)
    requests = len(t.env.http_requests)
    for channel in (chatter, aside):
        await t.vex.at(channel).say(PHRASE)
        await t.vex.at(channel).say(f"(({PHRASE}))")
    assert len(t.env.http_requests) == requests
    assert "No Kill Switch" in (await t.vex.at(aside)("killswitch say", phrase=PHRASE)).refusal
    await t.vex.dm.say(PHRASE)
    assert (await t.stored()).phrases[t.vex.id].said_in == t.channel.id


async def test_a_question_from_before_phrases_were_off_fires_nothing(t):
    chatter = await linked(t, "chatter")
    aside = await t.thread("aside", chatter)
    await t.vex("killswitch set", phrase=PHRASE)
    await t.vex.at(aside).say(f"||{PHRASE}||")
    question = t.vex.inbox[-1]
    await t.gm.at(chatter)("table link", table=t.channel, phrases=False)
    assert "No Kill Switch" in (await t.vex.dm.tap(question, "Say")).own
    assert (await t.stored()).phrases[t.vex.id].said_in is None


async def test_a_scene_in_a_private_channel_ends_there(t):
    vault = await linked(t, "vault")
    await restrict(t, vault, t.vex)
    await t.vex("killswitch set", phrase=PHRASE)
    await t.vex.at(vault).say(PHRASE)
    assert PHRASE not in (await t.mara("killswitch show")).own + (await t.mara.dm("killswitch show")).own
    await t.gm("session end")
    assert PHRASE in t.everything(t.vex, vault)
    assert PHRASE not in t.everything(t.mara) + await t.mara.whole_log()


async def test_chat_costs_no_query_in_linked_or_unrelated_channels(t):
    dice = await linked(t)
    channels = [dice, await t.thread("alley", dice), t.guild.create_text_channel("general")]
    await t.restart()
    for channel in channels:
        await t.vex.at(channel).say("hello")
    queries = []

    def count(*arguments):
        queries.append(arguments[2])

    sa.event.listen(sa.Engine, "before_cursor_execute", count)
    try:
        for channel in channels:
            await t.vex.at(channel).say("anyone there?")
        assert queries == []
        await t.vex.at(dice)("log")
        assert queries
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", count)


async def test_a_linked_forum_post_plays_at_the_table_until_it_is_deleted(t):
    forum = t.guild.create_forum_channel("scenes")
    post = await t.thread("docks", forum)
    other = await t.thread("market", forum)
    assert "Linked to" in (await t.gm.at(post)("table link", table=t.channel)).table
    await restrict(t, forum, t.vex, t.mara)
    await t.fight(post)
    await t.restart()
    assert "Vex" not in (await t.vex.at(other)("character list")).own
    assert "round 1" in (await t.mara("status")).own
    assert "round 1" not in (await t.tam("status")).own + (await t.tam.whole_log()).lower()
    await delete(t, post)
    assert link_rows(t) == {}
    assert (await t.stored()).encounters == {}

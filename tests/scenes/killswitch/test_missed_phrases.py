"""A phrase said while the bot was off is asked about once, and fires only on a yes."""

from contextlib import asynccontextmanager

import discord
import pytest

from bot.cogs.killswitch import missed_phrases
from tests.scenes.harness import PHRASE, text
from tests.scenes.linking import linked
from tests.store.databases import sql


@pytest.fixture
async def armed(t):
    await t.vex("killswitch set", phrase=PHRASE)
    await t.env.advance_time(1)
    return t


@asynccontextmanager
async def off(t):
    """The bot hears nothing until the block ends, and then starts again."""
    t.env.backend.subscribers.clear()
    await t.env.advance_time(1)
    yield
    await t.env.advance_time(1)
    await t.restart()


def questions(person):
    return [message for message in person.inbox if "has no record of it" in text(message)]


async def scene_of(t, person):
    return (await t.stored()).phrases[person.id].said_in


def reads(t, since):
    return [r.path for r in t.env.http_requests[since:] if r.method == "GET" and r.path.endswith("/messages")]


async def test_it_is_asked_about_once_and_fires_only_on_a_yes(either):
    t = either
    await t.vex("killswitch set", phrase=PHRASE)
    async with off(t):
        await t.vex.say(PHRASE)
        await t.vex.say(f"I said, {PHRASE}")
        await t.mara.say(PHRASE)
    await t.restart()
    (question,) = questions(t.vex)
    assert questions(t.mara) == []
    assert await scene_of(t, t.vex) is None
    await t.vex.dm.tap(question, "Say it")
    assert await scene_of(t, t.vex) == t.channel.id


@pytest.mark.parametrize("where", ["thread", "private thread", "linked channel", "its thread"])
async def test_the_scene_opens_where_it_was_said(armed, where):
    t = armed
    if where == "thread":
        channel = await t.thread("docks")
    elif where == "private thread":
        channel = await t.thread("cellar", kind=discord.ChannelType.private_thread)
        await t.env.bot.get_channel(channel.id).add_user(discord.Object(t.vex.id))
    else:
        channel = await linked(t, phrases=True)
        channel = await t.thread("docks", channel) if where == "its thread" else channel
    async with off(t):
        await t.vex.at(channel).say(PHRASE)
    await t.vex.dm.tap(questions(t.vex)[0], "Say it")
    assert await scene_of(t, t.vex) == channel.id


@pytest.mark.parametrize(("said", "asked"), [(PHRASE, 1), (f"is it {PHRASE}?", 0)])
async def test_a_dm_counts_if_it_is_the_phrase_alone(armed, said, asked):
    async with off(armed):
        await armed.vex.dm.say(said)
    assert len(questions(armed.vex)) == asked


async def test_one_that_the_bot_heard_is_not_asked_about_again(armed):
    t = armed
    await t.vex.say(f"(( {PHRASE} ))")
    await t.restart()
    assert questions(t.vex) == []


async def test_one_heard_before_the_session_began_is_not_asked_about_again(armed):
    t = armed
    await t.gm("session end")
    await t.vex.dm.say(PHRASE)
    await t.gm("session start")
    await t.restart()
    assert questions(t.vex) == []


async def test_words_from_before_they_became_the_phrase_do_not_count(t):
    await t.vex.say(PHRASE)
    await t.env.advance_time(1)
    await t.vex("killswitch set", phrase=PHRASE)
    await t.restart()
    assert questions(t.vex) == []


async def test_a_command_that_went_out_as_chat_does_not_count(armed):
    async with off(armed):
        await armed.vex.say(f"/kill switch set {PHRASE}")
    assert questions(armed.vex) == []


@pytest.mark.parametrize("scene", [{"read_chat": False}], indirect=True)
@pytest.mark.parametrize("mentioned", [False, True])
async def test_with_chat_turned_off_it_needs_a_mention(armed, mentioned):
    t = armed
    async with off(t):
        await t.vex.say(f"<@{t.env.bot.user.id}> {PHRASE}" if mentioned else PHRASE)
    assert len(questions(t.vex)) == mentioned


async def test_with_closed_dms_the_channel_gets_one_hint_that_names_nobody(armed):
    t = armed
    async with off(t):
        await t.vex.say(PHRASE)
        t.env.inject_error("POST", f"/channels/{t.vex.dm.channel.id}/messages", status=403, code=50007)
    await t.restart()
    assert t.everything(t.tam).count("Anyone who means to use a Kill Switch") == 1
    assert questions(t.vex) == []


async def test_nothing_is_read_with_no_open_session(armed):
    t = armed
    await t.gm("session end")
    async with off(t):
        await t.vex.say(PHRASE)
        before = len(t.env.http_requests)
    assert reads(t, before) == []


async def test_no_channel_is_read_that_was_silent_or_where_no_phrase_fires(armed):
    t = armed
    dice = await linked(t, phrases=False)
    lobby = t.guild.create_text_channel("lobby")
    await t.env.advance_time(3600)
    async with off(t):
        await t.vex.at(dice).say(PHRASE)
        await t.vex.at(lobby).say(PHRASE)
        before = len(t.env.http_requests)
    assert reads(t, before) == [f"/channels/{t.vex.dm.channel.id}/messages"]


async def test_a_read_that_fails_is_made_again_even_after_another_restart(armed):
    t = armed
    async with off(t):
        t.env.bot.dispatch("shard_disconnect", 0)
        await t.vex.say(PHRASE)
        await t.env.advance_time(3600)
        t.env.inject_error("GET", f"/channels/{t.channel.id}/messages", status=503)
    assert questions(t.vex) == []
    await t.restart()
    assert len(questions(t.vex)) == 1


async def test_a_read_that_fails_is_made_again_two_minutes_later(armed):
    t = armed
    async with off(t):
        await t.vex.say(PHRASE)
        t.env.inject_error("GET", f"/channels/{t.channel.id}/messages", status=503)
    await t.env.advance_time(121)
    assert len(questions(t.vex)) == 1


async def test_reads_beyond_the_first_few_wait_their_turn(armed, monkeypatch):
    t = armed
    monkeypatch.setattr(missed_phrases, "REQUESTS_AT_ONCE", 1)
    monkeypatch.setattr(missed_phrases, "REQUESTS_A_SECOND", 1 / 100)
    threads = [await t.thread(name) for name in ("docks", "roof", "cellar")]
    async with off(t):
        for thread in threads:
            await t.vex.at(thread).say("hello")
        before = len(t.env.http_requests)
    assert len(reads(t, before)) == 2
    await t.env.advance_time(101)
    assert len(reads(t, before)) == 3


async def test_a_phrase_that_is_delivered_again_opens_no_second_scene(armed):
    t = armed
    said = (await t.vex.say(PHRASE)).result
    await t.gm("killswitch cancel")
    await t.vex("killswitch set", phrase=PHRASE)
    await t.restart()
    t.env.bot.dispatch("message", await t.env.bot.get_channel(t.channel.id).fetch_message(said.id))
    await t.env.settle()
    assert await scene_of(t, t.vex) is None


async def test_it_is_asked_about_at_the_first_start_after_an_upgrade(armed):
    t = armed
    async with off(t):
        await t.vex.say(PHRASE)
        await sql(t.settings.database_url, "DELETE FROM times")
    assert len(questions(t.vex)) == 1


async def test_one_whose_try_again_never_arrived_is_asked_about(armed):
    t = armed
    t.env.inject_error("GET", "/guilds/*/members/*", status=503)
    t.env.inject_error("POST", f"/channels/{t.vex.dm.channel.id}/messages", status=503)
    await t.vex.dm.say(PHRASE)
    await t.restart()
    assert len(questions(t.vex)) == 1


async def test_one_that_was_offered_try_again_is_not_asked_about(armed):
    t = armed
    t.env.inject_error("GET", "/guilds/*/members/*", status=503)
    await t.vex.dm.say(PHRASE)
    await t.restart()
    assert "Try again" in text(t.vex.inbox[-1])
    assert questions(t.vex) == []


@pytest.mark.parametrize("kind", ["voice", "stage"])
async def test_a_chat_that_the_bot_cannot_connect_to_is_not_read(armed, kind):
    t = armed
    hall = getattr(t.guild, f"create_{kind}_channel")("hall")
    await t.env.settle()
    await t.gm.at(hall)("table link", table=t.channel)
    where = t.env.bot.get_channel(hall.id)
    await where.set_permissions(where.guild.me, connect=False)
    async with off(t):
        await t.vex.at(hall).say(PHRASE)
        before = len(t.env.http_requests)
    assert f"/channels/{hall.id}/messages" not in reads(t, before)

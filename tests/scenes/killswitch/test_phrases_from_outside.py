"""Someone who cannot post in a channel cannot post there through a phrase."""

import asyncio
from datetime import timedelta

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.cogs.common import access
from tests.scenes.harness import PHRASE, text


@pytest.fixture
async def t(t):
    await t.vex("killswitch set", phrase=PHRASE)
    return t


async def said_in(t):
    return (await t.stored()).phrases[t.vex.id].said_in


def leave(t):
    t.guild.remove_member(t.vex.actor)


def ban(t):
    t.env.backend.apply_ban(t.guild.id, t.vex.id, None)


def time_out(t):
    until = discord.utils.utcnow() + timedelta(hours=1)
    t.env.backend.edit_member(t.guild.id, t.vex.id, {"timed_out_until": until.isoformat()})


def deny(permission):
    def denying(t):
        denied = discord.Permissions(**{permission: True}).value
        overwrite = Overwrite(target_id=t.vex.id, type=OverwriteType.MEMBER, allow=0, deny=denied)
        t.env.backend.set_overwrite(t.channel.id, overwrite)

    return denying


def on_another_shard(t, monkeypatch):
    monkeypatch.setattr(t.env.bot, "get_guild", lambda _id: None)


def fail_one_lookup(t):
    t.env.inject_error("GET", "/guilds/*/members/*", status=503, times=1)


@pytest.mark.parametrize("held", [True, False])
@pytest.mark.parametrize(
    ("silence", "cause"),
    [
        (leave, "no longer in that server"),
        (ban, "no longer in that server"),
        (time_out, "timed out"),
        (deny("view_channel"), "lack View Channel"),
        (deny("send_messages"), "lack Send Messages"),
    ],
)
async def test_every_way_from_a_dm_is_refused_with_the_cause(t, silence, cause, held, monkeypatch):
    await t.gm("session end")
    asked = await t.vex.dm.say(PHRASE)
    await t.gm("session start")
    silence(t)
    await t.env.settle()
    if not held:
        on_another_shard(t, monkeypatch)
    before = t.everything(t.gm)
    dm = t.vex.dm
    assert cause in (await dm.say(PHRASE)).table
    assert cause in (await dm("killswitch say", phrase=PHRASE)).refusal
    assert cause in (await dm.tap(asked, "Say it")).refusal
    assert cause in (await dm("killswitch share", player=t.mara)).refusal
    assert await said_in(t) is None
    assert t.everything(t.gm) == before
    assert t.mara.inbox == []
    assert PHRASE in (await dm("killswitch show")).own


async def test_picking_a_table_is_refused_too(t):
    await t.vex.at(t.guild.create_text_channel("other"))("killswitch set", phrase=PHRASE)
    asked = await t.vex.dm.say(PHRASE)
    time_out(t)
    assert "timed out" in (await t.vex.dm.tap(asked, "#table")).refusal


async def test_an_edit_of_an_old_message_is_refused_too(t):
    old = await t.vex.actor.send(t.channel, "hello")
    deny("send_messages")(t)
    await t.vex.actor.edit(old, PHRASE)
    assert "lack Send Messages" in text(t.vex.inbox[-1])


@pytest.mark.parametrize("held", [True, False])
async def test_a_private_thread_takes_a_phrase_only_from_its_members(t, held, monkeypatch):
    den = await t.thread("den", kind=discord.ChannelType.private_thread)
    for person in (t.gm, t.vex, t.mara):
        t.env.backend.add_thread_member(den.id, person.id)
    await t.fight(den)
    if not held:
        on_another_shard(t, monkeypatch)
    t.env.backend.remove_thread_member(den.id, t.vex.id)
    assert "not in its private thread" in (await t.vex.dm.say(PHRASE)).table
    t.env.backend.add_thread_member(den.id, t.vex.id)
    deny("send_messages_in_threads")(t)
    assert "Send Messages in Threads" in (await t.vex.dm.say(PHRASE)).table
    deny("send_messages")(t)
    await t.vex.dm.say(PHRASE)
    assert await said_in(t) == den.id


async def test_a_server_on_another_shard_takes_an_honest_phrase(t, monkeypatch):
    on_another_shard(t, monkeypatch)
    assert "It is said" in (await t.vex.dm.say(PHRASE)).table


@pytest.mark.parametrize("status", [403, 404, 503])
async def test_a_failed_lookup_does_not_lose_the_phrase(t, status):
    t.env.inject_error("GET", "/guilds/*/members/*", status=status, times=1)
    offered = await t.vex.dm.say(PHRASE)
    assert await said_in(t) is None
    await t.vex.dm.tap(offered, "Try again")
    assert await said_in(t) == t.channel.id


async def test_a_lookup_that_hangs_does_not_lose_the_phrase(t, monkeypatch):
    with monkeypatch.context() as hanging:
        hanging.setattr(access, "PATIENCE", 0)
        hanging.setattr(discord.Guild, "fetch_member", lambda *_: asyncio.Event().wait())
        offered = await t.vex.dm.say(PHRASE)
    assert await said_in(t) is None
    await t.vex.dm.tap(offered, "Try again")
    assert await said_in(t) == t.channel.id


async def test_a_phrase_typed_in_the_channel_needs_no_lookup(t):
    await t.vex.say(PHRASE)
    assert await said_in(t) == t.channel.id
    assert not [request for request in t.env.http_requests if "/members/" in request.path]


@pytest.mark.parametrize(("bar", "pauses"), [(ban, False), (deny("send_messages"), True)])
async def test_only_leaving_the_server_stops_a_pause_from_a_dm(t, bar, pauses):
    bar(t)
    await t.env.settle()
    told = await t.vex.dm("pause")
    assert (await t.stored()).paused == pauses
    assert ("no longer in" in told.table + told.own) == (not pauses)


async def test_a_command_is_offered_again_until_discord_answers(t):
    fail_one_lookup(t)
    offered = await t.vex.dm("killswitch say", phrase=PHRASE)
    await t.restart()
    fail_one_lookup(t)
    offered = await t.vex.dm.tap(offered, "Try again")
    assert await said_in(t) is None
    await t.vex.dm.tap(offered, "Try again")
    assert await said_in(t) == t.channel.id


async def test_try_again_still_refuses_someone_who_cannot_post(t):
    fail_one_lookup(t)
    offered = await t.vex.dm.say(PHRASE)
    time_out(t)
    assert "timed out" in (await t.vex.dm.tap(offered, "Try again")).refusal


async def test_try_again_still_asks_when_no_session_is_open(t):
    await t.gm("session end")
    fail_one_lookup(t)
    asked = await t.vex.dm.tap(await t.vex.dm.say(PHRASE), "Try again")
    assert "No game session is open" in asked.table
    fail_one_lookup(t)
    offered = await t.vex.dm.tap(asked, "Say it")
    assert await said_in(t) is None
    await t.vex.dm.tap(offered, "Try again")
    assert await said_in(t) == t.channel.id


async def test_try_again_does_not_say_a_phrase_that_was_chosen_since(t):
    fail_one_lookup(t)
    offered = await t.vex.dm.say(PHRASE)
    await t.vex("killswitch set", phrase="a quite different farewell")
    assert "not your phrase" in (await t.vex.dm.tap(offered, "Try again")).refusal


async def test_try_again_says_that_the_phrase_was_only_in_an_edit(t):
    old = await t.vex.actor.send(t.channel, "hello")
    fail_one_lookup(t)
    offered = await t.vex.dm.watch(t.vex.actor.edit(old, PHRASE))
    assert "a message that you edited" in offered.table
    await t.vex.dm.tap(offered, "Try again")
    assert await said_in(t) == t.channel.id


async def test_sharing_is_offered_again_too(t):
    fail_one_lookup(t)
    offered = await t.vex.dm("killswitch share", player=t.mara)
    assert t.mara.inbox == []
    await t.vex.dm.tap(offered, "Try again")
    assert PHRASE in text(t.mara.inbox[-1])

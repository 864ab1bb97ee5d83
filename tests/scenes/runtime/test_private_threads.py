"""Play in a private thread stays there, and no card mentions an outsider, which would add them."""

import asyncio

import discord
import pytest

from bot.runtime import membership
from tests.scenes.harness import GUARD, PHRASE, labels, text
from tests.scenes.helpers import mentioned, private_thread


def turn_card(thread):
    (card,) = [message for message in thread.history() if "End turn" in labels(message)]
    return card


def calls(person):
    return [text(message) for message in person.inbox if "could not ping you" in text(message)]


@pytest.fixture
async def den(t):
    den = await t.thread("den", kind=discord.ChannelType.private_thread)
    for person in (t.gm, t.vex, t.tam):
        await t.env.bot.get_channel(den.id).add_user(discord.Object(person.id))
    await t.env.settle()
    return den


@pytest.mark.parametrize("who", [{}, {"who": "everyone"}, {"who": "party"}])
async def test_everyone_is_the_threads_members(either, who):
    t = either
    den = await private_thread(t, t.gm, t.vex)
    asked = await t.gm.at(den)("ask", what="Athletics", difficulty=8, **who)
    assert asked.pinged == [t.vex.id]
    assert "Mara" not in asked.table


async def test_the_ask_button_asks_the_threads_members(t):
    den = await private_thread(t, t.gm, t.vex)
    gm = t.gm.at(den)
    await gm("session end")
    skills = await gm.tap(await gm("session start"), "Ask a roll")
    difficulties = await gm.tap(skills, "Athletics")
    asked = await gm.tap(difficulties, "")
    assert asked.pinged == [t.vex.id]
    assert "Mara" not in asked.table


async def test_a_thread_with_no_player_has_nobody_to_ask(t):
    den = await private_thread(t, t.gm)
    assert "Mention a player here" in (await t.gm.at(den)("ask", what="Athletics", difficulty=50)).refusal


@pytest.mark.parametrize("who", ["Vex, Mara", "party, Mara"])
async def test_an_outsider_who_is_named_is_asked_without_a_ping(t, who):
    den = await private_thread(t, t.gm, t.vex)
    asked = await t.gm.at(den)("ask", what="Athletics", difficulty=50, who=who)
    assert "Mara" in asked.table
    assert "I did not ping Mara" in asked.own
    await t.vex.at(den).tap(asked, "Roll")
    await t.gm.at(den)("undo")
    assert mentioned(t) == {t.vex.id}


async def test_an_edit_does_not_bring_back_someone_who_has_left(t):
    den = await private_thread(t, t.gm, t.vex, t.mara)
    asked = await t.gm.at(den)("ask", what="Athletics", difficulty=50)
    t.env.backend.remove_thread_member(den.id, t.mara.id)
    since = len(t.env.http_requests)
    await t.vex.at(den).tap(asked, "Roll")
    await t.gm.at(den)("skip")
    assert t.mara.id not in mentioned(t, since)


async def test_turn_cards_and_reminders_ping_only_members(t):
    den = await private_thread(t, t.gm, t.vex, t.mara)
    await t.gm("table settings", nudge_hours=1)
    assert (await t.fight(den)).pinged == [t.vex.id]
    t.env.backend.remove_thread_member(den.id, t.mara.id)
    await t.gm.at(den)("encounter next")
    reminded = await t.gm.at(den).watch(t.env.advance_time(66 * 60))
    assert "the table is waiting" in reminded.table
    assert t.mara.id not in mentioned(t)


async def test_taking_a_reminders_buttons_off_brings_nobody_back(t):
    den = await private_thread(t, t.gm, t.vex, t.mara)
    await t.gm("table settings", nudge_hours=1)
    await t.fight(den)
    assert (await t.gm.at(den).watch(t.env.advance_time(66 * 60))).pinged == [t.vex.id]
    t.env.backend.remove_thread_member(den.id, t.vex.id)
    since = len(t.env.http_requests)
    await t.gm.at(den)("encounter next")
    assert t.vex.id not in mentioned(t, since)


async def test_a_pause_calls_no_gm_into_a_table_in_a_private_thread(t):
    den = await private_thread(t, t.gm, t.vex)
    await t.gm.at(den)("table setup")
    await t.vex.at(den)("character new", name="Vex", sheet="STR 3")
    t.env.backend.remove_thread_member(den.id, t.gm.id)
    paused = await t.vex.at(den)("pause")
    assert paused.public
    assert paused.pinged == []


@pytest.mark.parametrize("gm_inside", [True, False])
async def test_a_phrase_by_dm_on_another_shard_pings_only_a_gm_who_is_inside(t, gm_inside, monkeypatch):
    await t.vex("killswitch set", phrase=PHRASE)
    den = await private_thread(t, t.gm, t.vex, t.mara)
    await t.fight(den)
    if not gm_inside:
        t.env.backend.remove_thread_member(den.id, t.gm.id)
    monkeypatch.setattr(t.env.bot, "get_guild", lambda _id: None)
    monkeypatch.setattr(t.env.bot, "get_channel", lambda _id: None)
    assert (await t.vex.dm.say(PHRASE)).pinged == ([t.gm.id] if gm_inside else [])
    assert any("has said their Kill Switch" in text(message) for message in den.history())


@pytest.mark.parametrize("status", [403, 503])
async def test_a_failed_lookup_pings_nobody(t, status):
    den = await private_thread(t, t.gm, t.vex)
    t.env.inject_error("GET", "/channels/*/thread-members/*", status=status, times=None)
    asked = await t.gm.at(den)("ask", what="Athletics", difficulty=50)
    assert "Vex" in asked.table
    assert mentioned(t) == set()


async def test_a_lookup_that_hangs_pings_nobody(t, monkeypatch):
    den = await private_thread(t, t.gm, t.vex)
    monkeypatch.setattr(membership, "PATIENCE", 0)
    monkeypatch.setattr(discord.Thread, "fetch_member", lambda *_: asyncio.Event().wait())
    asked = await t.gm.at(den)("ask", what="Athletics", difficulty=50)
    assert "Vex" in asked.table
    assert mentioned(t) == set()


@pytest.mark.parametrize("in_thread", [False, True])
async def test_nothing_is_looked_up_outside_private_threads(t, in_thread):
    where = await t.thread("road") if in_thread else t.channel
    since = len(t.env.http_requests)
    asked = await t.gm.at(where)("ask", what="Athletics", difficulty=50)
    await t.vex.at(where).tap(asked, "Roll")
    await t.vex.at(where)("check", what="Athletics")
    assert set(asked.pinged) == {t.vex.id, t.mara.id}
    assert [request.path for request in t.env.http_requests[since:] if request.method == "GET"] == []


@pytest.mark.parametrize("gm_inside", [True, False])
async def test_a_gm_who_is_outside_hears_of_a_kill_switch_by_dm(t, gm_inside):
    await t.vex("killswitch set", phrase=PHRASE)
    den = await private_thread(t, t.vex, *[t.gm] * gm_inside)
    await t.vex.at(den).say(PHRASE)
    assert (t.gm.id in mentioned(t)) == gm_inside
    assert ["Vex has said their Kill Switch" in call for call in calls(t.gm)] == [True] * (not gm_inside)
    assert not any(PHRASE in call for call in calls(t.gm))


async def test_a_gm_who_is_outside_hears_of_a_turn_and_its_reminder_by_dm(t):
    den = await private_thread(t, t.gm, t.vex, t.mara)
    await t.gm("table settings", nudge_hours=1)
    await t.fight(den)
    t.env.backend.remove_thread_member(den.id, t.gm.id)
    await t.vex.at(den).tap(turn_card(den), "End turn")
    await t.mara.at(den).tap(turn_card(den), "End turn")
    await t.env.advance_time(66 * 60)
    turn, reminder = calls(t.gm)
    assert "Guard" in turn
    assert f"<#{den.id}>" in turn
    assert "the table is waiting" in reminder


async def test_a_player_who_is_outside_gets_no_dm(t):
    den = await private_thread(t, t.gm, t.vex)
    await t.gm.at(den)("ask", what="Athletics", difficulty=50, who="Vex, Mara")
    assert not t.mara.inbox


async def test_the_next_turns_player_is_looked_up_once(t):
    den = await private_thread(t, t.gm, t.vex, t.mara)
    await t.fight(den)
    since = len(t.env.http_requests)
    assert (await t.vex.at(den).tap(turn_card(den), "End turn")).pinged == [t.mara.id]
    assert sum("/thread-members/" in request.path for request in t.env.http_requests[since:]) == 1


async def test_what_happens_in_a_private_thread_stays_there(t, den):
    gm = t.gm.at(den)
    vex = t.vex.at(den)
    await vex("check", what="Stealth", difficulty=77)
    await gm("ask", what="Tracking", difficulty=77, who="Vex")
    await vex("roll", dice="d20 poisoned wine")
    await t.restart()
    outside = [(await t.mara(command)).own for command in ("log", "status")]
    outside += [(await t.mara.dm("status")).own]
    assert "Stealth" in (await vex("log")).own
    assert "Stealth" in (await t.gm("log")).own
    await t.gm.tap(await t.gm("undo"), "Undo it")
    await t.gm("session end")
    shown = "\n".join([*outside, t.everything(t.mara)]).casefold()
    assert not any(word in shown for word in ("stealth", "tracking", "poison", "adr 77"))


async def test_outside_a_private_thread_the_bot_says_how_to_let_it_in_and_plays_meanwhile(t, den):
    guild = t.env.bot.get_guild(t.guild.id)
    guild._remove_thread(discord.Object(den.id))
    t.env.inject_error("*", f"/channels/{den.id}/*", status=403, code=50001, times=None)
    assert "Mention me" in (await t.gm.at(den)("encounter start")).own
    await t.vex.at(den).tap(t.turn_card(den), "Join")
    await t.gm.at(den)("npc add", name="Guard", sheet=GUARD)
    await t.gm.at(den)("encounter begin")
    ended = await t.vex.at(den).tap(t.turn_card(den), "End turn")
    assert "Guard's turn" in text(t.turn_card(den))
    assert ended.pinged == [], "from outside, the bot cannot learn who is in the thread"

"""The outbox: cards arrive through failures and restarts, or the GM is told why they cannot."""

import datetime
import logging

import discord
import pytest

from bot.rules import checks
from bot.runtime import permissions
from bot.runtime.delivery import delay
from bot.runtime.service import Place
from bot.store.errors import Fault, StoreError
from tests.scenes.harness import GUARD, PHRASE, labels, pings, text

REPEAT = "may be a repeat"
AUTOMOD = 200000
HARMFUL_LINK = 240000


def fail(t, method="*", path="/channels/*", status=503, code=0, times=None):
    t.env.inject_error(method, path, status=status, code=code, times=times)


def mend(t):
    t.env.backend.faults.clear()


def requests(t, since, method):
    return [r for r in t.env.http_requests[since:] if r.method == method and r.path.startswith("/channels/")]


@pytest.fixture(params=["a wait", "a restart"])
def recover(request, t):
    async def by_itself():
        mend(t)
        await (t.env.advance_time(10) if request.param == "a wait" else t.restart())

    return by_itself


def set_clock(monkeypatch, seconds):
    now = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: now() + datetime.timedelta(seconds=seconds))


def seconds_stuck(t):
    return t.env.bot.get_cog("Redelivery").service.delivery.seconds_stuck()


@pytest.mark.parametrize("status", [503, 403])
async def test_a_said_phrase_gets_its_card_and_its_ping(t, status, recover):
    await t.vex("killswitch set", phrase=PHRASE)
    fail(t, "POST", f"/channels/{t.channel.id}/messages", status)
    assert not (await t.vex.say(PHRASE)).public
    since = len(t.env.http_requests)
    await recover()
    scene, call = t.channel.history(viewer=t.tam.actor)[-2:]
    assert PHRASE in text(scene)
    assert REPEAT in text(scene)
    assert "Finish" in labels(scene)
    assert "Vex has said their Kill Switch" in call.content
    assert pings(t.env.http_requests[since:]) == [t.gm.id]


async def test_the_turn_card_catches_up_and_pings_only_whose_turn_it_is_now(t, recover):
    await t.fight()
    fail(t)
    await t.vex.tap(t.turn_card(), "End turn")
    fail(t, path="/webhooks/*")
    await t.mara("encounter next")
    await t.gm("encounter next")
    since = len(t.env.http_requests)
    await recover()
    assert t.turn_card().content.startswith("Round 2")
    assert set(pings(t.env.http_requests[since:])) <= {t.vex.id}


async def test_a_redraw_that_overtakes_a_failed_turn_card_brings_its_ping(t):
    await t.fight()
    fail(t, "POST")
    await t.gm("undo")
    await t.gm("encounter begin")
    fail(t, path="/webhooks/*")
    await t.gm("skip")
    mend(t)
    assert (await t.gm("damage", target="Vex", amount="1")).pinged == [t.mara.id]


async def test_dealt_phrases_arrive(t, recover):
    fail(t, "POST")
    await t.gm("killswitch deal")
    assert not t.vex.inbox
    await recover()
    phrases = (await t.stored()).phrases
    assert all(phrases[player.id].text in text(player.inbox[-1]) for player in (t.vex, t.mara))
    assert len(t.vex.inbox) == len(t.mara.inbox) == 1


async def test_a_stored_roll_and_an_ask_that_were_never_shown_are_shown_once(t, recover):
    fail(t, path="*")
    await t.vex.actor.slash(t.channel, "check", what="Athletics", difficulty=41)
    await t.gm.actor.slash(t.channel, "ask", what="STR", difficulty=42)
    await recover()
    await t.env.advance_time(600)
    await t.restart()
    assert [t.everything(t.tam).count(f"difficulty {n}") for n in (41, 42)] == [1, 1]
    asked = t.channel.history(viewer=t.tam.actor)[-1]
    assert "Vex" in (await t.vex.tap(asked, "Roll")).table


async def test_a_start_with_an_empty_outbox_sends_nothing(t):
    await t.fight()
    since = len(t.env.http_requests)
    await t.restart()
    assert not [r for r in t.env.http_requests[since:] if r.path.startswith("/channels/")]


def test_retries_back_off():
    waited = 0
    delays = []
    for tries in range(100):
        delays.append(delay(tries, waited))
        waited += delays[-1]
    assert delays[:5] == [1, 2, 4, 8, 8]
    assert delays == sorted(delays)
    assert delays[-1] == 300


async def test_a_lasting_refusal_is_reported_once_and_tried_again_when_something_changes(t):
    await t.vex("killswitch set", phrase=PHRASE)
    fail(t, "POST", f"/channels/{t.channel.id}/messages", 403, 50013)
    await t.vex.say(PHRASE)
    await t.env.advance_time(10)
    since = len(t.env.http_requests)
    await t.env.advance_time(3600)
    assert not requests(t, since, "POST")
    await t.restart()
    assert len(t.gm.inbox) == 1
    assert "could not post" in text(t.gm.inbox[0])
    mend(t)
    await t.env.bot.get_channel(t.channel.id).edit(topic="open again")
    await t.env.settle()
    assert PHRASE in text(t.channel.history(viewer=t.tam.actor)[-2])


async def test_a_skip_is_one_notice_and_one_edit_a_card(t):
    for what in ("STR", "AGI", "END"):
        await t.gm("ask", what=what, difficulty=40, who="Vex, Mara")
    since = len(t.env.http_requests)
    skipped = await t.gm("skip")
    assert len(requests(t, since, "PATCH")) == 3
    assert len(requests(t, since, "POST")) == 0
    assert len(skipped.public) == 4


async def test_past_turns_leave_no_stubs_and_an_ended_fight_no_live_card(either):
    t = either
    await t.fight()
    before = len(t.channel.history(viewer=t.tam.actor))
    for _ in range(9):
        await t.gm.tap(t.turn_card(), "End turn")
    assert len(t.channel.history(viewer=t.tam.actor)) == before
    await t.gm("encounter end")
    assert not any("End turn" in labels(message) for message in t.channel.history(viewer=t.tam.actor))


async def test_a_deleted_turn_card_comes_back_without_a_ping(t):
    await t.fight()
    seen = await t.vex.watch(t.turn_card().delete())
    await t.env.settle()
    assert "your turn" in text(t.turn_card())
    assert seen.pinged == []
    # It is now of the kind that the first release posted, and is edited as such.
    card = t.turn_card()
    await t.gm("damage", target="Vex", amount="1")
    assert t.now(card).flags.components_v2
    assert "▱ 11/12" in text(t.now(card))


async def test_a_command_that_discord_gave_up_on_is_not_applied(t, monkeypatch):
    await t.fight()
    before = await t.stored()
    set_clock(monkeypatch, 5)
    fail(t, "POST", "/interactions/*", 404, 10062)
    await t.gm.actor.slash(t.channel, "damage", target="Vex", amount="3")
    await t.vex.actor.click(t.turn_card(), label="End turn")
    assert await t.stored() == before


@pytest.mark.parametrize("seconds", [3600, -3600])
async def test_a_wrong_clock_refuses_nothing(t, monkeypatch, seconds):
    set_clock(monkeypatch, seconds)
    await t.restart()
    for left in (11, 10):
        assert f"Body {left}/12" in (await t.gm("damage", target="Vex", amount="1")).table
    assert (await t.vex("character edit")).result.modal


async def test_a_phrase_that_cannot_be_stored_is_answered(t, monkeypatch):
    await t.vex("killswitch set", phrase=PHRASE)

    async def full(*_):
        raise StoreError(Fault.FULL, "")

    with monkeypatch.context() as patch:
        patch.setattr(type(t.env.bot.store.database), "write", full)
        await t.vex.say(PHRASE)
    assert "say it again" in text(t.vex.inbox[-1])
    assert "will succeed" in (await t.vex.say(PHRASE)).table


async def test_a_rejected_card_goes_as_text_and_logs_the_field_but_no_secret(t, caplog):
    await t.vex("killswitch set", phrase=PHRASE)
    message = f"Invalid Form Body\nIn components.0.content: {PHRASE} is too long"
    t.env.inject_error("POST", "/interactions/*", status=400, code=50035, message=message)
    with caplog.at_level(logging.WARNING):
        shown = await t.vex("killswitch show")
    assert PHRASE in shown.card.content
    assert shown.card.flags.ephemeral
    assert "in components.0.content" in caplog.text
    assert PHRASE not in caplog.text


@pytest.mark.slow
async def test_only_the_last_fifty_finished_checks_wait_to_be_posted(t):
    fail(t, "POST", f"/channels/{t.channel.id}/messages", 403)
    await t.gm("table settings", stress_limit=100)
    await t.gm("stress", on=True)  # A roll that can still take Focus has a live card.
    for _ in range(55):
        await t.vex.say(f"<@{t.env.bot.user.id}> Athletics")
    mend(t)
    notice, *posted = (await t.gm.watch(t.restart())).public
    assert len(posted) == 50
    assert text(notice).startswith("5 earlier rolls")


async def test_a_private_follow_up_that_failed_is_sent_again_as_a_repeat(t):
    await t.fight()
    t.env.inject_error("POST", "/webhooks/*", status=503)
    assert REPEAT in (await t.gm("encounter show")).own


async def test_a_message_after_an_answer_that_may_have_arrived_is_marked(t):
    t.env.inject_error("POST", "/interactions/*", status=503)
    await t.vex.actor.slash(t.channel, "roll", dice="d20 luck")
    assert REPEAT in text(t.channel.history(viewer=t.tam.actor)[-1])


@pytest.mark.parametrize(("code", "cause"), [(AUTOMOD, "AutoMod"), (HARMFUL_LINK, "link")])
async def test_a_blocked_card_gives_its_cause_and_holds_up_no_other(t, code, cause):
    await t.vex("killswitch set", phrase=PHRASE)
    t.env.inject_error("POST", f"/channels/{t.channel.id}/messages", status=400, code=code)
    said = await t.vex.say(PHRASE)
    scene, call = said.public
    assert cause in text(scene)
    assert "Finish" in labels(scene)
    assert "Vex has said" in call.content
    assert not t.gm.inbox


async def test_a_turn_card_whose_buttons_are_blocked_too_still_pings(t):
    await t.fight()
    t.env.inject_error("POST", f"/channels/{t.channel.id}/messages", status=400, code=AUTOMOD, times=2)
    ended = await t.vex.tap(t.turn_card(), "End turn")
    assert "AutoMod" in ended.table
    assert t.mara.mention in ended.table
    assert set(ended.pinged) == {t.mara.id}


async def test_a_blocked_edit_stays_on_its_card_and_the_next_edit_mends_it(t):
    await t.fight()
    card = t.turn_card()
    t.env.inject_error("PATCH", "/channels/*", status=400, code=AUTOMOD)
    await t.gm("damage", target="Vex", amount="1")
    assert "AutoMod" in text(t.now(card))
    await t.gm("damage", target="Vex", amount="1")
    assert "▱ 10/12" in text(t.now(card))


async def test_when_even_the_cause_is_blocked_the_gm_is_told_it_and_of_no_permission(t):
    t.env.inject_error("POST", f"/channels/{t.channel.id}/messages", status=400, code=AUTOMOD, times=None)
    await t.vex.say(f"<@{t.env.bot.user.id}> d20")
    (complaint,) = map(text, t.gm.inbox)
    assert "AutoMod" in complaint
    assert "give me" not in complaint


async def test_cards_count_as_stuck_while_discord_fails_and_no_longer_once_it_refuses(t):
    path = f"/channels/{t.channel.id}/messages"
    t.env.inject_error("POST", path, status=503, times=None)
    await t.vex.say(f"<@{t.env.bot.user.id}> d20")
    await t.env.advance_time(10)
    assert seconds_stuck(t) > 0
    t.env.backend.faults.clear()
    t.env.inject_error("POST", path, status=403, code=50013, times=None)
    await t.env.advance_time(30)
    assert seconds_stuck(t) == 0


async def test_a_card_that_is_cut_off_by_a_stop_stays_in_the_outbox(t, monkeypatch):
    async def closed_meanwhile(*_arguments, **_options):
        patch.setattr(t.env.bot, "is_closed", lambda: True)
        raise RuntimeError("Session is closed")

    with monkeypatch.context() as patch:
        patch.setattr(discord.PartialMessageable, "send", closed_meanwhile)
        await t.vex.say(f"<@{t.env.bot.user.id}> d20 luck")
    assert "luck" in (await t.gm.watch(t.restart())).table


@pytest.mark.slow
async def test_the_count_of_dropped_cards_outlives_an_erasure(t):
    t.env.inject_error("POST", f"/channels/{t.channel.id}/messages", status=403, times=None)
    for _ in range(53):
        await t.vex.say(f"<@{t.env.bot.user.id}> d20")
    await t.restart()
    await t.mara.tap(await t.mara("forget"), "Erase")
    t.env.backend.faults.clear()
    await t.restart()
    assert t.everything(t.tam).count("3 earlier rolls and notices could not be posted") == 1


async def test_a_thread_needs_its_own_permission_to_post_and_not_its_channels(t):
    thread = t.env.bot.get_channel((await t.thread("side")).id)
    assert permissions.missing_to_post(discord.Permissions(view_channel=True), thread) == [
        "Send Messages in Threads"
    ]


async def test_a_card_that_cannot_be_edited_is_posted_again(t):
    await t.fight()
    t.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    assert "· in cover" in (await t.vex("act cover")).table


async def test_a_missing_permission_is_named_and_play_goes_on(t):
    bot = t.env.bot.user
    channel = t.guild.create_text_channel(
        "muted",
        overwrites={bot: discord.PermissionOverwrite(send_messages=False)},
    )
    gm = t.gm.at(channel)
    vex = t.vex.at(channel)
    assert "I lack these permissions here: Send Messages" in (await gm("table setup")).table
    await vex("character ready", name="Sable")
    await t.fight(channel)
    attacked = await vex.tap(await vex.tap(t.turn_card(channel), "Attack"), "Guard")
    assert "attacks Guard" in attacked.table
    assert "give me Send Messages" in attacked.own
    assert "give me Send Messages" in text(t.gm.inbox[-1])
    assert "Guard's turn" in (await vex.tap(t.turn_card(channel), "End turn")).table


async def test_a_cause_is_posted_before_its_result(t):
    await t.gm("encounter start")
    await t.vex("encounter join")
    await t.gm("npc add", name="Guard", sheet=GUARD)
    t.dice.load(99)
    await t.gm("encounter surprise", by="players")
    told = t.everything(t.mara)
    assert told.index("Surprise · Vex") < told.index("The NPCs are surprised")


async def test_a_card_that_fails_while_an_earlier_one_is_retried_is_retried_too(t, monkeypatch):
    service = t.env.bot.get_cog("Forget").service
    here = Place(t.channel.id, t.channel.id, t.guild.id)
    send_dm = service.sender.send_dm

    async def overtaken(*arguments):
        await service.move(here, t.gm.id, lambda play: checks.ask(play, "STR", 42))
        await send_dm(*arguments)

    t.env.inject_error("POST", "/users/*", status=503)
    await t.gm("killswitch deal", player=t.vex)
    t.env.inject_error("POST", f"/channels/{t.channel.id}/messages", status=503)
    monkeypatch.setattr(service.sender, "send_dm", overtaken)
    await t.env.advance_time(60)
    assert len(t.vex.inbox) == 1
    assert "difficulty 42" in t.everything(t.tam)

"""Which cards are answers and which are messages of their own, and what follows when Discord refuses one."""

import discord
import pytest

from bot.runtime import permissions
from tests.scenes.harness import labels, text

PHRASE = "the lanterns remember us"
REPEAT = "may be a repeat"
AUTOMOD, HARMFUL_LINK = 200000, 240000


def requests(t, since):
    """List each request as its method and the first part of its path."""
    return [(r.method, r.path.split("/")[1]) for r in t.env.http_requests[since:]]


def seconds_stuck(t):
    return t.env.bot.get_cog("Redelivery").service.delivery.seconds_stuck()


async def test_end_turn_is_acknowledged_before_its_card_is_deleted_and_the_next_is_no_reply(either):
    t = either
    await t.fight()
    since = len(t.env.http_requests)
    ended = await t.vex.tap(t.board(), "End turn")
    assert requests(t, since)[0] == ("POST", "interactions")
    assert sorted(requests(t, since)[1:]) == [("DELETE", "channels"), ("POST", "channels")]
    assert ended.pinged == [t.mara.id]
    assert not ended.private


async def test_a_roll_from_a_private_sheet_is_a_message_of_its_own_and_leaves_the_sheet(t):
    sheet = await t.vex("character show")
    since = len(t.env.http_requests)
    rolled = await t.vex.tap(sheet, "🎲")
    assert requests(t, since) == [("POST", "interactions"), ("POST", "channels")]
    assert "Vex" in rolled.table
    assert not rolled.private


async def test_a_press_on_a_card_that_stays_is_answered_in_one_request(t):
    thrown = await t.vex("roll", dice="d20")
    since = len(t.env.http_requests)
    await t.mara.tap(thrown, "Roll again")
    assert requests(t, since) == [("POST", "interactions")]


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
    assert labels(scene)[0].startswith("Finish")
    assert "Vex has said" in call.content
    assert not t.gm.inbox


async def test_a_turn_card_whose_buttons_are_blocked_too_still_pings(t):
    await t.fight()
    t.env.inject_error("POST", f"/channels/{t.channel.id}/messages", status=400, code=AUTOMOD, times=2)
    ended = await t.vex.tap(t.board(), "End turn")
    assert "AutoMod" in ended.table
    assert t.mara.mention in ended.table
    assert set(ended.pinged) == {t.mara.id}


async def test_a_blocked_edit_stays_on_its_card_and_the_next_edit_mends_it(t):
    await t.fight()
    card = t.board()
    t.env.inject_error("PATCH", "/channels/*", status=400, code=AUTOMOD)
    await t.gm("damage", target="Vex", amount="1")
    assert "AutoMod" in text(t.now(card))
    await t.gm("damage", target="Vex", amount="1")
    assert "Body 10/12" in text(t.now(card))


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


async def test_a_card_that_is_cut_off_by_a_stop_stays_owed(t, monkeypatch):
    async def closed_meanwhile(*_arguments, **_options):
        patch.setattr(t.env.bot, "is_closed", lambda: True)
        raise RuntimeError("Session is closed")

    with monkeypatch.context() as patch:
        patch.setattr(discord.PartialMessageable, "send", closed_meanwhile)
        await t.vex.say(f"<@{t.env.bot.user.id}> d20 luck")
    assert "luck" in (await t.gm.watch(t.restart())).table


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

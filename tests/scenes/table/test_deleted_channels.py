"""Play in channels and threads that are deleted, whether or not the bot hears of it."""

import pytest

from bot import cogs
from bot.store import loading
from tests.scenes.harness import labels
from tests.scenes.linking import deaf_to_deletions, delete, delete_unseen, link_rows, linked


def lookups(t, channel):
    return [
        r for r in t.env.http_requests if r.method == "GET" and r.path.endswith(f"/channels/{channel.id}")
    ]


async def test_fights_close_at_the_start_in_a_deleted_linked_channel_and_thread(either):
    t = either
    dice = await linked(t)
    alley = await t.thread("alley")
    await t.fight(alley)
    await t.gm.at(dice)("encounter start")
    await t.gm("encounter start")
    await delete_unseen(t, dice, alley)
    assert list((await t.stored()).encounters) == [t.channel.id]
    assert link_rows(t) == {}
    assert not t.gm.inbox
    await t.gm("undo", anywhere=True)
    assert alley.id not in (await t.stored()).encounters


async def test_looking_for_deletions_reads_no_game_and_asks_nothing_if_no_channel_is_missing(t, monkeypatch):
    alley = await t.thread("alley")
    await t.fight(alley)
    loaded = []
    load = loading.load

    async def counted(database, table_id):
        loaded.append(table_id)
        return await load(database, table_id)

    monkeypatch.setattr(loading, "load", counted)
    # The search for missed phrases reads tables for reasons of its own.
    monkeypatch.setattr(cogs, "COGS", [cog for cog in cogs.COGS if cog is not cogs.Downtime])
    await t.restart()
    assert loaded == []
    assert lookups(t, alley) == []


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (404, 0), (503, 0)])
async def test_only_unknown_channel_means_that_it_is_gone(t, status, code):
    alley = await t.thread("alley")
    await t.fight(alley)
    t.env.inject_error("GET", f"/channels/{alley.id}", status=status, code=code, times=None)
    await delete_unseen(t, alley)
    assert lookups(t, alley)
    assert alley.id in (await t.stored()).encounters


async def test_a_refusal_has_the_bot_look_for_a_fight_whose_thread_is_gone(t):
    alley = await t.thread("alley")
    await t.fight(alley)
    async with deaf_to_deletions(t):
        await delete(t, alley)
    assert (await t.vex("encounter next")).refusal
    assert (await t.stored()).encounters == {}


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


async def test_undo_opens_no_encounter_in_a_deleted_thread(t):
    thread = await t.thread("side")
    await t.fight(thread)
    await t.gm.at(thread)("damage", target="Vex", amount="2")
    await t.env.bot.get_channel(thread.id).delete()
    await t.env.settle()
    await t.restart()
    for wounds in ({"Body": 2}, {}):
        asked = await t.gm("undo")
        await t.gm.tap(asked, labels(asked.card)[0])
        assert (await t.stored()).encounters == {}
        assert (await t.character("Vex")).wounds == wounds

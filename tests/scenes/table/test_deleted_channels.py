"""Fights in places that were deleted unseen, and ending an encounter from elsewhere."""

import pytest

from bot import cogs
from bot.demo.reading import labels
from bot.store import reads
from tests.scenes.harness import GUARD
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
    load = reads.load

    async def counted(database, table_id):
        loaded.append(table_id)
        return await load(database, table_id)

    monkeypatch.setattr(reads, "load", counted)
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


async def test_a_gm_ends_a_threads_encounter_from_the_channel_once_asked(t):
    alley = await t.thread("alley")
    await t.fight(alley)
    assert "Only the GM" in (await t.vex("encounter end")).refusal
    asked = await t.gm("encounter end")
    assert f"<#{alley.id}>" in asked.refusal
    ended = await t.gm.tap(asked, "End it")
    assert (await t.stored()).encounters == {}
    assert not ended.table
    assert "encounter ends" in t.everything(t.vex, alley)
    await t.gm("undo")
    assert alley.id in (await t.stored()).encounters


async def test_a_gm_in_one_encounter_picks_another_to_end(t):
    alley = await t.thread("alley")
    dice = await linked(t)
    await t.gm("encounter start")
    assert "Leave the elsewhere option out" in (await t.gm("encounter end", elsewhere=True)).refusal
    await t.gm.at(alley)("encounter start")
    await t.gm.at(dice)("encounter start")
    await t.gm.at(dice)("npc add", name="Lurker", sheet=GUARD, hidden=True)
    await t.gm.tap(await t.gm("encounter end", elsewhere=True), "End 2")
    assert list((await t.stored()).encounters) == [t.channel.id, alley.id]
    assert "Lurker" not in t.everything(t.vex) + t.everything(t.vex, dice)


async def test_the_most_encounters_fit_one_question(t):
    for number in range(20):
        await t.gm.at(await t.thread(f"fight {number}"))("encounter start")
    assert "End 20" in labels((await t.gm("encounter end")).card)

import asyncio

import pytest
import sqlalchemy as sa
from msgspec.structs import replace

from bot.rules.model.events import Outcome
from bot.rules.model.values import RuleError
from bot.rules.model.viewer import PUBLIC
from bot.store import DuplicateRequestError, StoreError, memory
from tests.store.moves import GUILD, OTHER, TABLE, VEX, move, refuse, statements, waiting_since


async def test_a_move_is_there_for_the_next_process(store, url, open_store):
    outcome = await store.apply(TABLE, move(stress=True), guild=GUILD)
    assert await (await open_store(url)).get(TABLE) == outcome.table


async def test_a_table_begins_only_when_its_server_is_given(store):
    with pytest.raises(StoreError, match="no game here"):
        await store.apply(TABLE, move())
    assert await store.get(TABLE) is None


async def test_a_refusal_or_a_look_writes_nothing(store):
    seen = statements(store)
    with pytest.raises(RuleError):
        await store.apply(TABLE, refuse, guild=GUILD)
    await store.apply(TABLE, Outcome, guild=GUILD)
    assert all(statement.startswith("SELECT") for statement in seen)
    assert await store.get(TABLE) is None


async def test_simultaneous_moves_at_one_table_all_count(store):
    outcomes = await asyncio.gather(*(store.apply(TABLE, move(), guild=GUILD) for _ in range(30)))
    assert [outcome.table.serial for outcome in outcomes] == list(range(1, 31))


async def test_two_processes_lose_no_update(store, url, open_store):
    stores = [store, await open_store(url)] * 15
    await asyncio.gather(*(each.apply(TABLE, move(), guild=GUILD) for each in stores))
    assert (await (await open_store(url)).get(TABLE)).serial == 30
    assert (await store.log(TABLE, PUBLIC)).total == 30


async def test_a_refusal_is_not_given_from_a_stale_cache(store, url, open_store):
    await store.apply(TABLE, move(), guild=GUILD)
    await (await open_store(url)).apply(TABLE, move(stress=True))
    outcome = await store.apply(TABLE, lambda table: move()(table) if table.stress else refuse(table))
    assert outcome.table.serial == 3


async def test_a_table_begun_again_is_not_taken_for_the_deleted_one(store, url, open_store):
    await store.apply(TABLE, move(stress=True), guild=GUILD)
    other = await open_store(url)
    await other.delete(TABLE)
    await other.apply(TABLE, move(), guild=GUILD)
    assert not (await store.apply(TABLE, move())).table.stress


@pytest.mark.parametrize("again", [move(), refuse])
async def test_a_second_delivery_applies_nothing_even_after_a_restart(store, url, open_store, again):
    await store.apply(TABLE, lambda table: Outcome(replace(table, serial=1)), guild=GUILD, request=7)
    for each in (store, await open_store(url)):
        with pytest.raises(DuplicateRequestError):
            await each.apply(TABLE, again, request=7)
        assert (await each.get(TABLE)).serial == 1


async def test_waiting_moves_share_a_commit(store):
    await asyncio.gather(*(store.get(table) for table in range(50)))
    commits = []
    sa.event.listen(store.database._blocking or store.database._writer.sync_engine, "commit", commits.append)
    await asyncio.gather(*(store.apply(table, move(), guild=GUILD) for table in range(50)))
    assert len(commits) == 1
    assert [(await store.log(table, PUBLIC)).total for table in range(50)] == [1] * 50


async def test_a_move_that_the_database_rejects_does_not_fail_its_batch(store):
    await asyncio.gather(*(store.get(table) for table in range(8)))
    moves = (store.apply(table, move(), guild=2**70 if table == 3 else GUILD) for table in range(8))
    results = await asyncio.gather(*moves, return_exceptions=True)
    assert [isinstance(result, StoreError) for result in results] == [table == 3 for table in range(8)]
    assert [(await store.log(table, PUBLIC)).total for table in range(8)] == [1, 1, 1, 0, 1, 1, 1, 1]


@pytest.mark.parametrize("turns", [1, 2, 4])
async def test_a_cancelled_caller_leaves_the_table_whole(store, turns):
    await store.apply(TABLE, move(), guild=GUILD)
    abandoned = asyncio.create_task(store.apply(TABLE, move()))
    for _ in range(turns):
        await asyncio.sleep(0)
    abandoned.cancel()
    outcome = await store.apply(TABLE, move())
    assert outcome.table == await store.get(TABLE)
    assert outcome.table.serial == (await store.log(TABLE, PUBLIC)).total == 3


async def test_chat_and_dms_cost_no_query_once_cached(store):
    await store.apply(TABLE, move(), guild=GUILD)
    for _ in range(2):
        seen = statements(store)
        found = [await store.get(TABLE), await store.get(OTHER), *await store.tables_of(VEX)]
        assert [table and table.id for table in found] == [TABLE, None, TABLE]
        assert await store.tables_of(5) == []
    assert seen == []


async def test_chat_in_many_channels_does_not_push_out_a_game(sqlite_url, open_store, monkeypatch):
    monkeypatch.setattr(memory, "ABSENCES_KEPT", 5)
    monkeypatch.setattr(memory, "JSON_KEPT", 2 * memory.SMALLEST_TABLE)
    store = await open_store(sqlite_url)
    await store.apply(TABLE, move(), guild=GUILD)
    for channel in range(20):
        await store.get(channel)
    seen = statements(store)
    await store.get(TABLE)
    assert len(seen) == 0
    await store.get(0)
    assert len(seen) == 1


async def test_reminders_are_found_without_a_query_until_one_is_due(store, url, open_store):
    await store.apply(TABLE, waiting_since(0), guild=GUILD)
    await store.apply(OTHER, move(), guild=GUILD)
    restarted = await open_store(url)
    assert await restarted.due(0) == []
    seen = statements(restarted)
    assert await restarted.due(3599) == []
    assert seen == []
    assert await restarted.due(3600) == await restarted.due(3601) == [TABLE]


async def test_a_new_reminder_is_noticed_and_a_settled_one_is_not(store):
    assert await store.due(0) == []
    await store.apply(TABLE, waiting_since(0), guild=GUILD)
    assert await store.due(3600) == [TABLE]
    await store.apply(TABLE, move(encounters={}))
    assert await store.due(3600) == []


async def test_a_database_in_memory_works(open_store):
    store = await open_store("sqlite+aiosqlite:///:memory:")
    await asyncio.gather(*(store.apply(table % 2, move(), guild=GUILD) for table in range(6)))
    assert (await store.log(1, PUBLIC)).total == 3

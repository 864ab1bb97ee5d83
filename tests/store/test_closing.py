"""A store closes with nothing left running, whatever was cancelled."""

import asyncio
import gc
import threading

import pytest


@pytest.mark.parametrize("query", ["SELECT hold()", "SELECT abs(hold() - 9223372036854775807 - 2)"])
@pytest.mark.parametrize("cancellations", [1, 2])
async def test_a_cancelled_read_ends_before_the_store_closes(
    open_store, sqlite_url, caplog, cancellations, query
):
    """A stop cancels the background rounds, and then the event loop's own end does. One query overflows."""
    store = await open_store(sqlite_url)
    before = asyncio.all_tasks()
    begun = threading.Event()
    released = threading.Event()

    def hold():
        begun.set()
        return released.wait(30)

    def job(connection):
        connection.connection.create_function("hold", 0, hold)
        return connection.exec_driver_sql(query).scalar()

    reading = asyncio.create_task(store.database.read(job))
    await asyncio.to_thread(begun.wait, 30)
    for _ in range(cancellations):
        reading.cancel()
        await asyncio.sleep(0)
    released.set()
    await store.close()

    assert reading.cancelled()
    assert asyncio.all_tasks() == before
    assert not store.database.path.with_name(f"{store.database.path.name}-wal").exists()
    del reading
    gc.collect()
    assert "never retrieved" not in caplog.text

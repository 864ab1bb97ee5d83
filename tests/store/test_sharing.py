"""Two stores on one PostgreSQL database, as two processes would have."""

import pytest

from bot.store.cache import Cache
from tests.store.databases import sql
from tests.store.moves import GUILD, TABLE, VEX, eventually, move, waiting_since


@pytest.fixture
async def pair(postgres_url, open_store):
    return await open_store(postgres_url), await open_store(postgres_url)


async def test_cached_tables_seats_and_reminders_follow_the_other_process(pair):
    here, there = pair
    assert (await here.get(TABLE), await here.tables_of(VEX), await here.due(3600)) == (None, [], [])
    outcome = await there.apply(TABLE, waiting_since(0), guild=GUILD)
    assert await eventually(lambda: here.get(TABLE)) == outcome.table
    assert (await here.tables_of(VEX), await here.due(3600)) == ([outcome.table], [TABLE])
    await there.delete(TABLE)

    async def gone():
        return await here.get(TABLE) is None

    assert await eventually(gone)


async def test_changes_made_while_the_connection_was_down_are_not_missed(pair, postgres_url):
    here, there = pair
    assert await here.get(TABLE) is None
    await sql(
        postgres_url,
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()",
    )
    outcome = await there.apply(TABLE, move(), guild=GUILD)
    await here.ping()
    assert await here.get(TABLE) == outcome.table


@pytest.mark.parametrize("keep", [Cache.fill, Cache.put])
@pytest.mark.parametrize("change", [lambda cache: cache.drop(1), Cache.clear])
def test_a_value_that_changed_on_its_way_is_not_cached(keep, change):
    cache = Cache(10, len, weightless=10)
    since = cache.clock
    change(cache)
    keep(cache, 1, "old", since)
    assert cache.get(1) is None
    keep(cache, 1, "new", cache.clock)
    assert cache.get(1) == "new"

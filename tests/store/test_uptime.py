"""Each shard's record of when it was running."""

from bot.runtime.uptime import OUTAGE_KEPT_SECONDS, OUTAGES_KEPT, with_outage
from bot.store import uptime
from bot.store.uptime import Record
from tests.store.moves import TABLE, move

ON_SHARD_1 = (1 << 60) | (1 << 22)


async def test_each_shard_has_its_own_record(open_store, url):
    database = (await open_store(url)).database
    records = {1: Record(50.5, 40.25, ((0, 10), (20.125, 30))), 11: Record(7, 6)}
    await database.write(uptime.write, 1, Record(1, 1, ((0, 5), (6, 7))))
    for shard, record in records.items():
        await database.write(uptime.write, shard, record)
    assert {shard: await database.read(uptime.read, shard) for shard in records} == records
    assert await database.read(uptime.read, 0) is None


async def test_the_last_request_is_that_of_the_shard_and_from_before_the_start(open_store, url):
    store = await open_store(url)
    for request in (100, 200):
        await store.apply(TABLE, move(), guild=ON_SHARD_1, request=request)
    assert await store.database.read(uptime.last_request, 1, 2, 150) == 100
    assert await store.database.read(uptime.last_request, 1, 2, 50) == 0
    assert await store.database.read(uptime.last_request, 0, 2, 150) is None


def test_a_bot_that_crashes_again_and_again_has_one_outage():
    assert with_outage(((0, 100),), 105, 200) == ((0, 200),)


def test_short_outages_do_not_push_out_a_long_one():
    outages = ((0, 10_000),)
    for start in range(20_000, 220_000, 1000):
        outages = with_outage(outages, start, start + 1)
    assert len(outages) == OUTAGES_KEPT
    assert outages[0] == (0, 10_000)


def test_an_outage_of_long_ago_is_dropped():
    later = (OUTAGE_KEPT_SECONDS + 200, OUTAGE_KEPT_SECONDS + 300)
    assert with_outage(((0, 100),), *later) == (later,)

"""A move writes what it changed, and what no undo needs is swept away."""

import random
import threading

import pytest
from msgspec.structs import replace
from sqlalchemy.util import await_only

from bot.rules.model.character import Character
from bot.rules.model.sheet import Sheet
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError
from bot.store import StoreError, documents, parts
from bot.store.loading import CROWDED, LARGE
from bot.store.memory import JSON_KEPT
from bot.store.schema import UNDO_DEPTH
from bot.store.writes import SWEEP_EVERY
from tests.store.databases import sql
from tests.store.moves import GUILD, TABLE, move, refuse, take_back

CAST = {key: Character(key, f"Guard {key}", Sheet()) for key in range(1, 201)}


async def count(url):
    return (await sql(url, "SELECT count(*) FROM parts"))[0][0]


def hurt(table, key, by):
    return table.characters | {key: replace(table.characters[key], wounds={"Body": by})}


async def test_a_move_and_its_undo_store_only_the_character_that_changed(store, url, open_store):
    table = (await store.apply(TABLE, move(characters=CAST), guild=GUILD)).table
    store = await open_store(url)
    await store.apply(TABLE, move())
    assert await count(url) == 200
    await store.apply(TABLE, move(characters=hurt(table, 7, 1)))
    assert await count(url) == 201
    assert (await store.undo(TABLE, take_back)).table.characters == CAST
    assert await count(url) == 202
    assert b"Guard" not in (await sql(url, "SELECT document FROM tables"))[0][0]


async def test_parts_stay_bounded_and_every_undo_finds_its_own(store, url, open_store):
    chance = random.Random(1)
    table = (await store.apply(TABLE, move(characters=CAST), guild=GUILD)).table
    states = []
    for by in range(1, 4 * SWEEP_EVERY):
        states.append(table.characters)
        table = (await store.apply(TABLE, move(characters=hurt(table, chance.randint(1, 9), by)))).table
    assert await count(url) <= 200 + UNDO_DEPTH + SWEEP_EVERY
    store = await open_store(url)
    for characters in reversed(states[-UNDO_DEPTH:]):
        assert list((await store.undo(TABLE, take_back)).table.characters.items()) == list(characters.items())


async def test_a_waiting_import_is_one_part_and_goes_at_once(store, url, open_store):
    staged = Table(TABLE, GUILD, characters=CAST)
    await store.apply(TABLE, move(undoable=False, staged=staged), guild=GUILD)
    await store.apply(TABLE, move(undoable=False))
    assert ((await (await open_store(url)).get(TABLE)).staged, await count(url)) == (staged, 1)
    await store.apply(TABLE, move(undoable=False, staged=None))
    assert await count(url) == 0


@pytest.mark.parametrize("waiting", [False, True], ids=["table", "import"])
async def test_a_large_table_is_read_in_a_thread_and_a_part_at_a_time(
    store, url, open_store, monkeypatch, waiting
):
    bulky = {key: replace(who, name="x" * 1000) for key, who in CAST.items()}
    fields = {"staged": Table(TABLE, GUILD, characters=bulky)} if waiting else {"characters": bulky}
    table = (await store.apply(TABLE, move(**fields), guild=GUILD)).table
    decode = documents.decode
    calls = []

    def noted(kind, written_as, document):
        calls.append((threading.current_thread(), len(document)))
        return decode(kind, written_as, document)

    store = await open_store(url)
    monkeypatch.setattr(documents, "decode", noted)
    assert await store.get(TABLE) == table
    assert len(calls) > 200
    assert all(thread is not threading.current_thread() and size < 2000 for thread, size in calls)


async def test_an_undo_reads_only_the_parts_that_differ_and_keeps_their_order(store):
    table = (await store.apply(TABLE, move(characters=CAST), guild=GUILD)).table
    fewer = {key: who for key, who in hurt(table, 7, 1).items() if key != 3}
    await store.apply(TABLE, move(characters=fewer))
    back = (await store.undo(TABLE, take_back)).table.characters
    assert list(back.items()) == list(CAST.items())
    assert [key for key in CAST if back[key] is not CAST[key]] == [3, 7]


@pytest.mark.parametrize(("count", "name"), [(1, "x" * LARGE), (CROWDED, "x")], ids=["bulky", "crowded"])
async def test_only_a_large_tables_moves_leave_the_event_loop(store, count, name):
    threads = []

    def noted(step):
        return lambda *given: threads.append(threading.current_thread()) or step(*given)

    large = {key: Character(key, name, Sheet(), group=1) for key in range(1, count + 1)}
    await store.apply(TABLE, noted(move(characters=large)), guild=GUILD)
    await store.apply(TABLE, noted(move()))
    with pytest.raises(RuleError):
        await store.apply(TABLE, noted(refuse))
    assert (await store.undo(TABLE, noted(take_back))).table.characters == large
    assert [thread is threading.current_thread() for thread in threads] == [True, False, False, False]


async def test_a_table_larger_than_the_cache_and_its_neighbours_all_stay_in_memory(store, monkeypatch):
    huge = {1: Character(1, "x" * JSON_KEPT, Sheet())}
    for key, cast in ((1, CAST), (2, huge), (3, CAST)):
        await store.apply(key, move(characters=cast), guild=GUILD)
    monkeypatch.setattr(store.database, "read", None)
    assert [len((await store.get(key)).characters) for key in (1, 2, 3)] == [200, 1, 200]


async def test_a_long_part_is_compressed_and_a_damaged_one_is_noticed(store, url, open_store):
    cast = {1: Character(1, "x" * 10 * documents.COMPRESSED_FROM, Sheet()), 2: CAST[2]}
    await store.apply(TABLE, move(characters=cast), guild=GUILD)
    long, short = (row[0] for row in await sql(url, "SELECT document FROM parts ORDER BY number"))
    assert len(long) < documents.COMPRESSED_FROM
    assert b"Guard 2" in short
    assert (await (await open_store(url)).get(TABLE)).characters == cast
    await sql(url, "UPDATE parts SET document = :cut WHERE number = 1", cut=long[:-1])
    assert (await (await open_store(url)).get(TABLE)).characters == {2: CAST[2]}


@pytest.mark.parametrize(
    "listing",
    ['{"staged":[]}', '{"saved":[1]}', '{"gms":[1]}', '{"characters":[1,1]}', f'{{"characters":[{2**64}]}}'],
)
async def test_a_wrong_list_of_parts_is_damage_like_any_other(store, url, open_store, listing):
    await store.apply(TABLE, move(characters={1: CAST[1]}), guild=GUILD)
    await store.apply(TABLE, move())
    await sql(url, "UPDATE images SET parts = :listing", listing=listing.encode())
    with pytest.raises(StoreError, match="undo stops here"):
        await store.undo(TABLE, take_back)
    await sql(url, "UPDATE tables SET parts = :listing", listing=listing.encode())
    with pytest.raises(StoreError, match="cannot be read"):
        await (await open_store(url)).get(TABLE)


async def test_a_part_that_another_process_replaces_during_a_read_is_not_damage(
    store, url, open_store, monkeypatch
):
    await store.apply(TABLE, move(undoable=False, staged=Table(TABLE, GUILD)), guild=GUILD)
    reader = await open_store(url)
    first_free = parts.first_free

    async def reuse_its_number():
        await store.apply(TABLE, move(undoable=False, staged=None))
        await (await open_store(url)).apply(TABLE, move(characters={1: CAST[1]}))

    def overtaken(connection, table_id):
        monkeypatch.setattr(parts, "first_free", first_free)
        await_only(reuse_its_number())
        return first_free(connection, table_id)

    monkeypatch.setattr(parts, "first_free", overtaken)
    assert (await reader.get(TABLE)).characters == {1: CAST[1]}

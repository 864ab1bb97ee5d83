"""A damaged part costs at most that part."""

import asyncio
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from msgspec.structs import replace

from bot.rules.model.character import Character
from bot.rules.model.repairs import Repair
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.table import Table
from bot.store import StoreError, documents, loading, parts
from bot.store.errors import Fault
from tests.store.databases import sql
from tests.store.moves import GUILD, TABLE, VEX, move, take_back

CAST = {key: Character(key, f"Guard {key}", Sheet()) for key in (1, 2, 3)}


def hurt(cast, *keys, by=1):
    return cast | {key: replace(cast[key], wounds={"Body": by}) for key in keys}


async def damage(url, field, *indexes, table=TABLE, statement="UPDATE parts SET document = 'noise'"):
    """Damage the parts at these places in a field of the game."""
    ((listing,),) = await sql(url, "SELECT parts FROM tables WHERE id = :id", id=table)
    for index in indexes:
        number = parts.listed(listing)[field][index]
        await sql(url, f"{statement} WHERE table_id = :id AND number = :number", id=table, number=number)


async def play(store, *casts):
    for cast in casts:
        await store.apply(TABLE, move(characters=cast), guild=GUILD)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE parts SET document = 'noise'",
        "UPDATE parts SET document = '{}'",
        'UPDATE parts SET document = \'{"2"\\:{"id"\\:"two"}}\'',
        "UPDATE parts SET document = ''",
        "DELETE FROM parts",
    ],
    ids=["noise", "no value", "wrong type", "empty", "missing"],
)
async def test_a_character_comes_back_from_the_newest_sound_copy(store, url, open_store, statement):
    await play(store, CAST, hurt(CAST, 2), hurt(CAST, 2, by=2), hurt(hurt(CAST, 2, by=2), 3))
    await damage(url, "characters", 1, statement=statement)
    table = await (await open_store(url)).get(TABLE)
    assert list(table.characters.items()) == list(hurt(CAST, 2, 3).items())
    assert table.repairs == (Repair("characters", 2),)


async def test_a_repair_is_saved_once(store, url, open_store):
    await play(store, CAST, hurt(CAST, 2))
    await damage(url, "characters", 1)
    repaired = await (await open_store(url)).get(TABLE)
    again = await open_store(url)
    assert await again.get(TABLE) == repaired
    assert again.database.writes == 0


async def test_a_damaged_copy_is_passed_over_for_an_older_one(store, url, open_store):
    await play(store, CAST, hurt(CAST, 2))
    await damage(url, "characters", 1)
    await play(store, hurt(CAST, 2, by=2))
    await damage(url, "characters", 1)
    assert (await (await open_store(url)).get(TABLE)).characters == CAST


async def test_neighbours_that_one_move_changed_each_get_their_own_copy(store, url, open_store):
    await play(store, CAST, hurt(CAST, 1, 2, 3))
    await damage(url, "characters", 0, 1)
    assert (await (await open_store(url)).get(TABLE)).characters == hurt(CAST, 3)


async def test_a_deleted_character_does_not_take_the_place_of_a_damaged_one(store, url, open_store):
    rest = {1: CAST[1], 2: CAST[2]}
    await play(store, CAST, rest, rest | {4: Character(4, "Newcomer", Sheet())})
    await damage(url, "characters", 2)
    table = await (await open_store(url)).get(TABLE)
    assert table.characters == rest
    assert table.repairs == (Repair("characters"),)


async def test_a_sheet_that_was_saved_again_comes_back(store, url, open_store):
    ogre = Profile(Sheet(), "Ogre")
    wolf = Profile(Sheet(), "Wolf")
    await store.apply(TABLE, move(saved={"Ogre": ogre, "Wolf": wolf}), guild=GUILD)
    await store.apply(TABLE, move(saved={"Wolf": wolf, "Ogre": replace(ogre, kind="vehicle")}))
    await damage(url, "saved", 1)
    assert (await (await open_store(url)).get(TABLE)).saved == {"Wolf": wolf, "Ogre": ogre}


async def test_undo_goes_back_through_the_snapshots_that_shared_the_damaged_part(store, url, open_store):
    await play(store, CAST, hurt(CAST, 1), hurt(CAST, 1, 3))
    await damage(url, "characters", 1)
    store = await open_store(url)
    undone = [(await store.undo(TABLE, take_back)).table.characters for _ in range(3)]
    assert undone == [{1: hurt(CAST, 1)[1], 3: CAST[3]}, {1: CAST[1], 3: CAST[3]}, {}]


async def test_a_lost_character_is_named_by_its_player_and_is_no_longer_active(store, url, open_store):
    cast = {1: Character(1, "Vex", Sheet(), VEX)}
    await store.apply(TABLE, move(characters=cast, active={VEX: 1}), guild=GUILD)
    await damage(url, "characters", 0)
    table = await (await open_store(url)).get(TABLE)
    assert table.repairs == (Repair("characters", player=VEX),)
    assert table.active == {}


async def test_a_damaged_import_is_dropped(store, url, open_store):
    await store.apply(TABLE, move(staged=Table(TABLE, GUILD), staged_until=5, undoable=False), guild=GUILD)
    await damage(url, "staged", 0)
    table = await (await open_store(url)).get(TABLE)
    assert (table.staged, table.staged_until) == (None, None)


async def test_a_newer_releases_parts_are_never_taken_for_damage(store, url, open_store):
    await play(store, CAST)
    await damage(url, "characters", 1)
    await sql(url, "UPDATE tables SET format = :newer", newer=documents.current_format() + 1)
    with pytest.raises(StoreError, match="newer release"):
        await (await open_store(url)).get(TABLE)


async def test_sheets_that_a_faulty_release_cannot_read_are_left_for_the_next(
    store, url, open_store, monkeypatch
):
    await play(store, CAST)
    with monkeypatch.context() as faulty:
        faulty.setattr(documents, "_in_empty_table", lambda name, document: b"{}")
        with pytest.raises(StoreError, match="cannot be read"):
            await (await open_store(url)).get(TABLE)
    assert (await (await open_store(url)).get(TABLE)).characters == CAST


async def test_a_read_that_fails_once_is_no_damage(store, url, open_store, monkeypatch):
    await play(store, CAST)
    join = loading.join

    def fail_once(fetched):
        monkeypatch.setattr(loading, "join", join)
        raise StoreError(Fault.UNREADABLE)

    monkeypatch.setattr(loading, "join", fail_once)
    with suppress(StoreError):
        await (await open_store(url)).get(TABLE)
    assert (await (await open_store(url)).get(TABLE)).characters == CAST


async def test_a_game_in_the_last_releases_format_is_repaired(sqlite_url, tmp_path, open_store):
    frozen = Path(__file__).parents[1] / "released" / "schema-0002-format-2.sqlite"
    shutil.copy(frozen, tmp_path / "games.db")
    ((table_id,),) = await sql(sqlite_url, "SELECT min(id) FROM tables")
    whole = await (await open_store(sqlite_url)).get(table_id)
    await damage(sqlite_url, "characters", *range(len(whole.characters)), table=table_id)
    repaired = await (await open_store(sqlite_url)).get(table_id)
    recovered = [repair.key for repair in repaired.repairs if repair.key]
    assert recovered
    assert list(repaired.characters) == recovered
    assert set(recovered) <= whole.characters.keys()
    assert repaired.saved == whole.saved


async def test_of_two_processes_that_find_the_damage_one_repairs_it(postgres_url, open_store):
    await play(await open_store(postgres_url), CAST, hurt(CAST, 2))
    await damage(postgres_url, "characters", 1)
    stores = [await open_store(postgres_url) for _ in range(2)]
    tables = await asyncio.gather(*(store.get(TABLE) for store in stores))
    assert [table.repairs for table in tables] == [(Repair("characters", 2),)] * 2

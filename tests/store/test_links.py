"""The index of linked channels follows the tables that it repeats."""

import pytest

from bot.rules.model.links import Links
from bot.store import StoreError, transfer
from bot.store.database import Database
from tests.store.moves import GUILD, OTHER, TABLE, eventually, move, statements

DICE = TABLE + 10


def linking(channels):
    return move(links=Links(channels), undoable=False)


async def test_a_link_is_written_changed_and_dropped_with_its_table(store):
    assert await store.link(DICE) is None
    for channels, link in (({DICE: True}, (TABLE, True)), ({}, None), ({DICE: False}, (TABLE, False))):
        await store.apply(TABLE, linking(channels), guild=GUILD)
        assert await store.link(DICE) == link
    await store.delete(TABLE)
    assert await store.link(DICE) is None


async def test_one_query_finds_that_a_channel_has_neither_a_table_nor_a_link(store):
    seen = statements(store)
    assert (await store.link(DICE), await store.get(DICE)) == (None, None)
    assert len([statement for statement in seen if "SELECT" in statement]) == 1


async def test_two_tables_cannot_claim_one_channel(store):
    await store.apply(TABLE, linking({DICE: True}), guild=GUILD)
    with pytest.raises(StoreError):
        await store.apply(OTHER, linking({DICE: True}), guild=GUILD)
    assert (await store.link(DICE), await store.get(OTHER)) == ((TABLE, True), None)


async def test_another_process_hears_of_a_link_and_of_its_end(postgres_url, open_store):
    here = await open_store(postgres_url)
    there = await open_store(postgres_url)
    assert await here.link(DICE) is None
    await there.apply(TABLE, linking({DICE: False}), guild=GUILD)
    assert await eventually(lambda: here.link(DICE)) == (TABLE, False)
    await there.delete(TABLE)

    async def gone():
        return await here.link(DICE) is None

    assert await eventually(gone)


async def test_a_transfer_takes_the_links_along(store, open_store, tmp_path):
    await store.apply(TABLE, linking({DICE: False}), guild=GUILD)
    url = f"sqlite+aiosqlite:///{tmp_path / 'moved.db'}"
    target = Database(url)
    await transfer.copy(store.database, target, lambda done, total: None)
    await target.close()
    assert await (await open_store(url)).link(DICE) == (TABLE, False)

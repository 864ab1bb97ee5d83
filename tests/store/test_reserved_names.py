"""The upgrade that adds a number to a stored character called `party` or `npcs`."""

import msgspec

from bot.rules.model.character import Character
from bot.rules.model.sheet import Sheet
from bot.rules.model.table import Table
from bot.store import documents


def table_of(*names, **fields):
    characters = {key: Character(key, name, Sheet()) for key, name in enumerate(names, 1)}
    return Table(1, 1, characters=characters, **fields)


def upgraded(table):
    return documents.decode(Table, 2, msgspec.json.encode(table))


def names(table):
    return [who.name for who in table.characters.values()]


def test_each_such_name_gets_the_first_free_number():
    table = upgraded(table_of("Party", "party 2", "NPCs", "Partygoer"))
    assert names(table) == ["Party 3", "party 2", "NPCs 2", "Partygoer"]
    assert table.renamed == (1, 3)


def test_an_import_that_waits_is_upgraded_too():
    assert names(upgraded(table_of(staged=table_of("party"))).staged) == ["party 2"]

"""Small moves for testing the store without the game."""

import asyncio

import sqlalchemy as sa
from msgspec.structs import replace

from bot.rules.model.character import Character
from bot.rules.model.encounter import Encounter, Turn
from bot.rules.model.events import Outcome
from bot.rules.model.house import HouseRules
from bot.rules.model.log import Entry, Note
from bot.rules.model.sheet import Sheet
from bot.rules.model.values import RuleError

GUILD = 1 << 60
TABLE = (1 << 60) + 1
OTHER = (1 << 60) + 2
GM = 11
VEX = 111
MARA = 1111


def move(*notes, actor=VEX, undoable=True, minor=False, **changes):
    """Make a step that counts up `serial`, logs the notes and changes the given fields."""

    def step(table):
        entry = Entry(
            actor, table.id, 0, notes or (Note(f"move {table.serial + 1}", players=(actor,)),), minor=minor
        )
        after = replace(table, serial=table.serial + 1, **changes)
        return Outcome(after, (), entry, replace(table, phrases={}) if undoable else None)

    return step


def waiting_since(since):
    """Make a step after which a reminder is due one hour from `since`."""
    return move(
        house=HouseRules(nudge_hours=1),
        characters={1: Character(1, "Vex", Sheet(), VEX)},
        encounters={TABLE: Encounter(2, TABLE, GM, round=1, turn=Turn(3, 1, since))},
    )


def take_back(table, past):
    if past is None:
        raise RuleError("Nothing to undo.")
    return Outcome(past.before)


def scrub(table):
    return replace(table, characters={}, phrases={})


def refuse(table):
    raise RuleError("No.")


def texts(page):
    return [logged.entry.notes[0].text for logged in page.entries]


def statements(store):
    """Collect the SQL that a store runs from now on."""
    seen = []
    database = store.database
    for engine in filter(
        None, (database._reader.sync_engine, database._writer.sync_engine, database._blocking)
    ):
        sa.event.listen(engine, "before_cursor_execute", lambda *call: seen.append(call[2]))
    return seen


async def eventually(probe):
    """Wait until an async probe gives something true, and give that."""
    async with asyncio.timeout(30):
        while not (found := await probe()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return found

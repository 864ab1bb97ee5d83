"""Repairing a table that has damaged parts, so that the damage costs only those parts.

A part's row holds its key, so a damaged part is known only by its place in a list. To find its last sound
copy, each list is lined up with that of the undo snapshot before it.
"""

import random
from collections.abc import Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple, Protocol, cast

import sqlalchemy as sa

from bot.rules.campaign import repairs as rules
from bot.rules.engine import undo
from bot.rules.engine.play import Play
from bot.rules.model.events import Outcome
from bot.rules.model.log import NOBODY
from bot.rules.model.repairs import PartKind, Repair
from bot.rules.model.table import Table
from bot.rules.model.values import replace
from bot.store import documents, loading, parts, schema, undo_stack, writes
from bot.store.bulk import Row
from bot.store.errors import Fault, StoreError
from bot.store.loading import Saved
from bot.store.parts import Part, Split, Splitter
from bot.store.posts import Post


class Watcher(Protocol):
    """Tells a table's players about a repair."""

    def cards(self, table: Table, posts: Mapping[int, Post]) -> tuple[bytes, ...]:
        """Give the outbox items that announce a repair. They are committed with it."""

    def repaired(self, table_id: int) -> None:
        """Send those items, once the repair is committed."""


class Rows(NamedTuple):
    """All that is stored of a game: its row, its snapshots with the newest first, and its parts."""

    game: sa.Row[Any]
    snapshots: list[sa.Row[Any]]
    parts: dict[int, bytes]


class Plan(NamedTuple):
    """A repair that is ready to be written."""

    repairs: list[Repair]
    table: Table
    sound: Split  # The game as it is stored, less its damaged parts.
    snapshots: list[Row]  # They replace the snapshots that list the same damaged parts.
    splitter: Splitter  # It holds the parts that those snapshots add.


class _Damaged(NamedTuple):
    """Stands for a damaged part in a list of keys."""

    number: int


class _State(NamedTuple):
    """The game or an snapshot: what can be read of it, and each field's keys with the damage in place."""

    row: sa.Row[Any]
    sound: Split
    keys: dict[str, list[object]]

    def damaged(self) -> dict[_Damaged, str]:
        """Give each damaged part, with the name of its field."""
        return {key: name for name, keys in self.keys.items() for key in keys if isinstance(key, _Damaged)}


def read(connection: sa.Connection, table_id: int) -> Rows | None:
    """Read a table's rows, if it has any."""
    game = connection.execute(schema.tables.select().where(schema.tables.c.id == table_id)).first()
    if game is None:
        return None
    snapshots = schema.snapshots.select().where(schema.snapshots.c.table_id == table_id)
    return Rows(
        game,
        list(connection.execute(snapshots.order_by(schema.snapshots.c.version.desc()))),
        dict(connection.execute(loading.select_parts(table_id)).all()),
    )


def plan(rows: Rows, now: float) -> Plan | None:
    """Work out a repair, unless no part is damaged or there is also damage of another kind."""
    reader = _Reader(rows)
    try:
        game = reader.state(rows.game)
    except StoreError:
        return None
    damaged = game.damaged()
    if not damaged:
        return None
    if sum(documents.looks_whole(rows.parts.get(part.number, b"")) for part in damaged) > 1:
        return None  # The fault is more likely in this release, and a repair would drop sound parts for good.
    snapshots = []
    for row in rows.snapshots:
        with suppress(StoreError):  # Undo stops at this snapshot, as it did before.
            snapshots.append(reader.state(row))

    copies = {
        part: copy
        for part, name in damaged.items()
        if (copy := _newest_sound_copy(part, name, [game, *snapshots]))
    }
    patched = _patched(game, copies)
    repairs = _repairs(damaged, copies, patched)
    table = _reconciled(patched, now)

    serial = table.serial
    splitter = Splitter(table.id, max(rows.parts, default=0) + 1)
    like = game.sound
    rewritten: list[Row] = []
    for snapshot in snapshots:
        if snapshot.damaged() and snapshot.damaged().keys() <= damaged.keys():
            earlier = _reconciled(replace(_patched(snapshot, copies), serial=serial), now)
            serial = earlier.serial  # A turn may have begun in it, and taken an id.
            like = splitter.split(undo.snapshot(earlier), like)
            step = (snapshot.row.slot, snapshot.row.version)
            rewritten.append(undo_stack.snapshot_row(table.id, step, like))

    # What was lost comes first, as the GM most needs to hear of it.
    news = sorted((*table.repairs, *repairs), key=lambda repair: repair.key is not None)
    table = replace(table, serial=serial, resumed=now, repairs=tuple(news[: rules.MAX_REPAIRS]))
    return Plan(repairs, table, game.sound, rewritten, splitter)


def prepare(repair: Plan, saved: Saved, outbox: tuple[bytes, ...], since: int, shard: int) -> writes.Write:
    """Turn a repair into one write, of the game and its snapshots together."""
    before = replace(saved, split=repair.sound, free=repair.splitter.free, fault=None)
    write = writes.prepare(before, Outcome(repair.table, outbox=outbox), since, shard=shard)
    write.rows[schema.snapshots] = repair.snapshots
    write.rows[schema.parts] = [*repair.splitter.rows, *write.rows.get(schema.parts, ())]
    return write


def summary(repair: Plan) -> str:
    """Tell the host what a repair does, without naming anything in the game."""
    lost = sum(each.key is None for each in repair.repairs)
    recovered = len(repair.repairs) - lost
    return (
        f"{len(repair.repairs)} damaged part(s), {recovered} taken from the undo history and {lost} set aside"
    )


class _Reader:
    """Reads the game and its snapshots without their damaged parts. Each part is decoded only once."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._decoded: dict[tuple[str, int], tuple[Part, dict[Any, object]] | None] = {}

    def state(self, row: sa.Row[Any]) -> _State:
        """Read one row. Raise if the row itself, or its list of parts, is damaged."""
        documents.require_known(row.format)
        listing = parts.listed(row.parts)
        known = {}
        keys: dict[str, list[object]] = {name: [] for name in listing}
        for name, numbers in listing.items():
            for number in numbers:
                if decoded := self._part(name, number, row.format):
                    known[number] = decoded
                    keys[name] += decoded[1]
                elif any(self._part(other, number, row.format) for other in documents.PART_FIELDS):
                    raise StoreError(Fault.UNREADABLE, "a part is listed under the wrong field")
                else:
                    keys[name].append(_Damaged(number))
        remaining = {name: held for name in listing if (held := [n for n in listing[name] if n in known])}
        # Parts in an older format are upgraded together with their row, so they are read again.
        upgraded = known if row.format != documents.current_format() else {}
        stored = {number: self._rows.parts[number] for number in upgraded}
        sound = loading.join(loading.Fetched(self._rows.game.id, row, remaining, stored, known))
        for name in documents.PART_FIELDS:  # A row from the first release holds its values itself.
            keys.setdefault(name, list(parts.items(getattr(sound.table, name) or {})))
        return _State(row, sound, keys)

    def _part(self, name: str, number: int, written_as: int) -> tuple[Part, dict[Any, object]] | None:
        if (name, number) not in self._decoded:
            self._decoded[name, number] = None
            with suppress(StoreError):
                document = documents.decompress(self._rows.parts.get(number, b""))
                item = documents.decode_part(name, document, written_as)
                if len(item) == 1:
                    self._decoded[name, number] = (Part(number, len(document)), item)
        return self._decoded[name, number]


def _newest_sound_copy(part: _Damaged, name: str, states: list[_State]) -> tuple[Any, object] | None:
    """Follow a damaged part back through the snapshots, and give its newest sound copy with its key."""
    key: object = part
    for newer, older in pairwise(states):
        key = _counterpart(key, newer.keys[name], older.keys[name])
        if key is None:
            return None
        if not isinstance(key, _Damaged):
            value = getattr(older.sound.table, name)[key]
            # An older copy of a finished roll could take Focus, or deal its damage, a second time.
            return None if name == "checks" and value.over else (key, value)
    return None


def _counterpart(part: object, newer: list[object], older: list[object]) -> object:
    """Give the key that stood in a damaged part's place a move earlier, or None if there is no sure one.

    `newer` and `older` are one field's keys in two states that follow each other.
    """
    from difflib import SequenceMatcher  # Only a damaged table needs it.

    if part in older:
        return part
    gone = set(older).difference(newer)
    if len(gone) == 1 and set(newer).difference(older) == {part}:
        return gone.pop()  # Its place may differ, as a sheet that is saved again goes to the end.
    for _, start, end, older_start, older_end in SequenceMatcher(None, newer, older, False).get_opcodes():
        changed = newer[start:end]
        replaced = older[older_start:older_end]
        if part in changed and len(changed) == len(replaced):
            counterpart = replaced[changed.index(part)]
            if counterpart not in newer and all(isinstance(key, _Damaged) for key in changed):
                return counterpart
    return None


def _patched(state: _State, copies: Mapping[_Damaged, tuple[Any, object]]) -> Table:
    """Give a game with each sound copy in the place of its damaged part."""
    table = state.sound.table
    fields: dict[str, Any] = {}
    for name in {name for part, name in state.damaged().items() if part in copies}:
        sound = getattr(table, name)
        fields[name] = dict(
            copies[key] if isinstance(key, _Damaged) else (key, sound[key])
            for key in state.keys[name]
            if key in sound or key in copies
        )
    return replace(table, **fields)


def _repairs(
    damaged: Mapping[_Damaged, str], copies: Mapping[_Damaged, tuple[Any, object]], patched: Table
) -> list[Repair]:
    """Describe what becomes of each damaged part."""
    players = iter(rules.players_of_lost(patched))
    repairs = []
    for part, name in damaged.items():
        kind = cast(PartKind, name)
        if part in copies:
            repairs.append(Repair(kind, key=copies[part][0]))
        else:
            repairs.append(Repair(kind, player=next(players, None) if kind == "characters" else None))
    return repairs


def _reconciled(table: Table, now: float) -> Table:
    play = Play(table, NOBODY, table.id, now, random.SystemRandom())
    rules.reconcile(play)
    return play.table

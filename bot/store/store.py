"""The store's interface: reading a table, committing a move, undoing one, and erasing."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import TypeAlias
from weakref import WeakValueDictionary

from bot.rules.model.events import Outcome
from bot.rules.model.house import NEW_TABLE_RULES
from bot.rules.model.log import Past
from bot.rules.model.story import Picture, Story, StoryChange, StoryNotLoadedError, portrait_keys
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, replace
from bot.rules.model.viewer import Viewer
from bot.store import (
    erasing,
    history,
    links,
    loading,
    repairs,
    rescue,
    stories,
    tombstones,
    undo_stack,
    vacuum,
    writes,
)
from bot.store.database import Database
from bot.store.erasing import Erasure
from bot.store.errors import CANNOT_READ, DuplicateRequestError, Fault, StoreError
from bot.store.feed import Feed
from bot.store.loading import Saved
from bot.store.memory import Memory
from bot.store.migrate import migrate
from bot.store.writer import Writer

log = logging.getLogger(__name__)

ATTEMPTS = 50

Plan: TypeAlias = Callable[[Table, Saved], Awaitable[tuple[Outcome, tuple[int, int] | Erasure | None]]]
"""Gives a move's outcome, with the step that it undoes or the erasure that goes with it."""

Lend: TypeAlias = Callable[[Story | None], None]
"""Is given the table's story, or None if that is not in memory, just before each run of a step."""


class Store:
    """Saved games. Moves at one table run one at a time, and each returns after its commit."""

    def __init__(self, url: str) -> None:
        self.shard = 0  # Marks this process's outbox items, where several processes share a database.
        self.repair_watcher: repairs.Watcher | None = None
        self.database = Database(url)
        self.vacuum = vacuum.Vacuum(self.database)
        self._memory = Memory()
        self._writer = Writer(self.database, self._memory)
        self.messages = self._writer.messages
        self._feed = Feed(self.database, self._memory.on_change)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def open(self) -> None:
        """Create the database, or back it up and migrate it if it is behind."""
        await migrate(self.database)
        await self.database.maintain(vacuum.run)
        await self._feed.listen()

    async def close(self) -> None:
        """Finish the writes that are waiting, and let go of the database."""
        await self._writer.finish()
        await self._feed.close()
        await self.database.close()

    async def ping(self) -> None:
        """Raise unless the database answers."""
        await self._feed.ping()
        await self.database.read(loading.version_and_applied, 0, None)

    async def get(self, table_id: int) -> Table | None:
        """Give a channel's table, if it has one."""
        saved = await self._current(table_id)
        if saved.fault:
            raise StoreError(saved.fault)
        return saved.table

    async def story(self, table_id: int) -> Story:
        """Give a table's story, which is empty if there is no table. It is cached until it changes."""
        await self.get(table_id)
        if (story := self._memory.stories.get(table_id)) is not None:
            return story
        async with self._lock(table_id):
            return await self._load_story(table_id)

    async def pictures(self, table_id: int, wanted: Collection[Picture]) -> dict[Picture, bytes]:
        """Give the bytes of a table's pictures, leaving out any that has been removed meanwhile."""
        return await self.database.read(stories.read_pictures, table_id, wanted) if wanted else {}

    async def holds(self, table_id: int) -> bool:
        """Tell whether a channel has a table, even one that cannot be read."""
        return bool((await self._current(table_id)).version)

    async def link(self, channel: int) -> links.Link | None:
        """Give a channel's link, if it has one. It is read with the channel's table, in the same query."""
        return (await self._current(channel)).link

    async def cut(self, table_id: int, channel: int) -> None:
        """Unlink a channel from a table that cannot be read, and so can make no move."""
        try:
            await self.database.write(links.write, table_id, {channel: None}, self._memory.sender)
        finally:
            self._memory.tables.drop(channel)

    async def apply(
        self,
        table_id: int,
        step: Callable[[Table], Outcome],
        *,
        guild: int | None = None,
        request: int | None = None,
        lend: Lend | None = None,
    ) -> Outcome:
        """Make a move, and return once it is committed.

        `step` must be pure, as it runs again if another process changed the table meanwhile. With `guild`, a
        missing table is created. `request` is the id of the interaction: if that has already been applied,
        this raises DuplicateRequestError. A step that raises StoryNotLoadedError runs again, once `lend` has
        been given the story.
        """

        async def plan(table: Table, saved: Saved) -> tuple[Outcome, None]:
            return await self._lending(table_id, lend, partial(saved.work, step, table)), None

        return await self._move(table_id, plan, guild=guild, request=request)

    async def undo(
        self,
        table_id: int,
        step: Callable[[Table, Past | None], Outcome],
        *,
        request: int | None = None,
        lend: Lend | None = None,
    ) -> Outcome:
        """Give `step` the latest move that can be undone. If it returns, that move is marked as undone."""

        async def plan(table: Table, saved: Saved) -> tuple[Outcome, tuple[int, int] | None]:
            past = await undo_stack.read_past(self.database, table_id, saved.split)
            outcome = await self._lending(table_id, lend, partial(asyncio.to_thread, step, table, past))
            return outcome, past.step if past else None

        return await self._move(table_id, plan, request=request)

    async def remains(self, table_id: int) -> rescue.Remains | None:
        """Give what can be salvaged of a damaged table, or None if it is sound. A newer release's raises."""
        try:
            await self.get(table_id)
        except StoreError as error:
            if error.fault is not Fault.UNREADABLE:
                raise
            return await rescue.read(self.database, table_id)
        return None

    async def restore(self, table_id: int, step: Callable[[rescue.Remains], Outcome]) -> Outcome:
        """Replace a table that cannot be read by what `step` makes of its remains."""

        async def plan(_table: Table, _saved: Saved) -> tuple[Outcome, tuple[int, int] | None]:
            remains = await rescue.read(self.database, table_id)
            return await asyncio.to_thread(step, remains), remains.past.step if remains.past else None

        return await self._move(table_id, plan, guild=0, expected=Fault.UNREADABLE)

    async def log(
        self,
        table_id: int,
        viewer: Viewer,
        *,
        character: int | None = None,
        page: int = 0,
        size: int | None = 10,
    ) -> history.LogPage:
        """Give the entries that a viewer may read. Page 0 is the newest, and no `size` means all."""
        return await history.read_page(self.database, table_id, viewer, character, page, size)

    async def tables_of(self, user: int) -> list[Table]:
        """List the tables that hold anything about a user, leaving out any that cannot be read."""
        await self._feed.listen()
        ids = self._memory.seats.get(user)
        since = self._memory.seats.clock
        if ids is None:
            ids = await self.seats_of(user)
            self._memory.seats.fill(user, ids, since)
        found = []
        for table_id in ids:
            try:
                found.append(await self.get(table_id))
            except StoreError as error:
                if error.fault not in CANNOT_READ:
                    raise
        return [table for table in found if table is not None]

    async def due(self, now: float) -> list[int]:
        """List the tables with a reminder due."""
        await self._feed.listen()
        if now < self._memory.earliest_due:
            return []
        # Writes that land during the query bring this forward again.
        self._memory.earliest_due = math.inf
        soonest: float | None = now
        try:
            ids, soonest = await self.database.read(loading.due, now)
        finally:
            self._memory.expect(soonest)
        return ids

    async def forget(
        self,
        user: int,
        scrub: Callable[[Table], Table],
        announce: Callable[[Table, Table], tuple[bytes, ...]] | None = None,
        redact: erasing.Redact | None = None,
    ) -> list[Table]:
        """Erase a user for good: `scrub` their tables and undo snapshots, and drop the notes about them.

        `announce` gives the outbox items for a table's change, from its states before and after. `redact`
        takes the user out of the items that are already waiting. Each table has its own commit, so a failure
        may leave some erased: the StoreError then says so, and a second call finishes the job.
        """
        begun = False

        async def plan(table: Table, saved: Saved) -> tuple[Outcome, Erasure]:
            nonlocal begun
            after = await saved.work(scrub, table)
            async for _ in erasing.erase_in_batches(self.database, table.id, user):
                begun = True
            erasure = await erasing.plan(self.database, saved, after, user, scrub, redact)
            after = replace(after, serial=erasure.serial)
            outbox = await saved.work(announce, table, after) if announce else ()
            story = await asyncio.to_thread(_story_without, await self._load_story(table.id), user, after)
            return Outcome(after, outbox=outbox, story=story), erasure

        scrubbed: list[Table] = []
        fault = None
        for table_id in await self.seats_of(user):
            try:
                scrubbed.append((await self._move(table_id, plan)).table)
            except StoreError as error:
                if error.fault in CANNOT_READ:
                    fault = Fault.HALF_FORGOTTEN
                elif error.fault is not Fault.MISSING:
                    fault = Fault.PARTLY_FORGOTTEN if scrubbed or begun else error.fault
                    break
            finally:
                self._memory.seats.drop(user)
        if scrubbed:
            await self.vacuum.after_erasing()
        elif fault in (None, Fault.HALF_FORGOTTEN):  # No table's commit has recorded the request.
            await self.note_forgotten(user)
        if fault:
            raise StoreError(fault)
        return scrubbed

    async def note_forgotten(self, user: int) -> None:
        """Record that a user asked to be forgotten, so that a restore takes them out of older backups too."""
        await self.database.write(tombstones.note, tombstones.of_user(user))

    async def seats_of(self, user: int) -> tuple[int, ...]:
        """List the ids of all the tables that hold anything of a user's, readable or not."""
        return await self.database.read(loading.seats_of, user)

    async def delete(self, *table_ids: int) -> None:
        """Erase tables for good, with their logs, undo snapshots and links."""
        for table_id in table_ids:
            async with self._lock(table_id):
                await self._delete(table_id)
        await self.vacuum.after_erasing()

    async def _delete(self, table_id: int) -> None:
        linked = await self.database.read(links.of, table_id)
        begun = False
        try:
            async for _ in erasing.erase_in_batches(self.database, table_id):
                begun = True
            await self.database.write(writes.delete, table_id, self._memory.sender)
        except StoreError as error:
            raise (StoreError(Fault.PARTLY_DELETED) if begun else error) from None
        finally:
            for channel in (table_id, *linked):
                self._memory.tables.drop(channel)
            self._memory.posts.drop(table_id)
            self._memory.stories.drop(table_id)
            self._memory.seats.clear()

    def _lock(self, table_id: int) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _current(self, table_id: int) -> Saved:
        if self._feed.disconnected:
            await self._feed.listen()
        if (saved := self._memory.tables.get(table_id)) is not None:
            return saved
        async with self._lock(table_id):
            return await self._load(table_id)

    async def _load(self, table_id: int) -> Saved:
        saved = self._memory.tables.get(table_id)
        since = self._memory.tables.clock
        if saved is None:
            self._memory.stories.drop(table_id)
            saved = await loading.load(self.database, table_id)
            if saved.fault is Fault.UNREADABLE and await self._repair(table_id, saved, since):
                return await self._load(table_id)
            self._memory.tables.fill(table_id, saved, since)
        return saved

    async def _load_story(self, table_id: int) -> Story:
        """Give a table's story. The caller holds its lock."""
        story = self._memory.stories.get(table_id)
        since = self._memory.stories.clock
        if story is None:
            rows = await self.database.read(stories.fetch, table_id)
            story = await asyncio.to_thread(stories.build, table_id, rows)
            self._memory.stories.fill(table_id, story, since)
        return story

    async def _lending(
        self, table_id: int, lend: Lend | None, run: Callable[[], Awaitable[Outcome]]
    ) -> Outcome:
        """Run a step with the story that is in memory, and again if it turns out to need one that is not."""
        if lend is None:
            return await run()
        lend(self._memory.stories.get(table_id))
        try:
            return await run()
        except StoryNotLoadedError:
            lend(await self._load_story(table_id))
        return await run()

    async def _without_waiting_story(self, outcome: Outcome) -> Outcome:
        """Drop the story of an import that has stopped waiting, unless the move has brought another."""
        change = outcome.story
        before = change.before if change else await self._load_story(outcome.table.id)
        change = change or StoryChange(before, before)
        replaced = outcome.table.staged and change.after.waiting is not before.waiting
        if change.after.waiting is None or replaced:
            return outcome
        return replace(outcome, story=replace(change, after=replace(change.after, waiting=None)))

    async def _repair(self, table_id: int, saved: Saved, since: int) -> bool:
        """Replace or set aside a table's damaged parts, and tell whether it is worth reading again."""
        rows = await self.database.read(repairs.read, table_id)
        if rows is None or rows.game.version != saved.version:
            return True  # Another process has changed it meanwhile.
        plan = await asyncio.to_thread(repairs.plan, rows, time.time())
        if plan is None:
            return False
        watcher = self.repair_watcher
        posts = await self.messages.posts(table_id)
        outbox = watcher.cards(plan.table, posts) if watcher else ()
        write = await asyncio.to_thread(repairs.prepare, plan, saved, outbox, since, self.shard)
        if await self._writer.submit(write) is not writes.Result.SAVED:
            version, _ = await self.database.read(loading.version_and_applied, table_id, None)
            return version != saved.version
        log.warning("Repaired table %d: %s", table_id, repairs.summary(plan))
        if watcher:
            watcher.repaired(table_id)
        return True

    async def _move(
        self,
        table_id: int,
        plan: Plan,
        *,
        guild: int | None = None,
        request: int | None = None,
        expected: Fault | None = None,
    ) -> Outcome:
        """Load the table, `plan` the move, and commit it. Every move takes this path.

        If another process wrote first, all of that is tried again. `expected` is the fault that the table
        must have, which is none except in a rescue.
        """
        async with self._lock(table_id):
            for _ in range(ATTEMPTS):
                since = self._memory.tables.clock
                saved = await self._load(table_id)
                if saved.fault is not expected:
                    self._memory.tables.drop(table_id)
                    raise StoreError(saved.fault or Fault.DUPLICATE)
                try:
                    table = saved.table or _new_table(table_id, guild)
                    outcome, undo_or_erasure = await plan(table, saved)
                except (RuleError, StoreError):
                    if await self._is_current(table_id, saved, request):
                        raise
                    continue
                restaged = outcome.table.staged is not table.staged
                if restaged:
                    outcome = await self._without_waiting_story(outcome)
                heavy = restaged or undo_or_erasure is not None or outcome.story is not None
                if outcome.table is table and outcome.entry is None and not heavy:
                    if not self.database.shared or await self._is_current(table_id, saved, request):
                        return outcome
                    continue
                erasure = undo_or_erasure if isinstance(undo_or_erasure, Erasure) else None
                undoes = None if isinstance(undo_or_erasure, Erasure) else undo_or_erasure
                prepare = partial(
                    writes.prepare,
                    saved,
                    outcome,
                    since,
                    request=request,
                    undoes=undoes,
                    erasure=erasure,
                    shard=self.shard,
                )
                write = await asyncio.to_thread(prepare) if heavy or saved.large else prepare()
                result = await self._writer.submit(write)
                if result is writes.Result.DUPLICATE:
                    raise DuplicateRequestError
                if result is writes.Result.SAVED:
                    return replace(outcome, step=write.step, version=write.after.version)
        raise StoreError(Fault.CONTENDED)

    async def _is_current(self, table_id: int, saved: Saved, request: int | None) -> bool:
        """Tell whether the cached table is the stored one, before a refusal or a move that writes nothing.

        A commit would have checked that. Raises DuplicateRequestError if the request was already applied.
        """
        version, applied = await self.database.read(loading.version_and_applied, table_id, request)
        if applied:
            raise DuplicateRequestError from None
        if version != saved.version:
            self._memory.tables.drop(table_id)
        return version == saved.version


def _new_table(table_id: int, guild: int | None) -> Table:
    if guild is None:
        raise StoreError(Fault.MISSING)
    return Table(table_id, guild, NEW_TABLE_RULES)


def _story_without(story: Story, user: int, scrubbed: Table) -> StoryChange:
    """Erase a user from a story, with the portraits of whoever is gone, as their characters are."""
    after = story.without(user)
    present = portrait_keys(scrubbed)
    portraits = {key: face for key, face in after.portraits.items() if key in present}
    return StoryChange(story, replace(after, portraits=portraits))

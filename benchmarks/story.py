"""What a full story costs a check, and other tables: `python -m benchmarks.story`, on Linux."""

import asyncio
import io
import json
import multiprocessing
import random
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import TypeAlias

from PIL import Image

from benchmarks import games, growth
from benchmarks.memory import megabytes
from benchmarks.stalls import longest_stall
from bot.cards.story import book
from bot.formats import export, journals, pictures
from bot.host.run import tune_python
from bot.rules.campaign.page_imports import offer
from bot.rules.engine.play import Play
from bot.rules.model import story as limits
from bot.rules.model.events import Outcome
from bot.rules.model.story import (
    EMPTY,
    Chapter,
    KeptPost,
    Page,
    Picture,
    Showing,
    SpokenPost,
    Story,
    StoryChange,
)
from bot.rules.model.table import Table
from bot.rules.model.viewer import Viewer
from bot.rules.story import pages, telling, voices
from bot.rules.story.chronicle import MAX_SUMMARY
from bot.runtime.moves import run
from bot.store import Store

FULL = 1
BARE = 2
CLUE_LENGTH = 100

Work: TypeAlias = Callable[[], Awaitable[object]]
Case: TypeAlias = Callable[[Store], Awaitable[Work]]
"""Gets ready, with a store whose table `FULL` has a full story, and gives the work to measure."""


def full_story(letters: str = "etaoinshrdlu", space: str = " ", *, with_pictures: bool = True) -> StoryChange:
    """Make a story at its limits, in which every page has been shown and has given clues."""
    rng = random.Random(0)
    words = ["".join(rng.choices(letters, k=rng.randint(2, 9))) for _ in range(2_000)]

    def prose(length: int) -> str:
        return space.join(rng.choices(words, k=length // 3))[:length]

    small = pictures.prepare(_noise((64, 64), "PNG"))
    size = limits.MAX_PICTURE_BYTES // limits.MAX_PAGES
    padded = (small + rng.randbytes(size - len(small)) for _ in range(limits.MAX_PAGES))
    uploads = {Picture.of(data): data for data in padded} if with_pictures else {}
    length = limits.MAX_JOURNAL_TEXT // limits.MAX_PAGES
    clues = limits.MAX_LEARNED_TEXT // limits.MAX_PAGES // CLUE_LENGTH

    def page(number: int, picture: Picture | None) -> Page:
        title = f"Page {number}"
        shown = (Showing(title, prose(length), number, picture=picture),)
        learned = {games.PLAYER: tuple(prose(CLUE_LENGTH) for _ in range(clues))}
        return Page(number, title, prose(length), games.GM, True, picture, shown, learned)

    posts = range(limits.MAX_KEPT_POSTS)
    sessions = range(1, limits.MAX_SESSIONS + 1)
    story = Story(
        pages={n: page(n, picture) for n, picture in zip_longest(range(limits.MAX_PAGES), uploads)},
        kept={n: KeptPost(games.PLAYER, "Vex", prose(limits.MAX_POST_TEXT), n, 1) for n in posts},
        chapters={n: Chapter(n, f"Session {n}", prose(MAX_SUMMARY)) for n in sessions},
        spoken=dict.fromkeys(range(limits.MAX_SPOKEN_POSTS), SpokenPost(games.PLAYER)),
    )
    return StoryChange(EMPTY, story, uploads)


def _noise(size: tuple[int, int], kind: str) -> bytes:
    file = io.BytesIO()
    Image.effect_noise((size[0] // 8, size[1] // 8), 50).resize(size, 0).convert("RGB").save(file, kind)
    return file.getvalue()


async def loading(store: Store) -> Work:
    return partial(store.story, FULL)


async def _exported(store: Store) -> bytes:
    table = await store.get(FULL)
    story = await store.story(FULL)
    held = await store.pictures(FULL, story.pictures())
    return (await asyncio.to_thread(export.write_with_story, table, story, held))[0]


async def exporting(store: Store) -> Work:
    return partial(_exported, store)


async def importing(store: Store) -> Work:
    return partial(asyncio.to_thread, export.read_table, await _exported(store))


async def scaling(_store: Store) -> Work:
    return partial(asyncio.to_thread, pictures.prepare, _noise((3000, 3000), "PNG"))


async def binding(store: Store) -> Work:
    """Build the chronicle of a table that has been shown every page."""
    play = Play(games.party(FULL), games.GM, FULL, time.time(), random.Random(0))
    play.begin_story(await store.story(FULL))

    async def build() -> None:
        told = await asyncio.to_thread(telling.tell, play)
        held = await store.pictures(FULL, told.pictures())
        await asyncio.to_thread(book.card, "A full table", told, held)

    return build


async def searching(store: Store) -> Work:
    """Search as a player, for whom the GM notes of every page are taken out first."""
    return partial(asyncio.to_thread, pages.search, await store.story(FULL), Viewer(games.PLAYER), "tea lost")


async def importing_an_adventure(store: Store) -> Work:
    """Read and save nearly as many pages as a journal holds, half of them clues, at the bare table."""
    paragraphs = "<p>The <b>river</b> runs past the mill, and under the old stone bridge.</p>" * 250
    table = "<table><tr><td>Successes</td><td>Tracks</td></tr><tr><td>1+</td><td>Mud</td></tr></table>"
    pages = [{"name": f"Scene {n}", "text": {"content": paragraphs + table}} for n in range(100)]
    data = json.dumps({"name": "Adventure", "journal": [{"name": "Scenes", "pages": pages}]}).encode()

    async def work() -> None:
        _, drafts = await asyncio.to_thread(journals.read_adventure, "adventure.json", data)

        def save(table: Table) -> Outcome:
            play = Play(table, games.GM, table.id, 0, random.Random(0))
            play.begin_story(EMPTY)
            return run(play, lambda play: offer(play, drafts))

        await store.apply(BARE, save)

    return work


async def speaking(store: Store) -> Work:
    """Record who wrote a post, which is done before it is sent and again after."""
    story = await store.story(FULL)

    def step(table: Table) -> Outcome:
        play = Play(table, games.GM, FULL, time.time(), random.Random(0))
        play.begin_story(story)
        voices.begin(play, 2**62, voices.NARRATOR)
        return Outcome(play.table, story=play.story_change)

    return partial(store.apply, FULL, step)


CASES: dict[str, Case] = {
    "recording a spoken post": speaking,
    "importing an adventure": importing_an_adventure,
    "searching a full journal": searching,
    "reading a full story from the disk": loading,
    "writing its table's file": exporting,
    "reading that file": importing,
    "building its chronicle": binding,
    "scaling the largest PNG": scaling,
}


async def _measure(name: str, path: Path) -> None:
    """Print a case's longest stall of the event loop, which all tables share, and the memory that it adds."""
    tune_python()
    store = Store(f"sqlite:///{path}")
    await store.open()
    try:
        work = await CASES[name](store)
        before = _reset_peak_memory()
        stall = await longest_stall(work)
        print(f"  {name:44}{stall:5.0f} ms{megabytes('VmHWM') - before:5.0f} MB", flush=True)
    finally:
        await store.close()


def _reset_peak_memory() -> float:
    Path("/proc/self/clear_refs").write_text("5")
    return megabytes("VmRSS")


def _run_case(name: str, path: Path) -> None:
    asyncio.run(_measure(name, path))


async def _checks(path: Path) -> None:
    """Fill the database, and time checks at its two tables in turn."""
    async with growth.holding(path, games.party(BARE)) as store:
        full = Outcome(games.party(FULL), story=full_story())
        await store.apply(FULL, lambda _: full, guild=games.GUILD)
        times: dict[int, list[float]] = {BARE: [], FULL: []}
        for _ in range(growth.MOVES):
            for table_id, taken in times.items():
                start = time.perf_counter()
                await store.apply(table_id, games.check, lend=lambda _story: None)
                taken.append((time.perf_counter() - start) * 1000)
    bare, filled = map(statistics.median, times.values())
    print(
        f"A check: {bare:.2f} ms with no story, {filled:.2f} ms with a full one: {filled / bare:.2f}x (1.1x)"
    )


def main() -> None:
    """Run each case in a fresh process, on a database that is thrown away."""
    with tempfile.TemporaryDirectory(prefix="lastword-bench-", dir="/var/tmp") as folder:
        path = Path(folder, "game.db")
        asyncio.run(_checks(path))
        print(
            "The longest stall of other tables (goal 50 ms), and the added memory (goal 100 MB)", flush=True
        )
        for name in CASES:
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                process.submit(_run_case, name, path).result()


if __name__ == "__main__":
    main()

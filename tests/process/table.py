"""Setting a table up over the wire, and looking at what was stored."""

import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager

from bot.rules.model.viewer import Viewer
from bot.store import Store

SHEET = "STR 5, AGI 4, END 3, PER 3, CHA 2, Athletics 10"
PHRASE = "the velvet walrus sings at dawn"
NAMES = ("Vex", "Mara", "Tam")


async def sit_down(discord, gm, *players):
    await discord.slash(gm, "table setup")
    await discord.slash(gm, "session start")
    for player, name in zip(players, NAMES, strict=False):
        await discord.slash(player, "character new", name=name, sheet=SHEET)


async def begin_fight(discord, gm, *players):
    """Give the turn card of round 1."""
    await discord.slash(gm, "encounter start")
    for player in players:
        await discord.slash(player, "encounter join")
    await discord.slash(gm, "encounter begin")
    cards = await discord.until(lambda: [s for s in discord.public(gm.channel) if "End turn" in s.buttons])
    return cards[-1]


@asynccontextmanager
async def opened(url):
    store = Store(url)
    try:
        await store.open()
        yield store
    finally:
        await store.close()


async def stored(url, seat):
    async with opened(url) as store:
        return await store.get(seat.channel)


async def logged(url, seat, word=""):
    """Give the log's entries that hold a word, as the GM reads them."""
    async with opened(url) as store:
        page = await store.log(seat.channel, Viewer(gm=True), size=None)
    lines = (" ".join(note.gm_text or note.text for note in each.entry.notes) for each in page.entries)
    return [line for line in lines if word in line]


@contextmanager
def locked(folder):
    """Hold SQLite's write lock, as another program might."""
    with closing(sqlite3.connect(folder / "games.db", timeout=30)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield

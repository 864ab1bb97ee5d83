"""How long one request at a table at the limits keeps all others waiting: `python -m benchmarks.stalls`.

The real client runs behind simcord. A stall is the CPU time of the whole process between two turns of the
event loop, so it counts a thread that keeps the interpreter to itself, and not a busy machine.
"""

import asyncio
import gc
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord
import simcord

from benchmarks import limits
from bot.app import create_bot
from bot.config import Settings
from bot.demo.reading import labels
from bot.formats import export, sheets
from bot.host.run import tune_python
from bot.rules.checks import MAX_ASKED
from bot.rules.combat.encounters import MAX_ENCOUNTERS
from bot.rules.model.events import Outcome
from bot.rules.model.sheet import Profile
from bot.rules.model.table import Table
from bot.rules.model.values import replace

JUNK = b'{"a":[' + b"[]," * 2_700_000 + b"[]]}"
TYPED = 4000  # The most that a form takes.
TYPOS = "".join(f"Athlet{chr(97 + n % 26)}cs {n}, Stelth {n}\n" for n in range(150))

GM_PAGES = ("Ask", "Hurt or heal", "Effect", "Give", "NPCs", "Fight", "Table", "Players", "Story")


async def longest_stall(request: Callable[[], Awaitable[object]]) -> float:
    """Give the longest stall while a request is answered, in milliseconds."""
    turns = [time.process_time()]

    async def beat() -> None:
        while True:
            await asyncio.sleep(0.001)
            turns.append(time.process_time())

    beating = asyncio.create_task(beat())
    await asyncio.sleep(0)
    await request()
    turns.append(time.process_time())
    beating.cancel()
    return max(map(float.__sub__, turns[1:], turns)) * 1000


async def measure(env: simcord.Env) -> None:
    """Try each request that grows with the table, and print its longest stall."""
    bot: Any = env.bot
    guild = env.create_guild()
    channel = guild.create_text_channel("table")
    gm, *players = (guild.add_member(env.create_user(f"user{n}")) for n in range(MAX_ASKED + 1))
    await env.settle()
    where = bot.get_channel(channel.id)
    threads = [
        await where.create_thread(name=f"side {n}", type=discord.ChannelType.public_thread)
        for n in range(1, MAX_ENCOUNTERS)
    ]
    quiet = limits.campaign(channel.id, guild.id, gm.id, [player.id for player in players], "d12")
    busy = limits.busy(quiet, [channel.id, *(thread.id for thread in threads)])
    small = replace(quiet, characters=dict(list(quiet.characters.items())[:MAX_ASKED]), saved={})
    horde = limits.horde(channel.id, guild.id, gm.id, players[0].id)
    sheet = sheets.write(Profile(limits.sheet(5)))[:TYPED].rpartition("\n")[0]
    file = export.write_table(quiet)

    def slash(command: str, **options: Any) -> Callable[[], Awaitable[object]]:  # noqa: ANN401
        return partial(gm.slash, channel, command, **options)

    def suggest(command: str, option: str, typed: str = "") -> Callable[[], Awaitable[object]]:
        return partial(gm.autocomplete, channel, command, option, typed)

    def confirm(label: str, user: simcord.MemberActor = gm) -> Callable[[], Awaitable[object]]:
        def press() -> Awaitable[object]:
            asked = next(m for m in reversed(channel.history(viewer=user)) if label in labels(m))
            return user.click(asked, label=label)

        return press

    def panel(label: str) -> Callable[[], Awaitable[object]]:
        async def open_page() -> None:
            await gm.slash(channel, "gm")
            await confirm(label)()

        return open_page

    async def first_request() -> None:
        bot.store._memory.tables.clear()
        await gm.slash(channel, "status")

    cases: list[tuple[str, Table | None, Callable[[], Awaitable[object]]]] = [
        ("/status, from the disk", busy, first_request),
        ("/odds, 20 d12 pools", busy, slash("odds", what="STR")),
        ("/table export", busy, slash("table export")),
        ("autocomplete of a target", busy, suggest("attack", "target")),
        ("autocomplete of a skill", busy, suggest("ask", "what", "ath")),
        ("autocomplete of the party", busy, suggest("ask", "who")),
        ("/status", busy, slash("status")),
        ("/npc list", busy, slash("npc list")),
        ("GM view", busy, slash("encounter show", private=True)),
        ("/gm", quiet, slash("gm")),
        ("/gm, in a fight", busy, slash("gm")),
        *((f"/gm, then {page}", busy, panel(page)) for page in GM_PAGES),
        ("/player", busy, partial(players[0].slash, channel, "player")),
        ("/character import, junk", busy, slash("character import", file=("a.json", JUNK[:500_000]))),
        ("/table import, junk", quiet, slash("table import", file=("table.json", JUNK))),
        ("/table import", quiet, slash("table import", file=("table.json", file))),
        ("/status from the disk, with it", None, first_request),
        ("the yes to that import", None, confirm("Replace them")),
        ("/undo of the import", None, slash("undo")),
        ("/character show", quiet, slash("character show", character="Hero 1")),
        ("/rest", quiet, slash("rest", length="long")),
        ("/character edit", quiet, slash("character edit", character="Hero 1", sheet=sheet)),
        ("/character new, all typos", quiet, slash("character new", name="Typo", sheet=TYPOS)),
        ("/roll, 10,000 dice", quiet, slash("roll", dice="10000d100kh5000")),
        ("/check by a prefix", busy, slash("check", what="stea", character="Guard 200")),
        ("/npc add count:230", small, slash("npc add", name="Kind 1", sheet=sheet, count=230)),
        ("/damage", busy, slash("damage", target="Hero 1", amount="1")),
        ("/attack", busy, slash("attack", target="Guard 1", character="Hero 0")),
        ("/attack by 149 at once", horde, slash("attack", target="Hero")),
        ("/encounter next", busy, slash("encounter next")),
        ("/away", busy, partial(players[0].slash, channel, "away")),
        ("/session end", busy, slash("session end")),
        ("/skip, 800 rolls", busy, slash("skip")),
        ("/undo of that", None, slash("undo")),
        ("/log, after those", None, slash("log")),
        ("/forget", None, partial(players[1].slash, channel, "forget")),
        ("the yes to /forget", None, confirm("Erase my data", players[1])),
    ]
    tune_python()
    print("The longest stall of a request at the limits, in CPU time")
    for name, table, request in cases:
        if table and table is not await bot.store.get(channel.id):
            await bot.store.apply(channel.id, lambda _, table=table: Outcome(table), guild=guild.id)
        gc.collect()  # simcord's own records are cycles, and would keep every earlier table for one sweep.
        print(f"  {name:30}{await longest_stall(request):7.0f} ms", flush=True)


async def main() -> None:
    """Run the bot on a database that is thrown away."""
    with tempfile.TemporaryDirectory(prefix="lastword-bench-") as folder:
        bot = create_bot(Settings(database_url=f"sqlite+aiosqlite:///{folder}/game.db", flood_burst=10_000))
        async with simcord.run(bot, settle_timeout=60) as env:
            try:
                await measure(env)
            finally:
                await bot.store.close()


if __name__ == "__main__":
    asyncio.run(main())

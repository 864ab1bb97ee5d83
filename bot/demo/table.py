"""A simulated table with a GM, three players and a few NPCs."""

import random
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import discord
import simcord

from bot.app import create_bot
from bot.config import Settings
from bot.demo import portrait
from bot.demo.reading import labels

SHEETS = {
    "d100": {
        "Vex": "Athletics 10, Ranged Weapons 25, Stealth 15, weapon Rifle: ranged 3d6, "
        "augmentation Spring Heels: +5 Athletics",
        "Mara": "Athletics 15, Melee Weapons 25, Charm 20, weapon Axe: melee 2d6, "
        "ability Brace: secondary cost 1 Soul gives Braced (PD +10) for 2 rounds",
        "Guard": "Melee Weapons 15, weapon Baton: melee 1d6",
        "Sniper": "Ranged Weapons 30, weapon Long rifle: ranged 2d6",
    },
    "d12": {
        "Vex": "Athletics 1, Ranged Weapons 2, Stealth 2, weapon Rifle: ranged +1 +1/0/0, "
        "augmentation Spring Heels: +1 Athletics",
        "Mara": "Athletics 2, Melee Weapons 2, Charm 2, weapon Axe: melee +1, "
        "ability Brace: secondary cost 1 Soul gives Braced (PD +2) for 2 rounds",
        "Guard": "Melee Weapons 1, weapon Baton: melee +1",
        "Sniper": "Ranged Weapons 3, weapon Long rifle: ranged +2",
    },
}
STATS = {
    "Vex": "STR 5, AGI 4, END 3, INT 2, PER 4, WIS 2, SPI 2, CHA 3, WLL 2",
    "Mara": "STR 4, AGI 3, END 4, INT 2, PER 3, WIS 3, SPI 2, CHA 3, WLL 3",
    "Guard": "STR 4, AGI 3, END 3, INT 2, PER 2, WIS 2, CHA 2, WLL 2",
    "Sniper": "STR 2, AGI 3, END 2, INT 2, PER 4, WIS 2, CHA 1, WLL 2",
}
CLUES_TITLE = "The stalled tram"
CLUES = """The night tram stands on the bridge, with its doors open and nobody aboard.

1+ The brake was pulled from outside, by someone on the roof.
2+ Wet footprints lead from the driver's seat to the pump house.
Critical The driver's log ends an hour from now.
Fail The seats are still warm.

GM: The driver sold the cargo, and is hiding in the pump house."""
FIRST_WORDS = "The tram is empty, and its lamps are still lit. Stay behind me."
SEARCH_DIFFICULTY = {"d100": 40, "d12": 8}


class LoadedDice:
    """Dice that show any queued faces first, so that a scene can make its point."""

    def __init__(self, seed: int | None) -> None:
        self.queue: list[int] = []
        self._random = random.Random(seed)

    def randint(self, a: int, b: int, /) -> int:
        """Give the next queued face, or else a random one."""
        return self.queue.pop(0) if self.queue else self._random.randint(a, b)


class DemoTable:
    """The channel and the people in it."""

    def __init__(self, env: simcord.Env, dice: LoadedDice, ruleset: str) -> None:
        self.env = env
        self.dice = dice
        self.ruleset = ruleset
        guild = env.create_guild()
        self.channel = guild.create_text_channel("table")
        self.people = [guild.add_member(env.create_user(name)) for name in ("GM", "Vex", "Mara", "Tam")]
        self.gm, self.vex, self.mara = self.people[:3]
        env.backend.edit_bot_profile("Last Word")

    async def seat(self) -> None:
        """Set the table up, with characters, NPCs, phrases and an open session. Tam has no character."""
        sheets = {
            name: f"{STATS[name]}, {rest}" for name, rest in SHEETS.get(self.ruleset, SHEETS["d100"]).items()
        }
        await self.run(self.gm, "table setup", ruleset=self.ruleset)
        for player in (self.vex, self.mara):
            await self.run(player, "character new", name=player.name, sheet=sheets[player.name])
        await self.run(self.gm, "npc add", name="Guard", sheet=sheets["Guard"], count=2)
        await self.run(self.gm, "npc add", name="Sniper", sheet=sheets["Sniper"], hidden=True)
        await self.run(self.gm, "killswitch deal")
        await self.run(self.gm, "session start")

    async def add_portraits(self) -> None:
        await self.run(self.vex, "character portrait", picture=("vex.png", portrait.draw()))
        await self.run(self.mara, "character portrait", picture=("mara.png", portrait.draw(hood="#8f2f3f")))

    async def speak(self) -> None:
        await self.run(self.vex, "say", text=FIRST_WORDS)

    async def start_clock(self) -> None:
        await self.run(self.gm, "clock", name="The patrol arrives", size=4, by=1)

    async def write_clues(self) -> None:
        await self.run(self.gm, "journal add", title=CLUES_TITLE, text=CLUES)

    async def ask_for_clues(self) -> None:
        """Ask Vex for a roll that earns the lines of the page of clues."""
        await self.run(
            self.gm,
            "ask",
            what="Perception",
            who="Vex",
            difficulty=SEARCH_DIFFICULTY.get(self.ruleset, SEARCH_DIFFICULTY["d100"]),
            clues=CLUES_TITLE,
            reason="You search the stalled tram",
        )

    async def run(
        self,
        who: simcord.MemberActor,
        command: str,
        /,
        **options: Any,  # noqa: ANN401
    ) -> simcord.InteractionResult:
        """Use a slash command."""
        return await who.slash(self.channel, command, **options)

    async def tap(self, who: simcord.MemberActor, label: str) -> simcord.InteractionResult:
        """Press the newest button that someone can see whose label begins so."""
        message, found = self.button(who, label)
        return await who.click(message, label=found)

    def button(self, who: simcord.MemberActor, label: str) -> tuple[discord.Message, str]:
        """Find the newest button that someone can see whose label begins so."""
        history = reversed(self.channel.history(viewer=who))
        return next(
            (message, each) for message in history for each in labels(message) if each.startswith(label)
        )


@asynccontextmanager
async def demo_table(ruleset: str, seed: int | None = None) -> AsyncIterator[DemoTable]:
    """Run the bot for as long as the block lasts. Nothing is kept, and nothing leaves this machine."""
    dice = LoadedDice(seed)
    with tempfile.TemporaryDirectory(prefix="lastword-demo-") as folder:
        bot = create_bot(Settings(database_url=f"sqlite+aiosqlite:///{folder}/demo.db"), dice)
        async with simcord.run(bot, settle_timeout=60) as env:
            try:
                yield DemoTable(env, dice, ruleset)
            finally:
                await bot.store.close()

"""A short evening, played through the real commands and printed as the table saw it."""

import re
import sys
from collections.abc import Awaitable
from typing import NamedTuple

from bot.cards.common.text import unescape
from bot.demo.reading import labels, words
from bot.demo.table import CLUES_TITLE, FIRST_WORDS, DemoTable, demo_table


class Faces(NamedTuple):
    """The dice that the story needs."""

    check: list[int]  # One that calls for Focus, or for Mind.
    search: list[int]
    hit: list[int]


LOADED = {
    "d100": Faces([7], [62], [62, 4, 2, 3]),
    "d12": Faces([7, 3, 10, 5, 1, 4, 2], [10, 9, 2, 1], [9, 12, 2, 8, 3, 7, 7, 4]),
}


class Narrator:
    """Prints each action, then every public card that it made or changed."""

    def __init__(self, table: DemoTable) -> None:
        self._table = table
        self._seen = self._cards()

    async def __call__(self, told: str, action: Awaitable[object]) -> None:
        """Do one thing, and print it."""
        await action
        print(f"\n> {told}")
        now = self._cards()
        for key, card in now.items():
            if card != self._seen.get(key) and (key not in self._seen or "\n" in card):
                print("\n".join(f"  │ {line}" for line in card.splitlines()), end="\n  ╵\n")
        self._seen = now

    def _cards(self) -> dict[int, str]:
        table = self._table
        cards = {}
        for message in table.channel.history():
            if message.author.bot and not message.flags.ephemeral:
                text = unescape(re.sub(r"\*\*|`|^(#+|-#) ", "", words(message), flags=re.M))
                for person in table.people:
                    text = text.replace(person.mention, f"@{person.name}")
                cards[message.id] = "\n".join(
                    filter(None, [text, " ".join(f"[{b}]" for b in labels(message))])
                )
        return cards


async def play(ruleset: str) -> None:
    """Play a check, a search for clues, a round of a fight, a Kill Switch, an undo and the chronicle."""
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")
    print(f"Last Word, {ruleset}: the real bot on a simulated Discord. The dice are loaded for the story.")
    async with demo_table(ruleset, seed=3) as t:
        await t.seat()
        show = Narrator(t)
        t.dice.queue = list(LOADED[ruleset].check)
        if ruleset == "d100":
            told = "Vex: /check what:Athletics difficulty:15 stress:True"
            await show(told, t.run(t.vex, "check", what="Athletics", difficulty=15, stress=True))
            await show("Vex taps Focus", t.tap(t.vex, "Focus"))
        else:
            await show("Vex: /check what:Athletics", t.run(t.vex, "check", what="Athletics"))
            await show("Vex taps Spend 1 Mind", t.tap(t.vex, "Spend 1 Mind"))
        await t.add_portraits()
        await show(f"Vex adds a portrait, and then: /say text:{FIRST_WORDS}", t.speak())
        await _search(t, show)
        await _round(t, show)
        phrase = re.findall("“(.+)”", words(t.mara.user.dm_channel.history()[-1]))[0]
        await show(
            f'Mara types "Go, all of you. {phrase}!"', t.mara.send(t.channel, f"Go, all of you. {phrase}!")
        )
        await show("GM taps Finish", t.tap(t.gm, "Finish"))
        await t.tap(t.mara, "Ready-made character")
        await t.tap(t.mara, "Doc Marrow")
        await show("Mara taps Ready-made character, Doc Marrow, and then Join", t.tap(t.mara, "Join"))
        await show("GM: /encounter end", t.run(t.gm, "encounter end"))
        await show("GM: /damage target:Vex amount:5", t.run(t.gm, "damage", target="Vex", amount="5"))
        await show("GM: /undo", t.run(t.gm, "undo"))
        await show("GM: /session end", t.run(t.gm, "session end"))
        await _download_chronicle(t)


async def _search(t: DemoTable, show: Narrator) -> None:
    await t.write_clues()
    await show(f"GM writes a page of clues, and then: /ask clues:{CLUES_TITLE}", t.ask_for_clues())
    t.dice.queue = list(LOADED[t.ruleset].search)
    await show("Vex taps Roll", t.tap(t.vex, "Roll"))
    if t.ruleset == "d12":
        await show("Vex taps Keep the dice", t.tap(t.vex, "Keep the dice"))
    await show("Vex reads the clues in private, and taps Share", t.tap(t.vex, "Share"))
    await show("GM: /clock name:The patrol arrives size:4 by:1", t.start_clock())


async def _download_chronicle(t: DemoTable) -> None:
    await t.run(t.vex, "chronicle", download=True)
    file = t.channel.history(viewer=t.vex)[-1].attachments[0]
    html = (await file.read()).decode()
    headings = re.findall(r"<h2[^>]*>(.+?)</h2>", html)
    print("\n> Vex: /chronicle download:True")
    print(f"  │ {file.filename} has these parts: {', '.join(headings)}", end="\n  ╵\n")


async def _round(t: DemoTable, show: Narrator) -> None:
    async def gather() -> None:
        await t.run(t.gm, "encounter start")
        await t.tap(t.vex, "Join")
        await t.tap(t.mara, "Join")
        for guard in ("Guard 1", "Guard 2"):
            await t.run(t.gm, "encounter join", character=guard)
        await t.run(t.gm, "encounter group", npcs="Guard")
        await t.run(t.gm, "npc add", name="Minion")

    await show(
        "GM: /encounter start. Vex and Mara join, and the GM brings two guards and a stock Minion", gather()
    )
    await show("GM taps Begin", t.tap(t.gm, "Begin"))
    t.dice.queue = list(LOADED[t.ruleset].hit)
    options = {"mind": 0} if t.ruleset == "d12" else {}
    await show("Vex: /attack target:Guard 1", t.run(t.vex, "attack", target="Guard 1", **options))
    await show("Vex taps End turn", t.tap(t.vex, "End turn"))
    await show("Mara: /act ability name:Brace", t.run(t.mara, "act ability", name="Brace"))
    await show("Mara taps End turn", t.tap(t.mara, "End turn"))
    await show("GM, for both guards: /attack target:Mara", t.run(t.gm, "attack", target="Mara"))
    await show("GM taps End turn", t.tap(t.gm, "End turn"))
    await show("GM, for the Minion: /attack target:Vex", t.run(t.gm, "attack", target="Vex"))
    await show("GM taps End turn", t.tap(t.gm, "End turn"))

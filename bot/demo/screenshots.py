"""Draw the manual's pictures from the real bot, at a phone's width, on a simulated Discord."""

import asyncio
import io
import shutil
import sys
from functools import partialmethod
from pathlib import Path
from unittest.mock import patch

import discord
import simcord
from PIL import Image, ImageDraw
from playwright.async_api import BrowserType

from bot.demo.reading import words
from bot.demo.table import DemoTable, demo_table

PHONE = (390, 900)
GAP = 12
BACKGROUND = "#1e1f22"


def chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


async def shot(table: DemoTable, viewer: simcord.MemberActor, message: discord.Message) -> Image.Image:
    """Draw one message as a viewer sees it."""
    with patch.object(BrowserType, "launch", partialmethod(BrowserType.launch, executable_path=chromium())):
        async with table.env.preview(
            table.channel, viewers=[viewer], width=PHONE[0], height=PHONE[1]
        ) as preview:
            capture = await preview.screenshot(target=message, allow_incomplete=True)
    return Image.open(io.BytesIO(capture.png or b"")).convert("RGB")


def sheet(columns: list[list[Image.Image]], path: Path) -> None:
    """Lay pictures out in columns, and label the whole as simulated."""
    height = max(sum(image.height + GAP for image in column) for column in columns) + GAP + 20
    page = Image.new("RGB", (len(columns) * (PHONE[0] + GAP) + GAP, height), BACKGROUND)
    for index, column in enumerate(columns):
        top = GAP
        for image in column:
            page.paste(image, (GAP + index * (PHONE[0] + GAP), top))
            top += image.height + GAP
    ImageDraw.Draw(page).text(
        (GAP, height - 22), "The real bot on a simulated Discord", "#949ba4", font_size=13
    )
    page.save(path, optimize=True)


async def _latest(table: DemoTable, viewer: simcord.MemberActor, holding: str) -> Image.Image:
    history = reversed(table.channel.history(viewer=viewer))
    return await shot(table, viewer, next(m for m in history if m.author.bot and holding in words(m)))


async def _d100(folder: Path) -> None:
    async with demo_table("d100", seed=5) as t:
        await t.seat()
        await t.run(t.gm, "ask", what="Athletics", difficulty=20, stress=True)
        t.dice.queue = [7]
        await t.tap(t.vex, "Roll")
        asked = await _latest(t, t.vex, "Athletics · difficulty")
        await t.run(t.vex, "odds", what="Athletics", stress=True)
        odds = await _latest(t, t.vex, "Vex · Athletics")
        await t.run(t.gm, "odds", what="Athletics", stress=True)
        party = await _latest(t, t.gm, "The party")
        await t.run(t.gm, "encounter start")
        for name in ("Vex", "Mara", "Guard 1", "Guard 2"):
            await t.run(t.gm, "encounter join", character=name)
        await t.tap(t.gm, "Begin")
        await t.run(t.vex, "act cover")
        t.dice.queue = [62, 2, 1, 1]
        await t.run(t.vex, "attack", target="Guard 1")
        attack = await _latest(t, t.vex, "attacks")
        await t.tap(t.vex, "End turn")
        board = await _latest(t, t.mara, "your turn")
        await t.run(t.mara, "killswitch set", phrase="the lanterns remember us")
        await t.mara.send(t.channel, "The lanterns remember us.")
        scene = await _latest(t, t.mara, "will succeed")
    sheet([[asked, scene], [attack, board]], folder / "table.png")
    sheet([[odds], [party]], folder / "odds.png")


async def _map(folder: Path) -> None:
    async with demo_table("d100", seed=5) as t:
        await t.seat()
        await t.run(t.gm, "encounter start")
        for name in ("Vex", "Mara", "Guard 1", "Guard 2"):
            await t.run(t.gm, "encounter join", character=name)
        await t.run(t.gm, "npc add", name="Skiff", kind="vehicle")
        await t.run(t.gm, "npc add", name="Ольга")
        await t.run(t.mara, "act board", vehicle="Skiff")
        for name, position in (("Skiff", -1), ("Guard 1", 2), ("Guard 2", 2), ("Ольга", 7)):
            await t.run(t.gm, "encounter place", character=name, position=position)
        await t.tap(t.gm, "Begin")
        t.dice.queue = [62, 2, 1, 1]
        await t.run(t.vex, "attack", target="Guard 1")
        await t.run(t.vex, "encounter map")
        sheet([[await _latest(t, t.vex, "Ranges are from")]], folder / "map.png")


async def _d12(folder: Path) -> None:
    async with demo_table("d12", seed=5) as t:
        await t.seat()
        t.dice.queue = [7, 3, 10, 5, 1, 9, 4, 11]
        await t.run(t.vex, "check", what="Athletics")
        paused = await _latest(t, t.vex, "Spend Mind to raise")
        await t.tap(t.vex, "Spend 2 Mind")
        sheet([[paused], [await _latest(t, t.vex, "Mind spent")]], folder / "d12.png")


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(parents=True, exist_ok=True)
    for draw in (_d100, _map, _d12):
        asyncio.run(draw(target))

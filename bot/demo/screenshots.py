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


async def _latest(table: DemoTable, viewer: simcord.MemberActor, holding: str = "") -> Image.Image:
    history = reversed(table.channel.history(viewer=viewer))
    return await shot(table, viewer, next(m for m in history if m.author.bot and holding in words(m)))


async def _with_button(table: DemoTable, viewer: simcord.MemberActor, button: str) -> Image.Image:
    message, _ = table.button(viewer, button)
    return await shot(table, viewer, message)


async def _begin_a_fight(table: DemoTable) -> None:
    await table.run(table.gm, "encounter start")
    for name in ("Vex", "Mara", "Guard 1", "Guard 2"):
        await table.run(table.gm, "encounter join", character=name)
    await table.tap(table.gm, "Begin")


async def _table(folder: Path) -> None:
    async with demo_table("d100", seed=5) as t:
        await t.seat()
        await t.run(t.gm, "ask", what="Athletics", difficulty=20, stress=True)
        t.dice.queue = [7]
        await t.tap(t.vex, "Roll")
        asked = await _with_button(t, t.vex, "Roll")
        await _begin_a_fight(t)
        t.dice.queue = [62, 2, 1, 1]
        await t.run(t.vex, "attack", target="Guard 1")
        await t.tap(t.vex, "End turn")
        turn = await _with_button(t, t.mara, "End turn")
        await t.run(t.mara, "killswitch set", phrase="the lanterns remember us")
        await t.mara.send(t.channel, "The lanterns remember us.")
        scene = await _with_button(t, t.mara, "In my own words")
        await t.tap(t.mara, "Attack")
        await t.tap(t.mara, "Guard 2")
        await t.tap(t.gm, "Bring them down")
        await t.tap(t.gm, "Finish")
        death = await _latest(t, t.vex, "lanterns remember us")
    sheet([[asked, turn], [scene, death]], folder / "table.png")


async def _panels(folder: Path) -> None:
    async with demo_table("d100", seed=5) as t:
        await t.seat()
        await t.run(t.gm, "clock", name="The alarm", size=6, by=2)
        await t.run(t.gm, "damage", target="Mara", amount="3")
        await t.run(t.gm, "gm")
        between_fights = await _latest(t, t.gm)
        await t.run(t.gm, "ask", what="Athletics", difficulty=20)
        await t.run(t.mara, "player")
        player = await _with_button(t, t.mara, "My phrase")
        await t.tap(t.mara, "Roll it")
        await t.tap(t.vex, "Roll")
        await _begin_a_fight(t)
        turn = await _with_button(t, t.vex, "End turn")
        await t.run(t.gm, "gm")
        in_a_fight = await _latest(t, t.gm)
    sheet([[player], [turn]], folder / "player.png")
    sheet([[between_fights], [in_a_fight]], folder / "gm.png")


async def _odds(folder: Path) -> None:
    async with demo_table("d100", seed=5) as t:
        await t.seat()
        await t.run(t.vex, "odds", what="Athletics", stress=True)
        own = await _latest(t, t.vex, "Athletics")
        await t.run(t.gm, "odds", what="Athletics", stress=True)
        party = await _latest(t, t.gm, "Athletics")
    sheet([[own], [party]], folder / "odds.png")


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
        sheet([[await _latest(t, t.vex)]], folder / "map.png")


async def _d12(folder: Path) -> None:
    async with demo_table("d12", seed=5) as t:
        await t.seat()
        t.dice.queue = [7, 3, 10, 5, 1, 9, 4, 11]
        await t.run(t.vex, "check", what="Athletics")
        paused = await _with_button(t, t.vex, "Spend 2 Mind")
        await t.tap(t.vex, "Spend 2 Mind")
        sheet([[paused], [await _latest(t, t.vex, "Athletics")]], folder / "d12.png")


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(parents=True, exist_ok=True)
    for draw in (_table, _panels, _odds, _map, _d12):
        asyncio.run(draw(target))

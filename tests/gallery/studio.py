"""A full table with long names, and a camera that draws its cards at a phone's width."""

import io
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partialmethod
from pathlib import Path
from unittest.mock import patch

import simcord
from PIL import Image, ImageDraw
from playwright.async_api import BrowserType

from bot.demo.screenshots import PHONE, chromium, sheet
from tests.scenes.harness import GUARD, MARA, VEX, Scene, Seen

TALLEST = 2400
COLUMNS = 4
PAGE_HEIGHT = 1400
CAPTION = 18


class Studio(Scene):
    """A scene that keeps a picture of each card that it is shown. With no `preview`, it only plays."""

    def __init__(self, folder):
        super().__init__(folder)
        self.preview = None
        self.pictures = []

    async def seat_a_full_party(self, ruleset):
        """Seat Vex, Mara, Brannock Tull of the Ninth Fleet (tam) and Doctor Ilse Marrow-Vane (ilse)."""
        await self.seat(ruleset)
        await self.tam("character new", name="Brannock Tull of the Ninth Fleet", sheet=self.sheet(MARA))
        await self.ilse("character new", name="Doctor Ilse Marrow-Vane", sheet=self.sheet(VEX))

    async def add_raiders(self, count, **options):
        return await self.gm(
            "npc add", name="Harbour Raider", sheet=self.sheet(GUARD), count=count, **options
        )

    async def draw(self, caption, viewer, seen):
        """Keep a picture of a message, or of the cards or the form that an action showed."""
        if not isinstance(seen, Seen):
            shown = [seen]
        elif getattr(seen.result, "modal", None):
            shown = [seen.result]
        else:
            shown = [*seen.public, *seen.private]
        assert shown, f"nothing to draw for {caption}"
        for target in shown if self.preview else ():
            capture = await self.preview.screenshot(
                viewer=viewer.actor, target=target, allow_incomplete=True, viewport=(PHONE[0], TALLEST)
            )
            self.pictures.append(_captioned(Image.open(io.BytesIO(capture.png)), caption))
        return seen

    def save(self, folder, name):
        """Write the pictures in pages of a few columns, and give the pages' paths."""
        columns = [[]]
        for picture in self.pictures:
            if columns[-1] and sum(each.height for each in (*columns[-1], picture)) > PAGE_HEIGHT:
                columns.append([])
            columns[-1].append(picture)
        paths = []
        for start in range(0, len(columns), COLUMNS):
            paths.append(folder / f"{name}-{start // COLUMNS + 1}.png")
            sheet(columns[start : start + COLUMNS], paths[-1])
        return paths


def _captioned(picture, caption):
    framed = Image.new("RGB", (PHONE[0], picture.height + CAPTION), "black")
    framed.paste(picture, (0, CAPTION))
    ImageDraw.Draw(framed).text((4, 2), f"{caption} ({picture.height} px)", "yellow", font_size=12)
    return framed


@asynccontextmanager
async def studio(*, with_camera):
    """Give a channel where nothing has been set up."""
    async with AsyncExitStack() as stack:
        scene = Studio(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        env = await stack.enter_async_context(simcord.run(scene.bot(), settle_timeout=60))
        stack.push_async_callback(lambda: env.bot.store.close())
        scene.open(env)
        scene.ilse = scene.person("ilse")
        if with_camera:
            launch = partialmethod(BrowserType.launch, executable_path=chromium())
            stack.enter_context(patch.object(BrowserType, "launch", launch))
            viewers = [each.actor for each in (scene.gm, scene.vex, scene.mara, scene.tam, scene.ilse)]
            preview = env.preview(scene.channel, viewers=viewers, width=PHONE[0], height=PHONE[1])
            scene.preview = await stack.enter_async_context(preview)
        yield scene

"""A surface as wide as a card on a phone, measured in that phone's points."""

import io
import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont, ImageFont

WIDTH = 280
SCALE = 3
"""Pixels to a point."""

PAPER = "#1e1f22"
PANEL = "#2f3136"
RULE = "#6d717a"
INK = "#f2f3f5"
FAINT = "#c0c4cb"
BLUE = "#5cb3ff"
ORANGE = "#ff9447"
GREEN = "#4cd68a"
YELLOW = "#ffd75e"
RED = "#ff6b6b"

_ENDING = re.compile(r"( x?\d{1,3}:?)$")


@cache
def _font(size: float) -> "FreeTypeFont | ImageFont":
    from PIL import ImageFont

    return ImageFont.load_default(size * SCALE)


def _pixels(*points: float) -> list[int]:
    return [round(point * SCALE) for point in points]


def width_of(text: str, size: float) -> float:
    return _font(size).getlength(text) / SCALE


def fitted(text: str, size: float, room: float) -> str:
    """Cut text to a width, marking the cut. The number that ends a name is kept."""
    if width_of(text, size) <= room:
        return text
    numbered = _ENDING.search(text)
    end = numbered[0] if numbered else ""
    head = text.removesuffix(end)
    estimate = int(len(head) * room / width_of(text, size))
    head = head[: estimate + 2]
    while head and width_of(f"{head.rstrip()}…{end}", size) > room:
        head = head[:-1]
    return f"{head.rstrip()}…{end}"


class Canvas:
    """One picture being drawn."""

    def __init__(self, height: float) -> None:
        from PIL import Image, ImageDraw

        self._image = Image.new("RGB", (WIDTH * SCALE, round(height * SCALE)), PAPER)
        self._draw = ImageDraw.Draw(self._image)

    def text(self, x: float, y: float, text: str, size: float, colour: str = INK, align: str = "l") -> None:
        """Write one line, centred on `y`, with its left, middle or right (`l`, `m`, `r`) at `x`."""
        self._draw.text((x * SCALE, y * SCALE), text, colour, _font(size), f"{align}m")

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str | None,
        outline: str | None = None,
        radius: float = 0,
    ) -> None:
        """Draw a rectangle from its top left corner."""
        corners = _pixels(x, y, x + width, y + height)
        self._draw.rounded_rectangle(corners, radius * SCALE, fill, outline, SCALE)

    def circle(self, x: float, y: float, radius: float, fill: str | None, outline: str | None = None) -> None:
        """Draw a circle around a point."""
        self._draw.ellipse(_pixels(x - radius, y - radius, x + radius, y + radius), fill, outline, SCALE + 1)

    def diamond(
        self, x: float, y: float, radius: float, fill: str | None, outline: str | None = None
    ) -> None:
        """Draw a square on its corner, around a point."""
        corners = _pixels(x, y - radius, x + radius, y, x, y + radius, x - radius, y)
        self._draw.line([*corners, *corners[:4]], outline or fill, SCALE + 1, "curve")
        if fill:
            self._draw.polygon(corners, fill)

    def line(self, points: Sequence[float], colour: str, width: float = 1) -> None:
        """Join points, given as x, y, x, y and so on."""
        self._draw.line(_pixels(*points), colour, round(width * SCALE))

    def png(self) -> bytes:
        saved = io.BytesIO()
        self._image.save(saved, "PNG", compress_level=3)
        return saved.getvalue()

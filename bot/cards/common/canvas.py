"""Drawing a picture as wide as a card on a phone, measured in that phone's points.

Pillow's own font has little beyond ASCII, so `Labels` gives any other name a number.
"""

import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from bot.cards.common.text import escape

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

LETTERS = frozenset(map(chr, range(32, 127))) | frozenset("«°±·»‘’“”…")
_NEAR = str.maketrans(
    dict(zip("øØłŁđĐı–—−", "oOlLdDi---", strict=True))
    | {"æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "ß": "ss"}
)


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

    def portrait(self, x: float, y: float, radius: float, avatar: bytes) -> None:
        """Draw a square picture as a disc around a point."""
        from PIL import Image, ImageChops, ImageDraw

        left, top, side = _pixels(x - radius, y - radius, 2 * radius)
        with Image.open(io.BytesIO(avatar)) as square:
            face = square.convert("RGBA").resize((side, side))
        disc = Image.new("L", face.size)
        ImageDraw.Draw(disc).ellipse((0, 0, side - 1, side - 1), 255)
        self._image.paste(face, (left, top), ImageChops.darker(disc, face.getchannel("A")))

    def line(self, points: Sequence[float], colour: str, width: float = 1) -> None:
        """Join points, given as x, y, x, y and so on."""
        self._draw.line(_pixels(*points), colour, round(width * SCALE))

    def png(self) -> bytes:
        saved = io.BytesIO()
        self._image.save(saved, "PNG", compress_level=3)
        return saved.getvalue()


def drawable(text: str) -> str | None:
    """Spell text in the font's letters, without its accents, if that can be done."""
    apart = unicodedata.normalize("NFD", text).translate(_NEAR)
    bare = "".join(letter for letter in apart if not "\u0300" <= letter <= "\u036f")
    return bare if bare.strip() and LETTERS.issuperset(bare) else None


class Labels:
    """The label that a picture uses for each name: the name, or a number if the font cannot draw it."""

    def __init__(self, names: Iterable[str]) -> None:
        # A name that starts like one of the numbers gets its own, so that no two are confused.
        foreign = (name for name in dict.fromkeys(names) if name.startswith("#") or not drawable(name))
        self._numbers = {name: number for number, name in enumerate(foreign, 1)}

    def __getitem__(self, name: str) -> str:
        if name not in self._numbers:
            return drawable(name) or ""
        readable = (word for word in map(drawable, name.split()) if word and word[0].isalpha())
        return " ".join([f"#{self._numbers[name]}", *readable])

    @property
    def key(self) -> str | None:
        """Write the legend of numbered names, as markdown for the card's text."""
        return " · ".join(f"`#{n}`\u00a0{escape(name)}" for name, n in self._numbers.items()) or None

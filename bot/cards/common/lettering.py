"""Names in a picture. Pillow's own font has little beyond ASCII, so any other name gets a number."""

import unicodedata
from collections.abc import Iterable

from bot.cards.common.text import escape

LETTERS = frozenset(map(chr, range(32, 127))) | frozenset("«°±·»‘’“”…")
_NEAR = str.maketrans(
    dict(zip("øØłŁđĐı–—−", "oOlLdDi---", strict=True))
    | {"æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "ß": "ss"}
)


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

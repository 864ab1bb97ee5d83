"""How wide buttons and lines are on a phone, as measured in simcord's preview at 390 pixels."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

BOXED = 265
"""A row's width inside a Components V2 container."""
CLASSIC = 302
"""A row's width under a classic message."""
EMBEDDED = 272
"""A line's width inside an embed."""
LARGE = 16 / 14
"""How much wider a container's ordinary text is than its small print."""
PADDING = 24
GAP = 8
MOST = 5
"""The buttons that Discord allows in a row."""

_LETTERS = {
    letter: pixels
    for pixels, letters in {
        4: " '!,.:;Jijl·",
        4.5: "()-[]`",
        5.5: "If/\\t{}",
        6: '"_r',
        7: "?zcs",
        7.5: "*FLSvxy|",
        8: "$+0123456789<=>ETYZ^aek~−×",
        8.5: "PVXbdgopq",
        9: "#ABCKRhnu",
        10: "DG",
        11: "&HUNOQ",
        11.5: "w…",
        13: "%@MW▰▱",
        13.5: "m",
    }.items()
    for letter in letters
}
_LONGEST_ENDING = 12


def _letter(letter: str) -> float:
    """Measure a character. One that was not measured is taken to be on the wide side."""
    if letter in _LETTERS:
        return _LETTERS[letter]
    if unicodedata.east_asian_width(letter) == "W" or unicodedata.category(letter) == "So":
        return 18
    return 10 if letter.islower() else 14


@lru_cache(1024)
def words(text: str) -> float:
    """Measure text in the size of a label, which is that of small print and of an embed."""
    return sum(map(_letter, text))


def button(label: str) -> float:
    return PADDING + words(label)


def row(labels: Sequence[str]) -> float:
    """Measure buttons that stand side by side."""
    return sum(map(button, labels)) + GAP * (len(labels) - 1)


def shortened(label: str, room: float) -> str:
    """Cut a label until its button fits. A short last word stays, as it tells Guard 1 from Guard 2."""
    if button(label) <= room:
        return label
    last = label.rpartition(" ")[2]
    ending = f"… {last}" if len(last) <= _LONGEST_ENDING and button(last) < room / 2 else "…"
    used = button(ending)
    kept = 0
    while used + _letter(label[kept]) <= room:
        used += _letter(label[kept])
        kept += 1
    return label[:kept].rstrip() + ending


def breaks(labels: Sequence[str], room: float = BOXED) -> list[slice]:
    """Split buttons into rows, in order, starting a new row where one would wrap."""
    rows = []
    start = 0
    used = 0.0
    for index, label in enumerate(labels):
        if index > start and (used + button(label) > room or index - start == MOST):
            rows.append(slice(start, index))
            start = index
            used = 0
        used += button(label) + GAP
    return [*rows, slice(start, len(labels))] if labels else []

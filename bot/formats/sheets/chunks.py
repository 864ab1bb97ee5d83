"""Splitting typed text into entries, keeping each together with its details."""

import re

from bot.formats.sheets import kinds
from bot.formats.sheets.kinds import DETAIL, GEAR, EntryKind, kind_of
from bot.formats.sheets.numbers import reads_as_numbers
from bot.formats.sheets.shapes import NUMERIC, has_digit
from bot.formats.sheets.tokens import SEPARATOR, mask, split, tokenize, unquote
from bot.rules.model.stats import STATS
from bot.rules.model.traits import TraitKind

_AFTER_A_NAME = rf"\s(?=(?:{'|'.join(STATS)})[\s:=]*\d|kind\s*[:=])"
_BEFORE_A_LINE = r"(?<=\d) (?=(?:augmentation|gift|burden|item|armou?r|counter|ability) [^:]{1,100}:)"
_GEAR_NUMBERS = re.compile(r"x ?/|d6|stress[ :]*-?\d", re.IGNORECASE)
_SIGNED = re.compile(r"[^\d:]+[-+]\d+$")
_BEYOND_STRESS = re.compile(r"^(?!talent.*stress).*[-+]\d|[-+]\d.*[-+]\d", re.IGNORECASE)


def chunks(text: str) -> list[str]:
    """Split at commas and semicolons, and where a new entry plainly begins."""
    found: list[str] = []
    kind = None
    for piece in filter(None, map(str.strip, split(text, SEPARATOR))):
        if found and (joint := _joint(found[-1], kind, piece)):
            found[-1] += joint + piece
            continue
        while DETAIL.match(piece) and (ends := tokenize(piece, _AFTER_A_NAME)[0]):
            found.append(piece[: ends[0].start()])
            piece = piece[ends[0].end() :]
        found += _apart(piece)
        kind = kind_of(found[-1])
    return [chunk.strip() for chunk in found]


def _apart(piece: str) -> list[str]:
    """Split entries that have only a space between them. A trait's name may hold the word `weapon`."""
    kind = kind_of(piece)
    kept = mask(piece).find(":") + 1 if kind and kind.yields else 0
    first, *others = split(piece[kept:], kinds.BEFORE_GEAR)
    return [entry for part in (piece[:kept] + first, *others) for entry in split(part, _BEFORE_A_LINE)]


def _joint(entry: str, kind: EntryKind | None, piece: str) -> str | None:
    """Give what joins a piece to the entry before it, if it belongs there."""
    if kind and _is_detail(entry, kind, piece):
        listed = kind.word != "weapon" and re.search(r"\d|\bwhen\b", mask(entry), re.IGNORECASE)
        return ", " if listed else " "
    if NUMERIC.match(piece) or _GEAR_NUMBERS.match(piece):
        return " " if GEAR.match(entry) or not has_digit(entry) else None
    if not GEAR.match(entry) or not kinds.GEAR_BEGINS.match(piece):
        return None
    return None if re.search(r"[:=\d]", mask(entry)) or kinds.GEAR_BEGINS.search(mask(entry)) else " "


def _is_detail(entry: str, kind: EntryKind, piece: str) -> bool:
    """Tell whether what follows a comma is more of an entry, and not a skill such as `Area Lore 4 INT`."""
    if NUMERIC.match(piece):
        return kind.yields or kind.gear
    if re.match(kind.continues, piece, re.IGNORECASE):
        return not reads_as_numbers(unquote(piece))
    # After a talent that only lowers stress, `PD +2` is an entry of its own.
    modifier = kind.word in set(TraitKind) and _SIGNED.match(mask(piece)) and not kind_of(piece)
    return bool(modifier and _BEYOND_STRESS.search(mask(entry)))

"""Splitting typed text into entries, keeping each together with its details."""

import re
from collections.abc import Iterator

from bot.formats.sheets import kinds
from bot.formats.sheets.headings import HEADINGS, NOTE, belongs
from bot.formats.sheets.idioms import specialised
from bot.formats.sheets.kinds import DETAIL, GEAR, GEAR_WORDS, EntryKind, kind_of
from bot.formats.sheets.limits import MAX_ENTRY
from bot.formats.sheets.numbers import reads_as_numbers
from bot.formats.sheets.shapes import NUMERIC, PROSE_WORDS, SECTION_WORDS, has_digit, label_of
from bot.formats.sheets.tokens import SEPARATOR, mask, split, tokenize, unquote
from bot.rules.model.stats import STATS
from bot.rules.model.traits import TraitKind

_AFTER_A_NAME = rf"\s(?=(?:{'|'.join(STATS)})[\s:=]*\d|kind\s*[:=])"
_BEFORE_A_LINE = r"(?<=\d) (?=(?:augmentation|gift|burden|item|armou?r|counter|ability) [^:]{1,100}:)"
_BEFORE_A_LABEL = (
    rf"(?:\.|(?<=[\d)])) (?=(?:{'|'.join(sorted({*SECTION_WORDS, *PROSE_WORDS, *HEADINGS}))}):(?! ?\d+ \w))"
)
_GEAR_NUMBERS = re.compile(r"x ?/|d6|stress[ :]*-?\d", re.IGNORECASE)
_SIGNED = re.compile(r"[^\d:]+[-+]\d+$")
_BEYOND_STRESS = re.compile(r"^(?!talent.*stress).*[-+]\d|[-+]\d.*[-+]\d", re.IGNORECASE)


def chunks(text: str, under: str | None = None) -> list[str]:
    """Split at commas, and where a new entry plainly begins. `under` is the word that a heading supplies."""
    found: list[str] = []
    kind = None
    for piece in _pieces(specialised(text)):
        if found and len(found[-1]) <= MAX_ENTRY and (joint := _joint(found[-1], kind, piece, under)):
            found[-1] += joint + piece
            continue
        under, piece = _labelled(under, piece)
        while DETAIL.match(piece) and (ends := tokenize(piece, _AFTER_A_NAME)[0]):
            found.append(piece[: ends[0].start()])
            piece = piece[ends[0].end() :]
        found += _apart(piece)
        kind = kind_of(found[-1])
    return [chunk.strip() for chunk in found]


def _pieces(text: str) -> Iterator[str]:
    for part in split(text, SEPARATOR):
        prose = label_of(part)[0] in PROSE_WORDS
        yield from filter(
            None, map(str.strip, [part] if prose else _past_a_name(part.strip(), _BEFORE_A_LABEL))
        )


def _labelled(under: str | None, piece: str) -> tuple[str | None, str]:
    """Follow a label such as `Equipment:`, and give a piece the word of the heading that it is under."""
    label, rest = label_of(piece)
    word = HEADINGS.get(label)
    if word in GEAR_WORDS:
        return word, piece
    if word and word != NOTE and rest and not kinds.opens_with_numbers(piece):
        under, piece = word, rest
    elif label in SECTION_WORDS or label in PROSE_WORDS:
        return None, piece
    return under, f"{under} {piece.lstrip('- ')}" if under and belongs(piece) else piece


def _apart(piece: str) -> list[str]:
    """Split entries that have only a space between them."""
    parts = split(piece, kinds.BEFORE_GEAR) if GEAR.match(piece) else _past_a_name(piece, kinds.BEFORE_GEAR)
    return [entry for part in parts for entry in _past_a_name(part, _BEFORE_A_LINE)]


def _past_a_name(text: str, shape: str) -> list[str]:
    """Split a text, but not inside the name of an entry such as `item Mk 2 Armor: PD +2`."""
    name, colon, _ = mask(text).partition(":")
    kept = len(name) if colon and ". " not in name and kind_of(text) and not DETAIL.match(text) else 0
    first, *others = split(text[kept:], shape)
    return [text[:kept] + first, *others]


def _joint(entry: str, kind: EntryKind | None, piece: str, under: str | None) -> str | None:
    """Give what joins a piece to the entry before it, if it belongs there."""
    if under == "item" and re.match(r"\d+x? [^\W\d]", piece):  # As in `Rope, 3 Torches`.
        return None
    if kind and _is_detail(entry, kind, piece):
        listed = kind.word != "weapon" and re.search(r"\d|\bwhen\b", mask(entry), re.IGNORECASE)
        return "; " if kind.word == "roll" and has_digit(entry) else ", " if listed else " "
    if NUMERIC.match(piece) or _GEAR_NUMBERS.match(piece):
        return " " if GEAR.match(entry) or not has_digit(entry) else None
    if not GEAR.match(entry) or not kinds.GEAR_BEGINS.match(piece):
        return None
    return None if re.search(r"[:=\d]", mask(entry)) or kinds.GEAR_BEGINS.search(mask(entry)) else " "


def _is_detail(entry: str, kind: EntryKind, piece: str) -> bool:
    """Tell whether what follows a comma is more of an entry, and not a skill such as `Area Lore 4 INT`."""
    if kind.word == "ability" and mask(entry).rfind("(") > mask(entry).rfind(")"):
        return True
    if NUMERIC.match(piece):
        return kind.yields or kind.gear
    if re.match(kind.continues, piece, re.IGNORECASE):
        return not reads_as_numbers(unquote(piece))
    # After a talent that only lowers stress, `PD +2` is an entry of its own.
    modifier = kind.word in set(TraitKind) and _SIGNED.match(mask(piece)) and not kind_of(piece)
    return bool(modifier and _BEYOND_STRESS.search(mask(entry)))

"""The kinds of entry. A new kind is a row of `KINDS` and its reader."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, get_args

from bot.formats.sheets.draft import Draft, put
from bot.formats.sheets.gear import read_talent, read_weapon
from bot.formats.sheets.numbers import read_numbers
from bot.formats.sheets.tokens import unquote
from bot.rules.model.names import checked, find, fold, listed
from bot.rules.model.sheet import Kind

_NEVER = "(?!)"


class Entry(NamedTuple):
    """The text of one entry or of several numbers, and the words that place it in a refusal."""

    text: str
    place: str


class EntryKind(NamedTuple):
    """An entry that opens with a word of its own. One that opens with none is names and numbers."""

    word: str
    read: Callable[[Draft, str], None]  # It is given what follows the opening.
    opening: str
    gear: bool = False  # It is a name and details, and may stand under a heading in place of its word.
    begins: str = _NEVER  # The words with which its details usually begin.
    marks: str = _NEVER  # What else gives it away under a heading.
    continues: str = _NEVER  # What still belongs to it after a comma, besides a number.


def _read_name(draft: Draft, text: str) -> None:
    put(draft.details, "Name", checked(unquote(text.strip())))


def _read_kind(draft: Draft, text: str) -> None:
    kinds = {kind: kind for kind in get_args(Kind)}
    put(draft.details, "Kind", find(unquote(text.strip()), kinds, "kind", f"Pick {listed(kinds, 'or')}."))


KINDS = (
    EntryKind("name", _read_name, r"name\b\s*[:=]?\s*|character(?: name)?\s*[:=]\s*"),
    EntryKind("kind", _read_kind, r"kind\b\s*[:=]?\s*"),
    EntryKind(
        "weapon",
        read_weapon,
        r"weapons?\b[\s:=]*",
        gear=True,
        begins="ranged|melee|unarmed",
        marks=r"(?<![^\W\d])d\d",
        continues="x ?/|d6",
    ),
    EntryKind(
        "talent",
        read_talent,
        r"talents?\b[\s:=]*",
        gear=True,
        marks=r"stress\b",
        continues=r"stress[ :]*-?\d",
    ),
)


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_GEAR = [kind for kind in KINDS if kind.gear]
GEAR_WORDS = {kind.word + plural: kind.word for kind in _GEAR for plural in ("", "s")}
DETAIL = _any(*(kind.opening for kind in KINDS if not kind.gear))
GEAR = _any(*(kind.opening for kind in _GEAR))
GEAR_BEGINS = _any(*(rf"\b(?:{kind.begins})\b" for kind in _GEAR))
GEAR_MARKS = _any(*(rf"{kind.marks}|:\s*(?:{kind.begins})" for kind in _GEAR))
GEAR_CONTINUES = _any(*(kind.continues for kind in _GEAR))
_WORD = f"(?:{'|'.join(kind.word for kind in _GEAR)})"
BEFORE_GEAR = rf"(?:(?<=\d)|(?<=\d[)\]]))\s+(?={_WORD}\b)|(?<!ranged)(?<!melee)\s(?={_WORD} [^:]{{1,100}}:)"


def read_entries(entries: Sequence[Entry]) -> Draft:
    """Hand each entry to its reader. Gear is read last, as it leans on the skills."""
    draft = Draft()
    for number, entry in sorted(enumerate(entries), key=lambda pair: bool(GEAR.match(pair[1].text))):
        draft.faults.place = (number, entry.place)
        with draft.faults.caught():
            _read(draft, entry.text)
    draft.faults.place = (len(entries), "")
    return draft


def _read(draft: Draft, text: str) -> None:
    for kind in KINDS:
        if opening := re.match(kind.opening, text, re.IGNORECASE):
            kind.read(draft, text[opening.end() :])
            return
    faults = len(draft.faults.found)
    with draft.faults.caught():
        read_numbers(draft, text)
    if len(draft.faults.found) > faults:
        draft.unread += f"{fold(text)} "

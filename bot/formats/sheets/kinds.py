"""The kinds of entry. A new kind is a row of `KINDS` and its reader."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, get_args

from bot.formats.sheets.abilities import CLAUSE, read_ability
from bot.formats.sheets.draft import Draft, put
from bot.formats.sheets.extras import read_note, read_roll, read_stat
from bot.formats.sheets.limits import MAX_ENTRY, MAX_WRITTEN_LINE
from bot.formats.sheets.numbers import read_numbers, reads_as_numbers
from bot.formats.sheets.tokens import mask, split, unquote
from bot.formats.sheets.traits import read_trait
from bot.formats.sheets.vocabulary import is_slip
from bot.formats.sheets.weapons import read_weapon
from bot.rules.model.names import checked, find, fold, listed, nearest, quote
from bot.rules.model.sheet import Kind, Sheet
from bot.rules.model.traits import TraitKind
from bot.rules.model.values import RuleError

_NEVER = "(?!)"
_FIRST, _WITH_NUMBERS, _AFTER_SKILLS, _LAST = range(4)
_TEXT_OR_COUNT = r'["“]|\(?(?:[x×] ?\d|stowed\b)'
_OF_A_TRAIT = rf"{_TEXT_OR_COUNT}|(?:stress|sn)[ :]*[-+]?\d|(?:when|and|per|once|twice)\b"


class Entry(NamedTuple):
    """The text of one entry or of several numbers, and the words that place it in a refusal."""

    text: str
    place: str


class EntryKind(NamedTuple):
    """An entry that opens with a word of its own. One that opens with none is names and numbers."""

    word: str
    read: Callable[[Draft, str], None]  # It is given what follows the opening.
    opening: str
    turn: int = _WITH_NUMBERS  # Entries are read after those that they may name.
    yields: bool = False  # It gives way to a skill whose name begins with its word.
    gear: bool = False  # It is a name and details, and may stand under a heading in place of its word.
    begins: str = _NEVER  # The words with which its details usually begin.
    marks: str = _NEVER  # What else gives it away under a heading.
    continues: str = _NEVER  # What still belongs to it after a comma, besides a number.


def _read_name(draft: Draft, text: str) -> None:
    put(draft.details, "Name", checked(unquote(text.strip())))


def _read_kind(draft: Draft, text: str) -> None:
    kinds = {kind: kind for kind in get_args(Kind)}
    put(draft.details, "Kind", find(unquote(text.strip()), kinds, "kind", f"Pick {listed(kinds, 'or')}."))


def _trait(kind: TraitKind, words: str) -> EntryKind:
    opening = rf"(?:{words})(?: *[:=] *| +)(?=\S)"
    return EntryKind(kind, partial(read_trait, kind), opening, _AFTER_SKILLS, True, continues=_OF_A_TRAIT)


KINDS = (
    EntryKind("name", _read_name, r"name\b\s*[:=]?\s*|character(?: name)?\s*[:=]\s*"),
    EntryKind("kind", _read_kind, r"kind\b\s*[:=]?\s*"),
    EntryKind(
        "weapon",
        read_weapon,
        r"weapons?\b[\s:=]*",
        _AFTER_SKILLS,
        gear=True,
        begins="ranged|melee|unarmed",
        marks=r"(?<![^\W\d])d\d",
        continues=rf"{_TEXT_OR_COUNT}|(?:hit|ammo|area|crit|critical)\b",
    ),
    EntryKind(
        "talent",
        partial(read_trait, TraitKind.TALENT),
        r"talents?\b[\s:=]*",
        _AFTER_SKILLS,
        gear=True,
        marks=r"stress\b",
        continues=_OF_A_TRAIT,
    ),
    _trait(TraitKind.AUGMENTATION, "augmentation|augment"),
    _trait(TraitKind.GIFT, "gift"),
    _trait(TraitKind.BURDEN, "burden"),
    _trait(TraitKind.ITEM, "item|armou?r|technology|equipment"),
    _trait(TraitKind.COUNTER, "counter"),
    EntryKind(
        "ability",
        read_ability,
        r"ability(?: *[:=] *| +)(?=\S)",
        _LAST,
        yields=True,
        continues=rf'["“]|for \d|(?!roll [^:"]*:){CLAUSE}',
    ),
    EntryKind("stat", read_stat, r"stat +(?=\S.*\d$)", _FIRST, yields=True),
    EntryKind("roll", read_roll, r"roll +(?=.*(?::|d[\d%]))", _LAST, yields=True, continues=r"d[\d%]"),
    EntryKind("note", read_note, r"note(?: *: *| +)(?=\S)", yields=True),
)


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_GEAR = [kind for kind in KINDS if kind.gear]
GEAR_WORDS = {kind.word + plural: kind.word for kind in _GEAR for plural in ("", "s")}
DETAIL = _any(*(kind.opening for kind in KINDS if not kind.gear and not kind.yields))
GEAR = _any(*(kind.opening for kind in _GEAR))
GEAR_BEGINS = _any(*(rf"\b(?:{kind.begins})\b" for kind in _GEAR))
GEAR_MARKS = _any(*(rf"{kind.marks}|:\s*(?:{kind.begins})" for kind in _GEAR))
QUOTED_NOTE = _any(r'note *: *["“]')
_NO_SKILL = _any(r"(?!\w+: *\+\d)[^:\d]+:(?! *\d)", r"roll .*\bd\d")  # A skill's colon is before its rank.
_NONE = _any(r"\(?(?:none|n/a)[.)]?")  # As in `Burdens: none`.
_LONG_WORDS = [kind.word for kind in KINDS if len(kind.word) > 5]
_OPENINGS = [(kind, _any(kind.opening)) for kind in KINDS]
_WORD = f"(?:{'|'.join(kind.word for kind in _GEAR)})"
BEFORE_GEAR = rf"(?:(?<=\d)|(?<=\d[)\]]))\s+(?={_WORD}\b)|(?<!ranged)(?<!melee)\s(?={_WORD} [^:]{{1,100}}:)"


def opens_with_numbers(text: str, draft: Draft | None = None) -> bool:
    """Tell whether a text is sound as names and numbers, as far as any weapon or talent in it."""
    return reads_as_numbers(split(text, BEFORE_GEAR)[0], draft)


def kind_of(text: str, draft: Draft | None = None) -> EntryKind | None:
    """Give an entry's kind. `Armor Repair 4 Crafting` has none, as it is a skill."""
    kind = next((kind for kind, opening in _OPENINGS if opening.match(text)), None)
    if kind and kind.yields and not _NO_SKILL.match(mask(text)) and opens_with_numbers(text, draft):
        return None
    return kind


def read_entries(entries: Sequence[Entry], known: Sheet | None = None, editing: Sheet | None = None) -> Draft:
    """Hand each entry to its reader, in its kind's turn."""
    draft = Draft(known, editing)
    waiting = [(number, entry, kind_of(entry.text)) for number, entry in enumerate(entries)]
    for number, entry, kind in sorted(waiting, key=lambda each: each[2].turn if each[2] else _WITH_NUMBERS):
        if draft.faults.enough:
            break
        draft.faults.place = (number, entry.place)
        with draft.faults.caught():
            if kind and len(entry.text) > MAX_ENTRY:
                raise RuleError(f"That {kind.word} is too long. Keep it to {MAX_WRITTEN_LINE:,} characters.")
            if kind and (not draft.own_stats or ":" in entry.text or kind_of(entry.text, draft)):
                rest = re.sub(f"^(?:{kind.opening})", "", entry.text, flags=re.IGNORECASE)
                if not ((kind.gear or kind.yields) and _NONE.fullmatch(rest)):
                    kind.read(draft, rest)
            else:
                _read_numbers(draft, entry.text)
    draft.faults.place = (len(entries), "")
    return draft


def _read_numbers(draft: Draft, text: str) -> None:
    if (slip := re.match(r"(\w+) [^:\d]+: *[-+]\d+ \w", text)) and is_slip(slip[1].lower(), _LONG_WORDS):
        meant = nearest(slip[1], _LONG_WORDS)
        raise RuleError(
            f"I do not know {quote(slip[1])}. Did you mean {meant}? For a skill, remove the colon."
        )
    faults = len(draft.faults.found)
    with draft.faults.caught():
        read_numbers(draft, text)
    if len(draft.faults.found) > faults:
        draft.unread += f"{fold(text)} "
    elif text[0].islower() and any(opening.match(text) for _, opening in _OPENINGS):
        draft.remarks.append(f"{quote(text)} is read as a skill. A trait is like item Kit: +10 Athletics.")

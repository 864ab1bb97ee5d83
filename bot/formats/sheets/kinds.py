"""The keywords of the notation. A new kind of entry is a row of `KINDS` and its reader."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, get_args

from bot.formats.sheets.abilities import CLAUSE, read_ability
from bot.formats.sheets.draft import Draft, put
from bot.formats.sheets.extras import read_note, read_roll, read_stat
from bot.formats.sheets.numbers import reads_as_numbers
from bot.formats.sheets.tokens import mask, split, unquote
from bot.formats.sheets.traits import read_trait
from bot.formats.sheets.vocabulary import borrowed, is_slip, misspelt
from bot.formats.sheets.weapons import read_weapon
from bot.rules.model.names import checked, find, listed, nearest
from bot.rules.model.sheet import Kind
from bot.rules.model.traits import TraitKind

_NEVER = "(?!)"
# The turns in which entries are read.
FIRST, WITH_NUMBERS, AFTER_NUMBERS, AFTER_SKILLS, LAST = range(5)
_TEXT_OR_COUNT = r'["“]|\(?(?:[x×] ?\d|stowed\b)'
OF_A_TRAIT = rf"{_TEXT_OR_COUNT}|(?:stress|sn)[ :]*[-+]?\d|(?:when|and|per|once|twice)\b"


class EntryKind(NamedTuple):
    """An entry that opens with a word of its own. One that opens with none is names and numbers."""

    word: str
    read: Callable[[Draft, str], None]  # It is given what follows the opening.
    opening: str
    turn: int = WITH_NUMBERS  # Entries are read after those that they may name.
    yields: bool = False  # It gives way to a skill whose name begins with its word.
    gear: bool = False  # It is a name and details, and may stand under a heading in place of its word.
    begins: str = _NEVER  # The words with which its details usually begin.
    continues: str = _NEVER  # What still belongs to it after a comma, besides a number.


def read_name(draft: Draft, text: str) -> None:
    put(draft.details, "Name", checked(unquote(text.strip())))


def _read_kind(draft: Draft, text: str) -> None:
    kinds = {kind: kind for kind in get_args(Kind)}
    put(draft.details, "Kind", find(unquote(text.strip()), kinds, "kind", f"Pick {listed(kinds, 'or')}."))


def _trait(kind: TraitKind, words: str) -> EntryKind:
    opening = rf"(?:{words})(?: *[:=] *| +)(?=\S)"
    return EntryKind(
        kind, partial(read_trait, kind), opening, AFTER_SKILLS, yields=True, continues=OF_A_TRAIT
    )


KINDS = (
    EntryKind("name", read_name, r"name\b\s*[:=]?\s*|character(?: name)?\s*[:=]\s*"),
    EntryKind("kind", _read_kind, r"kind\b\s*[:=]?\s*"),
    EntryKind(
        "weapon",
        read_weapon,
        r"weapons?\b[\s:=]*",
        AFTER_SKILLS,
        gear=True,
        begins="ranged|melee|unarmed",
        continues=rf"{_TEXT_OR_COUNT}|(?:hit|ammo|area|crit|critical)\b",
    ),
    EntryKind(
        "talent",
        partial(read_trait, TraitKind.TALENT),
        r"talents?\b[\s:=]*",
        AFTER_SKILLS,
        gear=True,
        continues=OF_A_TRAIT,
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
        LAST,
        yields=True,
        continues=rf'["“]|for \d|(?!roll [^:"]*:){CLAUSE}',
    ),
    EntryKind("stat", read_stat, r"stat +(?=\S.*\d$)", FIRST, yields=True),
    EntryKind("roll", read_roll, r"roll +(?=.*(?::|d[\d%]))", LAST, yields=True, continues=r"d[\d%]"),
    EntryKind("note", read_note, r"note(?: *: *| +)(?=\S)", yields=True),
)


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_GEAR = [kind for kind in KINDS if kind.gear]
GEAR_WORDS = {kind.word + plural: kind.word for kind in _GEAR for plural in ("", "s")}
DETAIL = _any(*(kind.opening for kind in KINDS if not kind.gear and not kind.yields))
GEAR = _any(*(kind.opening for kind in _GEAR))
GEAR_BEGINS = _any(*(rf"\b(?:{kind.begins})\b" for kind in _GEAR))
# A skill's colon is before its rank, and a sign before a name makes a modifier.
_NO_SKILL = _any(r"(?!\w+: *\+\d)[^:\d]+:(?! *\d)", r"roll .*\bd\d", r"\w+ [^\d]+[-+]\d+ \w")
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


def is_notation(text: str) -> bool:
    """Tell whether a text opens with a keyword as the notation writes it: in lower case, and as no label."""
    first, _, rest = text.partition(" ")
    if (
        not (first.isalpha() and first.islower())
        or first.endswith("s")
        or rest.lstrip()[:1] in ("", ":", "=", "-")
    ):
        return False
    return not DETAIL.match(text) and kind_of(text) is not None


def slip_for_a_keyword(word: str) -> str | None:
    """Give the keyword that a word is one keystroke from, such as talent for `talnt`."""
    return nearest(word, _LONG_WORDS) if is_slip(word.lower(), _LONG_WORDS) else None


def is_slip_for_a_word(label: str) -> bool:
    """Tell whether a label is very likely a mistyped name or keyword."""
    return bool(misspelt(label) or borrowed(label) or slip_for_a_keyword(label.split()[0]))

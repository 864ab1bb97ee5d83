"""Telling what a row is from its shape: a title, a table's header, a table's row or typed text."""

import re

from bot.formats.sheets.headings import HEADINGS, NOTE, is_number
from bot.formats.sheets.kinds import DETAIL, GEAR, GEAR_WORDS, kind_of
from bot.formats.sheets.rows import Row
from bot.formats.sheets.tokens import SEPARATOR, mask, quotations, split
from bot.formats.sheets.vocabulary import known, leading
from bot.rules.model.names import fold


def _words(text: str) -> frozenset[str]:
    return frozenset(word.strip() for word in text.split(","))


NAME_WORDS = _words("name, character, character name")
SECTION_WORDS = frozenset(GEAR_WORDS) | _words("""
    stat, stats, statistics, attribute, attributes, skill, skills, derived, derived stats, tracks, defenses,
    defences, gear, specialisations, specializations
""")
PROSE_WORDS = _words("""
    note, notes, comment, comments, description, player, background, bio, age, archetype, path, motivation,
    pronouns, wealth, remark, remarks
""")
ASIDE_COLUMNS = PROSE_WORDS | _words("#, id, no, category, section, group")
VALUE_WORDS = _words("value, values, rank, ranks, score, level, rating, points, current")
HEADER_WORDS = (
    NAME_WORDS
    | SECTION_WORDS
    | PROSE_WORDS
    | VALUE_WORDS
    | _words("key, field, entry, trait, item, type, category, max, maximum, total, damage, range, effect")
)

COUNT_COLUMNS = _words("qty, quantity, count")
BLANKS = ("", "-", "–", "—")

NUMERIC = re.compile(r"[-+−]? ?\d")

_GEAR_COLUMNS = COUNT_COLUMNS | _words("hit, ammo, critical, ranges, dice, weight, price")
_TEXT_LABELS = NAME_WORDS | PROSE_WORDS | {"kind"}


def has_digit(text: str) -> bool:
    """Tell whether a text holds a digit."""
    return re.search(r"\d", text) is not None


def key(cell: str) -> str:
    """Fold a cell, to look it up among the words above. One with a quotation is none of them."""
    return "" if quotations(cell) else fold(cell)


def label_of(text: str) -> tuple[str, str]:
    """Give the folded words before a text's first colon, if it has one, and what follows it."""
    at = mask(text).find(":")
    return (key(text[:at]), text[at + 1 :].strip()) if at >= 0 else ("", text)


def is_heading(row: Row) -> bool:
    """Tell whether a row is marked as a heading, or is only a word that headings have."""
    word = key(row.filled[0]) if len(row.filled) == 1 else ""
    return row.heading or word in SECTION_WORDS or word in HEADINGS


def is_pair(row: Row) -> bool:
    """Tell whether a row starts with a name and, in the next cell, a number."""
    cells = row.filled
    return len(cells) > 1 and not has_digit(cells[0]) and bool(NUMERIC.match(cells[1]))


def is_header(row: Row, below: Row | None, *, listing: bool) -> bool:
    """Tell whether a row names the columns of a table that has an entry on each row.

    It is `listing` under a heading such as Equipment, where `Name, Price` is no character's name.
    """
    cells = row.filled
    if row.heading or len(cells) < 2 or has_digit(row.text) or any(map(known, cells)):
        return False
    unknown = {fold(cell) for cell in cells} - HEADER_WORDS - ASIDE_COLUMNS
    if not unknown or (unknown <= _GEAR_COLUMNS and (listing or fold(cells[0]) in GEAR_WORDS)):
        return True
    if below is None or _opens_text_entry(cells[0]):
        return False
    return is_pair(below) or fold(below.filled[0]) in NAME_WORDS


def may_be_an_entry(header: Row) -> bool:
    """Tell whether a header could also be a label and its value, as `Name, Max` and `Home, docks` could."""
    label, *values = map(fold, header.filled)
    if label in NAME_WORDS:
        return len(values) == 1 and values[0] not in VALUE_WORDS | _GEAR_COLUMNS
    return HEADER_WORDS.isdisjoint([label, *values])


def is_wide(header: Row, values: Row) -> bool:
    """Tell whether a row of names stands above a row of their values."""
    if header.heading or values.heading or any(has_digit(c) and not GEAR.match(c) for c in header.filled):
        return False
    under = [value for name, value in zip(header.cells, values.cells, strict=False) if known(name)]
    if not under:
        return len(header.filled) == len(values.filled) and all(map(NUMERIC.match, values.filled))
    return any(map(NUMERIC.match, under)) and not any(map(known, under))


def is_title(row: Row, below: Row | None, *, started: bool, tabular: bool) -> bool:
    """Tell whether a row is a title. Once entries have `started`, it must look like a heading."""
    first, alone = row.filled[0], len(row.filled) == 1
    if is_heading(row):
        return True
    if _opens_text_entry(first):
        return False
    if kind_of(first) and not row.styled and (not below or kind_of(below.filled[0])) and not tabular:
        return False  # Above numbers, `Ability Scores` is a title.
    name, rest = leading(first)
    if tabular and alone and not started:  # Above a table, a title may hold a date or a number.
        ends_like_a_skill = known(re.split(r"\d", first)[-1])
        return not ends_like_a_skill and (name is None or rest[:2].isalpha())
    if name or has_digit(row.text) or (started and ":" in row.text.rstrip(":")):
        return False
    return alone and row.styled if started else len(row.filled) < 3


def is_table_row(row: Row, *, tabular: bool, headed: bool) -> bool:
    """Tell whether a row's cells are one name and its values, rather than typed entries."""
    first = row.filled[0]
    if len(row.cells) < 2:
        return False
    if GEAR.match(first) and fold(first) not in GEAR_WORDS:
        return tabular and len(row.filled) > 1 and ":" not in first.rstrip(":")
    if key(first) in _TEXT_LABELS or key(first) in SECTION_WORDS or (tabular and key(first) in HEADINGS):
        return True
    if is_typed_entry(first):
        second = [*row.filled, ""][1]
        another = kind_of(second) or (is_number(second) and not re.search(r"[-+]\d", second))
        return tabular and ":" not in first.rstrip(":") and bool(second) and not another
    if len(row.filled) == 1:
        return tabular and not re.search(r"[\d:=]", first) and not DETAIL.match(first)
    return (headed and ":" not in first) or is_pair(row) or bool(known(first))


def is_meant(row: Row) -> bool:
    """Tell whether a row among running text is still a part of the game."""
    first = row.filled[0]
    label = label_of(first)[0]
    if label in SECTION_WORDS or HEADINGS.get(label, NOTE) != NOTE:
        return True
    if DETAIL.match(first) or GEAR.match(first) or is_typed_entry(first):
        return bool(label or first[0].islower() or has_digit(first) or key(first) in HEADER_WORDS)
    names = len(row.filled) > 1 and all(known(cell) or key(cell) in HEADER_WORDS for cell in row.filled)
    return names or is_number(" ".join(row.filled[:3]) if is_pair(row) else split(first, SEPARATOR)[0])


def _opens_text_entry(cell: str) -> bool:
    label, rest = label_of(cell)
    labelled = fold(re.split("[:=]", cell)[0]) in _TEXT_LABELS or bool(rest and label in HEADINGS)
    return bool(DETAIL.match(cell) or GEAR.match(cell)) or labelled or is_typed_entry(cell)


def is_typed_entry(cell: str) -> bool:
    """Tell an entry such as `item Rope` from a title or a skill's name that begins with the same word."""
    kind = kind_of(cell)
    return bool(kind and kind.yields and (cell[0].islower() or re.search(r':.|["“]', cell)))

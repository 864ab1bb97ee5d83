"""Where one sheet ends and the next begins, among lines that hold several."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from bot.formats.sheets import labels, sections
from bot.formats.sheets.bulk_import import tables
from bot.formats.sheets.bulk_import.members import Found, Member, role, unmarked
from bot.formats.sheets.lines import Line
from bot.formats.sheets.numbers import is_number
from bot.formats.sheets.reading import read_lines
from bot.formats.sheets.sections import NAME_LABELS, Section, key
from bot.formats.sheets.tables import is_header_word
from bot.formats.sheets.tokens import SEPARATOR, split, unquote
from bot.formats.sheets.vocabulary import known
from bot.rules.model.names import MAX_NAME, clean, quote
from bot.rules.model.stats import DERIVED, STATS

_STAT_WORDS = "|".join((*STATS, *STATS.values(), "Body", "HP"))
_STAT = re.compile(  # Looking for two letters first makes it several times as quick.
    rf"(?=[a-z]{{2}})(?<![^\W_])(?:(?:{_STAT_WORDS})[\W_]{{0,9}}\d|STR\W{{1,9}}AGI\b|^STR$)", re.IGNORECASE
)
_PLAIN = 9  # The level of a title that has no #.


def find(lines: Sequence[Line], found: Found, *, pregen: bool = False) -> None:
    """Add the sheets among some lines. Each begins at its Name line or, with none, at the title above it."""
    lines = [line for line in lines if line.text or line.struck]
    if tables.find(lines, found, pregen):
        return
    roles = {at: said for at, line in enumerate(lines) if (said := role(line.text)) is not None}
    starts = _named(lines, roles) or _titled(lines, roles)
    for start, end in pairwise(sorted({0, *starts, *roles, len(lines)})):
        pregen = roles.get(start, pregen)
        is_only_a_title = start in starts and all(_name_in(line) is None for line in lines[start:end])
        block = lines[start + 1 if start in roles or is_only_a_title else start : end]
        if start in starts or has_stats(block):
            place = f"The sheet at {str(lines[start].place).lower() or 'line 1'}"
            found.add(Member(partial(read_lines, block), starts.get(start, ""), pregen, place))
        elif block:
            found.left_out.append(quote(block[0].text))


def has_stats(lines: Sequence[Line]) -> bool:
    return any(_STAT.search(line.text) for line in lines)


def _name_in(line: Line) -> str | None:
    """Give the name that a line or a row states."""
    if line.cells:
        label, *values = line.filled
        is_name = (
            key(label) in NAME_LABELS and values and not (is_header_word(values[0]) and values[0] != "Max")
        )
        return clean(values[0][:60]) if is_name else None
    section, rest = labels.label_of(line.text)
    return clean(unquote(split(rest, SEPARATOR)[0].strip())[:60]) if section is Section.NAME else None


def _named(lines: Sequence[Line], roles: dict[int, bool]) -> dict[int, str]:
    """Give the name at each Name line, or at the heading that stands right above one."""
    starts = {}
    for at, line in enumerate(lines):
        if (name := _name_in(line)) is not None:
            is_headed = at > 0 and at - 1 not in roles and _level(lines, at - 1) is not None
            is_marked = is_headed and unmarked(lines[at - 1].text)[1]
            starts[at - 1 if is_headed else at] = f"{name} (pregen)" if is_marked else name
    if len(starts) == 1:  # A lone sheet may have its name anywhere.
        start = max((at + 1 for at in roles if at < min(starts)), default=0)
        if has_stats(lines[start : min(starts)]):
            return {start: starts[min(starts)]}
    return starts


def _titled(lines: Sequence[Line], roles: dict[int, bool]) -> dict[int, str]:
    """Give each title that has stats below it, unless it is a lesser heading inside a sheet."""
    levels = {at: level for at in range(len(lines)) if (level := _level(lines, at)) is not None}
    starts = {}
    inside = None  # The level of the title of the sheet that is being passed.
    for at, end in pairwise([*levels, len(lines)]):
        if inside is not None and levels[at] > inside and at not in roles:
            continue
        if at not in roles and has_stats(lines[at + 1 : end]):
            title = lines[at].text.rstrip(":")
            starts[at] = clean(title.title() if title.isupper() else title)
            inside = levels[at]
        elif at in roles or levels[at] < (inside or 0):
            inside = None
    return starts


def _level(lines: Sequence[Line], at: int) -> int | None:
    """Give the level of a line that could be a character's name: a heading, or words after an empty line."""
    line = lines[at]
    title = line.text.rstrip(":")
    if not 0 < len(title) <= MAX_NAME + len(" (pregen)") or line.bullet or len(line.filled) > 1:
        return None
    if _name_in(line) is not None or sections.heading(title) or is_number(title):
        return None
    if (is_header_word(title) or known(title)) and not _opens_with_stats(title, lines[at + 1 : at + 2]):
        return None
    is_apart = at == 0 or line.after_gap or role(lines[at - 1].text) is not None
    is_worded = re.search(r"[:,;|]|\.$", title) or title[0].islower()
    return line.level or (_PLAIN if is_apart and not is_worded else None)


def _opens_with_stats(title: str, below: Sequence[Line]) -> bool:
    """Tell whether a word of the game, such as Spirit or Max, is a name, as other stats follow at once."""
    stat = _STAT.search(below[0].text) if below else None
    given = known(stat[0][:-1]) if stat else None
    return given in STATS and known(title) not in (given, *DERIVED)

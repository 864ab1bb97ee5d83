"""Where one sheet ends and the next begins, in a text that has several."""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import TypeAlias

from bot.formats.sheets.bulk_import import tables
from bot.formats.sheets.bulk_import.members import Found, Member, role, unmarked
from bot.formats.sheets.headings import HEADINGS, is_number
from bot.formats.sheets.shapes import HEADER_WORDS, SECTION_WORDS
from bot.formats.sheets.text import read_text, renumbered
from bot.formats.sheets.vocabulary import known
from bot.rules.model.names import MAX_NAME, clean, fold, quote
from bot.rules.model.sheet import Profile
from bot.rules.model.stats import DERIVED, STATS
from bot.rules.model.values import RuleError

MAX_CAST_TEXT = 200_000
MAX_CAST_LINES = 10_000

Explain: TypeAlias = Callable[[str], str]

_NAME = re.compile(
    r"[\W_]{0,9}(?:character )?name[*_\" ]{0,9}"
    r"(?:[:=]|(?P<cell>[,;|\t]))[\W_]{0,9}(?P<name>[^,;|\t]*)",
    re.IGNORECASE,
)
_STAT_WORDS = "|".join((*STATS, *STATS.values(), "Body", "HP"))
_STAT = re.compile(  # Looking for two letters first makes it several times as quick.
    rf"(?=[a-z]{{2}})(?<![^\W_])(?:(?:{_STAT_WORDS})[\W_]{{0,9}}\d|STR\W{{1,9}}AGI\b)", re.IGNORECASE
)
_DRESS = '#*_=-[]:,;|"\t '
_PLAIN = 9  # The level of a title that has no #.


def find(text: str, found: Found, *, pregen: bool = False, explain: Explain = str) -> None:
    """Add a text's sheets. Each begins at its Name line or, with none, at the title above its stats."""
    lines = text[:MAX_CAST_TEXT].splitlines()
    if len(text) > MAX_CAST_TEXT or len(lines) > MAX_CAST_LINES:
        raise RuleError(
            f"That has over {MAX_CAST_TEXT:,} characters or {MAX_CAST_LINES:,} lines. Split it in two files."
        )
    if tables.find(text, found, pregen, explain):
        return
    roles = {at: said for at, line in enumerate(lines) if (said := role(line)) is not None}
    starts = _named(lines, roles) or _titled(lines, roles)
    for start, end in pairwise(sorted({0, *starts, *roles, len(lines)})):
        pregen = roles.get(start, pregen)
        first = start + (start in roles or (start in starts and not any(map(_NAME.match, lines[start:end]))))
        block = "\n".join(lines[first:end])
        if start in starts or _STAT.search(block):
            read = partial(_read, block, first, explain)
            found.add(Member(read, starts.get(start, ""), pregen, f"The sheet at line {first + 1}"))
        elif words := next(filter(None, (line.strip(_DRESS) for line in lines[first:end])), None):
            found.left_out.append(quote(words))


def _read(block: str, before: int, explain: Explain) -> Profile:
    try:
        return read_text(f"{block}\n")
    except RuleError as error:
        raise RuleError(explain(renumbered(str(error), lambda line: line + before))) from None


def _named(lines: list[str], roles: dict[int, bool]) -> dict[int, str]:
    """Give the name at each Name line, or at the heading that stands right above one."""
    starts = {}
    for at, line in enumerate(lines):
        if (named := _NAME.match(line)) and not (named["cell"] and fold(named["name"][:60]) in HEADER_WORDS):
            above = next((n for n in range(at - 1, -1, -1) if lines[n].strip(_DRESS)), at)
            headed = above not in roles and _level(lines, above) is not None
            name = clean(named["name"][:60]).strip(_DRESS)
            marked = headed and unmarked(lines[above].strip(_DRESS))[1]
            starts[above if headed else at] = f"{name} (pregen)" if marked else name
    if len(starts) == 1:  # A lone sheet may have its name anywhere.
        start = max((at + 1 for at in roles if at < min(starts)), default=0)
        if any(map(_STAT.search, lines[start : min(starts)])):
            return {start: starts[min(starts)]}
    return starts


def _titled(lines: list[str], roles: dict[int, bool]) -> dict[int, str]:
    """Give each title that has stats below it, unless it is a lesser heading inside a sheet."""
    levels = {at: level for at in range(len(lines)) if (level := _level(lines, at)) is not None}
    starts, inside = {}, None
    for at, end in pairwise([*levels, len(lines)]):
        if inside is not None and levels[at] > inside and at not in roles:
            continue
        if at not in roles and any(map(_STAT.search, lines[at + 1 : end])):
            starts[at], inside = clean(lines[at].strip(_DRESS)), levels[at]
        elif at in roles or levels[at] < (inside or 0):
            inside = None
    return starts


def _level(lines: list[str], at: int) -> int | None:
    """Give the level of a line that could be a character's name: a heading, or words after an empty line."""
    line = lines[at].strip()
    title, marks = line.strip(_DRESS), len(line) - len(line.lstrip("#"))
    if not 0 < len(title) <= MAX_NAME + len(" (pregen)") or _NAME.match(line):
        return None
    if fold(title) in SECTION_WORDS or fold(title) in HEADINGS or is_number(title):
        return None
    if (fold(title) in HEADER_WORDS or known(title)) and not _opens_with_stats(title, lines[at + 1 : at + 3]):
        return None
    apart = at == 0 or not lines[at - 1].strip(_DRESS) or role(lines[at - 1]) is not None
    worded = re.search(r"[:,;|\t]|\.$", title) or title[0].islower()
    return marks or (_PLAIN if apart and not worded else None)


def _opens_with_stats(title: str, below: list[str]) -> bool:
    """Tell whether a word of the game, such as Spirit or Max, is a name, as other stats follow at once."""
    stat = _STAT.search(next(filter(str.strip, below), ""))
    given = known(stat[0][:-1]) if stat else None
    return given in STATS and known(title) not in (given, *DERIVED)

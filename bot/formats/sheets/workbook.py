"""One character from a workbook, whose worksheets are read one below another."""

from contextlib import suppress
from itertools import combinations

from bot.formats.sheets import lines, sections
from bot.formats.sheets.faults import Place
from bot.formats.sheets.lines import Line
from bot.formats.sheets.reading import Reading, read_lines
from bot.formats.sheets.vocabulary import known
from bot.formats.workbooks import Workbook, read_workbook
from bot.rules.model.names import fold, listed, quote
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.values import RuleError, replace

MAX_WORKBOOK_TEXT = 100_000


def lines_by_worksheet(book: Workbook) -> dict[str, list[Line]]:
    several = len(book.worksheets) > 1
    return {name: lines.of_worksheet(each, name if several else "") for name, each in book.worksheets.items()}


def failed_formulas(book: Workbook) -> list[str]:
    if not book.failed:
        return []
    return [f"Read as empty, as the formula has an error or no saved result: {listed(book.failed, most=4)}."]


def read_character(data: bytes) -> Reading:
    """Read the one character in a workbook. The name of each of several worksheets is a heading."""
    book = read_workbook(data, MAX_WORKBOOK_TEXT)
    worksheets = _of_one_character(lines_by_worksheet(book))
    left_out = {
        "Hidden, so left out": book.hidden,
        "Left out, as no part of a sheet": [name for name in book.worksheets if name not in worksheets],
    }
    remarks = [f"{what}: {listed(map(quote, names))}." for what, names in left_out.items() if names]
    remarks += failed_formulas(book)
    if not worksheets:
        raise RuleError(" ".join(["That workbook shows no character. Fill it in, and save it.", *remarks]))
    found: list[Line] = []
    for name, rows in worksheets.items():
        if sections.heading(name) or found:
            found.append(Line(Place(0, name), name if sections.heading(name) else "Stats", level=1))
        found += rows
    reading = read_lines(found)
    return replace(reading, profile=replace(reading.profile, remarks=(*remarks, *reading.profile.remarks)))


def _of_one_character(worksheets: dict[str, list[Line]]) -> dict[str, list[Line]]:
    """Leave out the worksheets that hold nothing of a sheet, and refuse two that each hold a character."""
    if len(worksheets) < 2:
        return worksheets
    alone: dict[str, Profile] = {}
    for name, rows in worksheets.items():
        with suppress(RuleError):
            alone[name] = read_lines(rows).profile
    for one, other in combinations(alone, 2):
        if _differ(alone[one], alone[other]):
            raise RuleError(
                f"The worksheets {quote(one)} and {quote(other)} each hold a character, and I import "
                "one at a time. Hide the worksheets of the others, save the workbook and upload it again."
            )
    meant = {
        name for name, profile in alone.items() if profile.name or profile.current or profile.sheet != Sheet()
    }
    meant |= {name for name, rows in worksheets.items() if any(known(row.filled[0]) for row in rows)}
    kept = {name: rows for name, rows in worksheets.items() if name in meant or sections.heading(name)}
    return kept or worksheets


def _differ(one: Profile, other: Profile) -> bool:
    named = one.name and other.name and fold(one.name) != fold(other.name)
    return bool(named or one.sheet.stats.keys() & other.sheet.stats.keys())

"""One character from a workbook, whose worksheets are read as one table."""

import re
from contextlib import suppress
from itertools import combinations

from bot.formats.sheets.shapes import SECTION_WORDS
from bot.formats.sheets.text import LINE, read_text
from bot.formats.sheets.vocabulary import known
from bot.formats.workbooks import Worksheet, read_workbook
from bot.rules.model.names import fold, listed, quote, words
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.stats import DERIVED
from bot.rules.model.values import RuleError, replace

MAX_WORKBOOK_TEXT = 50_000

_AS_TEXT = "format the cell as text and type it again"
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def read_character(data: bytes) -> Profile:
    """Read the one character in a workbook, saying what the spreadsheet may have changed."""
    book = read_workbook(data, MAX_WORKBOOK_TEXT)
    worksheets = _of_one_character(book.worksheets)
    told = {
        "Hidden, so left out": [quote(name) for name in book.hidden],
        "Left out, as no part of a sheet": [
            quote(name) for name in book.worksheets if name not in worksheets
        ],
        "Read as empty, as the formula has an error or no saved result": list(book.failed),
    }
    remarks = [f"{what}: {listed(names, most=4)}." for what, names in told.items() if names]
    if not worksheets:
        raise RuleError(" ".join(["That workbook shows no character. Fill it in, and save it.", *remarks]))
    table = _Table(worksheets)
    try:
        profile = read_text(table.text)
    except RuleError as error:
        raise RuleError(table.explained(str(error))) from None
    if dates := [cell for worksheet in worksheets.values() for cell in worksheet.dates]:
        names = (name for (kind, _), name in profile.sheet.entries().items() if kind != "note")
        if any(map(_DATE.search, names)):  # As when `counter Charges` has 2/3 in its next cell.
            raise RuleError(_dated(dates))
        remarks.append(f"Read as a date: {listed(dates, most=4)}. If you meant 7/12, {_AS_TEXT}.")
    return replace(profile, remarks=(*lost_signs(profile.sheet), *remarks, *profile.remarks))


def explained(name: str, worksheet: Worksheet, refusal: str) -> str:
    """Put a refusal of one worksheet's text in a spreadsheet's terms."""
    return _Table({name: worksheet}).explained(refusal)


def _of_one_character(worksheets: dict[str, Worksheet]) -> dict[str, Worksheet]:
    """Leave out the worksheets that are mere prose, and refuse two that each hold a character."""
    if len(worksheets) < 2:
        return worksheets
    alone: dict[str, Profile] = {}
    for name, worksheet in worksheets.items():
        with suppress(RuleError):
            alone[name] = read_text(worksheet.text)
    for one, other in combinations(alone, 2):
        if _differ(alone[one], alone[other]):
            raise RuleError(
                f"The worksheets {quote(one)} and {quote(other)} each hold a character, and I import "
                "one at a time. Hide the worksheets of the others, save the workbook and upload it again."
            )
    kept = {name: each for name, each in worksheets.items() if name in alone or _is_meant(name, each)}
    return kept or worksheets


def _differ(one: Profile, other: Profile) -> bool:
    named = one.name and other.name and fold(one.name) != fold(other.name)
    return bool(named or one.sheet.stats.keys() & other.sheet.stats.keys())


def _is_meant(name: str, worksheet: Worksheet) -> bool:
    """Tell whether a worksheet that cannot be read alone is still part of a sheet."""
    labels = re.split(r"[\t\n\d:,]", worksheet.text)
    return not SECTION_WORDS.isdisjoint(words(name)) or any(map(known, labels))


def _dated(cells: list[str]) -> str:
    where = listed(dict.fromkeys(cells), most=4)
    return f"The spreadsheet holds a date in {where}. If you typed 7/12 or 1/2/3, {_AS_TEXT}."


def lost_signs(sheet: Sheet) -> list[str]:
    """Point out a derived number that is set below what its stats give, as +2 without its sign would be."""
    low = [
        f"{name} is set to {tweak.amount}"
        for name, tweak in sheet.tweaks.items()
        if tweak.fixed and 0 < tweak.amount < sum(map(sheet.stat, DERIVED[name]))
    ]
    advice = f"A spreadsheet turns +2 into 2: to add to a number, {_AS_TEXT}."
    return [f"{listed(low)}, below what the stats give. {advice}"] if low else []


class _Table:
    """Worksheets one below another. Several each have their name as a heading, which may be `Weapons`."""

    def __init__(self, worksheets: dict[str, Worksheet]) -> None:
        self.worksheets = worksheets
        self.starts: dict[str, int] = {}  # The line before each one's first row.
        self.text = ""
        for name, worksheet in worksheets.items():
            self.text += f"# {' '.join(words(name)) or 'worksheet'}\n" if len(worksheets) > 1 else ""
            self.starts[name] = self.text.count("\n")
            self.text += worksheet.text

    def place(self, line: int) -> tuple[str, int]:
        """Give the worksheet and the row of a line."""
        name = [name for name, start in self.starts.items() if start <= line][-1]
        return name, line - self.starts[name]

    def explained(self, refusal: str) -> str:
        """Name rows in place of lines, and add what a spreadsheet does to the cells in such rows."""
        places = [self.place(int(line)) for line in LINE.findall(refusal) if line]
        dates = [c for name, row in places for c, at in self.worksheets[name].dates.items() if at == row]
        lines = [LINE.sub(self._row, refusal)]
        if dates:
            lines.append(_dated(dates))
        elif any(row in self.worksheets[name].unsigned for name, row in places):
            lines.append(f"A spreadsheet turns +2 into 2. If a sign is missing, {_AS_TEXT}.")
        return "\n".join(lines)

    def _row(self, found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        name, row = self.place(int(found[1]))
        where = f" of {quote(name)}" if len(self.worksheets) > 1 else ""
        return f"{'Row' if found[0].startswith('L') else 'row'} {row}{where}"

"""Reading a page as a roll table, and rolling on it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise, product

from bot.formats import dice as notation
from bot.rules.model.names import quote
from bot.rules.model.story import Page
from bot.rules.model.values import Dice, RuleError, Value
from bot.rules.story.gm_notes import without_notes

MAX_DEPTH = 5
MAX_ROLLS = 50  # For one result, with all that it rolls in turn.
MAX_RESULT = 2_000

# A number or a range, after any marks of a list or a table: `1-3 Rain`, `| **4** | Fog` or `6+ Hail`.
_ROW = re.compile(
    r"[\s|>*_]{0,8}(?:[-+•] [*_]{0,3})?(?P<low>-?\d{1,6})"
    r"(?:(?: ?\\?[-−‑–—] ?| to )(?P<high>-?\d{1,6})"
    r"|(?P<upward>\\?\+| or (?:more|higher))|(?P<downward> or (?:less|lower)))?"
    r"[*_]{0,3}(?:\\?[.:)–—](?!\d)|(?=[\s|]))(?P<words>.*)"
)
# What only a row of a CSV file begins with: `1-3,` or `"4";`, but not `1,000` or `1, 2 Rain`.
_FIRST_CELL = re.compile(
    r'"?\d{1,6}(?:(?: ?[-−‑–—] ?| to )\d{1,6}|\+| or \w{4,6}|(?!, ?\d))"?(?P<delimiter>[,;])'
)
_QUOTED_CELL = re.compile(r'(?<=[,;])"(?:[^"]|"")*+"(?=[,;]|$)', re.MULTILINE)
_PLAIN_DICE = re.compile(r"(?P<count>\d{0,3})d(?P<sides>\d{1,6})", re.IGNORECASE)
_FORMULA = re.compile(r"\d*d[\d%](?:\S|(?<=[-+*/]) | (?=[-+*/]))*+", re.IGNORECASE)
_DIGIT_DICE = re.compile(r"1?d(66|666|88)", re.IGNORECASE)
_INLINE = re.compile(r"\[\[([^\[\]]{1,200})\]\]")


class Row(Value, frozen=True, order=True):
    """The result for each total from `low` to `high`."""

    low: int
    high: int
    words: str


class Drawn(Value, frozen=True):
    """A result, the working of each roll that went into it, and the pages that it came from."""

    words: str
    working: tuple[str, ...]
    pages: tuple[Page, ...]


def has_rows(text: str) -> bool:
    """Tell whether a page looks like a table, even a faulty one."""
    return len(_row_lines(_lines(text))) > 1


def read(page: Page) -> tuple[str, list[Row]]:
    """Give a table's dice and its rows in order. A gap or an overlap is refused."""
    lines = _lines(page.text)
    title = quote(page.title)
    found = _row_lines(lines)
    if not found:
        raise RuleError(f"{title} has no rows. Start each with a number or a range, such as 1-3 Rain.")
    formula = next(filter(None, map(_formula_in, lines[: min(found)])), "")
    totals = _totals(formula)
    rows = _rows(found.values(), totals)
    if rows[0].low == 0 and (sides := _sides_from_zero(found.values(), formula)):
        formula = f"1d{sides}-1"
        totals = range(sides)
        rows = sorted(_row(each, totals, {}) for each in found.values())
    if not formula and rows[0].low != 1:
        raise RuleError(f"{title} starts at {rows[0].low}. Start at 1, or put dice such as 2d6 on line one.")
    for before, after in pairwise(rows):
        if after.low <= before.high:
            raise RuleError(f"{title} has two rows for {after.low}. Edit one of them.")
    if missing := _first_gap(rows, totals):
        span = f"{missing[0]} to {missing[-1]}" if len(missing) > 1 else missing[0]
        raise RuleError(f"{title} has no row for {span}. Add one, or widen a range.")
    if not formula and _goes_on_in_a_note(page.text, rows[-1].high):
        raise RuleError(f"{title} has rows inside a GM note. A GM can end the note with a blank line.")
    return formula or f"1d{rows[-1].high}", rows


def _goes_on_in_a_note(text: str, last: int) -> bool:
    """Tell whether a note among the rows has taken in those after `last`, which would shrink the die."""
    for paragraph in re.split(r"\n[ \t]*\n", text):
        for row, below in pairwise(filter(None, map(_ROW.match, paragraph.splitlines()))):
            if int(row["high"] or row["low"]) == last and int(below["low"]) == last + 1:
                return True
    return False


def roll(page: Page, dice: Dice, bonus: int, find: Callable[[str], Page]) -> Drawn:
    """Roll on a page. `find` gives the page that a result names, or refuses."""
    working: list[str] = []
    pages: list[Page] = []
    tables: dict[int, tuple[str, list[Row]]] = {}

    def draw(table: Page, added: int, depth: int) -> str:
        if depth > MAX_DEPTH:
            raise RuleError(
                f"Tables roll on each other {MAX_DEPTH} deep at most, and {quote(table.title)} is deeper. "
                "See whether one names itself."
            )
        if table.id not in tables:
            tables[table.id] = read(table)
            pages.append(table)
        formula, rows = tables[table.id]
        total = _total(formula, dice)
        sign = f" {added:+} = {total + added}" if added else ""
        working.append(f"{formula}: {total}{sign}")
        row = next((row for row in rows if total + added <= row.high), rows[-1])
        words = _INLINE.sub(lambda found: inline(_unescaped(found[1]), depth), row.words)
        if len(words) > MAX_RESULT:
            raise RuleError(f"That result has over {MAX_RESULT:,} characters. Shorten the table's rows.")
        return words

    def inline(named: str, depth: int) -> str:
        if len(working) >= MAX_ROLLS:
            raise RuleError(f"One result makes {MAX_ROLLS} rolls at most. Put fewer in the table's rows.")
        if not _FORMULA.fullmatch(named):
            return draw(find(named), 0, depth + 1)
        total = _total(named, dice)
        working.append(f"{named}: {total}")
        return str(total)

    words = draw(page, bonus, 0)
    return Drawn(words, tuple(working), tuple(pages))


def _lines(text: str) -> list[str]:
    """Give a page's lines. If most of its rows are CSV, a tab follows the first cell of each line."""
    lines = without_notes(text).splitlines()
    delimiters = [cell["delimiter"] for cell in map(_FIRST_CELL.match, lines) if cell]
    other_rows = {line for line in lines if _ROW.match(line) and not _FIRST_CELL.match(line)}
    if not delimiters or len(delimiters) < len(other_rows):
        return lines
    records = _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), "\n".join(lines)).splitlines()
    return [line if line in other_rows else _from_csv(line, delimiters[0]) for line in records]


def _from_csv(line: str, usual_delimiter: str) -> str:
    import csv

    first_cell = _FIRST_CELL.match(line)
    delimiter = first_cell["delimiter"] if first_cell else usual_delimiter
    cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True))
    return "\t".join([*cells[:1], ", ".join(filter(None, cells[1:]))])


def _row_lines(lines: list[str]) -> dict[int, re.Match[str]]:
    """Find the rows, by their lines.

    `6+` also begins a clue, so it must follow a lower row as closely as that follows its own.
    """
    found: dict[int, re.Match[str]] = {}
    last = None
    spacing = 1
    for at, line in enumerate(lines):
        row = _ROW.match(line)
        if row is None:
            continue
        above = found[last] if last is not None and at - last <= spacing else None
        is_next = above is not None and int(row["low"]) > int(above["high"] or above["low"])
        if is_next or "+" not in (row["upward"] or ""):
            found[at] = row
            spacing = 1 if last is None else at - last
            last = at
    return found


def _formula_in(line: str) -> str:
    """Give the dice that a line such as `2d6`, `Roll 2d6:` or a table's header states, if it does."""
    first_cell = re.split(r"[|\t]", line.strip("| \t"))[0].strip("#*_`: ")
    formula = _unescaped(re.sub(r"(?i)^roll ", "", first_cell))
    return formula if _FORMULA.fullmatch(formula) else ""


def _unescaped(text: str) -> str:
    """Take off the backslashes with which Markdown keeps a star or an underscore from being emphasis."""
    return re.sub(r"\\(?=[*_])", "", text).strip()


def _rows(found: Collection[re.Match[str]], totals: Sequence[int]) -> list[Row]:
    """Give the rows in order. A d100 shows 100 as 00, and a d10 shows 10 as 0.

    A zero stands for itself in `0 or less` and `-2-0`, where another row has that highest face, and where it
    begins a range such as `00-09` while no other row has the 1.
    """
    zeros = {"00": 100, "0": 10} if totals == range(1, 11) else {"00": 100}
    rows = [_row(each, totals, zeros) for each in found if int(each["low"]) > 0]
    highest = max((row.high for row in rows), default=0)
    has_the_one = any(row.low == 1 for row in rows)
    for each in found:
        if int(each["low"]) <= 0:
            is_free = zeros.get(each["low"], 0) > highest
            is_highest_face = is_free and not each["downward"] and (has_the_one or not each["high"])
            rows.append(_row(each, totals, zeros if is_highest_face else {}))
    return sorted(rows)


def _sides_from_zero(rows: Collection[re.Match[str]], formula: str) -> int | None:
    """Give the sides of the die whose faces a table numbers from zero, as in 0 to 9 or 00 to 99."""
    if any(row["downward"] for row in rows):  # `0 or less` is for a roll with a penalty.
        return None
    if sum(int(end) == 0 for row in rows for end in (row["low"], row["high"]) if end) > 1:
        return None  # The second zero is the highest face.
    highest = max(int(row["high"] or row["low"]) for row in rows)
    sides = 10 if highest < 10 else 100
    if formula:
        is_its_die = formula.lower().replace("%", "100") in (f"d{sides}", f"1d{sides}")
    else:
        is_its_die = highest == sides - 1 or any(row["low"] == "00" for row in rows)
    return sides if is_its_die and highest < sides else None


def _row(found: re.Match[str], totals: Sequence[int], zeros: dict[str, int]) -> Row:
    ends = [zeros.get(end) or int(end) for end in (found["low"], found["high"]) if end]
    if totals and found["upward"]:
        ends.append(max(ends[0], totals[-1]))
    if totals and found["downward"]:
        ends.append(min(ends[0], totals[0]))
    words = re.sub(r"^(?:[*_]{2,3} )?[\s|]*(?:[-–—] )?", "", found["words"]).rstrip(" \t|")
    return Row(min(ends), max(ends), words)


def _totals(formula: str) -> Sequence[int]:
    """List what dice such as 2d6 or d66 (a die for each digit) can show. Other formulas give none."""
    if digits := _DIGIT_DICE.fullmatch(formula):
        faces = (map(str, range(1, int(sides) + 1)) for sides in digits[1])
        return [int("".join(shown)) for shown in product(*faces)]
    if plain := _PLAIN_DICE.fullmatch(formula.replace("%", "100")):
        count = int(plain["count"] or 1)
        return range(count, count * int(plain["sides"]) + 1)
    return ()


def _first_gap(rows: list[Row], totals: Sequence[int]) -> Sequence[int]:
    """Give the first run of totals that no row has. With no `totals`, only gaps between rows count."""
    totals = totals or range(rows[0].low, rows[-1].high + 1)
    starts = [0, *(bisect_right(totals, row.high) for row in rows)]
    ends = [*(bisect_left(totals, row.low) for row in rows), len(totals)]
    return next((totals[start:end] for start, end in zip(starts, ends, strict=True) if start < end), ())


def _total(formula: str, dice: Dice) -> int:
    if digits := _DIGIT_DICE.fullmatch(formula):
        return int("".join(str(notation.amount(f"1d{sides}", dice)[0]) for sides in digits[1]))
    return notation.roll(formula, dice).totals[0]

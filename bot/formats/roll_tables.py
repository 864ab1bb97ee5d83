"""Reading a page as a roll table, and rolling on it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import pairwise, product

from bot.formats import dice as notation
from bot.rules.model.names import quote
from bot.rules.model.story import Page
from bot.rules.model.values import Dice, RuleError, Value
from bot.rules.story.prose import without_notes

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
    return len(_row_lines(without_notes(text).splitlines())) > 1


def read(page: Page) -> tuple[str, list[Row]]:
    """Give a table's dice and its rows in order. A gap or an overlap is refused."""
    lines = without_notes(page.text).splitlines()
    title = quote(page.title)
    found = _row_lines(lines)
    if not found:
        raise RuleError(f"{title} has no rows. Start each with a number or a range, such as 1-3 Rain.")
    formula = next(filter(None, map(_formula_in, lines[: min(found)])), "")
    totals = _totals(formula)
    rows = sorted(_row(each, totals) for each in found.values())
    if not formula and rows[0].low != 1:
        raise RuleError(f"{title} starts at {rows[0].low}. Start at 1, or put dice such as 2d6 on line one.")
    for before, after in pairwise(rows):
        if after.low <= before.high:
            raise RuleError(f"{title} has two rows for {after.low}. Edit one of them.")
    if missing := _first_gap(rows, totals):
        span = f"{missing[0]} to {missing[-1]}" if len(missing) > 1 else missing[0]
        raise RuleError(f"{title} has no row for {span}. Add one, or widen a range.")
    return formula or f"1d{rows[-1].high}", rows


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


def _row_lines(lines: list[str]) -> dict[int, re.Match[str]]:
    """Find the rows, by their lines. `6+` also begins a clue, so it must stand under a lower row."""
    found: dict[int, re.Match[str]] = {}
    for at, line in enumerate(lines):
        row = _ROW.match(line)
        if row is None:
            continue
        above = found.get(at - 1)
        is_next = above is not None and int(row["low"]) > int(above["high"] or above["low"])
        if is_next or "+" not in (row["upward"] or ""):
            found[at] = row
    return found


def _formula_in(line: str) -> str:
    """Give the dice that a line such as `2d6`, `Roll 2d6:` or a table's header states, if it does."""
    first_cell = re.split(r"[|\t]", line.strip("| \t"))[0].strip("#*_`: ")
    formula = _unescaped(re.sub(r"(?i)^roll ", "", first_cell))
    return formula if _FORMULA.fullmatch(formula) else ""


def _unescaped(text: str) -> str:
    """Take off the backslashes with which Markdown keeps a star or an underscore from being emphasis."""
    return re.sub(r"\\(?=[*_])", "", text).strip()


def _row(found: re.Match[str], totals: Sequence[int]) -> Row:
    """Read a row. A d100 shows 100 as 00, and a d10 shows 10 as 0."""
    zeros = {"00": 100, "0": 10} if totals == range(1, 11) else {"00": 100}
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
    if plain := _PLAIN_DICE.fullmatch(formula):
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

"""Reading a page as a roll table, and rolling on it."""

import re
from collections.abc import Callable
from itertools import pairwise, product

from bot.formats import dice as notation
from bot.rules.model.names import quote
from bot.rules.model.story import Page
from bot.rules.model.values import Dice, RuleError, Value
from bot.rules.story.prose import without_notes

MAX_DEPTH = 5
MAX_ROLLS = 50  # For one result, with all that it rolls in turn.
MAX_RESULT = 2_000

_ROW = re.compile(
    r"^[ \t|>*_]{0,8}(?:- [*_]{0,3})?(?P<low>-?\d{1,6})(?: ?[-–—] ?(?P<high>-?\d{1,6}))?"
    r"[*_]{0,3}(?:\\?[.:)](?!\d)|(?=[ \t|]))(?P<words>.*)$",
    re.MULTILINE,
)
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
    return len(_ROW.findall(without_notes(text))) > 1


def read(page: Page) -> tuple[str, list[Row]]:
    """Give a table's dice and its rows in order. A gap or an overlap is refused."""
    text = without_notes(page.text).strip()
    rows = sorted(map(_row, _ROW.finditer(text)))
    title = quote(page.title)
    first_line = text.partition("\n")[0].strip("#*_`| \t").partition("|")[0].strip()
    formula = first_line if _FORMULA.fullmatch(first_line) else ""
    if not rows:
        raise RuleError(f"{title} has no rows. Start each with a number or a range, such as 1-3 Rain.")
    if not formula and rows[0].low != 1:
        raise RuleError(f"{title} starts at {rows[0].low}. Start at 1, or put dice such as 2d6 on line one.")
    possible = _digit_totals(formula)
    for before, after in pairwise(rows):
        if after.low <= before.high:
            raise RuleError(f"{title} has two rows for {after.low}. Edit one of them.")
        between = range(before.high + 1, after.low)
        missing = [total for total in possible if total in between] if possible else between
        if missing:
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
        words = _INLINE.sub(lambda found: inline(found[1].strip(), depth), row.words)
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


def _row(found: re.Match[str]) -> Row:
    low, high = (100 if end == "00" else int(end) for end in (found["low"], found["high"] or found["low"]))
    words = re.sub(r"^(?:[*_]{2,3} )?[ \t|]*(?:[-–—] )?", "", found["words"]).rstrip(" \t|")
    return Row(min(low, high), max(low, high), words)


def _digit_totals(formula: str) -> list[int]:
    """List what dice such as d66, which has a die for each digit, can show. Other dice give none."""
    digits = _DIGIT_DICE.fullmatch(formula)
    faces = (map(str, range(1, int(sides) + 1)) for sides in (digits[1] if digits else ""))
    return [int("".join(shown)) for shown in product(*faces)] if digits else []


def _total(formula: str, dice: Dice) -> int:
    if digits := _DIGIT_DICE.fullmatch(formula):
        return int("".join(str(notation.amount(f"1d{sides}", dice)[0]) for sides in digits[1]))
    return notation.roll(formula, dice).totals[0]

"""The pictures of `/odds`: bars for one roller, and a grid of them for the party."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

from bot.cards.checks.views.odds import OddsView
from bot.cards.common.canvas import BLUE, FAINT, INK, PANEL, WIDTH, YELLOW, Canvas, fitted, width_of
from bot.cards.common.lettering import Labels, drawable
from bot.rules.rulesets.protocol import Odds

Writer: TypeAlias = Callable[[Fraction], str]

HEAD, FOOT = 24, 22
FIGURE, SMALL = 12.5, 10.5
NAMES = 84


def gain(odds: Odds) -> Fraction | None:
    """Give the chance with Focus, if that is any better."""
    return odds.with_focus if odds.with_focus != odds.success else None


def one(view: OddsView, percent: Writer) -> bytes:
    """Draw a bar for each difficulty."""
    chart, step = view.rows[0].odds, 20
    focus = any(map(gain, chart.values()))
    canvas = Canvas(HEAD + step * len(chart) + 6)
    figures = WIDTH - 8 - 62 * focus
    canvas.text(34, HEAD / 2 + 1, drawable(view.difficulty) or "", SMALL, FAINT, "r")
    canvas.text(figures, HEAD / 2 + 1, "Chance", SMALL, BLUE, "r")
    if focus:
        canvas.text(WIDTH - 8, HEAD / 2 + 1, "With Focus", SMALL, YELLOW, "r")
    for index, (level, odds) in enumerate(chart.items()):
        y = HEAD + step * (index + 0.5)
        canvas.text(34, y, str(level), FIGURE, INK, "r")
        _bar(canvas, odds, 42, y - 6, figures - 90, 12)
        canvas.text(figures, y, percent(odds.success), FIGURE, INK, "r")
        if better := gain(odds):
            canvas.text(WIDTH - 8, y, percent(better), FIGURE, YELLOW, "r")
    return canvas.png()


def party(view: OddsView, labels: Labels, percent: Writer) -> bytes:
    """Draw a row for each roller, and a column for each difficulty."""
    levels = list(view.rows[0].odds)
    focus = any(gain(odds) for row in view.rows for odds in row.odds.values())
    step, column = 40 if focus else 34, (WIDTH - NAMES) / len(levels)
    canvas = Canvas(HEAD + step * len(view.rows) + (FOOT if focus else 2))
    for index, level in enumerate(levels):
        heading = f"{drawable(view.difficulty) or ''} {level}"
        canvas.text(NAMES + index * column, HEAD / 2 + 1, heading, SMALL, FAINT)
    for number, row in enumerate(view.rows):
        y = HEAD + number * step
        canvas.line((0, y, WIDTH, y), PANEL)
        canvas.text(8, y + 11, fitted(labels[row.name], FIGURE, NAMES - 14), FIGURE)
        rating = (drawable(row.rating) or "") + ", helped" * bool(row.helpers)
        canvas.text(8, y + 25, fitted(rating, SMALL, NAMES - 14), SMALL, FAINT)
        for index, odds in enumerate(row.odds.values()):
            x = NAMES + index * column
            canvas.text(x, y + 11, percent(odds.success), FIGURE)
            _bar(canvas, odds, x, y + 20, column - 8, 4)
            if better := gain(odds):
                canvas.text(x, y + 32, percent(better), SMALL, YELLOW)
    if focus:
        y = HEAD + step * len(view.rows) + FOOT // 2 - 1
        canvas.text(NAMES, y, "Chance", SMALL, BLUE)
        canvas.text(NAMES + width_of("Chance", SMALL) + 10, y, "With Focus, below it", SMALL, YELLOW)
    return canvas.png()


def _bar(canvas: Canvas, odds: Odds, x: float, y: float, width: float, height: float) -> None:
    canvas.box(x, y, width, height, PANEL)
    for chance, colour in ((gain(odds), YELLOW), (odds.success, BLUE)):
        if chance:
            canvas.box(x, y, width * float(chance), height, colour)

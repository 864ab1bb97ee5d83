"""The card of `/odds`, with its charts: bars for one roller, and a grid of bars for the party."""

from fractions import Fraction

from bot.cards.checks.views.odds import PARTY_COLUMNS, OddsRow, OddsView
from bot.cards.common.canvas import (
    BLUE,
    FAINT,
    INK,
    PANEL,
    WIDTH,
    YELLOW,
    Canvas,
    Labels,
    drawable,
    fitted,
    width_of,
)
from bot.cards.common.card import Card, Picture, lines
from bot.cards.common.text import plain
from bot.rules.model.names import listed, shorten
from bot.rules.rulesets.protocol import Odds

BAR_CELLS = 10  # In a bar that is drawn as text.

# A chart's sizes, in the canvas's units.
HEADER_HEIGHT = 24
FOOTER_HEIGHT = 22
NAMES_WIDTH = 84
FIGURE_FONT = 12.5
SMALL_FONT = 10.5


def percent(chance: Fraction) -> str:
    """Write a chance to one decimal at most. Only a certainty is 0% or 100%."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    if 0 < chance < 1 and tenths in (0, 1000):
        return ">99.9%" if tenths else "<0.1%"
    return f"{tenths / 10:g}%"


def card(view: OddsView) -> Card:
    """Draw one chance, one roller's chart, or the party's. A chart is slow, so call this in a thread."""
    first = view.rows[0]
    stress = " · under stress" if view.stressed else ""
    if len(view.rows) > 1:
        return _party(view, f"**The party · {plain(view.what)}**{stress}")
    who = f"**{plain(f'{first.name} · {view.what}')}** {first.rating}{stress}"
    helped = lines(
        f"-# Counting {plain(listed(first.counted))}." if first.counted else None,
        f"-# With help from {plain(listed(first.helpers))}." if first.helpers else None,
    )
    caveat = f"-# {view.caveat}" if view.caveat else None
    if len(first.odds) > 1:
        return _chart(view, who, lines(helped, caveat))
    ((level, odds),) = first.odds.items()
    better = _better_with_focus(odds)
    focus = f"{percent(better)} if Focus is spent" if better else None
    return Card(
        lines(
            f"### {percent(odds.success)} to succeed at difficulty {level}",
            who,
            focus,
            " · ".join(f"{name} {percent(chance)}" for name, chance in odds.others),
            odds.remark,
            helped,
            caveat,
        )
    )


def _chart(view: OddsView, title: str, notes: str) -> Card:
    (row,) = view.rows
    chances = [f"{level}: {percent(odds.success)}" for level, odds in row.odds.items()]
    key = f"Difficulty {' · '.join(chances[PARTY_COLUMNS][:3])}"
    figures = [f"Difficulty {level}: {_figures(odds)}" for level, odds in row.odds.items()]
    alt = f"Chances of {view.what} for {row.name}. {'; '.join(figures)}.{_arrows(view)}"
    words = lines(title, *figures, _legend(view), notes)
    return Card(lines(title, key, notes), picture=Picture(_draw_one(view), alt, words))


def _party(view: OddsView, title: str) -> Card:
    levels = list(view.rows[0].odds)
    if len(levels) == 1:
        (level,) = levels
        rows = [f"{_name(row)}\n`{_bar(row.odds[level])}` {_figures(row.odds[level])}" for row in view.rows]
        return Card(lines(title, f"At difficulty {level}", *rows, _legend(view)))
    middle = levels[len(levels) // 2]
    ranked = sorted(view.rows, key=lambda row: -row.odds[middle].success)
    best = ", ".join(f"{plain(shorten(r.name, 24))} {percent(r.odds[middle].success)}" for r in ranked[:3])
    against = f"at difficulty {', '.join(map(str, levels))}"
    figures = [(row, ", ".join(map(_figures, row.odds.values()))) for row in view.rows]
    alt = f"The party's chances of {view.what} {against}.{_arrows(view)} "
    alt += " ".join(f"{row.name}: {chances}." for row, chances in figures)
    words = lines(title, against, *(f"{_name(row)}\n{chances}" for row, chances in figures), _legend(view))
    labels = Labels(row.name for row in view.rows)
    return Card(
        lines(title, f"Best at difficulty {middle}: {best}", labels.key),
        picture=Picture(_draw_party(view, labels), alt, words),
    )


def _name(row: OddsRow) -> str:
    helped = " 🤝" if row.helpers else ""
    return f"**{plain(shorten(row.name, 24))}** {row.rating}{helped}"


def _bar(odds: Odds) -> str:
    plain_cells = round(odds.success * BAR_CELLS)
    focused = round((odds.with_focus or odds.success) * BAR_CELLS)
    return "█" * plain_cells + "▒" * (focused - plain_cells) + "·" * (BAR_CELLS - focused)


def _figures(odds: Odds) -> str:
    better = _better_with_focus(odds)
    return percent(odds.success) + (f" → {percent(better)}" if better else "")


def _arrows(view: OddsView) -> str:
    return " After an arrow is the chance with Focus." if _legend(view) else ""


def _legend(view: OddsView) -> str | None:
    shown = any(_better_with_focus(odds) for row in view.rows for odds in row.odds.values())
    return "-# Without Focus → with it" if shown else None


def _better_with_focus(odds: Odds) -> Fraction | None:
    """Give the chance with Focus, if that is any better."""
    return odds.with_focus if odds.with_focus != odds.success else None


def _draw_one(view: OddsView) -> bytes:
    """Draw a bar for each difficulty."""
    chart = view.rows[0].odds
    step = 20
    focus = any(map(_better_with_focus, chart.values()))
    canvas = Canvas(HEADER_HEIGHT + step * len(chart) + 6)
    figures = WIDTH - 70 if focus else WIDTH - 8
    canvas.text(8, HEADER_HEIGHT / 2 + 1, "Difficulty", SMALL_FONT, FAINT)
    canvas.text(figures, HEADER_HEIGHT / 2 + 1, "Chance", SMALL_FONT, BLUE, "r")
    if focus:
        canvas.text(WIDTH - 8, HEADER_HEIGHT / 2 + 1, "With Focus", SMALL_FONT, YELLOW, "r")
    for index, (level, odds) in enumerate(chart.items()):
        y = HEADER_HEIGHT + step * (index + 0.5)
        canvas.text(34, y, str(level), FIGURE_FONT, INK, "r")
        _draw_bar(canvas, odds, 42, y - 6, figures - 90, 12)
        canvas.text(figures, y, percent(odds.success), FIGURE_FONT, INK, "r")
        if better := _better_with_focus(odds):
            canvas.text(WIDTH - 8, y, percent(better), FIGURE_FONT, YELLOW, "r")
    return canvas.png()


def _draw_party(view: OddsView, labels: Labels) -> bytes:
    """Draw a row for each roller, and a column for each difficulty."""
    levels = list(view.rows[0].odds)
    focus = any(_better_with_focus(odds) for row in view.rows for odds in row.odds.values())
    step = 40 if focus else 34
    column = (WIDTH - NAMES_WIDTH) / len(levels)
    canvas = Canvas(HEADER_HEIGHT + step * len(view.rows) + (FOOTER_HEIGHT if focus else 2))
    canvas.text(8, HEADER_HEIGHT / 2 + 1, "Difficulty", SMALL_FONT, FAINT)
    for index, level in enumerate(levels):
        canvas.text(NAMES_WIDTH + index * column, HEADER_HEIGHT / 2 + 1, str(level), SMALL_FONT, FAINT)
    for number, row in enumerate(view.rows):
        y = HEADER_HEIGHT + number * step
        canvas.line((0, y, WIDTH, y), PANEL)
        canvas.text(8, y + 11, fitted(labels[row.name], FIGURE_FONT, NAMES_WIDTH - 14), FIGURE_FONT)
        rating = (drawable(row.rating) or "") + (", helped" if row.helpers else "")
        canvas.text(8, y + 25, fitted(rating, SMALL_FONT, NAMES_WIDTH - 14), SMALL_FONT, FAINT)
        for index, odds in enumerate(row.odds.values()):
            x = NAMES_WIDTH + index * column
            canvas.text(x, y + 11, percent(odds.success), FIGURE_FONT)
            _draw_bar(canvas, odds, x, y + 20, column - 8, 4)
            if better := _better_with_focus(odds):
                canvas.text(x, y + 32, percent(better), SMALL_FONT, YELLOW)
    if focus:
        y = HEADER_HEIGHT + step * len(view.rows) + FOOTER_HEIGHT // 2 - 1
        canvas.text(NAMES_WIDTH, y, "Chance", SMALL_FONT, BLUE)
        canvas.text(
            NAMES_WIDTH + width_of("Chance", SMALL_FONT) + 10, y, "With Focus, below it", SMALL_FONT, YELLOW
        )
    return canvas.png()


def _draw_bar(canvas: Canvas, odds: Odds, x: float, y: float, width: float, height: float) -> None:
    canvas.box(x, y, width, height, PANEL)
    for chance, colour in ((_better_with_focus(odds), YELLOW), (odds.success, BLUE)):
        if chance:
            canvas.box(x, y, width * float(chance), height, colour)

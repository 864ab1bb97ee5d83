"""Chances, as figures and as charts."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

from bot.cards.checks.views.odds import PARTY_COLUMNS, OddsRow, OddsView
from bot.cards.common.canvas import BLUE, FAINT, INK, PANEL, WIDTH, YELLOW, Canvas, fitted, width_of
from bot.cards.common.card import Card, Picture, lines
from bot.cards.common.lettering import Labels, drawable
from bot.cards.common.text import plain
from bot.rules.model.names import listed, shorten
from bot.rules.rulesets.protocol import Odds

BAR = 10

Writer: TypeAlias = Callable[[Fraction], str]
HEAD, FOOT = 24, 22
FIGURE, SMALL = 12.5, 10.5
NAMES = 84


def percent(chance: Fraction) -> str:
    """Write a chance to one decimal at most. Only a certainty is 0% or 100%."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    if 0 < chance < 1 and tenths in (0, 1000):
        return ">99.9%" if tenths else "<0.1%"
    return f"{tenths / 10:g}%"


def card(view: OddsView) -> Card:
    """Draw one chance, one roller's chart, or the party's. A chart takes too long for the event loop."""
    first = view.rows[0]
    stress = " · under stress" * view.stressed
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
    return Card(
        lines(
            f"### {percent(odds.success)} vs {view.difficulty} {level}",
            who,
            None
            if odds.with_focus is None
            else f"{percent(odds.success)} without Focus, {percent(odds.with_focus)} with it",
            " · ".join(f"{name} {percent(chance)}" for name, chance in odds.others),
            odds.remark,
            helped,
            caveat,
        )
    )


def _chart(view: OddsView, title: str, notes: str) -> Card:
    (row,) = view.rows
    chances = [f"{level}: {percent(odds.success)}" for level, odds in row.odds.items()]
    key = f"{view.difficulty} {' · '.join(chances[PARTY_COLUMNS][:3])}"
    figures = [f"{view.difficulty} {level}: {_figures(odds)}" for level, odds in row.odds.items()]
    alt = f"Chances of {view.what} for {row.name}. {'; '.join(figures)}.{_arrows(view)}"
    words = lines(title, *figures, _legend(view), notes)
    return Card(lines(title, key, notes), picture=Picture(_draw_one(view, percent), alt, words))


def _party(view: OddsView, title: str) -> Card:
    levels = list(view.rows[0].odds)
    if len(levels) == 1:
        rows = [f"{_name(row)}\n`{_bar(odds := row.odds[levels[0]])}` {_figures(odds)}" for row in view.rows]
        return Card(lines(title, f"vs {view.difficulty} {levels[0]}", *rows, _legend(view)))
    middle = levels[len(levels) // 2]
    ranked = sorted(view.rows, key=lambda row: -row.odds[middle].success)
    best = ", ".join(f"{plain(shorten(r.name, 24))} {percent(r.odds[middle].success)}" for r in ranked[:3])
    against = f"vs {view.difficulty} {', '.join(map(str, levels))}"
    figures = [(row, ", ".join(map(_figures, row.odds.values()))) for row in view.rows]
    alt = f"The party's chances of {view.what} {against}.{_arrows(view)} "
    alt += " ".join(f"{row.name}: {chances}." for row, chances in figures)
    words = lines(title, against, *(f"{_name(row)}\n{chances}" for row, chances in figures), _legend(view))
    labels = Labels(row.name for row in view.rows)
    return Card(
        lines(title, f"Best vs {view.difficulty} {middle}: {best}", labels.key),
        picture=Picture(_draw_party(view, labels, percent), alt, words),
    )


def _name(row: OddsRow) -> str:
    return f"**{plain(shorten(row.name, 24))}** {row.rating}{' 🤝' * bool(row.helpers)}"


def _bar(odds: Odds) -> str:
    plain_cells, focused = round(odds.success * BAR), round((odds.with_focus or odds.success) * BAR)
    return "█" * plain_cells + "▒" * (focused - plain_cells) + "·" * (BAR - focused)


def _figures(odds: Odds) -> str:
    better = _with_focus(odds)
    return percent(odds.success) + (f" → {percent(better)}" if better else "")


def _arrows(view: OddsView) -> str:
    return " After an arrow is the chance with Focus." if _legend(view) else ""


def _legend(view: OddsView) -> str | None:
    shown = any(_with_focus(odds) for row in view.rows for odds in row.odds.values())
    return "-# Without Focus → with it" if shown else None


def _with_focus(odds: Odds) -> Fraction | None:
    """Give the chance with Focus, if that is any better."""
    return odds.with_focus if odds.with_focus != odds.success else None


def _draw_one(view: OddsView, percent: Writer) -> bytes:
    """Draw a bar for each difficulty."""
    chart, step = view.rows[0].odds, 20
    focus = any(map(_with_focus, chart.values()))
    canvas = Canvas(HEAD + step * len(chart) + 6)
    figures = WIDTH - 8 - 62 * focus
    canvas.text(34, HEAD / 2 + 1, drawable(view.difficulty) or "", SMALL, FAINT, "r")
    canvas.text(figures, HEAD / 2 + 1, "Chance", SMALL, BLUE, "r")
    if focus:
        canvas.text(WIDTH - 8, HEAD / 2 + 1, "With Focus", SMALL, YELLOW, "r")
    for index, (level, odds) in enumerate(chart.items()):
        y = HEAD + step * (index + 0.5)
        canvas.text(34, y, str(level), FIGURE, INK, "r")
        _draw_bar(canvas, odds, 42, y - 6, figures - 90, 12)
        canvas.text(figures, y, percent(odds.success), FIGURE, INK, "r")
        if better := _with_focus(odds):
            canvas.text(WIDTH - 8, y, percent(better), FIGURE, YELLOW, "r")
    return canvas.png()


def _draw_party(view: OddsView, labels: Labels, percent: Writer) -> bytes:
    """Draw a row for each roller, and a column for each difficulty."""
    levels = list(view.rows[0].odds)
    focus = any(_with_focus(odds) for row in view.rows for odds in row.odds.values())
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
            _draw_bar(canvas, odds, x, y + 20, column - 8, 4)
            if better := _with_focus(odds):
                canvas.text(x, y + 32, percent(better), SMALL, YELLOW)
    if focus:
        y = HEAD + step * len(view.rows) + FOOT // 2 - 1
        canvas.text(NAMES, y, "Chance", SMALL, BLUE)
        canvas.text(NAMES + width_of("Chance", SMALL) + 10, y, "With Focus, below it", SMALL, YELLOW)
    return canvas.png()


def _draw_bar(canvas: Canvas, odds: Odds, x: float, y: float, width: float, height: float) -> None:
    canvas.box(x, y, width, height, PANEL)
    for chance, colour in ((_with_focus(odds), YELLOW), (odds.success, BLUE)):
        if chance:
            canvas.box(x, y, width * float(chance), height, colour)

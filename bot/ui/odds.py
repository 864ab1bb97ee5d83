"""Chances, as figures and as bars that fit a phone."""

from fractions import Fraction

from bot.rules.model.names import listed, shorten
from bot.rules.rulesets.protocol import Odds
from bot.ui.card import Card, lines
from bot.ui.text import plain
from bot.views.odds import OddsRow, OddsView

BAR = 10


def percent(chance: Fraction) -> str:
    """Write a chance to one decimal at most. Only a certainty is 0% or 100%."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    if 0 < chance < 1 and tenths in (0, 1000):
        return ">99.9%" if tenths else "<0.1%"
    return f"{tenths / 10:g}%"


def card(view: OddsView) -> Card:
    """Draw one chance, one roller's chart, or the party's."""
    first = view.rows[0]
    stress = " · under stress" * view.stressed
    if len(view.rows) > 1:
        return Card(lines(f"**The party · {plain(view.what)}**{stress}", *_party(view)))
    who = f"**{plain(f'{first.name} · {view.what}')}** {first.rating}{stress}"
    helped = lines(
        f"-# Counting {plain(listed(first.counted))}." if first.counted else None,
        f"-# With help from {plain(listed(first.helpers))}." if first.helpers else None,
    )
    caveat = f"-# {view.caveat}" if view.caveat else None
    if len(first.odds) > 1:
        chart = [
            f"`{view.difficulty} {level:>3} {_bar(odds)}` {_figures(odds)}"
            for level, odds in first.odds.items()
        ]
        return Card(lines(who, *chart, _legend(view), helped, caveat))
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


def _party(view: OddsView) -> list[str | None]:
    levels = list(view.rows[0].odds)
    if len(levels) == 1:
        rows = [f"{_name(row)}\n`{_bar(odds := row.odds[levels[0]])}` {_figures(odds)}" for row in view.rows]
        return [f"vs {view.difficulty} {levels[0]}", *rows, _legend(view)]
    table: list[str | None] = ["`" + "".join(f"{level:>6}" for level in levels) + f"` {view.difficulty}"]
    for row in view.rows:
        chances = [row.odds[level].success for level in levels]
        focused = [row.odds[level].with_focus or row.odds[level].success for level in levels]
        table += [_name(row), _cells(chances), f"{_cells(focused)} 🎯" if focused != chances else None]
    return [*table, "-# 🎯 with Focus" if _legend(view) else None]


def _cells(chances: list[Fraction]) -> str:
    return "`" + "".join(f"{percent(chance):>6}" for chance in chances) + "`"


def _name(row: OddsRow) -> str:
    return f"**{plain(shorten(row.name, 24))}** {row.rating}{' 🤝' * bool(row.helpers)}"


def _bar(odds: Odds) -> str:
    plain_cells, focused = round(odds.success * BAR), round((odds.with_focus or odds.success) * BAR)
    return "█" * plain_cells + "▒" * (focused - plain_cells) + "·" * (BAR - focused)


def _figures(odds: Odds) -> str:
    gain = odds.with_focus is not None and odds.with_focus != odds.success
    return percent(odds.success) + (f" → {percent(odds.with_focus)}" if gain and odds.with_focus else "")


def _legend(view: OddsView) -> str | None:
    shown = any(odds.with_focus is not None for row in view.rows for odds in row.odds.values())
    return "-# Without Focus → with it" if shown else None

"""Dice notation: text is parsed whole, then rolled, then written out."""

from collections.abc import Sequence

from bot.formats.dice.limits import MAX_LENGTH
from bot.formats.dice.parser import check_dice, parse, parse_roll
from bot.formats.dice.rolling import Roller
from bot.formats.dice.saved import read_saved
from bot.formats.dice.tree import Chain, Number, Part, groups, names
from bot.formats.dice.writing import write_expression, write_lines, write_working
from bot.rules.model.names import quote
from bot.rules.model.rolls import Verdict
from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import DERIVED
from bot.rules.model.values import Dice, RuleError, Value

__all__ = ["MAX_LENGTH", "Rolled", "amount", "roll", "roll_together"]

_MOST_HINTS = 3


class Rolled(Value, frozen=True):
    """A roll as it was understood, with a total and a line of plain text for each result."""

    expression: str
    label: str | None
    totals: tuple[int, ...]
    lines: tuple[str, ...]
    verdict: Verdict | None
    from_sheet: bool = False
    hints: tuple[str, ...] = ()  # For the roller, where another dice bot would have read it differently.
    bare_skills: tuple[str, ...] = ()  # The skills whose rank was added with no stat.


def roll(text: str, dice: Dice, sheet: Sheet | None = None) -> Rolled:
    """Roll dice notation, which may name the stats, skills and saved rolls of a sheet."""
    return roll_together([text], dice, sheet)


def roll_together(texts: Sequence[str], dice: Dice, sheet: Sheet | None) -> Rolled:
    """Roll several texts as one, within the limits of one."""
    saved = [read_saved(text, sheet) if sheet and sheet.rolls else None for text in texts]
    parts = check_dice(
        [part for text, own in zip(texts, saved, strict=True) for part in own or parse_roll(text, sheet)]
    )
    expression = write_expression(parts)
    roller = Roller(dice)
    results = [roller.result(part) for part in parts for _ in range(part.times)]
    labelled_apart = len(texts) > 1 or any(part.label for part in parts[:-1])
    return Rolled(
        expression=expression,
        label=None if labelled_apart else parts[-1].label,
        totals=tuple(result.total for result in results),
        lines=write_lines(results, labelled_apart),
        verdict=results[0].verdict if len(results) == 1 else None,
        from_sheet=any(saved)
        or any(names(part.node) or (part.target and part.target.name) for part in parts),
        hints=tuple(dict.fromkeys(hint for part in parts for hint in part.hints))[:_MOST_HINTS],
        bare_skills=_bare_skills(parts, sheet) if sheet else (),
    )


def _bare_skills(parts: Sequence[Part], sheet: Sheet) -> tuple[str, ...]:
    """List the skills in those rolls that name no stat. A check of the skill would have added one."""
    sums = [names(part.node) for part in parts]
    bare = (name for named in sums if not any(map(sheet.is_stat, named)) for name in named)
    return tuple(dict.fromkeys(name for name in bare if name not in DERIVED))


def amount(text: str, dice: Dice) -> tuple[int, str]:
    """Read a whole number or roll one sum of dice. Give the total, and the working if there is any.

    Dice that fall below 0 come to 0. Only an amount that was typed as a negative one stays negative.
    """
    first, *others = parse(text, None, hint="Type a whole number such as 5, or dice such as 2d6+1.")
    worded = first.label or "[" in write_expression([first])
    if others or first.times > 1 or worded or first.target or any(g.counts for g in groups(first.node)):
        raise RuleError(f"{quote(text)} is more than an amount. Type only a number, or dice such as 2d6+1.")
    result = Roller(dice).result(first)
    negated = isinstance(first.node, Chain) and first.node.terms[0][0] == "−"
    total = max(0, result.total) if result.faces and not negated else result.total
    return total, "" if isinstance(first.node, Number) else write_working(result, 200)

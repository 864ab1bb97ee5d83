"""A sheet's saved rolls, rolled by name: `Fireball`, `Fireball+2 vs 20` or `Fireball at the door`."""

import re

from bot.formats.dice.parser import check_dice, parse, parse_roll, require_dice
from bot.formats.dice.scanner import Scanner
from bot.formats.dice.tree import Chain, Part, groups
from bot.rules.model.names import MAX_NAME, fold, quote
from bot.rules.model.sheet import Sheet
from bot.rules.model.values import RuleError, replace

_DICE_FIRST = r"[ (\[]*(?:\d+ *[x#] *)?\d* ?d ?[\d%]"


def read_saved(text: str, sheet: Sheet) -> list[Part] | None:
    """Read a text that begins with a saved roll's name. What is added goes to its first roll."""
    scanner = Scanner(text)
    name = None if scanner.sees(_DICE_FIRST) else _take_name(scanner, sheet)
    if name is None:
        return None
    first, *others = parse_roll(sheet.rolls[name], sheet)
    if scanner.sees(r" *(?:\*|/(?!/)|(?:x|times|divided by) *\d|// *\d+\b)"):
        raise RuleError(f"A saved roll can only be added to. Write it like {quote(f'{name}+2')}.")
    counting = any(group.counts for group in groups(first.node))
    added, *further = parse(f"(0) {scanner.rest}", sheet, counting=counting)  # The zero is the saved dice.
    node = first.node
    if isinstance(added.node, Chain):
        is_sum = isinstance(node, Chain) and node.terms[-1][0] in "+−"
        terms = node.terms if isinstance(node, Chain) and is_sum else (("+", node),)
        node = Chain((*terms, *added.node.terms[1:]))
    parts = [
        replace(first, node=node, target=added.target or first.target, hints=first.hints + added.hints),
        *others,
    ]
    parts[-1] = replace(parts[-1], label=", ".join(filter(None, [name, parts[-1].label, added.label])))
    return require_dice(check_dice([*parts, *further]), text)


def names_saved(text: str, sheet: Sheet) -> bool:
    """Tell whether a text begins with a saved roll's name."""
    return bool(sheet.rolls) and _take_name(Scanner(text), sheet) is not None


def _take_name(scanner: Scanner, sheet: Sheet) -> str | None:
    """Read the longest name at the cursor. A sign ends it, unless it has that sign."""
    names = {fold(name): name for name in sheet.rolls}
    text = scanner.typed[scanner.at : scanner.at + MAX_NAME + 1]
    for end in reversed(list(re.finditer(r"(?<=\S)(?=[-−+*×/;#,<>= ]|$)", text))):
        typed = text[: end.start()]
        name = names.get(fold(typed))
        if name and all(sign in name for sign in re.findall(r"[-−+*×/;#<>=]", typed)):
            scanner.at += len(typed)
            return name
    return None

"""An amount that is kept, and rolled anew each time."""

import re

from bot.rules.model.abilities import Amount
from bot.rules.model.names import quote
from bot.rules.model.values import RuleError

_AMOUNT = re.compile(r"(?:([1-9]\d?)?d([1-9]\d?|100)([-+]\d{1,3})?|([1-9]\d{0,2}))(?:body)?")


def plain_amount(text: str) -> Amount:
    """Read a number, or one kind of dice with a number."""
    found = _AMOUNT.fullmatch("".join(text.lower().replace("−", "-").split()))
    if found is None:
        raise RuleError(
            f"I cannot read the amount {quote(text)}. Type a number from 1 to 999, or dice such as 2d6+1."
        )
    count, sides, plus, number = found.groups()
    return Amount(plus=int(number)) if number else Amount(int(count or 1), int(sides), int(plus or 0))

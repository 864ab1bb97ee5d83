"""An area attack with one target in sight looks like an attack on that one, so that it hints at no other."""

from bot.rules.model.checks import AreaAttack, Attack, Check
from bot.rules.model.results import Result
from bot.rules.model.stats import Range
from bot.rules.model.table import Table
from bot.rules.turns import positions


def as_shown(table: Table, check: Check) -> Check:
    """Give the check that a card is drawn from. An area keeps no range, so the present one stands in."""
    if not isinstance(check, AreaAttack) or len(check.others) != 1:
        return check
    mark = next(mark for mark in check.marks if not mark.hidden)
    result = next((result for result in check.results if result.target == mark.who), Result(mark.who))
    one, other = (table.characters.get(who.character or 0) for who in (check.seats[0].who, mark.who))
    encounter = table.encounters.get(check.channel)
    distance = positions.range_between(encounter, one, other) if one and other else Range.SHORT
    return Attack(
        check.id,
        check.channel,
        check.caller,
        check.seats,
        target=mark.who,
        weapon=check.weapon,
        defence=check.defence,
        terms=mark.terms,
        distance=distance or Range.LONG,
        hit=result.hit,
        critical=check.critical,
        given=result.effect,
    )

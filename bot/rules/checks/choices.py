"""Which skill is rolled on an ask that offers several (G5)."""

from bot.rules.checks import modifiers, ratings
from bot.rules.model.checks import Ask, Check
from bot.rules.model.rolls import Seat, total
from bot.rules.model.sheet import Sheet
from bot.rules.model.table import Table
from bot.rules.model.values import replace
from bot.rules.model.viewer import Viewer


def offered(table: Table, card: Check, seat: Seat) -> dict[str, str]:
    """Give each skill that a card offers a choice of, with what this roller would roll for it."""
    if not (isinstance(card, Ask) and card.choices):
        return {}
    roller = table.characters.get(seat.who.character or 0)
    asked = [table.characters[each.who.character] for each in card.seats if each.who.character]
    sheets = modifiers.readable(table, Viewer(gm=True), asked)
    return {
        name: modifiers.own_name(roller.sheet if roller else Sheet(), name, sheets) for name in card.choices
    }


def best(table: Table, card: Check, seat: Seat) -> Seat:
    """Return `seat` set to roll its best skill of those on offer, counting the traits that it uses."""
    roller = table.characters.get(seat.who.character or 0)
    skills = offered(table, card, seat).values()
    if roller is None or not skills:
        return seat
    what = max(skills, key=lambda skill: total(ratings.rating(table, roller, skill, using=seat.using).terms))
    return replace(seat, what=what)

"""Gear as the panels list it: a character's, the stash's and a fight's loot."""

from bot.cards.common import sentences
from bot.rules.combat import loot
from bot.rules.engine.play import Play
from bot.rules.gear import giving, holdings, stash
from bot.rules.gear.holdings import Holding
from bot.rules.model.character import Character
from bot.rules.model.sheet import Weapon
from bot.rules.model.values import Value, replace


class Thing(Value, frozen=True):
    """One line of a list. `number` is how many can change hands, and `does` is its sentence."""

    name: str
    number: int
    does: str
    entry: Holding


def carried(play: Play, who: Character) -> list[Thing]:
    """List the gear of a character whom the caller controls."""
    things: dict[str, Thing] = {}
    for entry in holdings.carried(play.own(who.id).sheet):
        number = giving.number_in(entry)
        things.setdefault(entry.name, Thing(entry.name, number, _does(play, entry), entry))
    return list(things.values())


def stashed(play: Play) -> list[Thing]:
    stash.require_member(play)
    return [_of_pile(play, pile) for pile in stash.piles(play.table)]


def lootable(play: Play, encounter: int) -> list[Thing]:
    play.require_gm("see the loot")
    return [_of_pile(play, pile) for pile in loot.left(play.table, encounter, with_hidden=True)]


def _of_pile(play: Play, pile: stash.Pile) -> Thing:
    """Describe a pile. Its number is said apart from its sentence, and nothing in it is in use."""
    described = replace(pile.unit, stowed=False)
    if not giving.goes_whole(described):
        described = replace(described, count=None)
    return Thing(pile.label, pile.number, _does(play, described), pile.unit)


def _does(play: Play, entry: Holding) -> str:
    if isinstance(entry, Weapon):
        return sentences.weapon(entry, play.ruleset)
    return sentences.trait(entry, play.ruleset)

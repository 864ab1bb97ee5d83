"""What a finished encounter's fallen foes carried, and moving it to the stash (T8)."""

from collections.abc import Collection

from bot.rules.combat import leftovers
from bot.rules.engine.play import Play
from bot.rules.gear import giving, holdings, stash
from bot.rules.gear.holdings import Holding
from bot.rules.model.character import Character
from bot.rules.model.facts.gear import Looted
from bot.rules.model.sheet import Weapon
from bot.rules.model.stats import UNARMED
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, replace


def left(table: Table, encounter_id: int, *, with_hidden: bool = False) -> list[stash.Pile]:
    """List the loot that nobody has taken, as the stash would hold it.

    Only a GM's private pages may ask `with_hidden`, since even a public button would tell of a hidden foe.
    """
    carried = ((foe, entry) for foe, entry in _carried(table, encounter_id) if with_hidden or not foe.hidden)
    return stash.piled(stash.as_stored(entry, foe.sheet) for foe, entry in carried)


def hidden_bearers(table: Table, encounter_id: int) -> list[str]:
    """Name the hidden foes who have some of the loot."""
    return list(dict.fromkeys(foe.name for foe, _ in _carried(table, encounter_id) if foe.hidden))


def is_on(table: Table, foe: Character) -> bool:
    """Tell whether a fallen foe of a finished encounter still has loot."""
    finished = (key for key, foes in table.leftovers.items() if foe.id in foes)
    is_offered = any(foe in leftovers.remaining(table, key) for key in finished)
    has_loot = any(_is_loot(foe, entry) for entry in holdings.carried(foe.sheet))
    return is_offered and has_loot and not table.up(foe)


def take(play: Play, encounter_id: int, units: Collection[Holding] | None = None) -> None:
    """Move the piles with these units to the stash, or with None all of the loot."""
    play.require_gm("take loot")
    taken = []
    for foe, entry in _carried(play.table, encounter_id):
        stored = stash.as_stored(entry, foe.sheet)
        if units is None or stash.unit_of(stored) in units:
            kept = replace(entry, count=0) if giving.pays_for_ability(foe, entry) else None
            holdings.swap(play, play.table.characters[foe.id], entry, kept)
            stash.store(play, stored)
            taken.append(stored)
    if not taken:
        raise RuleError("That loot is gone: it has been taken, or its foes have been cleared.")
    play.report(Looted(tuple((pile.unit.name, pile.number) for pile in stash.piled(taken))))


def _carried(table: Table, encounter_id: int) -> list[tuple[Character, Holding]]:
    fallen = (foe for foe in leftovers.remaining(table, encounter_id) if not table.up(foe))
    return [(foe, entry) for foe in fallen for entry in holdings.carried(foe.sheet) if _is_loot(foe, entry)]


def _is_loot(foe: Character, entry: Holding) -> bool:
    """Leave out what is used up, and what is part of its bearer: claws, fists and a reserve of charges."""
    if entry.count == 0:
        return False
    if isinstance(entry, Weapon):
        return foe.kind != "animal" and foe.sheet.general(entry.skill) != UNARMED
    is_reserve = entry.maximum is not None or giving.pays_for_ability(foe, entry)
    return not (giving.is_counter(entry) and is_reserve)

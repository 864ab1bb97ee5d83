"""The words for what happens to items, counters and weapons."""

from typing import assert_never

from bot.rules.model.facts import gear as facts
from bot.rules.model.names import listed
from bot.rules.model.sheet import Weapon
from bot.rules.model.traits import Trait
from bot.ui.wording.line import Line


def line(fact: facts.GearFact) -> Line:
    """Put a fact into words."""
    match fact:
        case facts.Counted(who, entry, was, amount):
            full = ", its maximum" if was + amount != entry.count else ""
            return Line(f"{who.name}'s {entry.name}: {was:,} → {_count(entry)}{full}.")
        case facts.Refilled(who, traits):
            counts = listed(f"{trait.name} {_count(trait)}" for trait in traits)
            return Line(f"{who.name} is back to {counts}.", silent=who.npc)
        case facts.Given(giver, taker, entry, count):
            what = entry.name if count is None else f"{count:,} {entry.name}"
            stowed = " It is stowed, until `/item equip`." if entry.stowed and not taker.npc else ""
            return Line(f"{giver.name} gives {what} to {taker.name}.{stowed}")
        case facts.Equipped(who, entry):
            verb = "stows" if entry.stowed else "draws" if isinstance(entry, Weapon) else "equips"
            return Line(f"{who.name} {verb} {entry.name}.")
        case facts.Reloaded(who, weapon):
            plain = f"{who.name} reloads {weapon.name}"
            exact = f"{plain}: ammo {weapon.ammo}/{weapon.ammo}."
            return Line(f"{plain}." if who.npc else exact, exact)
    assert_never(fact)


def _count(entry: Trait | Weapon) -> str:
    most = entry.maximum if isinstance(entry, Trait) else None
    return f"{entry.count:,}" if most is None else f"{entry.count:,}/{most:,}"

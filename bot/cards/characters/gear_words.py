"""The words for what happens to items, counters and weapons."""

from typing import assert_never

from bot.cards.common.line import Line
from bot.formats.sheets.entries import write_modifiers
from bot.rules.model.abilities import Ability
from bot.rules.model.facts import gear as facts
from bot.rules.model.names import command, listed, shorten
from bot.rules.model.sheet import Weapon
from bot.rules.model.traits import Trait

_MOST_NAMES = 20
_MOST_CHARACTERS = 1500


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
            stowed = (
                f" It is stowed, until {command('item equip')}." if entry.stowed and not taker.npc else ""
            )
            if giver is None:
                return Line(f"{taker.name} gets {what}.")
            return Line(f"{giver.name} gives {what} to {taker.name}.{stowed}")
        case facts.Equipped(who, entry):
            verb = "stows" if entry.stowed else "draws" if isinstance(entry, Weapon) else "equips"
            return Line(f"{who.name} {verb} {entry.name}.")
        case facts.Reloaded(who, weapon):
            plain = f"{who.name} reloads {weapon.name}"
            exact = f"{plain}: ammo {weapon.ammo}/{weapon.ammo}."
            return Line(f"{plain}." if who.npc else exact, exact)
        case facts.Dropped(names, parts):
            told = [f"Dropped from the sheet: {listed(names, most=_MOST_NAMES)}."] if names else []
            told += [f"Dropped from {each.name}: {listed(_parts(each))}." for each in parts]
            return Line(shorten(" ".join(told), _MOST_CHARACTERS))
    assert_never(fact)


def _parts(entry: Weapon | Trait | Ability) -> list[str]:
    """Name each part that an entry has."""
    parts: list[object]
    if isinstance(entry, Trait):
        parts = [
            entry.modifiers and write_modifiers(entry.modifiers),
            entry.when and f"when {entry.when}",
            entry.maximum and f"its maximum of {entry.maximum:,}",
            entry.per and f"its refill per {entry.per}",
        ]
    elif isinstance(entry, Weapon):
        parts = [
            entry.damage_dice != 1 and f"{entry.damage_dice}d6 damage",
            entry.damage_bonus and f"{entry.damage_bonus:+} damage",
            entry.gear and f"{entry.gear:+} gear dice",
            entry.ranges != (0, 0, 0) and "its ranges",
            entry.hit and f"hit {entry.hit:+}",
            entry.ammo and f"ammo {entry.ammo}",
            entry.count is not None and f"x{entry.count}",
            entry.area and "area",
            entry.critical and f"critical {entry.critical}",
        ]
    else:
        parts = [
            entry.costs and "its cost",
            entry.roll and "its roll",
            entry.versus and f"vs {entry.versus}",
            entry.damages and f"damages {entry.damages}",
            entry.heals and f"heals {entry.heals}",
            entry.amount and "its amount",
            entry.gives and f"gives {entry.gives.name}",
            entry.resist and f"resist {entry.resist}",
        ]
    return [str(part) for part in (*parts, entry.text and "its text") if part]


def _count(entry: Trait | Weapon) -> str:
    most = entry.maximum if isinstance(entry, Trait) else None
    return f"{entry.count:,}" if most is None else f"{entry.count:,}/{most:,}"

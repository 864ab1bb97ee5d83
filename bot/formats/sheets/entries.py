"""One trait, ability or weapon as text: its whole line, to be read back, and its details for a card."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from bot.formats.sheets import spelling
from bot.formats.sheets.tokens import enquote
from bot.rules.model.abilities import Ability, Amount, Grant
from bot.rules.model.names import counted
from bot.rules.model.sheet import Weapon
from bot.rules.model.stats import DERIVED, MELEE, RANGED, UNARMED
from bot.rules.model.traits import CHECKS, SN, STRESS, Modifier, Trait, TraitKind
from bot.rules.model.values import replace

_Spell: TypeAlias = Callable[[str], str]

_SHORT = {MELEE: "melee", RANGED: "ranged", UNARMED: "unarmed"}


def write_line(entry: Trait | Ability | Weapon) -> str:
    """Write an entry as a line that reads back as the same."""
    text = entry.text and enquote(entry.text)
    if isinstance(entry, Weapon):
        return _joined(f"weapon {spelling.title(entry.name)}:", _weapon(entry, spelling.word), text)
    if isinstance(entry, Ability):
        return _joined(f"ability {spelling.title(entry.name)}:", _ability(entry, spelling.word), text)
    written = _trait(replace(entry, when=entry.when and spelling.condition(entry.when)), spelling.word)
    if not text and written == _count(entry):
        return _joined(entry.kind, spelling.alone(entry.name), written)
    last = entry.modifiers[-1] if entry.modifiers else None
    if (
        text
        and last
        and last.what in (STRESS, SN)
        and written.endswith(_modifier(replace(last, on=None), str))
    ):
        written += " for all checks"  # Or the text could be taken for a skill's name.
    return _joined(f"{entry.kind} {spelling.title(entry.name)}:", written, text)


def details(entry: Trait | Ability | Weapon, *, damage: bool = True) -> str:
    """Give what follows an entry's colon, without its text. Without `damage`, a weapon shows no dice."""
    if isinstance(entry, Weapon):
        return _weapon(entry, str, damage=damage)
    return _ability(entry, str) if isinstance(entry, Ability) else _trait(entry, str)


def write_modifiers(modifiers: Iterable[Modifier]) -> str:
    """Write modifiers as on a sheet."""
    return _modifiers(modifiers, spelling.word)


def _joined(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part)


def _modifiers(modifiers: Iterable[Modifier], spell: _Spell) -> str:
    return " and ".join(_modifier(modifier, spell) for modifier in modifiers)


def _modifier(modifier: Modifier, spell: _Spell) -> str:
    what = modifier.what
    amount = f"{modifier.amount:+}"
    if what in (STRESS, SN):
        return _joined(
            what,
            amount if modifier.amount else "-0",
            modifier.on and _skill(modifier.on, modifier.general, spell),
        )
    if what in DERIVED:
        return f"{what} {amount}"
    return f"{amount} {'all checks' if what == CHECKS else _skill(what, modifier.general, spell)}"


def _skill(name: str, general: str | None, spell: _Spell) -> str:
    return spell(f"{name} ({general})" if general else name)


def _trait(trait: Trait, spell: _Spell) -> str:
    parts = _modifiers(trait.modifiers, spell), _count(trait), trait.stowed and "stowed"
    return _joined(*parts, trait.when and f"when {trait.when}")


def _count(trait: Trait) -> str:
    if trait.count is None:
        return ""
    if trait.maximum is not None:
        return _joined(f"{trait.count}/{trait.maximum}", trait.per and f"per {trait.per}")
    return str(trait.count) if trait.kind is TraitKind.COUNTER and not trait.modifiers else f"x{trait.count}"


def _weapon(weapon: Weapon, spell: _Spell, *, damage: bool = True) -> str:
    gear = f"{weapon.gear:+}" if weapon.gear else ""
    reaches = ("X" if reach is None else f"{reach:+}" if reach else "0" for reach in weapon.ranges)
    ranges = "/".join(reaches) if weapon.ranges != (0, 0, 0) else ""
    dice = _amount(Amount(weapon.damage_dice, 6, weapon.damage_bonus))
    if not damage or (dice == "1d6" and (gear or ranges)):
        dice = ""
    left = f"{weapon.ammo - weapon.fired}/" if weapon.ammo and weapon.fired else ""
    return _joined(
        _SHORT.get(weapon.skill) or _skill(weapon.skill, weapon.general, spell),
        gear,
        ranges,
        dice,
        damage and weapon.hit and f"hit {weapon.hit:+}",
        weapon.ammo and f"ammo {left}{weapon.ammo}",
        weapon.area and "area",
        weapon.count is not None and f"x{weapon.count}",
        weapon.stowed and "stowed",
        weapon.critical and f"critical {spell(weapon.critical)}",
    )


def _ability(ability: Ability, spell: _Spell) -> str:
    rolled = [spell(name) for name in ability.roll]
    if len(rolled) == 2 and rolled[0] == rolled[1]:
        rolled = [f"2x {rolled[0]}" if rolled[0].startswith('"') else f"2x{rolled[0]}"]
    return _joined(
        ability.activation,
        ability.costs and _joined("cost", *(f"{cost.amount} {spell(cost.what)}" for cost in ability.costs)),
        rolled and f"roll {'+'.join(rolled)}",
        ability.versus and f"vs {ability.versus}",
        ability.damages and f"damages {ability.damages}",
        ability.heals and f"heals {ability.heals}",
        ability.amount and _amount(ability.amount),
        ability.gives and _grant(ability.gives, spell),
        ability.resist and f"resist {spell(ability.resist)}",
    )


def _amount(amount: Amount) -> str:
    if not amount.dice:
        return str(amount.plus)
    return f"{amount.dice}d{amount.sides}" + (f"{amount.plus:+}" if amount.plus else "")


def _grant(grant: Grant, spell: _Spell) -> str:
    changes = grant.modifiers and f"({_modifiers(grant.modifiers, spell)})"
    length = grant.rounds and f"for {counted(grant.rounds, 'round')}"
    return _joined("gives", spell(grant.name), grant.rank, changes, length)

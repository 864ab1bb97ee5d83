"""One trait, ability or weapon as a line of text that reads back as the same."""

from collections.abc import Iterable

from bot.formats.sheets import spelling
from bot.formats.sheets.tokens import enquote
from bot.formats.sheets.vocabulary import UNTIL
from bot.rules.model.abilities import Ability, Amount, Grant, Use
from bot.rules.model.names import counted
from bot.rules.model.sheet import Weapon
from bot.rules.model.stats import DERIVED, MELEE, RANGED, UNARMED
from bot.rules.model.traits import CHECKS, SN, STRESS, Modifier, Trait, TraitKind
from bot.rules.model.values import replace

_SHORT = {MELEE: "melee", RANGED: "ranged", UNARMED: "unarmed"}


def write_line(entry: Trait | Ability | Weapon) -> str:
    """Write an entry as a line that reads back as the same."""
    text = entry.text and enquote(entry.text)
    if isinstance(entry, Weapon):
        return _joined(f"weapon {spelling.title(entry.name)}:", _weapon(entry), text)
    if isinstance(entry, Ability):
        return _joined(f"ability {spelling.title(entry.name)}:", _ability(entry), text)
    written = _trait(replace(entry, when=entry.when and spelling.condition(entry.when)))
    if entry.use:
        use = f"use {_result(entry.use)}"
        return _joined(f"item {spelling.title(entry.name)}:", written, use, text)
    if not text and written == _count(entry):
        return _joined(entry.kind, spelling.alone(entry.name), written)
    last = entry.modifiers[-1] if entry.modifiers else None
    if text and last and last.what in (STRESS, SN) and written.endswith(_modifier(replace(last, on=None))):
        written += " for all checks"  # Or the text could be taken for a skill's name.
    return _joined(f"{entry.kind} {spelling.title(entry.name)}:", written, text)


def details(entry: Trait | Ability | Weapon, *, damage: bool = True) -> str:
    """Give what follows an entry's colon, without its text. Without `damage`, a weapon shows no dice."""
    if isinstance(entry, Weapon):
        return _weapon(entry, damage=damage)
    return _ability(entry) if isinstance(entry, Ability) else _trait(entry)


def _joined(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part)


def _modifiers(modifiers: Iterable[Modifier]) -> str:
    return " and ".join(_modifier(modifier) for modifier in modifiers)


def _modifier(modifier: Modifier) -> str:
    what = modifier.what
    amount = f"{modifier.amount:+}"
    if what in (STRESS, SN):
        return _joined(
            what,
            amount if modifier.amount else "-0",
            modifier.on and _skill(modifier.on, modifier.general),
        )
    if what in DERIVED:
        return f"{what} {amount}"
    return f"{amount} {'all checks' if what == CHECKS else _skill(what, modifier.general)}"


def _skill(name: str, general: str | None) -> str:
    return spelling.word(f"{name} ({general})" if general else name)


def _trait(trait: Trait) -> str:
    parts = _modifiers(trait.modifiers), _count(trait), trait.stowed and "stowed"
    return _joined(*parts, trait.when and f"when {trait.when}")


def _count(trait: Trait) -> str:
    if trait.count is None:
        return ""
    if trait.maximum is not None:
        return _joined(f"{trait.count}/{trait.maximum}", trait.per and f"per {trait.per}")
    return str(trait.count) if trait.kind is TraitKind.COUNTER and not trait.modifiers else f"x{trait.count}"


def _weapon(weapon: Weapon, *, damage: bool = True) -> str:
    gear = f"{weapon.gear:+}" if weapon.gear else ""
    reaches = ("X" if reach is None else f"{reach:+}" if reach else "0" for reach in weapon.ranges)
    ranges = "/".join(reaches) if weapon.ranges != (0, 0, 0) else ""
    dice = _amount(Amount(weapon.damage_dice, 6, weapon.damage_bonus))
    if not damage or (dice == "1d6" and (gear or ranges)):
        dice = ""
    left = f"{weapon.ammo - weapon.fired}/" if weapon.ammo and weapon.fired else ""
    return _joined(
        _SHORT.get(weapon.skill) or _skill(weapon.skill, weapon.general),
        gear,
        ranges,
        dice,
        damage and weapon.hit and f"hit {weapon.hit:+}",
        weapon.ammo and f"ammo {left}{weapon.ammo}",
        weapon.supply and f"reloads with {enquote(weapon.supply)}",
        weapon.area and "area",
        weapon.count is not None and f"x{weapon.count}",
        weapon.stowed and "stowed",
        weapon.critical and f"critical {spelling.word(weapon.critical)}",
    )


def _ability(ability: Ability) -> str:
    rolled = [spelling.word(name) for name in ability.roll]
    if len(rolled) == 2 and rolled[0] == rolled[1]:
        rolled = [f"2x {rolled[0]}" if rolled[0].startswith('"') else f"2x{rolled[0]}"]
    return _joined(
        ability.activation,
        ability.costs
        and _joined("cost", *(f"{cost.amount} {spelling.word(cost.what)}" for cost in ability.costs)),
        rolled and f"roll {'+'.join(rolled)}",
        ability.versus and f"vs {ability.versus}",
        _result(ability),
    )


def _result(ability: Ability | Use) -> str:
    return _joined(
        ability.damages and f"damages {ability.damages}",
        ability.heals and f"heals {ability.heals}",
        ability.amount and _amount(ability.amount),
        ability.gives and _grant(ability.gives),
        ability.resist and f"resist {spelling.word(ability.resist)}",
    )


def _amount(amount: Amount) -> str:
    if not amount.dice:
        return str(amount.plus)
    return f"{amount.dice}d{amount.sides}" + (f"{amount.plus:+}" if amount.plus else "")


def _grant(grant: Grant) -> str:
    changes = grant.modifiers and f"({_modifiers(grant.modifiers)})"
    length = grant.rounds and f"for {counted(grant.rounds, 'round')}"
    return _joined(
        "gives", spelling.word(grant.name), grant.rank, changes, length, grant.until and UNTIL[grant.until]
    )

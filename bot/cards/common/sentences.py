"""A sheet's abilities, traits, weapons and modifiers in plain words, for any card.

Every function gives plain text that may hold users' names, so a card must escape it. None gives an entry's
own `text`, and the numbers that the ruleset ignores are left out.
"""

from collections.abc import Iterable

from bot.cards.common.plain_text import dotted
from bot.rules.health import conditions
from bot.rules.model.abilities import Ability, Activation, Amount, Cost, Grant
from bot.rules.model.harm import Until
from bot.rules.model.names import counted, listed
from bot.rules.model.rolls import signed
from bot.rules.model.sheet import Weapon
from bot.rules.model.stats import DERIVED, RANGES, STATS, TRACKS, spelled_out
from bot.rules.model.traits import CHECKS, SN, STRESS, Modifier, Refill, Trait, TraitKind
from bot.rules.rulesets.protocol import Ruleset

TAKES = {
    Activation.PRIMARY: "an action",
    Activation.SECONDARY: "a quick action",
    Activation.BOTH: "an action and a quick action",
    Activation.REACTION: "a reaction, on any turn",
    Activation.NARRATIVE: "outside encounters",
}
LASTS = {
    Until.TURN: "until the end of their next turn",
    Until.ENCOUNTER: "until the encounter ends",
    Until.REST: "until a long rest",
}
_REFILLS = {
    Refill.REST: "refills at a rest",
    Refill.LONG_REST: "refills at a long rest",
    Refill.ENCOUNTER: "refills after an encounter",
    Refill.SESSION: "refills each session",
}


def full_name(name: str) -> str:
    """Spell out a stat or a defence. Any other name stays as it is."""
    return STATS.get(name) or spelled_out(name)


def ability_head(ability: Ability) -> str:
    """Write `Pinning Shot · an action · costs 1 Mind`."""
    return f"{ability.name} · {ability_price(ability)}"


def ability_price(ability: Ability) -> str:
    """Write the head without the name: `an action · costs 1 Mind`."""
    return dotted(TAKES[ability.activation], f"costs {price(ability.costs)}" if ability.costs else None)


def some(count: int, name: str) -> str:
    """Write `2 Torch`, or `Axe 2 × 3` for a name that ends in a number."""
    return f"{name} × {count:,}" if count > 1 and name[-1].isdigit() else f"{count:,} {name}"


def price(costs: Iterable[Cost]) -> str:
    return listed(f"{cost.amount} {cost.what}" for cost in costs)


def ability_sentence(ability: Ability, ruleset: Ruleset) -> str:
    """Say what is rolled and what comes of it. It is empty for an ability that has only text."""
    told = []
    if ability.roll:
        against = f" against the target's {spelled_out(ability.versus)}" if ability.versus else ""
        told.append(f"Roll {_rolled(ability.roll)}{against}.")
    if results := " and ".join(_results(ability, ruleset)):
        told.append(f"On a success it {results}." if ability.roll else f"It {results}.")
    if ability.resist:
        told.append(f"A target who saves with {full_name(ability.resist)} is untouched.")
    return " ".join(told)


def trait(held: Trait, ruleset: Ruleset) -> str:
    """Write what follows a trait's name: `+5 to Athletics when climbing · 2 of 3 left`. It may be empty."""
    does = modifiers(held.modifiers, ruleset)
    if held.when:
        does = f"{does} when {held.when}".lstrip()
    return dotted(does, _use(held, ruleset), _count(held), "stowed" if held.stowed else "")


def weapon(held: Weapon, ruleset: Ruleset) -> str:
    """Write what follows a weapon's name: `Ranged Weapons · 3d6 damage · 4 of 6 shots`."""
    parts = [_skill(held.skill, held.general)]
    if ruleset.rolls_damage:
        parts.append(f"{amount(Amount(held.damage_dice, 6, held.damage_bonus))} damage")
        if held.hit:
            parts.append(f"{signed(held.hit)} to hit")
    else:
        if held.gear:
            parts.append(_dice(held.gear))
        reaches = zip(RANGES, held.ranges, strict=True)
        parts += [f"difficulty {signed(shift)} at {band} range" for band, shift in reaches if shift]
    if barred := [band for band, shift in zip(RANGES, held.ranges, strict=True) if shift is None]:
        parts.append(f"not at {listed(barred, 'or')} range")
    if held.ammo:
        parts.append(f"{held.ammo - held.fired} of {counted(held.ammo, 'shot')}")
    if held.supply:
        parts.append(f"reloads with {held.supply}")
    if held.count is not None:
        parts.append(f"{held.count:,} left")
    if held.area:
        parts.append("can hit several targets")
    if held.critical:
        parts.append(f"{held.critical} on a critical hit")
    if held.stowed:
        parts.append("stowed")
    return dotted(*parts)


def modifiers(changes: Iterable[Modifier], ruleset: Ruleset | None = None) -> str:
    """Write `+2 Strength and −10 to checks`. With no ruleset none is left out, and dice are not named."""
    counting = (change for change in changes if ruleset is None or _counts(change, ruleset))
    return listed(modifier(change, ruleset) for change in counting)


def modifier(change: Modifier, ruleset: Ruleset | None = None) -> str:
    """Write one modifier, even if the ruleset ignores it."""
    what = change.what
    number = signed(change.amount)
    scope = f" for {_skill(change.on, change.general)}" if change.on else ""
    if what == STRESS:
        return f"{abs(change.amount)} {'more' if change.amount > 0 else 'less'} stress{scope}"
    if what == SN:
        return f"difficulty {number}{scope}"
    if what in TRACKS:
        return f"{number} maximum {what}"
    if what in STATS or what in DERIVED:
        return f"{number} {full_name(what)}"
    if ruleset and not ruleset.rolls_damage:
        number = _dice(change.amount)
    return f"{number} to {'checks' if what == CHECKS else _skill(what, change.general)}"


def amount(dice: Amount) -> str:
    """Write `2d6+1`, or a number alone."""
    if not dice.dice:
        return str(dice.plus)
    return f"{dice.dice}d{dice.sides}{signed(dice.plus) if dice.plus else ''}"


def _counts(change: Modifier, ruleset: Ruleset) -> bool:
    if change.what == STRESS:
        return "stress" not in ruleset.lacks
    return change.what != SN or ruleset.shifts_difficulty


def _rolled(names: tuple[str, ...]) -> str:
    if len(names) == 2 and names[0] == names[1]:
        return f"twice your {full_name(names[0])}"
    return " + ".join(map(full_name, names))


def _results(ability: Ability, ruleset: Ruleset) -> list[str]:
    dice = ability.amount or ruleset.amount(None)
    follows_roll = ability.roll and not ability.amount and not dice.dice
    each = " for each success" if follows_roll else ""
    results = []
    if ability.damages:
        results.append(f"deals {amount(dice)} damage to {ability.damages}{each}")
    if ability.heals:
        results.append(f"heals {amount(dice)} {ability.heals}{each}")
    if ability.gives:
        results.append(f"gives the effect {_granted(ability.gives, ruleset)}")
    return results


def _granted(grant: Grant, ruleset: Ruleset) -> str:
    effect = conditions.granted(grant)
    words = [effect.name]
    if effect.rank > 1:
        words.append(str(effect.rank))
    if changes := modifiers(grant.modifiers, ruleset):
        words.append(f"({changes})")
    if grant.rounds:
        words.append(f"for {counted(grant.rounds, 'round')}")
    if grant.until:
        words.append(LASTS[grant.until])
    return " ".join(words)


def _use(held: Trait, ruleset: Ruleset) -> str:
    if held.use is None:
        return ""
    results = " and ".join(_results(held.use.as_ability(held.name), ruleset))
    save = f", unless they save with {full_name(held.use.resist)}" if held.use.resist else ""
    return f"using it {results}{save}"


def _count(held: Trait) -> str:
    if held.count is None:
        return ""
    if held.maximum is None:
        return f"{held.count:,}" if held.kind is TraitKind.COUNTER else f"{held.count:,} left"
    left = f"{held.count:,} of {held.maximum:,} left"
    return f"{left}, {_REFILLS[held.per]}" if held.per else left


def _skill(name: str, general: str | None) -> str:
    return f"{name} (or else {general})" if general else full_name(name)


def _dice(number: int) -> str:
    return f"{signed(number)} {'die' if abs(number) == 1 else 'dice'}"

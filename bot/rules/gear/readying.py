"""Drawing, stowing, reloading and using up (T4, T5). In an encounter, readying is a Secondary Action."""

from bot.rules.engine import groups
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.gear import counts, holdings
from bot.rules.gear.holdings import Holding
from bot.rules.model.character import Character
from bot.rules.model.encounter import ActionKind
from bot.rules.model.facts.gear import Equipped, Reloaded
from bot.rules.model.names import command, find
from bot.rules.model.sheet import Weapon
from bot.rules.model.table import Table
from bot.rules.model.traits import Trait, TraitKind
from bot.rules.model.values import RuleError, replace
from bot.rules.turns import action_economy, positions, presence


def arms(table: Table, who: Character) -> list[tuple[Character, Weapon]]:
    """List a character's weapons, then its vehicle's, each with whose it is."""
    owners = (who, positions.working_vehicle(table, who))
    return [(owner, weapon) for owner in owners if owner for weapon in owner.sheet.weapons]


def unloaded(table: Table, who: Character) -> list[tuple[Character, Weapon]]:
    """List the weapons that a character could reload: those at hand first, and of those the empty."""
    found = [(owner, weapon) for owner, weapon in arms(table, who) if weapon.fired]
    return sorted(found, key=lambda each: (each[1].stowed, not each[1].empty))


@groups.together
def reload(play: Play, weapon: str | None = None, character: Ref | None = None) -> None:
    """Fill a weapon: the one named, or the one that needs it most."""
    who = play.own_able(character)
    if weapon is not None:
        owner, chosen = _weapon_named(play, who, weapon, f"See {command('character show')}.")
        if not chosen.fired:
            why = "takes no ammunition" if chosen.ammo is None else "is full"
            raise RuleError(f"{chosen.name} {why}, so nothing is spent. Attack with it as it is.")
    elif wanting := unloaded(play.table, who):
        owner, chosen = wanting[0]
    else:
        raise RuleError(
            f"{who.name} has no weapon that needs reloading, so nothing is spent. "
            "A weapon counts its shots if its line says, for example, ammo 6."
        )
    _require_crew(play, who)
    _spend(play, who)
    spares = _spend_supply(play, who, owner, chosen)
    loaded = replace(chosen, fired=0)
    holdings.swap(play, play.table.characters[owner.id], chosen, loaded)
    _take_in_hand(play, who, loaded)
    play.report(Reloaded(who, loaded, spares))


@groups.together
def draw(play: Play, weapon: str, character: Ref | None = None) -> None:
    """Take a stowed weapon in hand."""
    who = play.own(character)
    owner, chosen = _weapon_named(play, who, weapon, f"For an item, use {command('item equip')}.")
    _ready(play, who, owner, chosen, on=True)


def equip(play: Play, item: str, on: bool = True, character: Ref | None = None) -> None:
    """Put an item or a weapon to use, or stow it. Stowing takes no action."""
    who = play.own(character)
    entry = holdings.pick(who, item)
    if isinstance(entry, Trait) and entry.kind is not TraitKind.ITEM:
        raise RuleError(
            f"{entry.name} is only a count, and is never stowed. Change it with {command('counter')}."
        )
    _ready(play, who, who, entry, on=on)


def use(play: Play, who: Character, name: str) -> Weapon | None:
    """Spend a shot of the weapon that attacks, or use one up. Give what is left, if it is carried."""
    owner, weapon = next((each for each in arms(play.table, who) if each[1].name == name), (who, None))
    if weapon is None:
        return None
    if not play.table.doomed(who.id):
        play.rule(weapon.count == 0, f"{who.name} has no {name} left.", "Use another weapon.")
        play.rule(
            weapon.stowed, f"{name} is stowed.", f"Draw it with {command('act draw')}, or use another weapon."
        )
        play.rule(
            weapon.empty,
            f"{name} is empty.",
            f"Reload it with {command('act reload')}, or use another weapon.",
        )
    used = weapon
    if weapon.count:
        used = replace(weapon, count=weapon.count - 1)
    elif weapon.ammo and not weapon.empty:
        used = replace(weapon, fired=weapon.fired + 1)
    if used is not weapon:
        holdings.swap(play, owner, weapon, used)
    _take_in_hand(play, who, weapon)
    return used


def _weapon_named(play: Play, who: Character, name: str, hint: str) -> tuple[Character, Weapon]:
    choices = {weapon.name: (owner, weapon) for owner, weapon in reversed(arms(play.table, who))}
    return find(name, choices, f"weapon of {who.name}'s", hint)


def _spend_supply(play: Play, who: Character, owner: Character, weapon: Weapon) -> int | None:
    """Spend one of what a weapon reloads with, from its owner or else its user. Return how many are left."""
    if weapon.supply is None:
        return None
    for bearer in (play.table.characters[owner.id], play.table.characters[who.id]):
        supply = holdings.called(bearer.sheet, weapon.supply)
        if supply and supply != weapon and counts.countable(supply) and counts.held(supply):
            return counts.spend(play, bearer, supply)
    play.rule(
        not play.table.doomed(who.id),
        f"{weapon.name} reloads with {weapon.supply}, and {who.name} has none.",
        "Get some from the stash or a friend, or use another weapon.",
    )
    return None


def _take_in_hand(play: Play, who: Character, weapon: Weapon) -> None:
    """Make a weapon the one that a character attacks with when none is named."""
    who = play.table.characters[who.id]
    if who.last_weapon != weapon.name:
        play.put(who, last_weapon=weapon.name)


def _ready(play: Play, who: Character, owner: Character, entry: Holding, *, on: bool) -> None:
    if entry.stowed != on:
        state = "in use" if on else "stowed"
        raise RuleError(
            f"{entry.name} is already {state}, so nothing is spent. See {command('character show')}."
        )
    if on and isinstance(entry, Weapon):
        _require_crew(play, who)
    if on and who.takes_turns:
        play.require_able(who)
        _spend(play, who)
    changed = replace(entry, stowed=not on)
    holdings.swap(play, owner, entry, changed)
    if on and isinstance(changed, Weapon):
        _take_in_hand(play, who, changed)
    unseen = who.npc and isinstance(entry, Trait)
    play.report(Equipped(who, changed), only=() if unseen else None)


def _require_crew(play: Play, who: Character) -> None:
    """Refuse to let a vehicle ready its own weapons while its crew would have to spend an action on it."""
    begun = [encounter for encounter in play.table.encounters.values() if encounter.round]
    crew = positions.crew(play.table, who)
    play.rule(
        any(rider.id in encounter.combatants for encounter in begun for rider in crew if not rider.hidden),
        f"{who.name} takes no actions.",
        "Someone aboard readies its weapons on their turn, "
        f"with {command('act reload')} or {command('act draw')}.",
    )


def _spend(play: Play, who: Character) -> None:
    if play.table.doomed(who.id):
        return
    presence.require_here(play, who)
    if action_economy.fighting(play, who):
        action_economy.secondary(play, who, ActionKind.ARM)

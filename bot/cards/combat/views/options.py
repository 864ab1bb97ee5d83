"""What a viewer can choose from, for autocomplete and menus, with what helps to choose."""

from collections import Counter

from bot.cards.checks.views.headings import price, supply
from bot.cards.checks.views.skills import rollable
from bot.cards.common.option import ABOARD, OUT_OF_RANGE, Option
from bot.cards.health import views as health
from bot.rules.checks import contests, modifiers
from bot.rules.combat import attacks, stances
from bot.rules.combat.abilities import available, needs_target
from bot.rules.engine import groups, lookup
from bot.rules.engine.play import Play
from bot.rules.gear import readying
from bot.rules.model.abilities import Ability, Activation
from bot.rules.model.character import Character
from bot.rules.model.names import NPCS, PARTY
from bot.rules.model.stats import Range
from bot.rules.model.values import Value, replace
from bot.rules.turns import positions


def weapons(play: Play, who: Character) -> list[Option]:
    """List what a character can attack with."""
    return [
        Option(
            weapon.name,
            play.ruleset.rating(modifiers.rate(play.table, who, weapon.skill, None, weapon)),
            mark="stowed" if weapon.stowed else supply(weapon),
        )
        for weapon in attacks.armoury(play.table, who)
    ]


def characters(play: Play, around: Character | None = None) -> list[Option]:
    """List whom the caller knows of: this encounter's first, and `around`'s foes before friends."""
    encounter, options = play.table.encounters.get(play.channel), []
    known = sorted(
        lookup.known(play.table, play.viewer).items(),
        key=lambda each: (
            play.combatant_or_none(each[1].id) is None,
            not play.table.up(each[1]),
            around is not None and _friendly(around, each[1]),
            not each[1].takes_turns,
        ),
    )
    for name, who in known:
        hints = [health.exact(who) if play.is_gm else health.condition(who)]
        if around and (band := positions.range_between(encounter, around, who)) is not Range.SHORT:
            hints.append(band or "out of range")
        mark = _mark(play, around, who) if around else ""
        options.append(Option(name, f"({', '.join(hints + ['hidden'] * who.hidden)})", who.id, mark))
    return options


def lists(play: Play) -> list[Option]:
    """List the words that stand for several targets (G2)."""
    npcs = [c for c in lookup.known(play.table, play.viewer).values() if c.npc and not c.dead]
    families = Counter(npc.family for npc in npcs)
    shared = [name for name, count in families.items() if count > 1]
    return [Option(name) for name in (PARTY, *([NPCS] if npcs else ()), *shared)]


def abilities(play: Play, who: Character) -> list[Option]:
    """List what a character can activate on its turn, with what it takes, and why it cannot now."""
    found, used = [], play.combatant(who).activated
    for ability in who.sheet.abilities:
        if ability.activation is Activation.NARRATIVE:
            continue
        left = [(available(who, cost) - cost.amount, cost.what) for cost in ability.costs]
        marks = [
            *(["used this round"] if ability.name in used else []),
            *(f"not enough {what}" for spare, what in left if spare < 0),
            *(f"takes the last {what}" for spare, what in left if spare == 0),
        ]
        hint = " · ".join(filter(None, [ability.activation, price(ability.costs)]))
        found.append(Option(ability.name, hint, mark=marks[0] if marks else ""))
    return found


def ability_targets(play: Play, who: Character, ability: Ability) -> list[Option]:
    """List whom an ability could be for: foes first for one that is aimed, and else its user and friends."""
    here = [o for o in characters(play, who) if play.combatant_or_none(o.id)]
    living = [o for o in here if not play.table.characters[o.id].dead]
    if needs_target(ability):
        return [option for option in living if option.id != who.id]
    friends_first = sorted(
        living, key=lambda o: (o.id != who.id, not _friendly(who, play.table.characters[o.id]))
    )
    return [replace(option, mark="") if option.mark == "ally" else option for option in friends_first]


def _friendly(one: Character, other: Character) -> bool:
    return other.side == one.side or other.id == one.aboard


def _mark(play: Play, around: Character, who: Character) -> str:
    """Say in a word why someone is an unlikely target."""
    if not play.table.up(who):
        return who.health if who.dying else who.down_word
    if who.id == around.aboard:
        return "own vehicle"
    if not who.takes_turns:
        return who.kind
    if _friendly(around, who):
        return "ally"
    return _range_mark(play, [around], who)


def _range_mark(play: Play, acting: list[Character], who: Character) -> str:
    encounter = play.table.encounters.get(play.channel)
    in_range = any(positions.range_between(encounter, member, who) is not None for member in acting)
    return "" if in_range else OUT_OF_RANGE


def _vehicles_first(play: Play, acting: list[Character], offered: list[Option]) -> list[Option]:
    """Make a vehicle that carries foes a likely target, and mark those aboard it as unlikely ones."""
    table = play.table
    attacker = acting[0]
    seen = {option.id: table.characters[option.id] for option in offered}
    marks = {option.id: option.mark for option in offered}
    for rider in seen.values():
        vehicle = seen.get(rider.aboard or 0)
        is_foe = rider.side != attacker.side and rider.takes_turns and table.up(rider)
        if vehicle and is_foe and table.able(vehicle) and vehicle.id != attacker.aboard:
            marks[vehicle.id] = _range_mark(play, acting, vehicle)
            marks[rider.id] = ABOARD
    marked = (replace(option, mark=marks[option.id]) for option in offered)
    return sorted(marked, key=lambda option: option.mark not in ("", OUT_OF_RANGE))


class TurnOptions(Value, frozen=True):
    """All that a turn's menus offer one character. `sheltered` means in cover or aboard.

    `others` are the targets of an attack, and `held` the weapon for the first of them.
    `apart` do not travel with it, `toward` stand elsewhere, and `contest` is the skill of one that is due.
    """

    character: int
    name: str
    others: list[Option]
    foes: list[Option]
    weapons: list[Option]
    held: str
    rollable: list[Option]
    vehicles: list[Option]
    sheltered: bool
    apart: list[Option]
    toward: list[Option]
    contest: str | None
    abilities: list[Option]
    unloaded: list[str]
    stowed: list[str]
    area: list[str]  # The weapons that may attack several.
    members: list[Option]  # Its group, if it has one here.


def for_turn(play: Play, who: Character, *, whole_group: bool = False) -> TurnOptions:
    """Gather a character's options on its turn, which may stand for those of its whole group."""
    table = play.table
    mates = [c for c in groups.mates(table, play.encounter, who) if table.able(c)] if play.is_gm else []
    acting = mates if whole_group and len(mates) > 1 else [who]
    who = who if who in acting else acting[0]
    here = [
        o
        for o in characters(play, who)
        if play.combatant_or_none(o.id) and o.id not in {c.id for c in acting}
    ]
    others = [
        replace(o, mark=_range_mark(play, acting, table.characters[o.id])) if o.mark == OUT_OF_RANGE else o
        for o in here
        if not table.characters[o.id].dead
    ]
    aimed = _vehicles_first(play, acting, others)
    band = positions.range_between(play.encounter, who, table.characters[aimed[0].id]) if aimed else None
    fit = [o for o in others if table.able(table.characters[o.id])]
    vehicles = [
        replace(o, mark="") for o in fit if table.characters[o.id].kind == "vehicle" and who.aboard is None
    ]
    foes = [o for o in others if (c := table.characters[o.id]).side != who.side and c.takes_turns] or others
    foes = [
        replace(o, mark="has acted")
        if not o.mark and stances.spent_for_the_round(table, play.encounter, table.characters[o.id])
        else o
        for o in foes
    ]
    riding = {c.id for c in positions.convoy(table, who)}
    places = {play.combatant(member).position for member in acting}
    apart = [replace(o, mark="") for o in others if o.id not in riding]
    return TurnOptions(
        -who.id if len(acting) > 1 else who.id,
        groups.name_of(acting),
        aimed,
        sorted(foes, key=lambda option: bool(option.mark)),
        weapons(play, who),
        attacks.default_weapon(table, who, band or Range.LONG).name,
        rollable(play, who),
        vehicles,
        sheltered=who.aboard is not None or play.combatant(who).cover is not None,
        apart=apart,
        toward=[o for o in apart if places != {play.encounter.combatants[o.id].position}],
        contest=contests.due(table, play.channel, who),
        abilities=abilities(play, who),
        unloaded=[weapon.name for _, weapon in readying.unloaded(table, who)],
        stowed=[weapon.name for _, weapon in readying.arms(table, who) if weapon.stowed],
        area=[weapon.name for _, weapon in readying.arms(table, who) if weapon.area and weapon.at_hand],
        members=[Option(c.name, f"({health.exact(c)})", c.id) for c in mates] if len(mates) > 1 else [],
    )

"""The targets, weapons and abilities that autocomplete and a turn's menus offer a viewer.

An option's `mark` warns that it is an unlikely choice, such as an ally or a stowed weapon.
"""

from collections import Counter

from bot.cards.checks.views.headings import supply
from bot.cards.checks.views.skills import rollable
from bot.cards.common import sentences
from bot.cards.common.excerpts import excerpt
from bot.cards.common.option import ABOARD, OUT_OF_RANGE, Option
from bot.cards.health import views as health
from bot.rules.checks import contests, modifiers
from bot.rules.combat import attacks, stances
from bot.rules.combat.abilities import available, needs_target
from bot.rules.engine import groups, lookup
from bot.rules.engine.lookup import Acting, WholeGroup
from bot.rules.engine.play import Play
from bot.rules.gear import readying
from bot.rules.model.abilities import Ability, Activation
from bot.rules.model.character import Character
from bot.rules.model.names import NPCS, PARTY
from bot.rules.model.rolls import Term, total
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


def _group_weapons(play: Play, members: list[Character]) -> list[Option]:
    """List the first member's weapons, each with the lowest and highest rating among those who have it."""
    ratings: dict[str, list[tuple[Term, ...]]] = {}
    for member in members:
        for weapon in attacks.armoury(play.table, member):
            terms = modifiers.rate(play.table, member, weapon.skill, None, weapon)
            ratings.setdefault(weapon.name, []).append(terms)
    found = []
    for option in weapons(play, members[0]):
        ranked = sorted(ratings[option.name], key=total)
        ends = dict.fromkeys(play.ruleset.rating(terms) for terms in (ranked[0], ranked[-1]))
        found.append(replace(option, hint=" to ".join(ends)))
    return found


def characters(play: Play, around: Character | None = None) -> list[Option]:
    """List whom the caller knows of, with this encounter's combatants first.

    With `around`, each has its range from that character, and its foes come before its friends.
    """

    def rank(who: Character) -> tuple[bool, ...]:
        absent = play.combatant_or_none(who.id) is None
        friendly = around is not None and _friendly(around, who)
        return (absent, not play.table.up(who), friendly, not who.takes_turns)

    encounter = play.table.encounters.get(play.channel)
    known = lookup.known(play.table, play.viewer)
    options = []
    for name, who in sorted(known.items(), key=lambda item: rank(item[1])):
        hints = [health.exact(who) if health.sees_numbers(play.viewer, who) else health.word(who)]
        band = positions.range_between(encounter, around, who) if around else Range.SHORT
        if band is not Range.SHORT:
            hints.append(band or "out of range")
        if who.hidden:
            hints.append("hidden")
        mark = _mark(play, around, who) if around else ""
        options.append(Option(name, f"({', '.join(hints)})", who.id, mark))
    return options


def lists(play: Play) -> list[Option]:
    """List the words that stand for several targets (G2)."""
    npcs = [c for c in lookup.known(play.table, play.viewer).values() if c.npc and not c.dead]
    families = Counter(npc.family for npc in npcs)
    shared = [name for name, count in families.items() if count > 1]
    return [Option(name) for name in (PARTY, *([NPCS] if npcs else ()), *shared)]


def abilities(play: Play, who: Character) -> list[Option]:
    """List what a character can activate on its turn, with what it takes, and why it cannot now."""
    found = []
    used = play.combatant(who).activated
    for ability in who.sheet.abilities:
        if ability.activation is Activation.NARRATIVE:
            continue
        left = [(available(who, cost) - cost.amount, cost.what) for cost in ability.costs]
        marks = [
            *(["used this round"] if ability.name in used else []),
            *(f"not enough {what}" for spare, what in left if spare < 0),
            *(f"takes the last {what}" for spare, what in left if spare == 0),
        ]
        found.append(Option(ability.name, sentences.ability_price(ability), mark=marks[0] if marks else ""))
    return found


def ability_targets(play: Play, who: Character, ability: Ability) -> list[Option]:
    """List the combatants whom an ability could be for."""
    return [option for option in known_targets(play, who, ability) if play.combatant_or_none(option.id)]


def known_targets(play: Play, who: Character, ability: Ability) -> list[Option]:
    """List whom an ability could be for: foes first for one that is aimed, and else its user and friends."""
    cast = play.table.characters
    living = [option for option in characters(play, who) if not cast[option.id].dead]
    if needs_target(ability):
        return [option for option in living if option.id != who.id]
    living.sort(key=lambda option: (option.id != who.id, not _friendly(who, cast[option.id])))
    return [replace(option, mark="") if option.mark == "ally" else option for option in living]


def contenders(play: Play, against: Character | None) -> list[Option]:
    """List who could be a side of a contest, with the foes of `against` first."""
    cast = play.table.characters
    others = (option for option in characters(play, against) if cast[option.id] is not against)
    return [option for option in others if cast[option.id].takes_turns and play.table.up(cast[option.id])]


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
    """All that a turn's menus offer one character, or one group."""

    character: Acting
    name: str
    others: list[Option]  # The targets of an attack.
    foes: list[Option]  # Whom it may Defend against.
    weapons: list[Option]
    held: str  # The default weapon against the first target.
    rollable: list[Option]
    vehicles: list[Option]  # Those that it could board.
    sheltered: bool  # It is in cover, or aboard a vehicle.
    apart: list[Option]  # Whom it can move away from: all who do not ride with it.
    toward: list[Option]  # Those of `apart` who stand somewhere else.
    contest: str | None  # The skill of a contest in which it is due to roll.
    abilities: list[Option]
    results: dict[str, str]  # What each ability does, by its name.
    items: list[Option]  # Those that it can use.
    unloaded: list[str]
    stowed: list[str]
    area: list[str]  # The weapons that may attack several.
    members: list[Option]  # Its group, if it has one here.


def for_turn(play: Play, who: Character, *, whole_group: bool = False) -> TurnOptions:
    """Gather what a character can do on its turn or, if `whole_group`, what its group can do together."""
    table = play.table
    mates = [c for c in groups.mates(table, play.encounter, who) if table.able(c)] if play.is_gm else []
    acting = mates if whole_group and len(mates) > 1 else [who]
    if who not in acting:
        who = acting[0]
    others = _other_combatants(play, who, acting)
    targets = _vehicles_first(play, acting, others)
    band = positions.range_between(play.encounter, who, table.characters[targets[0].id]) if targets else None
    working = [o for o in others if table.able(table.characters[o.id])]
    vehicles = [replace(o, mark="") for o in working if table.characters[o.id].kind == "vehicle"]
    riding = {c.id for c in positions.convoy(table, who)}
    places = {play.combatant(member).position for member in acting}
    apart = [replace(o, mark="") for o in others if o.id not in riding]
    return TurnOptions(
        character=WholeGroup(who.id) if len(acting) > 1 else who.id,
        name=groups.name_of(acting),
        others=targets,
        foes=_to_defend_against(play, who, others),
        weapons=_group_weapons(play, acting) if len(acting) > 1 else weapons(play, who),
        held=attacks.default_weapon(table, who, band or Range.LONG).name,
        rollable=rollable(play, who),
        vehicles=vehicles if who.aboard is None else [],
        sheltered=who.aboard is not None or play.combatant(who).cover is not None,
        apart=apart,
        toward=[o for o in apart if places != {play.encounter.combatants[o.id].position}],
        contest=contests.due(table, play.channel, who),
        abilities=abilities(play, who),
        results={
            ability.name: sentences.ability_sentence(ability, play.ruleset) or excerpt(ability.text)
            for ability in who.sheet.abilities
        },
        items=[
            Option(item.name, sentences.trait(item, play.ruleset))
            for item in who.sheet.other_traits
            if item.use and item.count != 0 and not item.stowed
        ],
        unloaded=[weapon.name for _, weapon in readying.unloaded(table, who)],
        stowed=[weapon.name for _, weapon in readying.arms(table, who) if weapon.stowed],
        area=[weapon.name for _, weapon in readying.arms(table, who) if weapon.area and weapon.at_hand],
        members=[Option(c.name, f"({health.exact(c)})", c.id) for c in mates] if len(mates) > 1 else [],
    )


def _other_combatants(play: Play, who: Character, acting: list[Character]) -> list[Option]:
    """List the living who are not acting. One is out of range only if it is so for all who act."""
    acting_ids = {member.id for member in acting}
    found = []
    for option in characters(play, who):
        other = play.table.characters[option.id]
        if play.combatant_or_none(other.id) and other.id not in acting_ids and not other.dead:
            mark = _range_mark(play, acting, other) if option.mark == OUT_OF_RANGE else option.mark
            found.append(replace(option, mark=mark))
    return found


def _to_defend_against(play: Play, who: Character, others: list[Option]) -> list[Option]:
    """List the foes, or everyone if there is none. Those who cannot attack before Defend lapses come last."""
    cast = play.table.characters
    foes = [o for o in others if cast[o.id].side != who.side and cast[o.id].takes_turns]
    found = []
    for option in foes or others:
        too_late = not option.mark and stances.spent_for_the_round(
            play.table, play.encounter, cast[option.id]
        )
        found.append(replace(option, mark="has acted") if too_late else option)
    return sorted(found, key=lambda option: bool(option.mark))

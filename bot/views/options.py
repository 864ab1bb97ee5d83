"""What a viewer can choose from, for autocomplete and menus, with what helps to choose."""

from bot.rules.checks import contests, modifiers
from bot.rules.combat import attacks, stances
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import STATS, Range
from bot.rules.model.values import Value, replace
from bot.rules.turns import positions
from bot.views import health


class Option(Value, frozen=True):
    """A name to submit, a hint to show after it, and for a character its id and any `mark` of warning."""

    name: str
    hint: str = ""
    id: int = 0
    mark: str = ""


def rollable(play: Play, who: Character | None) -> list[Option]:
    """List skills and stats with a character's rating, its own skills first and best first."""
    if who is None or (who.npc and not play.is_gm):
        known = lookup.known(play.table, play.viewer).values()
        custom = [name for c in known if play.is_gm or not c.npc for name in c.sheet.skills]
        return [Option(name, STATS.get(name, "")) for name in dict.fromkeys([*custom, *Sheet().rollable()])]
    names = sorted(
        who.sheet.rollable(), key=lambda name: (name not in who.sheet.skills, -who.sheet.rank(name))
    )
    return [Option(name, play.ruleset.rating(modifiers.rate(play.table, who, name))) for name in names]


traits = rollable  # The first release's name.


def best(play: Play, who: Character) -> list[Option]:
    """Give the two checks to offer on a character's own card."""
    return rollable(play, who)[:2]


def weapons(play: Play, who: Character) -> list[Option]:
    """List what a character can attack with."""
    return [
        Option(weapon.name, play.ruleset.rating(modifiers.rate(play.table, who, weapon.skill, None, weapon)))
        for weapon in attacks.armoury(play.table, who)
    ]


def characters(play: Play, around: Character | None = None) -> list[Option]:
    """List whom the caller knows of: this encounter's first, and `around`'s foes before friends."""
    encounter, options = play.table.encounters.get(play.channel), []
    known = sorted(
        lookup.known(play.table, play.viewer).items(),
        key=lambda each: (
            play.combatant_or_none(each[1].id) is None,
            not play.table.able(each[1]),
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


def _friendly(one: Character, other: Character) -> bool:
    return other.side == one.side or other.id == one.aboard


def _mark(play: Play, around: Character, who: Character) -> str:
    """Say in a word why someone is an unlikely target."""
    if not play.table.able(who):
        return "down"
    if who.id == around.aboard:
        return "own vehicle"
    if not who.takes_turns:
        return who.kind
    if _friendly(around, who):
        return "ally"
    return (
        "out of range"
        if positions.range_between(play.table.encounters.get(play.channel), around, who) is None
        else ""
    )


class TurnOptions(Value, frozen=True):
    """All that a turn's menus offer one character. `sheltered` means in cover or aboard.

    `apart` do not travel with it, `toward` stand elsewhere, and `contest` is the skill of one that is due.
    """

    character: int
    name: str
    others: list[Option]
    foes: list[Option]
    weapons: list[Option]
    rollable: list[Option]
    vehicles: list[Option]
    sheltered: bool
    apart: list[Option]
    toward: list[Option]
    contest: str | None


def for_turn(play: Play, who: Character) -> TurnOptions:
    """Gather a character's options on its turn."""
    table = play.table
    here = [o for o in characters(play, who) if play.combatant_or_none(o.id) and o.id != who.id]
    others = [option for option in here if not table.characters[option.id].dead]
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
    riding, place = {c.id for c in positions.convoy(table, who)}, play.combatant(who).position
    apart = [replace(o, mark="") for o in others if o.id not in riding]
    return TurnOptions(
        who.id,
        who.name,
        others,
        sorted(foes, key=lambda option: bool(option.mark)),
        weapons(play, who),
        rollable(play, who),
        vehicles,
        sheltered=who.aboard is not None or play.combatant(who).cover is not None,
        apart=apart,
        toward=[o for o in apart if play.encounter.combatants[o.id].position != place],
        contest=contests.due(table, play.channel, who),
    )

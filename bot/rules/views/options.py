"""What a viewer can choose from, for autocomplete and menus, with what helps to choose."""

from bot.rules import attacks, attempts, cast, ground
from bot.rules.base import Value
from bot.rules.play import Play
from bot.rules.sheet import RANGES, STATS, Sheet
from bot.rules.state import Character
from bot.rules.views import health


class Option(Value, frozen=True):
    """A name to submit, a hint to show after it, and a character's id where it is one."""

    name: str
    hint: str = ""
    id: int = 0


def traits(play: Play, who: Character | None) -> list[Option]:
    """List skills and stats with a character's rating, its own skills first and best first."""
    if who is None or (who.npc and not play.is_gm):
        known = cast.known(play.table, play.viewer).values()
        custom = [name for c in known if play.is_gm or not c.npc for name in c.sheet.skills]
        return [Option(name, STATS.get(name, "")) for name in dict.fromkeys([*custom, *Sheet().traits()])]
    names = sorted(who.sheet.traits(), key=lambda name: (name not in who.sheet.skills, -who.sheet.rank(name)))
    return [Option(name, play.ruleset.rating(attempts.rate(play.table, who, name))) for name in names]


def best(play: Play, who: Character) -> list[Option]:
    """Give the two checks to offer on a character's own card."""
    return traits(play, who)[:2]


def weapons(play: Play, who: Character) -> list[Option]:
    """List what a character can attack with."""
    return [
        Option(weapon.name, play.ruleset.rating(attempts.rate(play.table, who, weapon.skill, None, weapon)))
        for weapon in attacks.armoury(play.table, who)
    ]


def characters(play: Play, around: Character | None = None) -> list[Option]:
    """List whom the caller knows of: this encounter's first, and `around`'s foes before friends."""
    encounter, options = play.table.encounters.get(play.channel), []
    known = sorted(
        cast.known(play.table, play.viewer).items(),
        key=lambda each: (
            play.combatant_or_none(each[1].id) is None,
            not play.table.able(each[1]),
            around is not None and each[1].side == around.side,
        ),
    )
    for name, who in known:
        hints = [health.exact(who) if play.is_gm else health.condition(who)]
        if around and (band := ground.band(encounter, around, who)) != 0:
            hints.append("out of range" if band is None else RANGES[band])
        options.append(Option(name, f"({', '.join(hints + ['hidden'] * who.hidden)})", who.id))
    return options


class TurnOptions(Value, frozen=True):
    """All that a turn's menus offer one character. `sheltered` means in cover or aboard."""

    character: int
    name: str
    others: list[Option]
    foes: list[Option]
    weapons: list[Option]
    traits: list[Option]
    vehicles: list[Option]
    sheltered: bool


def for_turn(play: Play, who: Character) -> TurnOptions:
    """Gather a character's options on its turn."""
    table = play.table
    here = [o for o in characters(play, who) if play.combatant_or_none(o.id) and o.id != who.id]
    others = [option for option in here if not table.characters[option.id].dead]
    vehicles = [o for o in others if table.characters[o.id].kind == "vehicle" and who.aboard is None]
    foes = [o for o in others if (c := table.characters[o.id]).side != who.side and c.takes_turns]
    sheltered = who.aboard is not None or play.combatant(who).cover is not None
    return TurnOptions(
        who.id, who.name, others, foes or others, weapons(play, who), traits(play, who), vehicles, sheltered
    )

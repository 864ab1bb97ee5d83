"""What each kind of check says above and below its rolls."""

from typing import NamedTuple, assert_never

from bot.rules.checks import opposed
from bot.rules.model.checks import (
    Ask,
    Attack,
    Blow,
    Check,
    Contest,
    Hit,
    Opposition,
    PlainCheck,
    Surprise,
    Timing,
)
from bot.rules.model.rolls import Roller, spelled
from bot.rules.model.table import Table
from bot.rules.model.viewer import Viewer
from bot.rules.rulesets import ruleset_of
from bot.views import health


class Heading(NamedTuple):
    """A check's own part of its card."""

    title: tuple[str, ...]
    details: tuple[str, ...] = ()
    result: tuple[str, ...] = ()
    timing: Timing | None = None


def name_of(table: Table, who: Roller) -> str:
    """Give what a roller is called by now."""
    character = table.characters.get(who.character or 0)
    return character.name if character else who.name


def heading(table: Table, check: Check, viewer: Viewer) -> Heading:
    """Give a check's title, details and result, without whatever this viewer may not see."""
    first = check.seats[0]
    match check:
        case PlainCheck():
            return Heading((name_of(table, first.who), first.what), timing=check.timing)
        case Surprise():
            return Heading(
                ("Surprise", name_of(table, first.who), first.what), _secrecy(table, check, viewer)
            )
        case Ask():
            shown = (f"{ruleset_of(table).difficulty_name} {check.difficulty}",)
            title = ("Reaction Roll" if check.reaction else "Roll", check.topic)
            return Heading(title, _secrecy(table, check, viewer) or shown)
        case Attack():
            return _attack(table, check, viewer)
        case Opposition():
            return _opposition(table, check)
        case Contest():
            return _contest(table, check)
    assert_never(check)


def _secrecy(table: Table, check: Check, viewer: Viewer) -> tuple[str, ...]:
    return (f"The {ruleset_of(table).difficulty_name} is secret",) if check.secret and not viewer.gm else ()


def _attack(table: Table, attack: Attack, viewer: Viewer) -> Heading:
    target, ruleset = name_of(table, attack.target), ruleset_of(table)
    working = spelled(attack.terms).removeprefix(" + ").strip()
    known = viewer.gm or attack.target.player is not None
    defence = f"{ruleset.difficulty_name}: {working}" if known else f"against {attack.defence}"
    return Heading(
        (f"{name_of(table, attack.seats[0].who)} attacks {target}", attack.weapon.name),
        (f"{attack.distance} range · {defence}",),
        _hit(attack.hit, target, ruleset.gm, npc=attack.target.player is None) if attack.hit else (),
    )


def _hit(hit: Hit, target: str, gm: str, *, npc: bool) -> tuple[str, ...]:
    match hit.blow:
        case Blow.FATED:
            return (f"The {gm} assigns the damage, with `/damage`.",)
        case Blow.INCORPOREAL:
            return (f"No damage: {target} is incorporeal.",)
        case Blow.NO_TRACK:
            return (f"No damage: {health.lacking(target, hit.track)}.",)
        case Blow.DAMAGE:
            taken = health.damage(hit.amount, hit.amount if npc else hit.lost, hit.track)
            return (f"{taken}: {hit.working}", f"{target}: {health.after_hit(hit, npc=npc)}")
    assert_never(hit.blow)


def _opposition(table: Table, check: Opposition) -> Heading:
    names, result = [name_of(table, seat.who) for seat in check.seats], None
    if check.done and opposed.margin(table, check) is None:
        result = "Called off"
    elif check.done:
        winner = opposed.winner(table, check)
        result = "Stand-off" if winner is None else f"{names[winner]} wins"
    return Heading(
        ("Opposing check", " vs ".join(names)), result=(result,) if result else (), timing=check.timing
    )


def _contest(table: Table, contest: Contest) -> Heading:
    names = [name_of(table, seat.who) for seat in contest.seats]
    title = ("Contest", " vs ".join(names))
    if contest.withdrawn is not None:
        return Heading(title, result=(f"{names[contest.withdrawn]} backs out",))
    return Heading(title, result=() if contest.winner is None else (f"{names[contest.winner]} wins",))

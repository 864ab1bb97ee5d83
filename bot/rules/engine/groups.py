"""NPCs who act together: who they are, and one action taken by all of them (G1)."""

import functools
import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Concatenate, ParamSpec

from msgspec import structs

from bot.rules.engine import lookup
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.checks import Shared
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import CheckChanged, Escaped, Event, GroupRolled, Report
from bot.rules.model.facts.audiences import ForCaller
from bot.rules.model.names import fold
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, replace

P = ParamSpec("P")


def name_of(members: Sequence[Character]) -> str:
    """Name some members of a group by how many they are."""
    return members[0].name if len(members) == 1 else f"{members[0].family} ×{len(members)}"


def called(member: Character) -> str:
    """Name a member's group."""
    return f"{member.family} group"


def whose(acting: Sequence[Character]) -> str | None:
    """Name whoever acts: one character, or a group."""
    return called(acting[0]) if len(acting) > 1 else acting[0].name if acting else None


def turn_name(table: Table, encounter: Encounter) -> str | None:
    """Say whose turn it is, as the table may know it. None is nobody's, or a hidden NPC's."""
    members = (table.characters[key] for key in (encounter.turn.members if encounter.turn else ()))
    return whose([member for member in members if not member.hidden])


def mates(table: Table, encounter: Encounter | None, who: Character) -> list[Character]:
    """List a character's group in the order of their numbers: those in its encounter, if it is in one."""
    acting = encounter.turn.members if encounter and encounter.turn else ()
    sharing = acting if who.id in acting else (who.id,)  # Those parted on their turn finish it together.
    if who.group is None:
        return [table.characters[key] for key in sorted(sharing)]
    near = encounter.combatants if encounter and who.id in encounter.combatants else table.characters
    return [c for key in sorted(near) if (c := table.characters[key]).group == who.group or key in sharing]


def meant(play: Play, ref: Ref | None) -> list[Character]:
    """List the group that acts: the one named, or with no name the one whose turn it is. It may be none."""
    if not play.is_gm or (isinstance(ref, int) and ref > 0):
        return []
    encounter = play.table.encounters.get(play.channel)
    who = play.own_or_none(ref if isinstance(ref, int) else None)
    if isinstance(ref, str):
        known = lookup.known(play.table, play.viewer)
        named = [c for c in known.values() if c.group and fold(c.family) == fold(ref)]
        if not named or any(fold(name) == fold(ref) for name in known):
            return []
        if who not in named:
            here = [c for c in named if play.combatant_or_none(c.id)] or named
            who = here[0] if len({c.group for c in here}) == 1 else None
    found = mates(play.table, encounter, who) if who else []
    if who and isinstance(ref, str):
        found = [c for c in found if c.group == who.group]
    return found if len(found) > 1 else []


def each(play: Play, members: Iterable[Character], step: Callable[[Character], object]) -> None:
    """Have every member who can take a step. If the rules stop them all, a GM is warned as for one."""
    refusal = None
    able = [member for member in members if play.table.able(member)]
    for strict in (True, False):
        refusals = []
        with told_as_one(play):
            for member in able:
                refusals.append(play.attempt(functools.partial(step, member), strict=strict))
                if not strict and refusals[-1] is None:
                    play.waive_rules()  # The GM's yes for the first member stands for the rest.
        if None in refusals:
            return
        refusal = next(iter(refusals), None)
    raise refusal or RuleError("Nobody in that group can act. Heal one, or end the turn.")


@contextmanager
def told_as_one(play: Play) -> Iterator[None]:
    """Tell what a group's members do meanwhile as the group's."""
    start = len(play.events)
    yield
    play.events[start:] = _as_one(_one_escape_each(play.table, play.events[start:]))


def together(move: Callable[Concatenate[Play, P], None]) -> Callable[Concatenate[Play, P], None]:
    """Let a move's `character` be a group, for whose every member it is then made."""
    signature = inspect.signature(move)
    place = list(signature.parameters).index("character") - 1

    @functools.wraps(move)
    def for_all(play: Play, /, *args: P.args, **kwargs: P.kwargs) -> None:
        named: Any = args[place] if len(args) > place else kwargs.get("character")
        if not (members := meant(play, named)):
            move(play, *args, **kwargs)
            return
        given = signature.bind(play, *args, **kwargs).arguments
        loose: Callable[..., None] = move
        each(play, members, lambda member: loose(**given | {"character": member.id}))

    return for_all


def _one_escape_each(table: Table, events: Sequence[Report | Event]) -> Iterator[Report | Event]:
    """Offer once to let a group go, and apart for its hidden members."""
    offered = set()
    for event in events:
        if isinstance(event, Escaped) and (who := table.characters[event.character]).group:
            if (who.group, who.hidden) in offered:
                continue
            offered.add((who.group, who.hidden))
        yield event


def _as_one(events: Iterable[Report | Event]) -> list[Report | Event]:
    """Put the members' rolls on one card, and tell once what several did alike. The hidden stay apart."""
    rolls: dict[bool, list[CheckChanged]] = {False: [], True: []}
    alike: dict[object, list[Report]] = {}
    kept: list[Report | Event] = []
    for event in events:
        if isinstance(event, CheckChanged) and not isinstance(event.check, Shared):
            rolls[event.check.private].append(event)
        elif isinstance(event, Report) and (key := _likeness(event)):
            kept += [] if key in alike else [event]
            alike.setdefault(key, []).append(event)
        else:
            kept.append(event)
    merged = {id(same[0]): _merged(same) for same in alike.values()}
    cards = [
        same[0] if len(same) == 1 else GroupRolled(tuple(e.check for e in same))
        for same in rolls.values()
        if same
    ]
    return [*cards, *(merged.get(id(event), event) for event in kept)]


def _likeness(report: Report) -> object:
    """Give what two members' facts share if they can be told as one: all but who did it."""
    fields = structs.asdict(report.fact)
    if isinstance(report.fact, ForCaller):
        return type(report.fact)
    if isinstance(who := fields.pop("who", None), Character) and who.group:
        return (
            type(report.fact),
            who.group,
            report.only,
            repr([getattr(value, "id", value) for value in fields.values()]),
        )
    return None


def _merged(same: list[Report]) -> Report:
    first: Any = same[0].fact
    if len(same) == 1 or isinstance(first, ForCaller):
        return same[0]
    members = [structs.asdict(report.fact)["who"] for report in same]
    about = tuple(dict.fromkeys(key for report in same for key in report.about))
    fact = structs.replace(first, who=replace(first.who, name=name_of(members)))
    return replace(same[0], fact=fact, about=about)

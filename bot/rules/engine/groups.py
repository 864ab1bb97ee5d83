"""Groups: numbered NPCs, such as Guard 1 to Guard 5, who share a turn and act together (G1).

A group's action is the same move made once for each member. The results are then merged, so that the table
sees one card.
"""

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
from bot.rules.model.events import CheckChanged, Cue, Escaped, GroupRolled, Report
from bot.rules.model.facts.audiences import ForCaller
from bot.rules.model.names import fold
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, replace

P = ParamSpec("P")


def name_of(members: Sequence[Character]) -> str:
    """Name some members of a group: `Guard 2` for one, and `Guard ×3` for several."""
    return members[0].name if len(members) == 1 else f"{members[0].family} ×{len(members)}"


def called(member: Character) -> str:
    """Name the group that a member belongs to: `Guard group`."""
    return f"{member.family} group"


def whose(acting: Sequence[Character]) -> str | None:
    """Name whoever acts: a group, one character, or None for nobody."""
    if len(acting) > 1:
        return called(acting[0])
    return acting[0].name if acting else None


def turn_name(table: Table, encounter: Encounter) -> str | None:
    """Name whose turn it is, for players to read. Give None if it is nobody's, or a hidden NPC's."""
    members = (table.characters[key] for key in (encounter.turn.members if encounter.turn else ()))
    return whose([member for member in members if not member.hidden])


def mates(table: Table, encounter: Encounter | None, who: Character) -> list[Character]:
    """List a character and those who act with it, in the order of their ids.

    If it is in the encounter, members outside the encounter are left out. NPCs who are ungrouped during
    their shared turn still finish that turn together.
    """
    on_turn = encounter.turn.members if encounter and encounter.turn else ()
    sharing_turn = on_turn if who.id in on_turn else (who.id,)
    if who.group is None:
        return [table.characters[key] for key in sorted(sharing_turn)]
    nearby = encounter.combatants if encounter and who.id in encounter.combatants else table.characters
    candidates = (table.characters[key] for key in sorted(nearby))
    return [other for other in candidates if other.group == who.group or other.id in sharing_turn]


def meant(play: Play, ref: Ref | None) -> list[Character]:
    """List the members of the group that `ref` stands for. The list is empty if it means one character.

    Only a GM acts for a group. They refer to it by its members' shared name (`Guard`), by a `WholeGroup`, or
    by naming nobody while it has the turn. A plain id always means one character.
    """
    if not play.is_gm or isinstance(ref, int):
        return []
    who = _member_of_named_group(play, ref) if isinstance(ref, str) else play.own_or_none(ref)
    if who is None:
        return []
    members = mates(play.table, play.table.encounters.get(play.channel), who)
    if isinstance(ref, str):
        members = [member for member in members if member.group == who.group]
    return members if len(members) > 1 else []


def _member_of_named_group(play: Play, name: str) -> Character | None:
    """Find a member of the group that is called `name`, unless that is also one character's whole name.

    Of several such groups, take the one that is acting, or else the only one in this encounter.
    """
    known = lookup.known(play.table, play.viewer)
    key = fold(name)
    named = [who for who in known.values() if who.group and fold(who.family) == key]
    if not named or any(fold(label) == key for label in known):
        return None
    acting = play.own_or_none(None)
    if acting in named:
        return acting
    here = [who for who in named if play.combatant_or_none(who.id)] or named
    return here[0] if len({who.group for who in here}) == 1 else None


def each(play: Play, members: Iterable[Character], step: Callable[[Character], object]) -> None:
    """Call `step` for each member who can act, and merge the results. A member who is refused is skipped.

    The first pass holds the members to the rules, as it would a player. Only if that stops all of them does a
    second pass let the GM break the rules. If that fails too, the first member's refusal is raised.
    """
    able = [member for member in members if play.table.able(member)]
    if not able:
        raise RuleError("Nobody in that group can act. Heal one, or end the turn.")
    for strict in (True, False):
        refusals = []
        with told_as_one(play):
            for member in able:
                if refusal := play.attempt(functools.partial(step, member), strict=strict):
                    refusals.append(refusal)
                elif not strict:
                    play.waive_rules()  # The GM agreed for this member, so do not ask again for the rest.
        if len(refusals) < len(able):
            return
    raise refusals[0]


@contextmanager
def told_as_one(play: Play) -> Iterator[None]:
    """Merge what is reported inside the block, so that the members' actions read as one by the group."""
    start = len(play.events)
    yield
    play.events[start:] = _merge_events(_one_escape_each(play.table, play.events[start:]))


def together(move: Callable[Concatenate[Play, P], None]) -> Callable[Concatenate[Play, P], None]:
    """Decorate a move for one character, so that its `character` argument may also name a group.

    The move is then made once for each member, as `each` describes.
    """
    signature = inspect.signature(move)
    index = list(signature.parameters).index("character") - 1  # In `args`, which leaves out `play`.

    @functools.wraps(move)
    def for_all(play: Play, /, *args: P.args, **kwargs: P.kwargs) -> None:
        named: Any = args[index] if len(args) > index else kwargs.get("character")
        if not (members := meant(play, named)):
            move(play, *args, **kwargs)
            return
        given = signature.bind(play, *args, **kwargs).arguments
        untyped_move: Callable[..., None] = move
        each(play, members, lambda member: untyped_move(**given | {"character": member.id}))

    return for_all


def _one_escape_each(table: Table, events: Sequence[Report | Cue]) -> Iterator[Report | Cue]:
    """Keep one `Escaped` for a group's visible members and one for its hidden ones, as each is a button."""
    offered = set()
    for event in events:
        if isinstance(event, Escaped) and (who := table.characters[event.character]).group:
            if (who.group, who.hidden) in offered:
                continue
            offered.add((who.group, who.hidden))
        yield event


def _merge_events(events: Iterable[Report | Cue]) -> list[Report | Cue]:
    """Put the members' rolls on one card, and merge reports that differ only in who acted.

    Private rolls, which are those of hidden members, get a card of their own.
    """
    public_rolls: list[CheckChanged] = []
    private_rolls: list[CheckChanged] = []
    alike: dict[object, list[Report]] = {}
    kept: list[Report | Cue] = []
    for event in events:
        if isinstance(event, CheckChanged) and not isinstance(event.check, Shared):
            rolls = private_rolls if event.check.private else public_rolls
            rolls.append(event)
        elif isinstance(event, Report) and (key := _merge_key(event)):
            if key not in alike:
                kept.append(event)  # The merged report takes the place of the first.
            alike.setdefault(key, []).append(event)
        else:
            kept.append(event)
    merged = {id(reports[0]): _merge_reports(reports) for reports in alike.values()}
    cards = [_one_card(rolls) for rolls in (public_rolls, private_rolls) if rolls]
    return [*cards, *(merged.get(id(event), event) for event in kept)]


def _one_card(rolls: list[CheckChanged]) -> Cue:
    return rolls[0] if len(rolls) == 1 else GroupRolled(tuple(roll.check for roll in rolls))


def _merge_key(report: Report) -> object:
    """Give a key that is equal for reports that can be merged, or None if this one cannot be."""
    if isinstance(report.fact, ForCaller):
        return type(report.fact)
    fields = structs.asdict(report.fact)
    who = fields.pop("who", None)
    if not (isinstance(who, Character) and who.group):
        return None
    other_fields = repr([getattr(value, "id", value) for value in fields.values()])
    return (type(report.fact), who.group, report.only, other_fields)


def _merge_reports(reports: list[Report]) -> Report:
    """Give the first report, with its subject renamed to stand for all: `Guard ×3 takes cover`."""
    first: Any = reports[0].fact
    if len(reports) == 1 or isinstance(first, ForCaller):
        return reports[0]
    members = [structs.asdict(report.fact)["who"] for report in reports]
    about = tuple(dict.fromkeys(key for report in reports for key in report.about))
    fact = structs.replace(first, who=replace(first.who, name=name_of(members)))
    return replace(reports[0], fact=fact, about=about)

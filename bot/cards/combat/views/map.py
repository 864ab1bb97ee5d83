"""Who stands where on the line, as one viewer may see it. For players, a hidden NPC leaves no trace."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from bot.cards.health import views as health
from bot.rules.engine import lookup
from bot.rules.model.character import Character, Health, Side
from bot.rules.model.encounter import Encounter
from bot.rules.model.stats import Track
from bot.rules.model.table import Table
from bot.rules.model.values import Value
from bot.rules.model.viewer import Viewer
from bot.rules.rulesets import ruleset_of
from bot.rules.turns import positions

STEPS = {Health.UNHURT: 1.0, Health.HURT: 2 / 3, Health.BADLY_HURT: 1 / 3}
"""How full a health bar is for a viewer who may not see the numbers. Any other state is an empty bar."""


class Member(Value, frozen=True):
    """One combatant's health. `share` is how full its bar is: by its worst track, or else by `STEPS`."""

    state: Health
    share: float


class Token(Value, frozen=True):
    """One combatant, or those of a group who stand together. `convoy` is the vehicle that it is or rides."""

    name: str
    side: Side
    position: int
    members: tuple[Member, ...]
    health: str
    conditions: tuple[str, ...] = ()
    convoy: str | None = None
    npc: bool = False
    hidden: bool = False
    acting: bool = False
    character: int = 0  # The first of its members, whose portrait it shows.


class MapView(Value, frozen=True):
    """The line, lowest place first. Ranges count from `origin`, which is where `measured_from` stands."""

    id: int
    round: int
    whose_turn: str | None
    measured_from: str | None
    origin: int | None
    tokens: tuple[Token, ...]


def apart(table: Table, encounter: Encounter, viewer: Viewer) -> bool:
    """Tell whether those whom a viewer may see stand at more than one place."""
    return (
        len({encounter.combatants[key].position for key in visible_combatants(table, encounter, viewer)}) > 1
    )


def view(table: Table, encounter: Encounter, viewer: Viewer) -> MapView:
    """Give the map. Ranges are from whoever is seen to act, or else from the viewer's own character."""
    seen = visible_combatants(table, encounter, viewer)
    acting = _acting(table, encounter, seen, viewer)
    centre = acting[0] if acting else _own(table, encounter, viewer)
    convoys = _convoys(table, seen, viewer)
    together: dict[object, list[Character]] = defaultdict(list)
    for who in sorted(seen.values(), key=lambda c: (c.kind != "vehicle", c.side == "npcs", c.npc, c.id)):
        place = encounter.combatants[who.id].position
        alike = (who.group, place, who.side, who.hidden, convoys.get(who.id))
        together[who.id if who.group is None else alike].append(who)
    tokens = [_token(table, encounter, each, convoys, acting, viewer) for each in together.values()]
    whose = _name(acting) if acting else ruleset_of(table).gm
    return MapView(
        encounter.id,
        encounter.round,
        whose if encounter.turn else None,
        centre.name if centre else None,
        encounter.combatants[centre.id].position if centre else None,
        tuple(sorted(tokens, key=lambda token: token.position)),
    )


def visible_combatants(table: Table, encounter: Encounter, viewer: Viewer) -> dict[int, Character]:
    everyone = (table.characters[key] for key in encounter.combatants)
    return {who.id: who for who in everyone if viewer.gm or not who.hidden}


def _own(table: Table, encounter: Encounter, viewer: Viewer) -> Character | None:
    if viewer.user is None:
        return None
    own = [lookup.playing(table, viewer.user, encounter.channel), *lookup.owned(table, viewer.user)]
    return next((c for c in own if c and c.id in encounter.combatants), None)


def _convoys(table: Table, seen: dict[int, Character], viewer: Viewer) -> dict[int, str]:
    """Map each visible rider, and each vehicle that has one, to the vehicle's name."""
    found = {}
    for who in seen.values():
        if (vehicle := positions.vehicle_of(table, who)) and (viewer.gm or not vehicle.hidden):
            found[who.id] = found[vehicle.id] = vehicle.name
    return found


def _acting(
    table: Table, encounter: Encounter, seen: dict[int, Character], viewer: Viewer
) -> list[Character]:
    """List who is seen to act: on a fired Delay, or else on this turn. Of a group, the able come first."""
    on_turn = [seen[key] for key in encounter.turn.members if key in seen] if encounter.turn else []
    first = next((c for c in lookup.fired(table, encounter, viewer) if c not in on_turn), None)
    found = [first] if first else on_turn
    shared = {c.group for c in found if c.group is not None}
    found = [c for c in seen.values() if c.group in shared or c in found]
    return sorted(found, key=lambda c: (not table.able(c), c.id))


def _name(members: Sequence[Character]) -> str:
    """Call several by the name that they share, without their numbers."""
    return members[0].name if len(members) == 1 else members[0].family


def _token(
    table: Table,
    encounter: Encounter,
    members: list[Character],
    convoys: dict[int, str],
    acting: list[Character],
    viewer: Viewer,
) -> Token:
    first = members[0]
    exact = health.sees_numbers(viewer, first)
    return Token(
        _name(members),
        first.side,
        encounter.combatants[first.id].position,
        tuple(Member(c.health, _share(c) if exact else STEPS.get(c.health, 0)) for c in members),
        _health(members, exact=exact),
        tuple(dict.fromkeys(name for c in members for name in _conditions(table, encounter, c))),
        convoys.get(first.id),
        first.npc,
        first.hidden,
        any(first is c for c in acting),
        first.id,
    )


def _share(who: Character) -> float:
    shares = (who.track(track) / most for track in Track if (most := who.maximum(track)))
    return 0 if who.dead else max(0, min([1, *shares]))


def _health(members: list[Character], *, exact: bool) -> str:
    if len(members) == 1:
        return health.exact(members[0]) if exact else health.word(members[0])
    if exact:
        return f"{Track.BODY} {', '.join(str(c.track(Track.BODY)) for c in members)}"
    counts = Counter(c.health for c in members)
    if len(counts) == 1:
        return health.word(members[0])
    return ", ".join(
        f"{counts[state]} {state}" for state in Health if counts[state] and state != Health.UNHURT
    )


def _conditions(table: Table, encounter: Encounter, who: Character) -> list[str]:
    found = list(dict.fromkeys(effect.condition.value for effect in who.effects if effect.condition))
    if table.doomed(who.id):
        found.append("Kill Switch")
    if encounter.combatants[who.id].cover is not None:
        found.append("in cover")
    return found

"""An encounter as one viewer may see it. For players, a hidden NPC is only the GM's turn."""

from collections.abc import Collection

from bot.cards.checks.views import checks
from bot.cards.combat.views import rows
from bot.cards.combat.views import turn as turn_view
from bot.cards.combat.views.map import apart
from bot.cards.combat.views.rows import Row
from bot.cards.combat.views.turn import TurnView
from bot.cards.common.option import Option
from bot.rules.checks import contests
from bot.rules.engine import groups, lookup
from bot.rules.health import turn_saves
from bot.rules.model.character import TURNLESS, Character
from bot.rules.model.checks import Ask, Contest
from bot.rules.model.encounter import Combatant, Encounter
from bot.rules.model.table import Table
from bot.rules.model.values import UserId, Value
from bot.rules.model.viewer import PUBLIC, Viewer
from bot.rules.rulesets import ruleset_of
from bot.rules.turns.initiative import in_order

MAX_CONTESTS = 3
MAX_ROWS = 15
LEAD_IN = 2
"""How many rows a cut order shows before whoever is acting."""


class TurnCardView(Value, frozen=True):
    """The turn card. `turn` is the turn's id, or 0 while joining or when nobody can act.

    `interrupting` names who acts on a fired Delay, and `paused` those whose dice wait for Focus.
    `before` and `after` count the combatants that `rows` leaves out.
    """

    id: int
    social: bool
    round: int
    turn: int
    gm: str
    rows: tuple[Row, ...]
    acting: str | None = None
    player: UserId | None = None
    ping: UserId | None = None
    away: bool = False
    budget: str | None = None
    delays: bool = False
    latecomers: bool = False
    advice: str | None = None
    interrupting: str | None = None
    contests: tuple[checks.CheckView, ...] = ()
    contest_due: bool = False
    paused: tuple[str, ...] = ()
    before: int = 0
    after: int = 0
    mover: TurnView = TurnView()
    fortitude: tuple[Option, ...] = ()
    undecided: tuple[Option, ...] = ()
    apart: bool = False  # Not everyone stands at one place, so there is a map to see.
    halted: bool = False  # Someone has asked the table to stop.


def view(table: Table, encounter: Encounter, viewer: Viewer, *, whole: bool = True) -> TurnCardView:
    """Give the board, without whatever this viewer may not see. Unless `whole`, a long order is cut."""
    seen = {key: c for key in encounter.combatants if not (c := table.characters[key]).hidden or viewer.gm}
    turn, gm = encounter.turn, ruleset_of(table).gm
    on_turn = [seen[key] for key in turn.members if key in seen] if turn else []
    acting, combatants = next(iter(on_turn), None), _listed(encounter, seen, viewer)
    fired = [c for c in lookup.fired(table, encounter, viewer) if c not in on_turn]
    interrupting = [c for c in fired if c is fired[0] or (c.group and c.group == fired[0].group)]
    movers = interrupting or on_turn
    mover = next(iter(movers), None)
    entries = [[c] for c in combatants] if whole else _by_group(combatants, seen)
    cut = not whole and len(entries) > MAX_ROWS
    start = max(0, _now(encounter, entries, seen, mover) - LEAD_IN) if cut else 0
    drawn = tuple(
        _row(table, encounter, entry, seen, movers, viewer)
        for entry in entries[start:][: MAX_ROWS if cut else None]
    )
    cards = [c for c in table.checks.values() if c.channel == encounter.channel and not (c.over or c.private)]
    tugs = [c for c in cards if isinstance(c, Contest) and any(s.who.character in seen for s in c.seats)]
    paused = [s for c in cards if not isinstance(c, Ask) for s in c.seats if s.roll and s.roll.paused]
    player = acting.player if acting else None
    present = None if player in table.away else player
    holder = present or (encounter.gm if encounter.gm in table.gms else next(iter(table.gms), None))
    return TurnCardView(
        encounter.id,
        encounter.social,
        encounter.round,
        turn.id if turn else 0,
        gm,
        drawn,
        groups.whose(on_turn),
        player,
        holder if turn and turn.ping and holder not in table.away else None,
        player in table.away,
        _budget(table, encounter, on_turn) if acting and not interrupting else None,
        any(table.able(seen[c.character]) for c in combatants if c.delay),
        any(key not in seen and not table.characters[key].dead for key in table.active.values()),
        _advice(table, encounter, seen.values()),
        groups.whose(interrupting),
        tuple(checks.view(table, check, PUBLIC) for check in tugs[:MAX_CONTESTS]),
        mover is not None and contests.due(table, encounter.channel, mover) is not None,
        tuple(seen[s.who.character].name for s in paused if s.who.character in seen),
        start,
        len(entries) - start - len(drawn),
        _mover(table, encounter, movers, viewer),
        *turn_view.hurt(table, encounter),
        apart(table, encounter, viewer),
        table.paused,
    )


def _mover(table: Table, encounter: Encounter, movers: list[Character], viewer: Viewer) -> TurnView:
    if len(movers) > 1:
        return turn_view.of_group(table, encounter, movers, viewer)
    return turn_view.view(table, encounter, movers[0], viewer) if movers else TurnView()


def _by_group(combatants: list[Combatant], seen: dict[int, Character]) -> list[list[Combatant]]:
    entries: dict[int, list[Combatant]] = {}
    for combatant in combatants:
        entries.setdefault(seen[combatant.character].group or combatant.character, []).append(combatant)
    return list(entries.values())


def _row(
    table: Table,
    encounter: Encounter,
    entry: list[Combatant],
    seen: dict[int, Character],
    movers: list[Character],
    viewer: Viewer,
) -> Row:
    own = [rows.of_one(table, encounter, combatant, seen, movers, viewer) for combatant in entry]
    if len(own) == 1:
        return own[0]
    to_come = any(not c.acted and turn_saves.has_turn(table, seen[c.character], c) for c in entry)
    return rows.of_group([seen[c.character] for c in entry], own, turn_to_come=to_come)


def _listed(encounter: Encounter, seen: dict[int, Character], viewer: Viewer) -> list[Combatant]:
    """List the order, then those who take no turn. While joining, it does not give an NPC's place away."""
    combatants = [c for c in in_order(encounter) if c.character in seen]
    if not encounter.round and not viewer.gm:
        combatants.sort(key=lambda c: (1, c.slot[-1:]) if seen[c.character].npc else (0, c.slot))
    if idle := {key for key, who in seen.items() if who.kind in TURNLESS}:
        combatants.sort(key=lambda c: c.character in idle)
    return combatants


def _now(
    encounter: Encounter, entries: list[list[Combatant]], seen: dict[int, Character], acting: Character | None
) -> int:
    """Find the place of whoever is acting, or else of the last who has."""
    if acting:
        return next(at for at, entry in enumerate(entries) if any(c.character == acting.id for c in entry))
    done = (at for at, (c, *_) in enumerate(entries) if rows.has_acted(encounter, c, seen[c.character]))
    return max(done, default=0)


def _budget(table: Table, encounter: Encounter, on_turn: list[Character]) -> str:
    """Say what is left of the turn's actions. Of a group, only those who can act are counted."""
    able = [who for who in on_turn if table.able(who)] or on_turn
    members = [encounter.combatants[who.id] for who in able]
    secondary = dict.fromkeys(
        kind for c in members for kind in (*c.secondary, *(f"“{typed}”" for typed in c.improvised))
    )
    free = sum(not combatant.primary for combatant in members)
    primary = (
        "free" if free == len(members) else f"{free} of {len(members)} free" if free else members[0].primary
    )
    return f"Primary: {primary} · Secondary: {', '.join(secondary) or 'free'}"


def _advice(table: Table, encounter: Encounter, seen: Collection[Character]) -> str | None:
    """Suggest the end when a side is down or a round was idle, counting no hidden NPC (E1)."""
    if not encounter.round:
        return None
    allied = any(c.ally and not c.hidden for c in seen)
    sides = ("Every foe", "The players' whole side") if allied else ("Every NPC", "Every player's character")
    for side, who in zip(("npcs", "players"), sides, strict=True):
        fighters = (c for c in seen if c.side == side and c.takes_turns and not c.hidden)
        first = next(fighters, None)
        if first and not table.up(first) and not any(map(table.up, fighters)):
            return f"{who} is down."
    if encounter.turn is None:
        return "Nobody can act."
    return "Nobody took a Primary Action last round." if encounter.quiet and not encounter.busy else None

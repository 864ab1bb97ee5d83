"""An encounter as one viewer may see it. For players, a hidden NPC is only the GM's turn."""

from collections.abc import Collection

from bot.rules.checks import contests
from bot.rules.combat import defence
from bot.rules.engine import lookup
from bot.rules.model.character import TURNLESS, Character
from bot.rules.model.checks import Ask, Contest
from bot.rules.model.encounter import Combatant, Encounter
from bot.rules.model.rolls import signed, total
from bot.rules.model.stats import Defence, Range
from bot.rules.model.table import Table
from bot.rules.model.values import UserId, Value
from bot.rules.model.viewer import PUBLIC, Viewer
from bot.rules.rulesets import ruleset_of
from bot.rules.turns import positions
from bot.rules.turns.initiative import in_order
from bot.views import checks, health
from bot.views import turn as turn_view
from bot.views.options import Option
from bot.views.turn import TurnView

MAX_CONTESTS = 3
MAX_ROWS = 15
LEAD_IN = 2
"""How many rows a cut order shows before whoever is acting."""


class Row(Value, frozen=True):
    """One combatant. It has no `initiative` when it takes no turn, or the GM's choice is still hidden."""

    name: str
    initiative: int | None
    facts: tuple[str, ...]
    acted: bool
    current: bool


class BoardView(Value, frozen=True):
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


def view(table: Table, encounter: Encounter, viewer: Viewer, *, whole: bool = True) -> BoardView:
    """Give the board, without whatever this viewer may not see. Unless `whole`, a long order is cut."""
    seen = {key: c for key in encounter.combatants if not (c := table.characters[key]).hidden or viewer.gm}
    turn, gm = encounter.turn, ruleset_of(table).gm
    acting = seen.get(turn.character) if turn else None
    combatants = _listed(encounter, seen, viewer)
    interrupting = next((c for c in lookup.fired(table, encounter, viewer) if c is not acting), None)
    mover = interrupting or acting
    cut = not whole and len(combatants) > MAX_ROWS
    start = max(0, _now(encounter, combatants, seen, mover) - LEAD_IN) if cut else 0
    shown = combatants[start : start + MAX_ROWS] if cut else combatants
    rows = tuple(_row(table, encounter, c, seen, mover, viewer) for c in shown)
    cards = [c for c in table.checks.values() if c.channel == encounter.channel and not (c.over or c.private)]
    tugs = [c for c in cards if isinstance(c, Contest) and any(s.who.character in seen for s in c.seats)]
    paused = [s for c in cards if not isinstance(c, Ask) for s in c.seats if s.roll and s.roll.paused]
    player = acting.player if acting else None
    holder = player or (encounter.gm if encounter.gm in table.gms else next(iter(table.gms), None))
    return BoardView(
        encounter.id,
        encounter.social,
        encounter.round,
        turn.id if turn else 0,
        gm,
        rows,
        acting.name if acting else None,
        player,
        holder if turn and turn.ping and holder not in table.away else None,
        player in table.away,
        _budget(encounter.combatants[acting.id]) if acting and not interrupting else None,
        any(table.able(seen[c.character]) for c in combatants if c.delay),
        any(key not in seen and not table.characters[key].dead for key in table.active.values()),
        _advice(table, encounter, seen.values()),
        interrupting.name if interrupting else None,
        tuple(checks.view(table, check, PUBLIC) for check in tugs[:MAX_CONTESTS]),
        mover is not None and contests.due(table, encounter.channel, mover) is not None,
        tuple(seen[s.who.character].name for s in paused if s.who.character in seen),
        start,
        len(combatants) - start - len(rows),
        turn_view.view(table, encounter, mover, viewer) if mover else TurnView(),
        *turn_view.hurt(table, encounter),
    )


def _listed(encounter: Encounter, seen: dict[int, Character], viewer: Viewer) -> list[Combatant]:
    """List the order, then those who take no turn. While joining, it does not give an NPC's place away."""
    combatants = [c for c in in_order(encounter) if c.character in seen]
    if not encounter.round and not viewer.gm:
        combatants.sort(key=lambda c: (1, c.slot[-1:]) if seen[c.character].npc else (0, c.slot))
    if idle := {key for key, who in seen.items() if who.kind in TURNLESS}:
        combatants.sort(key=lambda c: c.character in idle)
    return combatants


def _now(
    encounter: Encounter, combatants: list[Combatant], seen: dict[int, Character], acting: Character | None
) -> int:
    """Find the place of whoever is acting, or else of the last who has."""
    if acting:
        return combatants.index(encounter.combatants[acting.id])
    done = (at for at, c in enumerate(combatants) if _has_acted(encounter, c, seen[c.character]))
    return max(done, default=0)


def _has_acted(encounter: Encounter, combatant: Combatant, who: Character) -> bool:
    on_turn = encounter.turn is not None and encounter.turn.character == who.id
    return combatant.acted and who.takes_turns and not (combatant.missed or on_turn)


def _row(
    table: Table,
    encounter: Encounter,
    combatant: Combatant,
    seen: dict[int, Character],
    acting: Character | None,
    viewer: Viewer,
) -> Row:
    who = seen[combatant.character]
    open_sheet = viewer.gm or not who.npc
    cover = defence.cover(table, who, combatant)
    if open_sheet:
        guard = f"PD {total(defence.resting(who, Defence.PD))}" + (f" {signed(cover)} cover" if cover else "")
        facts = [health.exact(who), guard]
    else:
        facts = [health.word(who), *(["in cover"] if cover else [])]
    if viewer.gm:
        facts += [f"{name} {total(defence.resting(who, name))}" for name in (Defence.MD, Defence.SD)]
        facts += [f"at {combatant.position}"] * bool(combatant.position) + ["hidden"] * who.hidden
    if acting and (band := positions.range_between(encounter, acting, who)) is not Range.SHORT:
        facts.append(band or "out of range")
    foe, vehicle = seen.get(combatant.defending or 0), positions.vehicle_of(table, who)
    surprised = encounter.round <= 1 and who.side == encounter.surprised and who.takes_turns
    states = {
        "💀 Kill Switch": table.doomed(who.id),
        "unconscious": who.failing and who.unconscious,
        "at death's door" if who.at_deaths_door else "stable": who.dying
        and who.dying.stable
        and not who.failing,
        "surprised": surprised,
        f"aboard {vehicle.name if vehicle else ''}": vehicle and (viewer.gm or not vehicle.hidden),
        f"defending against {foe.name if foe else ''}": foe,
        f"dodging {combatant.dodging}": combatant.dodging,
        f"waiting until “{combatant.delay}”": combatant.delay,
        "acts now": combatant.fired and table.able(who),
        "next round": combatant.missed and who.takes_turns and table.able(who) and not surprised,
        f"next round at {combatant.next_initiative}": combatant.next_initiative,
        "away": who.player in table.away,
    }
    facts += [text for text, holds in states.items() if holds]
    facts += map(health.marked, who.effects)
    numbered = who.takes_turns and (open_sheet or encounter.round > 0)
    current = acting is who
    acted = not current and _has_acted(encounter, combatant, who)
    return Row(who.name, combatant.initiative if numbered else None, tuple(facts), acted, current)


def _budget(combatant: Combatant) -> str:
    secondary = [*combatant.secondary, *(f"“{typed}”" for typed in combatant.improvised)]
    return f"Primary: {combatant.primary or 'free'} · Secondary: {', '.join(secondary) or 'free'}"


def _advice(table: Table, encounter: Encounter, seen: Collection[Character]) -> str | None:
    """Suggest the end when a side is down or a round was idle, counting no hidden NPC (E1)."""
    if not encounter.round:
        return None
    for side, who in (("npcs", "Every NPC"), ("players", "Every player's character")):
        fighters = (c for c in seen if c.side == side and c.takes_turns and not c.hidden)
        first = next(fighters, None)
        if first and not table.up(first) and not any(map(table.up, fighters)):
            return f"{who} is down."
    if encounter.turn is None:
        return "Nobody can act."
    return "Nobody took a Primary Action last round." if encounter.quiet and not encounter.busy else None

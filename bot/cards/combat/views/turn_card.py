"""An encounter as one viewer may see it. For players, a hidden NPC is only the GM's turn."""

from collections import Counter
from collections.abc import Collection

from bot.cards.checks.views import checks, headings
from bot.cards.combat.views.map import apart
from bot.cards.common.option import Option
from bot.cards.health import views as health
from bot.rules.checks import contests, saves
from bot.rules.combat import care, defence
from bot.rules.engine import groups, lookup
from bot.rules.gear import readying
from bot.rules.health import dying, turn_saves
from bot.rules.model.abilities import Activation
from bot.rules.model.character import TURNLESS, Character
from bot.rules.model.checks import Ask, Contest
from bot.rules.model.encounter import ActionKind, Combatant, Encounter
from bot.rules.model.harm import RECOVERIES, Condition, Stake, Standing
from bot.rules.model.rolls import signed, total
from bot.rules.model.stats import Defence, Range
from bot.rules.model.table import Table
from bot.rules.model.values import CharacterId, UserId, Value, replace
from bot.rules.model.viewer import PUBLIC, Viewer
from bot.rules.rulesets import ruleset_of
from bot.rules.turns import positions
from bot.rules.turns.initiative import in_order

MAX_CONTESTS = 3
MAX_ROWS = 15
LEAD_IN = 2
"""How many rows a cut order shows before whoever is acting."""

MAX_TOLD = 5
_STANDINGS = {
    Standing.FADING: "Barely awake: Secondary Actions only.",
    Standing.STUNNED: "Stunned: no actions.",
    Standing.UNCONSCIOUS: "Unconscious: no actions.",
}


class Row(Value, frozen=True):
    """One combatant. It has no `initiative` when it takes no turn, or the GM's choice is still hidden."""

    name: str
    initiative: int | None
    facts: tuple[str, ...]
    acted: bool
    current: bool


class TurnView(Value, frozen=True):
    """Whoever acts. An NPC's gear is not shown."""

    character: CharacterId = 0  # Below 0, it stands for its whole group.
    abilities: bool = False
    supplies: tuple[str, ...] = ()
    empty: str | None = None  # A weapon at hand that needs reloading.
    told: tuple[str, ...] = ()  # What has happened to them, and what holds them back.
    owed: tuple[tuple[Stake, str], ...] = ()  # Each save, with its stat.
    idle: bool = False  # They can take no action.
    recoverable: tuple[Condition, ...] = ()
    aid: bool = False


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
        *_hurt(table, encounter),
        apart(table, encounter, viewer),
        table.paused,
    )


def _mover(table: Table, encounter: Encounter, movers: list[Character], viewer: Viewer) -> TurnView:
    if len(movers) > 1:
        return _group_acting(table, encounter, movers, viewer)
    return _one_acting(table, encounter, movers[0], viewer) if movers else TurnView()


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
    own = [_combatant_row(table, encounter, combatant, seen, movers, viewer) for combatant in entry]
    if len(own) == 1:
        return own[0]
    to_come = any(not c.acted and turn_saves.has_turn(table, seen[c.character], c) for c in entry)
    return _group_row([seen[c.character] for c in entry], own, turn_to_come=to_come)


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
    done = (at for at, (c, *_) in enumerate(entries) if _has_acted(encounter, c, seen[c.character]))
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


def _has_acted(encounter: Encounter, combatant: Combatant, who: Character) -> bool:
    """Tell whether a combatant has had its turn of this round."""
    on_turn = encounter.turn is not None and who.id in encounter.turn.members
    return combatant.acted and who.takes_turns and not (combatant.missed or on_turn)


def _combatant_row(
    table: Table,
    encounter: Encounter,
    combatant: Combatant,
    seen: dict[int, Character],
    movers: list[Character],
    viewer: Viewer,
) -> Row:
    """Give one combatant's row. Its range is from the first of those who act."""
    who, acting = seen[combatant.character], next(iter(movers), None)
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
        "ally": who.ally,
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
    current = any(mover is who for mover in movers)
    acted = not current and _has_acted(encounter, combatant, who)
    return Row(who.name, combatant.initiative if numbered else None, tuple(facts), acted, current)


def _group_row(members: list[Character], rows: list[Row], *, turn_to_come: bool) -> Row:
    """Join the rows of a group's members. What holds for only some of them has their number."""
    counts = Counter(fact for row in rows for fact in row.facts)
    states = [row.facts[0] for row in rows]
    facts = (
        fact if count == len(rows) else f"{count} {fact}"
        for fact, count in sorted(counts.items(), key=lambda each: each[0] not in states)
    )
    current = any(row.current for row in rows)
    acted = not (current or turn_to_come) and any(row.acted for row in rows)
    return replace(rows[0], name=groups.name_of(members), facts=tuple(facts), acted=acted, current=current)


def _one_acting(table: Table, encounter: Encounter, who: Character, viewer: Viewer) -> TurnView:
    """Give what bears on this character's turn, or on its fired Delay."""
    arms = [w for _, w in readying.arms(table, who) if not w.stowed] if viewer.gm or not who.npc else []
    combatant, standing = encounter.combatants[who.id], table.standing(who)
    idle = standing in (Standing.STUNNED, Standing.UNCONSCIOUS) or (
        combatant.reeling and not table.doomed(who.id)
    )
    primary = standing is Standing.ABLE and not idle and (combatant.fired or not combatant.primary)
    secondary = not idle and ActionKind.RECOVER not in combatant.secondary
    free = (kind for kind, way in RECOVERIES.items() if (primary if way.primary else secondary))
    return TurnView(
        who.id,
        not idle and any(ability.activation is not Activation.NARRATIVE for ability in who.sheet.abilities),
        tuple(f"{weapon.name}: {left}" for weapon in arms if (left := headings.supply(weapon))),
        None if idle else next((weapon.name for weapon in arms if weapon.empty), None),
        _told(table, encounter, who),
        tuple((stake, saves.stat_for(table, who, stake)) for stake in turn_saves.due(table, combatant)),
        idle,
        tuple(kind for kind in free if who.having(kind) and table.able(who)),
        primary and bool(care.patients(table, encounter, who)),
    )


def _group_acting(table: Table, encounter: Encounter, members: list[Character], viewer: Viewer) -> TurnView:
    """Give what bears on the members of a group that a viewer sees."""
    own = [_one_acting(table, encounter, member, viewer) for member in members]
    told = [f"{member.name}, {line}" for member, each in zip(members, own, strict=True) for line in each.told]
    if len(told) > MAX_TOLD:
        told[MAX_TOLD - 1 :] = [f"… and {len(told) - MAX_TOLD + 1} more."]
    return TurnView(
        -members[0].id,
        any(each.abilities for each in own),
        told=tuple(told),
        idle=all(each.idle for each in own),
        recoverable=tuple(dict.fromkeys(kind for each in own for kind in each.recoverable)),
    )


def _hurt(table: Table, encounter: Encounter) -> tuple[tuple[Option, ...], tuple[Option, ...]]:
    """List who may use Fortitude, and whose player has yet to answer at death's door."""
    cast = [table.characters[key] for key in encounter.combatants] if table.house.dying else []
    return (
        tuple(Option(c.name, id=c.id) for c in cast if c.recent and not table.doomed(c.id)),
        tuple(Option(c.name, id=c.id) for c in cast if dying.undecided(table, c)),
    )


def _told(table: Table, encounter: Encounter, who: Character) -> tuple[str, ...]:
    turn = encounter.turn
    told = [health.tick(tick) for tick in turn.ticks if tick.who == who.id] if turn else []
    if turn_saves.suspended(table, who) and not who.at_deaths_door:
        return tuple(told)
    if state := _STANDINGS.get(table.standing(who)):
        told.append(state)
    elif encounter.combatants[who.id].reeling:
        told.append("Stun is over: they act next round.")
    if who.having(Condition.PANIC):
        told.append("Panic: they act only to save themselves.")
    if encounter.combatants[who.id].burning and (fire := who.having(Condition.BURNING)):
        told.append(f"Burning: −{fire.rank} Body as this turn ends.")
    if who.dying:
        told.append("Your Kill Switch still works.")
    return tuple(told)

"""What a viewer may see on the turn card: the order of an encounter, and the state of whoever acts.

For players, a hidden NPC has no row, and its turn shows only as the GM's.
"""

from collections import Counter
from collections.abc import Collection, Iterator

from bot.cards.checks.views import checks, headings
from bot.cards.combat.views.map import apart, visible_combatants
from bot.cards.common.option import Option
from bot.cards.health import views as health
from bot.rules.checks import contests, saves
from bot.rules.combat import care, defence
from bot.rules.engine import groups, lookup
from bot.rules.engine.lookup import Acting, WholeGroup
from bot.rules.gear import readying
from bot.rules.health import dying, turn_saves
from bot.rules.model.abilities import Activation
from bot.rules.model.character import TURNLESS, Character, Health
from bot.rules.model.checks import Ask, Contest
from bot.rules.model.encounter import ActionKind, Combatant, Encounter
from bot.rules.model.harm import RECOVERIES, Condition, Stake, Standing
from bot.rules.model.rolls import signed, total
from bot.rules.model.stats import Defence, Range, Track, spelled_out
from bot.rules.model.table import Table
from bot.rules.model.values import UserId, Value
from bot.rules.model.viewer import PUBLIC, Viewer
from bot.rules.rulesets import ruleset_of
from bot.rules.turns import positions
from bot.rules.turns.initiative import in_order

MAX_CONTESTS = 3
MAX_ROWS = 15
LEAD_IN = 2
"""How many rows a cut order shows before whoever is acting."""

MAX_STATUS_LINES = 5
MAX_NUMBERED = 4
"""A GM is told which of a group's members a fact holds for, up to this many, and beyond that how many."""

_STANDINGS = {
    Standing.FADING: "Barely awake: they can only move or do something quick.",
    Standing.STUNNED: "Stunned: no actions.",
    Standing.UNCONSCIOUS: "Unconscious: no actions.",
}


class Row(Value, frozen=True):
    """A line of the order. `initiative` is None for one who takes no turns, or while an NPC's is secret."""

    name: str
    initiative: int | None
    facts: tuple[str, ...]
    acted: bool
    current: bool
    defences: tuple[str, ...] = ()  # Only in a list of everyone.


class ActingView(Value, frozen=True):
    """The state of the character or group that is acting. Players are not shown an NPC's gear."""

    character: Acting = 0
    abilities: bool = False  # They have one to activate.
    supplies: tuple[str, ...] = ()
    empty: str | None = None  # A weapon at hand that needs reloading.
    told: tuple[str, ...] = ()  # What has happened to them, and what holds them back.
    owed: tuple[tuple[Stake, str], ...] = ()  # Each save, with its stat.
    idle: bool = False  # They can take no action.
    can_act: bool = True  # Their action is still to be taken.
    can_move: bool = True  # Their move is still to be made.
    recoverable: tuple[Condition, ...] = ()
    aid: bool = False  # They could give someone first aid.


class TurnCardView(Value, frozen=True):
    """All that the turn card shows."""

    id: int  # The encounter's id.
    social: bool
    title: str
    story: str
    round: int
    turn: int  # The turn's id, or 0 before round 1 and when nobody can act.
    gm: str  # What the ruleset calls a GM.
    rows: tuple[Row, ...]
    before: int  # How many rows are left out above `rows`.
    after: int  # How many rows are left out below `rows`.
    acting: str | None  # Who has the turn.
    interrupting: str | None  # Who acts out of turn, on a fired Delay.
    mover: ActingView  # The state of whoever interrupts, or else of whoever has the turn.
    player: UserId | None  # The player of whoever has the turn.
    away: bool  # Whether `player` is away.
    ping: UserId | None
    budget: str | None  # The actions that are left in this turn.
    delays: bool  # Someone holds a Delay.
    latecomers: bool  # A player's character has yet to join.
    advice: str | None  # Why the GM might end the encounter.
    decided: bool  # The reason for `advice` is that one side is down.
    contests: tuple[checks.CheckView, ...]
    contest_due: bool
    paused: tuple[str, ...]  # Those whose dice wait for Focus.
    fortitude: tuple[Option, ...]  # Those who may use Fortitude.
    undecided: tuple[Option, ...]  # Those at death's door whose player has yet to answer.
    apart: bool  # Not everyone stands at one place, so there is a map to see.
    halted: bool  # Someone has paused the table.


def view(
    table: Table, encounter: Encounter, viewer: Viewer, *, whole: bool = True, by_group: bool = False
) -> TurnCardView:
    """Give the turn card as a viewer may see it.

    If `whole`, every combatant has a row with its numbers, or with `by_group` every group. Otherwise the rows
    are brief, a group shares one, and a long order is cut to the part around whoever is acting.
    """
    seen = visible_combatants(table, encounter, viewer)
    turn = encounter.turn
    on_turn = [seen[key] for key in turn.members if key in seen] if turn else []
    fired = [c for c in lookup.fired(table, encounter, viewer) if c not in on_turn]
    interrupting = [c for c in fired if c is fired[0] or (c.group and c.group == fired[0].group)]
    movers = interrupting or on_turn
    mover = movers[0] if movers else None
    player = on_turn[0].player if on_turn else None

    combatants = _in_shown_order(encounter, seen, viewer)
    entries = [[c] for c in combatants] if whole and not by_group else _by_group(combatants, seen)
    start = 0
    shown = entries
    if not whole and len(entries) > MAX_ROWS:
        start = max(0, _current_index(encounter, entries, seen, mover) - LEAD_IN)
        shown = entries[start : start + MAX_ROWS]

    here = [c for c in table.checks.values() if c.channel == encounter.channel and not (c.over or c.private)]
    contested = [c for c in here if isinstance(c, Contest) and any(s.who.character in seen for s in c.seats)]
    paused = [s for c in here if not isinstance(c, Ask) for s in c.seats if s.roll and s.roll.paused]
    mortal = [table.characters[key] for key in encounter.combatants] if table.house.dying else []
    defeat = _defeat(table, encounter, seen.values())
    return TurnCardView(
        id=encounter.id,
        social=encounter.social,
        title=encounter.title,
        story=encounter.story,
        round=encounter.round,
        turn=turn.id if turn else 0,
        gm=ruleset_of(table).gm,
        rows=tuple(_row(table, encounter, entry, seen, movers, viewer, whole) for entry in shown),
        before=start,
        after=len(entries) - start - len(shown),
        acting=groups.whose(on_turn),
        interrupting=groups.whose(interrupting),
        mover=_mover(table, encounter, movers, viewer),
        player=player,
        away=player in table.away,
        ping=_whom_to_ping(table, encounter, player),
        budget=_actions_left(table, encounter, on_turn) if on_turn and not interrupting else None,
        delays=any(table.able(seen[c.character]) for c in combatants if c.delay),
        latecomers=any(key not in seen and not table.characters[key].dead for key in table.active.values()),
        advice=defeat or _standstill(encounter),
        decided=defeat is not None,
        contests=tuple(checks.view(table, check, PUBLIC) for check in contested[:MAX_CONTESTS]),
        contest_due=mover is not None and contests.due(table, encounter.channel, mover) is not None,
        paused=tuple(seen[s.who.character].name for s in paused if s.who.character in seen),
        fortitude=tuple(Option(c.name, id=c.id) for c in mortal if c.recent and not table.doomed(c.id)),
        undecided=tuple(Option(c.name, id=c.id) for c in mortal if dying.undecided(table, c)),
        apart=apart(table, encounter, viewer),
        halted=table.paused,
    )


def _whom_to_ping(table: Table, encounter: Encounter, player: UserId | None) -> UserId | None:
    """Ping the turn's player, or a GM for an NPC or a player who is away. Never ping someone who is away."""
    if not (encounter.turn and encounter.turn.ping):
        return None
    if player and player not in table.away:
        return player
    gm = encounter.gm if encounter.gm in table.gms else next(iter(table.gms), None)
    return None if gm in table.away else gm


def _mover(table: Table, encounter: Encounter, movers: list[Character], viewer: Viewer) -> ActingView:
    if len(movers) > 1:
        return _group_acting(table, encounter, movers, viewer)
    return _one_acting(table, encounter, movers[0], viewer) if movers else ActingView()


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
    whole: bool,
) -> Row:
    own = [_combatant_row(table, encounter, combatant, seen, movers, viewer, whole) for combatant in entry]
    if len(own) == 1:
        return own[0]
    to_come = any(not c.acted and turn_saves.has_turn(table, seen[c.character], c) for c in entry)
    return _group_row(
        table, [seen[c.character] for c in entry], own, turn_to_come=to_come, numbered=viewer.gm
    )


def _in_shown_order(encounter: Encounter, seen: dict[int, Character], viewer: Viewer) -> list[Combatant]:
    """List the combatants in initiative order, with those who take no turns last.

    Until round 1, players see NPCs after the PCs, in the order of joining, as their initiatives are secret.
    """
    combatants = [c for c in in_order(encounter) if c.character in seen]
    if not encounter.round and not viewer.gm:
        combatants.sort(key=lambda c: (1, c.slot[-1:]) if seen[c.character].npc else (0, c.slot))
    if turnless := {key for key, who in seen.items() if who.kind in TURNLESS}:
        combatants.sort(key=lambda c: c.character in turnless)
    return combatants


def _current_index(
    encounter: Encounter, entries: list[list[Combatant]], seen: dict[int, Character], acting: Character | None
) -> int:
    """Find the row of whoever is acting, or else of the last who has acted."""
    if acting:
        return next(at for at, entry in enumerate(entries) if any(c.character == acting.id for c in entry))
    done = (at for at, (c, *_) in enumerate(entries) if _has_acted(encounter, c, seen[c.character]))
    return max(done, default=0)


def _actions_left(table: Table, encounter: Encounter, on_turn: list[Character]) -> str:
    """Say what is left of the turn, and what was done. Of a group, only those who can act are counted."""
    able = [who for who in on_turn if table.able(who)] or on_turn
    members = [encounter.combatants[who.id] for who in able]
    free = sum(_has_action(table, who, c) for who, c in zip(able, members, strict=True))
    left = []
    if free:
        left.append("act" if free == len(members) else f"act ({free} of {len(members)})")
    if any(_has_move(table, who, c) for who, c in zip(able, members, strict=True)):
        left.append("move")
    subject = "They" if on_turn[0].npc else "You"
    remaining = f"{subject} can still {' and '.join(left)}." if left else "No action or move is left."
    done = dict.fromkeys(deed for who in able for deed in _deeds(who, encounter.combatants[who.id]))
    return f"{remaining} So far: {', '.join(done)}." if done else remaining


def _has_action(table: Table, who: Character, combatant: Combatant) -> bool:
    return table.standing(who) is Standing.ABLE and (combatant.fired or not combatant.primary)


def _has_move(table: Table, who: Character, combatant: Combatant) -> bool:
    awake = table.standing(who) in (Standing.ABLE, Standing.FADING)
    return awake and ActionKind.MOVE not in combatant.secondary


def _deeds(who: Character, combatant: Combatant) -> Iterator[str]:
    if combatant.primary is ActionKind.ABILITY and _used_an_item(who, combatant):
        yield "item"
    elif combatant.primary:
        yield combatant.primary.lower()
    yield from (kind.lower() for kind in combatant.secondary)
    yield from (f"“{typed}”" for typed in combatant.improvised)


def _used_an_item(who: Character, combatant: Combatant) -> bool:
    """Tell whether the action went on an item. The rules record it as an ability, which the sheet lacks."""
    kinds = {ability.name: ability.activation for ability in who.sheet.abilities}
    free = (Activation.SECONDARY, Activation.REACTION)
    used = [name for name in combatant.activated if kinds.get(name) not in free]
    return bool(used) and used[-1] not in kinds


def _defeat(table: Table, encounter: Encounter, seen: Collection[Character]) -> str | None:
    """Say which side is down, if either is. Hidden NPCs do not count (E1)."""
    if not encounter.round:
        return None
    allied = any(c.ally and not c.hidden for c in seen)
    sides = ("Every foe", "The players' whole side") if allied else ("Every NPC", "Every player's character")
    for side, who in zip(("npcs", "players"), sides, strict=True):
        fighters = (c for c in seen if c.side == side and c.takes_turns and not c.hidden)
        first = next(fighters, None)
        if first and not table.up(first) and not any(map(table.up, fighters)):
            return f"{who} is down."
    return None


def _standstill(encounter: Encounter) -> str | None:
    """Say why nothing is happening, if that is so."""
    if encounter.round and encounter.turn is None:
        return "Nobody can act."
    return "Nobody used their action last round." if encounter.quiet and not encounter.busy else None


def _has_acted(encounter: Encounter, combatant: Combatant, who: Character) -> bool:
    on_turn = encounter.turn is not None and who.id in encounter.turn.members
    return combatant.acted and who.takes_turns and not (combatant.missed or on_turn)


def _combatant_row(
    table: Table,
    encounter: Encounter,
    combatant: Combatant,
    seen: dict[int, Character],
    movers: list[Character],
    viewer: Viewer,
    whole: bool,
) -> Row:
    """Give one combatant's row. Its range is measured from the first of `movers`, who are acting."""
    who = seen[combatant.character]
    sees_numbers = health.sees_numbers(viewer, who)
    cover = defence.cover(table, who, combatant)
    if not sees_numbers or (who.dead and not whole):
        facts = [health.word(who)]
    elif whole:
        facts = [health.exact(who)]
    else:
        facts = _bar_and_tracks(who)
    if cover and (whole or table.up(who)):
        facts.append(f"in cover ({signed(cover)})" if sees_numbers and whole else "in cover")
    if viewer.gm:
        if combatant.position:
            facts.append(f"position {combatant.position}")
        if who.hidden:
            facts.append("hidden")
    band = positions.range_between(encounter, movers[0], who) if movers else Range.SHORT
    if band is not Range.SHORT:
        facts.append(f"{band} range" if band else "out of range")
    facts += _states(table, encounter, combatant, seen, viewer)
    out_of_it = who.dead or (who.npc and not table.up(who))
    if whole or not out_of_it:
        facts += map(health.marked, who.effects)
    shows_initiative = who.takes_turns and (sees_numbers or encounter.round > 0)
    current = any(mover is who for mover in movers)
    acted = not (current or who.dead) and _has_acted(encounter, combatant, who)
    initiative = combatant.initiative if shows_initiative else None
    defences = _defences(who, viewer) if whole and sees_numbers else ()
    return Row(who.name, initiative, tuple(facts), acted, current, defences)


def _bar_and_tracks(who: Character) -> list[str]:
    """Give Body as a bar, then any other track that is not full, and any state that the bar does not show."""
    facts = [health.bar(who.track(Track.BODY), who.maximum(Track.BODY))]
    for track in (Track.MIND, Track.SOUL):
        if who.track(track) != who.maximum(track):
            facts.append(f"{track} {who.track(track)}/{who.maximum(track)}")
    if fallen := health.fallen_word(who):
        facts.append(fallen)
    return facts


def _defences(who: Character, viewer: Viewer) -> tuple[str, ...]:
    shown = Defence if viewer.gm else [Defence.PD]
    return tuple(f"{spelled_out(name).split()[0]} {total(defence.resting(who, name))}" for name in shown)


def _states(
    table: Table, encounter: Encounter, combatant: Combatant, seen: dict[int, Character], viewer: Viewer
) -> Iterator[str]:
    who = seen[combatant.character]
    surprised = encounter.round <= 1 and who.side == encounter.surprised and who.takes_turns
    vehicle = positions.vehicle_of(table, who)
    if table.doomed(who.id):
        yield "💀 Kill Switch"
    if who.ally:
        yield "ally"
    if surprised:
        yield "surprised"
    if vehicle and (viewer.gm or not vehicle.hidden):
        yield f"aboard {vehicle.name}"
    yield from _stances(combatant, seen)
    if combatant.fired and table.able(who):
        yield "acts now"
    if combatant.missed and who.takes_turns and table.able(who) and not surprised:
        yield "acts next round"
    if combatant.next_initiative:
        yield f"initiative {combatant.next_initiative} next round"
    if who.player in table.away:
        yield "away"


def _stances(combatant: Combatant, seen: dict[int, Character]) -> Iterator[str]:
    if foe := seen.get(combatant.defending or 0):
        yield f"defending against {foe.name}"
    if combatant.dodging:
        yield f"dodging shots from {combatant.dodging} range"
    if combatant.delay:
        yield f"waiting until “{combatant.delay}”"


def _group_row(
    table: Table, members: list[Character], rows: list[Row], *, turn_to_come: bool, numbered: bool
) -> Row:
    """Join the rows of a group's members.

    A fact that holds for only some has their count, as in `2 hurt` or `1 of them: Pinned`. If `numbered`, it
    says which they are instead.
    """
    healths = [row.facts[0] for row in rows]
    holders: dict[str, list[Character]] = {state: [] for state in healths}
    for member, row in zip(members, rows, strict=True):
        for fact in row.facts:
            holders.setdefault(fact, []).append(member)
    standing = sum(map(table.up, members))
    facts = [f"{standing} standing"] if 0 < standing < len(members) else []
    for fact, some in holders.items():
        if len(some) == len(members):
            facts.append(fact)
        elif numbered:
            facts.append(f"{_which(some)}: {fact}")
        elif fact not in healths:
            facts.append(f"{len(some)} of them: {fact}")
        elif fact != Health.UNHURT and not (fact == Health.DOWN and standing):
            facts.append(f"{len(some)} {fact}")
    usual, _ = Counter(row.defences for row in rows).most_common(1)[0]
    for member, row in zip(members, rows, strict=True):
        if row.defences != usual:
            facts.append(f"{_which([member])}: defenses {', '.join(row.defences)}")
    current = any(row.current for row in rows)
    acted = not (current or turn_to_come) and any(row.acted for row in rows)
    return Row(groups.name_of(members), rows[0].initiative, tuple(facts), acted, current, usual)


def _which(members: list[Character]) -> str:
    """Name some of a group by their numbers, as in `No. 1, 3`, or count them if they are many."""
    if len(members) > MAX_NUMBERED:
        return f"{len(members)} of them"
    return "No. " + ", ".join(member.name.rpartition(" ")[2] for member in members)


def _one_acting(table: Table, encounter: Encounter, who: Character, viewer: Viewer) -> ActingView:
    sees_gear = health.sees_numbers(viewer, who)
    weapons = [weapon for _, weapon in readying.arms(table, who) if not weapon.stowed] if sees_gear else []
    combatant = encounter.combatants[who.id]
    reeling = combatant.reeling and not table.doomed(who.id)
    idle = not table.able(who) or reeling
    has_primary = not idle and _has_action(table, who, combatant)
    has_secondary = not idle and ActionKind.RECOVER not in combatant.secondary
    affordable = (kind for kind, way in RECOVERIES.items() if (has_primary if way.primary else has_secondary))
    has_abilities = any(ability.activation is not Activation.NARRATIVE for ability in who.sheet.abilities)
    return ActingView(
        character=who.id,
        abilities=has_abilities and not idle,
        supplies=tuple(f"{weapon.name}: {left}" for weapon in weapons if (left := headings.supply(weapon))),
        empty=None if idle else next((weapon.name for weapon in weapons if weapon.empty), None),
        told=_status_lines(table, encounter, who),
        owed=tuple((stake, saves.stat_for(table, who, stake)) for stake in turn_saves.due(table, combatant)),
        idle=idle,
        can_act=has_primary,
        can_move=not idle and _has_move(table, who, combatant),
        recoverable=tuple(kind for kind in affordable if who.having(kind) and table.able(who)),
        aid=has_primary and bool(care.patients(table, encounter, who)),
    )


def _group_acting(table: Table, encounter: Encounter, members: list[Character], viewer: Viewer) -> ActingView:
    own = [_one_acting(table, encounter, member, viewer) for member in members]
    told = [f"{member.name}, {line}" for member, each in zip(members, own, strict=True) for line in each.told]
    if len(told) > MAX_STATUS_LINES:
        told[MAX_STATUS_LINES - 1 :] = [f"… and {len(told) - MAX_STATUS_LINES + 1} more."]
    return ActingView(
        character=WholeGroup(members[0].id),
        abilities=any(each.abilities for each in own),
        told=tuple(told),
        idle=all(each.idle for each in own),
        can_act=any(each.can_act for each in own),
        can_move=any(each.can_move for each in own),
        recoverable=tuple(dict.fromkeys(kind for each in own for kind in each.recoverable)),
    )


def _status_lines(table: Table, encounter: Encounter, who: Character) -> tuple[str, ...]:
    """Say what the start of the turn did to a character, and what limits its actions."""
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

"""How dangerous a line-up is: each side's plain attacks on the other, worked out as they would be rolled."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from math import inf
from typing import NamedTuple

from bot.rules.campaign import characters, lineups, readymade
from bot.rules.checks import modifiers
from bot.rules.combat import attacks, defence
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.checks import Attack
from bot.rules.model.lineups import Placement
from bot.rules.model.rolls import Seat
from bot.rules.model.sheet import Weapon
from bot.rules.model.stats import Defence, Range, Track
from bot.rules.model.values import RuleError, Value, replace
from bot.rules.rulesets.damages import attacks_needed
from bot.rules.turns import positions

MAX_PARTY = 12
MAX_BODY = 300  # The work grows with its square.


class Verdict(StrEnum):
    """How a fight is likely to go for the party."""

    EASY = "easy"
    EVEN = "even"
    DANGEROUS = "dangerous"
    DEADLY = "deadly"


LIMITS = ((0.55, Verdict.EASY), (1.0, Verdict.EVEN), (1.35, Verdict.DANGEROUS))
"""A verdict holds if the rounds that the party needs, divided by those its foes need, are below its limit."""


class Threat(Value, frozen=True):
    """One fighter's attacks on another. What cannot be worked out is None."""

    weapon: str
    moves: int  # The Moves that it takes to get within reach.
    hit: Fraction | None
    attacks: float | None  # To bring the other down, on average. It is infinite if they never do.


class Match(Value, frozen=True):
    """Someone on the players' side, against one foe."""

    name: str
    deals: Threat
    takes: Threat


class Entry(Value, frozen=True):
    """An entry of a line-up. An ally, a vehicle or an object has no matches."""

    placement: Placement
    body: int | None = None
    matches: tuple[Match, ...] = ()


class DangerView(Value, frozen=True):
    """A line-up, for a GM."""

    name: str
    own: bool  # The table prepared it.
    entries: tuple[Entry, ...]
    fault: str | None = None  # Why it cannot be started.
    stand_ins: bool = False  # No player's character can fight, so the ready-made ones are the party.
    left_out: int = 0  # Of a party that is too large.
    stressed: bool = False
    rounds: tuple[float, float] | None = None  # What the party needs to win, and what its foes need.

    @property
    def verdict(self) -> Verdict | None:
        """Compare the rounds that each side needs to bring the other down."""
        if self.rounds is None or min(self.rounds) == inf:
            return None
        party, foes = self.rounds
        return next((verdict for limit, verdict in LIMITS if party < limit * foes), Verdict.DEADLY)


class _Fighter(NamedTuple):
    who: Character
    number: int = 1
    position: int = 0


def view(looking: Play, name: str) -> DangerView:
    """Weigh a line-up against the party, which stands at position 0."""
    placements = lineups.line_up(looking, name)
    own = name in looking.table.prepared
    try:
        cast = lineups.cast(looking, name)
    except RuleError as error:
        return DangerView(name, own, tuple(map(Entry, placements)), fault=str(error))
    made = [(each, characters.from_profile(0, each.sheet, profile)) for each, profile in cast]
    return _weighed(looking, name, own, made)


def of_encounter(looking: Play) -> DangerView:
    """Weigh the NPCs who stand in this channel's encounter, each as far from the party as it is now."""
    looking.require_gm("see how dangerous an encounter is")
    table = looking.table
    present = [(table.characters[key], each.position) for key, each in looking.encounter.combatants.items()]
    party_at = [position for who, position in present if not who.npc] or [0]
    kinds: list[tuple[Placement, Character]] = []
    for who, position in present:
        if who.npc and not who.companion and table.up(who):
            distance = min(abs(position - other) for other in party_at)
            placement = Placement(who.family, hidden=who.hidden, position=distance, side=who.side)
            kinds.append((placement, _likeness(who)))
    cast = []
    while kinds:
        first = kinds[0]
        placement, likeness = first
        cast.append((replace(placement, count=kinds.count(first)), likeness))
        kinds = [kind for kind in kinds if kind != first]
    return _weighed(looking, looking.encounter.title or "This encounter", False, cast)


def _likeness(npc: Character) -> Character:
    """Keep only what an NPC's chances depend on, so that NPCs who fight alike are equal."""
    effects = tuple(replace(effect, rounds=None, clock=None) for effect in npc.effects)
    return Character(0, npc.family, npc.sheet, kind=npc.kind, wounds=npc.wounds, effects=effects)


def _weighed(looking: Play, name: str, own: bool, cast: list[tuple[Placement, Character]]) -> DangerView:
    """Make the NPCs in a copy of the play, so that the real table does not change, and weigh them."""
    play = Play(looking.table, looking.actor, looking.channel, looking.now, looking)
    placements = [each for each, _ in cast]
    party = _party(play)
    stand_ins = [] if party else readymade.ready_made(play.ruleset)
    party += [play.put(characters.built(play, profile.name or "", profile)) for profile in stand_ins]
    friends = [_Fighter(who) for who in party[:MAX_PARTY]]
    foes = {}
    for at, (each, npc) in enumerate(cast):
        fighter = _Fighter(play.put(replace(npc, id=play.new_id())), each.count, each.position)
        if _fights(play, fighter.who) and each.side == "players":
            friends.append(fighter)
        elif _fights(play, fighter.who):
            foes[at] = fighter
    dealt = {at: [_threat(play, friend, foe) for friend in friends] for at, foe in foes.items()}
    taken = {at: [_threat(play, foe, friend) for friend in friends] for at, foe in foes.items()}
    entries = [Entry(each) for each in placements]
    for at, foe in foes.items():
        matches = map(Match, (friend.who.name for friend in friends), dealt[at], taken[at])
        entries[at] = Entry(placements[at], foe.who.track(Track.BODY), tuple(matches))
    rounds = None
    if foes and all(t.attacks is not None for row in (*dealt.values(), *taken.values()) for t in row):
        enemies = list(foes.values())
        taken_by_friend = list(zip(*taken.values(), strict=True))
        rounds = (_rounds(friends, enemies, list(dealt.values())), _rounds(enemies, friends, taken_by_friend))
    return DangerView(
        name,
        own,
        tuple(entries),
        stand_ins=bool(stand_ins),
        left_out=len(party[MAX_PARTY:]),
        stressed=play.table.stressed(play.channel) and "stress" not in play.ruleset.lacks,
        rounds=rounds,
    )


def _party(play: Play) -> list[Character]:
    return [c for c in lookup.party_and_companions(play.table, play.channel) if _fights(play, c)]


def _fights(play: Play, who: Character) -> bool:
    return who.takes_turns and play.table.up(who) and not play.table.doomed(who.id)


def _approach(play: Play, who: Character, distance: int) -> tuple[int, Range, Weapon]:
    """Count the Moves that bring a ready weapon into range. Return that count, the range and the weapon."""
    weapons = [weapon for weapon in attacks.armoury(play.table, who) if weapon.at_hand]
    return next(
        (distance - near, band, weapon)
        for near, band in reversed(list(enumerate(positions.BANDS[: distance + 1])))
        for weapon in weapons
        if attacks.reaches(who, weapon, band)
    )


def _threat(play: Play, one: _Fighter, other: _Fighter) -> Threat:
    table = play.table
    ruleset = play.ruleset
    attacker = one.who
    target = other.who
    moves, band, weapon = _approach(play, attacker, abs(one.position - other.position))
    guard = defence.against(table, target, None, attacker, weapon.skill, band, Defence.PD)
    seat = Seat(1, attacker.roller, weapon.skill)
    card = Attack(
        seat.id,
        play.channel,
        play.actor,
        (seat,),
        target=target.roller,
        weapon=weapon,
        defence=Defence.PD,
        terms=ruleset.against(guard, table.house, weapon, band.band),
        distance=band,
    )
    attempt = modifiers.attempt(table, card, seat)
    body = target.track(Track.BODY)
    try:
        hit = ruleset.odds(attempt, ()).success
    except RuleError:  # The attack itself would be refused, as a pool that is too large is.
        return Threat(weapon.name, moves, None, None)
    if target.kind == "spirit" or body <= 0:
        return Threat(weapon.name, moves, hit, inf)
    spread = ruleset.damages.spread(attempt, float(hit), weapon, ruleset, min(body, MAX_BODY))
    return Threat(
        weapon.name, moves, hit, attacks_needed(spread, body) if spread and body <= MAX_BODY else None
    )


def _rounds(side: list[_Fighter], targets: list[_Fighter], threats: Sequence[Sequence[Threat]]) -> float:
    """Estimate the rounds that a side needs to close in and bring down each target in turn, unharmed.

    `threats` has a row for each target, with a column for each fighter of `side`.
    """
    numbers = [fighter.number for fighter in side]
    rounds = 0.0
    for target, row in zip(targets, threats, strict=True):
        pace = sum(number / (threat.attacks or inf) for number, threat in zip(numbers, row, strict=True))
        rounds += target.number / pace if pace else inf
    # A Move is a Secondary Action, so the last one shares its turn with an attack.
    closing = [max(0, min(threat.moves for threat in own) - 1) for own in zip(*threats, strict=True)]
    return rounds + sum(turns * number for turns, number in zip(closing, numbers, strict=True)) / sum(numbers)

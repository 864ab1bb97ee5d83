"""Opposing checks (D10) and contests (S1, S2)."""

from collections.abc import Sequence

from bot.rules.checks import consequences, lifecycle, modifiers, naming, opposed, ratings
from bot.rules.engine import lookup
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.checks import Check, Contest, Interruption, Opposition
from bot.rules.model.encounter import ActionKind
from bot.rules.model.facts.checks import BackedOut, ContestBegan, ContestInterrupted
from bot.rules.model.names import command
from bot.rules.model.rolls import Seat
from bot.rules.model.sheet import Sheet
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, RuleError, replace
from bot.rules.turns import action_economy


def oppose(
    play: Play,
    what: str,
    against: Ref,
    their: str | None = None,
    character: Ref | None = None,
    using: str | None = None,
    reason: str | None = None,
) -> None:
    """Roll one side of an opposing check; the other side taps to roll."""
    one, _, seats = _sides(play, what, against, their, character, using)
    card = Opposition(
        play.new_id(), play.channel, play.actor, seats, timing=action_economy.plain_check(play, one)
    )
    lifecycle.roll(play, card, replace(seats[0], reason=lifecycle.checked_reason(reason)))


def start(
    play: Play,
    what: str,
    against: Ref,
    their: str | None = None,
    character: Ref | None = None,
    using: str | None = None,
) -> None:
    """Open a contest. Each side's goal is the size of the other's pool: as a lead, or in a race a total."""
    one, other, seats = _sides(play, what, against, their, character, using)
    for side in (one, other):
        if not play.table.up(side):
            raise RuleError(
                f"{side.name} is {side.down_word}, and would lose at once. "
                f"For one roll, use {command('oppose')}."
            )
        if _contest_of(play, side):
            raise RuleError(
                f"{side.name} is already in a contest here. Finish it, or use {command('contest withdraw')}."
            )
    pools = [
        play.ruleset.pool(ratings.rating(play.table, c, s.what, using=s.using).terms)
        for c, s in zip((one, other), seats, strict=True)
    ]
    play.report(ContestBegan(one, other, seats[0].what))
    counts = (0, 0) if play.table.house.contests == "race" else None
    goals = (pools[1], pools[0])
    named = (seats[0].using, seats[1].using)
    card = Contest(play.new_id(), play.channel, play.actor, seats, goals=goals, counts=counts, using=named)
    lifecycle.keep(play, card)


def roll(
    play: Play,
    character: Ref | None = None,
    check_id: int | None = None,
    exchange: int | None = None,
    *,
    bonus: int = 0,
    stat: str | None = None,
    mind: int | None = None,
    using: Sequence[str] = (),
    reason: str = "",
    spoiler: bool = False,
) -> None:
    """Roll one side of a contest's exchange; in an encounter, on its own turn, as its Primary Action."""
    card = _find(play, character, check_id)
    play = play.at(card.channel)
    if card.done:
        sides = zip(card.seats, card.using, strict=True)
        seats = tuple(lifecycle.seat_for(play, seat.who, seat.what, using=named) for seat, named in sides)
        lead = opposed.lead(play.table, card)
        counts = card.counts and opposed.counts(play.table, card)
        card = replace(card, lead=lead, counts=counts, exchange=card.exchange + 1, seats=seats)
    if exchange not in (None, card.exchange):
        raise RuleError(
            f"That round of the contest is over. Tap Roll on its card, or use {command('contest roll')}."
        )
    seat = _seat(play, card, character)
    if seat.roll:
        raise RuleError(
            f"{seat.who.name} has rolled, and the result is hidden for now. Wait for the other side."
        )
    who = play.table.characters[seat.who.character or 0]
    play.require_able(who)
    if action_economy.in_round(play) and play.combatant_or_none(who.id) and not play.table.doomed(who.id):
        action_economy.primary(play, who, ActionKind.CONTEST)
    using = naming.joined(seat.using, using)
    seat = replace(seat, bonus=bonus, stat=stat, reason=reason, spoiler=spoiler, using=using)
    lifecycle.roll(play, card, seat, mind)


def can_roll(table: Table, card: Check, seat: Seat) -> bool:
    """Tell whether a side of a contest has a roll to make, and in an encounter the action to make it with."""
    if card.over or not (card.done or seat.waiting):
        return False
    encounter = table.encounters.get(card.channel)
    combatant = encounter.combatants.get(seat.who.character or 0) if encounter else None
    if encounter is None or encounter.turn is None or combatant is None:
        return True
    return combatant.fired or (combatant.character in encounter.turn.members and not combatant.primary)


def due(table: Table, channel: ChannelId, character: Character) -> str | None:
    """Give the skill of the contest here that a character can roll now, if there is one."""
    here = open_in(table, channel)
    own = ((check, seat) for check in here for seat in check.seats if seat.who.character == character.id)
    return next((seat.what for check, seat in own if can_roll(table, check, seat)), None)


def withdraw(play: Play, character: Ref | None = None, check_id: int | None = None) -> None:
    """Back out of a contest, which is not losing it."""
    card = _find(play, character, check_id)
    leave(play, card, _seat(play, card, character))


def leave(play: Play, card: Contest, seat: Seat) -> None:
    play.report(BackedOut(seat.who))
    lifecycle.keep(play, replace(_without_open_rolls(card), withdrawn=card.seats.index(seat)))


def close_interrupted(play: Play, before: Table) -> None:
    """After a move, close each contest of which a side has fallen or is out of its encounter (S2)."""
    for card in play.table.checks.values():
        if isinstance(card, Contest) and not card.over and (why := _interruption(before, play.table, card)):
            _interrupt(play.at(card.channel), before, card, why)


def _interruption(before: Table, now: Table, card: Contest) -> Interruption | None:
    sides = [now.characters[seat.who.character or 0] for seat in card.seats]
    if fallen := tuple(index for index, side in enumerate(sides) if not now.up(side)):
        return Interruption("fell", fallen)
    was_open = before.encounters.get(card.channel)
    is_open = now.encounters.get(card.channel)
    were_in = was_open.combatants if was_open else {}
    are_in = is_open.combatants if is_open else {}
    if gone := tuple(
        index for index, side in enumerate(sides) if side.id in were_in and side.id not in are_in
    ):
        return Interruption("left" if is_open else "encounter ended", gone)
    return None


def _interrupt(play: Play, before: Table, card: Contest, why: Interruption) -> None:
    """End a contest early. A side that falls alone loses, unless it dies of its own Kill Switch (K4)."""
    closed = replace(_without_open_rolls(card), interruption=why)
    fallen = card.seats[why.sides[0]].who.character
    if why.cause == "fell" and len(why.sides) == 1 and not before.doomed(fallen):
        closed = consequences.with_winner(play, closed, 1 - why.sides[0])
    play.report(ContestInterrupted(tuple(seat.who for seat in card.seats), why, closed.winner))
    lifecycle.keep(play, closed)
    consequences.follow(play, replace(closed, winner=None, staked=False), closed)


def _without_open_rolls(card: Contest) -> Contest:
    """Close a contest to further rolls and Focus. A roll that was still hidden is dropped unseen."""
    seats = tuple(
        replace(s, fresh=False) if card.done else replace(s, roll=None, skipped=True) for s in card.seats
    )
    return replace(card, seats=seats)


def _sides(
    play: Play, what: str, against: Ref, their: str | None, character: Ref | None, using: str | None
) -> tuple[Character, Character, tuple[Seat, ...]]:
    lifecycle.require_room(play)
    one = play.own(character)
    other = play.find(against)
    play.require_able(one)
    if one.id == other.id:
        raise RuleError(f"{one.name} cannot be both sides. Name someone else to go against.")
    if one.hidden or other.hidden:
        raise RuleError(f"The card would show a hidden NPC. Use {command('npc reveal')} first.")
    if other.dead:
        raise RuleError(f"{other.name} is dead. Name someone else to go against.")
    mine = modifiers.skill_or_stat(play, one, what)
    readable = play.is_gm or not other.npc  # A player's guess must not probe an NPC's sheet.
    their_sheet = other.sheet if readable else Sheet()
    if their is None:
        theirs = modifiers.own_name(their_sheet, one.sheet.general(mine), [one.sheet])
    else:
        named = modifiers.shared_name(play.table, play.viewer, [other] if readable else [], their)
        theirs = modifiers.own_name(their_sheet, named, modifiers.readable(play.table, play.viewer))
    named_by = naming.sides(play, using, one, other)
    seats = (
        lifecycle.seat_for(play, side.roller, skill, using=named_by.get(side.id, ()))
        for side, skill in ((one, mine), (other, theirs))
    )
    return one, other, tuple(seats)


def open_in(table: Table, channel: ChannelId) -> list[Contest]:
    return [
        c for c in table.checks.values() if isinstance(c, Contest) and not c.over and c.channel == channel
    ]


def _contest_of(play: Play, character: Character) -> Contest | None:
    for contest in open_in(play.table, play.channel):
        if any(seat.who.character == character.id for seat in contest.seats):
            return contest
    return None


def _find(play: Play, character: Ref | None, check_id: int | None) -> Contest:
    if check_id is not None:
        card: Check | None = lifecycle.open_check(play, check_id)
    elif who := play.own_or_none(character):
        others = lookup.owned(play.table, play.actor) if character is None else []
        card = next(filter(None, (_contest_of(play, c) for c in (who, *others))), None)
    else:
        live = open_in(play.table, play.channel)
        card = live[0] if len(live) == 1 else None
    if not isinstance(card, Contest) or card.over:
        raise RuleError(
            f"No contest is open for that character. Name the character, or use {command('contest start')}."
        )
    return card


def _seat(play: Play, card: Check, character: Ref | None) -> Seat:
    """Give the side meant: the one named, or else the caller's own, preferring one that can roll now."""
    who = play.own_or_none(character)
    own = next((seat for seat in card.seats if who and seat.who.character == who.id), None)
    combatant = play.combatant_or_none(who.id) if who else None
    if own and (character is not None or (combatant and combatant.fired)):
        return own
    seats = [
        seat for seat in card.seats if seat.who.player == play.actor or (play.is_gm and not seat.who.player)
    ]
    if not seats:
        raise RuleError(
            f"This contest is between {card.seats[0].who.name} and {card.seats[1].who.name}. "
            + (
                f"Name one in {command('contest roll')} or {command('contest withdraw')}."
                if play.is_gm
                else f"Start your own with {command('contest start')}."
            )
        )
    encounter = play.table.encounters.get(card.channel)
    acting = encounter.turn.character if encounter and encounter.turn else None
    return min(seats, key=lambda seat: (seat.roll is not None, seat.who.character != acting))

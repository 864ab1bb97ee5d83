"""Opposing checks (D10) and contests (S1, S2)."""

from msgspec.structs import replace

from bot.rules import attempts, budget, cast, rolling
from bot.rules.base import ChannelId, RuleError
from bot.rules.cast import Ref
from bot.rules.play import Play
from bot.rules.rolls import Check, Contest, Seat
from bot.rules.sheet import Sheet
from bot.rules.state import Character, Table


def oppose(
    play: Play, what: str, against: Ref, their: str | None = None, character: Ref | None = None
) -> None:
    """Roll one side of an opposing check; the other side taps to roll."""
    one, _, seats = _sides(play, what, against, their, character)
    card = Check(
        play.new_id(), "oppose", play.channel, play.actor, seats, timing=budget.plain_check(play, one)
    )
    rolling.roll(play, card, seats[0])


def start(
    play: Play, what: str, against: Ref, their: str | None = None, character: Ref | None = None
) -> None:
    """Open a contest. Each side must lead by as much as the other's pool."""
    one, other, seats = _sides(play, what, against, their, character)
    for side in (one, other):
        if _contest_of(play, side):
            raise RuleError(
                f"{side.name} is already in a contest here. Finish it, or use `/contest withdraw`."
            )
    pools = [
        play.ruleset.pool(attempts.rate(play.table, c, s.what))
        for c, s in zip((one, other), seats, strict=True)
    ]
    play.note(f"{one.name} starts a contest of {seats[0].what} with {other.name}.", one, other, silent=True)
    rolling.keep(
        play,
        Check(
            play.new_id(), "contest", play.channel, play.actor, seats, contest=Contest((pools[1], pools[0]))
        ),
    )


def roll(
    play: Play,
    character: Ref | None = None,
    check_id: int | None = None,
    exchange: int | None = None,
    *,
    bonus: int = 0,
    stat: str | None = None,
    mind: int | None = None,
) -> None:
    """Roll one side of a contest's exchange; in an encounter, on its own turn, as its Primary Action."""
    card, contest = _find(play, character, check_id)
    if card.done:
        lead = contest.lead + play.ruleset.margin(*(seat.roll for seat in card.seats if seat.roll))
        contest = replace(contest, lead=lead, exchange=contest.exchange + 1)
        seats = tuple(rolling.seat_for(play, seat.who, seat.what) for seat in card.seats)
        card = replace(card, contest=contest, seats=seats)
    if exchange not in (None, contest.exchange):
        raise RuleError("That exchange is over. Tap Roll on the card as it is now, or use `/contest roll`.")
    seat = _seat(play, card, character)
    if seat.roll:
        raise RuleError(f"{seat.who.name} has rolled, and the result is set aside. Wait for the other side.")
    who = play.table.characters[seat.who.character or 0]
    play.require_able(who)
    play.channel = card.channel
    if budget.in_round(play) and play.combatant_or_none(who.id) and not play.table.doomed(who.id):
        budget.primary(play, who, "contest")
    rolling.roll(play, card, replace(seat, bonus=bonus, stat=stat), mind)


def can_roll(table: Table, card: Check, seat: Seat) -> bool:
    """Tell whether a side of a contest has a roll to make, and in an encounter the action to make it with."""
    if card.over or not (card.done or seat.waiting):
        return False
    encounter = table.encounters.get(card.channel)
    combatant = encounter.combatants.get(seat.who.character or 0) if encounter else None
    if encounter is None or encounter.turn is None or combatant is None:
        return True
    return combatant.fired or (encounter.turn.character == combatant.character and not combatant.primary)


def due(table: Table, channel: ChannelId, character: Character) -> str | None:
    """Give the skill of the contest here that a character can roll now, if there is one."""
    here = (check for check in table.checks.values() if check.contest and check.channel == channel)
    own = ((check, seat) for check in here for seat in check.seats if seat.who.character == character.id)
    return next((seat.what for check, seat in own if can_roll(table, check, seat)), None)


def withdraw(play: Play, character: Ref | None = None, check_id: int | None = None) -> None:
    """Back out of a contest, which is not losing it."""
    card, _ = _find(play, character, check_id)
    leave(play, card, _seat(play, card, character))


def leave(play: Play, card: Check, seat: Seat) -> None:
    """End a contest with this seat backing out."""
    assert card.contest is not None
    seats = tuple(
        replace(s, fresh=False) if card.done else replace(s, roll=None, skipped=True) for s in card.seats
    )
    play.note(f"{seat.who.name} backs out of the contest.", seat.who, silent=True)
    rolling.keep(
        play, replace(card, seats=seats, contest=replace(card.contest, withdrawn=card.seats.index(seat)))
    )


def _sides(
    play: Play, what: str, against: Ref, their: str | None, character: Ref | None
) -> tuple[Character, Character, tuple[Seat, ...]]:
    rolling.require_room(play)
    one, other = play.own(character), play.find(against)
    play.require_able(one)
    if one.id == other.id:
        raise RuleError(f"{one.name} cannot be both sides. Name someone else to go against.")
    if one.hidden or other.hidden:
        raise RuleError("The card would show a hidden NPC. Use `/npc reveal` first.")
    if other.dead:
        raise RuleError(f"{other.name} is dead. Name someone else to go against.")
    mine = attempts.trait(play, one, what)
    if their is None:
        theirs = attempts.own_name(other.sheet, one.sheet.general(mine), [one.sheet])
    else:  # A player's guess must not probe an NPC's sheet, so only the listed skills are offered.
        readable = play.is_gm or not other.npc
        named = attempts.shared_name(play.table, play.viewer, [other] if readable else [], their)
        sources = attempts.readable(play.table, play.viewer)
        theirs = attempts.own_name(other.sheet if readable else Sheet(), named, sources)
    return (
        one,
        other,
        (rolling.seat_for(play, one.roller, mine), rolling.seat_for(play, other.roller, theirs)),
    )


def _open_here(play: Play) -> list[Check]:
    return [c for c in play.table.checks.values() if c.contest and not c.over and c.channel == play.channel]


def _contest_of(play: Play, character: Character) -> Check | None:
    return next((c for c in _open_here(play) if any(s.who.character == character.id for s in c.seats)), None)


def _find(play: Play, character: Ref | None, check_id: int | None) -> tuple[Check, Contest]:
    if check_id is not None:
        card: Check | None = rolling.open_check(play, check_id)
    elif who := play.own_or_none(character):
        others = cast.owned(play.table, play.actor) if character is None else []
        card = next(filter(None, (_contest_of(play, c) for c in (who, *others))), None)
    else:
        live = _open_here(play)
        card = live[0] if len(live) == 1 else None
    if card is None or card.contest is None or card.over:
        raise RuleError("No contest is open for that character. Name the character, or use `/contest start`.")
    return card, card.contest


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
                "Name one in `/contest roll` or `/contest withdraw`."
                if play.is_gm
                else "Start your own with `/contest start`."
            )
        )
    encounter = play.table.encounters.get(card.channel)
    acting = encounter.turn.character if encounter and encounter.turn else None
    return min(seats, key=lambda seat: (seat.roll is not None, seat.who.character != acting))

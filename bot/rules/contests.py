"""Opposing checks (D10) and contests (S1, S2)."""

from msgspec.structs import replace

from bot.rules import attempts, budget, checks, rolling
from bot.rules.base import RuleError
from bot.rules.cast import Ref
from bot.rules.play import Play
from bot.rules.rolls import Check, Contest, Seat
from bot.rules.sheet import Sheet
from bot.rules.state import Character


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
    play: Play, character: Ref | None = None, check_id: int | None = None, exchange: int | None = None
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
    rolling.roll(play, card, seat)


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
    mine = checks.trait(play, one, what)
    if their is None:
        theirs = attempts.own_name(other.sheet, one.sheet.general(mine))
    else:  # A player's guess must not probe an NPC's sheet, so only the listed skills are offered.
        theirs = (other.sheet if play.is_gm or not other.npc else Sheet()).trait(their)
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
        card = _contest_of(play, who)
    else:
        live = _open_here(play)
        card = live[0] if len(live) == 1 else None
    if card is None or card.contest is None or card.over:
        raise RuleError("No contest is open for that character. Name the character, or use `/contest start`.")
    return card, card.contest


def _seat(play: Play, card: Check, character: Ref | None) -> Seat:
    """Give the side meant: the one named, or else the caller's own, preferring one that can roll now."""
    if character is not None:
        return next(seat for seat in card.seats if seat.who.character == play.own(character).id)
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

"""Removing one user's data from each field of a table. A field's `Kept` names the function for it."""

from typing import Any, TypeVar

from bot.rules.model.character import Character
from bot.rules.model.checks import Check, Resistance, without_rollers
from bot.rules.model.encounter import Encounter
from bot.rules.model.phrase import Phrase
from bot.rules.model.rolls import Assist, Seat, Throw
from bot.rules.model.session import Session
from bot.rules.model.values import ChannelId, CharacterId, UserId, replace

T = TypeVar("T")


def staged(game: Any, user: UserId) -> object:  # noqa: ANN401
    """Drop an imported `Table`, if the user is in it."""
    if game is None:
        return None
    remembered = (memorial.player for memorial in game.memorials)
    return None if user in {*game.seated(), *game.active, *game.focus_spent, *remembered} else game


def key(values: dict[UserId, T], user: UserId) -> dict[UserId, T]:
    """Drop the user's own entry."""
    return {other: value for other, value in values.items() if other != user}


def member(users: tuple[UserId, ...], user: UserId) -> tuple[UserId, ...]:
    """Drop the user from a list."""
    return tuple(other for other in users if other != user)


def willing(users: tuple[UserId, ...] | None, user: UserId) -> tuple[UserId, ...] | None:
    """Drop the user from `Table.willing`, which may be None."""
    return None if users is None else member(users, user)


def played(values: tuple[Assist | Throw, ...], user: UserId) -> tuple[Assist | Throw, ...]:
    """Drop the user's private rolls, or the help that waits for them."""
    return tuple(value for value in values if value.player != user)


def characters(known: dict[CharacterId, Character], user: UserId) -> dict[CharacterId, Character]:
    return {character.id: character for character in known.values() if character.player != user}


def session(open_one: Session | None, user: UserId) -> Session | None:
    """Drop the user's tally, and their characters from the fallen."""
    if open_one is None:
        return None
    fallen = tuple(who for who in open_one.fallen if who.player != user)
    return replace(open_one, tallies=key(open_one.tallies, user), fallen=fallen)


def encounters(known: dict[ChannelId, Encounter], user: UserId) -> dict[ChannelId, Encounter]:
    """Remove the user as the GM who opened an encounter. Any remaining GM can run it."""
    return {channel: replace(e, gm=0) if e.gm == user else e for channel, e in known.items()}


def checks(known: dict[int, Check], user: UserId) -> dict[int, Check]:
    """Drop the user's rolls and private checks. A card on which others roll goes on, if it can."""
    return {key: kept for key, check in known.items() if (kept := _check(check, user))}


def _check(check: Check, user: UserId) -> Check | None:
    source = check.source if isinstance(check, Resistance) else None
    if (check.private and check.caller == user) or (source and source.player == user):
        return None
    if check.caller == user:
        check = replace(check, caller=0)
    if (seats := tuple(_seat(seat, user) for seat in check.seats)) != check.seats:
        check = replace(check, seats=seats)
    return without_rollers(check, lambda who: who.player == user)


def _seat(seat: Seat, user: UserId) -> Seat:
    """Keep someone else's roll as it came out, without saying that the user helped or lent Focus."""
    return replace(
        seat,
        helpers=tuple(helper for helper in seat.helpers if helper.who.player != user),
        focus_by=seat.who.player if seat.focus_by == user else seat.focus_by,
    )


def phrases(known: dict[UserId, Phrase], user: UserId) -> dict[UserId, Phrase]:
    """Drop the user's phrase, and take them off the phrases that were shared with them."""
    return {
        owner: replace(p, shared_with=member(p.shared_with, user)) for owner, p in key(known, user).items()
    }

"""The items of the outbox: what a move has yet to post or edit in Discord.

They are committed with the move, and each is deleted once Discord has taken it. Their class and field names
are stored, so they must not change.
"""

import re
from collections.abc import Sequence
from typing import TypeAlias

import msgspec

from bot.cards.common.card import Button, Card, Select
from bot.cards.common.text import escape
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, UserId, Value, replace

WELCOME = 2**31 - 1
"""The id of a table's latest welcome card. A `Show` posts it, and a `Draw` only ever edits it."""

_ALL_ERASED = "This was about someone who has since erased their data."


class Show(Value, frozen=True, tag=True):
    """A card that is posted once. Its words never change."""

    channel: ChannelId
    card: Card
    key: int = 0  # Its id in `Table.offered`, if it has buttons that will expire, or else `WELCOME`.


class Expire(Value, frozen=True, tag=True):
    """Takes the buttons with these ids off the card that was shown under `key`."""

    key: int
    buttons: tuple[str, ...]


class Draw(Value, frozen=True, tag=True):
    """Posts or edits a live card, which is drawn from the table as it stands when this is sent."""

    key: int
    channel: ChannelId
    card: Card | None = None  # What to show if the table no longer has it by then.
    new: bool = False  # It has not been posted before, and pings when it is.
    last: bool = False  # The table has dropped it, so it is never drawn again.
    closes: bool = False  # `card` only closes a message that exists. With none, that message is deleted.
    waiting: bool = False  # `card` waits for a roll, so the move that drops it will queue a replacement.


class Strike(Value, frozen=True, tag=True):
    """Marks the messages of a move that was undone. The first in its own `channel` becomes `card`."""

    step: tuple[int, int]
    channel: ChannelId
    card: Card


class Whisper(Value, frozen=True, tag=True):
    """A phrase to send by DM. Its words are read from the table at the time, and are not kept here."""

    phrase: int
    owner: UserId
    to: UserId
    channel: ChannelId  # Where to say so if the DM is closed.


class Handout(Value, frozen=True, tag=True):
    """A showing of a page, to post or to send by DM. Its words are read from the story at the time."""

    page: int
    showing: int
    channel: ChannelId
    to: UserId | None = None


class Dropped(Value, frozen=True, tag=True):
    """Says how many cards were dropped from a long backlog. It takes the place of the last of them."""

    channel: ChannelId
    count: int


Item: TypeAlias = Show | Expire | Draw | Strike | Whisper | Handout | Dropped

_DECODER: msgspec.json.Decoder[Item] = msgspec.json.Decoder(Item)


def encode(items: list[Item]) -> tuple[bytes, ...]:
    return tuple(map(msgspec.json.encode, items))


def decode(document: bytes) -> Item | None:
    """Read a stored item, or give None if another release wrote it in a form that this one does not know."""
    try:
        return _DECODER.decode(document)
    except msgspec.DecodeError:
        return None


def only_tells(item: Item | None) -> bool:
    """Tell whether an item only informs, as a notice or a finished roll does, so that nothing waits on it."""
    return isinstance(item, Show) or (
        isinstance(item, Draw) and bool(item.new and item.card) and not item.waiting
    )


def without_user(user: UserId, table: Table, document: bytes, their_move: bool) -> bytes | None:
    """Rewrite an item without a user who is being erased. The cards of their own moves are dropped."""
    item = decode(document)
    match item:
        case Whisper():
            return None if user in (item.owner, item.to) else document
        case Handout():
            return None if user == item.to else document
        case Expire():
            return msgspec.json.encode(
                replace(item, buttons=tuple(b for b in item.buttons if not _holds(b, user)))
            )
        case Draw(card=None) | Dropped():
            return document
        case Show(card=card) | Strike(card=card) | Draw(card=Card() as card) if not their_move:
            return msgspec.json.encode(replace(item, card=_card_without(card, user, table)))
    return None


def _holds(button_id: str, user: UserId) -> bool:
    return str(user) in button_id.split(":")


def _card_without(card: Card, user: UserId, table: Table) -> Card:
    """Drop the lines, buttons and pings that name a user or a character of theirs."""
    names = [who.name for who in table.characters.values() if who.player == user]
    words = (rf"(?<!\w){re.escape(form)}(?!\w)" for name in names for form in (name, escape(name)))
    named = re.compile("|".join([f"<@{user}>", *words]))
    rows: list[Sequence[Button] | Select] = []
    for row in card.rows:
        if isinstance(row, Select):
            if not any(named.search(label) for label, _ in row.options):
                rows.append(row)
        elif kept := [each for each in row if not (named.search(each.label) or _holds(each.id, user))]:
            rows.append(kept)
    return replace(
        card,
        body="\n".join(line for line in card.body.splitlines() if not named.search(line)) or _ALL_ERASED,
        rows=rows,
        ping=[other for other in card.ping if other != user],
        mentions=[other for other in card.mentions if other != user],
    )

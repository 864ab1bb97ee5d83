"""What a move owes its table. These are committed with the move, and struck off as Discord takes each."""

from typing import TypeAlias

import msgspec

from bot.rules.model.values import ChannelId, UserId, Value
from bot.ui.card import Card


class Show(Value, frozen=True, tag=True):
    """A card that is posted once. Its words never change."""

    channel: ChannelId
    card: Card
    key: int = 0  # Its id in `Table.offered`, if it has buttons that will expire.


class Expire(Value, frozen=True, tag=True):
    """Takes the buttons with these ids off the card that was shown under `key`."""

    key: int
    buttons: tuple[str, ...]


class Draw(Value, frozen=True, tag=True):
    """The card of a turn, a check or a scene. It is drawn from the table as that stands at the time."""

    key: int
    channel: ChannelId
    card: Card | None = None  # What to show if the table no longer has it by then.
    new: bool = False  # It has not been posted before, and pings when it is.
    last: bool = False  # The table has dropped it, so it is never drawn again.
    closes: bool = False  # `card` only closes a message that exists. With none, that message is deleted.
    waiting: bool = False  # `card` waits for a roll, so the move that drops it owes another in its place.


class Strike(Value, frozen=True, tag=True):
    """Marks the messages of a move that was undone. Those in its own `channel` become `card`."""

    step: tuple[int, int]
    channel: ChannelId
    card: Card


class Whisper(Value, frozen=True, tag=True):
    """A phrase to send by DM. Its words are read from the table at the time, and are not kept here."""

    phrase: int
    owner: UserId
    to: UserId
    channel: ChannelId  # Where to say so if the DM is closed.


Owed: TypeAlias = Show | Expire | Draw | Strike | Whisper

_DECODER: msgspec.json.Decoder[Owed] = msgspec.json.Decoder(Owed)


def encode(items: list[Owed]) -> tuple[bytes, ...]:
    """Write each item for the store."""
    return tuple(map(msgspec.json.encode, items))


def decode(document: bytes) -> Owed | None:
    """Read an item, unless another release wrote it in a way that this one does not know."""
    try:
        return _DECODER.decode(document)
    except msgspec.DecodeError:
        return None


def only_tells(item: Owed | None) -> bool:
    """Tell whether an item posts a notice or a finished roll, on which nothing waits."""
    return isinstance(item, Show) or (
        isinstance(item, Draw) and bool(item.new and item.card) and not item.waiting
    )


def outlasts(document: bytes, user: UserId) -> bool:
    """Tell whether an item holds nothing of a user's, and so is still owed after their erasure."""
    item = decode(document)
    if isinstance(item, Whisper):
        return user not in (item.owner, item.to)
    return isinstance(item, Draw) and item.card is None

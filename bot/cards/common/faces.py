"""A portrait on a card. The card only names it, and `runtime/faces.py` fetches it when the card is sent."""

from bot.rules.model.character import Character
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, Value
from bot.rules.story import portraits


class Face(Value, frozen=True):
    """The portrait under the first of `keys` that has one. `avatar` is empty until it has been fetched."""

    table: ChannelId
    name: str
    keys: tuple[str, ...]
    avatar: bytes = b""


def face_of(table: Table, who: Character | None) -> Face | None:
    """Name the portrait of a character whom the card's readers know of."""
    if who is None or not table.has_portraits:
        return None
    return Face(table.id, who.name, portraits.keys_of(who))

"""A player's Kill Switch."""

from bot.rules.model.values import ChannelId, CharacterId, UserId, Value


class Phrase(Value, frozen=True):
    """A player's Kill Switch. `said_in` is the channel of its scene, while that is open."""

    id: int
    text: str
    character: CharacterId | None = None
    shared_with: tuple[UserId, ...] = ()
    said_in: ChannelId | None = None
    dealt: bool = False  # A GM gave it.
    given: float = 0  # When its player got it. An earlier message does not say it.
    answered: int = 0  # The id of the latest message that said it and opened no scene.

    def __repr__(self) -> str:
        return f"Phrase(id={self.id})"

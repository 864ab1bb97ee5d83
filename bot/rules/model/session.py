"""A game session, and what it remembers for its recap."""

from bot.rules.model.rolls import Roller
from bot.rules.model.values import UserId, Value


class Highlight(Value, frozen=True):
    """A roll worth remembering. `luck` is how well it went, from -1 to 1."""

    luck: float
    name: str
    what: str
    dice: tuple[int, ...]
    scored: str = ""  # What a pool of dice came to.


class LastWords(Value, frozen=True):
    """A phrase that was said, and the character who died of it."""

    name: str
    words: str


class Tally(Value, frozen=True):
    """One player's session, for the recap: dice thrown, their sum, and the sum to be expected."""

    dice: int = 0
    rolled: int = 0
    expected: float = 0
    best: Highlight | None = None
    worst: Highlight | None = None
    focus_own: int = 0
    focus_lent: int = 0
    mind: int = 0
    last_words: tuple[LastWords, ...] = ()


class Battle(Value, frozen=True):
    """An encounter for the chronicle, with the names of the foes who were not hidden."""

    rounds: int
    foes: tuple[str, ...]


class Session(Value, frozen=True):
    """An open game session. `encounters` holds the length in rounds of each one that ended."""

    number: int
    encounters: tuple[int, ...] = ()
    tallies: dict[UserId, Tally] = {}
    fallen: tuple[Roller, ...] = ()
    secret_rolls: int = 0  # Those that the table saw made, against a difficulty that it has not seen.
    battles: tuple[Battle, ...] = ()

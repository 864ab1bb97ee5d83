"""The parts of any check: who rolls, what they attempt, and what the dice showed."""

from operator import attrgetter
from typing import Literal, TypeAlias

from bot.rules.model.names import mention
from bot.rules.model.values import ChannelId, CharacterId, UserId, Value

Verdict: TypeAlias = Literal[
    "Success", "Failure", "Automatic success", "Automatic failure", "Critical failure"
]


class Term(Value, frozen=True):
    """One named part of a sum."""

    label: str
    amount: int


_amount = attrgetter("amount")


def total(terms: tuple[Term, ...]) -> int:
    return sum(map(_amount, terms))


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def spelled(terms: tuple[Term, ...]) -> str:
    """Write terms as the tail of a sum, without those that add 0: ` + 10 Athletics − 2 bonus`."""
    return "".join(
        [f" {'−' if t.amount < 0 else '+'} {abs(t.amount)} {t.label}".rstrip() for t in terms if t.amount]
    )


def written_sum(terms: tuple[Term, ...]) -> str:
    """Write terms as a whole sum. If they all add 0, the first is kept, as its label may say why."""
    return spelled(terms).removeprefix(" + ").strip() or (f"0 {terms[0].label}".strip() if terms else "0")


class Attempt(Value, frozen=True):
    """All that a ruleset needs to roll a check, or to give its odds.

    `stress` is the highest die that fails by itself, or None when not under stress. `aid` counts the helpers
    who passed. `blind` means that the roller must not learn the difficulty. `fated` means that the roller has
    said their Kill Switch, and so succeeds (K4).
    """

    terms: tuple[Term, ...]
    difficulty: int | None = None
    stress: int | None = None
    aid: int = 0
    legendary: int = 0
    blind: bool = False
    fated: bool = False
    shifts: tuple[Term, ...] = ()  # What moves a Success Number.
    relief: tuple[Term, ...] = ()  # What has moved `stress`.
    hardest: int | None = None  # When one die meets several difficulties, and `difficulty` is the lowest.
    needs: int = 1  # Successes.
    graded: bool = False  # How well it succeeds matters, so the dice are always rolled.
    critical_matters: bool = False  # A Critical Success would do more than a plain one.


class Roll(Value, frozen=True):
    """The dice of one attempt. A `paused` roll waits for its player to move dice (P3)."""

    attempt: Attempt
    dice: tuple[int, ...] = ()
    score: int = 0
    verdict: Verdict | None = None
    moved: tuple[int, ...] = ()
    critical: tuple[int, ...] = ()
    mind: int = 0
    paused: bool = False

    @property
    def passed(self) -> bool:
        return self.verdict in ("Success", "Automatic success")


class Roller(Value, frozen=True):
    """Whoever rolls: a character, an NPC (no player), or a player with no sheet (no character)."""

    name: str
    character: CharacterId | None = None
    player: UserId | None = None

    @classmethod
    def of_player(cls, player: UserId) -> "Roller":
        return cls(mention(player), None, player)

    def same(self, other: "Roller") -> bool:
        """Tell whether both are the same roller, even if it has been renamed."""
        return (self.character, self.player) == (other.character, other.player)


class Help(Value, frozen=True):
    """A helper's roll (D8)."""

    who: Roller
    what: str
    roll: Roll


class Seat(Value, frozen=True):
    """One roller's place on a check.

    Its id changes with each roll, so a button drawn for one roll never acts on another. `fresh` stays true
    until that roller rolls again, and only a fresh roll can take Focus (D7).
    """

    id: int
    who: Roller
    what: str
    bonus: int = 0
    stat: str | None = None
    roll: Roll | None = None
    helpers: tuple[Help, ...] = ()
    fresh: bool = False
    focus_by: UserId | None = None
    skipped: bool = False
    since: float = 0
    using: tuple[str, ...] = ()  # The roller's traits with a condition that were named for this roll.
    earlier: int = 0  # The rolls that came before this one, in a check over time.
    reason: str = ""  # A line of fiction, as its roller typed it.
    spoiler: bool = False  # The roll was typed inside a spoiler, and is shown in one.
    unpaid_mind: int = 0  # What went on a blind roll, and has not yet left the roller's sheet.

    @property
    def waiting(self) -> bool:
        """Tell whether its dice are still to be rolled."""
        return self.roll is None and not self.skipped

    @property
    def done(self) -> bool:
        """Tell whether nothing more is awaited from this roller."""
        return self.skipped or (self.roll is not None and not self.roll.paused)


class Assist(Value, frozen=True):
    """Help declared for a player's next check, or for one asked check (D8)."""

    helper: CharacterId
    player: UserId
    what: str | None = None
    check: int | None = None
    channel: ChannelId = 0  # Where it was declared.


class Throw(Value, frozen=True):
    """A free roll of dice, already written out: a title and a line for each result.

    `sheet_of` names the character whose numbers it used, if it used any.
    """

    id: int
    player: UserId
    text: str
    title: str
    lines: tuple[str, ...]
    verdict: Verdict | None = None
    sheet_of: str | None = None
    blind: bool = False  # Only the GMs see it.
    spoiler: bool = False  # It was typed inside a spoiler, and is shown in one.
    unpaid_mind: int = 0  # Always 0, since no Mind is spent on a free roll.
    bare_skills: tuple[str, ...] = ()  # The skills whose rank it added with no stat.
    totals: tuple[int, ...] = ()  # One for each line. A roll that an older release stored has none.

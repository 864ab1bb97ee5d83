"""What every part of the rules shares: ids, frozen values, dice and the refusal."""

from typing import TYPE_CHECKING, Protocol, TypeAlias

import msgspec

if TYPE_CHECKING:  # mypy checks the fields given to this one, and takes a Struct for a dataclass.
    from dataclasses import replace as replace  # noqa: TID251
else:
    from msgspec.structs import replace as replace

UserId: TypeAlias = int
ChannelId: TypeAlias = int
CharacterId: TypeAlias = int


class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A frozen value. Its dicts are replaced, never changed in place.

    So it is in no reference cycle, and the garbage collector, which stops every table, need not visit it.
    Saves leave defaults out, so changing a default changes the stored format.
    """


class Dice(Protocol):
    """A source of dice, such as `random.SystemRandom`."""

    def randint(self, a: int, b: int, /) -> int:
        """Return a whole number from a to b, both included."""


class RuleError(Exception):
    """A refusal, in plain text that names the cause and the way out."""


class NoCharacterError(RuleError):
    """The caller needs a character for this, and so is offered one."""


class ConfirmationNeededError(RuleError):
    """The move is allowed, but the caller should be asked first."""

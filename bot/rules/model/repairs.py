"""What the store did about a damaged part of a saved game, kept until a GM has been told."""

from typing import Literal, TypeAlias

from bot.rules.model.values import UserId, Value, replace

PartKind: TypeAlias = Literal["characters", "saved", "pregens", "prepared", "encounters", "checks", "staged"]
"""The field of the table that a part belongs to."""


class Repair(Value, frozen=True):
    """One damaged part. It was restored from a snapshot under `key`, or with no key, it was dropped."""

    kind: PartKind
    key: int | str | None = None
    player: UserId | None = None  # Who was playing a character that was set aside, if that is known.


def without_player(repairs: tuple[Repair, ...], user: UserId) -> tuple[Repair, ...]:
    """Stop saying that a lost character was the user's."""
    return tuple(replace(repair, player=None) if repair.player == user else repair for repair in repairs)

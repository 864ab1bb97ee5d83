"""What a fact becomes."""

from typing import NamedTuple


class Line(NamedTuple):
    """A fact in plain text."""

    text: str
    gm_text: str | None = None  # What GMs read instead, where they may know more.
    silent: bool = False  # It is logged but not posted, because a card already says it.

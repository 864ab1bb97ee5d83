"""What a fact becomes once it is put into words."""

from typing import NamedTuple

from bot.rules.model.log import Note, Recap


class Line(NamedTuple):
    """A fact in plain text."""

    text: str
    gm_text: str | None = None  # What GMs read instead, where they may know more.
    silent: bool = False  # It is logged but not posted, because a card already says it.
    reveals: int | None = None  # The id of an unseen roll that it tells a GM of, for a Reveal button.
    quotes: Note | None = None  # An earlier note that it repeats, and so is as private as.
    recap: Recap | None = None  # A session's recap, to be shown before it.

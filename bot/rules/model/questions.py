"""A question that a move puts to its caller before it changes anything.

The move stops by raising `QuestionError`. When the caller answers, the whole move is made again from the
start, with that answer given to `Play.asked_for`.
"""

import zlib
from collections.abc import Mapping

from bot.rules.model.values import ConfirmationNeededError


class QuestionError(ConfirmationNeededError):
    """A question, with the label of a button for each answer."""

    def __init__(self, question: str, answers: Mapping[str, str], *, risky: bool = False) -> None:
        super().__init__(question)
        self.answers = answers  # By label.
        self.risky = risky  # Going on erases something or kills someone.


def answer_to(question: str, label: str) -> str:
    """Give the short code that stands for one answer to exactly this question.

    If the game moves on, so that the question would now read differently, the old code does not answer it.
    """
    return f"{zlib.crc32(f'{question} {label}'.encode()) >> 8:06x}"

"""Gathering what is wrong with a sheet, to refuse it once for all of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.rules.model.questions import QuestionError
from bot.rules.model.values import RuleError

MOST_LINES = 8
MOST_CHARACTERS = 1_350  # A refusal shares its card with the sheet as it was typed.


class Faults:
    """The faults `found` so far. `place` is the number of the entry being read, and its line in words."""

    def __init__(self, most: int = 100) -> None:
        self._most = most
        self.found: list[tuple[int, str]] = []
        self.place = (0, "")

    @property
    def enough(self) -> bool:
        """Tell whether reading on would be wasted."""
        return len(self.found) >= self._most

    def add(self, fault: str) -> None:
        """Keep a fault."""
        self.found.append((self.place[0], self.place[1] + fault))

    @contextmanager
    def caught(self) -> Iterator[None]:
        """Keep a refusal as a fault, and go on after the block."""
        try:
            yield
        except QuestionError:
            raise
        except RuleError as error:
            self.add(str(error))

    def refuse(self) -> None:
        """Raise one refusal with a line for each fault, if there are any."""
        faults = list(dict.fromkeys(fault for _, fault in sorted(self.found, key=lambda found: found[0])))
        shown = faults[:MOST_LINES]
        while len("\n".join(shown)) > MOST_CHARACTERS:
            shown.pop()
        if len(shown) < len(faults) or self.enough:
            shown.append(f"…and {'many' if self.enough else len(faults) - len(shown)} more.")
        if shown:
            raise RuleError("\n".join(shown))

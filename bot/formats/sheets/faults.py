"""Gathering what is wrong with a sheet, to refuse it once for all of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.rules.base import RuleError

MOST_LINES = 8
MOST_CHARACTERS = 1_350  # A refusal shares its card with the sheet as it was typed.


class Faults:
    """The faults found so far, each a sentence."""

    def __init__(self) -> None:
        self._found: list[tuple[int, str]] = []

    def add(self, fault: str, order: int = 0) -> None:
        """Keep a fault. They are named by `order`, and then as they were found."""
        self._found.append((order, fault))

    @contextmanager
    def caught(self) -> Iterator[None]:
        """Keep a refusal as a fault, and go on after the block."""
        try:
            yield
        except RuleError as error:
            self.add(str(error))

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(fault for _, fault in sorted(self._found, key=lambda found: found[0])))

    def refuse(self) -> None:
        """Raise one refusal with a line for each fault, if there are any."""
        faults = list(self)
        shown = faults[:MOST_LINES]
        while len("\n".join(shown)) > MOST_CHARACTERS:
            shown.pop()
        if len(shown) < len(faults):
            shown.append(f"…and {len(faults) - len(shown)} more.")
        if shown:
            raise RuleError("\n".join(shown))

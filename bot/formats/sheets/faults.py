"""What could not be read on a sheet, and where it stands."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from bot.rules.model.names import quote
from bot.rules.model.questions import QuestionError
from bot.rules.model.values import RuleError, Value

MOST_LINES = 8
MOST_CHARACTERS = 1_350  # A refusal shares its card with the sheet as it was typed.


class Place(Value, frozen=True):
    """A line of a text, or a row of a worksheet. A text of only one line has the line 0."""

    line: int = 0
    worksheet: str | None = None  # It is empty for a workbook's only worksheet, and None for a text.

    def __str__(self) -> str:
        if not self.line:
            return ""
        if self.worksheet is None:
            return f"Line {self.line}"
        return f"Row {self.line} of {quote(self.worksheet)}" if self.worksheet else f"Row {self.line}"


NOWHERE = Place()


class Fault(Value, frozen=True):
    """Something that could not be read. `cause` says why and how to mend it, and `text` is what it says."""

    cause: str
    place: Place = NOWHERE
    text: str = ""
    sheet: str = ""  # Which sheet it is on, in a file of several.

    def __str__(self) -> str:
        return ": ".join(filter(None, [self.sheet, str(self.place), self.cause]))


class SheetError(RuleError):
    """A refusal of a sheet, with a line for each of its first few `faults`."""

    def __init__(self, *faults: Fault) -> None:
        self.faults = faults
        lines = list(dict.fromkeys(map(str, faults)))
        shown = lines[:MOST_LINES]
        while len("\n".join(shown)) > MOST_CHARACTERS:
            shown.pop()
        if len(shown) < len(lines):
            shown.append(f"…and {len(lines) - len(shown)} more.")
        super().__init__("\n".join(shown))


def faults_of(error: RuleError) -> tuple[Fault, ...]:
    return error.faults if isinstance(error, SheetError) else (Fault(str(error)),)


def refuse(faults: Iterable[Fault]) -> None:
    """Raise one refusal for all of the faults, if there are any."""
    if found := tuple(faults):
        raise SheetError(*found)


class Faults:
    """Gathers faults, so that a file or a list of changes is refused once for all of them."""

    def __init__(self) -> None:
        self.found: list[Fault] = []

    def add(self, cause: str) -> None:
        self.found.append(Fault(cause))

    @contextmanager
    def caught(self) -> Iterator[None]:
        """Keep a refusal as a fault, and go on after the block."""
        try:
            yield
        except QuestionError:
            raise
        except RuleError as error:
            self.found += faults_of(error)

    def refuse(self) -> None:
        refuse(self.found)

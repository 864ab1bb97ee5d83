"""One thing on a sheet, found but not yet read."""

from enum import Enum, auto

from bot.formats.sheets.faults import Place
from bot.formats.sheets.sections import Column, Section
from bot.rules.model.values import Value


class Entry(Value, frozen=True):
    """`text` is all that it says. One from a table also has the `name` and the `cells` that say it."""

    place: Place
    section: Section
    text: str
    name: str | None = None
    cells: tuple[tuple[Column | None, str], ...] = ()  # None is a column with no title.
    fault: str = ""  # Why it cannot be read, if its table already shows that.
    is_prose: bool = False  # It is a sentence, from which no number is taken.

    def cell(self, *columns: Column) -> str | None:
        """Give what stands in the first of these columns that holds something."""
        return next((text for wanted in columns for column, text in self.cells if column is wanted), None)


class Reason(Enum):
    """Why something is not on the sheet."""

    HEADING = auto()
    STRUCK_OUT = auto()
    COLUMN = auto()
    NO_VALUE = auto()
    SUM = auto()
    FRONT_MATTER = auto()
    MARGIN = auto()  # What a page, a forum or a chat adds round a sheet.


class Skipped(Value, frozen=True):
    """Words that are not meant to go on the sheet. The answer names them."""

    reason: Reason
    text: str

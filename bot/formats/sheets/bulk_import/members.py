"""The sheets that were found in a file, before they are read, and the words that mark a pregen."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.formats.sheets.reading import Reading
from bot.rules.model.names import fold
from bot.rules.model.table import MAX_PREGENS, MAX_SAVED_SHEETS
from bot.rules.model.values import RuleError

MAX_MEMBERS = MAX_SAVED_SHEETS + MAX_PREGENS

_PREGEN = r"(?:pre[- ]?gen|pre[- ]?generated character|pc|player character)s?"
_MARK = re.compile(rf" ?\((?:(?P<pregen>{_PREGEN})|npc)\)$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Member:
    """One sheet. `name` is used if it gives none itself, and `place` says where a nameless one is."""

    read: Callable[[], Reading]
    name: str = ""
    pregen: bool = False
    place: str = ""


@dataclass(slots=True)
class Found:
    """A file's sheets, what else it holds, and anything more that the GM should know."""

    members: list[Member] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    ranked: bool = False  # Its skills are ranks for certain, and never whole pools.

    def add(self, member: Member) -> None:
        """Keep a sheet, unless there are more than a table holds."""
        if len(self.members) == MAX_MEMBERS:
            raise RuleError(
                f"That file has over {MAX_MEMBERS} characters, and a table keeps {MAX_SAVED_SHEETS} "
                f"saved sheets and {MAX_PREGENS} pregens. Upload only those that you need."
            )
        self.members.append(member)


def role(text: str) -> bool | None:
    """Give True for a heading or a cell that says pregens, False for NPCs, and None for any other."""
    key = fold(text[:60])
    if re.fullmatch(_PREGEN, key):
        return True
    return False if key in ("npc", "npcs") else None


def unmarked(name: str) -> tuple[str, bool | None]:
    """Split `Wren (pregen)` into the name and whether it is a pregen's, if it says."""
    mark = _MARK.search(name)
    return (name[: mark.start()], bool(mark["pregen"])) if mark else (name, None)

"""Finding the rolls in a chat message: what follows a mention, and what stands in [[double brackets]]."""

import re
from collections.abc import Iterable

from bot.formats.dice.labels import DICE
from bot.formats.dice.limits import MAX_LENGTH
from bot.formats.dice.saved import names_saved
from bot.formats.dice.scanner import Scanner
from bot.formats.dice.targets import TARGET_WORD
from bot.rules.model.names import MAX_NAME
from bot.rules.model.sheet import Sheet
from bot.rules.model.values import Value

# Code shows how to roll, and a quote repeats a post that has been answered already.
_NOT_MEANT = re.compile(r"(```|``|`).+?\1|^>>> .*\Z|^> [^\n]*", re.DOTALL | re.MULTILINE)
_INLINE = re.compile(r"(?<!\\)\[\[(?!\[)((?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]\]")
_CHECK = re.compile(
    rf"(?:/?check )?(.{{1,{MAX_NAME}}}?)(?: check)?(?: ?(?P<bonus>[-+] ?\d{{1,3}}))?"
    rf"(?: (?:{TARGET_WORD}|(?:vs )?sn ?)?(?P<difficulty>\d{{1,4}}))?[.! ]*(?:#.*)?"
)


class TypedCheck(Value, frozen=True):
    """A check as it was typed: `athletics +5 40`."""

    what: str
    bonus: int = 0
    difficulty: int | None = None


def after_mention(content: str, mentions: Iterable[str]) -> str | None:
    """Give the rest of the line after the first of these mentions, if the message has any."""
    found = re.compile(rf"(?:{'|'.join(map(re.escape, mentions))})[\s:,]*([^\n]*)")
    if not found.search(content):
        return None
    meant = found.search(_NOT_MEANT.sub(lambda apart: "\0" * len(apart[0]), content))
    return content[meant.start(1) : meant.end(1)].strip() if meant else None


def inline(content: str) -> list[str]:
    """List what stands in double brackets, outside code and quotes."""
    return _INLINE.findall(_NOT_MEANT.sub("\n", content)) if "[[" in content else []


def is_roll(text: str, sheet: Sheet | None) -> bool:
    """Tell whether a text has dice or begins with a saved roll's name, and so is meant as a roll."""
    text = text[:MAX_LENGTH]
    if re.search(rf"{DICE}|\bdf\b", Scanner(text).plain):
        return True
    return sheet is not None and names_saved(text, sheet)


def read_check(text: str, sheet: Sheet) -> TypedCheck | None:
    """Read a name, then any bonus and difficulty. A skill's own name may end in a number."""
    scanner = Scanner(text[:MAX_LENGTH])
    found = _CHECK.fullmatch(scanner.plain, scanner.at)
    if found is None:
        return None
    if scanner.rest.casefold() in map(str.casefold, sheet.skills):
        return TypedCheck(scanner.rest)
    what = scanner.typed[found.start(1) : found.end(1)]
    bonus = int((found["bonus"] or "0").replace(" ", ""))
    return TypedCheck(what, bonus, int(found["difficulty"]) if found["difficulty"] else None)

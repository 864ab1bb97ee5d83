"""Finding the rolls in a chat message: what follows a mention, and what stands in [[double brackets]].

A roll of which any part stands inside a spoiler is given inside one.
"""

import re
from collections.abc import Iterable

from bot.formats.dice import markup
from bot.formats.dice.foreign import DICE_LETTERS
from bot.formats.dice.labels import DICE
from bot.formats.dice.limits import MAX_LENGTH
from bot.formats.dice.parser import parse_roll
from bot.formats.dice.saved import names_saved
from bot.formats.dice.scanner import Scanner
from bot.formats.dice.targets import TARGET_WORD
from bot.rules.model.names import MAX_NAME
from bot.rules.model.sheet import Sheet
from bot.rules.model.values import RuleError, Value

# Code shows how to roll, and a quote repeats a post that has been answered already.
_NOT_MEANT = re.compile(r"(```|``|`).+?\1|^>>> .*\Z|^> [^\n]*", re.DOTALL | re.MULTILINE)
_INLINE = re.compile(r"(?<!\\)\[\[(?!\[\[|\[[^\[\]\n]*\]\])((?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]\]")
_ANY_DICE = re.compile(rf"{DICE}|\bdf\b")
_FOREIGN_DICE = re.compile(rf"\d*[{DICE_LETTERS}]\d+\b")
# What the name of a page is unlikely to have: dice at its start, a number of dice, or arithmetic beside them.
_PLAINLY_DICE = re.compile(
    rf"^\W*d ?[\d%]|\b\d+[d{DICE_LETTERS}]\d|\b\d+df\b|\bd\d+ *[-+*/] *\d|\bd\d+ *\+|\+ *d\d"
)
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
    found = re.compile(rf"(?:{'|'.join(map(re.escape, mentions))})(?:[*_~|]+(?=\s))?[\s:,]*([^\n]*)")
    if not found.search(content):
        return None
    meant = found.search(_NOT_MEANT.sub(lambda apart: "\0" * len(apart[0]), content))
    if meant is None:
        return None
    start, end = meant.span(1)
    spoilers = [span for span in markup.spoilers(content) if span.start < end and start < span.stop - 2]
    if spoilers and spoilers[0].start <= start:
        end = min(end, spoilers[0].stop)
    text = content[start:end].replace(markup.BARS, "") if spoilers else content[start:end]
    text = markup.without_emphasis(markup.up_to_closing(content[: meant.start()], text.strip()).strip())
    return markup.in_spoiler(text) if spoilers and text else text


def inline(content: str) -> list[str]:
    """List what stands in double brackets, outside code and quotes."""
    if "[[" not in content:
        return []
    spoilers = markup.spoilers(content)
    texts = []
    for found in _INLINE.finditer(_NOT_MEANT.sub(lambda apart: "\n" * len(apart[0]), content)):
        text = markup.without_emphasis(found[1])
        hidden = any(span.start < found.end() and found.start() < span.stop for span in spoilers)
        texts.append(markup.in_spoiler(text) if hidden else text)
    return texts


def is_roll(text: str, sheet: Sheet | None) -> bool:
    """Tell whether a text has dice or begins with a saved roll's name, and so is meant as a roll."""
    text = text[:MAX_LENGTH]
    plain = Scanner(text).plain
    if _ANY_DICE.search(plain):
        return True
    if (foreign := _FOREIGN_DICE.match(plain)) and not (sheet and sheet.skill_or_stat_or_none(foreign[0])):
        return True
    return sheet is not None and names_saved(text, sheet)


def is_inline_roll(text: str, sheet: Sheet | None) -> bool:
    """Tell a roll in double brackets from a wiki's link, such as `[[Vault D4]]`."""
    if not is_roll(text, sheet):
        return False
    text = text[:MAX_LENGTH]
    if _PLAINLY_DICE.search(Scanner(text).plain) or (sheet and names_saved(text, sheet)):
        return True
    try:
        parse_roll(text, sheet)
    except RuleError:
        return False
    return True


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

"""A cursor over typed dice, which sees through case, spacing and look-alike characters."""

import re
import unicodedata

from bot.formats.dice.limits import MAX_LENGTH, MAX_NUMBER
from bot.rules.model.names import clean
from bot.rules.model.values import RuleError

ALONE = r"(?= *(?:$|[-+*/;#!)\[\]<>=≥≤]|vs\b)| [a-z]{1,3}\d|(?:[kd][hl]?|t|r[ro]?)\d)"
"""What follows an operator with no number, and tells it from a label's first word: `d20 I duck`."""

_LOOK_ALIKES = {
    **dict.fromkeys("−–—―‐‑‒➖", "-"),
    **dict.fromkeys("×✕✖⨯∗⋅", "*"),
    **dict.fromkeys("÷∕⁄➗", "/"),
    **dict.fromkeys("≧⩾", "≥"),
    **dict.fromkeys("≦⩽", "≤"),
    "➕": "+",
    "\ufe0f": " ",
}
_PASTED_COMMAND = re.compile(r"(?:[/!.]r(?:oll)?|roll) (?:dice: ?)?", re.IGNORECASE)


def _plain(char: str) -> str:
    """Give the one ordinary character that a character stands for."""
    if char.isdecimal():
        return str(unicodedata.decimal(char))
    if "！" <= char <= "～":
        return unicodedata.normalize("NFKC", char).lower()
    return char.lower() if char.isascii() else _LOOK_ALIKES.get(char, char)


class Scanner:
    """Reads `plain`, which lines up with `typed` character for character."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise RuleError(f"That roll has {len(text):,} characters. Shorten it to {MAX_LENGTH} or fewer.")
        self.typed = clean(text)
        if self.typed.startswith("`") and self.typed.endswith("`"):
            self.typed = self.typed.strip("` ")
        self.plain = "".join(map(_plain, self.typed))
        pasted = _PASTED_COMMAND.match(self.plain)
        self.at = pasted.end() if pasted else 0
        self.hints: list[str] = []

    @property
    def rest(self) -> str:
        """Give what is still unread, as it was typed."""
        return self.typed[self.at :].strip()

    def sees(self, pattern: str) -> re.Match[str] | None:
        """Match a pattern at the cursor, without moving."""
        return re.compile(pattern).match(self.plain, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Match a pattern at the cursor, and move past it."""
        found = self.sees(pattern)
        if found:
            self.at = found.end()
        return found

    def hint(self, text: str) -> None:
        """Note that another dice bot reads what was just read in another way."""
        self.hints.append(text)

    def number(self, digits: str) -> int:
        """Check the number that was just read."""
        if self.sees(r"[.,]\d+(?![\dx#]| ?d[\d%])|\.\d"):
            raise RuleError("Dice take whole numbers, with no point or comma. To halve a roll, add /2.")
        if abs(int(digits)) > MAX_NUMBER:
            raise RuleError(f"A number in that roll is too large. The largest is {MAX_NUMBER:,}.")
        return int(digits)

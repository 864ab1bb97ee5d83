"""Stats and skills named inside a roll."""

import re

from bot.formats.dice.scanner import Scanner
from bot.formats.dice.tree import Number
from bot.rules.model.names import MAX_NAME, find, fold, matches, nearest, quote
from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import DERIVED, STATS
from bot.rules.model.values import RuleError

_SHORTEST_PREFIX = 3


class Traits:
    """The numbers that a sheet offers by name: a stat, a skill's rank, or a derived number."""

    def __init__(self, sheet: Sheet) -> None:
        numbers = [
            Number(sheet.stat(name) if sheet.is_stat(name) else sheet.rank(name), name)
            for name in sheet.rollable()
        ]
        numbers += [Number(sheet.derived(name), name) for name in DERIVED]
        self.by_name = {str(number.name): number for number in numbers}
        self.by_name |= {full: self.by_name[short] for short, full in STATS.items()}
        # A sign ends a name, unless one of the sheet's own skills or stats has it in its name.
        self.signs = [
            sign for sign in "+-*/;#" if not any(sign in name for name in (*sheet.skills, *sheet.stats))
        ]
        self.rolls = sheet.rolls
        self.by_key = {fold(name): number for name, number in self.by_name.items()}

    def whole(self, scanner: Scanner) -> Number | None:
        """Read the longest name that is spelled out at the cursor."""
        text = self._ahead(scanner)
        ends = [word.end() for word in re.finditer(r"[^\W_]+", text)]
        for end in reversed(ends):
            number = self.by_key.get(fold(text[:end]))
            if number and all(
                char in str(number.name) for char in re.findall(r"[+*/;#(\[]| -|- ", text[:end])
            ):
                scanner.at += end
                if "(" in text[:end]:
                    scanner.take(r"\)")
                return number
        return None

    def by_prefix(self, scanner: Scanner) -> Number:
        """Read a word that begins only one name."""
        text = self._ahead(scanner)
        word = re.split(r"[\W_]", text)[0]
        choices = self.by_name if len(word) >= _SHORTEST_PREFIX else {}
        if not matches(word, choices) and (meant := nearest(text, self.rolls, cutoff=80)):
            raise RuleError(
                f"I cannot read {quote(text)}. Did you mean the saved roll {meant}? Put its name first."
            )
        if not matches(word, choices) and scanner.sees(r"[^\W\d][\w ]*:? \d*d\d"):
            raise RuleError(
                f"There is no stat or skill called {quote(word)}. If it is a label, "
                "put the dice first, or put it in brackets, like [Climb] d100+5."
            )
        number = find(word, choices, "stat or skill", "Put the dice first, and # before a label.")
        scanner.at += len(word)
        return number

    def added_in(self, label: str) -> str | None:
        """Give a name that follows a plus sign in a label."""
        numbers = (self.whole(Scanner(after)) for after in label.split("+")[1:])
        return next((number.name for number in numbers if number), None)

    def _ahead(self, scanner: Scanner) -> str:
        text = scanner.typed[scanner.at : scanner.at + MAX_NAME + 1]
        for sign in self.signs:
            text = text.partition(sign)[0]
        return text

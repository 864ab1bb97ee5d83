"""The words after a roll: a label, unless they look like a part of the roll that would be lost."""

import re

from bot.formats.dice.scanner import Scanner
from bot.rules.model.names import quote
from bot.rules.model.stats import STATS
from bot.rules.model.values import RuleError

DICE = r"(?<![^\W\dx])d ?[\d%]"
TARGET_WORD = r"(?:(?:vs\.?|versus|against) *(?:adr|dc|ac|tn)?|adr|dc|tn)[ :]*"

_NEXT_ROLL = r" *[;,] *(?=(?:\d+ *[x#] *)?[(\[ ]*\d* ?d ?[\d%])"
_STAT = "|".join([*STATS, *STATS.values()]).lower()

# What an unmarked label must not hold, and the advice for each.
_LOST = {
    r"^(?:with )?(?:adv|dis|disadv|(?:dis)?advantage)\b": "Write 2d20kh or 2d20kl",
    r"^(?:keep|drop) (?:the )?(?:\d|high|low|best|worst|top)|^(?:[kd][hl]|k)\d*\b": "Write it like 4d6kh3",
    r"^explod(?:e|ing)$|^i?e\d+\b": "Write exploding dice like 2d6!",
    r"^(?:r|r[ro]|re-?roll|mi|ma|min|max|[tf]|c[sf]) ?[<>=]*\d": "I know only keep, drop and explode",
    DICE: "Join dice with + or ;",
    rf"(?:\b{TARGET_WORD}|[<>=≥≤] *)-?\d": "Put one target straight after the dice, like d100+5 vs 60",
    rf"[-+*/^] *\(?\d|\b(?:plus|minus|times|x) ?\d|[-+] *(?:{_STAT})\b|\s\+\w": "Move it next to the dice",
    r"^[(\[ ]*\d|^[-+/^%<>=≥≤]": "Join it to the dice with + or −",
}


def read_label(scanner: Scanner) -> str | None:
    """Read up to the next roll or the end. After #, ! or //, anything is a label."""
    marked = scanner.take(r" *(?:#|//)| +!")
    if not marked:
        if scanner.sees(r" *[)\]]"):
            raise RuleError("A bracket is closed that was never opened. Remove it, or add the other one.")
        if scanner.sees(r"(?<![)\]!])\w|[!(%]|\.\w"):
            raise RuleError(
                f"I cannot read {quote(scanner.rest)} as part of the dice. "
                "Try a form like 4d6kh3, 2d6! or 2*(d6+1), and put a space before a label."
            )
        if not scanner.sees(_NEXT_ROLL):
            scanner.take(r" *[:,.]")
    start = scanner.at
    scanner.take(r"(?:(?!(?=;)" + _NEXT_ROLL + ").)*" if marked else rf"(?:(?!;|{_NEXT_ROLL}).)*")
    label = scanner.typed[start : scanner.at].strip()
    if not marked:
        _refuse_lost(scanner.plain[start : scanner.at].strip(), label)
    return label or None


def _refuse_lost(plain: str, label: str) -> None:
    """Refuse a label that the user probably meant to count."""
    for pattern, advice in _LOST.items():
        if re.search(pattern, plain):
            raise RuleError(
                f"{quote(label)} looks like part of the roll, and would not count. "
                f"{advice} (or put # before it, if it is a label)."
            )

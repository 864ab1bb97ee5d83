"""The words after a roll: a label, unless they look like a part of the roll that would be lost."""

import re

from bot.formats.dice.foreign import refuse_operator
from bot.formats.dice.scanner import Scanner
from bot.formats.dice.targets import TARGET_WORD, WORDS
from bot.formats.dice.traits import Traits
from bot.rules.model.names import quote
from bot.rules.model.stats import STATS
from bot.rules.model.values import RuleError

DICE = r"(?<![^\W\dx])d ?[\d%]|\b\d+df\b"

_ROLL = r"(?:\d+ *[x#] *|\d+ )?[(\[ ]*\d* ?d(?: ?[\d%]|f\b)"
_SQUARE_LABEL = r"\[([^\[\]]+)\] *(?=[\w(])"
_NEXT_ROLL = rf" *[;,] *(?=(?:\([^()]+\) *)?{_ROLL}|\[[^\[\]]+\][^;,]*(?:{DICE}))"
_SORTING = r"sorted\b.*|(?:sort )?(?:asc|desc)(?:ending)?|sort"
_OPERATOR = r"[-+*/<>≥≤=]+ *\d|[kd][hl]?\d|vs *\d"
_STAT = "|".join([*STATS, *STATS.values()]).lower()
_AFTER_DICE = "Put each operator once, straight after its dice, like 4d6ro1kh3 or 4d10t7f1"
_ONE_TARGET = "Put one target straight after the dice, like d100+5 vs 60"

# What an unmarked label must not hold, and the advice for each.
_LOST = {
    r"^(?:with )?(?:adv|dis|disadv|(?:dis)?advantage)\b": "Write 2d20kh or 2d20kl",
    r"^(?:keep|drop) (?:the )?(?:\d|high|low|best|worst|top)|^(?:[kd][hl]|k)\d*\b": "Write it like 4d6kh3",
    r"^explod(?:e|ing)$|^explod(?:es?|ing) (?:on )?\d|^i?e\d*$|^i?e\d+\b": "Write it like 2d6! or 2d6e5",
    r"^(?:r|r[ro]|re-?roll|i?rg|ir|tl|[tf]) ?[<>=]*\d|^(?:i?e|k[hl]?|d[hl])[<>=]*\d+[a-z]": _AFTER_DICE,
    r"\b(?:[kd][hl]|r[ro]|ir|ie|tl)\d+\b|^s[ad]?$": _AFTER_DICE,
    r"\bsn[ :=]*\d": "Put the SN straight after the pool, like 4d12 SN 8",
    DICE: "Join dice with + or ;",
    rf"(?:\b{TARGET_WORD}|[<>=≥≤] *)-?\d": _ONE_TARGET,
    rf"\b(?:{'|'.join(WORDS.values())}) \d+$": _ONE_TARGET,
    rf"[-+*/^] *\(?\d|\b(?:plus|minus|times|x) ?\d|[-+] *(?:{_STAT})\b|\s\+\w": "Move it next to the dice",
    rf"\b(?:plus|minus) (?:{_STAT})\b": "Move it next to the dice",
    r"^[(\[ ]*\d(?!\d*(?:st|nd|rd|th)\b)|^[-+/^%<>=≥≤]": "Join it to the dice with + or −",
}


def read_leading_label(scanner: Scanner) -> str | None:
    """Read words in brackets before the dice: `[Climb] d100+5`. In `(STR)d6` they are a number of dice."""
    found = scanner.sees(rf" *{_SQUARE_LABEL}") or scanner.sees(rf" *\(([^()]*)\)(?!d) *(?={_ROLL})")
    if not found or re.search(DICE, found[1]) or not re.search(r"[^\W\d_]", found[1]):
        return None
    scanner.at = found.end()
    return scanner.typed[found.start(1) : found.end(1)].strip()


def read_label(scanner: Scanner, traits: Traits | None) -> str | None:
    """Read up to the next roll or the end. After #, ! or //, anything is a label."""
    if scanner.rest:
        refuse_operator(scanner)
    marked = scanner.take(r" *(?:#|//)| +!")
    if not marked:
        if scanner.sees(r" *[)\]]"):
            raise RuleError("A bracket is closed that was never opened. Remove it, or add the other one.")
        if scanner.sees(r"(?<=\))d[\d%]"):
            raise RuleError("I do not roll a worked-out number of dice. Write the number, like 5d6.")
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
    plain = scanner.plain[start : scanner.at].strip()
    if marked and "!" in marked[0] and re.match(_OPERATOR, plain):
        scanner.hint(
            f"After a space, ! begins a label, so {quote(label)} does not count. "
            "To explode dice, leave out the space, like 3d6!."
        )
    if not marked:
        _refuse_lost(plain, label)
        if re.fullmatch(_SORTING, plain):
            scanner.hint(f"Here {quote(label)} is only a label. To sort dice, write 10d10s or 10d10sd.")
        if traits and (name := traits.added_in(label)):
            scanner.hint(f"{quote(label)} is a label, so {name} does not count. Move it next to the dice.")
    return label or None


def _refuse_lost(plain: str, label: str) -> None:
    """Refuse a label that the user probably meant to count."""
    for pattern, advice in _LOST.items():
        if re.search(pattern, plain):
            raise RuleError(
                f"{quote(label)} looks like part of the roll, and would not count. "
                f"{advice} (or put # before it, if it is a label)."
            )

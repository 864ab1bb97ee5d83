"""What a total is compared with: in signs or in words, a number or one from the sheet."""

from bot.formats.dice.scanner import Scanner
from bot.formats.dice.traits import Traits
from bot.formats.dice.tree import Goal
from bot.rules.model.names import command
from bot.rules.model.stats import DERIVED
from bot.rules.model.values import RuleError

COMPARE = r">=|=>|<=|=<|==|[≥≤<>=]"
TARGET_WORD = r"(?:(?:vs\.?|versus|against) *(?:adr|dc|ac|tn)?|adr|dc|tn)[ :]*"
WORDS = {
    "≤": r"at most|(?:under|below|less than) or equal(?: to)?|(?:equal to|at) or (?:under|below)",
    "≥": r"at least|(?:over|above|more than) or equal(?: to)?|(?:equal to|at) or (?:over|above)"
    r"|target(?: number|(?= \d+\+))|difficulty",
    "<": r"(?:roll )?(?:under|below)|(?:less|lower) than",
    ">": r"(?:roll )?(?:over|above)|(?:more|greater|higher) than",
}

_SIGNS = {">=": "≥", "=>": "≥", "<=": "≤", "=<": "≤", "==": "="}
_DERIVED = rf"(?:{'|'.join(DERIVED).lower()})\b"
_LAST = r" *(?:$|[;#\]])"


def sign_of(typed: str) -> str:
    """Give a comparison's one character."""
    return _SIGNS.get(typed, typed)


def read_comparison(scanner: Scanner) -> Goal | None:
    """Read a sign and a number."""
    found = scanner.take(rf" *({COMPARE}) *(-?\d+)")
    return Goal(sign_of(found[1]), scanner.number(found[2])) if found else None


def read_target(scanner: Scanner, traits: Traits | None) -> Goal | None:
    """Read a target, if one stands at the cursor."""
    if goal := read_comparison(scanner):
        return goal
    start = scanner.at
    if (sign := _sign(scanner)) and (goal := _number(scanner, sign) or _named(scanner, sign, traits)):
        return goal
    scanner.at = start
    return None


def _sign(scanner: Scanner) -> str | None:
    if found := scanner.take(rf" *({COMPARE}) *"):
        return sign_of(found[1])
    if scanner.take(rf" *{TARGET_WORD}"):
        return "≥"
    return next((sign for sign, words in WORDS.items() if scanner.take(rf" +(?:{words})[ :]+")), None)


def _number(scanner: Scanner, sign: str) -> Goal | None:
    found = scanner.take(r"-?\d+(?! ?d[\d%]|\d|st\b|nd\b|rd\b|th\b)")
    if not found:
        return None
    number = scanner.number(found[0])
    if scanner.take(r" or (?:less|lower|under|below)\b"):
        sign = "≤"
    elif scanner.take(r" or (?:more|higher|over|above)\b|\+(?= *(?:$|[;#\]]))"):
        sign = "≥"
    return Goal(sign, number)


def _named(scanner: Scanner, sign: str, traits: Traits | None) -> Goal | None:
    """Read a whole name. With words after it, any but a derived number's is a label: `vs Stealth check`."""
    derived = scanner.sees(_DERIVED)
    spaced = not scanner.plain[scanner.at - 1].isalpha()
    if derived and spaced and traits is None:
        raise RuleError(
            f"A target by name needs a character: {command('character new')}. Or type its number: d12 vs 7."
        )
    number = traits.whole(scanner) if traits and spaced else None
    if number is None or not (derived or scanner.sees(_LAST)):
        return None
    if sign == "≥" and not derived:
        scanner.hint(f"The target is the roller's own {number.name}. If it was a label, put # before it.")
    return Goal(sign, number.value, number.name)

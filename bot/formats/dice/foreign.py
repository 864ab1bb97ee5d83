"""Other dice bots' operators that this one lacks. Each is refused by name, so none passes as a label."""

import re

from bot.formats.dice.scanner import ALONE, Scanner
from bot.rules.model.names import command, quote
from bot.rules.model.values import RuleError

_POINT = r"(?:[<>=≥≤]{1,2} ?)?\d+"
_END = r"(?![^\W_])"
_EXPLODE = "To explode dice, write 3d6! or 3d6e5."
_COUNT = "To count hits and failures, write 4d10t7f1."
_KEEP = "To keep or drop dice, write 4d6kh3 or 4d6dl1."
_PLAIN = "Leave it out."

# What may stand after dice, what it is called, and the nearest thing that works.
_OPERATORS = {
    r"(?<=!)!p?|!!p?(?![ !]*[^\W\d_]{3})": ("compounding dice", _EXPLODE),
    rf"(?:(?<=!)|!)p(?:{_POINT})?(?![^\W\d_]{{2}})(?!.*[^\W\d_]{{3}})|(?<=!)p{_END}": (
        "penetrating dice",
        _EXPLODE,
    ),
    rf"(?<=!)(?:[a-z]{{1,2}}\d*|\d+){_END}": ("that kind of explosion", _EXPLODE),
    rf"xo?{_POINT}|xo?{ALONE}|ra[hl]?{_POINT}|e[hl]\d+": ("that kind of explosion", _EXPLODE),
    rf"i\d+|i{ALONE}": ("imploding dice", _EXPLODE),
    rf"(?:mi|ma|min|max) ?{_POINT}": ("a least or greatest face", "To reroll low dice, write 2d6ro<=2."),
    rf"r[ro]?[hl]\d+|r[ro]?{ALONE}": ("a reroll that names no face", "Write it like 2d6ro1."),
    rf"(?:cs|cf|df|sf|ms) ?{_POINT}|(?:cs|cf){ALONE}": ("critical ranges or margins", _COUNT),
    rf"(?:ds|b)\d+|(?:ds|b|c){ALONE}": ("double successes, botches or cancelling", _COUNT),
    rf"(?:even|odd){ALONE}": ("counting even or odd dice", _COUNT),
    rf"uo?{_POINT}|uo?{ALONE}": ("unique dice", _PLAIN),
    rf"mt?{_POINT}{_END}|mt?{ALONE}": ("matching dice", "To see them in order, write 5d6s."),
    rf"km\d+|km{_END}|p[hl]?{_POINT}|[kd][<>=]+\d+": ("that way to keep or drop", _KEEP),
    r"(?:r[ro]?|i?rg|ir|k[hl]?|d[hl])[<>=]*\d+|(?<=\d)d\d+": (
        "a second reroll, keep or drop, or one apart from its dice",
        "Put one of each straight after the dice, like 4d6ro<=2kh3.",
    ),
    r"(?:adv|dis)\d+": ("advantage dice", "Write 2d20kh or 2d20kl."),
    rf"(?:p|nr|ul){ALONE}": ("flags", f"For a private roll, use the private option of {command('roll')}."),
    r"(?:%|\*\*|\^) *[\d(]+": ("remainders or powers", "Use +, -, * and /."),
    r"(?:!=|<>) *\d+": ("“not equal”", "Compare with =, <, >, <= or >=."),
    rf"(?:fudge|df|wng\w*|gbs?|hs[nkh]|cpr|wit|sw|sr|cd|dh|bnw|mnm|fitd|d6s|conan|alien){ALONE}"
    rf"|(?:l|cpd|ww|ms[ad]?|tdh|plot){ALONE}"
    r"|(?:wng|sw|sr|cd|sil|bnw|fitd|conan|aliens?|vtm|wwc?|esss?|ex|shadowrun|ms|lf|ol|wfrp|tdh)\d\w*": (
        "other games' own rolls",
        "Write the dice out, like 4dF or 6d6t5.",
    ),
}
_FOREIGN = [(re.compile(f" *(?:{pattern})"), *words) for pattern, words in _OPERATORS.items()]

DICE_LETTERS = "wktкКдД"
"""What other languages write for the d of 2d6."""

_SET_OF_ROLLS = ("a set of rolls", "Join dice with +, or separate rolls with ; and no brackets.")
_OPENINGS = {
    r"\{": ("groups in braces", "Join dice with +, or separate rolls with ;."),
    r"(?:abs|ceil|floor|round|min|max|pow|sqrt|sign|sin|cos|tan|exp|log)\(": (
        "functions",
        "Division already rounds down.",
    ),
    r"\[\d*d\d[^\[\]]*,": _SET_OF_ROLLS,
    r"\d*d\(": ("a worked-out number of sides", "Write the number, like 2d6."),
}


def refuse_operator(scanner: Scanner) -> None:
    """Refuse an operator that stands where a label would begin."""
    for pattern, name, advice in _FOREIGN:
        if found := pattern.match(scanner.plain, scanner.at):
            start = scanner.at - (scanner.plain[scanner.at - 1] == "!")
            raise RuleError(
                f"I do not roll {name} ({quote(scanner.typed[start : found.end()])}). "
                f"{advice} If it is a label, put # before it."
            )


def refuse_opening(scanner: Scanner) -> None:
    """Refuse what stands where dice or a number would."""
    for pattern, (name, advice) in _OPENINGS.items():
        if scanner.sees(pattern):
            raise RuleError(f"I do not roll {name} ({quote(scanner.rest)}). {advice}")


def refuse_set(scanner: Scanner) -> None:
    """Refuse a second roll inside brackets, as in `(1d4, 2d6)kh1`."""
    if scanner.sees(r" *[,;]"):
        name, advice = _SET_OF_ROLLS
        raise RuleError(f"I do not roll {name} ({quote(scanner.typed)}). {advice}")


def refuse_dice_letter(scanner: Scanner) -> None:
    """Refuse dice that are written with another language's letter, as in `3W20`."""
    if found := scanner.sees(rf"(\d*)[{DICE_LETTERS}](\d+)"):
        typed = scanner.typed[found.start() : found.end()]
        raise RuleError(f"I cannot read {quote(typed)}. Write d for dice, like {found[1]}d{found[2]}.")

"""Reading modifiers, such as `+2 STR and SN -1 Tracking`, and the text that may follow them."""

import re

from bot.formats.sheets.draft import Draft
from bot.formats.sheets.tokens import AMOUNT, mask, quotations, split, take, tokenize, unquote, whole
from bot.formats.sheets.validation import check_modifiers
from bot.formats.sheets.vocabulary import LEGENDARY
from bot.rules.model.limits import MAX_PROSE
from bot.rules.model.names import checked, clean, quote
from bot.rules.model.stats import DEFENCES, STATS
from bot.rules.model.traits import CHECKS, SN, STRESS, Modifier
from bot.rules.model.values import RuleError

SHIFTS = r"\b(?:(?P<stress>stress(?: limit)?)|sn|success number)\b"

_EXAMPLE = "+2 STR and SN -1 Tracking"
_JOINS = r"\band\b|[,;&]"
_LINK = r"(?:to|for|on|with|in)"
_ALL = ("all", "checks", "all checks", "all rolls")
_SHORT = (*STATS, *DEFENCES, SN, STRESS)
_TOUCHING = "|".join(rf"(?<=\b{name})(?=[-+]\d)|(?<=\d)(?={name}\b)" for name in _SHORT)  # As in `AGI-1`.
_BEFORE_AN_AMOUNT = r" (?=(?:sn|stress) [-+]\d)|(?<!\bsn)(?<!\bstress) (?=[-+]\d)"
_AFTER_AN_AMOUNT = r"(?<=\d) (?=[^-+]*[-+]\d)"
_WANTS_A_NAME = rf"(?:^|\band|[,(&]) ?[-+] ?\d+(?: {_LINK})?$|\b(?:when|critical)$"
_TAKES_A_NAME = re.compile(rf"\b(?:stress|sn)[ :]*[-+]? ?\d+(?: {_LINK})?$", re.IGNORECASE)


def read_modifiers(draft: Draft, text: str) -> tuple[Modifier, ...]:
    """Read modifiers with `and`, commas or nothing between them."""
    text = " ".join(split(text, _TOUCHING))
    parts = [part.strip(" .") for joined in split(text, _JOINS) for part in _apart(joined.strip())]
    return check_modifiers(tuple(_modifier(draft, part) for part in parts if part.strip("()[] ")))


def take_text(draft: Draft, details: str, wants_a_name: str = _WANTS_A_NAME) -> tuple[str, str]:
    """Take out an entry's text: its last quotation, unless that stands where a name belongs."""
    for found in quotations(details)[-1:]:
        before = mask(details[: found.start()]).strip()
        after = details[found.end() :]
        if re.search(f"{wants_a_name}|{_WANTS_A_NAME}", before, re.IGNORECASE):
            break
        is_a_name = draft.named(found[0]) or draft.specialisation(found[0])
        if (_TAKES_A_NAME.search(before) or re.match(r" ?[-+]\d", after)) and is_a_name:
            break
        return prose(found[0]), f"{details[: found.start()]} {after}".strip()
    if re.search('["“”]', mask(details, " ")):
        raise RuleError(
            f"A quotation mark in {quote(details)} has no partner. Put one at each end of the text."
        )
    return "", details.strip()


def prose(typed: str, what: str = "text") -> str:
    """Read a note or an entry's text."""
    text = clean(unquote(typed))
    return text and checked(text, what, MAX_PROSE)


def _apart(text: str) -> list[str]:
    """Split modifiers that have nothing between them."""
    if len(tokenize(text, AMOUNT)[0]) < 2:
        return [text]
    leads = re.match(rf"[-+]|{SHIFTS}", text, re.IGNORECASE)
    return split(text, _BEFORE_AN_AMOUNT if leads else _AFTER_AN_AMOUNT)


def _modifier(draft: Draft, text: str) -> Modifier:
    amounts, sides = tokenize(text, AMOUNT)
    if len(amounts) != 1:
        raise RuleError(
            f"I cannot read {quote(text)}. A modifier is a name and an amount with its sign, "
            f"like {_EXAMPLE}. Text goes in quotation marks."
        )
    amount = whole(amounts[0]["amount"], quote(text))
    words = _bare(" ".join(sides))
    shift, rest = take(words, SHIFTS)
    one_name = not all(map(_bare, sides)) and _bare(rest) and draft.own(words)
    if shift and not one_name:
        rest = _bare(rest)
        what = STRESS if shift["stress"] else SN
        if special := draft.specialisation(rest):
            return Modifier(what, amount, on=special[0], general=special[1])
        on = None if not rest or rest.lower() in _ALL else draft.rollable(rest, stats=not shift["stress"])
        return Modifier(what, amount, on)
    if words.lower() in _ALL:
        return Modifier(CHECKS, amount)
    if not words:
        raise RuleError(f"Say what {quote(text)} changes, like {_EXAMPLE}.")
    if special := draft.specialisation(words):
        return Modifier(special[0], amount, general=special[1])
    name = draft.named(words) or draft.named(re.sub(r"(?i) (?:checks?|rolls?)$|^max(?:imum)? ", "", words))
    if not name or name == LEGENDARY:
        raise draft.unknown(words, "a stat, a skill, a defence or a track")
    return Modifier(name, amount)


def _bare(words: str) -> str:
    """Drop the small words and marks around a name."""
    return "".join(split(words.strip(" ()[]:"), rf"^{_LINK}\s+")).strip()

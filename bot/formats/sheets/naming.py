"""Telling an entry's name from its details, with or without a colon between them."""

import re
from collections.abc import Callable
from typing import TypeVar

from bot.formats.sheets.draft import Draft, Told
from bot.formats.sheets.tokens import AMOUNT, enquote, is_one_name, mask, split, tokenize, unquote
from bot.formats.sheets.vocabulary import leading
from bot.rules.model.names import checked, quote
from bot.rules.model.values import RuleError

T = TypeVar("T")

# The limits of an entry and of its name, if no colon stands between them.
_LONGEST = 600
_MOST_WORDS = 10
_GAP = r"(?<=.)(?:[\s(\[,]|-(?!\d))+"
_PAST_A_NAME = r"[:=]|\b\d*d\d+\b|(?<!\w)[-+]\d|\d */|(?<=\s)(?:weapon|talent)\b"
_ACTIVATION = "primary|secondary|reaction|narrative"
_KEYWORD = rf"\b(?:stowed|per (?:rest|encounter|session)|roll|gives|heals|damages|resist|{_ACTIVATION})\b"
_DETAILED = re.compile(rf'[\d"“”+]|{_KEYWORD}', re.IGNORECASE)
_OPENS_DETAILS = re.compile(r" *(?:when|both|costs?|stress|sn)\b", re.IGNORECASE)


def _divisions(text: str) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """Give the name and details at the first colon, if there is one, and at each gap that may end a name."""
    colons = tokenize(text, "[:=]")[0][:1]
    gaps = tokenize(split(text, _PAST_A_NAME)[0], _GAP)[0][:_MOST_WORDS] if len(text) <= _LONGEST else []
    at_colon = [(text[: colon.start()], text[colon.end() :]) for colon in colons]
    at_gaps = [(text[: gap.start()], text[gap.end() :]) for gap in gaps]
    # A name does not end inside a bracket, as it would in `Vest (armor 2)`.
    return at_colon, [
        (name, details) for name, details in at_gaps if mask(name).count("(") <= mask(name).count(")")
    ]


def divide(text: str, describes: Callable[[str], object]) -> tuple[str, str] | None:
    """Split at a colon, or else at the first gap after which the details are whole."""
    at_colon, at_gaps = _divisions(text)
    fitting = (pair for pair in (*at_colon, *at_gaps) if describes(pair[1]))
    return next(fitting, at_colon[0] if at_colon else None)


def name_of(typed: str, what: str) -> str:
    """Read a name, which may be in quotation marks."""
    return checked(unquote(typed.strip()), f"{what} name")


def named(draft: Draft, text: str, what: str, read: Callable[[str], T]) -> tuple[str, T]:
    """Read a name and its details. With no colon, the name ends where the details can be read."""
    at_colon, at_gaps = _divisions(text)
    for name, details in at_colon:
        if len(details.split()) > 2 and not _DETAILED.search(details) and not _OPENS_DETAILS.match(details):
            draft.tell(Told.AS_TEXT, unquote(name.strip()))
            return name_of(name, what), read(enquote(details))
        return name_of(name, what), read(details)
    for name, details in at_gaps:
        if _DETAILED.search(details) and not details.lower().startswith("when"):
            try:
                return name_of(name, what), read(details)
            except RuleError:
                if re.match(r"[-+]\d|\d+(?:/| per )", details):  # No name goes on past these.
                    raise
    *before, last = split(text, r" \d+ ")
    ranked = before and leading(last)[0]
    if (
        ranked
        or re.search(r"\([^()]*[^\W\d] \d+\)$", mask(text))
        or text.strip().isdecimal()
        or re.search(rf"{AMOUNT}|\dd\d|\d/", mask(text))
        or not is_one_name(text.strip())
    ):
        raise RuleError(
            f"I cannot read the {what} {quote(text)}. "
            "Put a colon after its name, or the name in quotation marks."
        )
    return name_of(text.strip().removesuffix("."), what), read("")

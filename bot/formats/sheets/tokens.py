"""The tokenizer, and the shapes of token that a sheet has. No token is ever found inside a quotation."""

import re
from collections.abc import Callable
from typing import TypeAlias

from bot.rules.model.names import quote
from bot.rules.model.values import RuleError

Token: TypeAlias = re.Match[str]  # Its named groups are its parts.

_DIGITS = r"\d+(?:[.,]\d+)*"
_REACH = r"[-+]?\d+|x|-"
_BEYOND = rf" ?(?:/|of) ?(?P<top>-?{_DIGITS})| ?\((?P<total>\d+)\)"

NUMBER = rf"(?P<sign>[-+]?)(?P<gap> ?)(?P<value>{_DIGITS})(?:{_BEYOND})?"
RANGES = rf"(?<!\w)(?P<short>{_REACH}) */ *(?P<medium>{_REACH}) */ *(?P<long>{_REACH})(?!\w)"
DICE = r"(?<!\w)(?P<count>\d*)d(?P<sides>\d+)(?P<plus>(?:[-+]| *[-+] +)\d+)?(?![\w/])"
GEAR_DICE = r"(?<!\w)(?P<gear>[-+] ?\d+)(?![\w/])(?: (?:gear )?di(?:ce|e)\b)?"
RELIEF = r"\bstress[ :]*[-+]? ?(?P<after>\d+(?:[.,]\d+)?)|(?<!\w)[-+]?(?P<before>\d+) stress\b"
AMOUNT = r"(?<![\d/])(?:(?<!\w)|(?=\+))(?P<amount>[-+] ?\d+(?:[.,]\d+)?)(?![\w/])(?: di(?:ce|e)\b)?"
TIMES = r"(?<![\w/])(?:[x×] ?(?P<times>\d+)|(?P<times_first>\d+)[x×])(?![\w/]|[.,]\d)"
COUNT = r"(?:\d{1,3}(?:,\d{3})+|\d+)"  # It may have commas between its thousands.
STOWED = r"\bstowed\b"
SEPARATOR = r"[;|\t•·]|(?<!\d),|,(?!\d)"
EMPHASIS = r"[*`]+|~~|(?<![^\W_])_+|_++(?![^\W_])"

# Straight marks double to stand for themselves, as in CSV. Phones type the curly ones.
_QUOTED = re.compile(
    r'((?<![^\W_])(?:(?<!")"(?:[^"\r\n]|"")*+"|“[^“”\r\n]*+”|„[^„“”\r\n]*+[“”])(?![^\W\d_]))'
)
_PLAIN = str.maketrans(
    {chr(wide): chr(wide - 0xFEE0) for wide in range(ord("！"), ord("～") + 1)}
    | dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u00ad", "")
    | dict.fromkeys("、،", ",")
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)


def tokenize(text: str, shape: str) -> tuple[list[Token], list[str]]:
    """Give the tokens of a shape, and the words before, between and after them."""
    tokens = list(re.finditer(shape, mask(text), re.IGNORECASE))
    starts = [0, *(token.end() for token in tokens)]
    ends = [*(token.start() for token in tokens), len(text)]
    return tokens, [text[start:end] for start, end in zip(starts, ends, strict=True)]


def split(text: str, shape: str) -> list[str]:
    """Split a text at the tokens of one shape."""
    return tokenize(text, shape)[1]


def take(text: str, shape: str, leaving: str = " ") -> tuple[Token | None, str]:
    """Take out the first token of a shape, wherever it stands, and give what is left."""
    token = re.search(shape, mask(text), re.IGNORECASE)
    return (token, f"{text[: token.start()]}{leaving}{text[token.end() :]}") if token else (None, text)


def substitute(text: str, shape: str, new: str | Callable[[Token], str]) -> str:
    """Replace each token of a shape."""
    tokens, words = tokenize(text, shape)
    replaced = [new if isinstance(new, str) else new(token) for token in tokens]
    return "".join(word + token for word, token in zip(words, [*replaced, ""], strict=True))


def whole(digits: str, what: str) -> int:
    """Read a whole number, which a spreadsheet may have saved as 10.0 or 10,0."""
    found = re.fullmatch(r"([-+]?\d+)(?:[.,]0{1,2})?", digits.replace(" ", ""))
    if not found:
        raise RuleError(
            f"{what} is {quote(digits)}, but a sheet takes whole numbers, with no point or comma."
        )
    return int(found[1][:20])  # Longer ones are far past every limit already.


def count_of(digits: str, what: str) -> int:
    """Read a count, which alone is large enough to have commas between its thousands."""
    grouped = re.fullmatch(r"[-+]?[1-9]\d{0,2}(?:,\d{3})+", digits)
    return whole(digits.replace(",", "") if grouped else digits, what)


def normal(text: str) -> str:
    """Replace look-alike characters outside quotations."""
    return "".join(part if at % 2 else part.translate(_PLAIN) for at, part in enumerate(_QUOTED.split(text)))


def plain(text: str, *, squeeze: bool = True) -> str:
    """Replace look-alike characters, and drop emphasis and extra spaces, outside quotations."""
    text = substitute(normal(text), EMPHASIS, "")
    return substitute(text, " +", " ") if squeeze else text


def mask(text: str, filler: str = '"') -> str:
    """Blank out each quotation, keeping its length."""
    if '"' not in text and "“" not in text and "”" not in text:
        return text
    return _QUOTED.sub(lambda found: filler * len(found[0]), text)


def mask_brackets(text: str) -> str:
    """Blank out what stands in brackets, keeping its length."""
    return re.sub(r"(?<=[(\[])[^()\[\]]*+(?=[)\]])", lambda found: "_" * len(found[0]), text)


def enquote(name: str) -> str:
    """Put a name in quotation marks, which let it hold commas, colons, digits or markup."""
    return '"' + name.replace('"', '""') + '"'


def is_quoted(text: str) -> bool:
    """Tell whether the whole text is one quotation."""
    return _QUOTED.fullmatch(text) is not None


def unquote(text: str) -> str:
    """Take off the marks of a text that is one quotation."""
    if not is_quoted(text):
        return text
    return text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1]


def quotations(text: str) -> list[Token]:
    """Find each quotation."""
    return list(_QUOTED.finditer(text))


def is_one_name(text: str) -> bool:
    """Tell whether a text is one quotation, or holds none."""
    return is_quoted(text) or not _QUOTED.search(text)

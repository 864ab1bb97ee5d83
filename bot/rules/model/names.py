"""Users' text: cleaning it, comparing it, and finding the name that was meant."""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal, TypeVar

from bot.rules.model.values import RuleError, UserId

T = TypeVar("T")

MAX_NAME = 48
MAX_TEXT = 100

_JOINERS = "\u200c\u200d"  # Emoji and several scripts need these two format characters.
_APOSTROPHES = "'’‘ʼ`´"
_BARE_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_MAX_LETTERS = 10_000
_PIECE = 500


class _Letters(dict[int, str]):
    """What each character counts as in a word, worked out at its first use."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        category = unicodedata.category(char)
        dropped = char in _APOSTROPHES or category in ("Mn", "Cf")
        letter = "" if dropped else char if category[0] in "LNM" else " "
        if len(self) < _MAX_LETTERS:
            self[code] = letter
        return letter


_LETTERS = _Letters(_BARE_LETTERS)


def mention(user: UserId) -> str:
    """Name a user inside plain text. `clean` strips the marks, so nobody can type one."""
    return f"\x02{user}\x03"


def clean(text: str) -> str:
    """Put text on one line, without control or direction-changing characters."""
    text = " ".join(text.split())
    if not text.isprintable():
        text = "".join(c for c in text if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join(normalized("NFC", text).split()).strip(f" {_JOINERS}")


def normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """Normalise a piece at a time, as a run of accents costs the square of its length."""
    return "".join(
        [unicodedata.normalize(form, text[at : at + _PIECE]) for at in range(0, len(text), _PIECE)]
    )


def shorten(text: str, limit: int) -> str:
    """Cut text to a length, marking the cut."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quote(text: str) -> str:
    """Repeat what a user typed, briefly, inside a message."""
    return f"“{shorten(clean(text[:400]), 60)}”"


def checked(text: str, what: str = "name", limit: int = MAX_NAME) -> str:
    """Clean a name or a short text, and refuse an empty or overlong one."""
    text = clean(text)
    if not text:
        raise RuleError(f"The {what} is empty. Type at least one visible character.")
    if len(text) > limit:
        raise RuleError(f"That {what} has {len(text)} characters. Shorten it to {limit} or fewer.")
    return text


def words(text: str) -> list[str]:
    """Split text into words, ignoring case, accents, apostrophes and punctuation."""
    return normalized("NFKD", text).casefold().translate(_LETTERS).split()


def fold(name: str) -> str:
    """Give the form in which names are compared. A name of symbols alone stays as it is."""
    return _known_fold(name) if len(name) <= MAX_TEXT else _fold(name)


def _fold(name: str) -> str:
    return " ".join(words(name)) or clean(name)


_known_fold = lru_cache(maxsize=4096)(_fold)


def listed(names: Iterable[str], last: str = "and", most: int = 8) -> str:
    """Join names as a sentence does."""
    items = list(names)
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, one: str, many: str | None = None) -> str:
    """Write a number with its noun."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def matches(text: str, names: Iterable[str]) -> list[str]:
    """List the names that the text spells out, or else those that it begins."""
    key, names = fold(text), list(names)
    if not key:
        return []
    return (
        [name for name in names if name == text]
        or [name for name in names if fold(name) == key]
        or [name for name in names if fold(name).startswith(key)]
    )


def nearest(text: str, names: Iterable[str], cutoff: int = 65) -> str | None:
    """Give the name that the text is probably a slip for."""
    from rapidfuzz import fuzz, process  # Only a slip needs it, and it is large.

    best = process.extractOne(text, list(names), scorer=fuzz.WRatio, processor=fold, score_cutoff=cutoff)
    return best[0] if best else None


def find(text: str, choices: Mapping[str, T], what: str, hint: str = "Pick one from the list.") -> T:
    """Find a choice by its name or a unique prefix. A near miss is suggested, never taken."""
    found = matches(text, choices)
    if found and all(choices[name] == choices[found[0]] for name in found):
        return choices[found[0]]
    if found:
        raise RuleError(f"{quote(text)} could be {listed(found, 'or')}. Type more of the name.")
    guess = nearest(text, choices)
    raise RuleError(f"There is no {what} called {quote(text)}. {f'Did you mean {guess}?' if guess else hint}")

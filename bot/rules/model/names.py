"""Users' text: cleaning it, comparing it, and finding the name that was meant."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal, TypeVar

from bot.rules.model.values import ChannelId, RuleError, UserId

T = TypeVar("T")

MAX_NAME = 48
MAX_TEXT = 100

PARTY = "party"
NPCS = "npcs"
RESERVED = frozenset({PARTY, NPCS})
"""The words that stand for several characters in a list, and so can be nobody's name."""

_JOINERS = "\u200c\u200d"  # Emoji and several scripts need these two format characters.
# Hangul fillers, the empty Braille pattern and the null notehead: letters and symbols that draw nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
# Unicode keeps these unassigned characters invisible too.
_IGNORED = re.compile("[\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]")
_APOSTROPHES = "'’‘ʼ`´"
_BARE_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_SHORTEST_TYPO = 4  # Shorter names, such as Bat and Rat, differ by one letter on purpose.
_MAX_LETTERS = 10_000
_PIECE = 500


class NearMissError(RuleError):
    """A name was not found, and `guess` is the one that was probably meant."""

    def __init__(self, text: str, guess: str) -> None:
        super().__init__(text)
        self.guess = guess


class _Letters(dict[int, str]):
    """What each character counts as in a word, worked out at its first use."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        category = unicodedata.category(char)
        dropped = char in _APOSTROPHES or category in ("Mn", "Cf")
        letter = "" if dropped else char if category[0] in "LNM" and char not in _BLANKS else " "
        if len(self) < _MAX_LETTERS:
            self[code] = letter
        return letter


_LETTERS = _Letters(_BARE_LETTERS)


def mention(user: UserId) -> str:
    """Name a user inside plain text. `clean` strips the marks, so nobody can type one."""
    return f"\x02{user}\x03"


def channel_mention(channel: ChannelId) -> str:
    """Name a channel inside plain text, between the same marks."""
    return f"\x02#{channel}\x03"


def command(typed: str) -> str:
    """Name a slash command, with any options, between the same marks. Only a marked one can be tapped."""
    return f"\x02`/{typed}`\x03"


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


def checked(
    text: str, what: str = "name", limit: int = MAX_NAME, *, allow_blank_looking: bool = False
) -> str:
    """Clean a name or a short text, and refuse an empty or overlong one."""
    text = clean(text)
    if not (text if allow_blank_looking else any(map(_is_visible, text))):
        raise RuleError(f"The {what} is empty. Type at least one visible character.")
    if len(text) > limit:
        raise RuleError(f"That {what} has {len(text)} characters. Shorten it to {limit} or fewer.")
    return text


def _is_visible(char: str) -> bool:
    """Tell whether a character draws something by itself, as a space, a joiner or an accent does not."""
    blank = char in _BLANKS or _IGNORED.match(char)
    return not blank and unicodedata.category(char) not in ("Zs", "Cf", "Mn", "Me")


def character_name(text: str) -> str:
    """Clean the name of a character or a saved sheet, and refuse a word that stands for several."""
    name = checked(text)
    if fold(name) in RESERVED:
        raise RuleError(
            f"Nobody can be called {quote(name)}: in a list of names, that word means "
            f"{'the whole party' if fold(name) == PARTY else 'all the NPCs'}. Choose another name."
        )
    return name


def words(text: str) -> list[str]:
    """Split text into words, ignoring case, accents, apostrophes and punctuation."""
    return normalized("NFKD", text).casefold().translate(_LETTERS).split()


def fold(name: str) -> str:
    """Give the form in which names are compared. A name of symbols alone stays as it is."""
    return _known_fold(name) if len(name) <= MAX_TEXT else _fold(name)


def _fold(name: str) -> str:
    return " ".join(words(name)) or clean(name)


_known_fold = lru_cache(maxsize=4096)(_fold)


def unnumbered(name: str) -> str:
    """Give a name without the number at its end, as Guard for Guard 2."""
    return re.sub(r" \d+$", "", name)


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
    """List the names that equal the text, or else those that start with it, ignoring case and accents."""
    key = fold(text)
    names = list(names)
    if not key:
        return []
    return (
        [name for name in names if name == text]
        or [name for name in names if fold(name) == key]
        or [name for name in names if fold(name).startswith(key)]
    )


def nearest(text: str, names: Iterable[str], cutoff: int = 65, *, whole: bool = False) -> str | None:
    """Return the name that the text is probably a typo for, if any. Unless `whole`, a part of it will do."""
    from rapidfuzz import fuzz  # Imported late: it is large, and only a typo needs it.

    # A thread that calls `process.extractOne` over and over keeps the event loop from its turn.
    likeness = fuzz.ratio if whole else fuzz.WRatio
    key = fold(text)
    scores = {name: likeness(key, fold(name), score_cutoff=cutoff) for name in names}
    return max(filter(scores.get, scores), key=scores.__getitem__, default=None)


def one_letter_off(text: str, names: Iterable[str]) -> str | None:
    """Give a name that differs from the text by one letter or one swap, and has the same numbers."""
    from rapidfuzz.distance import OSA  # Imported late: it is large, and only a typo needs it.

    key = fold(text)
    if len(key) < _SHORTEST_TYPO:
        return None
    numbers = re.findall(r"\d+", key)
    near = (name for name in names if OSA.distance(key, fold(name), score_cutoff=1) == 1)
    return next((name for name in near if re.findall(r"\d+", name) == numbers), None)


def ambiguous(text: str, names: Iterable[str]) -> RuleError:
    """Give the refusal for a text that fits several names."""
    return RuleError(f"{quote(text)} could be {listed(names, 'or')}. Type more of the name.")


def not_found(text: str, what: str, guess: str | None, hint: str) -> RuleError:
    """Give the refusal for a name that nothing has."""
    missing = f"There is no {what} called {quote(text)}."
    if guess:
        return NearMissError(f"{missing} Did you mean {guess}?", guess)
    return RuleError(f"{missing} {hint}")


def find(text: str, choices: Mapping[str, T], what: str, hint: str = "Pick one from the list.") -> T:
    """Find a choice by its name or a unique prefix. A near miss is suggested, never taken."""
    found = matches(text, choices)
    if found and all(choices[name] == choices[found[0]] for name in found):
        return choices[found[0]]
    if found:
        raise ambiguous(text, found)
    raise not_found(text, what, nearest(text, choices), hint)

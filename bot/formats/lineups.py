"""A line-up as a GM types it: `4 Guard together at 2, Sniper hidden at 4 initiative 3`.

A saved sheet's name may hold digits, commas or the words below, so each entry is read around the longest
name that leaves nothing unread.
"""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from bot.formats.sheets.limits import MAX_VALUE
from bot.rules.model.encounter import MAX_COMBATANTS
from bot.rules.model.lineups import MAX_PLACEMENTS, LineUp, Placement
from bot.rules.model.names import command, nearest, quote, words
from bot.rules.model.values import RuleError

MAX_LENGTH = 2000
MAX_INITIATIVE = 9999
EXAMPLE = "4 Guard together at 2, Sniper hidden at 4 initiative 3"

_BREAK = ","
_MOST_BEFORE = 12  # The words that can stand before a name.
_CHUNK = re.compile(r"[,;\n，、]|[@×]|(?<!\()\d+\)(?= )|[^\s,;，、@×:=()\[\]]+")
_MARKS = {**dict.fromkeys(",;\n，、", _BREAK), "@": "at", "×": "x"}
_NUMBER = re.compile(r"\W*?(-\d+|-?\d+[./-]\d+)\W*")
_NUMBERING = re.compile(r"(\d+[.)])")
_DETAIL = re.compile(
    r"(?:(?:at position|at|position) (?P<position>-?\d+)"
    r"|(?:at |with )?(?:initiative|init) (?P<initiative>-?\d+)"
    r"|(?:x ?)?(?P<count>-?\d+)(?: ?x(?! -?\d))?"
    r"|(?P<together>together|grouped)"
    r"|(?P<hidden>hidden)"
    r"|(?P<side>ally|allies|allied|side players?|side npcs?)"
    r"|and|an?) "
)
_PLURALS = (("", "s"), ("", "es"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"))


class _Word(NamedTuple):
    text: str
    start: int
    end: int


class _Reading(NamedTuple):
    """One way to read an entry. The best one is the greatest."""

    fit: tuple[bool, bool]  # Nothing is left unread, and nothing is given twice.
    length: int  # Of the name, in words.
    exact: bool  # The name is not in the plural.
    end: int
    sheet: str
    details: list[tuple[str, str]]
    unread: list[str]


def read(text: str, saved: Collection[str]) -> LineUp:
    """Read a line-up of saved sheets. The first entry that is wrong is refused by name."""
    if len(text) > MAX_LENGTH:
        raise RuleError(f"That line-up has {len(text):,} characters. Shorten it to {MAX_LENGTH:,} or fewer.")
    found = list(_words(text))
    at = 0
    typed = [word.text for word in found]
    placements = list[Placement]()
    spellings = {(spelling, name) for name in saved for spelling in _spellings(name) if spelling}
    while at < len(typed):
        if typed[at] == _BREAK:
            at += 1
            continue
        if len(placements) == MAX_PLACEMENTS:
            raise RuleError(f"A line-up has {MAX_PLACEMENTS} entries at most. Join some, or leave some out.")
        best = max(_readings(typed, at, spellings), default=None)
        end = best.end if best else _end(typed, at)
        try:
            if best is None:
                raise _no_sheet(typed[at:end], saved)
            placements.append(_placement(best))
        except RuleError as error:
            entry = quote(text[found[at].start : found[end - 1].end])
            raise RuleError(f"Nothing was saved. In {entry}: {error}") from None
        at = end
    if not placements:
        raise RuleError(f"That line-up is empty. Name saved sheets, as in: {EXAMPLE}")
    return tuple(placements)


def _words(text: str) -> Iterator[_Word]:
    """Split a text into words. A number keeps its minus, and the mark that makes it a list's numbering."""
    last = _BREAK
    for chunk in _CHUNK.finditer(text):
        plain = _MARKS.get(chunk[0]) or re.sub("[−–—]", "-", chunk[0])
        number = _NUMBER.fullmatch(plain) or (last == _BREAK and _NUMBERING.fullmatch(plain))
        for word in [number[1]] if number else words(plain) or [plain]:
            if word != "." and (word != "-" or last in ("at", "position")):
                yield _Word(last := word, *chunk.span())


def _spellings(name: str) -> Iterator[tuple[str, ...]]:
    """Give a name's words as they are at an entry's start and further in, with and without its commas."""
    for before in ([], ["x"]):
        whole = tuple(word.text for word in _words(" ".join([*before, name])))[len(before) :]
        yield from (whole, tuple(word for word in whole if word != _BREAK))


def _end(typed: list[str], at: int) -> int:
    return [*typed, _BREAK].index(_BREAK, at)


def _readings(typed: list[str], at: int, spellings: set[tuple[tuple[str, ...], str]]) -> Iterator[_Reading]:
    for start in range(at, min(_end(typed, at), at + _MOST_BEFORE + 1)):
        for spelling, name in spellings:
            there = tuple(typed[start : start + len(spelling)])
            if (
                there[0][0] == spelling[0][0]
                and len(there) == len(spelling)
                and all(map(_is, there, spelling))
            ):
                end = _end(typed, start + len(spelling))
                before, unread = _details(typed[at:start])
                after, more = _details(typed[start + len(spelling) : end])
                fit = (not (unread or more), len(dict(before + after)) == len(before + after))
                yield _Reading(
                    fit, len(spelling), there == spelling, end, name, before + after, unread + more
                )


def _is(typed: str, word: str) -> bool:
    """Tell whether a word is a name's, or its plural."""
    return typed == word or any(
        word.endswith(one) and typed == word.removesuffix(one) + many for one, many in _PLURALS
    )


def _details(typed: list[str]) -> tuple[list[tuple[str, str]], list[str]]:
    """Sort words into the details that they give, and those that give none."""
    rest = "".join(f"{word} " for word in typed)
    given = []
    unread = []
    while rest:
        if detail := _DETAIL.match(rest):
            given += [(kind, value) for kind, value in detail.groupdict().items() if value]
            rest = rest[detail.end() :]
        else:
            word, _, rest = rest.partition(" ")
            unread.append(word)
    return given, unread


def _no_sheet(typed: list[str], saved: Collection[str]) -> RuleError:
    name = " ".join(_details(typed)[1])
    way_out = f"{command('npc list')} shows the saved sheets, and {command('npc save')} saves one."
    if not name:
        return RuleError(f"no saved sheet is named. A comma ends an entry. {way_out}")
    guess = nearest(name, saved)
    return RuleError(f"no sheet is saved as {quote(name)}. {f'Did you mean {guess}?' if guess else way_out}")


def _placement(reading: _Reading) -> Placement:
    if reading.unread:
        raise RuleError(
            f"I cannot read {quote(' '.join(reading.unread))}. Split entries with commas. Beside a saved "
            "sheet's name, each may have a count, together, hidden, ally, at 2 and initiative 3."
        )
    given: dict[str, str] = {}
    for kind, value in reading.details:
        if kind in given:
            raise RuleError(f"“{kind}” is given twice. Keep one, or split the entry with a comma.")
        given[kind] = value

    def number(kind: str, lowest: int, highest: int) -> int | None:
        if kind in given and not lowest <= int(given[kind]) <= highest:
            raise RuleError(f"the {kind} must be from {lowest} to {highest}.")
        return int(given[kind]) if kind in given else None

    return Placement(
        reading.sheet,
        count=number("count", 1, MAX_COMBATANTS) or 1,
        together="together" in given,
        hidden="hidden" in given,
        position=number("position", -MAX_VALUE, MAX_VALUE) or 0,
        initiative=number("initiative", 1, MAX_INITIATIVE),
        side="npcs" if "npc" in given.get("side", "npcs") else "players",
    )

"""Reading the entries that are a name and a number, such as `STR 5 Xenobiology 8 INT Body 7/12`."""

import re
from collections.abc import Iterator

from bot.formats.sheets.faults import Faults
from bot.formats.sheets.quoting import is_quoted, mask, unquote
from bot.formats.sheets.vocabulary import abbreviated, known, leading, misspelt
from bot.rules.base import RuleError, Value
from bot.rules.names import checked, quote
from bot.rules.sheet import DERIVED, SKILLS, STATS

_DIGITS = r"\d+(?:[.,]\d+)*"
_VALUE = re.compile(rf"(?P<sign>[-+]?)(?P<gap> ?)(?P<first>{_DIGITS})(?: ?(?:/|of) ?(?P<top>-?{_DIGITS}))?")
_NOT_A_NUMBER = re.compile(r"d\d|e[-+]?\d|-\w+\b(?! ?\d)|/", re.IGNORECASE)  # Dice, an exponent, a date.
_EDGES = " :=.→>"


class Reading(Value, frozen=True):
    """A name with its number. `top` is a track's maximum; `stat` and `parent` belong to a skill."""

    name: str
    value: int
    signed: bool
    top: int | None = None
    stat: str | None = None
    parent: str | None = None


def whole(digits: str, what: str) -> int:
    """Read a whole number, which a spreadsheet may have saved as 10.0 or 10,0."""
    found = re.fullmatch(r"([-+]?\d+)(?:[.,]0{1,2})?", digits)
    if not found:
        raise RuleError(
            f"{what} is {quote(digits)}, but a sheet takes whole numbers, with no point or comma."
        )
    return int(found[1][:20])  # Longer ones are far past every limit already.


def read_numbers(text: str, faults: Faults) -> Iterator[Reading]:
    """Read each name and number. The words between two numbers may end one entry and begin the next."""
    values = list(_VALUE.finditer(mask(text)))
    if not values:
        raise _no_number(text)
    label = text[: values[0].start()]
    for value, following in zip(values, [*values[1:], None], strict=True):
        after = text[value.end() : following.start() if following else None]
        if not label.strip(_EDGES + "-(") or _NOT_A_NUMBER.match(text, value.end()):
            raise RuleError(
                f"I cannot read {quote(text)}. Give each name one number, like STR 5 or Body 7/12."
            )
        typed, links, label = _linked(label, after, last=following is None)
        with faults.caught():
            yield _reading(typed, value, links)
    if label.strip(_EDGES):
        raise _no_number(label)


def _linked(label: str, after: str, last: bool) -> tuple[str, list[str], str]:
    """Give an entry's name as typed, the stat or skill that goes with it, and the words left over."""
    typed, links = _split_links(label.strip(_EDGES + "-(/&").removeprefix("and "))
    name = None if is_quoted(typed) else known(typed)
    after = after.lstrip(") ")
    while (name is None or name in SKILLS) and len(links) < 2:
        link, rest = leading(after)
        optional = name is not None or bool(links)
        fits = link in STATS or (link in SKILLS and name is None)
        # Unless they are the last, these words may instead begin the next name, as in `Spirit Lore 3 WIS`.
        spare = rest.strip(_EDGES) and (not optional or leading(rest)[0] or after.startswith(f"{link} "))
        if not link or not fits or not (last or spare):
            break
        links, after = [*links, link], rest
    return typed, links, after


def _reading(typed: str, value: re.Match[str], links: list[str]) -> Reading:
    name = None if is_quoted(typed) else known(typed)
    if name is None and not links and not is_quoted(typed):
        name = abbreviated(typed)
    if name is None:
        name = known(unquote(typed)) or _own_skill(unquote(typed), value[0].strip(), links)
    return _with_value(name, value, [link for link in links if link != name])


def _split_links(label: str) -> tuple[str, list[str]]:
    """Take a stat or skill off the end of a name, as in `Xenobiology (INT)`."""
    found = re.fullmatch(r"(.+?) *[(\[]([^()\[\]]+)[)\]]", mask(label))
    link = known(found[2]) if found else None
    return (label[: found.end(1)], [link]) if found and link else (label, [])


def _own_skill(name: str, value: str, links: list[str]) -> str:
    """Accept a name that is on no list only with its stat, or the skill that it specialises."""
    name = checked(name, "skill name")
    if links:
        return name
    first, rest = leading(name)
    if first and leading(rest)[0]:
        raise _no_number(first)
    if first in STATS and name.upper().startswith(f"{first} "):
        raise _no_number(f"{name} {value}")
    if guess := misspelt(name):
        raise RuleError(
            f"I do not know {quote(name)}. Did you mean {guess}? A skill of your own needs its stat."
        )
    raise RuleError(
        f"I do not know {quote(name)}. If it is a skill of your own, give a stat for {name}, "
        f"like {quote(f'{name} {value} INT')}, or the listed skill that it specialises."
    )


def _with_value(name: str, value: re.Match[str], links: list[str]) -> Reading:
    sign = value["sign"]
    if sign == "-" and value["gap"]:
        if name in DERIVED:
            raise RuleError(
                f"The dash after {name} could be a minus. Type {name} -2 to adjust, {name} 9 to set."
            )
        sign = ""
    stats, parents = [link for link in links if link in STATS], [link for link in links if link not in STATS]
    if len(stats) > 1 or len(parents) > 1:
        raise RuleError(f"{name} has {' and '.join(links)} after it. Give it one stat, or one listed skill.")
    top = whole(value["top"], name) if value["top"] else None
    number = whole(sign + value["first"], name)
    return Reading(name, number, bool(sign), top, next(iter(stats), None), next(iter(parents), None))


def _no_number(text: str) -> RuleError:
    name, rest = leading(text.strip(_EDGES))
    if name and rest.strip(_EDGES):
        return RuleError(f"{name} needs a number in digits, like {name} 5, not {quote(rest.strip(_EDGES))}.")
    if name:
        return RuleError(f"{name} has no number. Give it one, like {name} 5, or remove it.")
    return RuleError(f"I cannot read {quote(text)}. Write an entry like STR 5 or Stealth 10, or remove it.")

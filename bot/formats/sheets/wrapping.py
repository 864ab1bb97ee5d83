"""Joining the lines that belong together: those that a page wrapped, and names with their values below."""

import re
from collections.abc import Sequence
from itertools import takewhile

from bot.formats.sheets import kinds, labels, sections
from bot.formats.sheets.limits import MAX_ENTRY
from bot.formats.sheets.lines import Line, row
from bot.formats.sheets.sections import NAME_LABELS, NOTE_LABELS, key
from bot.formats.sheets.tokens import mask
from bot.formats.sheets.vocabulary import is_money, known, known_or_borrowed, leading
from bot.rules.model.stats import SKILLS
from bot.rules.model.values import replace

# A number alone: `4`, `+15%`, `7/12` or `4 (+1)`.
_VALUE = r"\(?[-+]?\d[\d,.]*%?(?: ?/ ?\d+)?\)?(?: \([-+]\d+\))?"
_UNFINISHED = re.compile(r"\b(?:of|and|or|the|a|an|to|for|with|in|on|by|at|from|that|her|his|their|its)$")
# A short name and then its details, such as `Small: fits` or `Small (fits)`.
_NEW_ENTRY = re.compile(r"[^\W\d_][^\s:.]*(?: [^\s:.]+){0,3}(?::| -|\.(?= [A-Z])| \()")
_NARROWEST_PAGE = 26
_WIDE_ENOUGH_FOR_A_LIST = 45  # On a narrower page, a list after a label is often broken inside a name.
_WIDEST_PAGE = 130
_FULL = 0.75  # A line this much as wide as the widest, with the next word, was broken for want of room.


def joined(lines: Sequence[Line]) -> list[Line]:
    """Give the lines as they would be on a page that is wide enough."""
    width = max((len(line.text) for line in lines if not line.cells), default=0)
    whole: list[Line] = []
    above = ""  # The last of the lines that were joined.
    for line in _with_values_beside(lines):
        previous = whole[-1] if whole else None
        if previous and (text := _continued(previous, above, line, width)):
            whole[-1] = replace(previous, text=text, aligned=(text,), struck=previous.struck + line.struck)
        else:
            whole.append(line)
        above = line.text
    return whole


def _continued(start: Line, above: str, line: Line, width: int) -> str | None:
    """Give the text of `start` with a line added, if that line only goes on from it."""
    if line.cells or start.cells or line.after_gap or line.bullet or line.level or line.front:
        return None
    if start.level or start.emphasised or line.emphasised or not line.text or len(start.text) > MAX_ENTRY:
        return None
    if re.search(r"[^\W\d_]{2}-$", above) and line.text[0].islower():
        return start.text.removesuffix("-") + line.text
    goes_on = _breaks_a_name(above, line.text) or _is_wrapped(start.text, above, line.text, width)
    return f"{start.text} {line.text}" if goes_on else None


def _breaks_a_name(above: str, below: str) -> bool:
    """Tell whether a line ends inside a name of the game, as between `Ranged` and `Weapons 2`."""
    tail = re.search(r"(?:^|[,;:\d]) *([A-Za-z]+(?: [A-Za-z]+)?)$", above[-40:])
    head = re.match(r"([A-Za-z]+)(?::? *[-+]?\d|[.,)])", below)
    last_word = above.rpartition(" ")[2].lstrip("(")
    if head and last_word.isalpha() and known(f"{last_word} {head[1]}"):
        return True
    if tail is None:
        return False
    return known(tail[1]) is not None and re.match(r"[-+]?\d+(?:$|[,;.])", below) is not None


def _is_wrapped(start: str, above: str, below: str, width: int) -> bool:
    if sections.heading(below) or sections.heading(above) or kinds.is_notation(below):
        return False
    if labels.label_of(below)[0] is sections.Section.NAME:
        return False
    shown = mask(start)
    if shown.count("(") > shown.count(")") and ")" in below and "(" not in below.partition(")")[0]:
        return True
    first_word = below.partition(" ")[0]
    is_full = _NARROWEST_PAGE <= width <= _WIDEST_PAGE and len(above) + len(first_word) >= _FULL * width
    if _NEW_ENTRY.match(below) and not (is_full and below[0].islower() and start[0].isupper()):
        return False
    if (above.endswith(",") and "," in above[:-1] + below) or (
        len(above) >= _NARROWEST_PAGE and _UNFINISHED.search(above)
    ):
        return True
    if not is_full or not start[0].isupper():
        return False
    if (
        below[0].islower()
        or re.fullmatch(r"\d+\.|\(\d+\).*", below)
        or (below[0] == "(" and above[-1] != ")")
    ):
        return True
    if (
        labels.label_of(start)[0]
        and "," in start
        and above[-1].isalpha()
        and not labels.opens_an_entry(below)
    ):
        return width < _WIDE_ENOUGH_FOR_A_LIST
    is_sentence = len(re.findall(r"\b[a-z]+ (?=[a-z])", start)) >= 4
    goes_on_in_words = len(re.findall(r"\b[a-z]{2,}\b", below)) >= 3 and not leading(below)[0]
    return is_sentence and (goes_on_in_words or (below.endswith(".") and not above.endswith(".")))


def _with_values_beside(lines: Sequence[Line]) -> list[Line]:
    """Put each value beside its name, where names stand above their values."""
    result: list[Line] = []
    at = 0
    while at < len(lines):
        line = lines[at]
        names = list(takewhile(_is_lone_label, lines[at : at + len(SKILLS)]))
        values = lines[at + len(names) : at + 2 * len(names)]
        if names and len(values) == len(names) and all(map(_is_value_of, names, values)):
            result += [
                replace(name, text=f"{name.text.rstrip(':')}: {value.text}", level=0, emphasised=False)
                for name, value in zip(names, values, strict=True)
            ]
            at += 2 * len(names)
        elif rows := _as_rows(line, lines[at + 1 : at + 2]):
            result += rows
            at += 2
        else:
            result.append(line)
            at += 1
    return result


def _is_lone_label(line: Line) -> bool:
    if line.cells or re.search(r"\d", line.text) or len(line.text) > 30:
        return False
    label = key(line.text)
    return (
        bool(known_or_borrowed(line.text)) or is_money(label) or label in NOTE_LABELS or label in NAME_LABELS
    )


def _is_value_of(name: Line, value: Line) -> bool:
    if value.cells:
        return False
    if key(name.text) == "character sheet":
        return False
    if key(name.text) in NAME_LABELS or key(name.text) in NOTE_LABELS:
        is_label = _is_lone_label(value) or sections.heading(value.text) or leading(value.text)[0]
        return not (is_label or ":" in value.text)
    return re.fullmatch(_VALUE, value.text) is not None


def _as_rows(line: Line, below: Sequence[Line]) -> list[Line]:
    """Make two rows of names above numbers that have only spaces between them."""
    if line.cells or not below or below[0].cells:
        return []
    values = re.findall(_VALUE, below[0].text)
    if len(values) < 2 or " ".join(values) != below[0].text.replace(" | ", " "):
        return []
    names = _names(line.text.replace(" | ", " "))
    return [row(line.place, names), row(below[0].place, values)] if len(names) == len(values) else []


def _names(text: str) -> list[str]:
    """Split a text that is only names of the game."""
    names: list[str] = []
    while text and len(names) < len(SKILLS):
        name, rest = leading(text)
        if name is None:
            name, _, rest = text.partition(" ")
        if not known_or_borrowed(name):
            return []
        names.append(name)
        text = rest
    return names

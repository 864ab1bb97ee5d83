"""What stands round a sheet: its title, and the words that a page, a forum or a chat adds."""

import re
from collections.abc import Sequence
from string import capwords
from typing import NamedTuple

from bot.formats.sheets import kinds, labels, sections
from bot.formats.sheets.lines import Line
from bot.formats.sheets.numbers import is_number
from bot.formats.sheets.sections import NAME_LABELS, Section, key
from bot.formats.sheets.tokens import unquote
from bot.formats.sheets.vocabulary import known
from bot.rules.model.names import MAX_NAME
from bot.rules.model.stats import STATS

_MARGINS = (
    r"character (?:record )?sheet",
    r"(?:page|p\.) ?\d+.{0,30}",
    r"\d{1,3}|.{1,60} (?:\||p\.) \d{1,3}",  # A page number: `14` or `Core Rules | 14`.
    r"\S+\.pdf\b.*|(?:https?://|www\.)\S+(?: \d+/\d+)?",
    r"(?:©|\(c\) .{0,60}\b\d{4}\b|copyright \W*\d).*|.*all rights reserved\.?",
    r"permission (?:is )?granted to (?:photocopy|copy|print|reproduce)\b.*|last saved\D{1,20}\d.*",
    r".{0,40}\b(?:core rules|core rulebook|quickstart) \d{1,3}|(?:character )?sheet v\d[\d.]*",
    r"(?-i:APP|BOT|Image|Thumbnail)",
    # A time stamp: `Today at 8:12 PM` or `11/02/2025, 19:04 Wiki`.
    r".{0,40}\b\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m)?|[\d/.-]{8,10},? \d{1,2}:\d\d.*",
    r"(?:\S+ used|use|type) [!/]\w.*|[!/.]\w+(?: \w+)?|(?:#\w+ ?)+",  # A bot's command, or hashtags.
    r"(?:only you can see this|requested by|last (?:edited|updated|synced)|sent from my|posted by"
    r"|react with|thanks (?:for|in advance)|created by|continued on|synced from|sheet saved)\b.*",
)
_MARGIN = re.compile("|".join(_MARGINS), re.IGNORECASE)
# What a program writes under its output. Further up, the same words may describe an item.
_FOOTERS = (
    r"(?:generated|exported|printed|downloaded|made|created) (?:by|with|on|at|from|using)"
    r"(?-i: [A-Z\d]\S*(?: (?:[A-Z\d(]\S*|v\d\S*|on|at|-))*)",  # Names and dates, but no sentence.
    r"(?:generated|exported|printed|downloaded):? \d.*",
    r"end of (?:the )?(?:sheet|file|report|list)|(?:total:? )?\(?\d+ rows?\)?",
)
_FOOTER = re.compile("|".join(_FOOTERS), re.IGNORECASE)
_BOTTOM = 2  # The lines among which a footer is looked for.
# `Jory Pell`, `Jory Pell (level 3)` or `Jory Pell, smuggler`.
_TITLE = re.compile(r"(?P<name>[^:()|,]+?)(?: \((?P<aside>.+)\)|(?:,| -| [|•·]) (?P<rest>.+))?")
_A_SHEET = "(?:character )?(?:sheet|profile|stats)"
# As in `Profile - Ada` and `Ada's character sheet`.
_ROUND_A_NAME = re.compile(rf"^{_A_SHEET} - |(?:['’]s| -|:)? {_A_SHEET}$", re.IGNORECASE)
_OF_A_BOOK = re.compile(r"\b(?:handout|chapter|appendix) \w{1,3}\b", re.IGNORECASE)
_NO_NAME = re.compile(
    r"\b(?:characters?|sheet|record|chapter|appendix|page|stats|template|untitled|pregen\w*|npcs?|rpg|member)\b"
    r"|\d{3}|[/!?@]|\.$",
    re.IGNORECASE,
)
_TOP = 8  # The lines among which a title is looked for.


class Title(NamedTuple):
    """A line that could be a character's name, and what else it says, as in `Jory Pell (level 3)`."""

    line: Line
    name: str
    rest: str


def margins(lines: Sequence[Line]) -> list[Line]:
    """List the page numbers, time stamps and the like. A bot's name stands above its APP tag."""
    found: list[Line] = []
    for at, line in enumerate(lines if len(lines) > 1 else ()):
        is_footer = at >= len(lines) - _BOTTOM and _FOOTER.fullmatch(line.text)
        is_margin = is_footer or _MARGIN.fullmatch(line.text)
        if len(line.filled) == 1 and is_margin and not labels.opens_an_entry(line.text):
            if line.text in ("APP", "BOT") and at > 0 and len(found) == at - 1:
                found.append(lines[at - 1])
            found.append(line)
    return found


def title(lines: Sequence[Line]) -> Title | None:
    """Find the line above the entries that most looks like the name, unless the sheet has a Name label."""
    if len(lines) < 2 or any(map(_states_a_name, lines)):
        return None
    candidates = []
    for line in lines[:_TOP]:
        if len(line.filled) > 1 or sections.heading(line.text) or labels.opens_an_entry(line.text):
            break
        if found := _as_title(line):
            candidates.append(found)
    return min(candidates, key=_unlikeliness, default=None)


def _states_a_name(line: Line) -> bool:
    if len(line.filled) > 1:
        return key(line.filled[0]) in NAME_LABELS and key(line.filled[1]) not in sections.COLUMNS
    return labels.label_of(line.text)[0] is Section.NAME or line.text.lower().startswith("name ")


def _as_title(line: Line) -> Title | None:
    text = " - ".join(part for part in line.aligned or [line.text] if part != "-")[:200]
    found = _TITLE.fullmatch(_ROUND_A_NAME.sub("", text))
    if line.front or found is None or _OF_A_BOOK.search(text):
        return None
    if kinds.DETAIL.match(text) or kinds.GEAR.match(text):  # As in `Kind machine` or `Talent Calm`.
        return None
    name = unquote(found["name"])
    if len(name) > MAX_NAME or len(name.split()) > 6 or labels.is_prose(name) or not name[:1].isalpha():
        return None
    if name.split()[0] in STATS or is_number(found["rest"] or ""):
        return None
    if _NO_NAME.search(name) or known(name) or (found["rest"] and not name[0].isupper()):
        return None
    return Title(line, capwords(name) if name.isupper() else name, found["aside"] or found["rest"] or "")


def _unlikeliness(title: Title) -> tuple[bool, bool]:
    return not (title.line.level or title.line.emphasised), title.name[-1].isdigit()

"""Finding a sheet's entries among its lines, by following its headings."""

import re
from collections.abc import Sequence

from bot.formats.sheets import aligned, kinds, labels, sections, splitting, tables, titles, wrapping
from bot.formats.sheets.entry import Entry, Reason, Skipped
from bot.formats.sheets.limits import MAX_ENTRIES, MAX_ENTRY
from bot.formats.sheets.lines import Line
from bot.formats.sheets.sections import Section
from bot.formats.sheets.tokens import is_quoted, plain, unquote
from bot.formats.sheets.vocabulary import is_money, known
from bot.formats.sheets.weapon_words import NUMBERS_OF_A_WEAPON, WEAPON_DETAIL
from bot.rules.model.stats import DERIVED
from bot.rules.model.values import RuleError, replace

# A short name and then its details: `Small: fits`, `Small - fits`, `Small. Fits` or `Small (fits)`.
_NAME_AND_MORE = re.compile(r"[^\s:.]+(?: [^\s:.]+){0,4}(?::| - |\. [A-Z+]| \()")
_LABEL_OF_A_DETAIL = re.compile(
    r"(?:cost|effect|uses?|range|duration|action|activation|description|desc|trigger|target|check|roll|"
    r"damage|dmg|ammo|skill|type|notes?|qty|quantity|bonus|special) ?:",
    re.IGNORECASE,
)
# Dice or a count: `Axe 2d6`, `Rope x2`, `Torches (3)` or `3 Torches`.
_LIKE_GEAR = re.compile(rf"{NUMBERS_OF_A_WEAPON}|\b[x×] ?\d|\(\d+\)|^\d+x? ", re.IGNORECASE)
# A book's title and a page number, such as `Core Rules 12`.
_FOOT_OF_A_PAGE = re.compile(r"(?:[A-Z]\w* ){2,}\d+")
_LOOKED_AHEAD = 5


class Layout:
    """What was `found` on some lines, in order, and their `title` if they have one."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.found: list[Entry | Skipped] = [
            Skipped(Reason.STRUCK_OUT, words) for line in lines for words in line.struck
        ]
        self.title: str | None = None
        self._entries = 0
        self._section = Section.NONE
        self._heading: Line | None = None  # The line that opened the section.
        self._last: Line | None = None  # The last line in the section that held an entry.
        self._tables = tables.Tables()
        lines = self._inside(aligned.rows(wrapping.joined([line for line in lines if line.text])))
        self._is_all_in_capitals = sum(line.text.isupper() for line in lines) > 0.8 * len(lines)
        at = 0
        while at < len(lines):
            at += self._read(lines[at], lines[at + 1 : at + 1 + _LOOKED_AHEAD])

    def _inside(self, lines: list[Line]) -> list[Line]:
        """Deal with the margins and the title, and give the other lines."""
        margins = titles.margins(lines)
        self.found += [Skipped(Reason.MARGIN, line.text) for line in margins]
        outside = set(map(id, margins))
        lines = [line for line in lines if id(line) not in outside]
        title = titles.title(lines)
        if title is None:
            return lines
        self.title = title.name
        if title.rest:
            self._add(Entry(title.line.place, Section.NOTES, title.rest))
        return [line for line in lines if line is not title.line]

    def _read(self, line: Line, below: Sequence[Line]) -> int:
        """Read a line, and give how many lines that took."""
        if line.front and not labels.opens_an_entry(line.text):
            self.found.append(Skipped(Reason.FRONT_MATTER, line.text))
            return 1
        is_row = len(line.filled) > 1 or (line.cells and not line.cells[0].text)
        if not is_row and (section := self._section_opened_by(line)):
            self._open(section, line)
            return 1
        if line.cells:
            return self._read_row(line, below)
        if self._has_left_section(line):
            self._open(Section.NONE, line)
        whole, taken = self._with_details_below(line, below)
        if not taken and self._is_other_heading(line, below[0] if below else None):
            self.found.append(Skipped(Reason.HEADING, line.text.rstrip(":")))
            if not self._is_under_heading(line):
                self._open(Section.NONE, line)
        else:
            self._read_typed(whole)
        return 1 + taken

    def _read_row(self, line: Line, below: Sequence[Line]) -> int:
        taken = 0
        if line.after_gap and known(line.filled[0]) in DERIVED:
            self._tables.close()  # The tracks seldom share the columns of the table above them.
        if tables.runs_across(line, below):
            found, taken = self._tables.across(line, below, self._section)
        else:
            found = list(self._tables.down(line, self._section, below))
        for each in found:
            self._add(each)
        return 1 + taken

    def _read_typed(self, line: Line) -> None:
        self._last = line
        self._tables.close()
        if self._section is Section.NOTES and not labels.opens_an_entry(line.text):
            self._add(Entry(line.place, Section.NOTES, line.text))
            return
        section = Section.NONE if self._section is Section.NOTES else self._section
        is_quoted_cell = is_quoted(line.text) and labels.opens_an_entry(plain(unquote(line.text)))
        for part in splitting.parts(plain(unquote(line.text)) if is_quoted_cell else line.text, section):
            if all(field.endswith(":") and labels.wants_a_value(field) for field in part.text.split(", ")):
                self._add(Skipped(Reason.NO_VALUE, part.text.rstrip(":")))
            else:
                self._add(Entry(line.place, part.section, part.text, is_prose=part.is_prose))

    def _add(self, found: Entry | Skipped) -> None:
        self._entries += isinstance(found, Entry)
        if self._entries > MAX_ENTRIES:
            raise RuleError(f"That has over {MAX_ENTRIES} entries. Keep one character's numbers and gear.")
        self.found.append(found)

    def _open(self, section: Section, line: Line) -> None:
        self._section = section
        self._heading = line
        self._last = None
        self._tables.close()

    def _section_opened_by(self, line: Line) -> Section | None:
        """Give the section of a heading. A word such as Backpack that is listed like the items is an item."""
        if kinds.is_notation(line.text):
            return None
        is_marked = _stands_out(line) or line.text.endswith(":")
        is_listed_alike = self._last is not None and line.bullet == self._last.bullet
        if line.bullet and is_listed_alike and not is_marked and self._section.lists_things:
            return None
        is_apart = is_marked or line.after_gap or (self._last is not None and not is_listed_alike)
        within = Section.NONE if is_apart and self._section is Section.ITEMS else self._section
        is_listed = self._section.lists_things and not (line.level or line.after_gap or line.text.isupper())
        return sections.heading(line.text, within=within, is_marked=is_marked and not is_listed)

    def _is_under_heading(self, line: Line) -> bool:
        """Tell whether a Markdown heading is a lesser one than that of the section."""
        return self._heading is not None and 0 < self._heading.level < line.level

    def _is_other_heading(self, line: Line, below: Line | None) -> bool:
        """Tell whether a line is a heading that means nothing here, such as `Physical` or `To buy`."""
        if not _is_short(line.text) or labels.opens_an_entry(line.text):
            return False
        heads_a_list = below is not None and bool(below.bullet) and not line.bullet
        if line.level:
            return heads_a_list or not (self._section.lists_things and self._is_under_heading(line))
        if re.search(r"\d", line.text):
            return False
        if line.text.endswith(":") or (heads_a_list and (line.after_gap or line.emphasised)):
            return True
        if line.bullet:
            return False
        if line.emphasised:
            return not self._section.lists_things or (self._last is not None and not self._last.emphasised)
        return line.text.isupper() and len(line.text) > len("EMP") and not self._is_all_in_capitals

    def _has_left_section(self, line: Line) -> bool:
        """Tell whether a line under a list of things is no more of that list, such as a signature."""
        last = self._last
        if not self._section.lists_things or last is None or line.bullet or line.level:
            return False
        if last.bullet:
            return True
        if not line.after_gap:
            return bool(_NAME_AND_MORE.match(last.text) and _FOOT_OF_A_PAGE.fullmatch(line.text))
        if labels.label_of(line.text)[0]:
            return True
        is_double_spaced = last.after_gap and not labels.is_prose(line.text) and line.text[-1] not in ".?!"
        if is_double_spaced or (line.emphasised and last.emphasised):
            return False
        return not (
            _NAME_AND_MORE.match(line.text) if self._section.is_described else _LIKE_GEAR.search(line.text)
        )

    def _with_details_below(self, line: Line, below: Sequence[Line]) -> tuple[Line, int]:
        """Join an entry's line with those below that describe it. Also give how many they are."""
        text = line.text
        taken = 0
        for each in below if self._section.lists_things and not is_money(text.partition(":")[0]) else ():
            if len(text) > MAX_ENTRY or not self._describes(line, text, each):
                break
            has_details = _NAME_AND_MORE.match(text) or re.search(NUMBERS_OF_A_WEAPON, text)
            joint = self._joint(text, each.text) if has_details else ": "
            text = f"{text if has_details else text.rstrip('.')}{joint}{each.text}"
            taken += 1
        return replace(line, text=text), taken

    def _joint(self, text: str, below: str) -> str:
        """Give a comma between two details, and only a space inside running text."""
        is_mid_sentence = re.search(r" [a-z]+ [a-z]+$", text[-60:]) and below.endswith(".")
        is_running_text = text[-1] in ".:" or (self._section.is_described and is_mid_sentence)
        return " " if is_running_text else ", "

    def _describes(self, line: Line, text: str, below: Line) -> bool:
        if below.cells or below.level or below.emphasised or sections.heading(below.text):
            return False
        if labels.opens_an_entry(below.text) and not _LABEL_OF_A_DETAIL.match(below.text):
            return False
        if below.after_gap and not (line.level and text == line.text):
            return False
        if _LABEL_OF_A_DETAIL.match(below.text):
            return not re.match(r"(?i)notes?:", below.text) or self._section is Section.WEAPONS
        if not self._section.is_described:
            is_dice = re.match(NUMBERS_OF_A_WEAPON, below.text) or WEAPON_DETAIL.fullmatch(below.text)
            if is_dice and not below.text.isdecimal():
                return self._section is Section.WEAPONS or not re.search(r"\d", text)
        is_sentence = (
            labels.is_prose(below.text) or below.text.endswith(".") or re.match(r"[-+]\d", below.text)
        )
        if (
            not is_sentence
            or _NAME_AND_MORE.match(below.text)
            or (below.bullet and below.bullet == line.bullet)
        ):
            return False
        return self._section.is_described or _stands_out(line)


def _is_short(text: str) -> bool:
    return len(text) <= 60 and len(text.split()) <= 6 and not labels.is_prose(text) and text[-1] not in ".?!"


def _stands_out(line: Line) -> bool:
    return bool(line.level or line.emphasised or line.text.isupper())

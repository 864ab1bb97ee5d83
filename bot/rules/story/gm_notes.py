"""The GM notes in a page or a summary: finding them, taking them out, and putting them back."""

import re
from collections.abc import Iterable

_ROLE = r"(?:GM|DM|Game ?master|Story Guide)"
_LABEL = rf"(?:{_ROLE}(?:['’]s)?[ -](?:notes?|secrets?|(?:eyes )?only)|(?:notes? )?for the {_ROLE}(?: only)?)"
_GM = rf"(?:{_LABEL}|{_ROLE})[\s*_]*+[:：]"
_LABEL_ALONE = re.compile(rf"(?:[\W_]|\d+[.)])*+(?:{_GM}|{_LABEL})[\W_]*+", re.IGNORECASE)
_LABEL_IN_BRACKETS = re.compile(rf"[(\[]{_LABEL}\\?[)\]]", re.IGNORECASE)
_CAPTION = re.compile(r"\*\*[^*]+\*\*|.*[:：][*_]*")  # In bold, or ending in a colon.
_IN_LIST = re.compile(r"\s*(?:[-*+•]|\d+[.)])\s|  |\t")  # An item, or more of one.
_RULE = re.compile(r"[-=*_ ]{3,}")
# Before it may stand any marks, a list's number or letter, a task's tick or a callout's name.
_NOTE = re.compile(rf"(?:\[x\]|\[!\w+\]|[\W_]|\d+[.)]|[a-z][.)] )*+{_GM}", re.IGNORECASE)
# Within a line, a note opens a bracket, a table's cell, a sentence, or the words of a clue or a row.
_NOTE_IN_LINE = re.compile(rf"(?:[(\[|]|(?<=[^\w\s,]|[\d_])\s)[\s*_]{{0,20}}+{_GM}", re.IGNORECASE)
_HEADING = re.compile(r"(#{1,6}) +(\S.*)")


def without_notes(text: str) -> str:
    return "\n".join(_separate(text)[0]).strip()


def has_notes(text: str) -> bool:
    return first_note(text) is not None


def first_note(text: str) -> str | None:
    """Give the words with which a text's first GM note begins."""
    return next((lines[0] for _, lines in _separate(text)[1]), None)


def noted_lines(lines: Iterable[str]) -> list[bool]:
    """Tell for each line whether a GM note has any part of it."""
    finder = _NoteFinder()
    return [finder.read(line) != (False, None) for line in lines]


def reopening(text: str) -> str:
    """Give the lines that carry on, on another page, the notes that a blank line after a text leaves open."""
    finder = _NoteFinder()
    for line in (*text.splitlines(), ""):
        finder.read(line)
    return finder.openers()


def as_note(text: str) -> str:
    """Write any text as one note, which ends at the next blank line whatever the text says."""
    lines = (line.replace("<!--", "<\\!--") for line in text.splitlines() if line.strip())
    note = "GM: " + "\n".join(
        f"**{found[2]}**" if (found := _HEADING.match(line)) else line for line in lines
    )
    return f"{note}\n(End of the note.)" if reopening(note) else note


class _NoteFinder:
    """Reads a text's lines in order, and finds its GM notes.

    A note that starts a line runs to the next blank line, or through the next paragraph or list if it is only
    a label. A heading's note runs through its section, a comment to its `-->`, and any other to the line's
    end. Each kind is tracked apart from the others, so that text put before a note can never end it early.
    """

    def __init__(self) -> None:
        self._in_paragraph = False
        self._after_label = False
        self._in_list = False
        self._section_level = 0
        self._in_comment = False

    def read(self, line: str) -> tuple[bool, int | None]:
        """Tell whether a line is in a note that began above it, and where in it any note starts."""
        return self._continues(line), self._start_in(line) if line.strip() else None

    def openers(self) -> str:
        """Write a line that opens each kind of note that is open."""
        kinds = (
            (self._section_level, f"{'#' * self._section_level} GM notes"),
            (self._in_comment, "<!--"),
            (self._in_paragraph or self._in_list, "GM:"),
        )
        return "".join(f"{line}\n" for is_open, line in kinds if is_open)

    def _continues(self, line: str) -> bool:
        """End the notes that this line ends, and tell whether one is still open."""
        if line.strip():
            self._in_list = (self._after_label or self._in_list) and bool(_IN_LIST.match(line))
            self._in_paragraph |= self._in_list
            if self._section_level and 0 < heading_level(line) <= self._section_level:
                self._section_level = 0
        else:
            self._in_paragraph = self._after_label
        return self._in_paragraph or self._in_list or self._in_comment or self._section_level > 0

    def _start_in(self, line: str) -> int | None:
        """Open the notes that start in a line which is not blank, and give where the first does."""
        if _RULE.fullmatch(line):  # Under a label, it is not yet the paragraph that the label is for.
            return None
        has_brackets = bool(_LABEL_IN_BRACKETS.search(line))
        is_label = bool(_LABEL_ALONE.fullmatch(line) or (has_brackets and _CAPTION.fullmatch(line.strip())))
        opens = bool(_NOTE.match(line))
        is_marked = opens or is_label or has_brackets
        level = heading_level(line) if is_marked else 0
        self._section_level = self._section_level or level
        self._after_label = is_label and not level
        self._in_paragraph |= opens or self._after_label

        comment_at = line.find("<!--")
        if comment_at >= 0 or "-->" in line:
            self._in_comment = line.rfind("<!--") > line.rfind("-->")
        if is_marked:
            return 0
        starts = [comment_at] if comment_at >= 0 else []
        if (":" in line or "：" in line) and (found := _NOTE_IN_LINE.search(line)):  # The colon is for speed.
            starts.append(found.start())
        return min(starts, default=None)


def heading_level(line: str) -> int:
    """Give a heading's level, or 0 for any other line."""
    heading = _HEADING.match(line)
    return len(heading[1]) if heading else 0


def _separate(text: str) -> tuple[list[str], list[tuple[str, list[str]]]]:
    """Give the lines that are no notes, and the lines of each note with the line of text that it follows."""
    kept: list[str] = []
    notes: list[tuple[str, list[str]]] = []
    finder = _NoteFinder()
    follows = ""
    after_note = False
    for line in text.splitlines():
        in_note, start = finder.read(line)
        if in_note:
            notes[-1][1].append(line)
        elif start is not None:
            if before := line[:start].rstrip():
                kept.append(before)
                follows = before
            notes.append((follows, [line[start:].strip()]))
        elif line.strip():
            kept.append(line)
            follows = line
        elif not after_note or (kept and kept[-1]):  # A note that is taken out leaves no double gap.
            kept.append("")
        after_note = in_note or start is not None
    return kept, notes


def with_notes_of(old: str, edited: str) -> str:
    """Put a page's notes into a player's edit of it: after the line that each followed, or else last."""
    waiting: dict[str, list[str]] = {}
    open_ended = []
    for follows, lines in _separate(old)[1]:
        note = "\n".join(lines).strip()
        if reopening(note):  # It would take in the player's next paragraph, as a section does.
            open_ended.append(note)
        else:
            waiting.setdefault(follows.strip(), []).append(note)
    blocks = waiting.pop("", [])
    for paragraph in edited.split("\n\n"):
        blocks.append(paragraph)
        for line in paragraph.splitlines():
            blocks += waiting.pop(line.strip(), [])
    blocks += [note for notes in waiting.values() for note in notes]
    return "\n\n".join(blocks + open_ended).strip()

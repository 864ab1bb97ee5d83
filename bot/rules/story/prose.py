"""A page's text: its clues, the passages to show alone, and the parts that fit a card."""

import re
from typing import NamedTuple

from bot.rules.model.names import clean, shorten
from bot.rules.story.gm_notes import heading_level, without_notes

PART_BYTES = 2_400  # Of a form's 4,000 characters. The rest is for growing, and for a refusal beside it.

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")

CRITICAL = "Critical"
FAIL = "Fail"

_CLUE = re.compile(
    r"(?:[\s>|#+•*_-]|\d+[.)] )*+"
    # A word that runs on into a sentence, as in "Critical systems are down", starts no clue.
    r"(?:(?P<number>\d{1,3})\\?\+|(?P<word>critical(?: success)?+|fail(?:ure)?+)\b(?! (?-i:[a-z])))"
    r"(?:[*_]*[:.]?[*_]*(?=[\s|]))?[\s|:–—]*(?:- )?(?P<words>.*)",
    re.IGNORECASE,
)
_CRITICAL_FAILURE = re.compile(r"\W*critical\W+fail", re.IGNORECASE)


class Passage(NamedTuple):
    """A heading with all that stands under it, or a quotation."""

    label: str
    text: str


def tidy(text: str) -> str:
    """Give text one kind of line break, and no control characters."""
    return _CONTROLS.sub("", "\n".join(text.splitlines())).strip()


class Clue(NamedTuple):
    """A line's words, and what earns them: some successes, `CRITICAL` or `FAIL`."""

    needs: int | str
    words: str


def clues_in(text: str) -> list[Clue]:
    """List the clues in a page's text, outside its GM notes."""
    clues = []
    for line in without_notes(text).splitlines():
        found = _CLUE.match(line)
        if found is None or _CRITICAL_FAILURE.match(line) or not (words := found["words"].strip(" \t|")):
            continue
        if found["number"]:
            clues.append(Clue(int(found["number"]), words))
        else:
            clues.append(Clue(CRITICAL if found["word"].lower().startswith("c") else FAIL, words))
    return clues


def passages(text: str) -> list[Passage]:
    """List a page's sections and quotations in order, without its notes. Their labels differ."""
    lines = without_notes(text).splitlines()
    levels = list(map(heading_level, lines))
    quoted = [line.lstrip().startswith(">") for line in lines]
    found_by_label: dict[str, Passage] = {}
    for start, line in enumerate(lines):
        later = range(start + 1, len(lines))
        if levels[start]:
            end = next((at for at in later if 0 < levels[at] <= levels[start]), len(lines))
            name = _label(line)
        elif quoted[start] and not (start and quoted[start - 1]):
            end = next((at for at in later if not quoted[at]), len(lines))
            name = f"“{_label(' '.join(lines[start:end]))}”"
        else:
            continue
        label = f"{name} ({len(found_by_label) + 1})" if name in found_by_label else name
        found_by_label[label] = Passage(label, "\n".join(lines[start:end]).strip())
    return list(found_by_label.values())


def _label(markdown: str) -> str:
    return shorten(clean(re.sub(r"[#>*_`~\\]", "", markdown[:300])), 50) or "Untitled"


def parts(text: str) -> list[str]:
    """Cut text into parts that each fit a card and a form. Joined, they are the text. There is always one."""
    found = []
    while len(fitting := text[:PART_BYTES].encode()[:PART_BYTES].decode(errors="ignore")) < len(text):
        breaks = (fitting.rfind(gap, len(fitting) // 2) + len(gap) for gap in ("\n\n", "\n", " "))
        end = next((at for at in breaks if at > len(fitting) // 2), len(fitting))
        found.append(text[:end])
        text = text[end:]
    return [*found, text]


def with_part(text: str, number: int, typed: str) -> str:
    """Replace one of `parts`, and keep the gaps round it, which a form trims."""
    pieces = parts(text)
    number = min(number, len(pieces) - 1)
    old = pieces[number]
    before = old[: len(old) - len(old.lstrip())]
    after = old[len(old.rstrip()) :]
    pieces[number] = before + typed + after
    return "".join(pieces).strip()

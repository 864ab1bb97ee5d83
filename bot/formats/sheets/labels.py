"""Telling what a piece of a line is by how it begins: a label such as `Gear:`, a note or a sentence."""

import re

from bot.formats.sheets import kinds, sections
from bot.formats.sheets.numbers import is_number, reads_as_numbers
from bot.formats.sheets.sections import HEADINGS, NAME_LABELS, NOTE_LABELS, SLOTS, Section, key
from bot.formats.sheets.tokens import SEPARATOR, mask, mask_brackets, split
from bot.formats.sheets.traits import reads_as_an_item
from bot.formats.sheets.vocabulary import is_money, known, known_or_borrowed, leading
from bot.formats.sheets.weapon_words import NUMBERS_OF_A_WEAPON

# `Gear: rope`, `Weapon 2 = axe` or `Skills (4) - Stealth 2`.
_LABELLED = re.compile(
    r"(?P<label>[^\W\d_][^:=\d]{0,39}?)(?: #?\d{1,2})?(?: ?\([^()]{0,20}\))? *(?:[:=]| - ) *(?P<rest>.*)"
)
_OF_A_NOTE = "|".join(sorted(NOTE_LABELS, key=len, reverse=True))
# `Age: 34`, `Age 34`, `Armor 2` or `SPECIES Human`.
_NOTE = re.compile(
    rf"(?i:(?:{_OF_A_NOTE})(?: *[:=]| - )|(?:{_OF_A_NOTE}|armou?r):? \d)|(?:{_OF_A_NOTE.upper()}) \w"
)
_SMALL_WORDS = re.compile(
    r"\b(?:he|she|they|it|i|we|you|is|are|was|has|have|had|the|a|an|my|his|her|their|to|with|if|but|for|this|"
    r"that|who|here|me|can|of|in|by)\b",
    re.IGNORECASE,
)


def is_prose(text: str) -> bool:
    """Tell whether a text is a sentence, and not a name or a list that has a small word in it."""
    shown = mask_brackets(mask(text[:400]))
    words = shown.split()
    if len(words) > 3 and shown.endswith(("?", "!")):
        return True
    is_title = all(word[0].isupper() or _SMALL_WORDS.fullmatch(word) for word in words)
    return len(_SMALL_WORDS.findall(shown)) >= 2 and not is_title


def label_of(text: str) -> tuple[Section | None, str]:
    """Give the section that a label such as `Gear:` opens, if the text has one, and what follows it."""
    found = _LABELLED.fullmatch(mask(text))
    if found:
        rest = text[found.start("rest") :]
        if section := _section_of(found["label"], rest):
            return section, rest
    return _label_with_no_colon(text)


def _section_of(label: str, rest: str) -> Section | None:
    if key(label) in NAME_LABELS:
        return Section.NAME
    is_bare_number = re.fullmatch(r"[-+]?\d[\d,./ ]*(?:\(.*\))?", rest)
    if key(label) in SLOTS and rest[:1].isalpha() and not re.match(r"d\d", rest):
        return SLOTS[key(label)]
    if known(label):
        return None
    section = sections.heading(label, is_marked=True)
    if section is Section.NOTES and rest[:1].isdecimal() and reads_as_numbers(f"{label}: {rest}"):
        return None  # `Languages: 4 INT` is a skill.
    if section and not (is_bare_number and section.lists_things):
        return section
    # Any label may group some numbers, as in `Physical: STR 4`.
    name, value = leading(rest)
    return (
        Section.NUMBERS
        if name and re.match(r"[ :=]*\d", value) and not kinds.kind_of(f"{label}: {rest}")
        else None
    )


def _label_with_no_colon(text: str) -> tuple[Section | None, str]:
    """Read `GEAR rope, lantern`, `Skills Tracking +12` and `Money 20 gold`."""
    first, _, rest = text.partition(" ")
    section = Section.NAME if first == "NAME" else HEADINGS.get(key(first))
    if section is None or not rest or known(re.split(r"[-+:\d]", text)[0]):
        return None, text
    if first.isupper() and (section is Section.NAME or not text.isupper()):
        return section, rest
    if section in (Section.NUMBERS, Section.DEFENCES) and first.endswith("s"):
        name, value = leading(rest)
        is_label = (name and re.match(r"[ :=]*[-+]?\d", value)) or (
            section is Section.DEFENCES and rest[0].isalpha()
        )
        return (section, rest) if is_label else (None, text)
    if is_money(first) and re.fullmatch(r"\d[\d,]* \w+", rest) and is_money(rest.split()[1]):
        return Section.COUNTERS, rest
    if section.lists_things and first[0].isupper() and re.match(r"(?:is|are) ", rest):
        return section, rest.partition(" ")[2]
    return None, text


def is_fact(text: str) -> bool:
    """Tell whether a text opens with something that sheets often say of a character, such as `Age 34`."""
    return bool(_NOTE.match(text)) and not (re.search(r"\d +\w", text) and reads_as_numbers(text))


def is_note(text: str) -> bool:
    """Tell whether a text is a label and words that are no part of the game, such as `Home: the docks`."""
    if is_fact(text):
        return True
    found = _LABELLED.fullmatch(mask(text))
    if not found or ":" not in text or len(found["label"].split()) > 3 or kinds.kind_of(text):
        return False
    label = found["label"]
    rest = found["rest"]
    if not rest[:1].isalpha() or re.search(NUMBERS_OF_A_WEAPON, rest, re.IGNORECASE) or known(rest):
        return False
    if reads_as_an_item(text):
        return False
    return not (leading(label)[0] or kinds.is_slip_for_a_word(label) or is_number(rest))


def opens_an_entry(text: str) -> bool:
    """Tell whether a line begins with something of the game, whatever heading it stands under."""
    label, rest = label_of(text)
    if label not in (None, Section.NOTES) and rest:
        return True
    if kinds.is_notation(text) or (kinds.DETAIL.match(text) and re.search('[:"“]', text)):
        return True
    first = split(text, SEPARATOR)[0]
    return not is_prose(first) and is_number(first)


def is_named_number(text: str) -> bool:
    """Tell whether a text opens with a stat, a skill or a track, and then its number."""
    return known_or_borrowed(re.split(r"[-+:=(\d]", text)[0]) is not None and reads_as_numbers(text)


def wants_a_value(text: str) -> bool:
    """Tell whether a text is only the label of a form's field, such as `Stealth`, `Age` or `Item 3`."""
    numbered = re.fullmatch(r"(\D+) #?\d{1,2}", text)
    if numbered:
        return key(numbered[1]) in ("item", "skill", "weapon", "talent", "ability")
    return bool(known_or_borrowed(text)) or key(text) in NOTE_LABELS or key(text) in sections.COLUMNS

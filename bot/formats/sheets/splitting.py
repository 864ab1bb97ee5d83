"""Splitting a typed line into its entries, keeping each together with its details."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from bot.formats.sheets import healing, kinds, sections
from bot.formats.sheets.kinds import DETAIL, GEAR, EntryKind, kind_of
from bot.formats.sheets.labels import is_fact, is_named_number, is_note, is_prose, label_of
from bot.formats.sheets.limits import MAX_ENTRY
from bot.formats.sheets.numbers import reads_as_numbers, specialised
from bot.formats.sheets.plain_words import is_counted
from bot.formats.sheets.sections import HEADINGS, NAME_LABELS, NOTE_LABELS, SLOTS, Section, key
from bot.formats.sheets.tokens import SEPARATOR, mask, mask_brackets, split, tokenize, unquote
from bot.formats.sheets.traits import reads_as_an_item
from bot.formats.sheets.vocabulary import UNITS, known_or_borrowed, leading
from bot.formats.sheets.weapon_words import NUMBERS_OF_A_WEAPON, WEAPON_DETAIL, is_weapon_name
from bot.rules.model.stats import STATS
from bot.rules.model.traits import TraitKind

_NUMERIC = re.compile(r"[-+]? ?\d")
_LABELS = "|".join(sorted({*HEADINGS, *NAME_LABELS, *NOTE_LABELS}, key=len, reverse=True))
# The space before a label in the middle of a line, as in `Stealth 3. Gear: rope`.
_BEFORE_A_LABEL = rf"(?:\.|(?<=[\d)])) (?=(?:{_LABELS}):(?! ?\+?\d))|(?<=\d) (?=(?:{'|'.join(NOTE_LABELS)}):)"
# The space that ends a name, as in `Name: Vex STR 5` or `Name: Vex Age: 30`.
_AFTER_A_NAME = (
    rf"\s(?=(?:{'|'.join((*STATS, *STATS.values()))})[\s:=]*\d|(?:kind|{_LABELS})\s*[:=]"
    rf"|(?-i:{'|'.join(NOTE_LABELS).upper()}) )"
)
# On a form whose labels have no colons, as in `Name Ada Quill Player Tom`.
_NEXT_FIELD = r"(?<!^name) (?=(?-i:Player|Archetype|Occupation|Species|Pronouns) \w|age \d)"
# The space before a keyword, as in `STR 5 item Rope: +1 Athletics`.
_BEFORE_A_LINE = r"(?<=\d) (?=(?:augmentation|gift|burden|item|armou?r|counter|ability) [^:]{1,100}:)"
# In a list: a slash with spaces round it, and an `and` that plainly begins another entry.
_BETWEEN_THINGS = (
    r"(?<!\d) / | / (?!\d)|(?<=\)) and | and (?=an? |\d+ [^\W\d])|(?-i:(?<=[a-z]) and (?=[A-Z]\w+ [A-Z]\w+$))"
)
# Details that begin with no digit: the range `X/0/+1`, `d6` or `stress -5`.
_GEAR_NUMBERS = re.compile(r"x ?/|d6|stress[ :]*-?\d", re.IGNORECASE)
# A modifier with its name first, such as `Athletics +5`.
_SIGNED = re.compile(r"[^\d:]+[-+]\d+$")
# An entry that has a modifier, other than a talent whose only one is to stress.
_BEYOND_STRESS = re.compile(r"^(?!talent.*stress).*[-+]\d|[-+]\d.*[-+]\d", re.IGNORECASE)
# A short name, and the `:`, ` -`, `.` or `!` that joins it to its details.
_NAMED = re.compile(r"[^\s:.]+(?: [^\s:.]+){0,5}?(?P<joint>:| -(?= )|[.!](?= [A-Z+]))")
# How an item's details begin: `+1`, `2d6`, `x3`, `50 ft`, `2/3`, `worn` or a bracket.
_ITEM_DETAIL = re.compile(
    rf"[-+]\d|\d*d\d|[x×] ?\d+(?! ?\w)|\d+ ?(?:[x×]|{UNITS})?\.?$|\d+ ?/|(?:stowed|worn|equipped|qty)\b|\(",
    re.IGNORECASE,
)
_OF_AN_ABILITY = re.compile(r"(?:uses|costs?|once|twice|passive|action|reaction)\b", re.IGNORECASE)
_DICE = re.compile(r"(?<!\w)\d*d\d", re.IGNORECASE)
_OPENING = 200  # An entry's name stands within this many characters.
_WEAPON_NUMBERS = re.compile(NUMBERS_OF_A_WEAPON, re.IGNORECASE)


class Part(NamedTuple):
    """The text of one entry, and the section that it stands in."""

    section: Section
    text: str
    is_prose: bool = False


@dataclass(slots=True)
class _Open:
    """An entry that the next piece of its line may still add to."""

    section: Section
    text: str
    kind: EntryKind | None = None  # If it opens with a keyword.


def parts(text: str, section: Section = Section.NONE) -> list[Part]:
    """Split a line that stands in a `section`. A label in the line opens another, to the line's end."""
    if _is_one_sentence(text, section):
        return [Part(section, text, is_prose=True)]
    found: list[_Open] = []
    for before, piece in _pieces(specialised(text)):
        last = found[-1] if found else None
        if last and len(last.text) <= MAX_ENTRY and (joint := _joint(last, before, piece)):
            last.text += joint + piece
            continue
        for each in _apart(piece):
            found.append(_opened(each, section))
            if found[-1].section not in (Section.NAME, Section.NOTES):
                section = found[-1].section
    entries = [each for entry in found for each in _things_in(entry) if each.text.strip()]
    return _with_stray_words_together(entries)


def continues(entry: str, piece: str) -> bool:
    """Tell whether what follows a comma is more of an entry that stands under no heading."""
    kind = kind_of(entry)
    return _is_detail(entry, kind, piece) if kind else _is_more_of_a_guessed_item(entry, piece)


def _is_one_sentence(text: str, section: Section) -> bool:
    if section.lists_things or not is_prose(text) or label_of(text)[0] or is_note(text):
        return False
    first = split(text, SEPARATOR)[0]
    has_colon = re.match(r"[^:]{1,60}:", mask(first))
    return not (kinds.is_notation(text) or has_colon or reads_as_numbers(first))


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    """Yield each piece between a line's separators, after the separator that stands before it."""
    start = 0
    before = ""
    for found in [*re.finditer(SEPARATOR, mask_brackets(mask(text))), None]:
        part = text[start : found.start() if found else None].strip()
        is_running_text = label_of(part)[0] is Section.NOTES
        for piece in [part] if is_running_text else _past_a_name(part, _BEFORE_A_LABEL):
            if piece.strip():
                yield before, piece.strip()
                before = "|"
        if found:
            start = found.end()
            before = found[0]


def _apart(piece: str) -> list[str]:
    """Split entries that have only a space between them."""
    found = []
    while DETAIL.match(piece) or label_of(piece)[0] is Section.NAME:
        ends = tokenize(piece, _AFTER_A_NAME if ":" in piece else f"{_AFTER_A_NAME}|{_NEXT_FIELD}")[0]
        if not ends:
            break
        found.append(piece[: ends[0].start()])
        piece = piece[ends[0].end() :]
    if label_of(piece)[0] is Section.NOTES:
        return [*found, piece]
    gear = split(piece, kinds.BEFORE_GEAR) if GEAR.match(piece) else _past_a_name(piece, kinds.BEFORE_GEAR)
    return [*found, *(entry for part in gear for entry in _past_a_name(part, _BEFORE_A_LINE))]


def _past_a_name(text: str, shape: str) -> list[str]:
    """Split a text, but not inside the name of an entry such as `item Mk 2 Armor: PD +2`."""
    name, colon, _ = mask(text).partition(":")
    kept = len(name) if colon and ". " not in name and kind_of(text) and not DETAIL.match(text) else 0
    first, *others = split(text[kept:], shape)
    return [text[:kept] + first, *others]


def _opened(text: str, section: Section) -> _Open:
    """Begin an entry. Its label, if it has one, says its section."""
    label, rest = (None, text) if _is_a_name_before_the_colon(text, section) else label_of(text)
    if label is Section.NAME:
        return _Open(label, rest)
    if label is Section.NOTES:
        return _Open(label, rest if key(text[:4]) == "note" else text)
    if label is None and (
        is_fact(text) if section is Section.ITEMS else not section.lists_things and is_note(text)
    ):
        return _Open(Section.NOTES, text)
    section = label or section
    has_keyword = kinds.is_notation(rest) or not section.lists_things
    return _Open(section, rest, kind_of(rest) if has_keyword else None)


def _is_a_name_before_the_colon(text: str, section: Section) -> bool:
    """Tell whether what looks like a label is a name, as in `item Kit: +1 STR` or, among items, `Kit: x2`."""
    if kinds.is_notation(text):
        return True
    label, rest = label_of(text)
    if label is None or key(text.partition(":")[0]) in SLOTS:
        return False
    if section.lists_things and label is not Section.NAME:
        has_only_details = _ITEM_DETAIL.match(rest) or _SIGNED.match(rest)
        is_heading = sections.heading(re.split(r"[:=]| - ", text)[0], within=section)
        if has_only_details or (label is Section.NUMBERS and not is_heading and not is_named_number(rest)):
            return label is not Section.NOTES and not (is_heading and label is Section.NUMBERS)
    if label is Section.ITEMS and re.match(r"[^\W\d]\D*[-+]\d", rest):  # As in `Gear: Boots (+1 Stealth)`.
        return False
    return label.lists_things and kinds.opens_with_numbers(text)


def _things_in(entry: _Open) -> list[_Open]:
    """Split `Rope / Lantern` and `6 cans and 45 scrip`, where a list has no commas."""
    shown = mask_brackets(mask(entry.text))
    if (
        entry.kind
        or not entry.section.lists_things
        or _NAMED.match(shown)
        or is_prose(shown.replace(" a ", " "))
    ):
        return [entry]
    ends = list(re.finditer(_BETWEEN_THINGS, shown, re.IGNORECASE))
    starts = [0, *(end.end() for end in ends)]
    stops = [*(end.start() for end in ends), len(shown)]
    texts = [entry.text[start:stop] for start, stop in zip(starts, stops, strict=True)]
    if any(WEAPON_DETAIL.match(text) for text in texts[1:]):
        return [entry]
    return [_Open(entry.section, text) for text in texts]


def _with_stray_words_together(entries: list[_Open]) -> list[Part]:
    """Join the pieces of a line that mean nothing in the game, so that they are listed, and noted, as one."""
    found: list[Part] = []
    for is_stray, run in groupby(entries, key=_is_stray):
        together = list(run)
        if is_stray and len(together) > 1:
            found.append(Part(together[0].section, ", ".join(each.text for each in together), is_prose=True))
        else:
            found += [Part(each.section, each.text.strip()) for each in together]
    return found


def _is_stray(entry: _Open) -> bool:
    text = entry.text
    if entry.kind or entry.section is not Section.NONE or leading(text)[0] or text.endswith(":"):
        return False
    if re.fullmatch(r"\d+(?: [a-z]+ ?[a-z.]*)?", text):
        return not (is_counted(text) or reads_as_numbers(text))
    return not _has_digit(text)


def _joint(last: _Open, before: str, piece: str) -> str | None:
    """Give what joins a piece to the entry before it, if it belongs there."""
    if last.kind or last.section in (Section.NONE, Section.NUMBERS, Section.DEFENCES):
        return _joint_in_notation(last.text, last.kind, piece)
    if not last.text:
        return None
    is_labelled = label_of(piece)[0] and not WEAPON_DETAIL.match(piece)
    if last.section is Section.NAME or kinds.is_notation(piece) or is_labelled:
        return None
    is_comma = before in (",", ";")
    if last.section is Section.NOTES:
        is_more = is_comma and not (reads_as_numbers(piece) or is_fact(piece) or last.text.endswith('"'))
    elif last.section is Section.WEAPONS or (
        not last.section.is_described and _has_damage_dice(last.text[:_OPENING])
    ):
        is_more = _is_more_of_a_weapon(last, piece)
    elif last.section is Section.ACTIONS and WEAPON_DETAIL.match(piece):
        is_more = True
    elif last.section.is_described:
        if not is_comma and not _NAMED.match(last.text) and _describes(piece):
            return ": "
        is_more = _is_more_of_a_description(last.text, piece)
    else:
        is_more = _is_more_of_an_item(last.text, piece)
    if not is_more:
        return None
    return f"{before} " if is_comma else ", "


def _has_damage_dice(text: str) -> bool:
    return bool(_DICE.search(text)) and not healing.find(text)


def _is_more_of_a_weapon(last: _Open, piece: str) -> bool:
    if WEAPON_DETAIL.match(piece):
        return True
    has_numbers = _WEAPON_NUMBERS.search(last.text)
    if _WEAPON_NUMBERS.search(piece) and not is_prose(piece):
        return not has_numbers and not is_weapon_name(piece)
    if last.section is not Section.WEAPONS or is_weapon_name(piece) or reads_as_numbers(piece):
        return False
    return bool(has_numbers or _NAMED.match(last.text)) and not last.text.endswith(")")


def _describes(piece: str) -> bool:
    return (
        is_prose(piece) or piece.endswith(".") or bool(_OF_AN_ABILITY.match(piece) or _NUMERIC.match(piece))
    )


def _is_more_of_a_description(entry: str, piece: str) -> bool:
    """Tell the rest of `Small: fits anywhere, even a drain` from the next name in `Small, Quick`."""
    named = _NAMED.match(mask_brackets(mask(entry[:_OPENING])))
    if named is None:
        is_detail = _NUMERIC.match(piece) or re.match(kinds.OF_A_TRAIT, piece, re.IGNORECASE)
        has_quoted_name = re.match(r'"+ \w', mask(entry))
        return bool(is_detail or has_quoted_name) or (is_prose(entry) and piece[0].islower())
    another = _NAMED.match(mask_brackets(mask(piece)))
    is_written_alike = (
        another and another["joint"] == named["joint"] and piece[0].isupper() == entry[0].isupper()
    )
    if is_written_alike and named["joint"] != "." and not _OF_AN_ABILITY.match(piece) and "." not in entry:
        return False
    return not (is_named_number(piece) and not re.search(r"[-+]\d", piece))


def _is_more_of_an_item(entry: str, piece: str) -> bool:
    if _ITEM_DETAIL.match(piece) or re.match(r"(?i)(?:when|per|once|twice)\b|[\"“]", piece):
        return True
    if healing.opens(piece):
        return True
    if _WEAPON_NUMBERS.search(entry) and WEAPON_DETAIL.match(piece):
        return True
    named = _NAMED.match(mask_brackets(mask(entry[:_OPENING])))
    if named is None:
        return False
    details = entry[named.end() :]
    if re.search(r"[-+]\d", details):
        return bool(_SIGNED.match(piece) and known_or_borrowed(re.split(r"[-+]", piece)[0]))
    return not _has_digit(details) and piece[0].islower()


def _is_more_of_a_guessed_item(entry: str, piece: str) -> bool:
    """Tell the rest of `Salve x2, heals 1d6` or `Mail: +2 PD, -1 Stealth`. A bracket ends the modifiers."""
    is_modifier = re.match(r"[-+]\d", piece) or _SIGNED.match(piece)
    if not (healing.opens(piece) or (is_modifier and not entry.endswith((")", "]")))):
        return False
    if reads_as_numbers(entry) or kind_of(piece) or (is_modifier and not reads_as_an_item(entry)):
        return False
    return reads_as_an_item(f"{entry}, {piece}")


def _joint_in_notation(entry: str, kind: EntryKind | None, piece: str) -> str | None:
    if kind and _is_detail(entry, kind, piece):
        is_a_list = kind.word != "weapon" and re.search(r"\d|\bwhen\b", mask(entry), re.IGNORECASE)
        if kind.word == "roll" and _has_digit(entry):
            return "; "
        if is_a_list:
            return ", "
        return ": " if healing.opens(piece) and ":" not in entry else " "
    if not kind and _is_more_of_a_guessed_item(entry, piece):
        return ", "
    is_weapon = _DICE.search(entry) or is_weapon_name(entry)
    if not kind and is_weapon and WEAPON_DETAIL.match(piece) and not is_named_number(entry):
        return ", "
    if re.match(r"(?i)(?:rank|level|lvl):? \d+$", piece) and known_or_borrowed(entry):
        return " "
    if _NUMERIC.match(piece) or _GEAR_NUMBERS.match(piece):
        if GEAR.match(entry):
            return " "
        is_counted_thing = re.fullmatch(r"\d[\d,]* ?[x×]? [^\W\d_]\D*", piece) and not known_or_borrowed(
            entry
        )
        return None if is_counted_thing or _has_digit(entry) else " " if leading(entry)[0] else ", "
    if not GEAR.match(entry) or not kinds.GEAR_BEGINS.match(piece):
        return None
    return None if re.search(r"[:=\d]", mask(entry)) or kinds.GEAR_BEGINS.search(mask(entry)) else " "


def _is_detail(entry: str, kind: EntryKind, piece: str) -> bool:
    """Tell whether what follows a comma is more of an entry, and not a skill such as `Area Lore 4 INT`."""
    if kind.word == "ability" and mask(entry).rfind("(") > mask(entry).rfind(")"):
        return True
    if _NUMERIC.match(piece):
        return kind.yields or kind.gear
    if kind.word == TraitKind.ITEM and healing.opens(piece):
        return True
    if re.match(kind.continues, piece, re.IGNORECASE):
        return not reads_as_numbers(unquote(piece))
    if kind.word == "weapon":
        return bool(WEAPON_DETAIL.match(piece)) and not reads_as_numbers(piece) and ":" in entry
    # After a talent that only lowers stress, `PD +2` is an entry of its own.
    is_modifier = kind.word in set(TraitKind) and _SIGNED.match(mask(piece)) and not kind_of(piece)
    return bool(is_modifier and _BEYOND_STRESS.search(mask(entry)))


def _has_digit(text: str) -> bool:
    return re.search(r"\d", text) is not None

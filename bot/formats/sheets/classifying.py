"""Deciding what each entry is, and so which reader gets it. A heading or a keyword wins over any guess."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.formats.sheets import abilities, healing, kinds, numbers, plain_words, traits, weapons
from bot.formats.sheets.draft import Draft, Told
from bot.formats.sheets.entry import Entry
from bot.formats.sheets.extras import read_note
from bot.formats.sheets.kinds import AFTER_NUMBERS, AFTER_SKILLS, LAST, WITH_NUMBERS, EntryKind, kind_of
from bot.formats.sheets.sections import Column, Section
from bot.formats.sheets.tokens import enquote, is_quoted, mask
from bot.formats.sheets.vocabulary import has_a_named_number, is_money, known, known_or_borrowed, misspelt
from bot.formats.sheets.weapon_words import NUMBERS_OF_A_WEAPON, is_weapon_name
from bot.rules.model.names import quote
from bot.rules.model.stats import SKILLS
from bot.rules.model.traits import TraitKind
from bot.rules.model.values import RuleError

_NOTHING = re.compile(r"\(?(?:none|n/a|nothing|empty|-+)(?: yet)?[.)]?", re.IGNORECASE)
# As in `Keen Nose. The hound smells all.`
_NAME_THEN_SENTENCE = re.compile(r"[A-Z][\w'’-]*(?: (?:[A-Z][\w'’-]*|of|the|to|and|in|as)){0,3}\. [A-Z+].*\.")
# `+1 Athletics`, as opposed to a weapon's `+1 melee`.
_MODIFIER_FIRST = re.compile(
    r"[-+] ?\d+ (?!melee|ranged|unarmed|gear|die|dice|to hit|damage|dmg|\d)\w", re.IGNORECASE
)
_HEALS = re.compile(r"\b(?:heal|restor|recover|regain|cure)", re.IGNORECASE)
_SAYS_WEAPON = re.compile(r"\b(?:damage|dmg|ammo|\d shots|melee|ranged|unarmed)\b", re.IGNORECASE)
_DICE_FIRST = re.compile(r"\W*(?:does |deals )?\d*d6\b", re.IGNORECASE)
_ONLY_DAMAGE = re.compile(r"(?:does |deals )?\d+d6(?: ?[-+] ?\d+)?", re.IGNORECASE)
_CALLED_AN_ABILITY = re.compile(r" ?\(ability\)(?=:| -|$)", re.IGNORECASE)


class Plan(NamedTuple):
    """How an entry is read, and in which turn. Entries are read after those that they may name."""

    turn: int
    read: Callable[[Draft], None]


def plan(entry: Entry) -> Plan:
    section = entry.section
    text = entry.text
    if section is Section.NAME:
        return Plan(
            WITH_NUMBERS, lambda draft: kinds.read_name(draft, enquote(entry.name) if entry.name else text)
        )
    if section is not Section.NONE and _NOTHING.fullmatch(text):
        return Plan(LAST, lambda _: None)
    if section is Section.NOTES:
        return Plan(WITH_NUMBERS, lambda draft: read_note(draft, text))
    if entry.is_prose:
        return Plan(LAST, partial(_read_sentence, text))
    if entry.name is not None:
        return _plan_row(entry, entry.name)
    if (not section.lists_things or kinds.is_notation(text)) and (kind := kind_of(text)):
        return Plan(kind.turn, partial(_read_keyword, kind, text))
    if _CALLED_AN_ABILITY.search(mask(text)):
        return Plan(LAST, partial(_read_listed, Section.ABILITIES, _CALLED_AN_ABILITY.sub("", text, count=1)))
    if section.lists_things and not _is_number_despite_heading(section, text):
        turn = LAST if section in (Section.ABILITIES, Section.ACTIONS) else AFTER_SKILLS
        return Plan(turn, partial(_read_listed, section, text))
    if _is_a_weapon(text) and (section is Section.NONE or not numbers.reads_as_numbers(text)):
        return Plan(AFTER_SKILLS, lambda draft: weapons.read_weapon(draft, text))
    opening = re.match(r"(\w+) [^:\d]+: *[-+]\d+ \w", text)
    if opening and (meant := kinds.slip_for_a_keyword(opening[1])):
        return Plan(LAST, partial(_refuse_slip, opening[1], meant))
    if numbers.reads_as_numbers(text):
        return Plan(WITH_NUMBERS, lambda draft: numbers.read_numbers(draft, text))
    if plain_words.is_counted(text) or traits.reads_as_an_item(text):
        return Plan(AFTER_SKILLS, partial(_guess_trait, TraitKind.ITEM, text))
    if _NAME_THEN_SENTENCE.fullmatch(text):
        return Plan(LAST, partial(_read_sentence, text))
    # A slip is judged by the other numbers, so it waits for them.
    return Plan(AFTER_NUMBERS, lambda draft: numbers.read_numbers(draft, text))


def _plan_row(entry: Entry, name: str) -> Plan:
    """Decide what a table's row is, by its name, its heading and its cells."""
    section = entry.section
    has_keyword = kinds.is_notation(name) or (kinds.GEAR.match(name) and not section.lists_things)
    kind = kind_of(name) if has_keyword else None
    has_a_bare_number = any(re.fullmatch(r"\d[\d/ ]*", text) for _, text in entry.cells)
    if kind and kind.word in ("stat", "roll", "note"):
        return Plan(kind.turn, partial(_read_keyword, kind, entry.text))
    if kind:
        section = Section(kind.word)
        name = _after_keyword(kind, name)
    elif known_or_borrowed(name) and has_a_bare_number and not entry.cell(Column.COUNT, Column.DAMAGE):
        section = Section.NUMBERS
    is_gear = section in (Section.ITEMS, Section.ACTIONS)
    may_be_a_weapon = is_gear or section is Section.NONE
    if section is Section.WEAPONS or (may_be_a_weapon and _is_a_weapon(entry.text, is_gear=is_gear)):
        return Plan(AFTER_SKILLS, lambda draft: weapons.read_weapon_cells(draft, entry, name))
    if section in (Section.ABILITIES, Section.ACTIONS):
        return Plan(LAST, lambda draft: abilities.read_ability_cells(draft, entry, name))
    if section.lists_things:
        return Plan(
            AFTER_SKILLS, lambda draft: traits.read_trait_cells(TraitKind(section), draft, entry, name)
        )
    if known_or_borrowed(name) and not any("/" in text and known(name) in SKILLS for _, text in entry.cells):
        return Plan(WITH_NUMBERS, lambda draft: numbers.read_cells(draft, entry, name))
    names_the_game = any(known(text) for _, text in entry.cells) or misspelt(name)
    if names_the_game or any(re.match(r"[-+]?\d[\d/ ]*$", text) for _, text in entry.cells):
        return Plan(AFTER_NUMBERS, lambda draft: numbers.read_cells(draft, entry, name))
    if has_a_named_number(entry.text):
        return Plan(LAST, partial(_read_sentence, entry.text))
    return Plan(WITH_NUMBERS, lambda draft: read_note(draft, entry.text))


def _is_number_despite_heading(section: Section, text: str) -> bool:
    """Tell whether a text under a heading such as Gear is a number of the game all the same.

    With a sign, what could be a skill belongs to the heading: `Iron Grip +1 STR` is a talent.
    """
    name = re.split(r"[-+:=(\d]", mask(text))[0].strip()
    meant = known_or_borrowed(name)
    if meant and meant not in SKILLS:
        return numbers.reads_as_numbers(text)
    if re.search(r"[-+] ?\d|[x×] ?\d", text) or (section is Section.WEAPONS and not meant):
        return False
    is_a_slip = re.fullmatch(r"[^\d(]{1,40}\d+\.?", text) and misspelt(name) and not is_money(name)
    return bool(is_a_slip) or numbers.reads_as_numbers(text)


def _is_a_weapon(text: str, *, is_gear: bool = False) -> bool:
    """Tell a weapon by its numbers and its words. Among gear, damage dice alone are enough."""
    name, details = plain_words.name_and_details(text)
    if known(name) or _HEALS.search(text) or not re.search(NUMBERS_OF_A_WEAPON, mask(details), re.IGNORECASE):
        return False
    if _MODIFIER_FIRST.match(details) or healing.find(text):  # As in `Walking stick (+1 Athletics)`.
        return False
    if is_weapon_name(name) or _ONLY_DAMAGE.fullmatch(details) or (is_gear and _DICE_FIRST.match(details)):
        return True
    is_brief = len(details.split()) <= 3
    return bool(_SAYS_WEAPON.search(details)) and (
        bool(_DICE_FIRST.match(details) or re.search(r"(?i)\b(?:weapon attack|damage:|dmg:)", details))
        or (is_gear and is_brief)
    )


def _after_keyword(kind: EntryKind, text: str) -> str:
    return re.sub(f"^(?:{kind.opening})", "", text, flags=re.IGNORECASE)


def _read_keyword(kind: EntryKind, text: str, draft: Draft) -> None:
    if draft.own_stats and ":" not in text and not kind_of(text, draft):
        numbers.read_numbers(draft, text)
        return
    rest = _after_keyword(kind, text)
    if not ((kind.gear or kind.yields) and _NOTHING.fullmatch(rest)):
        kind.read(draft, rest)


def _read_listed(section: Section, text: str, draft: Draft) -> None:
    """Read an entry as what its heading says, but for a weapon among items, or arrows among weapons."""
    if not (any(map(str.isalpha, text)) or is_quoted(text) or plain_words.is_counted(text)):
        raise RuleError(f"I find no name in {quote(text)}. Give it one, or remove it.")
    if section is Section.WEAPONS:
        is_armed = is_weapon_name(text) or re.search(NUMBERS_OF_A_WEAPON, text, re.IGNORECASE)
        if is_armed or plain_words.take_count(text)[0] is None:
            weapons.read_weapon(draft, text)
        else:
            _guess_trait(TraitKind.ITEM, text, draft)
    elif section in (Section.ITEMS, Section.ACTIONS) and _is_a_weapon(text, is_gear=True):
        weapons.read_weapon(draft, text)
    elif section in (Section.ABILITIES, Section.ACTIONS):
        abilities.read_listed_ability(draft, text)
    elif plain_words.is_counted(text) and is_money(plain_words.take_count(text)[1]):
        traits.read_listed_trait(TraitKind.COUNTER, draft, text)
    else:
        traits.read_listed_trait(TraitKind(section), draft, text)


def _guess_trait(kind: TraitKind, text: str, draft: Draft) -> None:
    """Read what no heading calls an item or a talent as one, and say so."""
    trait = traits.read_listed_trait(kind, draft, text)
    if trait.kind is kind:
        draft.tell(Told.ITEM if kind is TraitKind.ITEM else Told.TALENT, trait.name)


def _read_sentence(text: str, draft: Draft) -> None:
    """Read `Keen Nose. The hound smells all.` as a talent. No number is taken from any other sentence."""
    if not _NAME_THEN_SENTENCE.fullmatch(text) or has_a_named_number(text):
        raise RuleError(
            f"I cannot read {quote(text)}, and I take no number from running text. Write entries like STR 5."
        )
    if _is_a_weapon(text):
        weapons.read_weapon(draft, text)
    else:
        _guess_trait(TraitKind.TALENT, text, draft)


def _refuse_slip(typed: str, meant: str, _: Draft) -> None:
    raise RuleError(f"I do not know {quote(typed)}. Did you mean {meant}? For a skill, remove the colon.")

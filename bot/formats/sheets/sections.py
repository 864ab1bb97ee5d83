"""The parts of a sheet, and the headings, labels and column titles that people give them."""

import re
from enum import StrEnum

from bot.formats.sheets.tokens import quotations
from bot.formats.sheets.vocabulary import known
from bot.rules.model.names import fold
from bot.rules.model.traits import TraitKind


class Section(StrEnum):
    """What a heading or a label says that the entries after it are."""

    NONE = "none"
    NAME = "name"
    NUMBERS = "numbers"
    DEFENCES = "defences"
    WEAPONS = "weapon"
    ACTIONS = "action"  # As in a stat block: weapons and abilities together.
    TALENTS = "talent"
    AUGMENTATIONS = "augmentation"
    GIFTS = "gift"
    BURDENS = "burden"
    ITEMS = "item"
    COUNTERS = "counter"
    ABILITIES = "ability"
    NOTES = "note"

    @property
    def lists_things(self) -> bool:
        """Tell whether its entries are named things, as opposed to numbers or running text."""
        return self in (Section.WEAPONS, Section.ACTIONS, Section.ABILITIES) or self.value in _TRAIT_KINDS

    @property
    def is_described(self) -> bool:
        """Tell whether its entries are usually a name and then a sentence on what it does."""
        return self.lists_things and self not in (Section.WEAPONS, Section.ITEMS, Section.COUNTERS)


class Column(StrEnum):
    """What a table's column holds."""

    NAME = "name"
    VALUE = "value"
    BASE = "base"
    BONUS = "bonus"
    TOTAL = "total"
    CURRENT = "current"
    MAXIMUM = "maximum"
    STAT = "stat"
    SKILL = "skill"
    DAMAGE = "damage"
    HIT = "hit"
    AMMO = "ammo"
    CRITICAL = "critical"
    RANGE = "range"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"
    COUNT = "count"
    TYPE = "type"
    TEXT = "text"
    UNUSED = "unused"  # It means nothing in the game, such as a weight or a price.


def _words(text: str) -> frozenset[str]:
    return frozenset(word.strip() for word in text.split(","))


_TRAIT_KINDS = frozenset(kind.value for kind in TraitKind)
_HEADINGS = {
    Section.NUMBERS: """stat, stats, statistics, attribute, attributes, characteristics, ability scores,
        scores, skill, skills, proficiencies, specialisations, specializations, specialties, specialities,
        derived, tracks, vitals, good at""",
    Section.DEFENCES: "defense, defenses, defence, defences",
    Section.WEAPONS: "weapon, weapons, weaponry, attack, attacks, arms, armament, armaments, guns",
    Section.ACTIONS: "action, actions, reactions, combat",
    Section.TALENTS: """talent, talents, trait, traits, feat, feats, features, perk, perks, edges, qualities,
        passives, quirks""",
    Section.AUGMENTATIONS: """augmentation, augmentations, augment, augments, aug, augs, implant, implants,
        cyberware""",
    Section.GIFTS: "gift, gifts, advantages, merits, boons",
    Section.BURDENS: """burden, burdens, flaw, flaws, disadvantages, drawbacks, hindrances, weakness,
        weaknesses""",
    Section.ITEMS: """item, items, equipment, equipped, gear, inventory, inv, armor, armour, technology,
        possessions, belongings, loadout, kit, stuff, backpack, pack, bag, pockets, carried, carrying,
        carries, worn, wearing, things, has, have, stash, supplies, tools, consumables, loot, treasure""",
    Section.COUNTERS: """counter, counters, resources, currency, money, funds, purse, coin, coinpurse, wallet,
        balance, cash, wealth""",
    Section.ABILITIES: "ability, abilities, power, powers, spell, spells, moves, techniques, specials",
    Section.NOTES: """note, notes, background, backstory, bio, biography, description, appearance, history,
        personality, story, about, goals, contacts, relationships, comment, comments, remark, remarks, misc,
        languages, conditions, status, quests, clues, allies, enemies, journal, overview""",
}
HEADINGS = {word: section for section, words in _HEADINGS.items() for word in _words(words)}
_ALSO_THINGS = _words(
    "journal, kit, backpack, pack, bag, tools, supplies, purse, wallet, treasure, armor, armour"
)
_WITHIN_A_HEADING = _words("""
    and, my, other, special, starting, current, known, list, class, main, core, base, key, trained, general,
    unique, personal, notable, extra, character, on, person, melee, ranged, active, passive
""")

NAME_LABELS = _words("name, character, character name, char, char name, full name, character sheet")
NOTE_LABELS = _words("""
    age, height, weight, level, lvl, speed, size, player, played by, pronouns, gender, sex, species, race,
    class, archetype, path, goal, short term goal, long term goal, concept, occupation, profession, job,
    role, type, category, motivation, alignment, faction, origin, homeland, homeworld, position, nation,
    eyes, hair, build, session, campaign, version, ac, armor class, armour class
""")
"""What sheets often say of a character that is no part of the game. Each becomes a note."""

SLOTS = {
    **dict.fromkeys(_words("main hand, off hand, offhand, head, chest, hands, accessory"), Section.ITEMS),
    **dict.fromkeys(_words("melee, ranged, primary, secondary, backup, sidearm"), Section.WEAPONS),
}
"""Labels that say where a thing is carried. The thing's own name follows."""

_COLUMNS = {
    Column.NAME: "name, question, key, field, entry, character, character name, track",
    Column.VALUE: "value, answer, values, rank, ranks, score, level, lvl, rating, points",
    Column.BASE: "base",
    Column.BONUS: "bonus, mod, mods, modifier, modifiers, aug, augs, gear, gear dice, gear die, misc, dice",
    Column.TOTAL: "total, final, pool, dice pool",
    Column.CURRENT: "current, cur, now",
    Column.MAXIMUM: "max, maximum",
    Column.STAT: "stat, attribute, attr, linked stat, related stat",
    Column.SKILL: "skill, uses skill",
    Column.DAMAGE: "damage, dmg, dam, damage dice",
    Column.HIT: "hit, to hit, attack bonus",
    Column.AMMO: "ammo, ammunition, mag, magazine, clip, shots, rounds, capacity",
    Column.CRITICAL: "critical, crit",
    Column.RANGE: "range, ranges, reach",
    Column.SHORT: "short",
    Column.MEDIUM: "medium, med",
    Column.LONG: "long",
    Column.COUNT: "qty, quantity, count, amount, number, uses, #",
    Column.TYPE: "type, category, section, group",
    Column.TEXT: """effect, effects, notes, note, description, details, text, special, comment, comments,
        remarks""",
    Column.UNUSED: "weight, wt, price, cost, id, no, formula, abbr, kg, stat value, location, source",
}
COLUMNS = {title: column for column, titles in _COLUMNS.items() for title in _words(titles)}


def key(text: str) -> str:
    """Fold a text, to look it up among the words above. One with a quotation is none of them."""
    return "" if len(text) > 60 or quotations(text) else fold(text)


def heading(text: str, *, within: Section = Section.NONE, is_marked: bool = False) -> Section | None:
    """Give the section that a heading opens, such as `Talents & Augs` or `Inventory (3/10)`.

    `within` is the section that it stands in: among items, `Backpack` is one more item. If it `is_marked` as
    a heading, its last word alone may say what it is, as in `Issued Equipment`.
    """
    folded = key(re.sub(r" *\([^()]*\):?$| for [A-Z][^:]*:$", "", text[:100]))
    if within is Section.ITEMS and not _ALSO_THINGS.isdisjoint(folded.split()):
        return None
    if known(folded) and within is not Section.WEAPONS:
        return None  # `Melee Weapons` is a skill.
    if folded in HEADINGS:
        return HEADINGS[folded]
    words = [word for word in folded.split() if word not in _WITHIN_A_HEADING]
    if not words or len(words) > 3:
        return None
    if not all(word in HEADINGS for word in words):
        last = words[-1]
        is_plural = last.endswith("s") or last in ("equipment", "gear", "inventory")
        return HEADINGS.get(last) if is_marked and is_plural and len(words) == 2 else None
    sections = [HEADINGS[word] for word in words]
    if len(set(sections)) > 1 and not re.search(r"(?i)[&/,+]|\band\b", text):
        # `Combat Skills` is a heading, but `Power Armor` is a thing.
        return sections[-1] if words[0] == "combat" and words[-1].endswith("s") else None
    if Section.WEAPONS in sections and Section.ITEMS in sections:
        return Section.ITEMS  # Weapons are told from items by their numbers.
    return next((each for each in sections if each is not Section.NUMBERS), Section.NUMBERS)

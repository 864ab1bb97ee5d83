"""An actor's numbers, items and biography as a profile."""

import re
from collections import defaultdict
from itertools import count

from bot.formats.sheets.foundry.abilities import read_ability
from bot.formats.sheets.foundry.fitting import fitted
from bot.formats.sheets.foundry.gear import description, read_modifiers, read_weapon
from bot.formats.sheets.foundry.nodes import Node
from bot.formats.sheets.foundry.remarks import Remarks, Told
from bot.formats.sheets.foundry.skills import is_added, listed_skill, singular
from bot.formats.sheets.vocabulary import known
from bot.rules.model.abilities import Ability
from bot.rules.model.limits import MAX_MODIFIERS
from bot.rules.model.names import MAX_NAME, clean, fold, quote
from bot.rules.model.sheet import Profile, Sheet, Skill, Weapon, kind_named
from bot.rules.model.stats import MELEE, RANGED, STATS, TRACKS, UNARMED
from bot.rules.model.traits import SN, Modifier, Trait, TraitKind
from bot.rules.model.values import RuleError, replace

MAX_ITEMS = 500

_UNNAMED = re.compile(r"(?:new (?:item|gift|burden))?(?: \d+)?")  # As Foundry names what was just added.
_BIOGRAPHY = {
    "identifiers": "Identifiers",
    "shortGoal1": "Short-term goal",
    "shortGoal2": "Short-term goal",
    "longGoal": "Long-term goal",
    "gifts-burdens": "Gifts and burdens",
    "background": "Background",
    "notes": "Biography",
}


class Actor:
    """An actor as it is read. Stored maxima and totals are ignored, as Foundry saves them as 0."""

    def __init__(self, root: Node) -> None:
        self.root = root
        self.system = root.system
        self.remarks = Remarks()
        stored = self.system["stats"]
        self.stats = {short: max(0, stored[full.lower()]["value"].number) for short, full in STATS.items()}
        self.skills: dict[str, Skill] = {}
        self.weapons: list[Weapon] = []
        self.traits: list[Trait] = []
        self.abilities: list[Ability] = []
        self._names: defaultdict[str, set[str]] = defaultdict(set)  # Those in use, by kind of entry.
        self._specialisations: dict[str, str] = {}  # By the singular of their names.
        self._equipped: defaultdict[str | None, list[int]] = defaultdict(list)  # Gear dice, by skill.
        self._read_skills()
        if (wealth := stored["wealth"]["value"]).value not in (None, ""):
            self._add(Trait("Wealth", TraitKind.COUNTER, count=max(0, wealth.number)))
        self._read_items()

    def profile(self) -> Profile:
        """Give the character, cut to what a sheet holds."""
        legendary = self.system["info"]["legendary"]["ranks"].number
        sheet = Sheet(
            self.stats, self.skills, {}, legendary, tuple(self.weapons), abilities=tuple(self.abilities)
        )
        sheet = fitted(replace(sheet.with_traits(self.traits), notes=self._notes()), self.remarks)
        current: dict[str, int] = {}
        for track in TRACKS:
            now = self.system["attributes"][track.lower()]["currentValue"].number
            current[track] = now or sheet.derived(track)
            if not now:
                self.remarks.add(Told.UNFILLED, track)
        for key, state in self.system["effects"].fields() + self.system["states"].fields():
            if state["active"].is_set:
                self.remarks.add(Told.LEFT_OUT, f"the state {quote(key)}")
        npc = self.root["type"].word == "npc"  # Its archetype is what it is, such as Machine.
        kind = kind_named(fold(self.system["info"]["archetype"]["value"].word)) if npc else None
        return Profile(sheet, self._name(self.root) or None, kind, current, self.remarks.written())

    def _read_skills(self) -> None:
        for key, skill in self.system["skills"].fields():
            if (rank := skill["skillRank"].number) and (name := listed_skill(key)):
                self.skills[name] = Skill(rank)
            elif rank:
                self.remarks.add(Told.LEFT_OUT, f"the skill {quote(key)}")

    def _read_items(self) -> None:
        items = [(fold(item["type"].word), item) for item in self.root["items"].elements()]
        if len(items) > MAX_ITEMS:
            raise RuleError(
                f"That actor has over {MAX_ITEMS} items. Remove some in Foundry and export again."
            )
        for weapon in (item.system for kind, item in items if kind == "weapon"):
            if weapon["equipped"].is_set:
                dice = weapon["modifier"]["dp"]["value"].number
                self._equipped[listed_skill(weapon["weaponTypes"].word)].append(dice)
        for kind, item in sorted(items, key=lambda each: each[0] != "specialization"):
            name = self._name(item) or "Unnamed"
            if kind == "specialization":
                self._specialise(name, item.system)
            elif kind == "weapon":
                self._arm(name, item.system)
            elif kind == "ability":
                self.abilities.append(read_ability(self._unused(name, kind), item.system, self.remarks))
            elif kind in ("gift", "burden"):
                self._endow(
                    name, kind, item.system, unnamed=bool(_UNNAMED.fullmatch(fold(item["name"].word)))
                )
            elif kind in ("armor", "item"):
                self._carry(name, kind, item.system)
            else:
                self.remarks.add(Told.LEFT_OUT, name)

    def _specialise(self, stored_name: str, item: Node) -> None:
        parent = listed_skill(item["skill"].word)
        if not parent:
            self.remarks.add(Told.LEFT_OUT, f"{stored_name} (a specialisation of no skill)")
            return
        name = self._unused(stored_name, "skill")
        added = is_added(item, self._equipped[parent])
        rank = item["specRank"].number + item["skillRank"].number * added
        self.skills[name] = Skill(rank, parent=parent)
        self._specialisations.setdefault(singular(stored_name), name)
        self.remarks.add(Told.ADDED_RANKS if added else Told.FULL_RANKS, f"{name} {rank}")
        if shift := item["modifier"]["sn"]["value"].number:
            self._add(Trait(name, TraitKind.TALENT, (Modifier(SN, shift, name),)))

    def _arm(self, name: str, item: Node) -> None:
        weapon = read_weapon(self._unused(name, "weapon"), item)
        typed = listed_skill(item["weaponTypes"].word)
        fitting = (typed,) if typed else (MELEE, RANGED, UNARMED)
        if (own := self._specialisations.get(singular(name))) and self.skills[own].parent in fitting:
            weapon = replace(weapon, skill=own)
            self.remarks.add(Told.LINKED, f"{weapon.name} ({own})")
        elif not typed:
            self.remarks.add(Told.UNTYPED, f"{weapon.name} ({weapon.skill})")
        self.weapons.append(weapon)
        if modifiers := read_modifiers(name, item, self.remarks):  # Only a trait can hold them.
            bonus = f"{weapon.name[: MAX_NAME - 6].strip()} bonus"
            self._add(Trait(bonus, TraitKind.ITEM, modifiers, stowed=_is_off(item, modifiers)))

    def _carry(self, name: str, kind: str, item: Node) -> None:
        modifiers = read_modifiers(name, item, self.remarks)
        stowed = not item["equipped"].is_set if kind == "armor" else _is_off(item, modifiers)
        text = description(item, item["traits"].text)
        trait = Trait(name, TraitKind.ITEM, modifiers, stowed=stowed, text=text)
        if item["modifier"]["dp"]["value"].number:
            self.remarks.add(Told.LEFT_OUT, f"the dice of {name} for no skill")
        for at, other in enumerate(self.traits):
            if not modifiers and other.name == name and replace(other, count=None) == trait:
                self.traits[at] = replace(other, count=(other.count or 1) + 1)
                return
        self._add(trait)

    def _endow(self, name: str, kind: str, item: Node, *, unnamed: bool) -> None:
        modifiers = read_modifiers(name, item, self.remarks)
        level = max(0, item["level"].number)
        if unnamed and not (modifiers or level or description(item)):
            return
        burden = "burden" in (kind, fold(item["type"].word))
        labels = [f"Level {level}" if level else "", item["category"].word]
        text = description(item, ", ".join(filter(None, labels)))
        self._add(Trait(name, TraitKind.BURDEN if burden else TraitKind.GIFT, modifiers, text=text))

    def _add(self, trait: Trait) -> None:
        """Add a trait. Modifiers beyond what one line holds go on a second."""
        name = self._unused(trait.name, "trait")
        self.traits.append(replace(trait, name=name, modifiers=trait.modifiers[:MAX_MODIFIERS]))
        if trait.stowed:
            self.remarks.add(Told.STOWED, name)
        if rest := trait.modifiers[MAX_MODIFIERS:]:
            self._add(replace(trait, modifiers=rest, text=""))

    def _notes(self) -> tuple[str, ...]:
        info = {
            key: self.system["info"][key]["value"].word for key in ("archetype", "path", "motivation", "age")
        }
        if not any(map(str.isdigit, info["age"])) and self.root["type"].word == "npc":
            info["type"] = info.pop("age")  # An NPC's sheet keeps Icon or Legend there.
        notes = [", ".join(f"{k.title()}: {v[0].upper()}{v[1:]}" for k, v in info.items() if v)]
        for key, label in _BIOGRAPHY.items():
            if text := self.system["bio"][key].prose or self.system["data"]["bio"][key].prose:
                notes.append(f"{label}: {text}")
        return tuple(filter(None, notes))

    def _name(self, document: Node) -> str:
        name = clean(document["name"].text[:MAX_NAME])
        if name != document["name"].text:
            self.remarks.add(Told.SHORTENED, f"the name {name}")
        return name

    def _unused(self, name: str, kind: str) -> str:
        """Add a number to a name that is already in use."""
        used = self._names[kind]
        choice = name
        numbers = count(2)
        while fold(choice) in used or (kind == "skill" and known(choice)):
            choice = f"{name[: MAX_NAME - 4].strip()} {next(numbers)}"
        used.add(fold(choice))
        if choice != name:
            self.remarks.add(Told.RENAMED, choice)
        return choice


def _is_off(item: Node, modifiers: tuple[Modifier, ...]) -> bool:
    """Tell whether something works as armour does, and is not worn. Few people tick a kit as equipped."""
    return not item["equipped"].is_set and any(modifier.what != SN for modifier in modifiers)

"""Reading an actor exported from Foundry VTT's system for the d12 game."""

import re
from collections import Counter
from collections.abc import Iterable

from bot.formats.sheets.faults import Faults
from bot.formats.sheets.validation import validate
from bot.formats.sheets.vocabulary import known
from bot.rules.model.names import MAX_NAME, clean, fold, listed, quote
from bot.rules.model.sheet import Profile, Sheet, Skill, Tweak, Weapon
from bot.rules.model.stats import DERIVED, MELEE, RANGED, SKILLS, STATS, TRACKS
from bot.rules.model.values import RuleError

SYSTEM = "coyote-and-crow"

_WORN = ("weapon", "armor", "item")
_INNATE = ("gift", "burden")


class _Node:
    """A place in the JSON. A missing or misshapen place is simply empty."""

    def __init__(self, value: object, faults: Faults, path: str = "") -> None:
        self.value, self.faults, self.path = value, faults, path

    def __getitem__(self, key: str) -> "_Node":
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return _Node(value, self.faults, f"{self.path}.{key}")

    def fields(self) -> list[tuple[str, "_Node"]]:
        return [(key, self[key]) for key in self.value] if isinstance(self.value, dict) else []

    def elements(self) -> list["_Node"]:
        values = self.value if isinstance(self.value, list) else []
        return [_Node(value, self.faults, f"{self.path}[{at}]") for at, value in enumerate(values)]

    @property
    def system(self) -> "_Node":
        """Give the game's own fields, which were under `data` before Foundry 10."""
        return self["system"] if self["system"].fields() else self["data"]

    @property
    def text(self) -> str:
        return clean(clean(self.value[:400])[:MAX_NAME]) if isinstance(self.value, str) else ""

    @property
    def number(self) -> int:
        """Read a whole number, which may be a string. Blank and null are 0, and all else is a fault."""
        text = "" if self.value is None else str(self.value).strip().replace("−", "-")
        found = re.fullmatch(r"([-+]?[0-9]{1,15})(?:\.0+)?", text or "0")
        if not found:
            place = quote(self.path.lstrip("."))
            self.faults.add(
                f"{place} is {quote(text)}, not a whole number. Mend it in Foundry and export again."
            )
            return 0
        return int(found[1])


def read_actor(document: object) -> Profile:
    """Read an actor, with remarks on what was assumed and what was left out."""
    root = _Node(document, Faults())
    _check_system(root)
    actor = _Actor(root.system)
    for item in root["items"].elements():
        actor.add(item["name"].text or "Unnamed", fold(item["type"].text), item.system)
    profile = actor.profile(root["name"].text or None)
    root.faults.refuse()
    validate(profile)
    return profile


def _check_system(root: _Node) -> None:
    system = root["_stats"]["systemId"].text or root["flags"]["exportSource"]["system"].text
    if root["format"].text.startswith("lastword"):
        raise RuleError("That file holds a whole table, not one character. Use `/table import`.")
    if system and system != SYSTEM:
        raise RuleError(
            f"That actor is from another Foundry system, {quote(system)}. "
            "I read only Coyote & Crow actors: type this one in with `/character new`."
        )
    if not all(root.system["stats"][name].fields() for name in ("agility", "spirit", "will")):
        raise RuleError(
            "That JSON is not a Coyote & Crow actor: it is from another system, or no actor at all. "
            "In Foundry, right-click the actor and choose Export Data."
        )


class _Actor:
    """An actor's numbers. Stored maxima and totals are ignored, as Foundry saves them as 0."""

    def __init__(self, system: _Node) -> None:
        self.system = system
        self.stats = {short: system["stats"][full.lower()]["value"].number for short, full in STATS.items()}
        self.skills: dict[str, Skill] = {}
        self.shifts: Counter[str] = Counter()
        self.weapons: list[Weapon] = []
        self.notes: dict[str, list[str]] = {}
        for key, skill in system["skills"].fields():
            name, rank = known(key), skill["skillRank"].number
            if rank and name and name in SKILLS:
                self.skills[name] = Skill(rank)
            elif rank:
                self.note("Left out, as unknown skills", quote(key))
        if system["stats"]["wealth"]["value"].value:
            self.note("Left out", "Wealth")

    def note(self, what: str, name: str) -> None:
        self.notes.setdefault(what, []).append(name)

    def add(self, name: str, kind: str, item: _Node) -> None:
        """Take in one of the actor's items."""
        if kind == "specialization":
            self.specialise(name, item)
            return
        if kind == "weapon":
            self.arm(name, item)
        counts = kind in _INNATE or (kind in _WORN and item["equipped"].value in (True, "true"))
        if counts and self.modify(name, item["modifier"]):
            return
        if kind != "weapon":
            self.note("Left out, as not equipped" if kind in _WORN and not counts else "Left out", name)

    def specialise(self, name: str, item: _Node) -> None:
        parent = known(item["skill"].text)
        if parent is None or parent not in SKILLS:
            self.note("Left out, as specialisations of no listed skill", name)
            return
        rank, general = item["specRank"].number, item["skillRank"].number
        if item["total"].number == item["statRank"].number + general + rank:
            rank += general
            what = "Specialisation ranks taken as added to the skill's rank"
        else:
            what = "Specialisation ranks taken as full ranks"
        name = _unused(name, self.skills, reserved=known(name) is not None)
        self.skills[name] = Skill(rank, parent=parent)
        self.note(what, f"{name} {rank}")

    def arm(self, name: str, item: _Node) -> None:
        short, medium, long = (_reach(item["range"][key]) for key in ("short", "medium", "long"))
        skill = known(item["weaponTypes"].text)
        if skill is None or skill not in SKILLS:
            far = any(item["range"][key].value not in (None, "", "X", "x") for key in ("medium", "long"))
            skill = RANGED if far else MELEE
            self.note(f"No weapon type, so taken as {skill}", name)
        name = _unused(name, [weapon.name for weapon in self.weapons])
        gear = item["modifier"]["dp"]["value"].number
        self.weapons.append(Weapon(name, skill, gear=gear, ranges=(short, medium, long)))

    def modify(self, name: str, modifier: _Node) -> bool:
        """Apply an item's modifiers, and tell whether it had any that a sheet can hold."""
        shifts = {"PD": modifier["pd"]["value"].number, "Initiative": modifier["init"]["value"].number}
        for key, shift in modifier["stat"].fields():
            if (target := known(key)) and target in (*STATS, *TRACKS):
                shifts[target] = shift["value"].number
        if any(key.startswith("sn") and field["value"].number for key, field in modifier.fields()):
            self.note("Left out, the Success Number modifiers of", name)
        self.shifts.update(shifts)
        if counted := [f"{target} {amount:+}" for target, amount in shifts.items() if amount]:
            self.note("Counted", f"{name} ({', '.join(counted)})")
        return bool(counted)

    def profile(self, name: str | None) -> Profile:
        stats = {stat: max(0, value + self.shifts[stat]) for stat, value in self.stats.items()}
        tweaks = {derived: Tweak(self.shifts[derived]) for derived in DERIVED if self.shifts[derived]}
        legendary = self.system["info"]["legendary"]["ranks"].number
        sheet = Sheet(stats, self.skills, tweaks, legendary, tuple(self.weapons))
        current: dict[str, int] = {}
        for track in TRACKS:
            stored = self.system["attributes"][track.lower()]["currentValue"].number
            current[track] = stored or sheet.derived(track)
            if not stored:
                self.note("Not filled in, so taken as the maximum", track)
        if any(field.text for _, field in self.system["bio"].fields()):
            self.note("Left out", "the biography")
        for key, state in self.system["effects"].fields() + self.system["states"].fields():
            if state["active"].value is True:
                self.note("Left out", quote(key))
        remarks = tuple(f"{what}: {listed(names, most=4)}." for what, names in self.notes.items())
        return Profile(sheet, name, None, current, remarks)


def _reach(field: _Node) -> int | None:
    """Read a range modifier, where X means that the weapon cannot be used there."""
    return None if field.text.lower() in ("x", "-", "–", "—", "n/a") else field.number


def _unused(name: str, taken: Iterable[str], reserved: bool = False) -> str:
    """Add a number to a name that is already in use."""
    used = {fold(other) for other in taken} | ({fold(name)} if reserved else set())
    choices = [name, *(f"{name[: MAX_NAME - 4].strip()} {number}" for number in range(2, 100))]
    return next((choice for choice in choices if fold(choice) not in used), name)

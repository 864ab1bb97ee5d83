"""Seeded sheets with every kind of entry, whose names and texts look like parts of the language."""

import re

from bot.formats.sheets.vocabulary import borrowed, known
from bot.rules.model import limits
from bot.rules.model.abilities import Ability, Activation, Amount, Cost, Grant
from bot.rules.model.names import clean, fold
from bot.rules.model.sheet import Profile, Sheet, Skill, Tweak, Weapon
from bot.rules.model.stats import DERIVED, SKILLS, STATS, TRACKS, Defence
from bot.rules.model.traits import CHECKS, MAX_COUNT, SN, STRESS, Modifier, Refill, Trait, TraitKind
from bot.rules.model.values import replace

MARKS = [
    *"\"“”'’,;:|*_`#-+=()[]/&.!×−é💀ßİſ，",
    '""',
    "3d6",
    "x2",
    "2x",
    "+1",
    "-5",
    "2/3",
    "5",
    "0/0/X",
    "1,000",
]
WORDS = """STR weapon talent item armor counter ability stat roll note Name kind stress SN checks all Art
ranged melee and when stowed per rest hit ammo area critical cost gives for rounds vs resist both heals damage
Mind Body PD Burning to x d max Vex Lore Luck Rope Notes Skills Value Equipment Wealth DEX HP once limit of
action points dice success number total"""
PIECES = MARKS + WORDS.split() * 2


class Maker:
    def __init__(self, random):
        self.random = random
        self.used = {CHECKS, STRESS, "sn"}

    def pick(self, *choices):
        return self.random.choice(choices)

    def some(self, make, most=2):
        return tuple(make() for _ in range(self.random.randint(0, most)))

    def small(self):
        return self.random.randint(-3, 3)

    def text(self, limit=48):
        pieces = self.random.choices(PIECES, k=self.pick(1, 1, 2, 3, limit // 6))
        return clean("".join(piece + self.pick(" ", " ", "") for piece in pieces)[:limit]) or "Vex"

    def name(self):
        name = self.text()
        if fold(name) in self.used or known(name) or borrowed(name) or re.match(r"\d*d\d", name):
            return self.name()
        self.used.add(fold(name))
        return name

    def prose(self):
        return self.pick("", "", self.text(300), self.text(), self.skill())

    def skill(self):
        return self.pick(*self.skills, "Art", "Ranged Weapons")

    def stat(self):
        return self.pick(*self.stats, "INT")

    def modifier(self):
        what = self.pick(self.stat(), self.skill(), self.pick(*DERIVED), CHECKS, STRESS, SN)
        on = {STRESS: (None, self.skill()), SN: (None, self.skill(), self.stat())}.get(what, (None,))
        return Modifier(what, self.small(), self.pick(*on))

    def weapon(self):
        shots = self.pick({}, {"ammo": 6, "fired": self.pick(0, 2, 6)}, {"count": self.pick(0, 2, MAX_COUNT)})
        ranges = tuple(self.pick(0, 0, None, -1, 2) for _ in range(3))
        return Weapon(
            *(self.name(), self.skill(), self.pick(1, 3), self.small(), self.small(), ranges, self.small()),
            stowed=self.pick(True, False),
            area=self.pick(True, False),
            critical=self.pick(None, self.text()),
            text=self.prose(),
            **shots,
        )

    def trait(self):
        kind = self.pick(*TraitKind)
        modifiers = self.some(self.modifier)
        if kind is TraitKind.TALENT and [(m.what, m.amount > 0) for m in modifiers] == [(STRESS, True)]:
            kind = TraitKind.BURDEN
        when = None if any(m.what in TRACKS for m in modifiers) else self.pick(None, self.text())
        count = self.pick(0, 2, MAX_COUNT, *[None] * 3 * (kind is not TraitKind.COUNTER))
        maximum = None if count is None else self.pick(None, 3)
        per = maximum and self.pick(None, *Refill)
        stowed = kind is TraitKind.ITEM and self.pick(True, False)
        return Trait(self.name(), kind, modifiers, when, count, maximum, per, stowed, self.prose())

    def ability(self, counters):
        paid = dict.fromkeys(self.some(lambda: self.pick("Mind", "Soul", *counters)))
        roll = self.pick((), (self.skill(),), (self.stat(),), (self.stat(), self.stat()))
        amount = self.pick(None, Amount(plus=4), Amount(2, self.pick(6, 8), self.small()))
        result = self.pick({}, {self.pick("damages", "heals"): self.pick(*TRACKS), "amount": amount})
        name, rank = self.pick((self.text(), None), ("Burning", 2))
        return Ability(
            *(self.name(), self.pick(*Activation), tuple(Cost(2, what) for what in paid), roll),
            versus=self.pick(None, *Defence) if roll else None,
            gives=self.pick(None, Grant(name, self.some(self.modifier), self.pick(None, 1, 3), rank)),
            resist=self.pick(None, self.stat(), self.skill()),
            text=self.prose(),
            **result,
        )

    def profile(self):
        self.stats = {name: self.small() for name in (*self.some(self.name), self.pick(*STATS))}
        links = (self.stat(), None), (None, "Art"), (self.stat(), "Melee Weapons")
        self.skills = {name: Skill(4, *self.pick(*links)) for name in self.some(self.name)}
        self.skills[self.pick(*SKILLS)] = Skill(2, self.pick(None, self.stat()))
        traits = self.some(self.trait, 4)
        counters = [trait.name for trait in traits if trait.count is not None]
        dice = "6d6+INT", "2*(d6+1)", "d20 vs 10; 2d6 harm", clean(f"d100 # {self.text().replace(';', '')}")
        sheet = Sheet(
            self.stats,
            self.skills,
            {self.pick(*DERIVED): self.pick(Tweak(self.small()), Tweak(self.pick(0, 9), fixed=True))},
            weapons=self.some(self.weapon),
            abilities=self.some(lambda: self.ability(counters)),
            rolls={name: self.pick(*dice) for name in self.some(self.name)},
            notes=tuple(dict.fromkeys(self.some(lambda: self.text(300)))),
        ).with_traits(traits)
        current = dict.fromkeys(self.some(lambda: self.pick(*TRACKS)), 1)
        return Profile(sheet, self.text(), self.pick(None, "vehicle"), current)


def fullest(text):
    """Fill a sheet with all the entries and numbers that it may have, and then with `text(length)`."""
    names = [a + b for a in "bcfghj" for b in "cfgjklmqvw"]
    modifiers = (Modifier(SN, -100, "Art"),) * limits.MAX_MODIFIERS
    item = Trait("", TraitKind.ITEM, modifiers, "w", 0, MAX_COUNT, Refill.ENCOUNTER)
    weapon = Weapon("", "Art", 100, -999, -100, (-100, -100, -100), -999, 999, 1, None, True, True, "c")
    ability = Ability(
        *("", Activation.SECONDARY, (Cost(MAX_COUNT, "Mind"), Cost(MAX_COUNT, "Soul")), ("INT", "WIS")),
        *(Defence.MD, TRACKS[0], None, Amount(100, 100, -9999), Grant("Panic", modifiers, 999, 100), "AGI"),
    )
    sheet = Sheet(
        dict.fromkeys(STATS, 1),
        {name: Skill(999, "INT", "Art") for name in names},
        {name: Tweak(1, fixed=True) for name in DERIVED},
        weapons=tuple(replace(weapon, name=name) for name in names[: limits.MAX_WEAPONS]),
        other_traits=tuple(replace(item, name=name) for name in names),
        abilities=tuple(replace(ability, name=name) for name in names[: limits.MAX_ABILITIES]),
        rolls=dict.fromkeys(names[: limits.MAX_ROLLS], "d6+INT"),
    )
    while (
        limits.size(fuller := replace(sheet, notes=(*sheet.notes, f"{len(sheet.notes)}{text(1500)}")))
        <= limits.MAX_SIZE
    ):
        sheet = fuller
    return sheet

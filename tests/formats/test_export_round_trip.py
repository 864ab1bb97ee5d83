"""Whatever belongs to a campaign comes back from its file, in every field."""

import json
from collections import defaultdict
from random import Random

import msgspec
import pytest

from bot.formats.export import read_table, write_table
from bot.rules.campaign import tables
from bot.rules.health import effects
from bot.rules.model.abilities import Amount, Grant, Use
from bot.rules.model.character import Character, Effect
from bot.rules.model.harm import Condition, Dying, SetAside, Until
from bot.rules.model.house import HouseRules
from bot.rules.model.lineups import Placement
from bot.rules.model.sheet import Sheet, Weapon
from bot.rules.model.stash import Stash
from bot.rules.model.stats import Track
from bot.rules.model.table import SCOPES, Scope, Table
from bot.rules.model.traits import Modifier, Trait, TraitKind
from bot.rules.model.values import replace
from bot.rules.rulesets import all_house_rules
from tests.formats.any_sheet import Maker
from tests.formats.helpers import CASES
from tests.rules.game import GM, Game, V

SEEDS = range(40)
PLAYERS = (10**18 + 1, 10**18 + 2)

NOT_IN_A_FILE = {
    "Character.recent",  # The blow that Fortitude may still move, which lapses with its scene.
    "Effect.clock",  # A place in an encounter.
    "Effect.ending",  # So is this.
    "Profile.remarks",  # Told once, when a sheet is read.
}


class Campaigns(Maker):
    """Seeded tables, with their characters numbered as a file numbers them."""

    def flag(self):
        return self.pick(True, False)

    def house(self):
        rules = {"ruleset": self.pick("d100", "d12")}
        for rule in self.random.sample(list(all_house_rules().values()), 6):
            values = (True, False) if rule.switch else rule.choices or (rule.lowest, rule.highest)
            rules[rule.name] = self.pick(*values)
        return HouseRules().changed(rules)

    def effect(self):
        return Effect(
            self.name(),
            rounds=self.pick(None, 3),
            shifts=self.pick({}, {"PD": -2}),
            own=self.flag(),
            modifiers=self.some(self.modifier),
            damage=self.pick(None, Amount(1, 4, 1)),
            until=self.pick(None, *Until),
        )

    def character(self, number, **fields):
        sheet = self.profile().sheet
        lent_weapon = Weapon(self.name(), "Bows", general="Ranged Weapons")
        lent_item = Trait(self.name(), TraitKind.ITEM, (Modifier("Bows", 5, general="Ranged Weapons"),))
        sheet = replace(sheet, weapons=(*sheet.weapons, lent_weapon), legendary=self.pick(0, 1))
        calm = Trait(self.name(), TraitKind.TALENT, (Modifier("stress", -5, self.pick(None, "Art")),))
        burning = Effect(Condition.BURNING.value, condition=Condition.BURNING, rank=2)
        return Character(
            number,
            self.name(),
            sheet.with_traits([*sheet.all_traits, lent_item, calm]),
            wounds=self.pick({}, {Track.BODY: 3, Track.MIND: -1}),
            set_aside=self.pick({}, {Track.BODY: SetAside(2, 11)}),
            dead=self.flag(),
            sessions=self.pick(None, 0, 3),
            effects=(*self.some(self.effect), *self.pick((), (burning,))),
            last_weapon=self.pick(None, lent_weapon.name),
            **fields,
        )

    def stash(self):
        gives = Grant(self.name(), until=self.pick(*Until))
        damages, heals = self.pick((Track.BODY, None), (None, Track.MIND))
        item = Trait(self.name(), TraitKind.ITEM, count=2, use=Use(damages, heals, Amount(2), gives, "END"))
        return Stash((item,), (Weapon(self.name(), "Ranged Weapons", ammo=6, supply=self.name()),))

    def placement(self):
        side = self.pick("npcs", "players")
        return Placement(self.name(), 2, self.flag(), self.flag(), self.small(), self.pick(None, 4), side)

    def table(self):
        dying = Dying(
            unconscious=self.flag(),
            stable=self.pick((), (Track.BODY,)),
            asked=self.flag(),
            declined=self.flag(),
        )
        characters = [
            self.character(1, player=PLAYERS[0], aboard=3, boarded=1, dying=self.pick(None, dying)),
            self.character(2, player=PLAYERS[1], companion=self.flag(), kind="animal"),
            self.character(3, kind="vehicle", known_in=self.pick((), (10**18 + 3,))),
            self.character(
                4, hidden=self.flag(), ally=self.flag(), group=1, group_name=self.pick(None, "Wolf")
            ),
        ]
        return Table(
            0,
            0,
            house=self.house(),
            characters={character.id: character for character in characters},
            active={PLAYERS[0]: 1},
            saved={self.name(): self.profile()},
            pregens={self.name(): self.profile()},
            prepared={self.name(): (self.placement(),)},
            stash=self.stash(),
            focus_spent={PLAYERS[1]: 1},
        )


@pytest.mark.parametrize("seed", SEEDS)
def test_every_campaign_field_comes_back(seed):
    table = Campaigns(Random(seed)).table()
    assert read_table(write_table(table)).as_table().part(Scope.CAMPAIGN) == table.part(Scope.CAMPAIGN)


def test_those_campaigns_give_every_stored_field_a_value():
    """A new field fails here until `Campaigns` sets it, and then above until the file holds it."""
    is_set = defaultdict(bool)

    def visit(value):
        if isinstance(value, msgspec.Struct):
            for field in msgspec.structs.fields(value):
                held = getattr(value, field.name)
                default = field.default_factory() if callable(field.default_factory) else field.default
                is_set[f"{type(value).__name__}.{field.name}"] |= held != default
                visit(held)
        elif isinstance(value, dict | tuple):
            for each in value.values() if isinstance(value, dict) else value:
                visit(each)

    for seed in SEEDS:
        campaign = Campaigns(Random(seed)).table().part(Scope.CAMPAIGN)
        assert [name for name in SCOPES[Scope.CAMPAIGN] if not campaign[name]] == []
        visit(campaign)
    assert {name for name, found in is_set.items() if not found} == NOT_IN_A_FILE


def test_a_players_own_effect_is_still_theirs_after_an_import():
    g = Game().do(V, effects.add, "Vex", "Inspired", None, {})
    g.do(GM, tables.offer_import, read_table(write_table(g.table)).as_table())
    g.do(GM, tables.accept_import, g.table.staged.serial)
    assert g.do(V, effects.remove, "Vex", "Inspired")["Vex"].effects == ()


def test_a_character_called_party_in_an_older_file_gets_a_number():
    file = (CASES / "table-v1.json").read_bytes().replace(b"Skiff", b"Party")
    assert read_table(file).characters[1].name == "Party 2"


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_file_that_leaves_contests_out_means_tug(version):
    file = json.loads((CASES / f"table-v{min(version, 2)}.json").read_bytes()) | {"version": version}
    assert "contests" not in file["house"]
    assert read_table(json.dumps(file).encode()).house.contests == "tug"


@pytest.mark.parametrize("blank", ["\u3164", "\u2800\u2800"])
def test_a_blank_looking_name_that_is_already_stored_comes_back(blank):
    sheet = Sheet(other_traits=(Trait(blank, TraitKind.ITEM, text=blank),), notes=(blank,))
    character = Character(1, blank, sheet, effects=(Effect(blank),))
    file = read_table(write_table(Table(1, 1, characters={1: character})))
    assert file.characters == (character,)

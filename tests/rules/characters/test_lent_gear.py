"""Gear for a specialisation, in the hands of someone who lacks it."""

from contextlib import suppress
from random import Random

import pytest

from bot.formats import sheets
from bot.formats.changes import changed
from bot.rules import checks
from bot.rules.campaign import editing
from bot.rules.combat import attacks, defence, vehicles
from bot.rules.gear import holdings, readying
from bot.rules.model.stats import MELEE, RANGED, Range
from bot.rules.model.values import RuleError, replace
from tests.formats.any_sheet import Maker
from tests.rules.game import GM, M, V, equipped, refused
from tests.rules.helpers import give

ARCHER = ("Bows 20 Ranged Weapons", "weapon Longbow: Bows 2d6", "item Sight: +5 Bows")


def lent(*lines, ruleset="d100"):
    """Give a game in which Vex has handed Mara the gear of these lines, and Mara has equipped it."""
    g = equipped(*lines, ruleset=ruleset).npc(sheet="Body 900")
    for name in [entry.name for entry in holdings.carried(g["Vex"].sheet) if entry.name != "Rifle"]:
        if give(g, V, name, "Mara").holding("Mara", name).stowed:
            g.do(M, readying.equip, name)
    return g


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
@pytest.mark.parametrize("name", ["Longbow", "Sight"])
def test_gear_comes_back_as_it_was_lent(name, ruleset):
    before = equipped(*ARCHER).holding("Vex", name)
    g = give(lent(*ARCHER, ruleset=ruleset), M, name, "Vex")
    assert replace(g.holding("Vex", name), stowed=False) == before


def test_its_bearer_rolls_the_general_skill_with_the_modifier():
    g = lent(*ARCHER).do(M, attacks.attack, "Guard", "Longbow")
    assert g.check.weapon.skill == RANGED
    assert ("Sight", 5) in g.terms


def test_a_bearer_who_learns_the_specialisation_rolls_it():
    g = lent(*ARCHER).do(M, editing.change, None, lambda sheet: changed("bows 9 Ranged Weapons", sheet))
    assert ("bows", 9) in g.do(M, attacks.attack, "Guard", "Longbow").terms
    assert ("Sight", 5) in g.terms
    assert ("Sight", 5) not in g.do(M, checks.check, RANGED).terms


def test_of_two_specialisations_only_the_stronger_modifier_reaches_the_general_skill():
    g = lent("Bows 9 Ranged Weapons", "Slings 9 Ranged Weapons", "item Glove: +3 Bows and +5 Slings")
    assert [term for term in g.do(M, checks.check, RANGED).terms if term[0] == "Glove"] == [("Glove", 5)]
    assert len(g.holding("Mara", "Glove").modifiers) == 2


def test_gear_passes_through_a_stash_and_a_second_stranger():
    g = give(lent(*ARCHER), M, "Longbow", "Guard")
    assert give(g, GM, "Longbow", "Vex", character="Guard").holding("Vex", "Longbow").skill == "Bows"


def test_a_lent_blade_is_a_melee_weapon_and_parries():
    g = lent("Sabres 9 Melee Weapons", "weapon Sabre: Sabres 2d6").do(M, readying.equip, "Axe", False)
    sabre = next(weapon for weapon in attacks.armoury(g.table, g["Mara"]) if weapon.name == "Sabre")
    assert not attacks.reaches(g["Mara"], sabre, Range.MEDIUM)
    assert defence._parry(g["Mara"].sheet, MELEE) == 8


def test_a_weapon_on_a_vehicle_is_fitted_to_whoever_fires_it():
    g = equipped(*ARCHER).npc(sheet="Body 900").npc("Van", "Body 9", kind="vehicle")
    give(g, V, "Longbow", "Van").do(V, vehicles.board, "Van").do(M, vehicles.board, "Van")
    assert g.do(V, attacks.attack, "Guard", "Longbow").check.weapon.skill == "Bows"
    assert g.do(M, attacks.attack, "Guard", "Longbow").check.weapon.skill == RANGED


def test_lent_gear_is_written_with_both_skills():
    written = sheets.write(lent(*ARCHER)["Mara"].profile)
    assert 'weapon Longbow: "Bows (Ranged Weapons)" 2d6' in written
    assert 'item Sight: +5 "Bows (Ranged Weapons)"' in written


def test_a_listed_skill_is_no_specialisation():
    with refused("Stealth"):
        sheets.read_text('item Cloak: +5 "Stealth (Athletics)"')


@pytest.mark.slow
def test_any_lent_gear_reads_back_from_its_bearers_text():
    g = equipped()
    start = g.table
    for seed in range(200):
        vex = replace(g["Vex"], sheet=Maker(Random(seed)).profile().sheet)
        g.table = replace(start, characters=start.characters | {vex.id: vex})
        for entry in holdings.carried(vex.sheet):
            with suppress(RuleError):  # Such as gear for a stat of Vex's own.
                give(g, V, entry.name, "Mara")
        assert sheets.read_text(sheets.write(g["Mara"].profile)).sheet == g["Mara"].sheet, seed


@pytest.mark.parametrize(
    ("does", "bonus"),
    [("+5 Climbing, +3 Swimming", 5), ("+2 Athletics, +5 Climbing", 7), ("-4 Climbing, -4 Swimming", -4)],
)
def test_t4_bonuses_to_specialisations_do_not_add_up_for_a_taker_who_has_neither(does, bonus):
    g = equipped("Climbing 12 Athletics", "Swimming 12 Athletics", f"item Suit: {does}")
    give(g, V, "Suit", "Mara").do(M, readying.equip, "Suit")
    assert g.do(M, checks.check, "Athletics").terms[2:] == [("Suit", bonus)]

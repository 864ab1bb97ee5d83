"""The stock NPCs: how dangerous they are, and how they are found by name."""

import pytest

from bot.cards.combat.views import danger
from bot.formats import sheets
from bot.rules.campaign import lineups, npcs, stock
from bot.rules.model.lineups import Placement
from bot.rules.rulesets import RULESETS
from tests.rules.combat.test_danger import ready_made
from tests.rules.game import GM, Game

EASY_AND_EVEN = {"Minion": (4, 6), "Soldier": (2, 4), "Elite": (2, 3), "Beast": (2, 3), "Drone": (4, 5)}


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
def test_their_verdicts_against_the_ready_made_characters(ruleset):
    def verdict(name, count):
        g = ready_made(ruleset)
        g.do(GM, lineups.prepare, "Gate", (Placement(name, count),))
        return danger.view(g.play(GM), "Gate").verdict

    for name, (easy, even) in EASY_AND_EVEN.items():
        assert (verdict(name, easy), verdict(name, even)) == ("easy", "even"), name
    assert (verdict("Boss", 1), verdict("Boss", 2)) == ("even", "deadly")


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
def test_each_carries_loot_and_has_a_valid_sheet(ruleset):
    profiles = stock.profiles(RULESETS[ruleset])
    assert set(profiles) == {*EASY_AND_EVEN, "Boss", "Vehicle"}
    for profile in profiles.values():
        sheets.validate(profile)
        assert any(trait.count for trait in profile.sheet.all_traits)


def test_a_typed_name_means_a_saved_sheet_before_a_stock_one():
    g = Game()
    g.npc("Boss Karn")
    g.do(GM, npcs.save, "SOLDIER", g.table.saved["Boss Karn"])
    g.do(GM, npcs.add, "boss")
    g.do(GM, npcs.add, "Soldier")
    assert g["Boss Karn 2"].sheet == g["Boss Karn"].sheet
    g.do(GM, npcs.add_from, Placement("Boss"))
    assert g["Boss"].sheet == stock.profiles(RULESETS["d100"])["Boss"].sheet
    assert g["SOLDIER"].sheet == g["Boss Karn"].sheet
    assert list(g.table.saved) == ["Boss Karn", "SOLDIER"]

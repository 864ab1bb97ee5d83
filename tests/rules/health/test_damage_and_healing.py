"""Damage, healing, going down and death."""

import pytest

from bot.rules import checks
from bot.rules.campaign import characters
from bot.rules.combat import joining
from bot.rules.health import harm
from bot.rules.model.events import Died
from bot.rules.model.facts.characters import Bodiless
from bot.rules.model.facts.health import Damaged, Healed, NothingToLose
from bot.rules.model.viewer import Viewer
from tests.rules.game import GM, V, refused


@pytest.mark.parametrize(
    ("body", "lost", "looks"),
    [
        (12, 0, "unhurt"),
        (12, 1, "hurt"),
        (12, 5, "hurt"),
        (12, 6, "badly hurt"),
        (11, 5, "hurt"),
        (11, 6, "badly hurt"),
        (12, 11, "badly hurt"),
        (12, 12, "down"),
        (1, 1, "down"),
    ],
)
def test_badly_hurt_is_half_of_a_track_or_more_lost(g, body, lost, looks):
    assert g.npc("Ogre", f"Body {body}").do(GM, harm.damage, "Ogre", "Body", lost)["Ogre"].health == looks


def test_c4_damage_stops_at_zero(g):
    (fact,) = g.do(V, harm.damage, "Vex", "Body", 5).do(V, harm.damage, "Vex", "Body", 99).reported(Damaged)
    assert fact.amount == 99
    assert fact.lost == 7
    assert g.do(GM, harm.heal, "Vex", "Body", 1)["Vex"].track("Body") == 1


def test_healing_reports_what_it_gave_back(g):
    g.do(V, harm.damage, "Vex", "Body", 5)
    assert [g.do(V, harm.heal, "Vex", "Body", 3).reported(Healed)[0].amount for _ in range(3)] == [3, 2, 0]
    assert g["Vex"].wounds == {}


@pytest.mark.parametrize("move", [harm.damage, harm.heal])
def test_an_amount_is_never_negative(g, move):
    with refused("comes to -1"):
        g.do(V, move, "Vex", "Body", -1)


def test_a_missing_track_is_neither_hurt_nor_healed(g):
    g.npc("Door", "Body 5").do(GM, harm.damage, "Door", "Mind", 3)
    assert len(g.reported(NothingToLose)) == 1
    assert g.reported(Damaged) == []
    assert g["Door"].track("Mind") == 0
    with refused("no Mind to heal"):
        g.do(GM, harm.heal, "Door", "Mind", 3)


def test_c4_a_player_heals_neither_the_down_nor_the_dead(g):
    g.do(V, harm.damage, "Vex", "Body", 12)
    with refused("only the GM can bring them back up"):
        g.do(V, harm.heal, "Vex", "Body", 1)
    g.do(GM, characters.fate, "Vex", True)
    with refused("healing does not change that"):
        g.do(V, harm.heal, "Vex", "Body", 1)


def test_c4_only_a_player_is_offered_another_character_and_the_gm_can_take_death_back(g):
    assert g.do(GM, characters.fate, "Vex", True).reported(Died) == [Died(V, g.channel)]
    assert g["Vex"].health == "dead"
    assert "Vex" in g.notes
    assert g.npc().do(GM, characters.fate, "Guard", True).reported(Died) == []
    assert g.do(GM, characters.fate, "Vex", False)["Vex"].health == "unhurt"


def test_a_character_with_no_body_is_pointed_out_unless_it_is_a_spirit(g):
    assert g.npc("Shade", "WIS 2", kind="spirit").reported(Bodiless) == []
    assert len(g.npc("Brain", "WIS 2").reported(Bodiless)) == 1
    assert len(g.gather().do(GM, joining.join, None, "Brain").reported(Bodiless)) == 1


def test_c4_a_character_is_down_at_zero_only_on_a_track_it_has(g):
    assert g.do(GM, harm.damage, "Vex", "Soul", 99)["Vex"].down
    with refused("Vex is down"):
        g.do(V, checks.check, "Athletics")
    assert not g.do(GM, harm.heal, "Vex", "Soul", 1)["Vex"].down
    assert not g.npc("Door", "Body 5").do(GM, harm.damage, "Door", "Mind", 3)["Door"].down


def test_c4_only_the_gm_makes_a_character_dead_and_the_sheet_stays(g):
    with refused("Only the GM"):
        g.do(V, characters.fate, "Mara", True)
    assert g.do(GM, characters.fate, "Vex", True)["Vex"].sheet.stat("STR") == 5
    with refused("Vex is dead"):
        g.do(V, checks.check, "Athletics")


def test_healing_stops_at_the_maximum_and_players_touch_only_their_own(g):
    assert g.do(V, harm.damage, "Vex", "Body", 5).do(V, harm.heal, "Vex", "Body", 50)["Vex"].wounds == {}
    with refused("not your character"):
        g.do(V, harm.damage, "Mara", "Body", 1)


def test_someone_with_nothing_left_is_not_said_to_take_0_damage(g):
    g.npc().do(GM, harm.damage, "Guard", "Body", 99).do(GM, harm.damage, "Guard", "Body", 5)
    assert "Guard takes no further damage: Body 0/" in g.outcome.entry.read_by(Viewer(GM, gm=True))

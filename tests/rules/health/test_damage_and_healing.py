"""Damage, healing, death and effects."""

import pytest

from bot.rules.campaign import characters
from bot.rules.combat import encounters, joining, turn_taking
from bot.rules.health import effects, harm
from bot.rules.model.events import Died
from bot.rules.model.facts.characters import Bodiless
from bot.rules.model.facts.health import Damaged, EffectAdded, Healed, Lapsed, NothingToLose
from tests.rules.game import CHANNEL, GM, THREAD, V, refused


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
    assert (fact.amount, fact.lost) == (99, 7)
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
    assert (len(g.reported(NothingToLose)), g.reported(Damaged), g["Door"].track("Mind")) == (1, [], 0)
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
    assert g.do(GM, characters.fate, "Vex", True).reported(Died) == [Died(V)]
    assert (g["Vex"].health, "Vex" in g.notes) == ("dead", True)
    assert g.npc().do(GM, characters.fate, "Guard", True).reported(Died) == []
    assert g.do(GM, characters.fate, "Vex", False)["Vex"].health == "unhurt"


def test_a_character_with_no_body_is_pointed_out_unless_it_is_a_spirit(g):
    assert g.npc("Shade", "WIS 2", kind="spirit").reported(Bodiless) == []
    assert len(g.npc("Brain", "WIS 2").reported(Bodiless)) == 1
    assert len(g.gather().do(GM, joining.join, None, "Brain").reported(Bodiless)) == 1


def test_an_effect_changes_one_of_its_name_and_keeps_no_zero_shift(g):
    g.do(V, effects.add, "Vex", "Braced", 2, {"PD": 1})
    (fact,) = g.do(V, effects.add, "Vex", "braced", None, {"PD": 0, "MD": 2}).reported(EffectAdded)
    assert (g["Vex"].effects, fact.effect.shifts) == ((fact.effect,), {"MD": 2})


def test_a_player_neither_ends_nor_replaces_the_gms_effect(g):
    g.do(GM, effects.add, "Vex", "Poisoned", None, {}).do(V, effects.add, "Vex", "Braced", None, {})
    with refused("the GM's effect"):
        g.do(V, effects.remove, "Vex", "Poisoned")
    with refused("the GM's effect"):
        g.do(V, effects.add, "Vex", "poisoned", 1, {})
    assert [fact.effect for fact in g.do(GM, effects.remove, "Vex", "pois").reported(Lapsed)] == ["Poisoned"]
    assert [effect.name for effect in g["Vex"].effects] == ["Braced"]


def test_a_character_bears_eight_effects(g):
    for name in "ABCDEFGHH":
        g.do(V, effects.add, "Vex", name, None, {})
    with refused("already has 8 effects"):
        g.do(V, effects.add, "Vex", "I", None, {})


def test_an_effect_without_rounds_lasts_and_a_timed_one_says_when_it_ends(f):
    f.do(V, effects.add, "Vex", "Marked", None, {}).do(V, effects.add, "Vex", "Dazed", 1, {})
    assert [fact.effect for fact in f.next(3).reported(Lapsed)] == ["Dazed"]
    assert [effect.name for effect in f["Vex"].effects] == ["Marked"]


def test_an_effects_count_stops_when_its_bearer_leaves_the_encounter(f):
    (effect,) = (
        f.do(V, effects.add, "Vex", "Dazed", 3, {}).next(3).do(GM, encounters.remove, "Vex")["Vex"].effects
    )
    assert (effect.rounds, effect.clock) == (2, None)


def test_an_effect_counts_down_only_in_the_encounter_where_it_began(f):
    f.do(V, effects.add, "Vex", "Dazed", 2, {})
    f.at(THREAD).gather().do(GM, turn_taking.begin).next(6).do(GM, encounters.end)
    assert f["Vex"].effects[0].rounds == 2
    assert f.at(CHANNEL).next(3)["Vex"].effects[0].rounds == 1

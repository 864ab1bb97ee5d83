"""When an effect ticks, and when it runs out."""

import pytest

from bot.rules.combat import encounters, rests, turn_taking
from bot.rules.health import effects
from bot.rules.model.abilities import Amount
from bot.rules.model.facts.health import Lapsed
from bot.rules.model.harm import Until
from tests.rules.game import CHANNEL, GM, THREAD, V
from tests.rules.helpers import effect_names


def rounds_left(g, name="Guard"):
    return [effect.rounds for effect in g[name].effects]


def test_an_effect_ticks_once_a_round_where_it_began(g):
    g.fight().next().do(GM, effects.add, "Guard", "Dazed", 2, {})
    assert [rounds_left(g.next()) for _ in range(6)] == [[2], [2], [1], [1], [1], []]
    assert "Dazed ends on Guard" in g.notes


def test_adding_someone_mid_turn_neither_ticks_effects_nor_starts_a_turn(g):
    turn = g.fight().do(GM, effects.add, "Guard", "Dazed", 1, {}).encounter.turn
    assert g.npc("Fast", "AGI 20").encounter.turn == turn
    assert rounds_left(g) == [1]


def test_an_effect_between_two_on_one_initiative_ticks_between_them(g):
    g.gather().npc(count=2).do(GM, turn_taking.begin).next(3).do(GM, effects.add, "Vex", "Dazed", 1, {})
    assert g.next(3).turn == "Guard 1"
    assert rounds_left(g, "Vex") == [1]
    assert g.next().turn == "Guard 2"
    assert rounds_left(g, "Vex") == []


def test_an_effect_still_ends_when_whoever_began_it_has_left(g):
    g.fight().next(2).do(GM, effects.add, "Vex", "Dazed", 1, {}).do(GM, encounters.remove, "Guard")
    assert rounds_left(g.next(), "Vex") == [1]
    assert rounds_left(g.next(), "Vex") == []


def test_an_effect_from_before_the_fight_lasts_its_rounds(g):
    g.do(GM, effects.add, "Vex", "Blessed", 1, {}).fight()
    assert rounds_left(g.next(2), "Vex") == [1]
    assert rounds_left(g.next(), "Vex") == []


def test_an_effect_in_rounds_ends_with_the_encounter_and_is_named(f):
    f.do(GM, effects.add, "Vex", "Dazed", 9, {}).do(GM, effects.add, "Vex", "Cursed", None, {})
    assert "Dazed ends on Vex." in f.do(GM, encounters.end).notes
    assert effect_names(f) == ["Cursed"]


def test_an_effect_added_between_fights_runs_in_the_next(g):
    g.do(GM, effects.add, "Vex", "Dazed", 2, {}).fight()
    assert [effect_names(g.next(3)) for _ in range(2)] == [["Dazed"], []]


def test_an_encounter_that_never_began_uses_up_no_rounds(g):
    assert effect_names(g.do(GM, effects.add, "Vex", "Dazed", 2, {}).gather().do(GM, encounters.end)) == [
        "Dazed"
    ]


def test_an_effect_runs_on_while_its_bearer_is_still_in_another_fight(f):
    f.do(GM, effects.add, "Vex", "Dazed", 2, {}).at(THREAD).gather().do(GM, turn_taking.begin)
    assert effect_names(f.at(CHANNEL).do(GM, encounters.end)) == ["Dazed"]
    assert effect_names(f.at(THREAD).next(6)) == []


@pytest.mark.parametrize("long", [False, True])
def test_an_effect_added_between_fights_ends_at_a_rest(g, long):
    g.do(GM, effects.add, "Vex", "Dazed", 2, {}).do(GM, rests.rest, long)
    assert "Dazed ends on Vex." in g.notes
    assert effect_names(g) == []


def test_an_effect_without_rounds_lasts_and_a_timed_one_says_when_it_ends(f):
    f.do(V, effects.add, "Vex", "Marked", None, {}).do(V, effects.add, "Vex", "Dazed", 1, {})
    assert [fact.effect for fact in f.next(3).reported(Lapsed)] == ["Dazed"]
    assert [effect.name for effect in f["Vex"].effects] == ["Marked"]


def test_an_effects_count_stops_when_its_bearer_leaves_the_encounter(f):
    (effect,) = (
        f.do(V, effects.add, "Vex", "Dazed", 3, {}).next(3).do(GM, encounters.remove, "Vex")["Vex"].effects
    )
    assert effect.rounds == 2
    assert effect.clock is None


def test_an_effect_counts_down_only_in_the_encounter_where_it_began(f):
    f.do(V, effects.add, "Vex", "Dazed", 2, {})
    f.at(THREAD).gather().do(GM, turn_taking.begin).next(6).do(GM, encounters.end)
    assert f["Vex"].effects[0].rounds == 2
    assert f.at(CHANNEL).next(3)["Vex"].effects[0].rounds == 1


@pytest.mark.parametrize("begun", [None, 0, 1, 2])
def test_h1_an_effect_of_two_rounds_deals_its_damage_twice_wherever_it_began(g, begun):
    add = (GM, effects.add, "Vex", "Acid", 2, {}, None, Amount(plus=2))
    g.do(*add).fight() if begun is None else g.fight().next(begun).do(*add)
    assert g.next(12)["Vex"].track("Body") == 8
    assert effect_names(g) == []


def test_h1_an_effect_lasts_until_the_encounter_ends_or_its_removal(f):
    f.do(GM, effects.add, "Vex", "Rage", None, {}, until=Until.ENCOUNTER)
    f.do(GM, effects.add, "Vex", "Limp", None, {}, until=Until.REST)
    assert "Rage ends on Vex" in f.do(GM, encounters.end).notes
    assert effect_names(f) == ["Limp"]


def test_an_effect_from_before_the_fight_hurts_each_member_of_a_group_as_often(g):
    g.do(GM, encounters.start).npc(count=2, together=True)
    g.do(GM, effects.add, "Guard", "Acid", 2, {}, None, Amount(plus=1)).do(GM, turn_taking.begin).next(4)
    assert [g[name].track("Body") for name in ("Guard 1", "Guard 2")] == [8, 8]

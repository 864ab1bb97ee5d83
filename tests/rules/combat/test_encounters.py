"""Whom the end of an encounter touches, and what becomes of an effect's rounds."""

import pytest

from bot.rules.checks import assists
from bot.rules.combat import encounters, joining, rests, turn_taking, vehicles
from bot.rules.gear import counts
from bot.rules.health import conditions, effects
from bot.rules.model.harm import Until
from tests.rules.game import CHANNEL, GM, THREAD, M, V, equipped
from tests.rules.helpers import effect_names


@pytest.fixture
def shaken():
    g = equipped("counter Charges 2/2 per encounter").do(V, counts.change, "Charges", -1)
    g.do(GM, conditions.add, "Vex", "Panic").do(GM, effects.add, "Vex", "Dazed", 3, {})
    return g.do(GM, effects.add, "Vex", "Marked", None, {}, until=Until.ENCOUNTER).do(V, assists.assist, M)


@pytest.mark.parametrize("channel", [CHANNEL, THREAD])
def test_an_ending_leaves_alone_whoever_was_not_in_it(shaken, channel):
    before = shaken.table
    shaken.at(channel).do(GM, encounters.start).do(GM, encounters.end)
    assert shaken["Vex"] == before.characters[shaken["Vex"].id]
    assert shaken.table.assists == before.assists


def test_an_ending_lifts_refills_and_drops_help_for_those_in_it(shaken):
    shaken.fight().do(GM, encounters.end)
    assert effect_names(shaken) == []
    assert shaken.holding("Vex", "Charges").count == 2
    assert shaken.table.assists == ()


def test_an_ending_reaches_someone_who_was_taken_out_of_it(shaken):
    shaken.fight().do(GM, encounters.remove, "Vex").next(4).do(GM, encounters.end)
    assert effect_names(shaken) == []
    assert shaken.holding("Vex", "Charges").count == 2


def test_an_ending_does_not_follow_someone_into_another_encounter(shaken):
    shaken.fight().do(GM, encounters.remove, "Vex")
    shaken.at(THREAD).do(GM, encounters.start).do(V, joining.join)
    assert effect_names(shaken.at(CHANNEL).do(GM, encounters.end)) == ["Panic", "Dazed", "Marked"]


def test_an_ending_reaches_the_vehicle_that_a_combatant_is_aboard(g):
    g.npc("Truck", "Body 9, counter Boost 0/1 per encounter", kind="vehicle").do(V, vehicles.board, "Truck")
    assert g.fight().do(GM, encounters.end).holding("Truck", "Boost").count == 1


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

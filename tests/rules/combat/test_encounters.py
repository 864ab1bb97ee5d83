"""Starting and ending an encounter, and whom its end touches."""

import pytest

from bot.rules.checks import assists
from bot.rules.combat import abilities, encounters, joining, turn_taking, vehicles
from bot.rules.gear import counts
from bot.rules.health import conditions, effects, harm
from bot.rules.model.harm import Until
from tests.rules.game import CHANNEL, GM, THREAD, M, V, equipped, refused
from tests.rules.helpers import effect_names, kill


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


def test_e1_only_the_gm_starts_and_ends_an_encounter(g):
    with refused("Only the GM"):
        g.do(V, encounters.start)
    with refused("Only the GM"):
        g.fight().do(V, encounters.end)


def test_e1_the_end_is_suggested_when_a_side_is_down_not_counting_hidden_npcs(g):
    g.fight().npc("Lurker", hidden=True)
    assert g.turn_card().advice is None
    assert g.do(GM, harm.damage, "Guard", "Body", 99).turn_card().advice == "Every NPC is down."
    assert g.turn == "Vex"


def test_e1_the_end_is_suggested_after_a_round_with_no_primary_action(g):
    assert g.fight().do(V, abilities.activate, "Shout").next(3).turn_card().advice is None
    assert g.next(3).turn_card().advice == "Nobody used their action last round."


def test_an_empty_encounter_cannot_begin(g):
    with refused("Nobody who can act"):
        g.do(GM, encounters.start).do(GM, turn_taking.begin)


def test_past_the_limit_of_combatants_nothing_is_added(g):
    with refused("holds 150 combatants"):
        g.gather().npc(count=149)
    assert len(g.npc(count=148).encounter.combatants) == 150


def test_a_channel_has_one_encounter_and_a_table_twenty(f):
    with refused("already open here"):
        f.do(GM, encounters.start)
    for thread in range(THREAD, THREAD + 19):
        f.at(thread).do(GM, encounters.start)
    f.at(THREAD + 19)
    with refused("20 encounters open"):
        f.do(GM, encounters.start)


def test_an_encounter_begins_once_and_its_buttons_end_with_it(f):
    with refused("already begun"):
        f.do(GM, turn_taking.begin)
    old = f.encounter.id
    f.do(GM, encounters.end).do(GM, encounters.start)
    with refused("That encounter is over"):
        f.do(V, encounters.current, old)
    with refused("Round 1 has not begun"):
        f.next()


@pytest.mark.parametrize("listed", ["Guard", "Guard 1-2", "npcs"])
def test_a_list_takes_the_dead_out_of_an_encounter_too(g, listed):
    kill(g.gather().npc(count=2), "Guard 2").do(GM, encounters.remove, listed)
    assert list(g.encounter.combatants) == [g["Vex"].id, g["Mara"].id]

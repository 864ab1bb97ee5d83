"""Moving along the line, getting away, and vehicles."""

import pytest

from bot.rules.campaign import npcs
from bot.rules.combat import attacks, encounters, joining, movement, stances, vehicles
from bot.rules.health import harm
from bot.rules.model.events import Escaped
from bot.rules.model.facts.actions import Boarded, CoverLeft, GotOff
from bot.rules.model.facts.encounters import GotAway, Moved, Placed
from tests.rules.game import GM, M, T, V, refused

TRUCK = "AGI 2, Body 9, weapon Cannon: ranged 4d6"


@pytest.fixture
def parked(f):
    return f.npc("Truck", TRUCK, kind="vehicle")


@pytest.fixture
def aboard(parked):
    """Vex drives and Mara rides, at the start of round 2."""
    return parked.do(V, vehicles.board, "Truck").next().do(M, vehicles.board, "Truck").next(2)


def test_e13_only_the_gm_places_a_combatant(f):
    with refused("Only the GM can place"):
        f.do(V, movement.place, "Vex", 3)
    assert [fact.position for fact in f.do(GM, movement.place, "Vex", 3).reported(Placed)] == [3]
    assert f.combatant("Vex").position == 3
    f.pc(T, "Tam", "STR 1")
    with refused("Tam is not in this encounter"):
        f.do(GM, movement.place, "Tam", 1)


@pytest.mark.parametrize(
    ("guard", "toward", "vex", "shown"),
    [(3, True, 1, "Medium"), (-3, True, -1, "Medium"), (2, False, -1, "Long"), (0, False, 1, "Short")],
)
def test_e13_a_move_is_one_step(f, guard, toward, vex, shown):
    (fact,) = f.do(GM, movement.place, "Guard", guard).do(V, movement.move, "Guard", toward).reported(Moved)
    assert (f.combatant("Vex").position, fact.distance) == (vex, shown)


def test_e13_a_move_needs_somewhere_to_go(f):
    with refused("already where Guard is"):
        f.do(V, movement.move, "Guard", True)
    with refused("Name someone else"):
        f.do(V, movement.move, "Vex", False)


def test_e13_one_gets_away_once_and_only_from_every_standing_foe(f):
    f.npc("Dog").npc("Ghost", hidden=True).npc("Crate", kind="object").npc("Drunk")
    f.do(GM, harm.damage, "Drunk", "Body", 99)
    for name in ("Dog", "Ghost", "Crate", "Drunk"):
        f.do(GM, movement.place, name, 1 if name == "Dog" else 4)
    assert f.do(GM, movement.place, "Vex", 5).reported(GotAway) == []
    assert f.do(GM, movement.place, "Vex", 6).reported(GotAway) == [GotAway(f["Vex"], (f["Guard"], f["Dog"]))]
    assert f.reported(Escaped) == [Escaped(f.encounter.id, f["Vex"].id)]
    assert f.do(GM, movement.place, "Vex", 7).reported(GotAway) == []


def test_e13_with_no_foe_one_gets_away_from_whomever_one_fled(f):
    f.do(GM, encounters.remove, "Guard").do(GM, movement.place, "Vex", 4)
    assert [fact.foes for fact in f.do(V, movement.move, "Mara", False).reported(GotAway)] == [(f["Mara"],)]


def test_e13_nobody_gets_away_before_round_one(g):
    assert g.gather().npc().do(GM, movement.place, "Vex", 9).reported(GotAway) == []


@pytest.mark.parametrize("position", [2, -2, 9])
def test_a_vehicle_beyond_short_range_cannot_be_boarded(parked, position):
    parked.do(GM, movement.place, "Truck", position)
    with refused("beyond Short range"):
        parked.do(V, vehicles.board, "Truck")


def test_boarding_is_a_secondary_action_that_leaves_cover_for_where_the_vehicle_is(parked):
    parked.do(GM, movement.place, "Truck", 4).do(GM, movement.place, "Vex", 3).do(V, stances.take_cover)
    vex = parked.do(V, vehicles.board, "Truck").combatant("Vex")
    assert (vex.position, vex.cover, vex.secondary) == (4, None, ("Take Cover", "Board"))
    assert len(parked.reported(Boarded)) == 1


def test_only_a_working_vehicle_is_boarded_and_only_from_the_ground(parked):
    with refused("cannot board Guard"):
        parked.do(V, vehicles.board, "Guard")
    parked.npc("Bike", TRUCK, kind="vehicle")
    with refused("Bike is a vehicle"):
        parked.do(GM, vehicles.board, "Truck", "Bike")
    parked.do(GM, harm.damage, "Bike", "Body", 9)
    with refused("Bike is a wreck"):
        parked.do(V, vehicles.board, "Bike")
    parked.do(V, vehicles.board, "Truck")
    with refused("already aboard"):
        parked.do(V, vehicles.board, "Truck")


def test_an_object_is_loaded_in_any_state_and_spends_no_action(parked):
    parked.npc("Crate", "Body 1", kind="object").do(GM, harm.damage, "Crate", "Body", 1)
    assert parked.do(GM, vehicles.board, "Truck", "Crate")["Crate"].aboard == parked["Truck"].id
    assert (parked.asides, parked.combatant("Crate").secondary) == ("", ())


def test_getting_off_is_a_secondary_action(aboard):
    assert [fact.vehicle.name for fact in aboard.do(V, vehicles.leave).reported(GotOff)] == ["Truck"]
    assert (aboard["Vex"].aboard, aboard.combatant("Vex").secondary) == (None, ("Leave",))
    with refused("neither aboard a vehicle nor in cover"):
        aboard.do(V, vehicles.leave)


def test_cover_is_left_on_ones_own_turn(f):
    f.do(V, stances.take_cover).next()
    with refused("It is Mara's turn"):
        f.do(V, vehicles.leave)
    assert f.next(2).do(V, vehicles.leave).combatant("Vex").cover is None
    assert len(f.reported(CoverLeft)) == 1


@pytest.mark.parametrize("other", ["Truck", "Mara"])
def test_a_pilot_cannot_move_away_from_what_goes_along(aboard, other):
    with refused(f"{other} goes wherever Vex goes"):
        aboard.do(V, movement.move, other, False)


def test_the_next_aboard_takes_over_from_a_downed_pilot(aboard):
    aboard.do(GM, harm.damage, "Vex", "Body", 99).next().do(M, movement.move, "Guard", False)
    assert [aboard.combatant(name).position for name in ("Vex", "Mara", "Truck", "Guard")] == [1, 1, 1, 0]


def test_a_wreck_neither_moves_nor_fires_nor_covers(aboard):
    aboard.do(GM, harm.damage, "Truck", "Body", 9)
    with refused("aboard a wreck"):
        aboard.do(V, movement.move, "Guard", False)
    with refused("on a wreck"):
        aboard.do(V, attacks.attack, "Guard", "Cannon")
    assert aboard.do(V, attacks.attack, "Mara", "Rifle", dice=[1]).check.difficulty == 58


def test_a_rider_joins_where_the_vehicle_is(parked):
    parked.do(GM, movement.place, "Truck", 3).pc(T, "Tam", "STR 1").do(T, vehicles.board, "Truck")
    assert parked.do(T, joining.join).combatant("Tam").position == 3


def test_letting_a_pilot_go_takes_all_aboard_and_gives_none_of_them_a_turn(aboard):
    aboard.do(GM, movement.let_go, "Vex", answer="Remove them")
    assert (list(aboard.encounter.combatants), aboard.turn) == ([aboard["Guard"].id], "Guard")
    assert "Mara's turn" not in aboard.notes


def test_removing_a_vehicle_puts_its_crew_off(aboard):
    assert aboard.do(GM, npcs.remove, "Truck")["Vex"].aboard is None


@pytest.mark.parametrize(("sniper", "lands"), [(3, -1), (-3, 1)])
def test_away_from_a_foe_on_your_own_spot_takes_the_direction_with_fewer_foes(f, sniper, lands):
    f.npc("Sniper", position=sniper).do(V, movement.move, "Guard", False)
    assert f.combatant("Vex").position == lands


def test_the_direction_of_a_step_away_does_not_give_a_hidden_foe_away(f):
    f.npc("Sniper", position=3, hidden=True).do(V, movement.move, "Guard", False)
    assert f.combatant("Vex").position == 1


def test_the_fallen_and_allies_do_not_turn_a_step_away(f):
    f.npc("Sniper", position=3).do(GM, harm.damage, "Sniper", "Body", 99).do(GM, movement.place, "Mara", 2)
    assert f.do(V, movement.move, "Guard", False).combatant("Vex").position == 1

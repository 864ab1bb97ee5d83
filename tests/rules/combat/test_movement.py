"""Moving along the line, and getting away."""

import pytest

from bot.rules.combat import attacks, encounters, movement
from bot.rules.health import harm
from bot.rules.model.events import Escaped
from bot.rules.model.facts.encounters import GotAway, Moved, Placed
from tests.rules.game import GM, M, T, V, refused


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
    assert f.combatant("Vex").position == vex
    assert fact.distance == shown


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


@pytest.mark.parametrize(
    ("steps", "shown"),
    [(1, ()), (2, ("Medium range",)), (-3, ("Long range",)), (4, ("Long range",)), (5, ("out of range",))],
)
def test_e13_range_is_counted_in_moves(f, steps, shown):
    assert f.do(GM, movement.place, "Guard", steps).facts("Guard") == ("unhurt", *shown)


def test_e13_melee_needs_short_range_and_a_chase_is_won_out_of_range(f):
    f.do(GM, movement.place, "Guard", 4).do(V, movement.move, "Guard", False)
    with refused("out of range"):
        f.do(V, attacks.attack, "Guard")
    with refused("Medium range"):
        f.next().do(M, movement.move, "Guard", True).do(GM, movement.place, "Guard", 3).do(
            M, attacks.attack, "Guard"
        )
    assert f.do(M, movement.move, "Guard", True).facts("Guard") == ("unhurt",)

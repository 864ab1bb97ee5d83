"""Vehicles: boarding and piloting one, its guns, attacking it, and wrecks."""

import pytest

from bot.cards.combat.views import options
from bot.rules import checks
from bot.rules.campaign import npcs
from bot.rules.combat import attacks, encounters, joining, movement, stances, turn_taking, vehicles
from bot.rules.gear import readying
from bot.rules.health import harm
from bot.rules.model.facts.actions import Boarded, GotOff
from tests.rules.game import AS_GM, CHANNEL, GM, THREAD, Game, M, T, V, asked, refused
from tests.rules.helpers import adr_against

VAN = "Body 9, AGI 2"
TRUCK = "AGI 2, Body 9, weapon Cannon: ranged 4d6"


def marks(g, user, who):
    return {option.name: option.mark for option in options.for_turn(g.play(user), g[who]).others}


@pytest.fixture
def crewed(f):
    """It is Vex's turn, and the guard is aboard a van."""
    return f.npc("Van", VAN, kind="vehicle").do(GM, vehicles.board, "Van", "Guard")


def test_a_crewed_vehicle_is_the_first_target_and_its_crew_are_marked(crewed):
    assert list(marks(crewed, V, "Vex").items())[:2] == [("Van", ""), ("Guard", "aboard")]


def test_the_crew_of_a_wreck_are_the_targets(crewed):
    crewed.do(GM, harm.damage, "Van", "Body", 99)
    assert marks(crewed, V, "Vex") == {"Guard": "", "Mara": "ally", "Van": "wrecked"}


def test_defend_is_still_against_the_crew(crewed):
    foes = options.for_turn(crewed.play(V), crewed["Vex"]).foes
    assert [(foe.name, foe.mark) for foe in foes] == [("Guard", "")]


def test_a_vehicle_is_a_foe_by_its_crew_and_not_by_who_made_it(f):
    f.npc("Van", VAN, kind="vehicle").do(V, vehicles.board, "Van")
    assert marks(f, GM, "Guard") == {"Mara": "", "Van": "", "Vex": "aboard"}
    assert marks(f, GM, "Mara")["Van"] == "vehicle"


def test_a_hidden_crew_does_not_show_in_a_players_menu(f):
    f.npc("Van", VAN, kind="vehicle").npc("Lurker", hidden=True).do(GM, vehicles.board, "Van", "Lurker")
    assert marks(f, V, "Vex")["Van"] == "vehicle"


def test_a_hidden_vehicle_does_not_show_in_its_crews_mark(f):
    f.npc("Van", VAN, kind="vehicle", hidden=True).do(GM, vehicles.board, "Van", "Guard")
    assert marks(f, V, "Vex")["Guard"] == ""
    assert marks(f.do(GM, npcs.reveal, "Van"), V, "Vex")["Guard"] == "aboard"


def test_a_vehicle_joins_with_its_crew_so_that_it_can_be_attacked(g):
    g.npc("Van", VAN, kind="vehicle").do(V, vehicles.board, "Van").fight()
    assert marks(g, GM, "Guard").get("Van") == ""


def test_a_vehicle_joins_when_someone_in_the_fight_boards_it(g):
    g.npc("Van", VAN, kind="vehicle").fight().do(V, vehicles.board, "Van")
    assert marks(g, GM, "Guard").get("Van") == ""


@pytest.mark.parametrize("kind", ["vehicle", "object"])
def test_what_takes_no_turn_joins_with_no_initiative(f, kind):
    assert f.next(2).npc("Van", "Body 9, AGI 20", kind=kind).notes.endswith("Van joins the encounter.")


def test_before_round_1_the_gm_is_told_of_no_initiative_either(g):
    g.npc("Van", VAN, kind="vehicle").do(GM, encounters.start).do(GM, joining.join, None, "Van")
    assert g.notes == "Van joins the encounter."


def test_a_vehicle_at_0_body_is_wrecked(crewed):
    assert crewed.do(GM, harm.damage, "Van", "Body", 99).notes.endswith("wrecked.")
    assert crewed.facts("Van") == ("wrecked",)
    assert crewed.facts("Van", AS_GM)[0] == "Body 0/9, wrecked"


def test_an_attack_wrecks_a_vehicle(crewed):
    assert "Van: wrecked" in str(crewed.do(V, attacks.attack, "Van", dice=[99, 6, 6, 6]).card())


def test_a_wreck_that_is_made_to_act_is_called_wrecked(crewed):
    crewed.do(GM, harm.damage, "Van", "Body", 99)
    with asked("Van is wrecked"):
        crewed.do(GM, attacks.attack, "Vex", character="Van", by_button=True)


def test_a_crew_that_the_gm_moves_out_of_turn_takes_its_vehicle_one_step(g):
    g.gather().npc(count=3, together=True).npc("Van", VAN, kind="vehicle")
    g.do(GM, vehicles.board, "Van", "Guard").do(GM, turn_taking.begin)
    assert g.do(GM, movement.move, "Vex", False, "Guard").combatant("Van").position == 1


def test_a_crew_and_its_vehicle_can_be_brought_in_together(g):
    g.npc().npc("Van", VAN, kind="vehicle").do(GM, vehicles.board, "Van", "Guard").gather()
    g.do(GM, npcs.bring_in, [g["Guard"].id, g["Van"].id])
    assert g.notes.count("Van joins the encounter.") == 1


@pytest.fixture
def parked(f):
    return f.npc("Truck", TRUCK, kind="vehicle")


@pytest.fixture
def aboard(parked):
    """Vex drives and Mara rides, at the start of round 2."""
    return parked.do(V, vehicles.board, "Truck").next().do(M, vehicles.board, "Truck").next(2)


@pytest.mark.parametrize("position", [2, -2, 9])
def test_a_vehicle_beyond_short_range_cannot_be_boarded(parked, position):
    parked.do(GM, movement.place, "Truck", position)
    with refused("needs Short range"):
        parked.do(V, vehicles.board, "Truck")


def test_boarding_is_a_secondary_action_that_leaves_cover_for_where_the_vehicle_is(parked):
    parked.do(GM, movement.place, "Truck", 4).do(GM, movement.place, "Vex", 3).do(V, stances.take_cover)
    vex = parked.do(V, vehicles.board, "Truck").combatant("Vex")
    assert vex.position == 4
    assert vex.cover is None
    assert vex.secondary == ("Take Cover", "Board")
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
    assert parked.asides == ""
    assert parked.combatant("Crate").secondary == ()


def test_getting_off_is_a_secondary_action(aboard):
    assert [fact.vehicle.name for fact in aboard.do(V, vehicles.leave).reported(GotOff)] == ["Truck"]
    assert aboard["Vex"].aboard is None
    assert aboard.combatant("Vex").secondary == ("Leave",)
    with refused("neither aboard a vehicle nor in cover"):
        aboard.do(V, vehicles.leave)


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
    assert list(aboard.encounter.combatants) == [aboard["Guard"].id]
    assert aboard.turn == "Guard"
    assert "Mara's turn" not in aboard.notes


def test_removing_a_vehicle_puts_its_crew_off(aboard):
    assert aboard.do(GM, npcs.remove, "Truck")["Vex"].aboard is None


@pytest.mark.parametrize(("ruleset", "rank"), [("d100", 20), ("d12", 2)])
def test_a_vehicle_caps_the_piloting_rank_and_not_the_stat(ruleset, rank):
    g = (
        Game(ruleset, vex="INT 3, Piloting 30")
        .npc("Van", "AGI 2", kind="vehicle")
        .do(V, vehicles.board, "Van")
    )
    assert [term.amount for term in g.do(V, checks.check, "Piloting").roll.attempt.terms] == [rank, 3]


def test_a_vehicles_pilot_moves_everyone_and_all_aboard_have_cover_and_its_guns(f):
    f.npc("Van", "AGI 2, END 4, weapon Turret: ranged 4d6", kind="vehicle").do(V, vehicles.board, "Van")
    with refused("only the pilot"):
        f.next().do(M, vehicles.board, "Van").do(M, movement.move, "Guard", False)
    assert adr_against(f, "Van") == 56
    assert adr_against(f, "Mara") == 62
    f.do(M, attacks.attack, "Guard", "Turret", dice=[99, 1, 1, 1, 1])
    f.next(2).do(V, movement.move, "Guard", False)
    assert [f.encounter.combatants[f[name].id].position for name in ("Vex", "Mara", "Van", "Guard")] == [
        1,
        1,
        1,
        0,
    ]


def test_g4_an_object_aboard_a_vehicle_has_cover(g):
    g.npc("Van", "Body 9", kind="vehicle").npc("Crate", "Body 5, PD 3", kind="object")
    assert (
        g.do(GM, vehicles.board, "Van", "Crate").do(V, attacks.attack, "Crate").check.difficulty == 50 + 3 + 4
    )


def test_t5_naming_ones_vehicle_does_not_ready_its_guns_for_free():
    g = Game().pc(V, "Truck", "Kind: vehicle\nweapon Gun: ranged ammo 0/3\nweapon Net: ranged stowed")
    channel = g.do(V, vehicles.board, "Truck").fight().next().channel
    for here in (THREAD, channel):
        for move, weapon in ((readying.reload, "Gun"), (readying.draw, "Net"), (readying.equip, "Net")):
            with refused("Truck takes no actions"):
                g.at(here).do(V, move, weapon, character="Truck")
    assert g.next(2).do(V, readying.reload, "Gun").notes == "Vex reloads Gun: 3 shots."
    assert g.do(GM, readying.draw, "Net", "Truck").notes == "Truck draws Net."


def test_someone_who_fights_in_a_thread_gets_on_and_off_only_there():
    g = Game().npc("Van", VAN, kind="vehicle").at(THREAD).fight()
    with refused("in another channel or thread"):
        g.at(CHANNEL).do(V, vehicles.board, "Van")
    g.at(THREAD).do(V, vehicles.board, "Van")
    with refused("in another channel or thread"):
        g.at(CHANNEL).do(V, vehicles.leave)

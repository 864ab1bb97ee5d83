"""A vehicle in a fight: how it joins, how it is aimed at, and what it is called."""

import pytest

from bot.cards.combat.views import options
from bot.rules.campaign import npcs
from bot.rules.combat import attacks, encounters, joining, movement, turn_taking, vehicles
from bot.rules.health import harm
from tests.rules.game import AS_GM, GM, V, asked

VAN = "Body 9, AGI 2"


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

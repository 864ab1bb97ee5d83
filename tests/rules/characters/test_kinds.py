"""What sets spirits, machines, objects and animals apart from people."""

from bot.rules import checks
from bot.rules.checks import focus
from bot.rules.combat import attacks
from tests.rules.game import GM, T, V, refused


def test_a_spirit_takes_no_damage_from_a_physical_attack(g):
    g.npc("Shade", "STR 3, SPI 9", kind="spirit")
    assert g.do(V, attacks.attack, "Shade", dice=[99])["Shade"].wounds == {}
    assert g.do(V, attacks.attack, "Shade", which="SD", dice=[99, 1, 1, 1])["Shade"].wounds == {"Soul": 3}


def test_a_machine_can_neither_focus_nor_be_lent_it(g):
    g.pc(T, "Unit", "Kind: machine\nSTR 30").do(T, checks.check, "STR", 5, stress=True, dice=[2])
    for player in (T, V):
        with refused("is a machine"):
            g.do(player, focus.focus, T)


def test_an_object_and_a_vehicle_take_no_turn_and_the_gm_sets_their_numbers(g):
    g.fight().npc("Door", "PD 3, Body 5", kind="object").npc("Van", "AGI 20", kind="vehicle")
    g.do(V, attacks.attack, "Door", dice=[37, 2, 2, 1])
    assert g.check.difficulty == 53
    assert g["Door"].down is True
    assert g.order(4) == ["Vex", "Mara", "Guard", "Vex"]


def test_an_animal_has_the_same_stats_checks_and_turns(g):
    g.fight().npc("Wolf", "AGI 8, Stealth 10", kind="animal").next(2)
    assert g.turn == "Wolf"
    assert g.do(GM, checks.check, "Stealth", dice=[30]).roll.score == 48

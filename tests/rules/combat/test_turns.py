"""Passing the turn, and what its end does to buttons and paused dice."""

import pytest

from bot.rules import checks
from bot.rules.campaign import npcs, waiting
from bot.rules.combat import encounters, turn_taking
from bot.rules.health import harm
from bot.rules.model.facts.encounters import TurnBegan
from tests.rules.game import GM, Game, M, V, refused
from tests.rules.situations import PAUSING


def test_a_turns_button_works_only_during_that_turn(f):
    turn = f.encounter.turn.id
    with refused("Vex is acting now"):
        f.do(GM, turn_taking.acting, turn, f["Mara"].id)
    f.do(V, turn_taking.end_turn, turn)
    with refused("That turn is over"):
        f.do(GM, turn_taking.end_turn, turn)


@pytest.mark.parametrize(
    "ending", [(turn_taking.end_turn,), (encounters.end,), (encounters.remove, "Vex"), (waiting.skip, V)]
)
def test_p3_a_turn_that_ends_keeps_its_paused_dice_as_they_lie(d12, ending):
    d12.fight().do(V, checks.check, "Athletics", dice=PAUSING).do(GM, *ending)
    assert d12.roll.paused is False
    assert d12.roll.mind == 0
    assert d12.roll.moved == PAUSING


def test_p3_a_turn_that_ends_leaves_asked_and_others_dice_paused(d12):
    d12.fight().do(GM, checks.ask, "Athletics", 8, "Vex").do(V, checks.answer, d12.check.id, dice=PAUSING)
    d12.do(M, checks.check, "Athletics", dice=PAUSING).next()
    assert [check.seats[0].roll.paused for check in d12.table.checks.values()] == [True, True]


def test_c4_the_down_keep_their_place_and_are_passed_over(g):
    assert g.fight().do(GM, harm.damage, "Mara", "Body", 11).order(3) == ["Vex", "Guard", "Vex"]
    assert g.do(GM, harm.heal, "Mara", "Body", 1).order(3) == ["Guard", "Vex", "Mara"]


def test_removing_the_last_in_the_order_on_their_turn_starts_the_next_round(g):
    g.fight().next(2).do(GM, encounters.remove, "Guard")
    assert g.turn == "Vex"
    assert g.encounter.round == 2


def test_an_all_down_encounter_waits_and_carries_on_after_a_heal(g):
    g.fight()
    for name in ("Vex", "Mara", "Guard"):
        g.do(GM, harm.damage, name, "Body", 99)
    assert g.next().encounter.turn is None
    with refused("Nobody here can act"):
        g.next()
    assert g.do(GM, harm.heal, "Mara", "Body", 2).turn == "Mara"
    assert g.encounter.round == 1


def test_the_gm_is_not_pinged_for_each_npc_in_a_row(g):
    g.gather().npc(count=2).do(GM, turn_taking.begin)
    assert [(g.turn_card().ping, g.next())[0] for _ in range(5)] == [V, M, GM, None, V]


def test_removing_npcs_on_their_turn_begins_no_turn_for_those_who_go_too():
    g = Game().gather().npc(count=3).do(GM, turn_taking.begin).next(2).do(GM, npcs.remove, "Guard")
    assert len(g.reported(TurnBegan)) == 1
    assert g.turn == "Vex"

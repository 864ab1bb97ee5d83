"""Turns, contests, lists and the Kill Switch, where they meet other features."""

import pytest

from bot.rules import checks
from bot.rules.checks import assists, contests, focus
from bot.rules.combat import attacks, grouping, joining, rests, turn_taking
from bot.rules.engine import targets
from bot.rules.health import conditions, harm
from bot.rules.killswitch import phrases
from bot.rules.model.log import Past
from bot.rules.model.table import MAX_CHARACTERS
from bot.runtime.moves import take_back
from tests.rules.game import GM, Game, M, V, refused
from tests.rules.situations import PAUSING, PHRASE


def test_a_long_run_of_backticks_is_no_one_fence_to_search_for():
    assert len(phrases._SET_APART.match("`" * 3970)[1]) <= 8
    for length in (1, 2, 3, 4):
        assert not phrases.said_outright(f"{'`' * length}{PHRASE}{'`' * length}", PHRASE)


def test_a_list_has_no_more_entries_than_a_table_has_characters(g):
    assert targets.find(g.play(V), "v," * MAX_CHARACTERS) == [g["Vex"]]
    with refused(f"{MAX_CHARACTERS} names"):
        targets.find(g.play(V), "v," * (MAX_CHARACTERS + 1))


def test_a_player_cannot_undo_the_move_that_showed_the_roll_that_was_set_aside(d12):
    g = d12.do(M, focus.choose_offers, "never").do(V, contests.start, "Athletics", "Mara")
    g.do(M, contests.roll, dice=[8, 2, 2, 2, 2, 2]).do(V, contests.roll, dice=PAUSING)
    assert g.do(V, focus.focus, mind=0).check.done
    with refused("revealed something"):
        take_back(g.play(V), Past(g.outcome.entry, g.outcome.snapshot), None, False)


def guards_turn(parted):
    g = Game().gather().npc(count=3, together=True).do(GM, turn_taking.begin).next(2)
    return g.do(GM, grouping.group, parted, False)


@pytest.mark.parametrize("parted", ["Guard 1", "Guard 3"])
def test_one_who_is_parted_on_the_groups_turn_finishes_it_with_the_rest(parted):
    g = guards_turn(parted)
    assert turn_taking.acting(g.play(GM), g.encounter.turn.id, g[parted].id) == g[parted]
    g.do(GM, attacks.attack, "Vex", dice=[20, 20, 20])
    assert all(g.combatant(f"Guard {number}").primary for number in (1, 2, 3))


def test_a_groups_name_leaves_out_one_who_was_parted_on_its_turn():
    g = guards_turn("Guard 1")
    g.do(GM, checks.check, "STR", character="Guard")
    assert [bool(g.combatant(f"Guard {number}").primary) for number in (1, 2, 3)] == [False, True, True]
    with refused("already in this encounter"):
        g.do(GM, joining.join, character="Guard")


def test_a_sheet_with_too_large_a_pool_does_not_stop_the_partys_rest():
    g = Game("d12", mara="END 61, WIS 2, WLL 2").do(GM, harm.damage, "Vex", "Body", 1)
    g.do(GM, rests.rest, True)
    assert not g["Vex"].wounds


def test_a_helper_with_too_large_a_pool_does_not_stop_the_check():
    g = Game("d12", mara="END 61").do(M, assists.assist, V).do(V, checks.check, "END", mind=0)
    assert len(g.check.seats[0].helpers[0].roll.dice) == 60
    with refused("more than 60 dice"):
        g.do(M, checks.check, "END")


def test_a_save_with_too_large_a_pool_does_not_stop_the_turns():
    g = Game("d12", mara="END 61, AGI 3, PER 3, CHA 3").fight()
    g.do(GM, conditions.add, "Mara", "Bleeding", None)
    assert g.order(3) == ["Vex", "Mara", "Guard"]

"""Declaring, using and withdrawing help (D8)."""

import pytest

from bot.rules import checks
from bot.rules.campaign import characters, sessions, waiting
from bot.rules.checks import assists, contests
from bot.rules.combat import encounters, joining
from bot.rules.health import harm
from bot.rules.model.events import CheckChanged
from bot.rules.model.facts.checks import HelpOffered, HelpWaits, HelpWithdrawn
from tests.rules.game import CHANNEL, GM, THREAD, Game, M, T, V, refused


def test_c4_a_downed_character_offers_no_help(g):
    g.do(GM, harm.damage, "Mara", "Body", 99)
    with refused("Mara is down"):
        g.do(M, assists.assist, V)


def test_c4_a_helper_who_has_since_gone_down_does_not_roll(g):
    g.do(M, assists.assist, V).do(GM, harm.damage, "Mara", "Body", 99)
    assert g.do(V, checks.check, "Athletics", 60, dice=[40]).check.seats[0].helpers == ()
    assert g.roll.score == 55
    assert g.table.assists == ()


@pytest.mark.parametrize("loss", [(characters.fate, "Mara", True), (characters.delete, "Mara")])
def test_help_ends_with_the_helper(g, loss):
    g.do(M, assists.assist, V).do(V, assists.assist, T).do(GM, *loss)
    assert [assist.player for assist in g.table.assists] == [T]


def test_d8_a_helper_rolls_the_skill_that_they_named(g):
    (fact,) = g.do(M, assists.assist, V, "charm").reported(HelpOffered)
    assert fact.target.name == "Vex"
    assert fact.skill == "Charm"
    assert fact.on_card is False
    (helper,) = g.do(V, checks.check, "Athletics", 60, dice=[37, 40]).check.seats[0].helpers
    assert helper.what == "Charm"
    assert helper.roll.score == 60
    assert g.roll.score == 65


def test_d8_a_player_has_eight_helpers_at_most(g):
    g.npc(count=9)
    for number in range(1, 9):
        g.do(GM, assists.assist, V, None, f"Guard {number}")
    with refused("already has 8 helpers"):
        g.do(GM, assists.assist, V, None, "Guard 9")


def test_d8_help_is_kept_through_an_opposing_check_and_one_with_no_adr(g):
    g.do(M, assists.assist, V).do(V, contests.oppose, "STR", "Mara")
    assert g.check.seats[0].helpers == ()
    assert g.reported(HelpWaits) == []
    assert len(g.do(V, checks.check, "STR").reported(HelpWaits)) == len(g.table.assists) == 1


def test_d8_help_on_a_card_is_for_that_roll_alone(g):
    card = g.do(GM, checks.ask, "Athletics", 60).check.id
    assert len(g.do(M, assists.assist_on_card, card, V).reported(CheckChanged)) == 1
    assert g.do(V, checks.check, "STR", 50).check.seats[0].helpers == ()
    g.do(M, checks.answer, card).do(V, checks.answer, card)
    assert [helper.who.name for helper in g.check.seats[0].helpers] == ["Mara"]


def test_d8_help_on_a_card_comes_before_the_die_and_lapses_with_the_seat(g):
    card = g.pc(T, "Tam", "STR 1").do(GM, checks.ask, "Athletics", 60).check.id
    g.do(V, checks.answer, card)
    with refused("already rolled"):
        g.do(M, assists.assist_on_card, card, V)
    assert g.do(M, assists.assist_on_card, card, T).do(GM, waiting.skip, T).table.assists == ()


def test_d8_help_on_a_card_lapses_when_its_roller_is_deleted(g):
    card = g.pc(T, "Tam", "STR 1").do(GM, checks.ask, "Athletics", 60).check.id
    g.do(M, assists.assist_on_card, card, T).do(M, assists.assist_on_card, card, V)
    assert [assist.player for assist in g.do(T, characters.delete, "Tam").table.assists] == [V]


def test_d8_of_a_players_several_rolls_on_a_card_the_help_is_for_the_first(g):
    card = g.pc(V, "Kit", "STR 1").do(GM, checks.ask, "STR", 60, "Vex, Kit").check
    assert g.do(M, assists.assist_on_card, card.id, V).reported(HelpOffered)[0].target.name == "Vex"
    g.do(V, checks.answer, card.id, card.seats[1].id).do(V, checks.answer, card.id)
    assert [len(seat.helpers) for seat in g.check.seats] == [1, 0]


def test_withdrawing_ends_only_the_help_between_the_two(g):
    g.pc(T, "Tam", "STR 1").do(M, assists.assist, V).do(T, assists.assist, V).do(M, assists.assist, T)
    (fact,) = g.do(M, assists.withdraw, V).reported(HelpWithdrawn)
    assert fact.helper.name == "Mara"
    assert fact.target.name == "Vex"
    assert [assist.player for assist in g.table.assists] == [V, T]


def test_d8_help_outlasts_an_encounter_if_the_helper_is_in_another(g):
    g.do(GM, encounters.start).do(V, joining.join).at(THREAD).do(GM, encounters.start).do(M, joining.join)
    g.do(M, assists.assist, T).do(V, assists.assist, M).at(CHANNEL).do(GM, encounters.end)
    assert [assist.helper for assist in g.table.assists] == [g["Mara"].id]


def test_d8_helpers_roll_first_and_each_pass_adds_ten(g):
    g.pc(T, "Tam", "STR 1").do(M, assists.assist, V, "Charm").do(T, assists.assist, V)
    g.do(V, checks.check, "Athletics", 60, dice=[37, 59, 25])
    assert [helper.roll.score for helper in g.check.seats[0].helpers] == [60, 60]
    assert g.roll.score == 60
    assert g.roll.verdict == "Success"
    assert g.table.assists == ()


def test_d8_help_never_lifts_the_die_out_of_stress(g):
    g.do(M, assists.assist, V).do(V, checks.check, "Athletics", 20, stress=True, dice=[90, 5])
    assert g.roll.score == 30
    assert g.roll.verdict == "Automatic failure"


def test_d8_help_is_once_each_never_for_oneself_and_waits_for_an_adr(g):
    g.do(M, assists.assist, V)
    with refused("already helping"):
        g.do(M, assists.assist, V)
    with refused("themselves"):
        g.do(V, assists.assist, V)
    assert g.do(V, checks.check, "Athletics", dice=[50]).roll.score == 65
    assert g.do(V, checks.check, "Athletics", 60, dice=[99, 50]).roll.score == 75


@pytest.mark.parametrize("ending", [encounters.end, sessions.end])
def test_d8_unused_help_lapses(g, ending):
    assert g.fight().do(M, assists.assist, V).do(GM, ending).table.assists == ()


def test_p8_a_helper_who_succeeds_adds_a_die(d12):
    d12.do(M, assists.assist, V).do(V, checks.check, "INT", mind=0, dice=[9, 2, 3, 3, 9])
    assert d12.roll.dice == (3, 3, 9)


def test_a_helper_with_too_large_a_pool_does_not_stop_the_check():
    g = Game("d12", mara="END 61").do(M, assists.assist, V).do(V, checks.check, "END", mind=0)
    assert len(g.check.seats[0].helpers[0].roll.dice) == 60
    with refused("more than 60 dice"):
        g.do(M, checks.check, "END")

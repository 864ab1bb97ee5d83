"""Which roll Focus acts on, and who pays for it."""

from bot.rules import checks
from bot.rules.campaign import tables
from bot.rules.checks import focus
from bot.rules.health import harm
from tests.rules import situations
from tests.rules.game import GM, M, T, V, refused
from tests.rules.situations import PAUSING


def test_d7_a_gm_spends_the_rollers_focus_unless_they_have_a_character():
    assert situations.failed().do(GM, focus.focus, V).table.focus_spent == {V: 1}
    assert situations.failed().pc(GM, "Tam", "STR 1").do(GM, focus.focus, V).table.focus_spent == {GM: 1}


def test_d7_the_house_rule_sets_how_much_focus_there_is(g):
    g.do(GM, tables.configure, {"focus_per_session": 2})
    for left in (1, 0):
        g.do(V, checks.check, "Athletics", 20, stress=True, dice=[10]).do(V, focus.focus)
        assert g.table.focus_left(V) == left
    assert g.do(GM, tables.configure, {"focus_per_session": 1}).table.focus_left(V) == 0


def test_d7_focus_takes_the_latest_of_a_players_failures():
    g = situations.failed().pc(V, "Kit", "STR 20").do(V, checks.check, "STR", 20, stress=True, dice=[3])
    assert g.do(V, focus.focus).check.seats[0].who.name == "Kit"


def test_d7_a_button_for_a_roll_that_is_rolled_over_spends_nothing():
    g = situations.failed()
    seat = g.check.seats[0].id
    g.do(V, checks.check, "STR")
    with refused("Too late"):
        g.do(M, focus.rescue, seat)


def test_p3_dice_are_settled_once(d12):
    card = d12.do(GM, checks.ask, "Athletics", 8).check.id
    seat = d12.do(V, checks.answer, card, dice=PAUSING).check.seats[0].id
    assert d12.do(V, focus.settle, seat, 1)["Vex"].track("Mind") == 7
    with refused("already settled"):
        d12.do(V, focus.settle, seat, 1)
    with refused("already settled"):
        d12.do(V, focus.paused_seat, d12.check)
    with refused("no paused roll"):
        d12.do(V, focus.focus, mind=1)


def test_p3_of_several_paused_rolls_on_a_card_ones_own_comes_first(d12):
    card = d12.do(GM, checks.ask, "Athletics", 8).check.id
    check = d12.do(V, checks.answer, card, dice=PAUSING).do(M, checks.answer, card, dice=PAUSING).check
    assert [focus.paused_seat(d12.play(user), check) for user in (V, M, GM)] == [0, 1, 0]
    assert focus.paused_seat(d12.play(GM), check, check.seats[1].id) == 1


def test_p3_no_more_mind_is_spent_than_is_left():
    g = situations.paused().do(GM, harm.damage, "Vex", "Mind", 7)
    assert g.do(V, focus.focus, mind=5).roll.mind == 1


def test_p3_a_roll_that_its_player_cannot_see_does_not_pause(d12):
    roll = d12.do(GM, checks.check, "Athletics", character="Vex", private=True, dice=PAUSING).roll
    assert (roll.paused, roll.mind) == (False, 0)


def test_mind_is_no_option_in_d100_or_for_a_machine(g, d12):
    with refused("belongs to the d12 ruleset"):
        g.do(V, checks.check, "STR", mind=0)
    d12.pc(V, "Bot", "Kind: machine, STR 2, INT 3")
    with refused("machines cannot Focus"):
        d12.do(V, checks.check, "STR", mind=1)


def test_p3_with_no_mind_left_there_is_none_to_spend(d12):
    d12.do(GM, harm.damage, "Vex", "Mind", 99).do(GM, checks.ask, "Athletics", 8, "Vex")
    assert d12.do(V, checks.answer, d12.check.id, dice=PAUSING).roll.verdict == "Failure"
    assert d12.do(T, checks.check, "STR", bonus=1, dice=[7]).roll.verdict == "Failure"

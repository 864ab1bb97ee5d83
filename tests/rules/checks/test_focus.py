"""Focus in d100, and spending Mind on paused dice in d12."""

from bot.rules import checks
from bot.rules.campaign import sessions, tables, waiting
from bot.rules.checks import focus, free_rolls
from bot.rules.health import harm
from tests.rules import situations
from tests.rules.game import GM, VEX, M, T, V, refused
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
    assert roll.paused is False
    assert roll.mind == 0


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


def fail(g, player=V, adr=15):
    return g.do(player, checks.check, "Athletics", adr, stress=True, dice=[7])


def test_d7_focus_is_once_a_session_for_a_player_whoever_they_play(g):
    assert fail(g).do(V, focus.focus).roll.verdict == "Success"
    assert g.roll.dice == (7,)
    g.pc(V, "Understudy", VEX)
    with refused("no Focus left"):
        fail(g).do(V, focus.focus)
    assert fail(g.do(GM, sessions.start)).do(V, focus.focus).roll.passed


def test_d7_focus_is_kept_where_it_cannot_help(g):
    assert not fail(g, adr=23).card().seats[0].can_focus
    with refused("short of difficulty 23"):
        g.do(V, focus.focus)
    g.do(V, checks.check, "Athletics", 90, stress=True, dice=[50])
    with refused("no automatic failure"):
        g.do(V, focus.focus)
    assert g.table.focus_left(V) == 1


def test_d7_against_a_secret_adr_focus_is_always_spent(g):
    card = g.do(GM, checks.ask, "Athletics", 90, "Vex", stress=True, secret=True).check
    assert g.do(V, checks.answer, card.id, dice=[7]).card().seats[0].can_focus
    assert g.do(V, focus.focus).roll.verdict == "Failure"
    assert g.table.focus_left(V) == 0
    assert g.card().seats[0].verdict is None
    assert g.do(GM, free_rolls.reveal).card().seats[0].verdict == "Failure"


def test_d7_the_chance_ends_when_that_character_rolls_again(g):
    seat = fail(g).check.seats[0]
    g.do(M, checks.check, "Charm", dice=[50]).do(V, checks.check, "Stealth", dice=[50])
    with refused("Too late"):
        g.do(V, focus.rescue, seat.id)


def test_d7_npcs_have_no_focus(g):
    g.npc().do(GM, checks.check, "STR", 5, stress=True, character="Guard", dice=[7])
    assert not g.card().seats[0].can_focus
    with refused("NPCs have no Focus"):
        g.do(V, focus.rescue, g.check.seats[0].id)


def test_d9_another_player_lends_their_own_focus(g):
    assert fail(g).do(M, focus.focus, V).roll.passed
    assert g.table.focus_left(V) == 1
    assert g.table.focus_left(M) == 0


def test_p3_the_roll_pauses_only_when_moving_a_die_could_matter(d12):
    assert not d12.do(V, checks.check, "INT", dice=[1, 12, 3]).roll.paused
    assert d12.do(V, checks.check, "INT", 12, dice=[1, 10]).roll.paused
    assert d12.card().seats[0].choices[0].label == "Spend 2 Mind: 1+ successes (10 → 12)"


def test_p3_a_paused_roll_cannot_be_dropped_and_the_gm_can_settle_it(d12):
    d12.do(V, checks.check, "INT", dice=[7, 2])
    with refused("paused roll"):
        d12.do(V, checks.check, "Athletics")
    with refused("Vex's dice"):
        d12.do(M, focus.focus, V, 1)
    assert d12.do(GM, focus.focus, V, 1).roll.score == 1
    assert d12["Vex"].track("Mind") == 7


def test_p3_mind_can_go_to_zero_with_a_warning(d12):
    d12.pc(T, "Tam", "STR 1, Mind 2").do(T, checks.check, "STR", mind=9, dice=[6])
    assert d12["Tam"].down
    assert "last of their Mind" in d12.asides


def test_p3_moving_by_hand_is_checked(d12):
    d12.do(V, checks.check, "INT", dice=[1, 2])
    with refused("10 Mind, and there is 8"):
        d12.do(V, focus.focus, by_hand="2>12")
    with refused("1"):
        d12.do(V, focus.focus, by_hand="1>2")


def test_p3_a_machine_gets_its_legendary_steps_and_no_focus(d12):
    d12.pc(T, "Unit", "Kind: machine\nSTR 2, INT 5, Legendary 1")
    assert d12.do(T, checks.check, "STR", dice=[7, 7]).roll.score == 1
    with refused("machines cannot Focus"):
        d12.do(T, checks.check, "STR", mind=1)


def test_skipping_a_paused_roll_keeps_the_dice(d12):
    assert d12.do(V, checks.check, "INT", dice=[7, 2]).do(GM, waiting.skip, V).roll.verdict == "Failure"

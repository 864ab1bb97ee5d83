from fractions import Fraction
from itertools import product

import pytest

from bot.cards.checks.views import odds
from bot.rules import checks
from bot.rules.campaign import characters, sessions
from bot.rules.checks import assists, contests, focus, free_rolls
from bot.rules.combat import encounters
from bot.rules.health import effects, harm
from bot.rules.model.rolls import Attempt, Term
from bot.rules.model.sheet import Sheet, Tweak
from bot.rules.model.stats import STATS
from bot.rules.rulesets import RULESETS
from tests.dice import Loaded
from tests.rules.game import AS_GM, GM, VEX, Game, M, T, V, refused


def test_c1_a_stat_left_out_is_zero():
    assert Sheet({"STR": 5}).stat("AGI") == 0


def test_c2_derived_numbers_can_be_set_or_adjusted():
    stats = {stat: 2**index for index, stat in enumerate(STATS)}
    plain, names = Sheet(stats), ("Initiative", "PD", "MD", "SD", "Body", "Mind", "Soul")
    assert [plain.derived(name) for name in names] == [146, 6, 48, 384, 7, 56, 448]
    tweaked = Sheet(stats, tweaks={"PD": Tweak(2), "MD": Tweak(9, fixed=True)})
    assert (tweaked.derived("PD"), tweaked.derived("MD")) == (8, 9)


def test_c3_own_skills_and_specialisations_use_their_stats(g):
    g.pc(T, "Tam", "STR 2, INT 7, Xenobiology 12 INT, Athletics 1, Acrobatics 4 Athletics")
    assert g.do(T, checks.check, "xeno", dice=[50]).roll.score == 69
    assert g.do(T, checks.check, "acro", dice=[50]).roll.score == 56


def test_c4_a_character_is_down_at_zero_only_on_a_track_it_has(g):
    assert g.do(GM, harm.damage, "Vex", "Soul", 99)["Vex"].down
    with refused("Vex is down"):
        g.do(V, checks.check, "Athletics")
    assert not g.do(GM, harm.heal, "Vex", "Soul", 1)["Vex"].down
    assert not g.npc("Door", "Body 5").do(GM, harm.damage, "Door", "Mind", 3)["Door"].down


def test_c4_only_the_gm_makes_a_character_dead_and_the_sheet_stays(g):
    with refused("Only the GM"):
        g.do(V, characters.fate, "Mara", True)
    assert g.do(GM, characters.fate, "Vex", True)["Vex"].sheet.stat("STR") == 5
    with refused("Vex is dead"):
        g.do(V, checks.check, "Athletics")


@pytest.mark.parametrize(("die", "verdict"), [(44, "Failure"), (45, "Success")])
def test_d2_a_skill_check_equals_or_beats_the_adr(g, die, verdict):
    assert g.do(V, checks.check, "athletics", 60, dice=[die]).roll.verdict == verdict
    assert g.dice.rolled == [(100, die)]


def test_d2_the_check_may_name_the_stat_and_need_not_name_an_adr(g):
    roll = g.do(V, checks.check, "Athletics", None, -3, stat="agility", dice=[50]).roll
    assert (roll.score, roll.verdict) == (61, None)


def test_d2_with_no_sheet_the_bonus_is_the_whole_modifier(g):
    assert g.do(T, checks.check, "juggling", 60, 20, dice=[40]).roll.verdict == "Success"


def test_d3_a_competency_check_adds_the_raw_stat(g):
    assert g.do(V, checks.check, "Strength", 60, dice=[50]).roll.score == 55


def test_d4_no_die_is_rolled_when_the_modifier_reaches_the_adr(g):
    assert g.do(V, checks.check, "Athletics", 15).roll.verdict == "Automatic success"
    assert g.dice.rolled == []
    assert g.do(V, checks.check, "Athletics", 16, dice=[1]).roll.verdict == "Success"


@pytest.mark.parametrize(("die", "verdict"), [(10, "Automatic failure"), (11, "Success")])
def test_d5_a_die_of_ten_fails_under_stress(g, die, verdict):
    assert g.do(V, checks.check, "Athletics", 15, stress=True, dice=[die]).roll.verdict == verdict


def test_d5_only_the_gm_exempts_a_check_from_a_stressed_scene(g):
    g.do(GM, sessions.set_stress, True)
    assert g.do(V, checks.check, "Athletics", 15, dice=[3]).roll.verdict == "Automatic failure"
    with refused("only the GM can exempt"):
        g.do(V, checks.check, "Athletics", 15, stress=False)
    assert (
        g.do(GM, checks.check, "Athletics", 15, stress=False, character="Vex").roll.verdict
        == "Automatic success"
    )


def test_d6_talents_add_up_and_stop_at_zero():
    g = Game(vex=f"{VEX}\ntalent Calm: stress -4\ntalent Steady: stress -9 Ranged Weapons")
    assert g.do(V, checks.check, "Athletics", 5, stress=True, dice=[7]).roll.attempt.stress == 6
    assert g.do(V, checks.check, "Ranged", 5, stress=True, dice=[1]).roll.verdict == "Success"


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
    with refused("short of ADR 23"):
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


def test_d8_helpers_roll_first_and_each_pass_adds_ten(g):
    g.pc(T, "Tam", "STR 1").do(M, assists.assist, V, "Charm").do(T, assists.assist, V)
    g.do(V, checks.check, "Athletics", 60, dice=[37, 59, 25])
    assert [helper.roll.score for helper in g.check.seats[0].helpers] == [60, 60]
    assert (g.roll.score, g.roll.verdict, g.table.assists) == (60, "Success", ())


def test_d8_help_never_lifts_the_die_out_of_stress(g):
    g.do(M, assists.assist, V).do(V, checks.check, "Athletics", 20, stress=True, dice=[90, 5])
    assert (g.roll.score, g.roll.verdict) == (30, "Automatic failure")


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


def test_d9_another_player_lends_their_own_focus(g):
    assert fail(g).do(M, focus.focus, V).roll.passed
    assert (g.table.focus_left(V), g.table.focus_left(M)) == (1, 0)


@pytest.mark.parametrize(
    ("stress", "vex", "mara", "result"),
    [
        (False, 50, 58, "Mara wins"),
        (False, 50, 57, "Vex wins"),
        (True, 10, 11, "Mara wins"),
        (True, 10, 2, "Stand-off"),
    ],
)
def test_d10_the_higher_total_wins_then_the_higher_modifier(g, stress, vex, mara, result):
    g.do(GM, sessions.set_stress, stress).do(V, contests.oppose, "Athletics", "Mara", dice=[vex])
    assert g.do(M, checks.answer, g.check.id, dice=[mara]).card().result == result


def test_d10_a_full_tie_is_a_stand_off(g):
    g.do(V, contests.oppose, "CHA", "Mara", dice=[40])
    assert g.do(M, checks.answer, g.check.id, dice=[40]).card().result == "Stand-off"


def test_d10_focus_can_turn_the_result(g):
    g.do(GM, sessions.set_stress, True).do(V, contests.oppose, "Athletics", "Mara", dice=[10])
    g.do(M, checks.answer, g.check.id, dice=[11])
    assert g.do(V, focus.focus).card().result == "Vex wins"


def test_an_effect_shifts_checks_and_is_named_in_the_sum(g):
    g.do(V, effects.add, "Vex", "Dazed", None, {"checks": -10}).do(V, checks.check, "Athletics", dice=[50])
    assert g.card().seats[0].lines == ("🎲 50 + 10 Athletics + 5 STR − 10 Dazed = 55",)


def test_players_see_an_npcs_modifier_and_not_its_terms(g):
    g.npc().do(GM, checks.check, "Melee", character="Guard", dice=[50])
    assert g.card().seats[0].lines == ("🎲 50 + 10 = 60",)
    assert "6 Melee Weapons + 4 STR" in g.card(AS_GM).seats[0].lines[0]


@pytest.mark.parametrize(
    ("adr", "limit", "aid"), list(product([0, 15, 22, 60, 120, 140], [None, 0, 10], [0, 1]))
)
def test_odds_agree_with_trying_every_face(adr, limit, aid):
    d100 = RULESETS["d100"]

    def rolls(modifier, aid=0):
        for face in range(1, 101):
            dice = Loaded()
            dice.load(face)
            yield d100.roll(Attempt((Term("", modifier),), adr, limit, aid), dice, 0)

    helped = Fraction(sum(roll.passed for roll in rolls(8)), 100) if aid else 0
    plain = focused = 0
    for passed, weight in ((0, 1 - helped), (1, helped)):
        for roll in rolls(15, passed):
            plain += Fraction(weight * roll.passed, 100)
            focused += Fraction(weight * (roll.passed or d100.can_rescue(roll)), 100)
    found = d100.odds(Attempt((Term("", 15),), adr, limit), [Attempt((Term("", 8),), adr, limit)] * aid)
    assert (found.success, found.with_focus) == (plain, None if limit is None else focused)


def test_odds_count_talents_and_declared_help():
    g = Game(vex=f"{VEX}\ntalent Calm: stress -4").do(M, assists.assist, V)
    chance = odds.view(g.play(V), "Athletics", 30, 0, True, None).rows[0].odds[30]
    assert chance.success == Fraction(79 * 94 + 21 * 86, 10_000)
    assert chance.with_focus == Fraction(79 * 96 + 21 * 86, 10_000)

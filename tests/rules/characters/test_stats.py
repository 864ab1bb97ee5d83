"""Stats, the numbers that derive from them, and skills."""

from bot.rules import checks
from bot.rules.model.sheet import Sheet, Tweak
from bot.rules.model.stats import STATS
from tests.rules.game import T


def test_c1_a_stat_left_out_is_zero():
    assert Sheet({"STR": 5}).stat("AGI") == 0


def test_c2_derived_numbers_can_be_set_or_adjusted():
    stats = {stat: 2**index for index, stat in enumerate(STATS)}
    plain = Sheet(stats)
    names = ("Initiative", "PD", "MD", "SD", "Body", "Mind", "Soul")
    assert [plain.derived(name) for name in names] == [146, 6, 48, 384, 7, 56, 448]
    tweaked = Sheet(stats, tweaks={"PD": Tweak(2), "MD": Tweak(9, fixed=True)})
    assert tweaked.derived("PD") == 8
    assert tweaked.derived("MD") == 9


def test_c3_own_skills_and_specialisations_use_their_stats(g):
    g.pc(T, "Tam", "STR 2, INT 7, Xenobiology 12 INT, Athletics 1, Acrobatics 4 Athletics")
    assert g.do(T, checks.check, "xeno", dice=[50]).roll.score == 69
    assert g.do(T, checks.check, "acro", dice=[50]).roll.score == 56

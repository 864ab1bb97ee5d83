"""An ask that offers several skills: the one that is named, or else the best with the traits that are."""

import pytest

from bot.cards.checks.views import preparing
from bot.rules import checks
from tests.rules.game import GM, V, equipped, refused

CLOAK = "item Cloak: +30 Stealth when dark"


@pytest.fixture
def g():
    return equipped(CLOAK).do(GM, checks.ask, "Athletics or Stealth", 50, "Vex")


def test_the_skill_that_is_named_is_rolled_with_the_traits_that_are(g):
    card = g.check.id
    g.do(V, checks.check, "Stealth", using="Cloak", dice=[20])
    assert g.check.id == card
    assert g.check.seats[0].what == "Stealth"
    assert g.roll.score == 54


def test_the_skill_that_is_named_is_rolled_even_if_it_is_the_worse(g):
    assert g.do(V, checks.check, "stealth", dice=[20]).roll.score == 24


def test_with_no_skill_named_the_best_is_chosen_after_the_traits(g):
    assert g.do(V, checks.answer, g.check.id, using=["Cloak"]).check.seats[0].what == "Stealth"


def test_with_nothing_named_the_best_is_rolled(g):
    assert g.do(V, checks.answer, g.check.id).check.seats[0].what == "Athletics"


def test_the_whole_topic_names_no_skill(g):
    assert g.do(V, checks.check, "Athletics or Stealth", using="Cloak").check.seats[0].what == "Stealth"


def test_a_trait_that_the_gm_names_counts_toward_the_best():
    g = equipped(CLOAK).do(GM, checks.ask, "Athletics or Stealth", 50, "Vex", using="Cloak")
    assert g.check.seats[0].what == "Stealth"


def test_roll_offers_a_trait_that_makes_another_skill_the_best(g):
    assert [trait.name for trait in preparing.view(g.play(V), g.check.id, 0).traits] == ["Cloak"]
    assert preparing.view(g.play(V), g.check.id, 0, using=["Cloak"]).title == "Vex · Stealth +34"


def test_a_choice_that_needs_a_rank_is_refused_while_there_is_another():
    g = equipped(ruleset="d12").do(GM, checks.ask, "Athletics or Medicine", 8, "Vex")
    with refused("Medicine needs training"):
        g.do(V, checks.check, "Medicine")

"""Adding, changing and removing effects, and effects that share a name."""

from functools import partial

import pytest

from bot.cards.health import views as health
from bot.formats import sheets
from bot.rules import checks
from bot.rules.campaign import sessions
from bot.rules.checks import focus
from bot.rules.combat import abilities
from bot.rules.health import conditions, effects
from bot.rules.model.abilities import Amount
from bot.rules.model.facts.health import EffectAdded, Lapsed
from bot.rules.model.harm import Condition, Until
from tests.rules.game import GM, M, V, asked, equipped, refused
from tests.rules.helpers import changing


def borne(g, name="Vex"):
    return [health.describe(effect) for effect in g[name].effects]


@pytest.fixture
def poisoned(g):
    return g.do(GM, effects.add, "Vex", "Poison", 3, {"checks": -10}, changing("-1 STR"), Amount(plus=2))


def test_new_rounds_keep_the_rest_of_an_effect(poisoned):
    poisoned.do(GM, effects.add, "Vex", "poison", 8, {})
    assert poisoned.notes == "Vex now has Poison (−10 to checks, −1 Strength, 2 damage each turn, 8 rounds)."


def test_a_new_modifier_joins_those_that_are_there(poisoned):
    poisoned.do(GM, effects.add, "Vex", "Poison", None, {"PD": -2}, changing("-1 AGI"))
    assert borne(poisoned) == [
        "Poison (−10 to checks, −2 Physical Defense, −1 Strength, −1 Agility, 2 damage each turn, 3 rounds)"
    ]


def test_a_modifier_replaces_the_one_that_it_names_whichever_option_gave_that(poisoned):
    poisoned.do(GM, effects.add, "Vex", "Poison", None, {}, changing("-3 STR and -5 checks"))
    assert borne(poisoned) == ["Poison (−3 Strength, −5 to checks, 2 damage each turn, 3 rounds)"]


def test_a_shift_of_0_takes_that_shift_off(poisoned):
    poisoned.do(GM, effects.add, "Vex", "Poison", None, {"checks": 0})
    assert borne(poisoned) == ["Poison (−1 Strength, 2 damage each turn, 3 rounds)"]


def test_a_change_keeps_what_ends_an_effect(g):
    g.do(GM, effects.add, "Vex", "Weary", None, {}, until=Until.REST)
    assert borne(g.do(GM, effects.add, "Vex", "Weary", None, {"PD": -1})) == [
        "Weary (−1 Physical Defense, until a long rest)"
    ]


def test_a_change_without_rounds_does_not_restart_the_count(f):
    f.do(GM, effects.add, "Vex", "Dazed", 1, {}).next(2).do(GM, effects.add, "Vex", "Dazed", None, {"PD": -1})
    assert borne(f.next()) == []


def test_an_effect_cannot_gather_modifiers_without_end(g):
    with refused("Dazed would have .* modifiers"):
        for what in (
            "STR",
            "AGI",
            "END",
            "CHA",
            "WLL",
            "WIS",
            "SPI",
            "INT",
            "PER",
            "Body",
            "Mind",
            "Soul",
            "PD",
        ):
            g.do(GM, effects.add, "Vex", "Dazed", None, {}, changing(f"+1 {what}"))


@pytest.mark.parametrize("typed", ["Bleeding", "bleed", "Bleding"])
def test_a_name_like_a_conditions_is_asked_about(g, typed):
    with asked("Did you mean the condition Bleeding"):
        g.do(GM, effects.add, "Vex", typed, None, {})


def test_the_condition_that_was_meant_takes_the_options_that_were_typed(g):
    g.do(GM, effects.add, "Vex", "Stunned", 2, {"PD": -1}, answer="The condition Stun")
    assert health.describe(g["Vex"].having(Condition.STUN)) == "Stun (−1 Physical Defense, 2 rounds)"


def test_new_rounds_for_a_condition_keep_its_rank(g):
    g.do(GM, conditions.add, "Vex", "Bleeding", 2)
    assert borne(g.do(GM, effects.add, "Vex", "Bleeding", 4, {})) == ["Bleeding 2 (4 rounds)"]


def test_a_plain_effect_may_still_be_called_like_a_condition_and_is_asked_about_once(g):
    g.do(GM, effects.add, "Vex", "Bleeding", None, {}, answer="New effect Bleeding")
    (effect,) = g.do(GM, effects.add, "Vex", "Bleeding", 2, {})["Vex"].effects
    assert effect.condition is None
    assert effect.rounds == 2


def test_a_slip_for_an_effect_that_is_there_is_asked_about(poisoned):
    poisoned.do(GM, effects.add, "Vex", "Poisen", 8, {}, answer="Poison")
    assert [(effect.name, effect.rounds) for effect in poisoned["Vex"].effects] == [("Poison", 8)]


def slowed(gives):
    g = equipped(f"ability Drag: gives {gives}").fight()
    return g.do(GM, effects.add, "Vex", "Slowed", 10, {"checks": -20}).do(V, abilities.activate, "Drag")


def slowing(g):
    return [
        amount for label, amount in g.do(GM, checks.check, "STR", character="Vex").terms if label == "Slowed"
    ]


@pytest.mark.parametrize(("amount", "counted"), [("-5", -20), ("-30", -30), ("+5", -20), ("+50", -20)])
def test_of_two_effects_of_a_name_only_the_stronger_counts(amount, counted):
    assert slowing(slowed(f"Slowed ({amount} checks) for 1 round")) == [counted]


def test_each_effect_of_a_name_keeps_its_own_time():
    g = slowed("Slowed (-30 checks) for 1 round").next(3)
    assert g.notes.endswith("One Slowed ends on Vex, who still has Slowed (−20 to checks, 9 rounds).")
    assert slowing(g) == [-20]


def test_the_card_says_that_only_the_stronger_counts():
    assert "only the stronger counts" in slowed("Slowed (-5 checks) for 1 round").notes


def test_what_only_the_weaker_effect_changes_still_counts():
    assert slowed("Slowed (-5 checks and PD -2) for 1 round")["Vex"].derived("PD") == 5


@pytest.mark.parametrize("gives", ["Slowed (-5 checks) for 1 round", "Slowed (-20 checks) for 20 rounds"])
def test_a_player_sheds_only_their_own_effect_of_a_name(gives):
    g = slowed(gives).do(V, effects.remove, "Vex", "Slowed")
    assert borne(g) == ["Slowed (−20 to checks, 10 rounds)"]
    with refused("the GM's effect"):
        g.do(V, effects.remove, "Vex", "Slowed")


def test_the_gm_removes_every_effect_of_a_name():
    assert borne(slowed("Slowed (-5 checks)").do(GM, effects.remove, "Vex", "Slowed")) == []


def test_the_same_ability_again_renews_its_effect_and_never_shortens_it():
    g = equipped("ability Ward: gives Shielded (PD +2) for 3 rounds").fight()
    g.do(V, abilities.activate, "Ward").next(3).do(V, abilities.activate, "Ward")
    assert borne(g) == ["Shielded (+2 Physical Defense, 3 rounds)"]
    g.do(V, effects.add, "Vex", "Shielded", 9, {}).next(3).do(V, abilities.activate, "Ward")
    assert borne(g) == ["Shielded (+2 Physical Defense, 8 rounds)"]


def test_focus_takes_back_only_the_effect_that_the_ability_gave():
    g = equipped("ability Hex: gives Hexed (PD -1) resist END", combat_base=10)
    g.do(GM, effects.add, "Mara", "Hexed", 7, {"PD": -3}).do(GM, sessions.set_stress, True)
    g.do(V, abilities.activate, "Hex", None, "Mara").do(M, checks.check, "END", dice=[9])
    assert borne(g.do(M, focus.focus), "Mara") == ["Hexed (−3 Physical Defense, 7 rounds)"]


def test_a_condition_given_again_keeps_its_modifiers():
    g = equipped("ability Scare: gives Panic (-10 checks)").do(V, abilities.activate, "Scare")
    assert borne(g.do(GM, conditions.add, "Vex", "Panic", 2)) == ["Panic 2 (−10 to checks)"]


@pytest.fixture
def panicking():
    g = equipped("ability Dread: gives Panic 5 for 1 round").fight().do(GM, conditions.add, "Vex", "Panic", 2)
    return g.do(V, abilities.activate, "Dread")


def test_a_short_high_rank_of_a_condition_gives_way_to_the_long_low_one(panicking):
    assert panicking["Vex"].having(Condition.PANIC).rank == 5
    assert borne(panicking.next(3)) == ["Panic 2"]


def test_recovering_ends_every_rank_of_a_condition(panicking):
    assert borne(panicking.do(GM, conditions.end, panicking["Vex"], Condition.PANIC)) == []


def test_the_same_word_with_another_ending_is_asked_about(g):
    g.do(GM, effects.add, "Vex", "Poisoned", 3, {})
    with asked("Did you mean Poisoned"):
        g.do(GM, effects.add, "Vex", "Poison", 2, {})


def test_an_effect_changes_one_of_its_name_and_keeps_no_zero_shift(g):
    g.do(V, effects.add, "Vex", "Braced", 2, {"PD": 1})
    (fact,) = g.do(V, effects.add, "Vex", "braced", None, {"PD": 0, "MD": 2}).reported(EffectAdded)
    assert g["Vex"].effects == (fact.effect,)
    assert fact.effect.shifts == {"MD": 2}


def test_a_player_neither_ends_nor_replaces_the_gms_effect(g):
    g.do(GM, effects.add, "Vex", "Poisoned", None, {}).do(V, effects.add, "Vex", "Braced", None, {})
    with refused("the GM's effect"):
        g.do(V, effects.remove, "Vex", "Poisoned")
    with refused("the GM's effect"):
        g.do(V, effects.add, "Vex", "poisoned", 1, {})
    assert [fact.effect for fact in g.do(GM, effects.remove, "Vex", "pois").reported(Lapsed)] == ["Poisoned"]
    assert [effect.name for effect in g["Vex"].effects] == ["Braced"]


def test_a_character_bears_eight_effects(g):
    for name in "ABCDEFGHH":
        g.do(V, effects.add, "Vex", name, None, {})
    with refused("already has 8 effects"):
        g.do(V, effects.add, "Vex", "I", None, {})


def test_h1_an_effect_changes_whatever_a_trait_may(g):
    g.do(
        GM, effects.add, "party", "Withered", None, {}, partial(sheets.read_modifiers, "-2 STR and +4 Charm")
    )
    assert g.notes.startswith("Vex gains Withered (−2 Strength, +4 to Charm).")
    assert g["Vex"].maximum("Body") == 10
    assert g["Mara"].track("Body") == 9
    assert g.do(V, checks.check, "Athletics").terms[1:] == [("STR", 5), ("Withered", -2)]
    assert g.do(GM, effects.remove, "party", "with")["Vex"].maximum("Body") == 12


def test_an_effect_shifts_checks_and_is_named_in_the_sum(g):
    g.do(V, effects.add, "Vex", "Dazed", None, {"checks": -10}).do(V, checks.check, "Athletics", dice=[50])
    assert g.card().seats[0].working == ("🎲 50 + 10 Athletics + 5 STR − 10 Dazed = 55",)

"""Traits, and what their modifiers change."""

import pytest

from bot.cards.checks.views import odds
from bot.rules import checks
from bot.rules.campaign import editing
from bot.rules.checks import assists, contests
from bot.rules.combat import attacks, vehicles
from bot.rules.health import effects, harm
from bot.rules.model.viewer import PUBLIC
from tests.rules.game import AS_GM, GM, GUARD, Game, M, V, equipped, refused


def lines(g, viewer=PUBLIC):
    return "\n".join(g.card(viewer).seats[0].working)


@pytest.mark.parametrize("kind", ["talent", "augmentation", "gift", "burden", "item", "armor"])
def test_t1_each_kind_of_trait_has_modifiers_and_text_alone_is_enough(kind):
    g = equipped(f"{kind} Lift: +3 Athletics", f'{kind} Lore "Knows the old songs"')
    assert g.do(V, checks.check, "Athletics").terms == [("Athletics", 10), ("STR", 5), ("Lift", 3)]
    assert g.holding("Vex", "Lore").text == "Knows the old songs"


def test_t1_a_vehicles_technology_serves_its_pilot_and_its_gunner_and_an_npcs_is_not_named(g):
    sheet = "AGI 3, Body 9, weapon Gun: ranged, item Gyro: +10 Piloting and +5 Ranged Weapons and PD +2"
    g.npc("Skiff", sheet, kind="vehicle").npc().do(V, vehicles.board, "Skiff")
    assert ("vehicle", 10) in g.do(V, checks.check, "Piloting").terms
    assert ("vehicle", 5) in g.do(V, attacks.attack, "Guard", "Gun").terms
    assert len(g.do(V, attacks.attack, "Guard", "Rifle").terms) == 2
    assert g["Skiff"].derived("PD") == 5
    assert g["Vex"].derived("PD") == 7


def test_t2_a_modifier_on_a_skill_covers_its_specialisations_and_counts_toward_d4():
    g = equipped("Climbing 12 Athletics", "talent Sure: +20 Athletics", "gift Lucky: +3 all checks")
    g.do(V, checks.check, "Climbing", 40)
    assert g.roll.verdict == "Automatic success"
    assert lines(g) == "12 Climbing + 5 STR + 20 Sure + 3 Lucky = 40\nno die needed"
    assert g.do(V, checks.check, "WIS").terms == [("WIS", 2), ("Lucky", 3)]


def test_t2_a_stat_changes_all_that_follows_from_it():
    g = equipped("augmentation Legs: +2 AGI", "MD 9", "item Lens: +1 PER and Initiative +1").fight()
    vex = g["Vex"]
    assert [vex.derived(name) for name in ("PD", "MD", "Body", "Mind", "Initiative")] == [9, 9, 14, 9, 15]
    assert g.do(V, checks.check, "Stealth").terms == [("Stealth", 0), ("AGI", 4), ("Legs", 2)]
    g.do(GM, attacks.attack, "Vex", character="Guard")
    assert g.card().details[0] == "Short range · against 50 base + 7 Physical Defense + 2 Legs"


def test_t2_in_d12_the_higher_stat_is_chosen_after_its_modifiers():
    g = equipped("augmentation Lungs: +3 END", ruleset="d12").do(V, checks.check, "Athletics", mind=0)
    assert g.terms == [("Athletics", 1), ("END", 3), ("Lungs", 3)]


def test_t2_an_items_dice_are_gear_and_stop_at_the_rank_with_the_weapons():
    lines = ("item Kit: +3 Athletics", "item Scope: +1 Ranged Weapons", "talent Aim: +2 Ranged Weapons")
    g = equipped(*lines, "item Pack: -2 Stealth", ruleset="d12").npc()
    assert g.do(V, checks.check, "Athletics", mind=0).terms[-1] == ("Kit (gear stops at the rank)", 1)
    assert len(g.roll.dice) == 7
    assert len(g.do(V, attacks.attack, "Guard", mind=0).roll.dice) == 1 + 4 + 1 + 2
    assert g.do(V, checks.check, "Stealth", mind=0).terms[-1] == ("Pack", -2)


def test_t2_no_modifier_takes_a_tracks_maximum_below_1():
    g = equipped("burden Frail: Body -99", "burden Dim: -9 INT")
    assert g["Vex"].track("Body") == 1
    assert g["Vex"].maximum("Mind") == 1
    assert g["Vex"].down is False


def test_t2_stress_lowers_the_limit_in_d100_and_is_nothing_in_d12():
    trait = "augmentation Governor: stress -4 Athletics and stress -1"
    g = equipped(trait).do(V, checks.check, "Athletics", 20, stress=True, dice=[6])
    assert g.roll.verdict == "Success"
    assert lines(g).splitlines()[1] == "stress limit 5 (− 5 Governor)"
    assert g.do(V, checks.check, "Charm", 20, stress=True).roll.attempt.stress == 9
    assert "Governor" not in lines(equipped(trait, ruleset="d12").do(V, checks.check, "Athletics", mind=0))


def test_t2_sn_shifts_for_a_skill_a_stat_or_all_down_to_2_and_is_nothing_in_d100():
    traits = ("gift Nose: SN -1 Tracking", "gift Brawn: SN -2 STR", "burden Slow: SN +1")
    g = equipped(*traits, ruleset="d12").do(V, checks.check, "Athletics", mind=0, dice=[7, 7, 6, 2, 2, 2])
    assert g.roll.score == 2
    assert "difficulty 8 − 2 Brawn + 1 Slow" in lines(g)
    assert g.card().title.endswith("difficulty 7")
    assert g.do(V, checks.check, "Tracking", mind=0).card().title.endswith("difficulty 8")
    assert g.do(V, checks.check, "STR", 2, mind=0).card().title.endswith("difficulty 2")
    assert lines(equipped(*traits).do(V, checks.check, "STR", 60, dice=[9])) == "🎲 9 + 5 STR = 14"


def test_t2_no_modifier_shows_a_secret_difficulty():
    def shown(difficulty):
        g = equipped("gift Brawn: SN -2 STR", ruleset="d12").do(
            GM, checks.ask, "STR", difficulty, secret=True
        )
        return g.do(V, checks.answer, g.check.id, dice=[5, 4, 3, 3, 2]).card()

    assert shown(3) == shown(11)
    assert "difficulty − 2 Brawn" in shown(3).seats[0].working


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
def test_t2_an_npcs_traits_stay_the_gms(ruleset):
    g = Game(ruleset).npc(sheet=f"{GUARD}, talent Secret: +2 STR and SN -1 and PD +1 when angry")
    g.do(GM, attacks.attack, "Vex", character="Guard", using="angry")
    assert "Secret" not in f"{g.card()}{g.notes}"
    assert "Secret (angry)" in lines(g, AS_GM)
    g.do(GM, checks.ask, "STR", 9, "Guard", using="Secret")
    assert "Secret" not in f"{g.card()}{g.notes}"
    with refused("no trait to use on Vex"):
        g.do(V, attacks.attack, "Guard", using="Secret")


def test_t3_a_condition_counts_only_when_named_and_shows_on_the_card():
    g = equipped("talent Rooftop Kid: +10 Athletics when at heights")
    assert len(g.do(V, checks.check, "Athletics").terms) == 2
    for using in ("roof", "at heights", "Rooftop Kid, at heights"):
        assert g.do(V, checks.check, "Athletics", using=using).terms[2:] == [("Rooftop Kid (at heights)", 10)]
    with refused("no trait called “Rooftop Kit”. Did you mean Rooftop Kid"):
        g.do(V, checks.check, "Athletics", using="Rooftop Kit")


def test_t3_the_gm_names_a_trait_for_whoever_has_it_and_it_cannot_be_declined():
    g = equipped("burden Vertigo: -20 checks when at heights", "item Rope: +5 Athletics when climbing")
    card = g.do(GM, checks.ask, "Athletics", 60, using="at heights").check
    assert [seat.result for seat in g.card().seats] == ["with Vertigo (at heights)", ""]
    assert odds.view(g.play(V), "Athletics", 60, 0, None, None).rows[0].rating == "−5"
    g.do(V, checks.check, "Athletics", using="Rope")
    assert g.check.id == card.id
    assert [amount for _, amount in g.terms] == [10, 5, -20, 5]


def test_t3_the_gm_names_a_targets_trait_too():
    g = equipped("armor Mesh: PD +3 when shot at", "talent Wary: +4 STR when shot at").npc()
    assert g.do(GM, attacks.attack, "Vex", character="Guard", using="Mesh").check.difficulty == 60
    g.do(GM, contests.oppose, "STR", "Vex", character="Guard", using="Wary").do(V, checks.answer, g.check.id)
    assert g.terms == [("STR", 5), ("Wary (shot at)", 4)]
    assert g["Vex"].maximum("Body") == 12


def test_t3_a_contest_keeps_its_traits_for_every_exchange_and_for_its_pool():
    g = equipped("talent Stubborn: +30 STR when cornered").npc()
    assert g.do(V, contests.start, "STR", "Guard", using="cornered").check.goals == (1, 4)
    g.do(V, contests.roll, dice=[1]).do(GM, contests.roll, "Guard", dice=[90]).do(V, contests.roll)
    assert ("Stubborn (cornered)", 30) in g.terms


def test_t3_a_track_takes_no_condition():
    with refused("A track takes no condition"):
        equipped("talent Rage: Body +5 when angry")


def test_a_helper_brings_their_own_traits_and_not_the_rollers_weapon():
    g = equipped("talent Aim: +50 Melee Weapons", "weapon Blade: melee hit +9").npc().do(V, assists.assist, M)
    helper = g.do(M, attacks.attack, "Guard").check.seats[0].helpers[0]
    assert [term.amount for term in helper.roll.attempt.terms] == [0, 5, 50]


def test_an_effect_is_a_named_term_like_a_trait(g):
    g.do(GM, effects.add, "Vex", "Dazed", None, {"checks": -5, "PD": -1})
    assert g.do(V, checks.check, "STR").terms == [("STR", 5), ("Dazed", -5)]
    assert g["Vex"].derived("PD") == 6


def test_t6_a_d100_stat_may_be_negative_and_a_sheet_may_add_its_own():
    g = Game(vex="STR -2, Dexterity 6, HP 30, stat Luck 3, talent Charm Bag: +1 Luck")
    assert g.do(V, checks.check, "Athletics").terms[1] == ("STR", -2)
    assert g["Vex"].maximum("Body") == 30
    assert g.do(V, checks.check, "luck").terms == [("Luck", 3), ("Charm Bag", 1)]
    assert g.do(V, checks.check, "Stealth", stat="Luck").terms[1:] == [("Luck", 3), ("Charm Bag", 1)]
    card = g.do(GM, checks.ask, "Luck", 50).check
    assert g.do(M, checks.answer, card.id).terms == [("Luck", 0)]


def test_t6_no_d12_stat_is_negative_for_a_player_or_an_npc(d12):
    with refused("STR"):
        d12.pc(M, "Weak", "STR -1")
    with refused("STR"):
        d12.npc(sheet="STR -1")


def test_a_trait_that_raises_a_track_keeps_the_wound_through_an_edit():
    g = equipped("augmentation Plate: Body +3").do(GM, harm.damage, "Vex", "Body", 4)
    assert g["Vex"].profile.current == {"Body": 11}
    assert g.do(V, editing.edit, "Vex", g["Vex"].profile)["Vex"].track("Body") == 11

import pytest

from bot.rules import checks
from bot.rules.campaign import sessions, tables
from bot.rules.checks import assists, contests, focus
from bot.rules.combat import actions, attacks, encounters, movement, stances, vehicles
from bot.rules.health import effects, harm
from tests.rules.game import AS_GM, GM, Game, M, T, V, refused
from tests.rules.helpers import adr_against


def test_e3_a_turn_has_one_primary_action(f):
    with refused("already spent"):
        f.do(V, attacks.attack, "Guard", dice=[1]).do(V, actions.ability, "Roar")
    assert f.next(3).do(V, actions.ability, "Roar").board().budget == "Primary: ability · Secondary: free"


def test_e3_each_kind_of_secondary_action_is_once_a_round(f):
    f.do(V, actions.other, "reload").do(V, actions.other, "speak").do(V, stances.dodge, "Long")
    with refused("already used"):
        f.do(V, actions.other, "Draw my knife")
    with refused("already used"):
        f.do(V, stances.dodge, "Short")


def test_e4_the_first_check_on_ones_turn_is_the_primary_action(f):
    assert f.do(V, checks.check, "Stealth").check.timing is None
    assert f.do(V, checks.check, "Stealth").check.timing == "Primary Action already spent"
    with refused("already spent"):
        f.do(V, attacks.attack, "Guard")


def test_e4_asked_helping_and_opposing_rolls_spend_nothing(f):
    f.do(V, checks.answer, f.do(GM, checks.ask, "Stealth", 50, "Vex").check.id)
    f.do(V, assists.assist, M).do(M, checks.check, "Charm", 50)
    f.do(V, checks.answer, f.do(M, contests.oppose, "STR", "Vex").check.id)
    assert f.board().budget.startswith("Primary: free")


def test_e4_out_of_turn_a_check_is_marked_and_an_attack_refused(f):
    assert "out of turn" in f.do(M, checks.check, "Charm").card().title
    with refused("It is Vex's turn"):
        f.do(M, attacks.attack, "Guard")


def test_the_rules_only_warn_the_gm(f):
    assert "It is Vex's turn" in f.do(GM, attacks.attack, "Vex", character="Guard", dice=[1]).asides


def test_e5_a_delay_fires_out_of_order_for_one_action_and_the_slot_stays(f):
    f.do(V, actions.delay, "the door opens").next()
    assert "waiting until “the door opens”" in f.facts("Vex")
    with refused("act trigger"):
        f.do(V, attacks.attack, "Guard")
    f.do(V, actions.trigger).do(V, attacks.attack, "Guard", dice=[1])
    with refused("Mara's turn"):
        f.do(V, attacks.attack, "Guard")
    assert f.order(3) == ["Mara", "Guard", "Vex"]


def test_e5_a_delay_lasts_into_the_next_round_and_lapses_at_ones_turn(f):
    f.next().do(M, actions.delay, "dawn").next(2)
    assert f.board().delays
    assert "Mara's Delay lapses" in f.next().notes
    with refused("holding no action"):
        f.do(M, actions.trigger)


def test_e7_move_can_be_both_the_secondary_and_the_primary_action(f):
    f.do(V, movement.move, "Guard", False).do(V, movement.move, "Guard", False)
    assert f.board().budget == "Primary: Move · Secondary: Move"
    with refused("already spent"):
        f.do(V, movement.move, "Guard", False)


def test_e7_cover_and_defend_contradict_each_other(f):
    with refused("contradicts"):
        f.do(V, stances.take_cover).do(V, stances.defend, "Guard")
    with refused("contradicts"):
        f.next().do(M, stances.defend, "Guard").do(M, stances.take_cover)


def test_e7_moving_ends_cover(f):
    assert adr_against(f.do(V, stances.take_cover).do(V, movement.move, "Guard", False), "Vex") == 57


def test_e8_defend_depends_on_the_foe_and_the_skill(f):
    f.do(V, stances.defend, "Guard").next().do(M, stances.defend, "Guard")
    assert [adr_against(f, "Vex", weapon=w) for w in ("Unarmed", "Baton", "Ranged")] == [57 + 5, 57 + 4, 57]
    assert [adr_against(f, "Mara", weapon=w) for w in ("Unarmed", "Baton")] == [58 + 3, 58 + 8]
    assert adr_against(f, "Vex", attacker="Mara") == 57


def test_e8_defend_takes_the_unarmed_rank_when_that_is_higher():
    g = Game(vex="STR 1, AGI 20, Unarmed Combat 9").fight().do(V, stances.defend, "Guard")
    assert adr_against(g, "Vex", weapon="Unarmed") == 70 + 9


@pytest.mark.parametrize(("until", "in_round_two"), [("round_end", 58), ("next_turn", 66)])
def test_e8_a_stance_lasts_as_the_house_rule_says(until, in_round_two):
    g = Game(stances_until=until).fight().next().do(M, stances.defend, "Guard").next(2)
    assert (adr_against(g, "Mara"), adr_against(g.next(), "Mara")) == (in_round_two, 58)


def test_e9_cover_is_four_or_two_in_a_round_when_exposed(f):
    assert adr_against(f.do(V, stances.take_cover), "Vex") == 61
    assert adr_against(f.do(V, attacks.attack, "Guard", dice=[1]), "Vex") == 59
    assert adr_against(f.next(3), "Vex") == 61
    assert adr_against(f.do(V, stances.expose), "Vex") == 59
    assert adr_against(f.do(V, vehicles.leave), "Vex") == 57


def test_e9_only_the_gm_sets_another_bonus_and_exposed_is_half_rounded_down(f):
    with refused("Only the GM"):
        f.do(V, stances.take_cover, 7)
    assert adr_against(f.do(GM, stances.take_cover, 7, "Vex").do(V, stances.expose), "Vex") == 57 + 3


def test_e10_dodge_counts_against_ranged_attacks_from_one_range(f):
    f.do(V, stances.dodge, "Short")
    assert [adr_against(f, "Vex", weapon=w) for w in ("Ranged", "Baton")] == [67, 57]
    assert adr_against(f.do(GM, movement.place, "Guard", 2), "Vex", weapon="Ranged") == 57


def test_e10_acrobatics_stands_in_for_athletics():
    g = Game(vex="AGI 20, Athletics 2, Acrobatics 6 Athletics").fight().do(V, stances.dodge, "Short")
    assert adr_against(g, "Vex", weapon="Ranged") == 76


def test_e11_only_the_gm_asks_for_reaction_rolls_and_they_move_no_turn(f):
    with refused("Only the GM"):
        f.do(M, checks.ask, "AGI", 40, reaction=True)
    before = f.encounter
    for _ in range(2):
        f.do(M, checks.answer, f.do(GM, checks.ask, "AGI", 40, "Mara", reaction=True).check.id)
    assert (f.card().title, f.encounter) == ("Reaction Roll · AGI", before)


@pytest.mark.parametrize(
    ("steps", "shown"), [(1, ()), (2, ("Medium",)), (-3, ("Long",)), (4, ("Long",)), (5, ("out of range",))]
)
def test_e13_range_is_counted_in_moves(f, steps, shown):
    assert f.do(GM, movement.place, "Guard", steps).facts("Guard") == ("unhurt", *shown)


def test_e13_melee_needs_short_range_and_a_chase_is_won_out_of_range(f):
    f.do(GM, movement.place, "Guard", 4).do(V, movement.move, "Guard", False)
    with refused("out of range"):
        f.do(V, attacks.attack, "Guard")
    with refused("Medium range"):
        f.next().do(M, movement.move, "Guard", True).do(GM, movement.place, "Guard", 3).do(
            M, attacks.attack, "Guard"
        )
    assert f.do(M, movement.move, "Guard", True).facts("Guard") == ("unhurt",)


def test_d11_an_attack_is_against_base_plus_defence_and_deals_the_weapons_dice(f):
    f.do(V, attacks.attack, "Guard", dice=[40, 1, 2, 3])
    assert (f.check.difficulty, f["Guard"].track("Body")) == (56, 4)
    assert f.dice.rolled == [(100, 40), (6, 1), (6, 2), (6, 3)]


def test_d11_a_skill_with_no_weapon_deals_one_d6():
    g = Game(combat_base=30).npc().do(V, attacks.attack, "Guard", "Melee", dice=[31, 4])
    assert (g.check.difficulty, g["Guard"].wounds) == (36, {"Body": 4})


def test_d11_focus_that_turns_a_miss_into_a_hit_deals_the_damage_then():
    g = Game(combat_base=10).npc().do(V, attacks.attack, "Guard", stress=True, dice=[5])
    assert g["Guard"].wounds == {}
    assert g.do(M, focus.focus, V, dice=[1, 1, 2])["Guard"].wounds == {"Body": 4}


def test_d11_each_term_of_the_defence_is_shown_unless_it_is_an_npcs(f):
    f.do(V, stances.take_cover).do(GM, effects.add, "Vex", "Prone", None, {"PD": -2})
    f.do(GM, attacks.attack, "Vex", character="Guard", dice=[1])
    assert "50 base + 7 PD − 2 Prone + 4 cover" in f.card().details[0]
    f.do(V, attacks.attack, "Guard", dice=[1])
    assert "6 PD" in f.card(AS_GM).details[0]
    assert "6 PD" not in repr(f.card())


def test_healing_stops_at_the_maximum_and_players_touch_only_their_own(g):
    assert g.do(V, harm.damage, "Vex", "Body", 5).do(V, harm.heal, "Vex", "Body", 50)["Vex"].wounds == {}
    with refused("not your character"):
        g.do(V, harm.damage, "Mara", "Body", 1)


def test_a_spirit_takes_no_damage_from_a_physical_attack(g):
    g.npc("Shade", "STR 3, SPI 9", kind="spirit")
    assert g.do(V, attacks.attack, "Shade", dice=[99])["Shade"].wounds == {}
    assert g.do(V, attacks.attack, "Shade", which="SD", dice=[99, 1, 1, 1])["Shade"].wounds == {"Soul": 3}


def test_a_machine_can_neither_focus_nor_be_lent_it(g):
    g.pc(T, "Unit", "Kind: machine\nSTR 30").do(T, checks.check, "STR", 5, stress=True, dice=[2])
    for player in (T, V):
        with refused("is a machine"):
            g.do(player, focus.focus, T)


@pytest.mark.parametrize(("ruleset", "rank"), [("d100", 20), ("d12", 2)])
def test_a_vehicle_caps_the_piloting_rank_and_not_the_stat(ruleset, rank):
    g = (
        Game(ruleset, vex="INT 3, Piloting 30")
        .npc("Van", "AGI 2", kind="vehicle")
        .do(V, vehicles.board, "Van")
    )
    assert [term.amount for term in g.do(V, checks.check, "Piloting").roll.attempt.terms] == [rank, 3]


def test_a_vehicles_pilot_moves_everyone_and_all_aboard_have_cover_and_its_guns(f):
    f.npc("Van", "AGI 2, END 4, weapon Turret: ranged 4d6", kind="vehicle").do(V, vehicles.board, "Van")
    with refused("only the pilot"):
        f.next().do(M, vehicles.board, "Van").do(M, movement.move, "Guard", False)
    assert (adr_against(f, "Van"), adr_against(f, "Mara")) == (56, 62)
    f.do(M, attacks.attack, "Guard", "Turret", dice=[99, 1, 1, 1, 1])
    f.next(2).do(V, movement.move, "Guard", False)
    assert [f.encounter.combatants[f[name].id].position for name in ("Vex", "Mara", "Van", "Guard")] == [
        1,
        1,
        1,
        0,
    ]


def exchange(g, vex, mara):
    return g.do(V, contests.roll, dice=vex).do(M, contests.roll, dice=mara).card()


def test_s1_the_first_result_is_set_aside_until_the_second_is_in(g):
    g.do(V, contests.start, "Athletics", "Mara").do(M, contests.roll, dice=[77])
    assert "77" not in repr(g.card()) + g.notes
    with refused("set aside"):
        g.do(M, contests.roll)
    assert "77" in repr(g.do(V, contests.roll, dice=[3]).card())


def test_s1_in_an_encounter_each_rolls_on_its_own_turn(f):
    with refused("Vex's turn"):
        f.do(V, contests.start, "Athletics", "Mara").do(M, contests.roll)
    assert f.do(V, contests.roll).board().budget.startswith("Primary: contest")


def test_s2_the_lead_must_reach_the_opponents_pool(g):
    g.do(GM, tables.configure, {"contests": "tug"})
    assert g.do(V, contests.start, "Athletics", "Mara").card().tug.goals == (1, 2)
    assert (exchange(g, [5], [90]).tug.lead, exchange(g, [90], [5]).tug.lead) == (-1, 0)
    assert exchange(g, [90], [5]).result == "Vex wins"


def test_s2_in_d12_an_exchange_moves_the_lead_by_the_difference_in_net(d12):
    d12.do(GM, tables.configure, {"contests": "tug"})
    assert d12.do(V, contests.start, "CHA", "Mara").card().tug.goals == (3, 3)
    assert exchange(d12, [1, 1, 1], [1, 1, 12, 2]).tug.lead == -3
    assert d12.card().result == "Mara wins"


def social(g, stress=False):
    g.do(GM, sessions.set_stress, stress).do(GM, encounters.start, True)
    return g.do(V, contests.start, "CHA", "Mara")


def test_s2_backing_out_is_not_losing(g):
    assert social(g).do(M, contests.withdraw).card().result == "Mara backs out"
    assert [g.do(GM, encounters.end)["Vex"].wounds, g["Mara"].wounds] == [{}, {}]


def test_s3_the_loser_pays_at_once_and_the_winner_gains_once_at_the_end(g):
    exchange(social(g), [90], [5])
    exchange(g.do(V, contests.start, "CHA", "Mara"), [90], [5])
    assert (g["Vex"].wounds, g["Mara"].wounds) == ({}, {"Mind": 2, "Soul": 2})
    assert g.do(GM, encounters.end, "Vex")["Vex"].track("Mind") == 9


def test_s3_the_gm_can_name_a_winner_and_combat_has_no_stakes(g):
    assert g.do(GM, encounters.start, True).do(GM, encounters.end, "Mara")["Mara"].wounds == {"Mind": -1}
    exchange(g.do(GM, encounters.start).do(V, contests.start, "CHA", "Mara"), [5], [90])
    assert g["Vex"].wounds == {}


def test_s3_focus_that_overturns_a_contest_gives_the_stakes_back():
    g = Game(vex="CHA 9, INT 5, SPI 5")
    assert exchange(social(g, stress=True), [10], [11]).result == "Mara wins"
    assert g.do(V, focus.focus).card().result == "Vex wins"
    g.do(GM, encounters.end)
    assert (g["Vex"].wounds, g["Mara"].wounds) == ({"Mind": -1}, {"Mind": 1, "Soul": 1})

"""Using an ability: its action, its cost, its check, its saves and its results."""

import pytest

from bot.rules import checks, killswitch
from bot.rules.campaign import characters, sessions, waiting
from bot.rules.checks import focus
from bot.rules.combat import abilities, movement, stances, turn_taking
from bot.rules.health import effects, harm
from bot.rules.model.checks import Resistance
from bot.rules.model.events import CheckChanged
from tests.rules.game import AS_GM, GM, GUARD, MARA, Game, M, V, asked, equipped, refused
from tests.rules.situations import PHRASE


def use(g, name, target=None, actor=V, character=None, **options):
    return g.do(actor, abilities.activate, name, character, target, **options)


def test_a1_an_ability_takes_the_action_that_its_line_says_once_a_round():
    kinds = ("primary", "secondary", "both", "reaction", "narrative")
    g = equipped(*(f"ability My {kind[0].upper()}: {kind}" for kind in kinds)).fight()
    assert use(use(g, "My P"), "My S").turn_card().budget == "You can still move. So far: ability, “My S”."
    for name, why in (("My S", "once a round"), ("My B", "already acted"), ("My N", "outside an encounter")):
        with refused(why):
            use(g, name)
    assert use(g.next(), "My R").notes == "Vex activates My R."
    with refused("once a round"):
        use(g, "My R")
    with refused("It is Mara's turn"):
        use(g, "My B")
    assert (
        use(use(g.next(2), "My B"), "My R").turn_card().budget
        == "You can still move. So far: ability, “My B”."
    )


def test_a1_it_reaches_long_range_and_needs_someone_who_can_act():
    g = equipped("ability Zap: damages Body 1").fight().do(GM, movement.place, "Guard", 5)
    with refused("beyond Long range"):
        use(g, "Zap", "Guard")
    with refused("Zap needs a target"):
        use(g, "Zap")
    assert use(g.do(GM, movement.place, "Guard", 4), "Zap", "Guard")["Guard"].track("Body") == 9
    with refused("Vex is down"):
        use(g.next(3).do(GM, harm.damage, "Vex", "Body", 99), "Zap", "Guard")


def test_a1_a_name_on_no_sheet_only_takes_the_action_and_outside_an_encounter_none_is_taken():
    g = equipped("ability Hum: both")
    assert use(use(g, "Hum"), "hum").notes == "Vex activates Hum."
    assert use(g, "Hmu", answer="Hum").notes == "Vex activates Hum."
    with refused("no ability of Vex's called “Blink”"):
        use(g, "Blink")
    assert g.fight().do(V, abilities.activate, "Smoke screen").combatant("Vex").primary == "ability"


def test_a2_the_cost_is_paid_first_refused_when_short_and_warns_at_0():
    g = equipped("counter Charges 2", "ability Push: cost 4 Mind 1 Soul 1 Charges")
    assert use(g, "Push").notes == "Vex activates Push, for 4 Mind, 1 Soul and 1 Charges."
    assert g["Vex"].track("Mind") == 4
    assert g["Vex"].track("Soul") == 5
    assert g.asides == ""
    with refused("Push costs 4 Mind, and Vex has 3"):
        use(g.do(GM, harm.damage, "Vex", "Mind", 1), "Push")
    use(g.do(GM, harm.heal, "Vex", "Mind", 1), "Push")
    assert "last of Vex's Mind, and they are down" in g.asides
    assert g.holding("Vex", "Charges").count == 0


@pytest.mark.parametrize(
    ("roll", "terms"),
    [
        ("CHA", [("CHA", 3), ("Poise", 1)]),
        ("SPI+WLL", [("SPI", 1), ("WLL", 2)]),
        ("2xCHA", [("CHA", 3), ("Poise", 1)] * 2),
        ("Athletics", [("Athletics", 10), ("STR", 5)]),
    ],
)
def test_a3_the_check_is_a_stat_two_one_doubled_or_a_skill(roll, terms):
    g = use(equipped(f"ability Try: roll {roll}", "gift Poise: +1 CHA").fight(), "Try")
    assert g.terms == terms
    assert g.check.difficulty == 50
    assert g.combatant("Vex").primary == "ability"


@pytest.mark.parametrize(("ruleset", "usual", "versus"), [("d100", 40, 43), ("d12", 8, 3)])
def test_a3_the_difficulty_is_a_defence_else_the_one_given_else_the_usual(ruleset, usual, versus):
    house = {"combat_base": 40} if ruleset == "d100" else {}
    g = equipped("ability Try: roll SPI", "ability Stare: roll SPI vs MD", ruleset=ruleset, **house).npc()
    if ruleset == "d12":
        g.do(V, focus.choose_offers, "never")
    found = [
        use(g, *args, difficulty=given).check.difficulty
        for *args, given in (("Try", None), ("Try", 9), ("Stare", "Guard", 9))
    ]
    assert found == [usual, 9, versus]


def test_a4_a_success_heals_its_dice_or_1d6_and_a_failure_only_pays():
    g = equipped("ability Mend: cost 1 Mind roll SPI+WLL heals Body").do(GM, harm.damage, "Mara", "Body", 99)
    assert use(g, "Mend", "Mara", dice=[46])["Mara"].down
    assert use(g, "Mend", "Mara", dice=[47, 4]).card().result == "Mara is healed by 4: Body 4/11."
    assert g["Vex"].track("Mind") == 6
    assert (
        use(g, "Mend", dice=[90, 6], answer="Use it anyway").card().result
        == "Vex is healed by 0: Body 12/12."
    )


def test_a4_in_d12_the_amount_is_the_net_and_a_pause_waits_for_it():
    g = equipped("ability Sear: cost 2 Mind roll STR damages Soul", ruleset="d12").npc()
    use(g, "Sear", "Guard", dice=[8, 7, 2, 2, 2])
    assert g.card().seats[0].mind == 6
    assert g["Guard"].track("Soul") == 3
    assert g.do(V, focus.focus, None, 1).card().result == "Guard takes 2 damage to Soul: badly hurt."


def test_a4_an_effect_is_given_and_with_no_result_the_card_shows_its_text():
    g = equipped(
        "ability Ward: gives Shielded (PD +2) for 2 rounds", 'ability Scry: roll WIS "Ask one thing"'
    )
    assert use(g, "Ward").notes == "Vex activates Ward. Vex gains Shielded (+2 Physical Defense, 2 rounds)."
    assert g["Vex"].derived("PD") == 9
    assert use(g, "Scry", dice=[90]).card().result == "Ask one thing"
    for number in range(8):
        g.do(GM, effects.add, "Mara", f"Label {number}", None, {})
    assert "Mara has no room for Shielded" in use(g, "Ward", "Mara").notes


def test_a4_one_amount_is_rolled_for_all_and_one_d100_die_meets_each_defence():
    g = equipped("ability Wail: roll CHA vs MD damages Mind 1d4").npc()
    use(g, "Wail", "Guard, Mara", dice=[50, 2])
    assert g.card().result == "Guard takes 2 damage to Mind: badly hurt.\nIt falls short of Mara."
    use(g, "Wail", "Guard, Mara", dice=[52, 1])
    assert [g[name].track("Mind") for name in ("Guard", "Mara")] == [0, 6]


def test_a5_each_target_saves_on_one_card_an_npc_at_once_and_a_success_avoids_it():
    g = equipped("ability Overload: damages Body 2d6 resist AGI").npc(count=2)
    card = use(g, "Overload", "Guard, Mara", dice=[47, 46, 3, 2]).check
    assert [seat.verdict for seat in g.card().seats] == ["Success", "Failure", None]
    assert [g[name].track("Body") for name in ("Guard 1", "Guard 2", "Mara")] == [10, 5, 11]
    g.do(M, checks.answer, card.id, dice=[46])
    assert g.card().seats[2].outcome == ("Mara takes 5 damage: Body 6/11.",)
    assert card.id not in g.table.checks


def test_a5_saves_follow_a_check_that_succeeds_and_are_rolled_for_whoever_is_skipped_or_away():
    g = equipped("ability Hex: roll STR gives Hexed resist WLL")
    assert not isinstance(use(g, "Hex", "Mara", dice=[1]).check, Resistance)
    use(g, "Hex", "Mara", dice=[99]).do(GM, waiting.skip, dice=[99])
    assert g.roll.passed is True
    assert g["Mara"].effects == ()
    use(g.do(M, waiting.set_away), "Hex", "Mara", dice=[99, 1])
    assert [effect.name for effect in g["Mara"].effects] == ["Hexed"]


def test_a5_focus_that_turns_a_save_gives_back_what_it_cost():
    g = equipped("ability Hex: damages Body 99 gives Hexed resist END", combat_base=10)
    g.do(GM, effects.add, "Mara", "Hexed", 7, {}).do(GM, sessions.set_stress, True)
    before = g["Mara"]
    assert use(g, "Hex", "Mara").do(M, checks.check, "END", dice=[9])["Mara"].down
    assert g.do(M, focus.focus)["Mara"] == before


def test_a_hidden_npcs_ability_shows_only_its_saves_and_its_harm():
    sheet = (
        f"{GUARD}, ability Gloom: cost 1 Soul damages Mind 2 resist WLL, ability Nip: roll STR damages Body 1"
    )
    g = Game().npc("Lurker", sheet, hidden=True)
    use(g, "Gloom", "Vex", GM, "Lurker")
    assert g.card().title == "Save · difficulty 50"
    assert g.heard_by(V) == ""
    told = g.do(V, checks.answer, g.check.id, dice=[1]).heard_by(V)
    assert "Vex takes 2 damage: Mind" in told
    assert not {"Gloom", "Lurker"} & set(f"{told} {g.card()}".split())
    assert use(g, "Nip", "Mara", GM, "Lurker", dice=[99]).heard_by(V) == "Mara takes 1 damage: Body 10/11."


def test_hidden_targets_save_in_private_against_the_same_amount():
    g = equipped("ability Blast: damages Body 1d6 resist AGI").npc().npc("Lurker", hidden=True)
    use(g, "Blast", "npcs", GM, "Vex", dice=[4, 1, 1])
    cards = {e.check.id: e.check for e in g.outcome.events if isinstance(e, CheckChanged)}.values()
    assert [(card.private, len(card.seats)) for card in cards] == [(False, 1), (True, 1)]
    assert g["Guard"].track("Body") == 6
    assert g["Lurker"].track("Body") == 6
    assert "Lurker" not in g.heard_by(V)


def test_an_npcs_cost_and_text_are_the_gms():
    g = Game().npc(sheet=f'{GUARD}, ability Leer: cost 1 Soul "Reads one fear"')
    use(g, "Leer", "Vex", GM, "Guard")
    assert g.heard_by(V) == "Guard activates Leer on Vex."
    assert g.asides == "Leer: Reads one fear"
    assert "1 Soul" in g.outcome.entry.read_by(AS_GM)


def test_the_kill_switch_needs_no_turn_and_no_ability_heals_its_bearer():
    g = equipped("ability Smite: roll SPI vs SD damages Soul", "ability Mend: heals Body 3").fight().next()
    g.do(V, killswitch.choose, PHRASE).do(V, killswitch.say, PHRASE)
    assert "How much is the GM's call" in use(g, "Smite", "Guard").card().details
    with refused("nothing can change or save them"):
        use(g, "Mend")


def test_a_paused_ability_is_kept_by_end_turn_and_goes_with_a_deleted_target():
    g = equipped("ability Sear: roll STR damages Body", ruleset="d12").fight()
    use(g, "Sear", "Guard", dice=[8, 7, 2, 2, 2])
    waiting_table = g.table
    assert g.do(V, turn_taking.end_turn)["Guard"].track("Body") == 9
    g.table = waiting_table
    assert not g.do(GM, characters.delete, "Guard").table.checks


@pytest.mark.parametrize("check", ["", "roll STR"])
def test_t3_the_trait_that_a_gm_names_for_a_target_counts_for_its_save(check):
    g = equipped(f"ability Sear: {check} damages Body 1 resist END", combat_base=0).npc(
        "Imp", "END 2, gift Hide: +7 END when burned"
    )
    assert ("Hide (burned)", 7) in use(g, "Sear", "Imp", GM, "Vex", using="Hide").terms


def test_focus_gives_back_nothing_that_was_healed_meanwhile():
    g = equipped("ability Hex: damages Body 4 resist END", combat_base=10).do(GM, sessions.set_stress, True)
    use(g, "Hex", "Mara").do(M, checks.check, "END", dice=[9]).do(GM, harm.heal, "Mara", "Body", 3)
    assert g.do(M, focus.focus)["Mara"].track("Body") == 11


@pytest.fixture
def warded():
    return equipped("ability Ward: gives Shielded (PD +2)").fight()


def test_a_slip_for_an_ability_is_asked_about_before_the_action_is_spent(warded):
    with asked("Did you mean Ward"):
        use(warded, "Wrad")
    assert use(warded, "Wrad", answer="Ward")["Vex"].derived("PD") == 9


def test_a_name_like_an_abilitys_can_still_be_improvised(warded):
    assert use(warded, "Wrad", answer="Improvise Wrad").notes == "Vex activates Wrad."
    assert warded.combatant("Vex").primary == "ability"


@pytest.mark.parametrize(
    ("line", "hurt"),
    [
        ("damages Body 2", False),
        ("roll STR damages Body 2", False),
        ("damages Body 2 resist AGI", False),
        ("roll STR vs PD damages Body 2", False),
        ("roll STR vs MD damages Body 2", True),
        ("roll STR vs SD damages Body 2", True),
        ("damages Soul 2", True),
    ],
)
def test_a_spirit_takes_body_damage_only_from_an_ability_against_md_or_sd(line, hurt):
    g = equipped(f"ability Zap: {line}").npc("Shade", GUARD, kind="spirit")
    use(g, "Zap", "Shade", dice=[99] if "roll" in line else [1] if "resist" in line else [])
    assert bool(g["Shade"].wounds) == hurt


@pytest.fixture
def medic():
    return equipped("counter Charges 1", "ability Mend: secondary cost 1 Charges heals Body 3", dying=True)


def test_paying_to_heal_someone_unhurt_is_asked_about(medic):
    with asked("Mara has no Body to regain"):
        use(medic, "Mend", "Mara")
    assert use(medic, "Mend", "Mara", answer="Use it anyway").holding("Vex", "Charges").count == 0


def test_healing_is_not_asked_about_if_anyone_gains(medic):
    medic.do(GM, harm.damage, "Mara", "Body", 3)
    assert use(medic, "Mend", "Vex, Mara")["Mara"].wounds == {}


def test_the_question_does_not_tell_which_track_of_an_npc_is_hurt(medic):
    medic.npc().do(GM, harm.damage, "Guard", "Mind", 1)
    assert use(medic, "Mend", "Guard").holding("Vex", "Charges").count == 0


def test_the_last_charge_is_told_with_the_state_after_the_healing(medic):
    use(medic.do(GM, harm.damage, "Vex", "Body", 13), "Mend")
    assert medic.asides == "⚠️ That was the last of Vex's Charges."


def test_a_costs_warning_and_the_card_agree_when_the_last_mind_is_healed_back():
    g = equipped("ability Trance: cost 8 Mind roll STR heals Mind 2")
    assert "down" not in use(g, "Trance", dice=[99]).asides


@pytest.mark.parametrize("skill", ["Melee Weapons", "Swords"])
def test_an_ability_rolled_with_a_melee_skill_or_its_specialisation_meets_defend_and_not_dodge(skill):
    lunge = f'ability Lunge: roll "{skill}" vs PD damages Body 1'
    g = Game(mara=f"{MARA}\nSwords 9 Melee Weapons\n{lunge}").fight()
    g.do(V, stances.defend, "Mara").do(V, stances.dodge, "Short").next()
    (mark,) = use(g, "Lunge", "Vex", M, dice=[1]).check.marks
    assert {term.label for term in mark.terms} & {"Defend", "Dodge"} == {"Defend"}

"""First aid (H6)."""

from bot.cards.combat import turn_controls
from bot.rules.campaign import sessions
from bot.rules.checks import focus, saves
from bot.rules.combat import care, movement
from bot.rules.health import dying, harm
from tests.rules.game import GM, Game, M, V, equipped, refused
from tests.rules.helpers import afflict, calm_d12, effect_names, fight_in_a_thread, owed_saves


def test_h6_first_aid_is_a_primary_action_at_short_range_with_the_better_skill():
    g = afflict(equipped("Medicine 9"), "bleeding", "Mara").fight().do(GM, movement.place, "Mara", 2)
    assert not g.turn_card().mover.aid
    with refused("needs Short range"):
        g.do(V, care.aid, "Mara")
    with refused("neither Bleeding nor losing Body"):
        g.do(V, care.aid, "Guard")
    assert g.do(GM, movement.place, "Mara", 1).turn_card().mover.aid
    assert g.do(V, care.aid, "Mara", dice=[39]).terms == [("Medicine", 9), ("INT", 2)]
    assert effect_names(g, "Mara") == []
    assert g.combatant("Vex").primary == "First aid"
    assert g.next().turn_card().mover.owed == ()


def test_h6_it_is_2_harder_on_oneself_and_a_critical_failure_deals_1_body():
    g = afflict(calm_d12(), "bleeding").do(V, care.recover, dice=[9, 1])
    assert g.check.difficulty == 10
    assert g["Vex"].track("Body") == 11
    assert effect_names(g) == ["Bleeding"]
    g = afflict(Game(), "bleeding")
    assert g.do(M, care.aid, "Vex", dice=[11])["Vex"].track("Body") == 12
    assert g.do(M, care.aid, "Vex", dice=[10])["Vex"].track("Body") == 11


def test_the_first_aid_button_leaves_out_whoever_fights_elsewhere():
    g = fight_in_a_thread()
    assert care.patients(g.table, None, g["Tam"]) == []


def test_h6_first_aid_stops_the_loss_for_the_round_and_anothers_critical_success_steadies():
    g = Game(dying=True).do(GM, harm.damage, "Mara", "Body", 12).fight()
    assert g.do(V, care.aid, "Mara", dice=[60]).card().result == "Mara loses no more Body this round."
    assert owed_saves(g.next()) == ["Awake"]
    assert owed_saves(g.next(3))[-1] == "Body"
    g.do(M, saves.roll, stake="Body", dice=[50]).next(2).do(V, care.aid, "Mara", dice=[77])
    assert g["Mara"].track("Body") == -1
    assert g["Mara"].failing == ()


def fumbled_aid():
    """Vex's first aid has cost the dying Mara 1 Body, and Focus can turn it. It is Mara's turn."""
    g = equipped("Medicine 45", dying=True).do(GM, harm.damage, "Mara", "Body", 12).fight()
    return g.do(GM, sessions.set_stress, True).do(V, care.aid, "Mara", dice=[9]).next()


def test_focus_on_first_aid_does_not_wake_a_patient_who_has_passed_out_since():
    mara = fumbled_aid().do(M, saves.roll, dice=[20]).do(V, focus.focus)["Mara"]
    assert mara.track("Body") == -1
    assert mara.unconscious is True


def test_focus_on_first_aid_keeps_a_patient_stable_who_has_become_so_since():
    mara = fumbled_aid().do(M, saves.roll, stake="Body", dice=[90]).do(V, focus.focus)["Mara"]
    assert mara.track("Body") == -1
    assert mara.failing == ()


def test_focus_on_first_aid_does_not_ask_again_at_a_door_that_it_did_not_bring():
    g = fumbled_aid().do(GM, harm.damage, "Mara", "Mind", 99).do(M, dying.answer, "Mara", False)
    assert g.do(V, focus.focus)["Mara"].dying.declined


def test_first_aid_and_an_ability_leave_move_on_the_turn_card():
    g = afflict(equipped("ability Mend: roll WIS heals Body"), "bleeding", "Mara").fight()
    first_row, *_ = turn_controls.on_card(g.turn_card())
    assert [button.label for button in first_row] == ["Attack", "First aid", "Move"]


def test_first_aid_pauses_only_if_mind_could_earn_more():
    def aid(g, dice):
        return g.do(V, care.aid, "Mara", dice=dice).roll

    assert aid(afflict(Game("d12"), "bleeding", "Mara"), [7, 2]).paused
    assert aid(afflict(Game("d12"), "bleeding", "Mara"), [11, 7]).passed
    dying_mara = Game("d12", dying=True).do(GM, harm.damage, "Mara", "Body", 12)
    assert aid(dying_mara, [11, 7]).paused  # A Critical Success would make her stable.

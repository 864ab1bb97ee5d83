"""Items, counters and ammunition: counting, equipping and reloading."""

import pytest

from bot.rules import checks, killswitch
from bot.rules.campaign import sessions
from bot.rules.combat import actions, attacks, encounters, vehicles
from bot.rules.gear import counts, readying
from bot.rules.health import harm
from bot.rules.model.viewer import PUBLIC
from tests.rules.game import AS_GM, GM, GUARD, Game, V, equipped, refused
from tests.rules.situations import PHRASE


def test_t4_an_item_counts_unless_it_is_stowed_or_used_up():
    g = equipped("item Kit: +10 Athletics stowed", "item Chalk: +1 Athletics x1")
    assert g.do(V, checks.check, "Athletics").terms[2:] == [("Chalk", 1)]
    g.do(V, readying.equip, "Kit").do(V, counts.change, "chalk", -1)
    assert g.do(V, checks.check, "Athletics").terms[2:] == [("Kit", 10)]
    with refused("stowed or used up"):
        g.do(V, checks.check, "Athletics", using="Chalk")
    with refused("already in use"):
        g.do(V, readying.equip, "Kit")


def test_t4_a_count_stays_between_0_and_its_maximum():
    g = equipped("counter Charges 2/3", "talent Calm: stress -1")
    assert g.do(V, counts.change, "Charges", 5).notes == "Vex's Charges: 2 → 3/3, its maximum."
    with refused("Vex has 3 Charges, so 4 cannot be taken"):
        g.do(V, counts.change, "Charges", -4)
    with refused("no Charge to take. Did you mean Charges"):
        g.do(V, counts.change, "Charge", -1)
    with refused("Calm has no count"):
        g.do(V, counts.change, "Calm", 1)


def test_t4_the_gm_awards_the_party_and_one_who_cannot_pay_stops_it_for_all():
    g = equipped("counter Credits 500").do(GM, counts.change, "credits", 1000, "party")
    assert g.notes == "Vex's Credits: 500 → 1,500. Mara's credits: 0 → 1,000."
    with refused("Mara has 1,000"):
        g.do(GM, counts.change, "Credits", -1200, "party")
    with refused("Mara is not your character"):
        g.do(V, counts.change, "Credits", 1, "party")
    assert g.holding("Vex", "Credits").count == 1500


def test_t4_counts_refill_when_an_encounter_ends_or_a_session_starts():
    g = equipped(
        "counter Grit 0/2 per encounter", "counter Luck 1/3 per session", "counter Dose 0/1 per rest"
    )

    def held():
        return [g.holding("Vex", name).count for name in ("Grit", "Luck", "Dose")]

    g.do(V, counts.change, "Luck", -2)
    assert g.fight().do(GM, encounters.end).notes.endswith("Vex is back to Grit 2/2.")
    assert held() == [2, 1, 0]
    g.do(GM, sessions.start)
    assert held() == [2, 3, 0]


def test_gear_does_not_bring_its_player_back_up():
    g = equipped("burden Weak: Body -2 x1").do(GM, harm.damage, "Vex", "Body", 99)
    with refused("gear cannot bring them back up"):
        g.do(V, counts.change, "Weak", -1)


def test_t4_in_an_encounter_equipping_is_drawing_and_stowing_is_free():
    g = equipped("armor Vest: PD +2 stowed", "weapon Knife: melee stowed").fight()
    g.do(V, readying.equip, "Vest").do(V, readying.equip, "Rifle", False)
    with refused("already used Reload or draw"):
        g.do(V, readying.draw, "Knife")
    with refused("It is Mara's turn"):
        g.next().do(V, readying.draw, "Knife")


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
def test_t5_a_weapon_uses_its_ammunition_and_reloading_is_a_secondary_action(ruleset):
    g = equipped("weapon Pistol: ranged ammo 1/6", ruleset=ruleset).npc("Dummy", "Body 900")
    options = {"mind": 0} if ruleset == "d12" else {}
    assert "0/6 shots" in g.do(V, attacks.attack, "Dummy", "Pistol", **options).card().details
    with refused("Pistol is empty. Reload"):
        g.do(V, attacks.attack, "Dummy", "Pistol")
    assert g.fight().turn_card().mover.empty == "Pistol"
    assert g.do(V, readying.reload).notes == "Vex reloads Pistol: 6 shots."
    assert g.turn_card().budget == "You can still act and move. So far: reload or draw a weapon."
    with refused("no weapon that needs reloading"):
        g.do(V, readying.reload)


def test_t5_a_counted_weapon_is_used_up_a_stowed_one_is_drawn_first_and_hit_adds():
    g = Game(vex="STR 5, weapon Dart: ranged x1, weapon Knife: melee hit +10 stowed").npc(sheet="Body 900")
    assert "0 left" in g.do(V, attacks.attack, "Guard").card().details
    assert g.do(V, attacks.attack, "Guard").check.weapon.name == "Unarmed Combat"
    for name, why in (("Dart", "no Dart left"), ("Knife", "Knife is stowed")):
        with refused(why):
            g.do(V, attacks.attack, "Guard", name)
    assert g.do(V, readying.draw, "kni").do(V, attacks.attack, "Guard").terms[-1] == ("Knife", 10)


def test_t5_typed_words_really_reload_and_a_vehicles_gun_keeps_its_own_shots():
    g = Game().npc("Van", "Body 9, weapon Gun: ranged ammo 1", kind="vehicle").do(V, vehicles.board, "Van")
    assert g.fight().do(V, attacks.attack, "Guard", "Gun").holding("Van", "Gun").empty
    assert not g.do(V, actions.other, "reload").holding("Van", "Gun").empty


def test_an_npcs_ammunition_is_the_gms_and_the_kill_switch_needs_none():
    g = equipped("weapon Bow: ranged ammo 0/1").gather().npc(sheet=f"{GUARD}, weapon Gun: ranged ammo 1")
    g.do(GM, attacks.attack, "Vex", "Gun", character="Guard")
    assert [len(g.card(viewer).details) for viewer in (PUBLIC, AS_GM)] == [1, 2]
    assert g.card().empty is None
    g.do(V, killswitch.choose, PHRASE).do(V, killswitch.say, PHRASE)
    assert g.do(V, attacks.attack, "Guard", "Bow").roll.passed


def test_t4_a_count_above_its_maximum_loses_only_what_is_taken():
    g = equipped("counter Shield 6/3")
    assert g.do(V, counts.change, "Shield", -1).notes == "Vex's Shield: 6 → 5/3."
    assert g.do(V, counts.change, "Shield", 1).holding("Vex", "Shield").count == 5

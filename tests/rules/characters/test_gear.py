import pytest

from bot.formats import sheets
from bot.rules import checks, killswitch
from bot.rules.campaign import sessions
from bot.rules.combat import actions, attacks, encounters, vehicles
from bot.rules.engine import targets
from bot.rules.gear import counts, readying
from bot.rules.health import harm
from bot.rules.model.viewer import PUBLIC
from tests.rules.game import AS_GM, GM, GUARD, Game, M, T, V, equipped, refused
from tests.rules.helpers import give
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


def test_t4_what_is_given_arrives_stowed_if_it_has_a_modifier_and_joins_its_like():
    g = equipped("armor Vest: PD +2", "item Medkit x3", "counter Credits 5/9 per rest")
    assert give(g, V, "Vest", "Mara").holding("Mara", "Vest").stowed
    assert (g.holding("Vex", "Vest"), g["Vex"].derived("PD"), g["Mara"].derived("PD")) == (None, 7, 8)
    give(give(g, V, "Medkit", "Mara"), V, "Medkit", "Mara", 2)
    assert (g.holding("Vex", "Medkit"), g.holding("Mara", "Medkit").count) == (None, 3)
    assert not g.holding("Mara", "Medkit").stowed
    with refused("Vex has 5 Credits, and not 6"):
        give(g, V, "Credits", "Mara", 6)
    give(g, V, "Credits", "Mara", 5)
    assert (g.holding("Vex", "Credits").count, g.holding("Mara", "Credits").maximum) == (0, None)


def test_a_gift_never_overwrites_and_leaves_both_sheets_readable():
    g = equipped(
        "Slings 9 Ranged Weapons",
        "weapon Axe: Slings 1d6",
        "item Wand 2/3 per rest",
        "item Cell x2",
        "ability Zap: cost 1 Cell",
        "stat Luck 1",
        "item Coin: +1 Luck",
        "talent Calm: stress -1",
    )
    give(g, V, "Axe", "Mara")
    assert [(w.name, w.skill) for w in attacks.armoury(g.table, g["Mara"])][1] == ("Axe 2", "Ranged Weapons")
    assert give(g, V, "Wand", "Mara").holding("Mara", "Wand").maximum == 3
    assert give(g, V, "Cell", "Mara", 2).holding("Vex", "Cell").count == 0
    with refused("Mara cannot take Coin.*Luck"):
        give(g, V, "Coin", "Mara")
    with refused("no item of Vex's called"):
        give(g, V, "Calm", "Mara")
    for name in ("Vex", "Mara"):
        assert sheets.read_text(sheets.write(g[name].profile)).sheet == g[name].sheet


def test_a_stash_holds_things_and_what_an_npc_holds_stays_the_gms(g):
    g.npc("Stash", "Body 5, counter Credits 90", kind="object").do(V, counts.change, "Credits", 10)
    assert give(g, V, "Credits", "Stash", 10).notes == "Vex gives 10 Credits to Stash."
    with refused("Stash is not your character"):
        give(g, V, "Credits", "Vex", character="Stash")
    assert not g.do(GM, counts.change, "Credits", -1, "Stash").heard_by(V)
    assert give(g, GM, "Credits", "Mara", 99, character="Stash").holding("Mara", "Credits").count == 99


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
    assert "Ammo 0/6" in g.do(V, attacks.attack, "Dummy", "Pistol", **options).card().details
    with refused("Pistol is empty. Reload"):
        g.do(V, attacks.attack, "Dummy", "Pistol")
    assert g.fight().board().mover.empty == "Pistol"
    assert g.do(V, readying.reload).notes == "Vex reloads Pistol: ammo 6/6."
    assert g.board().budget == "Primary: free · Secondary: Reload or draw a weapon"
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


def test_g2_a_list_is_names_families_party_or_npcs(g):
    g.npc(count=2).npc("Lurker", hidden=True).npc(hidden=True).pc(T, '"Tam, the Bold"', "STR 1")

    def found(text, user=V):
        return [who.name for who in targets.find(g.play(user), text)]

    assert found("guard, Mara,") == ["Guard 1", "Guard 2", "Mara"]
    assert found("npcs") == ["Guard 1", "Guard 2"]
    assert found("NPCs", GM) == ["Guard 1", "Guard 2", "Lurker", "Guard 3"]
    assert found(f"tam, the bold, <@{M}> vex, party") == ["Tam, the Bold", "Mara", "Vex"]
    with refused("no character called “Lurker”"):
        found("Vex, Lurker")
    with refused("Nobody can be called “Party”"):
        g.pc(T, "Party", "STR 1")

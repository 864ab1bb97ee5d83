"""Giving items and counters to another character."""

from bot.formats import sheets
from bot.formats.changes import changed
from bot.rules.campaign import editing
from bot.rules.combat import attacks
from bot.rules.gear import counts, rewards, stash
from bot.rules.model.abilities import Use
from bot.rules.model.stats import Track
from bot.rules.model.traits import TraitKind
from tests.rules.game import GM, M, V, equipped, refused
from tests.rules.helpers import give, sheet_line


def test_a_gms_gift_appears_and_the_player_is_told(packed):
    give(packed, GM, "Lantern", "Mara", 2)
    assert sheet_line(packed, "Lantern", "Mara") == "item Lantern x2"
    assert "Mara gets 2 Lantern." in packed.heard_by(M)


def test_a_gms_gift_may_have_its_count_in_its_name(packed):
    assert sheet_line(give(packed, GM, "Potion x3", "Mara"), "Potion", "Mara") == "item Potion x3"


def test_a_gms_gift_that_is_a_line_of_a_sheet_makes_no_plain_item(packed):
    with refused("only a plain item"):
        give(packed, GM, "Sword: melee 2d6", "Mara")


def test_a_gm_is_asked_before_a_plain_item_takes_the_name_of_an_npcs_weapon(packed):
    give(packed.npc(), GM, "Baton", "Mara", answer="Take it from Guard")
    assert "Baton" in [weapon.name for weapon in packed["Mara"].sheet.weapons]


def test_a_gms_gift_joins_what_is_there(packed):
    assert sheet_line(give(packed, GM, "rope", "Vex"), "Rope") == 'item Rope: +10 Athletics x2 "Frayed"'
    assert (
        sheet_line(give(packed, GM, "Credit", "Vex", 50, answer="Credits"), "Credits")
        == "counter Credits 550"
    )


def test_a_gms_gift_does_not_double_a_weapon_that_is_not_counted(packed):
    with refused("Vex has Pistol already"):
        give(packed, GM, "Pistol", "Vex")


def test_a_gms_gift_to_an_npc_is_told_to_no_player(packed):
    assert give(packed.npc(), GM, "Key", "Guard").heard_by(V) == ""


def test_on_an_npcs_turn_the_gm_gives_what_it_has_and_anything_else_appears(packed):
    give(give(packed.fight().next(2), GM, "Baton", "Vex"), GM, "Lantern", "Guard")
    assert [entry.name for entry in (*packed["Guard"].sheet.weapons, *packed["Guard"].sheet.all_traits)] == [
        "Lantern"
    ]


def test_a_player_cannot_give_what_they_lack(packed):
    with refused("no item of Vex's called"):
        give(packed, V, "Lantern", "Mara")


def test_a_near_miss_in_a_gift_is_asked_about(packed):
    assert give(packed, V, "Mdekit", "Mara", answer="Medkit").holding("Mara", "Medkit").count == 1


def test_giving_to_oneself_names_the_way_out_for_a_gm(packed):
    with refused("leave the character option out"):
        give(packed, GM, "Lantern", "Vex", character="Vex")


def test_t4_what_is_given_arrives_stowed_if_it_has_a_modifier_and_joins_its_like():
    g = equipped("armor Vest: PD +2", "item Medkit x3", "counter Credits 5/9 per rest")
    assert give(g, V, "Vest", "Mara").holding("Mara", "Vest").stowed
    assert g.holding("Vex", "Vest") is None
    assert g["Vex"].derived("PD") == 7
    assert g["Mara"].derived("PD") == 8
    give(give(g, V, "Medkit", "Mara"), V, "Medkit", "Mara", 2)
    assert g.holding("Vex", "Medkit") is None
    assert g.holding("Mara", "Medkit").count == 3
    assert not g.holding("Mara", "Medkit").stowed
    with refused("Vex has 5 Credits, and not 6"):
        give(g, V, "Credits", "Mara", 6)
    give(g, V, "Credits", "Mara", 5)
    assert g.holding("Vex", "Credits").count == 0
    assert g.holding("Mara", "Credits").maximum is None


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


def test_t4_a_gift_with_other_words_is_another_thing_and_its_words_are_kept():
    g = equipped('item Map: "north"', 'item Key: "the vault"')
    g.do(M, editing.change, None, lambda sheet: changed('item Map: "south", item Key', sheet))
    give(give(g, V, "Map", "Mara"), V, "Key", "Mara")
    held = [(t.name, t.count, t.text) for t in g["Mara"].sheet.other_traits]
    assert held == [("Map", None, "south"), ("Key", 2, "the vault"), ("Map 2", None, "north")]


def test_t4_gifts_that_got_a_number_share_a_stack():
    g = equipped("item Axe x3")
    for _ in range(3):
        give(g, V, "Axe", "Mara")
    assert [(t.name, t.count) for t in g["Mara"].sheet.other_traits] == [("Axe 2", 3)]


def test_a_gift_does_not_tell_the_table_what_an_npc_holds():
    g = equipped("item Key", "counter Credits 5")
    g.npc("Guard", "Body 5\nitem Key: +1 Charm\ncounter CREDITS 1")
    assert give(g, V, "Key", "Guard").notes == "Vex gives Key to Guard."
    assert give(g, V, "Credits", "Guard").notes == "Vex gives 1 Credits to Guard."
    assert g.holding("Guard", "Key 2")


def test_a_gift_that_gets_a_number_says_so_apart_from_its_count():
    g = equipped("item Tonic x4").do(M, editing.change, None, lambda s: changed("item Tonic: +1 Charm", s))
    apart = "Mara has a different Tonic already, so the new one is listed as “Tonic 2”."
    assert give(g, V, "Tonic", "Mara", 2).notes == f"Vex gives 2 Tonic to Mara. {apart}"
    g.do(V, stash.put, "Tonic", 2).do(M, stash.take, "Tonic", None, 2)
    assert g.notes == f"Mara gets 2 Tonic from the stash. {apart}"
    g.do(GM, rewards.give_new, "Tonic", TraitKind.ITEM, 2, [g["Mara"].id], use=Use(heals=Track.BODY))
    assert g.notes == f"Mara gets 2 Tonic. {apart.replace('2', '3')}"
    assert give(g, M, "Tonic 2", "Vex", 3).notes == "Mara gives Tonic 2 × 3 to Vex."

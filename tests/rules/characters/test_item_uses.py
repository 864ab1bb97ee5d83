"""Using items, reloading from supplies, and what lasts until a long rest or the end of a turn."""

import pytest

from bot.rules.combat import abilities, encounters, rests
from bot.rules.gear import counts, giving, readying, stash
from bot.rules.health import harm
from bot.rules.model.stats import Track
from tests.rules.game import GM, V, asked, equipped, refused

FLASK = "item Flask: x3 use gives Brave (PD +2) until next turn ends"


def test_a_use_spends_one_and_in_a_fight_takes_the_action():
    g = equipped("item Stim: x2 use heals Body 1d6")
    with asked("would heal nothing"):
        g.do(V, abilities.use_item, "Stim")
    g.do(GM, harm.damage, g["Mara"].id, Track.BODY, 6).fight()
    g.do(V, abilities.use_item, "Stim", None, "Mara", dice=[4])
    assert "Vex uses Stim on Mara, and has 1 left." in g.notes
    assert g["Mara"].wounds == {Track.BODY: 2}
    assert g.turn_card().budget == "You can still move. So far: item."
    with refused("once a round"):
        g.do(V, abilities.use_item, "Stim", None, "Mara")


def test_an_item_with_no_count_is_gone_once_used():
    g = equipped("item Salts: use gives Awake", "item Stim: x0 use heals Body 1")
    assert g.do(V, abilities.use_item, "Salts").holding("Vex", "Salts") is None
    with refused("no Stim left"):
        g.do(V, abilities.use_item, "Stim")


def test_an_effect_lasts_to_the_end_of_its_bearers_next_turn():
    g = equipped(FLASK).fight().do(V, abilities.use_item, "Flask", None, "Vex, Mara")
    bearers = []
    for _ in range(4):
        g.next()
        bearers.append([name for name in ("Vex", "Mara") if g[name].effects])
    assert bearers == [["Vex", "Mara"], ["Vex"], ["Vex"], []]


def test_such_an_effect_is_renewed_and_ends_with_the_encounter():
    g = equipped(FLASK).fight().do(V, abilities.use_item, "Flask").next(3)
    g.do(V, abilities.use_item, "Flask").next()
    assert [effect.name for effect in g["Vex"].effects] == ["Brave"]
    assert not g.do(GM, encounters.end)["Vex"].effects


def test_reloading_spends_its_supply():
    g = equipped("weapon Gun: ranged 1d6 ammo 0/6 reloads with Cells")
    with refused("reloads with Cells, and Vex has none"):
        g.do(V, readying.reload)
    g.do(V, counts.change, "Cells", 2).do(V, readying.reload)
    assert (g.holding("Vex", "Gun").fired, g.holding("Vex", "Cells").count) == (0, 1)


def test_a_count_can_wait_for_a_long_rest():
    g = equipped("counter Omens 0/2 per long rest")
    assert g.do(GM, rests.rest, False).holding("Vex", "Omens").count == 0
    assert g.do(GM, rests.rest, True).holding("Vex", "Omens").count == 2


def test_an_item_that_helps_is_spent_once_for_each_target():
    g = equipped("item Stim: x3 use heals Body 2").do(GM, harm.damage, "Mara", Track.BODY, 6)
    with asked("Vex has no Body to regain, so Stim would be wasted on them"):
        g.do(V, abilities.use_item, "Stim", None, "party")
    g.do(GM, harm.damage, "Vex", Track.BODY, 6).do(V, abilities.use_item, "Stim", None, "party")
    assert "Vex uses 2 Stim on Vex and Mara, and has 1 left." in g.notes
    assert g["Vex"].wounds == g["Mara"].wounds == {Track.BODY: 4}
    with refused("That takes 2 Stim, one for each, and Vex has 1"):
        g.do(V, abilities.use_item, "Stim", None, "party")


def test_one_grenade_hits_all_of_its_targets():
    g = equipped("item Grenade: x2 use damages Body 2").npc()
    g.do(V, abilities.use_item, "Grenade", None, "Guard, Mara")
    assert g.holding("Vex", "Grenade").count == 1
    assert g["Guard"].wounds == g["Mara"].wounds == {Track.BODY: 2}


@pytest.mark.parametrize(
    "move",
    [
        (abilities.use_item, "Charm"),
        (abilities.activate, "Burn"),
        (giving.give, "Charm", "Mara"),
        (stash.put, "Charm"),
        (counts.change, "Charm", -1),
        (readying.equip, "Charm", False),
    ],
)
def test_parting_with_an_item_says_what_becomes_of_a_track(move):
    g = equipped("item Charm: Body +5 x1", "ability Burn: cost 1 Charm")
    most = g["Vex"].maximum(Track.BODY) - 5
    g.do(GM, harm.damage, "Vex", Track.BODY, 2).do(V, *move)
    assert g.notes.endswith(f"Vex's maximum Body falls to {most}: Body {most - 2}/{most}.")


def test_a_track_that_gear_raises_is_told_and_an_npcs_only_to_the_gm(g):
    g.npc("Guard", "Body 5\nitem Charm: Body +5 stowed").do(GM, readying.equip, "Charm", True, "Guard")
    assert "Guard's maximum Body rises to 10: Body 10/10." in g.notes
    assert "Body" not in g.heard_by(V)

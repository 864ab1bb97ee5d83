"""What becomes of a hurt character when a track's maximum changes."""

import pytest

from bot.formats import sheets
from bot.rules.campaign import editing
from bot.rules.combat import abilities, encounters, rests
from bot.rules.gear import counts, giving, readying
from bot.rules.health import effects, harm
from bot.rules.model.harm import Until
from tests.rules.game import AS_GM, GM, GUARD, Game, V, equipped
from tests.rules.helpers import changing


def body(g, name="Vex"):
    return g[name].track("Body"), g[name].maximum("Body")


def plated(*lines, **house):
    """Give a game in which Vex is at Body 4/17, of which 5 comes from Plate."""
    return equipped("item Plate: Body +5 x1", *lines, **house).do(GM, harm.damage, "Vex", "Body", 13)


def stow(g):
    return g.do(V, readying.equip, "Plate", False)


def equip(g):
    return g.do(V, readying.equip, "Plate")


def boost(g, amount, name="Vigour", rounds=None, target="Vex", **options):
    return g.do(GM, effects.add, target, name, rounds, {}, changing(f"Body {amount:+}"), **options)


LOSSES = {
    "stowing": stow,
    "giving": lambda g: g.do(V, giving.give, "Plate", "Mara"),
    "using up": lambda g: g.do(V, counts.change, "Plate", -1),
    "paying": lambda g: g.do(V, abilities.activate, "Shed"),
    "an effect": lambda g: boost(g, -5, "Withered"),
    "an ability": lambda g: g.do(V, abilities.activate, "Wilt"),
    "an edit": lambda g: g.do(GM, editing.edit, "Vex", sheets.read_text("Body 12")),
}


@pytest.mark.parametrize("house", [{}, {"dying": True}, {"ruleset": "d12"}])
@pytest.mark.parametrize("loss", LOSSES)
def test_someone_who_was_up_stays_at_1_and_the_card_says_so(loss, house):
    g = LOSSES[loss](plated("ability Shed: cost 1 Plate", "ability Wilt: gives Withered (Body -5)", **house))
    assert body(g) == (1, 12)
    assert g["Vex"].dying is None
    assert g.notes.count("Vex's maximum Body falls to 12, and they stay up: Body 1/12.") == 1
    assert "down" not in g.notes + g.asides


def test_raising_the_maximum_again_gives_back_no_more_than_they_had():
    g = plated()
    assert [body(step(g)) for step in (stow, equip, stow, equip)] == [(1, 12), (4, 17), (1, 12), (4, 17)]
    assert g["Vex"].set_aside == {}


def test_a_maximum_that_rises_in_steps_gives_back_no_more():
    g = stow(plated())
    assert [body(boost(g, amount)) for amount in (1, 3, 5)] == [(1, 13), (2, 15), (4, 17)]


def test_healing_and_damage_in_between_both_count():
    g = stow(plated()).do(GM, harm.heal, "Vex", "Body", 5).do(GM, harm.damage, "Vex", "Body", 2)
    assert body(equip(g)) == (7, 17)


@pytest.mark.parametrize(
    "healing", [(harm.heal_fully, "Vex"), (harm.heal, "Vex", "Body", 99), (rests.rest, True)]
)
def test_a_track_that_is_healed_to_its_maximum_has_no_wounds_left(healing):
    assert body(equip(stow(plated()).do(GM, *healing))) == (17, 17)


def test_nothing_is_said_if_the_wounds_fit():
    g = stow(plated().do(GM, harm.heal, "Vex", "Body", 2))
    assert body(g) == (1, 12)
    assert "stay up" not in g.notes


def test_someone_who_was_down_stays_down():
    g = plated().do(GM, harm.damage, "Vex", "Body", 4)
    assert boost(g, -5)["Vex"].down


def test_someone_who_is_dying_is_no_nearer_to_deaths_door():
    g = boost(plated(dying=True).do(GM, harm.damage, "Vex", "Body", 5), -5)
    assert body(g) == (-1, 12)


def test_damage_after_the_maximum_has_fallen_still_brings_them_down():
    assert stow(plated()).do(GM, harm.damage, "Vex", "Body", 1)["Vex"].down


def test_an_effect_that_runs_out_costs_no_turn(f):
    boost(f, 5, rounds=1).do(GM, harm.damage, "Vex", "Body", 13).next(3)
    assert f.turn == "Vex"
    assert body(f) == (1, 12)
    assert f.notes.index("Vigour ends") < f.notes.index("stay up")


def test_an_effect_that_ends_with_the_encounter_leaves_them_up(f):
    boost(f, 5, until=Until.ENCOUNTER).do(GM, harm.damage, "Vex", "Body", 13)
    assert body(f.do(GM, encounters.end)) == (1, 12)


def test_only_the_gm_is_told_of_an_npcs_maximum():
    g = Game().npc(sheet=GUARD).do(GM, harm.damage, "Guard", "Body", 8)
    boost(g, -5, target="Guard")
    assert "Body 1/5" in g.outcome.entry.read_by(AS_GM)
    assert "1/5" not in g.heard_by(V)


def test_a_rests_numbers_add_up_when_an_effect_on_the_maximum_ends(g):
    boost(g, -2, "Weak", until=Until.REST).do(GM, harm.damage, "Vex", "Body", 8).do(
        GM, rests.rest, True, "Vex"
    )
    assert "Body 12/12 (+10).\n↳ Body: +2 as the maximum changed, +8 from the rest" in g.notes


def test_a_rest_gives_the_numbers_after_its_refills():
    g = equipped("item Tonic: Body +2 0/1 per rest").do(GM, harm.damage, "Vex", "Body", 3)
    assert "Body 14/14 (+5).\n↳ Body: +2 as" in g.do(GM, rests.rest, True, "Vex").notes


def test_an_ability_that_heals_and_raises_the_maximum_gives_the_numbers_after_both():
    g = equipped("ability Surge: heals Body 2 gives Vigour (Body +5)").do(GM, harm.damage, "Vex", "Body", 6)
    assert "Vex is healed by 2: Body 13/17." in g.do(V, abilities.activate, "Surge").notes

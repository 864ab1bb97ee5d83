"""Short and long rests (H4)."""

import pytest

from bot.rules import killswitch
from bot.rules.campaign import characters, sessions, tables, waits
from bot.rules.combat import care, encounters, joining, rests
from bot.rules.health import effects, harm
from bot.rules.model.events import RestOffered
from bot.rules.model.harm import Until
from bot.rules.model.values import replace
from bot.rules.model.viewer import PUBLIC
from tests.rules.game import CHANNEL, GM, THREAD, Game, M, V, equipped, refused
from tests.rules.helpers import afflict
from tests.rules.situations import PHRASE


def wounded(g, *amounts, who="Vex"):
    for track, amount in zip(("Body", "Mind", "Soul"), amounts, strict=True):
        g.do(GM, harm.damage, who, track, amount)
    return g


def tracks(g, who="Vex"):
    return [g[who].track(track) for track in ("Body", "Mind", "Soul")]


def test_h4_a_short_d12_rest_rolls_end_wis_and_wll_and_never_pauses_takes_or_overfills(d12):
    wounded(d12, 9, 5, 1).do(GM, rests.rest, False, "Vex", dice=[9, 9, 7, 1, 1, 9, 9])
    assert tracks(d12) == [5, 3, 6]
    assert d12.table.checks == {}
    assert d12.notes.endswith(
        "Vex: Body 5/12 (+2), Mind 3/8 (+0), Soul 6/6 (+1).\n"
        "↳ Body: 🎲 9✓ 9✓ 7 = 2 successes · Mind: 🎲 1✗ 1✗ = −2 successes, counted as 0 · "
        "Soul: 🎲 9✓ 9✓ = 2 successes"
    )


def test_h4_a_long_d12_rest_adds_the_stats_and_brings_a_track_back_down(d12):
    wounded(d12, 9, 0, 5)
    vex = replace(d12["Vex"], wounds=d12["Vex"].wounds | {"Mind": -2})
    d12.table = replace(d12.table, characters=d12.table.characters | {vex.id: vex})
    assert tracks(d12.do(GM, rests.rest, False, "Vex", dice=[2] * 7))[1] == 10
    assert tracks(d12.do(GM, rests.rest, True, "Vex", dice=[9, 2, 2, 9, 9, 1, 1])) == [7, 8, 3]
    assert "Body: 🎲 9✓ 2 2 = 1 success, + 3 for a long rest" in d12.notes


def test_h4_in_d100_a_short_rest_is_1d6_for_each_wounded_track_and_a_long_one_all():
    g = wounded(wounded(Game(dying=True), 14, 0, 2), 0, 4, 0, who="Mara")
    g.do(GM, rests.rest, False, dice=[1, 6, 3])
    assert tracks(g) == [-1, 8, 6]
    assert tracks(g, "Mara") == [11, 6, 7]
    assert len(g.dice.rolled) == 3
    assert tracks(g.do(GM, rests.rest, True)) == [12, 8, 6]
    assert g["Vex"].dying is None
    assert g.dice.rolled == []


def test_h4_either_rest_refills_counts_and_a_long_one_ends_what_lasts_until_then():
    g = equipped("counter Dose 0/2 per rest").do(GM, effects.add, "Vex", "Limp", None, {}, until=Until.REST)
    assert g.do(GM, rests.rest, False).holding("Vex", "Dose").count == 2
    assert len(g["Vex"].effects) == 1
    assert "Limp ends on Vex" in g.do(GM, rests.rest, True).notes


def test_h4_nobody_rests_while_dead_in_an_encounter_or_in_their_last_scene(g):
    wounded(wounded(g, 3, 0, 0), 3, 0, 0, who="Mara").at(THREAD).do(GM, encounters.start).do(V, joining.join)
    assert "Vex is in an encounter, and does not rest" in g.at(CHANNEL).do(GM, rests.rest, True).notes
    assert tracks(g)[0] == 9
    assert tracks(g, "Mara")[0] == 11
    g.do(M, killswitch.choose, PHRASE).do(M, killswitch.say, PHRASE)
    with refused("Mara is in a Kill Switch scene"):
        g.do(GM, rests.rest, True, "Mara")
    with refused("Vex is dead"):
        g.do(GM, characters.fate, "Vex", True).do(GM, rests.rest, True, "Vex")


def test_a_session_offers_a_rest_when_anyone_is_hurt_and_the_offer_is_taken_once(g):
    assert not g.do(GM, sessions.start).reported(RestOffered)
    (offer,) = wounded(g, 9, 0, 0).do(GM, sessions.start).reported(RestOffered)
    g.do(GM, rests.rest, False, None, offer.id)
    with refused("There has been a rest since"):
        g.do(GM, rests.rest, False, None, offer.id)


def test_an_npcs_rest_shows_no_number(g):
    g.npc().do(GM, harm.damage, "Guard", "Body", 9).do(GM, rests.rest, False, "npcs", dice=[2])
    assert g.heard_by(V) == "☕ A short rest. Guard rests: badly hurt."


def test_h4_a_rest_of_the_party_takes_its_companions(g):
    g.pc(V, "Hound", "STR 2, END 2").do(V, characters.use, "Vex").do(GM, harm.damage, "Hound", "Body", 3)
    hound = replace(g["Hound"], companion=True)
    g.table = replace(g.table, characters=g.table.characters | {hound.id: hound})
    assert g.do(GM, sessions.start).reported(RestOffered)
    assert "Hound: Body 4/4 (+3)." in g.do(GM, rests.rest, True).notes


def test_a_rest_does_not_tell_of_a_fight_in_a_private_thread(g):
    g.at(THREAD).do(GM, tables.seclude).do(GM, encounters.start).do(V, joining.join)
    assert "Vex is in an encounter" in g.do(GM, rests.rest, True).notes
    assert "Vex is elsewhere, and does not rest" in g.at(CHANNEL).do(GM, rests.rest, True).notes


def test_a_sheet_with_too_large_a_pool_does_not_stop_the_partys_rest():
    g = Game("d12", mara="END 61, WIS 2, WLL 2").do(GM, harm.damage, "Vex", "Body", 1)
    g.do(GM, rests.rest, True)
    assert not g["Vex"].wounds


@pytest.mark.parametrize("move", [lambda play: rests.rest(play, False, "Vex"), sessions.end])
def test_a_rest_or_a_sessions_end_asks_about_a_paused_roll_and_keeps_its_dice(move):
    g = afflict(Game("d12"), "bleeding", "Mara").do(V, care.aid, "Mara", dice=[7, 2])
    g.do(GM, move, answer="Keep the dice and go on")
    assert not any(wait.paused for wait in waits.waits(g.table))
    assert "Failure" in g.outcome.entry.read_by(PUBLIC)

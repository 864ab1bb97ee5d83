"""The surprise roll before round 1 (E12)."""

import pytest

from bot.rules.checks import free_rolls
from bot.rules.combat import surprise, turn_taking
from bot.rules.health import harm
from tests.rules.game import GM, V, refused


@pytest.mark.parametrize(("die", "first"), [(52, ["Vex", "Mara", "Vex"]), (51, ["Vex", "Mara", "Guard"])])
def test_e12_surprise_is_the_lowest_stealth_against_the_highest_md(g, die, first):
    g.gather().npc().npc("Owl", "PER 5, Initiative 1").do(GM, surprise.roll, "players", dice=[die])
    assert g.check.seats[0].who.name == "Mara"
    assert g.check.difficulty == 55
    assert g.do(GM, turn_taking.begin).order(3) == first


def test_e12_surprise_is_rolled_once_and_only_at_the_start(g):
    g.gather().npc().do(GM, surprise.roll, "npcs", dice=[99])
    with refused("once, before round 1"):
        g.do(GM, surprise.roll, "npcs")
    assert g.do(GM, turn_taking.begin).order(2) == ["Guard", "Vex"]


def test_e12_in_d12_the_success_number_is_the_md(d12):
    d12.gather().npc().do(GM, surprise.roll, "players", dice=[3, 2])
    assert d12.check.difficulty == 3
    assert d12.do(GM, turn_taking.begin).order(3) == ["Vex", "Mara", "Vex"]


def test_e12_surprise_needs_someone_standing_on_each_side(g):
    g.gather().npc("Crate", kind="object").npc().do(GM, harm.damage, "Guard", "Body", 99)
    for side in ("players", "npcs"):
        with refused("someone on each side"):
            g.do(GM, surprise.roll, side)


def test_e12_round_one_settles_a_paused_surprise_and_puts_it_away(d12):
    d12.gather().npc().do(GM, surprise.roll, "players", dice=[7, 7])
    assert d12.roll.paused
    d12.do(GM, turn_taking.begin)
    assert d12.roll.mind == 0
    assert d12.encounter.surprised == "npcs"
    assert d12.table.checks == {}


def test_e12_the_players_do_not_hear_of_the_npcs_failed_surprise(g):
    assert g.gather().npc().do(GM, surprise.roll, "npcs", dice=[1]).heard_by(V) == ""
    assert g.check.private is True
    assert g.check.secret is False
    assert g.encounter.surprised is None
    check = g.do(GM, free_rolls.reveal).check
    assert check.private is False
    assert check.secret is False

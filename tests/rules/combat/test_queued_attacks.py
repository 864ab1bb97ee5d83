"""Attacks that a player queues for their next turn."""

import pytest

from bot.rules import killswitch
from bot.rules.campaign import npcs, waiting
from bot.rules.checks import saves
from bot.rules.combat import encounters, movement, queueing, turn_taking
from bot.rules.health import conditions, harm
from bot.rules.model.encounter import Queued
from tests.rules.game import GM, Game, M, V, equipped, refused
from tests.rules.helpers import GRENADE, kill, queued, squad
from tests.rules.situations import PHRASE


def test_a_queued_attack_is_private_and_is_made_once_when_its_turn_comes():
    g = queued(reason="for the docks")
    assert g.heard_by(V) == ""
    assert g.heard_by(M) == "Mara will attack Guard when their turn comes."
    g.do(V, turn_taking.end_turn, dice=[90, 2, 2])
    assert g.check.caller == M
    assert g.card().seats[0].quote == "“for the docks”"
    assert g["Guard"].track("Body") == 6
    assert g.turn == "Mara"
    assert g.combatant("Mara").primary == "attack"
    assert g.next(3)["Guard"].track("Body") == 6


def test_a_queued_d12_attack_never_pauses():
    g = queued(Game("d12")).do(V, turn_taking.end_turn, dice=[5] * 7)
    assert g.roll.paused is False
    assert g["Mara"].wounds == {}


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ((GM, movement.place, "Guard", 3), "Guard is at Long range, where Axe cannot be used."),
        ((GM, harm.damage, "Guard", "Body", 99), "Guard is down by now."),
        ((GM, encounters.remove, "Guard"), "Guard is not in this encounter."),
        ((V, killswitch.say, PHRASE), "A Kill Switch was said"),
    ],
)
def test_one_that_is_no_longer_allowed_is_not_made_even_on_the_gms_move_and_says_why(change, why):
    g = queued().do(V, killswitch.choose, PHRASE).do(*change).next()
    assert f"Mara's queued attack is not made. {why}" in g.heard_by(M)
    assert g.dice.rolled == []
    assert g.combatant("Mara").primary is None
    assert g.combatant("Mara").queued is None


def test_it_follows_any_saves_whether_they_are_tapped_or_skipped():
    for move in ((M, saves.roll), (GM, waiting.skip)):
        g = queued().do(GM, conditions.add, "Mara", "bleeding").next()
        assert g.combatant("Mara").queued
        assert g.do(*move, dice=[1, 90, 2, 2])["Guard"].track("Body") == 6


def test_it_can_be_taken_back_and_what_no_turn_could_allow_is_refused_at_once():
    assert not queued().do(M, queueing.cancel).next().dice.rolled
    with refused("no weapon or skill called"):
        queued(weapon="Bazooka")
    assert Game().fight().do(V, queueing.queue, "Guard", Queued(())).combatant("Vex").primary == "attack"


def test_a_group_queues_no_attack():
    with refused("Only a player's character"):
        squad().do(GM, queueing.queue, "Vex", Queued(()))


def test_a_queued_area_attack_is_made_on_those_who_are_left():
    g = equipped(GRENADE).gather().npc(count=5).do(GM, turn_taking.begin).next()
    g.do(V, queueing.queue, "Guard", Queued(())).do(GM, npcs.remove, "Guard 1")
    kill(g.do(GM, encounters.remove, "Guard 2"), "Guard 3").next(3)
    assert [who.name for who in g.check.others] == ["Guard 4", "Guard 5"]

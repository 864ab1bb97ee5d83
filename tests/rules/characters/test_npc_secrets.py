"""What players may not learn, and how it is revealed."""

import pytest

from bot.cards.checks.views import odds
from bot.rules import checks
from bot.rules.campaign import npcs, sessions, waits
from bot.rules.checks import assists, contests, focus, free_rolls
from bot.rules.combat import actions, attacks, surprise, turn_taking
from bot.rules.health import effects, lapses
from bot.rules.model.events import Thrown
from bot.rules.model.facts.health import LapsedUnseen
from bot.rules.model.values import RuleError
from tests.rules.game import GM, GUARD, Game, M, T, V, refused
from tests.rules.situations import throw_of


@pytest.fixture
def haunted(g):
    return g.npc("Ghost", hidden=True)


def test_an_attack_on_a_hidden_npc_is_private(haunted):
    haunted.do(GM, attacks.attack, "Ghost", character="Vex", dice=[90, 1, 1, 1])
    assert (haunted.check.private, haunted.heard_by(V), haunted.table.session.tallies) == (True, "", {})


def test_a_hidden_npcs_hit_shows_the_wound_and_not_the_attacker(haunted):
    haunted.do(GM, attacks.attack, "Vex", character="Ghost", dice=[90, 4])
    assert haunted.check.private
    assert "Vex" in haunted.heard_by(M)
    assert "Ghost" not in haunted.heard_by(M)


def test_a_hidden_npcs_check_is_private_until_the_npc_is_revealed(haunted):
    assert haunted.do(GM, checks.check, "STR", character="Ghost").check.private
    with refused("involves a hidden NPC"):
        haunted.do(GM, free_rolls.reveal)
    assert haunted.do(GM, npcs.reveal, "Ghost").outcome.entry.sealed
    assert "Ghost" in haunted.do(GM, free_rolls.reveal).heard_by(V)


@pytest.mark.parametrize(
    ("move", "args"),
    [
        (checks.ask, ("STR", 50, "Ghost")),
        (assists.assist, (V, None, "Ghost")),
        (contests.oppose, ("STR", "Vex", None, "Ghost")),
        (contests.start, ("STR", "Ghost", None, "Vex")),
    ],
)
def test_a_hidden_npc_goes_on_no_public_card(haunted, move, args):
    with refused("hidden"):
        haunted.do(GM, move, *args)


def test_a_hidden_npc_is_not_found_by_its_id(haunted):
    with refused("no longer at this table"):
        haunted.do(V, attacks.attack, haunted["Ghost"].id)


def test_a_hidden_npcs_turn_is_the_gms(haunted):
    haunted.gather().do(GM, npcs.bring_in, ["Ghost"]).do(GM, turn_taking.begin).next(2)
    assert [wait.name for wait in waits.waits(haunted.table)] == [None]
    with refused("It is the GM's turn"):
        haunted.do(V, turn_taking.end_turn)
    assert not haunted.do(GM, actions.ability, "Wail").encounter.busy


def test_what_runs_out_on_a_hidden_npc_during_a_players_move_waits_for_the_gm(g):
    g.gather().npc("Ghost", hidden=True).do(GM, turn_taking.begin).next()
    g.do(GM, effects.add, "Ghost", "Chilled", 1, {}).next(2).do(V, turn_taking.end_turn)
    assert "Chilled" not in g.heard_by(V)
    told = g.do(GM, lapses.hear).reported(LapsedUnseen)
    assert ([(fact.who.name, fact.effect) for fact in told], g.table.lapses) == ([("Ghost", "Chilled")], ())
    assert g.do(GM, effects.add, "Ghost", "Chilled", 1, {}).next(3).table.lapses == ()


def test_only_the_gm_reads_an_npcs_odds(g):
    g.npc()
    with refused("Guard's numbers are the GM's"):
        odds.view(g.play(V), "Melee Weapons", 60, 0, None, "Guard")
    assert odds.view(g.play(GM), "Melee Weapons", 60, 0, None, "Guard").rows[0].rating == "+10"
    assert odds.view(g.play(V), "Melee Weapons", 60, 0, None, "Mara").rows[0].rating == "+11"


@pytest.mark.parametrize("move", [contests.oppose, contests.start])
@pytest.mark.parametrize("guess", ["Necromancy", "necro", "Necromansy"])
def test_a_players_guess_at_an_npcs_skill_is_answered_as_if_it_had_none(g, move, guess):
    g.npc("Witch", f"{GUARD}, Necromancy 9 WIS").npc()
    said = []
    for npc in ("Witch", "Guard"):
        with pytest.raises(RuleError, match="There is no skill or stat") as refusal:
            g.do(V, move, "STR", npc, guess)
        said.append(str(refusal.value))
    assert said[0] == said[1]
    assert "Did you mean Necromancy" not in said[0]
    assert g.do(GM, move, "STR", "Witch", "necro", "Vex").check.seats[1].what == "Necromancy"


def test_a_skill_on_ones_own_sheet_does_not_probe_an_npcs():
    g = Game(vex="INT 2, Necromancy 1 INT").npc("Witch", f"{GUARD}, Necromancy 9 WIS")
    assert g.do(V, contests.start, "Necromancy", "Witch").check.seats[1].what == "INT"


def test_naming_a_players_skill_does_not_show_that_an_npc_has_it_too(g):
    g.pc(T, "Tam", "STR 2, Necromancy 3 INT").npc("Witch", f"{GUARD}, Necromancy 9 WIS")
    assert g.do(V, contests.oppose, "STR", "Witch", "Necromancy").check.seats[1].what == "INT"
    assert g.do(V, contests.oppose, "STR", "Tam", "necro").check.seats[1].what == "Necromancy"


def test_a_private_check_is_for_its_roller_until_revealed(g):
    g.do(V, checks.check, "Athletics", 20, stress=True, private=True, dice=[10])
    assert (bool(g.heard_by(V)), g.heard_by(M), g.table.session.tallies) == (True, "", {})
    with refused("no automatic failure"):
        g.do(M, focus.focus, V)
    assert "Athletics" in g.do(V, free_rolls.reveal).heard_by(M)
    assert (g.outcome.entry.sealed, g.table.session.tallies[V].rolled) == (True, 10)
    with refused("already seen"):
        g.do(V, free_rolls.reveal, g.check.id)


def test_reveal_takes_each_private_roll_once(g):
    g.do(V, checks.check, "Athletics", private=True).do(V, free_rolls.throw, throw_of(V), True)
    assert (g.heard_by(M), [cue.private for cue in g.reported(Thrown)]) == ("", [True])
    assert "1d6" in g.do(V, free_rolls.reveal, answer="1. 1d6").heard_by(M)
    assert (g.outcome.entry.sealed, [cue.private for cue in g.reported(Thrown)]) == (True, [False])
    assert "Athletics" in g.do(V, free_rolls.reveal).heard_by(M)
    with refused("nothing to reveal"):
        g.do(V, free_rolls.reveal)


def test_each_player_keeps_their_last_ten_private_rolls_of_each_kind(g):
    for player in (M, *[V] * 11):
        g.do(player, free_rolls.throw, throw_of(player), True).do(player, checks.check, "STR", private=True)
    assert [throw.player for throw in g.table.throws] == [M, *[V] * 10]
    assert [check.caller for check in g.table.checks.values()] == [M, *[V] * 10]


def test_a_secret_roll_counts_toward_luck_only_once_revealed(g):
    card = g.do(GM, checks.ask, "Athletics", 60, secret=True).check.id
    session = g.do(V, checks.answer, card, dice=[70]).table.session
    assert (session.secret_rolls, session.tallies, "Success" in g.heard_by(V)) == (1, {}, False)
    session = g.do(GM, free_rolls.reveal).table.session
    assert (session.secret_rolls, session.tallies[V].rolled, "Success" in g.heard_by(V)) == (0, 70, True)
    assert not g.roll.attempt.blind


def test_revealing_an_earlier_sessions_roll_leaves_this_sessions_tally(g):
    old = g.do(GM, checks.ask, "Athletics", 60, secret=True).check.id
    g.do(V, checks.answer, old).do(GM, sessions.start).do(GM, checks.ask, "STR", 60, secret=True)
    session = g.do(V, checks.answer, g.check.id).do(GM, free_rolls.reveal, old).table.session
    assert (session.secret_rolls, session.tallies) == (1, {})


def test_e12_the_players_do_not_hear_of_the_npcs_failed_surprise(g):
    assert g.gather().npc().do(GM, surprise.roll, "npcs", dice=[1]).heard_by(V) == ""
    assert (g.check.private, g.check.secret, g.encounter.surprised) == (True, False, None)
    check = g.do(GM, free_rolls.reveal).check
    assert (check.private, check.secret) == (False, False)


def test_e2_only_the_gm_is_told_an_npcs_initiative_before_round_one(g):
    g.gather().npc(initiative=5)
    assert ("5" in g.notes, "Guard" in g.heard_by(V), "5" in g.heard_by(V)) == (True, True, False)

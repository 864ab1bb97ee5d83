"""What players may not learn of hidden NPCs, or of any NPC's sheet."""

import pytest

from bot.cards.checks.views import odds
from bot.rules import checks
from bot.rules.campaign import npcs, waits
from bot.rules.checks import assists, contests, free_rolls
from bot.rules.combat import abilities, attacks, turn_taking
from bot.rules.health import effects, harm, lapses
from bot.rules.model.facts.health import LapsedUnseen
from bot.rules.model.values import RuleError
from tests.rules.game import AS_GM, GM, GUARD, Game, M, T, V, refused


@pytest.fixture
def haunted(g):
    return g.npc("Ghost", hidden=True)


def test_an_attack_on_a_hidden_npc_is_private(haunted):
    haunted.do(GM, attacks.attack, "Ghost", character="Vex", dice=[90, 1, 1, 1])
    assert haunted.check.private is True
    assert haunted.heard_by(V) == ""
    assert haunted.table.session.tallies == {}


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
    assert not haunted.do(GM, abilities.activate, "Wail").encounter.busy


def test_what_runs_out_on_a_hidden_npc_during_a_players_move_waits_for_the_gm(g):
    g.gather().npc("Ghost", hidden=True).do(GM, turn_taking.begin).next()
    g.do(GM, effects.add, "Ghost", "Chilled", 1, {}).next(2).do(V, turn_taking.end_turn)
    assert "Chilled" not in g.heard_by(V)
    told = g.do(GM, lapses.hear).reported(LapsedUnseen)
    assert [(fact.who.name, fact.effect) for fact in told] == [("Ghost", "Chilled")]
    assert g.table.lapses == ()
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


def test_e2_only_the_gm_is_told_an_npcs_initiative_before_round_one(g):
    g.gather().npc(initiative=5)
    assert "5" in g.notes
    assert "Guard" in g.heard_by(V)
    assert "5" not in g.heard_by(V)


def test_players_see_an_npcs_modifier_and_not_its_terms(g):
    g.npc().do(GM, checks.check, "Melee", character="Guard", dice=[50])
    assert g.card().seats[0].working == ("🎲 50 + 10 = 60",)
    assert "6 Melee Weapons + 4 STR" in g.card(AS_GM).seats[0].working[0]


def test_a_player_may_take_a_hidden_npcs_name_without_learning_of_it(g):
    g.npc("Tam", hidden=True).pc(T, "Tam", "STR 1")
    assert g.play(GM).find("Tam (hidden)").hidden
    assert g.do(GM, npcs.reveal, "Tam")["Tam 2"].npc


def test_healing_an_npc_does_not_tell_players_its_body(f):
    f.do(GM, harm.damage, "Guard", "Body", 99).do(GM, harm.heal, "Guard", "Body", 3)
    assert f.heard_by(V) == "Guard regains 3 Body: badly hurt."
    f.do(GM, harm.heal, "Guard", "Body", 99)
    assert not any(map(str.isdigit, f.heard_by(V)))
    assert "is healed by 7: Body 10/10" in f.outcome.entry.read_by(AS_GM)

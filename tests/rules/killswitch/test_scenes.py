"""The scene that opens when a phrase is said, and how it ends."""

import pytest

from bot.formats import sheets
from bot.rules import checks, killswitch
from bot.rules.campaign import characters, editing, sessions
from bot.rules.checks import contests
from bot.rules.combat import attacks
from bot.rules.health import harm
from bot.rules.model.facts.killswitch import SceneFinished
from bot.rules.model.session import LastWords
from tests.rules import situations
from tests.rules.game import GM, M, V, refused
from tests.rules.helpers import ACCENTED_PHRASE, OTHER_PHRASE


@pytest.fixture
def said(g):
    return g.do(V, killswitch.choose, ACCENTED_PHRASE).do(V, killswitch.say, "cafe au lait dont wait")


def test_k4_checks_succeed_with_no_die_and_the_gm_assigns_damage(said):
    assert said.do(V, checks.check, "Art", 999, stress=True).roll.passed
    assert said.npc().do(V, attacks.attack, "Guard").card().details == ("How much is the GM's call",)
    assert said.dice.rolled == []
    assert said["Guard"].wounds == {}


def test_k4_opposing_checks_and_contests_are_won_outright(said):
    said.do(M, contests.oppose, "Charm", "Vex", dice=[100])
    assert said.do(V, checks.answer, said.check.id).card().result == "Vex wins"
    assert said.do(M, contests.start, "Charm", "Vex").do(V, contests.roll).card().result == "Vex wins"


@pytest.mark.parametrize(
    "move",
    [
        (editing.edit, "Vex", sheets.read_text("STR 9")),
        (characters.delete, "Vex"),
        (characters.fate, "Vex", False),
        (harm.heal, "Vex", "Body", 1),
    ],
)
def test_k4_the_character_cannot_be_edited_deleted_or_saved(said, move):
    with refused("nothing can change or save"):
        said.do(GM, *move)


def test_k4_a_new_phrase_is_no_way_out(said):
    with refused("has been said"):
        said.do(V, killswitch.choose, "some other words")


@pytest.mark.parametrize(
    ("ending", "dead"),
    [(killswitch.finish, True), (sessions.end, True), (sessions.start, True), (killswitch.cancel, False)],
)
def test_k4_every_ending_spends_the_phrase_and_only_cancel_spares(said, ending, dead):
    with refused("Only the GM"):
        said.do(V, ending)
    answer = ["End the session"] if ending in (sessions.end, sessions.start) else []
    assert said.do(GM, ending, answer=answer)["Vex"].dead == dead
    assert said.table.phrases == {}


def test_k4_of_two_open_scenes_the_gm_names_one_and_its_words_are_remembered():
    g = situations.doomed().do(M, killswitch.choose, OTHER_PHRASE).do(M, killswitch.say, OTHER_PHRASE)
    with refused("Name the player"):
        g.do(GM, killswitch.finish)
    assert g.do(GM, killswitch.finish, M).reported(SceneFinished)[0].who.name == "Mara"
    assert g.table.session.tallies[M].last_words == (LastWords("Mara", OTHER_PHRASE),)
    with refused("not open"):
        g.do(GM, killswitch.cancel, phrase_id=g.table.phrases[V].id + 1)

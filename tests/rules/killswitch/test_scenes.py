import pytest

from bot.cards.killswitch import views as killswitch_view
from bot.formats import sheets
from bot.rules import checks, killswitch
from bot.rules.campaign import characters, editing, sessions
from bot.rules.checks import contests
from bot.rules.combat import attacks
from bot.rules.health import harm
from bot.rules.killswitch import phrases
from bot.rules.model.viewer import Viewer
from tests.rules.game import AS_GM, GM, M, T, V, refused
from tests.rules.helpers import ACCENTED_PHRASE


@pytest.fixture
def said(g):
    return g.do(V, killswitch.choose, ACCENTED_PHRASE).do(V, killswitch.say, "cafe au lait dont wait")


def test_k1_a_dealt_phrase_is_unique_at_the_table(g):
    offered = iter(["red fox naps", "RED FOX NAPS", "blue owl hums"])
    g.do(GM, killswitch.deal, offered.__next__)
    assert [phrase.text for phrase in g.table.phrases.values()] == ["red fox naps", "blue owl hums"]
    assert "fox" not in repr(g.outcome)


def test_k1_a_phrase_is_for_its_owner_and_whom_they_share_it_with(g):
    g.do(V, killswitch.choose, ACCENTED_PHRASE).do(V, killswitch.share, M)
    readers = [Viewer(V), Viewer(M), Viewer(T), AS_GM]
    assert [killswitch_view.phrase(g.table, V, reader) is not None for reader in readers] == [
        True,
        True,
        False,
        False,
    ]


def test_k2_it_can_be_said_out_of_turn_and_while_down(g):
    g.fight().do(M, killswitch.choose, ACCENTED_PHRASE).do(GM, harm.damage, "Mara", "Body", 99).do(
        M, killswitch.say, ACCENTED_PHRASE
    )
    assert g.do(M, attacks.attack, "Guard").roll.verdict == "Automatic success"


@pytest.mark.parametrize(
    "text",
    [
        "CAFE AU LAIT DON’T WAIT!!",
        "so: *café* au-lait...\ndont_wait 🙂",
        "cafeaulait dontwait",
        "ｃａｆｅ au lait dont wait",
    ],
)
def test_k3_case_accents_punctuation_and_spacing_do_not_matter(text):
    assert phrases.said_in(text, ACCENTED_PHRASE)


@pytest.mark.parametrize(
    "text",
    [
        "cafe au lait dont waiter",
        "decafe au lait dont wait",
        "cafe au lait, oh dont wait",
        f"/killswitch set {ACCENTED_PHRASE}",
        "",
    ],
)
def test_k3_the_words_must_be_whole_and_in_a_row(text):
    assert not phrases.said_in(text, ACCENTED_PHRASE)


def test_k3_from_anyone_else_it_does_nothing(g):
    g.do(V, killswitch.choose, ACCENTED_PHRASE).do(V, killswitch.share, M)
    with refused("no phrase"):
        g.do(M, killswitch.say, ACCENTED_PHRASE)


def test_k3_with_no_session_the_player_is_asked_first(g):
    g.do(V, killswitch.choose, ACCENTED_PHRASE).do(GM, sessions.end)
    with pytest.raises(killswitch.NoSessionError) as asked:
        g.do(V, killswitch.say, ACCENTED_PHRASE)
    assert g.do(V, killswitch.fire, asked.value.phrase, confirmed=True).table.doomed(g["Vex"].id)


@pytest.mark.parametrize("short", ["extraordinary", "a bc def", "1234 5678", "don't"])
def test_k4_a_phrase_has_two_words_and_eight_letters(g, short):
    with refused("two words and eight letters"):
        g.do(V, killswitch.choose, short)


def test_k4_it_is_bound_to_the_active_character_or_the_first(g):
    g.do(V, killswitch.choose, ACCENTED_PHRASE).pc(V, "Understudy", "STR 1").do(
        V, killswitch.say, ACCENTED_PHRASE
    )
    g.do(T, killswitch.choose, ACCENTED_PHRASE).pc(T, "First", "STR 1").pc(T, "Second", "STR 1").do(
        T, killswitch.say, ACCENTED_PHRASE
    )
    assert [c.name for c in g.table.characters.values() if g.table.doomed(c.id)] == ["Vex", "First"]


def test_k4_checks_succeed_with_no_die_and_the_gm_assigns_damage(said):
    assert said.do(V, checks.check, "Art", 999, stress=True).roll.passed
    assert "assigns the damage" in said.npc().do(V, attacks.attack, "Guard").card().result
    assert (said.dice.rolled, said["Guard"].wounds) == ([], {})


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
    assert (said.do(GM, ending, answer=answer)["Vex"].dead, said.table.phrases) == (dead, {})

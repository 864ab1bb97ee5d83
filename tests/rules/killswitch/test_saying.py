"""Which messages count as saying a phrase."""

import pytest

from bot.rules import killswitch
from bot.rules.campaign import sessions
from bot.rules.combat import attacks
from bot.rules.health import harm
from bot.rules.killswitch import phrases
from bot.rules.model.events import PhraseSaid
from tests.rules.game import GM, M, V, refused
from tests.rules.helpers import ACCENTED_PHRASE, OTHER_PHRASE
from tests.rules.situations import PHRASE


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


def test_k3_only_the_present_phrase_is_said_and_only_once(armed):
    old = armed.table.phrases[V].id
    with refused("not your phrase"):
        armed.do(V, killswitch.say, OTHER_PHRASE)
    armed.do(V, killswitch.choose, OTHER_PHRASE)
    with refused("since been replaced"):
        armed.do(V, killswitch.fire, old)
    assert armed.do(V, killswitch.say, OTHER_PHRASE).reported(PhraseSaid) == [PhraseSaid(V)]
    assert OTHER_PHRASE in armed.heard_by(M)
    with refused("already said it"):
        armed.do(V, killswitch.say, OTHER_PHRASE)


def test_k3_a_doubt_is_put_to_the_player_before_the_scene_opens(armed):
    phrase = armed.table.phrases[V].id
    with pytest.raises(killswitch.NoSessionError) as asked:
        armed.do(V, killswitch.fire, phrase, doubt="That was a quote.")
    assert str(asked.value) == "That was a quote. Say your Kill Switch anyway? Vex will succeed, and die."
    assert armed.do(V, killswitch.fire, asked.value.phrase, True).table.doomed(armed["Vex"].id)


@pytest.mark.parametrize("form", ["(({}))", "||{}||", "~~{}~~", "`{}`", "> {}", ">>> well\n{}"])
def test_k3_an_aside_a_quote_or_code_is_not_said_outright(form):
    assert not phrases.said_outright(form.format(PHRASE), PHRASE)
    assert phrases.said_outright(f"{PHRASE}\n{form.format('oh')}", PHRASE)


def test_k3_a_command_sent_as_text_does_not_say_the_phrase():
    assert not phrases.said_in(f" /KillSwitch set {PHRASE}", PHRASE)


def test_a_long_run_of_backticks_is_no_one_fence_to_search_for():
    assert len(phrases._SET_APART.match("`" * 3970)[1]) <= 8
    for length in (1, 2, 3, 4):
        assert not phrases.said_outright(f"{'`' * length}{PHRASE}{'`' * length}", PHRASE)

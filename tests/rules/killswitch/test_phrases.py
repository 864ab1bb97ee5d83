"""Dealing, sharing and passing on Kill Switch phrases, and where one counts as said."""

import pytest

from bot.formats import export
from bot.rules import killswitch
from bot.rules.campaign import characters, tables
from bot.rules.killswitch import phrases
from bot.rules.model.events import PhraseLeft, PhraseSaid, PhraseSent
from bot.rules.model.facts.killswitch import PhraseMoved, PhrasePassed, PhrasesDealt, SceneFinished
from bot.rules.model.session import LastWords
from tests.rules import situations
from tests.rules.game import GM, Game, M, T, V, refused
from tests.rules.helpers import OTHER_PHRASE
from tests.rules.situations import PHRASE


def bearer(g):
    return phrases.bearer(g.table, V, g.table.phrases[V]).name


def test_k1_a_deal_is_for_those_who_lack_a_phrase(armed):
    assert armed.do(GM, killswitch.deal, lambda: OTHER_PHRASE).reported(PhraseSent) == [PhraseSent(M, M)]
    assert len(armed.reported(PhrasesDealt)) == 1
    armed.do(V, killswitch.say, PHRASE)
    with refused("already has a phrase"):
        armed.do(GM, killswitch.deal, lambda: OTHER_PHRASE)
    with refused("Name the player too"):
        armed.do(GM, killswitch.deal, lambda: OTHER_PHRASE, None, "green tiger violin")
    with refused("has a phrase already"):
        armed.do(M, killswitch.renew, lambda: OTHER_PHRASE, M)


def test_k1_choosing_and_sharing_are_not_told_to_the_table(armed):
    assert armed.heard_by(M) == ""
    assert armed.do(V, killswitch.share, M).reported(PhraseSent) == [PhraseSent(V, M)]
    assert (armed.heard_by(T), PHRASE in armed.notes) == ("", False)
    with refused("That is you"):
        armed.do(V, killswitch.share, V)


def test_k1_a_phrase_is_shared_with_twenty_at_most(armed):
    for user in (*range(10, 30), 10):
        armed.do(V, killswitch.share, user)
    with refused("20 people know"):
        armed.do(V, killswitch.share, M)


def test_k4_a_phrase_runs_from_eight_letters_to_a_hundred_characters():
    assert [phrases.vetted(text) for text in (" four  more ", "a " + "b" * 98)] == [
        "four more",
        "a " + "b" * 98,
    ]
    for text in ("four mor3", "a " + "b" * 99):
        with refused("Choose a (longer|shorter) one"):
            phrases.vetted(text)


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


def test_k4_a_phrase_stays_with_its_bearer_until_moved(armed):
    assert armed.pc(V, "Kit", "STR 1").reported(PhraseLeft) == [PhraseLeft(armed["Vex"].id, armed["Kit"].id)]
    assert bearer(armed) == "Vex"
    assert (bearer(armed.do(V, killswitch.rebind, "Kit")), len(armed.reported(PhraseMoved))) == ("Kit", 1)
    with refused("not a living character of yours"):
        armed.do(V, killswitch.rebind, "Mara")
    armed.do(V, killswitch.say, PHRASE)
    with refused("has been said"):
        armed.do(V, killswitch.rebind, "Vex")


def test_k4_an_unsaid_phrase_passes_from_the_dead_or_deleted_to_the_next(armed):
    armed.do(GM, characters.fate, "Vex", True)
    with refused("no living character"):
        armed.do(V, killswitch.say, PHRASE)
    assert phrases.armed(armed.table, V) is None
    assert (bearer(armed.pc(V, "Kit", "STR 1")), len(armed.reported(PhrasePassed))) == ("Kit", 1)
    armed.pc(V, "Lux", "STR 1").pc(V, "Nim", "STR 1").do(V, characters.use, "Kit")
    assert bearer(armed.do(V, characters.delete, "Kit")) == "Nim"


def test_k4_of_two_open_scenes_the_gm_names_one_and_its_words_are_remembered():
    g = situations.doomed().do(M, killswitch.choose, OTHER_PHRASE).do(M, killswitch.say, OTHER_PHRASE)
    with refused("Name the player"):
        g.do(GM, killswitch.finish)
    assert g.do(GM, killswitch.finish, M).reported(SceneFinished)[0].who.name == "Mara"
    assert g.table.session.tallies[M].last_words == (LastWords("Mara", OTHER_PHRASE),)
    with refused("not open"):
        g.do(GM, killswitch.cancel, phrase_id=g.table.phrases[V].id + 1)


def test_a_command_in_a_dm_is_for_the_tables_where_it_makes_sense(armed):
    none, own = Game().table, armed.table
    other = Game().do(V, killswitch.choose, OTHER_PHRASE).table
    told = Game().do(M, killswitch.choose, OTHER_PHRASE).do(M, killswitch.share, V).table
    known = [none, own, other, told]
    assert phrases.tables_for(known, V, "set", "") == phrases.tables_for(known, T, "set", "") == known
    assert phrases.tables_for(known, V, "show", "") == [own, other, told]
    assert phrases.tables_for(known, V, "share", "") == [own, other]
    assert [phrases.tables_for(known, V, "say", text) for text in (OTHER_PHRASE, "no")] == [[other], [own]]
    with refused("no phrase at any table"):
        phrases.tables_for(known, T, "show", "")


def test_a_phrase_stays_with_its_character_through_an_import(armed):
    armed.pc(V, "Kit", "STR 1").do(V, characters.use, "Kit")
    armed.do(GM, tables.offer_import, export.read_table(export.write_table(armed.table)).as_table())
    before = armed.table.characters
    armed.do(GM, tables.accept_import, armed.table.serial)
    assert (bearer(armed), armed["Kit"].id in before) == ("Vex", False)

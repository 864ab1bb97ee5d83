"""Dealing, choosing and sharing phrases, and which character bears one."""

import math
import random
import re

import pytest

from bot.cards.killswitch import views as killswitch_view
from bot.formats import export
from bot.rules import killswitch
from bot.rules.campaign import characters, handover, tables
from bot.rules.killswitch import phrases, wordlists
from bot.rules.model.events import PhraseLeft, PhraseSent
from bot.rules.model.facts.killswitch import PhraseMoved, PhrasePassed, PhrasesDealt
from bot.rules.model.log import Past
from bot.rules.model.viewer import Viewer
from bot.runtime.moves import undo
from tests.rules.game import AS_GM, GM, Game, M, T, V, refused
from tests.rules.helpers import ACCENTED_PHRASE, OTHER_PHRASE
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
    assert armed.heard_by(T) == ""
    assert PHRASE not in armed.notes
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


def test_k4_a_phrase_stays_with_its_bearer_until_moved(armed):
    assert armed.pc(V, "Kit", "STR 1").reported(PhraseLeft) == [PhraseLeft(armed["Vex"].id, armed["Kit"].id)]
    assert bearer(armed) == "Vex"
    assert bearer(armed.do(V, killswitch.rebind, "Kit")) == "Kit"
    assert len(armed.reported(PhraseMoved)) == 1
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
    assert bearer(armed.pc(V, "Kit", "STR 1")) == "Kit"
    assert len(armed.reported(PhrasePassed)) == 1
    armed.pc(V, "Lux", "STR 1").pc(V, "Nim", "STR 1").do(V, characters.use, "Kit")
    assert bearer(armed.do(V, characters.delete, "Kit")) == "Nim"


def test_a_command_in_a_dm_is_for_the_tables_where_it_makes_sense(armed):
    none = Game().table
    own = armed.table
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
    assert bearer(armed) == "Vex"
    assert armed["Kit"].id not in before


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


def test_there_are_over_a_million_different_phrases():
    words = [word for words in wordlists.LISTS for word in words]
    assert len(set(words)) == len(words)
    assert math.prod(map(len, wordlists.LISTS)) > 1_000_000


def test_every_word_is_easy_to_type():
    assert all(re.fullmatch("[a-z]{3,9}", word) for words in wordlists.LISTS for word in words)


def test_a_phrase_is_one_word_from_each_list():
    phrase = wordlists.generate(random.Random(1).choice).split()
    assert all(word in words for word, words in zip(phrase, wordlists.LISTS, strict=True))


def take_back(g, *outcomes):
    for outcome in reversed(outcomes):
        g.table = undo(g.play(GM), Past(outcome.entry, outcome.snapshot)).table
    return g


@pytest.fixture
def spare(g):
    """Vex is active and has the phrase. Her player also has Kit."""
    return g.pc(V, "Kit", "STR 1").do(V, characters.use, "Vex").do(V, killswitch.choose, PHRASE)


def test_k4_undoing_a_deletion_brings_the_phrase_back(spare):
    deleted = spare.do(V, characters.delete, "Vex").outcome
    assert bearer(spare) == "Kit"
    assert len(spare.reported(PhrasePassed)) == 1
    assert bearer(take_back(spare, deleted)) == "Vex"


def test_k4_undoing_a_death_brings_the_phrase_back(spare):
    killed = spare.do(GM, characters.fate, "Vex", True).outcome
    switched = spare.do(V, characters.use, "Kit").outcome
    assert bearer(spare) == "Kit"
    assert bearer(take_back(spare, killed, switched)) == "Vex"


def test_k4_a_phrase_that_has_passed_stays_through_a_switch(spare):
    spare.do(V, characters.delete, "Vex").pc(V, "Lux", "STR 1")
    assert spare.reported(PhraseLeft) == [PhraseLeft(spare["Kit"].id, spare["Lux"].id)]
    assert bearer(spare) == "Kit"


def test_k4_a_phrase_that_has_passed_stays_when_its_old_bearer_returns(spare):
    spare.do(GM, characters.fate, "Vex", True).do(V, characters.use, "Kit")
    assert bearer(spare.do(GM, characters.fate, "Vex", False)) == "Kit"
    spare.do(GM, handover.give, "Kit", M).do(V, characters.use, "Vex")
    assert bearer(spare.do(GM, handover.give, "Kit", V)) == "Vex"

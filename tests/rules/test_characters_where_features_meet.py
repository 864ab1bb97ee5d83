"""Sheets and gear beside undo, the Kill Switch, dying, vehicles and NPCs."""

import pytest

from bot.formats.changes import changed
from bot.rules import checks, killswitch
from bot.rules.campaign import characters, editing, handover
from bot.rules.combat import vehicles
from bot.rules.gear import counts, readying
from bot.rules.health import harm
from bot.rules.killswitch import phrases
from bot.rules.model.events import PhraseLeft
from bot.rules.model.facts.killswitch import PhrasePassed
from bot.rules.model.log import Past
from bot.runtime.moves import undo
from tests.rules.game import GM, THREAD, Game, M, V, equipped, refused
from tests.rules.helpers import give
from tests.rules.situations import PHRASE


def change(g, actor, text):
    return g.do(actor, editing.change, "Vex", lambda sheet: changed(text, sheet))


def bearer(g):
    return phrases.bearer(g.table, V, g.table.phrases[V]).name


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
    assert (bearer(spare), len(spare.reported(PhrasePassed))) == ("Kit", 1)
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


@pytest.mark.parametrize("text", ["Body +2", "STR +1", "item Rig: +2 Body", "Kind: object"])
def test_h5_a_players_edit_does_not_ease_their_dying(text):
    g = Game(dying=True).do(GM, harm.damage, "Vex", "Body", 14)
    with refused("an edit cannot bring them back up"):
        change(g, V, text)
    assert change(g, V, "Charm +5, Mind +1, item Rope")["Vex"].track("Body") == -2
    assert change(g, GM, text)["Vex"].track("Body") > -2


def test_t4_a_count_above_its_maximum_loses_only_what_is_taken():
    g = equipped("counter Shield 6/3")
    assert g.do(V, counts.change, "Shield", -1).notes == "Vex's Shield: 6 → 5/3."
    assert g.do(V, counts.change, "Shield", 1).holding("Vex", "Shield").count == 5


@pytest.mark.parametrize(
    ("does", "bonus"),
    [("+5 Climbing, +3 Swimming", 5), ("+2 Athletics, +5 Climbing", 7), ("-4 Climbing, -4 Swimming", -4)],
)
def test_t4_bonuses_to_specialisations_do_not_add_up_for_a_taker_who_has_neither(does, bonus):
    g = equipped("Climbing 12 Athletics", "Swimming 12 Athletics", f"item Suit: {does}")
    give(g, V, "Suit", "Mara").do(M, readying.equip, "Suit")
    assert g.do(M, checks.check, "Athletics").terms[2:] == [("Suit", bonus)]


def test_t4_a_gift_with_other_words_is_another_thing_and_its_words_are_kept():
    g = equipped('item Map: "north"', 'item Key: "the vault"')
    g.do(M, editing.change, None, lambda sheet: changed('item Map: "south", item Key', sheet))
    give(give(g, V, "Map", "Mara"), V, "Key", "Mara")
    held = [(t.name, t.count, t.text) for t in g["Mara"].sheet.other_traits]
    assert held == [("Map", None, "south"), ("Key", 2, "the vault"), ("Map 2", None, "north")]


def test_t4_gifts_that_got_a_number_share_a_stack():
    g = equipped("item Axe x3")
    for _ in range(3):
        give(g, V, "Axe", "Mara")
    assert [(t.name, t.count) for t in g["Mara"].sheet.other_traits] == [("Axe 2", 3)]


def test_a_gift_does_not_tell_the_table_what_an_npc_holds():
    g = equipped("item Key", "counter Credits 5")
    g.npc("Guard", "Body 5\nitem Key: +1 Charm\ncounter CREDITS 1")
    assert give(g, V, "Key", "Guard").notes == "Vex gives Key to Guard."
    assert give(g, V, "Credits", "Guard").notes == "Vex gives 1 Credits to Guard."
    assert g.holding("Guard", "Key 2")


def test_t5_naming_ones_vehicle_does_not_ready_its_guns_for_free():
    g = Game().pc(V, "Truck", "Kind: vehicle\nweapon Gun: ranged ammo 0/3\nweapon Net: ranged stowed")
    channel = g.do(V, vehicles.board, "Truck").fight().next().channel
    for here in (THREAD, channel):
        for move, weapon in ((readying.reload, "Gun"), (readying.draw, "Net"), (readying.equip, "Net")):
            with refused("Truck takes no actions"):
                g.at(here).do(V, move, weapon, character="Truck")
    assert g.next(2).do(V, readying.reload, "Gun").notes == "Vex reloads Gun: ammo 3/3."
    assert g.do(GM, readying.draw, "Net", "Truck").notes == "Truck draws Net."

"""A player's character of the kind person has a Body of at least 1."""

import pytest

from bot.formats.changes import changed
from bot.formats.sheets import read_text
from bot.rules.campaign import characters, editing
from bot.rules.health import harm
from bot.rules.model.events import SheetRead
from tests.rules.game import GM, Game, T, V

SAID = "A person's Body is at least 1"


def remarks(g):
    return " ".join(g.reported(SheetRead)[0].remarks)


def change(g, text, actor=T, name=None):
    return g.do(actor, editing.change, name, lambda sheet: changed(text, sheet))


@pytest.mark.parametrize(
    "sheet", ["", "STR -4, AGI 2, END 2", "STR 3, Body 0", "STR 3, Body -5, burden Ill: Body -1"]
)
def test_a_new_person_has_a_body_and_is_told_so(sheet):
    g = Game().pc(T, "Tam", sheet)
    assert g["Tam"].maximum("Body") == 1
    assert SAID in remarks(g)
    assert g.do(GM, harm.damage, "Tam", "Body", 1)["Tam"].down


def test_a_mind_or_soul_of_0_stays_a_track_that_is_lacking():
    tam = Game().pc(T, "Tam", "")["Tam"]
    assert tam.maximum("Mind") == 0
    assert tam.maximum("Soul") == 0


def test_a_spirit_has_no_body():
    g = Game().do(T, characters.create, read_text("Name: Shade, Kind: spirit, WIS 2"))
    assert g["Shade"].maximum("Body") == 0


def test_an_edit_cannot_take_the_body_away():
    g = change(Game(), "STR = -7", V)
    assert g["Vex"].maximum("Body") == 1
    assert SAID in remarks(g)


def test_the_body_follows_the_stats_again_once_they_give_one():
    g = change(Game().pc(T, "Tam", ""), "Charm 5")
    assert g["Tam"].maximum("Body") == 1
    assert change(g, "STR 3, END 2")["Tam"].maximum("Body") == 5


def test_a_body_that_was_set_on_purpose_stays():
    assert change(Game().pc(T, "Tam", "STR 3, Body 1"), "STR 5")["Tam"].maximum("Body") == 1

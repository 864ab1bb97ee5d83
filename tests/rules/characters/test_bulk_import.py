"""Importing many sheets at once, and sheets that give whole pools."""

import pytest

from bot.formats.sheets import read_text
from bot.rules.campaign import casts, characters, copying, readymade
from bot.rules.model.table import MAX_PREGENS, MAX_SAVED_SHEETS
from bot.rules.rulesets import pools
from tests.rules.game import GM, VEX, Game, M, T, V, refused
from tests.rules.helpers import numbered_sheets


def test_a_bulk_import_must_fit_the_table_and_a_replaced_sheet_takes_no_more_room():
    g = Game("d12").do(
        GM,
        casts.save,
        casts.Cast(numbered_sheets("Rat", MAX_SAVED_SHEETS), numbered_sheets("Kid", MAX_PREGENS)),
    )
    g.do(GM, casts.save, casts.Cast(numbered_sheets("RAT", 1, "STR 2"), numbered_sheets("kid", 1)))
    assert g.table.saved["Rat 0"].sheet.stat("STR") == 2
    assert "Replaced: Rat 0 and Kid 0." in g.notes
    assert g.heard_by(V) == ""
    with refused("101 saved sheets.*/npc remove"):
        g.do(GM, casts.save, casts.Cast(numbered_sheets("Eel", 1)))
    with refused("21 pregens.*/character pregens"):
        g.do(GM, casts.save, casts.Cast(pregens=numbered_sheets("Eel", 1)))
    with refused("“Rat 0”: A stat cannot be below 0"):
        g.do(GM, casts.save, casts.Cast(numbered_sheets("Rat", 1, "STR -1")))


def test_a_pregen_leads_the_offers_and_takes_the_place_of_ours_of_its_name():
    ours = [offer.name for offer in readymade.on_offer(Game().play(T))]
    pregen = read_text(f"Name: {ours[1]}, {VEX}")
    g = Game().do(GM, casts.save, casts.Cast(pregens=(pregen,)))
    offers = readymade.on_offer(g.play(T))
    assert [offer.name for offer in offers] == [ours[1], ours[0], *ours[2:]]
    assert offers[0].line == "Best at Ranged Weapons and Athletics. Has Rifle."
    assert g.do(T, characters.adopt)[ours[1]].sheet == pregen.sheet


@pytest.mark.parametrize(
    ("written", "rank", "rolls"),
    [
        ("Athletics 7", 2, 7),
        ("Athletics 5", 0, 5),
        ("Athletics 3", 0, 3),
        ("Athletics 1", 0, 3),
        ("Riddles 6 INT", 4, 6),
    ],
)
def test_a_whole_pool_becomes_the_rank_that_rolls_it(written, rank, rolls):
    ruleset = Game("d12").play(GM).ruleset
    name = written.split()[0]
    read = pools.as_ranks(ruleset, read_text(f"STR 5, END 3, INT 2, {written}"))
    assert read.sheet.rank(name) == rank
    assert sum(term.amount for term in ruleset.rate(read.sheet, name, None, None, None)) == rolls
    assert ("rolls 3, not 1" in read.remarks[0]) == (written == "Athletics 1")


def test_a_near_miss_of_what_is_brought_or_removed_is_asked_about():
    others = {"#north": Game().npc().table}
    g = Game().do(GM, casts.save, casts.Cast(pregens=(read_text("Name: Wren, STR 2"),)))
    assert list(g.do(GM, copying.bring_npc, others, "Gaurd", answer="Guard").table.saved) == ["Guard"]
    assert g.do(M, copying.bring_character, others, "Marra", answer="Mara")["Mara 2"].player == M
    assert g.do(GM, casts.remove_pregen, "Wrenn", answer="Wren").table.pregens == {}

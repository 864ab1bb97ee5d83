"""Saving and starting prepared encounters."""

from bot.formats import export
from bot.formats import lineups as notation
from bot.rules.campaign import lineups, npcs, skirmish
from bot.rules.combat import encounters
from bot.rules.model.lineups import MAX_PREPARED, Placement
from tests.rules.game import GM, THREAD, Game, V, asked, refused
from tests.rules.helpers import DOG, npc_names, start_prepared


def prepared(*placements):
    g = Game().npc(count=2).do(GM, npcs.remove, "Guard")
    return g.do(GM, lineups.prepare, "Gate", placements)


def names(g):
    return [g.table.characters[key].name for key in g.encounter.combatants]


def test_each_start_makes_fresh_npcs():
    g = prepared(Placement("Guard", 2, together=True), Placement("Guard", side="players"))
    first = names(g.do(GM, lineups.start, "Gate"))
    second = names(g.at(THREAD).do(GM, lineups.start, "Gate", social=True))
    assert len({*first, *second}) == 6
    assert g.encounter.social
    assert g[first[0]].group == g[first[1]].group != g[second[0]].group
    assert g[second[2]].side == "players"


def test_the_numbers_in_sight_tell_nothing_of_the_hidden():
    g = prepared(Placement("Guard", 2, hidden=True), Placement("Guard", 2)).do(GM, lineups.start, "Gate")
    assert [c.name for c in g.table.characters.values() if c.hidden] == ["Guard 3", "Guard 4"]
    assert g.heard_by(V) == "A combat encounter opens. Guard 1 and Guard 2 join the encounter."


def test_a_line_up_of_the_same_name_replaces_the_old_even_at_the_limit():
    g = prepared(Placement("Guard"))
    for number in range(1, MAX_PREPARED):
        g.do(GM, lineups.prepare, f"Room {number}", (Placement("Guard"),))
    with refused("has 50 prepared"):
        g.do(GM, lineups.prepare, "Yard", (Placement("Guard"),))
    assert (
        "in place of"
        in g.do(GM, lineups.prepare, "GATE", (Placement("Guard", 3),), answer="Replace it").notes
    )
    assert len(g.table.prepared) == MAX_PREPARED


def test_a_line_up_must_fit_an_encounter_and_then_the_table():
    with refused("151 NPCs"):
        prepared(Placement("Guard", 150), Placement("Guard"))
    g = prepared(Placement("Guard", 150)).do(GM, lineups.start, "Gate").do(GM, encounters.end)
    with refused("holds 250 characters"):
        g.do(GM, lineups.start, "Gate")


def test_a_tables_own_line_up_takes_the_place_of_ours():
    g = prepared(Placement("Guard")).do(GM, lineups.prepare, skirmish.NAME, (Placement("Guard"),))
    assert names(g.do(GM, lineups.start, skirmish.NAME)) == ["Guard"]


def test_a_line_up_comes_back_from_the_tables_file():
    g = prepared(Placement("Guard", 2, True, True, -3, 4, "players"))
    assert export.read_table(export.write_table(g.table)).prepared == g.table.prepared


def test_a_line_up_that_repeats_a_sheet_numbers_them_all(g):
    g.do(GM, npcs.save, "Raider", DOG)
    assert npc_names(start_prepared(g, "Raider, Raider at 2, Raider at 3")) == [
        "Raider 1",
        "Raider 2",
        "Raider 3",
    ]


def test_saving_over_a_different_line_up_asks(g):
    start_prepared(g.npc(), "Guard")
    other = notation.read("2 Guard", g.table.saved)
    with asked("A different line-up is prepared as Fight"):
        g.do(GM, lineups.prepare, "fight", other)
    assert g.do(GM, lineups.prepare, "Fight", other, answer="Replace it").table.prepared == {"Fight": other}

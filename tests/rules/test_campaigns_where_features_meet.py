# ruff: noqa: F811
import pytest

from bot.formats import export
from bot.rules.campaign import npcs, tables
from bot.rules.combat import encounters
from bot.rules.model.lineups import Placement
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.table import Table
from bot.rules.model.values import replace
from tests.rules.game import GM, THREAD
from tests.scenes.conftest import empty, env, scene, t  # noqa: F401


async def test_merging_files_cannot_grow_a_sheet_past_what_an_export_holds(t):
    for batch in range(2):
        notes = "\n".join(f'note "Day {batch}, hour {hour}"' for hour in range(15))
        seen = await t.vex("character import", file=("Vex.txt", notes.encode()), mode="merge")
    assert "30 notes, and the most is 20" in seen.refusal
    assert len(export.read_table(export.write_table(await t.stored())).characters[0].sheet.notes) == 15


async def test_a_typed_merge_cannot_make_a_sheet_that_an_export_does_not_hold(t):
    await t.vex("character set", changes="stat Luck 3")
    seen = await t.vex.tap(await t.vex("character edit", sheet="Luck 4 INT"), "Merge")
    assert "Two stats or skills are called" in seen.refusal
    assert "Luck" not in export.read_table(export.write_table(await t.stored())).characters[0].sheet.skills


def test_adding_an_npc_never_takes_the_one_who_is_fighting_in_another_thread(f):
    f.at(THREAD).do(GM, encounters.start).do(GM, npcs.add, "Guard")
    assert [f.table.characters[key].name for key in f.encounter.combatants] == ["Guard 2"]


@pytest.mark.parametrize("kept", ["saved", "pregens", "prepared"])
def test_an_import_asks_before_it_replaces_what_the_gm_has_prepared(g, kept):
    held = {"Dog": (Placement("Dog"),) if kept == "prepared" else Profile(Sheet(), "Dog")}
    g.table = replace(g.table, characters={}, active={}, **{kept: held})
    assert getattr(g.do(GM, tables.offer_import, Table(0, 0)).table, kept) == held
    assert getattr(g.do(GM, tables.accept_import, g.table.staged.serial).table, kept) == {}

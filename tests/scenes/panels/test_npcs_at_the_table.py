"""Bringing in NPCs who are already at the table, and keeping a hidden one's name from the players."""

import pytest

from tests.scenes.harness import GUARD, fields, labels, text
from tests.scenes.helpers import npc_names, private_thread
from tests.scenes.panels.test_fights import encounter, page, send


async def hide_ghoul(t, **options):
    await t.gm("npc add", **{"name": "Ghoul", "sheet": t.sheet(GUARD), "hidden": True, **options})


async def start(t, answers=(), button="Start a fight"):
    return await send(t, await page(t, "Fight"), button, answers)


async def fighters(t):
    cast = (await t.stored()).characters
    return [cast[key].name for key in (await encounter(t)).combatants if cast[key].npc]


async def known_to_vex(t):
    await t.vex("npc list")
    return t.everything(t.vex) + await t.vex.whole_log()


def hints(form):
    return {option["value"]: option.get("description") for option in fields(form)["Which NPCs"]["options"]}


@pytest.mark.parametrize(
    ("button", "more"), [("Start a fight", {}), ("Start a fight", {"How they": "An ambush"}), ("Social", {})]
)
async def test_a_hidden_npc_who_is_picked_joins_hidden(either, button, more):
    t = either
    await hide_ghoul(t)
    form = await t.gm.tap(await page(t, "Fight"), button)
    assert hints(form)["Ghoul"] == "At the table · hidden · joins as it is"
    panel = await t.gm.fill_in(form, {"Which": "Ghoul", **more})
    assert "Ghoul · hidden" in panel.own
    assert await fighters(t) == await npc_names(t) == ["Ghoul"]
    assert "Ghoul" not in await known_to_vex(t)
    await t.gm("undo")
    assert not (await t.stored()).encounters
    assert (await t.character("Ghoul")).hidden


async def test_a_wounded_npc_joins_a_fight_with_its_wounds_where_it_is_placed(t):
    await t.gm("npc add", name="Baron", sheet=GUARD)
    await t.gm("damage", target="Baron", amount="3")
    await send(t, await start(t), "Add NPCs", {"Which": "Baron", "Where": "2 steps"})
    assert await fighters(t) == await npc_names(t) == ["Baron"]
    assert "Baron · hurt" in text(t.turn_card())
    assert [each.position for each in (await encounter(t)).combatants.values()] == [2]


async def test_numbered_npcs_are_picked_all_at_once_or_singly_and_never_from_another_fight(t):
    await hide_ghoul(t, count=3)
    await t.gm.at(thread := await t.thread("cellar"))("encounter start")
    await t.gm.at(thread)("encounter join", character="Ghoul 3")
    offered = hints(await t.gm.tap(await page(t, "Fight"), "Start a fight"))
    assert offered["Every Ghoul"] == "2 at the table · hidden · they join as they are"
    assert [words for words in offered if "Ghoul" in words] == ["Every Ghoul", "Ghoul", "Ghoul 1", "Ghoul 2"]
    await start(t, {"Which": "Every Ghoul"})
    assert await fighters(t) == ["Ghoul 1", "Ghoul 2"]
    await t.gm("undo")
    refused = await start(t, {"Which": "Ghoul 2", "How many": 2})
    assert "no sheet" in refused.refusal
    await send(t, refused, "Mend it", {"How many": 1})
    assert await fighters(t) == ["Ghoul 2"]
    assert "Ghoul" not in await known_to_vex(t)


async def test_the_menu_says_that_an_npc_from_a_private_thread_will_be_shown(t):
    await t.gm.at(await private_thread(t, t.gm))("npc add", name="Spy", sheet=GUARD)
    offered = hints(await t.gm.tap(await page(t, "Fight"), "Start a fight"))
    assert offered["Spy"] == "At the table · unknown here until now · joins as it is"


async def test_a_tick_that_does_not_fit_the_npc_at_the_table_asks_before_making_another(t):
    await t.gm("npc add", name="Baron", sheet=GUARD)
    question = await start(t, {"Which": "Baron", "How they": "Hidden"})
    assert "Baron is at the table already, and is not hidden" in question.own
    await t.gm.tap(question, "Make a new one")
    assert await fighters(t) == ["Baron 2"]
    assert (await t.character("Baron 2")).hidden


async def by_the_fight_form(t):
    return await start(t, {"Which": "Ghoul", "How many": 2})


async def by_another_sheet_under_its_name(t):
    return await start(t, {"Which": "Minion", "Their": "ghoul"})


async def by_the_npcs_page(t):
    return await send(t, await page(t, "NPCs"), "Add NPCs", {"Which": "Ghoul"})


async def by_the_menu_of_saved_sheets(t):
    await start(t, {"Which": "Ghoul"})
    return await t.gm.pick(await t.gm.tap(await t.gm("gm"), "Add NPCs"), "Ghoul")


async def by_a_built_encounter(t):
    built = await start(t, {"A name": "Crypt", "Which": "Ghoul"}, "Build one")
    return await t.gm.tap(built, "Start it")


async def by_a_prepared_encounter(t):
    await t.gm("encounter prepare", name="Crypt", npcs="Minion, 2 Ghoul together, Ghoul at 2")
    return await t.gm("encounter start", prepared="Crypt")


async def by_command(t):
    return await t.gm("npc add", name="Ghoul")


@pytest.mark.parametrize(
    "add",
    [
        by_the_fight_form,
        by_another_sheet_under_its_name,
        by_the_npcs_page,
        by_the_menu_of_saved_sheets,
        by_a_built_encounter,
        by_a_prepared_encounter,
        by_command,
    ],
)
async def test_the_gm_is_asked_before_new_npcs_show_a_hidden_name(t, add):
    await hide_ghoul(t)
    question = await add(t)
    assert labels(question.card) == ["Hide them too", "Show the name", "No, leave it"]
    assert await npc_names(t) == ["Ghoul"]
    await t.restart()
    await t.gm.tap(question, "Hide them too")
    assert len(await npc_names(t)) > 1
    assert "ghoul" not in (await known_to_vex(t)).lower()


async def test_a_name_that_the_gm_has_chosen_to_show_is_not_asked_about_again(t):
    await hide_ghoul(t)
    shown = await t.gm.tap(await by_the_fight_form(t), "Show the name")
    assert "Ghoul ×2" in shown.table
    assert "Ghoul 3" in (await t.gm("npc add", name="Ghoul", side="players")).table


async def test_an_empty_fight_offers_a_new_gm_the_stock_npcs(either):
    t = either
    await t.gm.tap(await t.gm("encounter prepare"), "Start empty")
    adding = await t.gm.tap(await t.gm("gm"), "Add NPCs")
    await t.gm.fill_in(await t.gm.pick(adding, "Soldier"), {"How many": 2})
    assert await fighters(t) == ["Soldier 1", "Soldier 2"]


@pytest.mark.parametrize(
    ("answer", "joined"), [("Make a new one", "Soldier 2"), ("Join unchanged", "Soldier")]
)
async def test_an_ally_is_not_taken_for_a_foe_of_the_same_sheet_without_asking(t, answer, joined):
    await t.gm("npc add", name="Soldier", side="players")
    form = await t.gm.tap(await page(t, "Fight"), "Start a fight")
    question = await t.gm.fill_in(form, {"Which": "Soldier", "How they": "An ambush"})
    assert "Soldier is at the table already, and is on the party's side" in question.refusal
    assert hints(form)["Soldier"] == "At the table · ally · joins as it is"
    await t.gm.tap(question, answer)
    assert await fighters(t) == [joined]
    assert (await t.character(joined)).ally == (joined == "Soldier")

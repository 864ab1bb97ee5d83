"""The turn card and its menus, as a thumb finds them."""

import discord

from bot.demo.reading import labels, parts
from tests.scenes.harness import GUARD, text


def rows(message):
    found = (part for part in parts(message) if isinstance(part, discord.ActionRow))
    return [[each.label for each in row.children if isinstance(each, discord.Button)] for row in found]


async def test_a_plain_turn_card_has_the_same_three_rows_whether_or_not_it_pings(either):
    t, kinds = either, set()
    await t.fight(count=2)
    view = "GM view" if t.ruleset == "d100" else "Story Guide view"
    for _ in range(4):
        kinds.add(t.board().flags.components_v2)
        assert rows(t.board()) == [["Attack", "Check", "Move"], ["Defend…", "More…"], ["End turn", view]]
        await t.gm.tap(t.board(), "End turn")
    assert kinds == {False, True}


async def test_buttons_that_come_and_go_move_neither_the_menus_nor_end_turn(t):
    await t.fight()
    await t.gm("encounter place", character="Guard", position=2)
    await t.vex("act delay", until="dawn")
    await t.vex("away")
    first, second, *_, last = rows(t.board())
    assert {"Map", "Fire Delay", "Skip"} < set(labels(t.board()))
    assert (first, second[:2], last[0]) == (["Attack", "Check", "Move"], ["Defend…", "More…"], "End turn")


async def test_a_table_that_uses_nothing_new_is_offered_nothing_new_in_a_turn(either):
    t = either
    await t.fight()
    assert labels((await t.vex.tap(t.board(), "Attack")).card) == ["Guard", "Mara (ally)"]
    assert labels((await t.vex.tap(t.board(), "More…")).card) == ["Delay", "Initiative", "Ability", "Other"]


async def test_what_would_wrap_in_a_row_goes_on_below_sooner_in_a_container_than_in_an_embed(t):
    await t.fight(name="Harbour Guard", sheet=GUARD, count=2, initiative=10)
    await t.gm("encounter place", character="Harbour Guard 2", position=2)
    assert "Harbour Guard 2 · unhurt · Medium" in text(t.board())
    await t.gm.tap(t.board(), "End turn")
    await t.gm.tap(t.board(), "End turn")
    await t.gm("encounter place", character="Harbour Guard 1", position=0)
    assert t.board().flags.components_v2
    assert "Harbour Guard 1 · unhurt\n↳ Medium" in text(t.board())


async def test_an_npc_in_a_crowd_of_allies_attacks_a_foe_with_one_tap(t):
    await t.fight(count=8, initiative=30)
    menu = await t.gm.tap(t.board(), "Attack")
    assert labels(menu.card) == ["Vex", "Mara"]
    assert "Guard 1 attacks Mara" in (await t.gm.tap(menu, "Mara")).table

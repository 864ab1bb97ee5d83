"""Effects, conditions and lowered maximums."""

from bot.rules.model.harm import Condition
from tests.scenes.harness import GUARD, labels


async def body(t):
    vex = await t.character("Vex")
    return vex.track("Body"), vex.maximum("Body")


async def reload_from_file(t):
    data = await (await t.gm("table export")).card.attachments[0].read()
    await t.gm.tap(await t.gm("table import", file=("table.json", data)), "Replace")


async def test_adding_an_effect_again_changes_only_what_is_typed(t):
    await t.gm("effect add", target="Vex", name="Poison", checks=-10, pd=-1, damage="2")
    longer = await t.gm("effect add", target="Vex", name="Poison", rounds=8)
    assert (
        "Vex now has Poison (−1 Physical Defense, −10 to checks, 2 damage each turn, 8 rounds)."
        in longer.table
    )
    eased = await t.gm("effect add", target="Vex", name="Poison", pd=0)
    assert "Vex now has Poison (−10 to checks, 2 damage each turn, 8 rounds)." in eased.table


async def test_an_effect_named_like_a_condition_is_asked_about_across_a_restart(either):
    asked = await either.gm("effect add", target="Vex", name="Bleeding")
    assert labels(asked.card) == ["The condition Bleeding", "New effect Bleeding", "No, leave it"]
    assert (await either.character("Vex")).effects == ()
    await either.restart()
    await either.gm.tap(asked, "The condition")
    assert (await either.character("Vex")).having(Condition.BLEEDING)


async def test_a_hidden_npcs_effects_and_maximum_are_never_shown_to_players(t):
    await t.fight(name="Lurker", sheet=GUARD, hidden=True, initiative=10)
    await t.gm.tap(await t.gm("effect add", target="Lurker", name="Panicked", rounds=9), "The condition")
    await t.gm("effect add", target="Lurker", name="Vigour", change="Body +5", rounds=9)
    await t.gm("damage", target="Lurker", amount="12")
    assert "Lurker's maximum Body falls to 10" in (await t.gm("encounter end")).own
    assert "Lurker" not in t.everything(t.vex)


async def test_a_lowered_maximum_is_kept_through_undo_a_restart_and_the_tables_file(t):
    await t.vex("character set", changes="item Plate: Body +5")
    await t.gm("damage", target="Vex", amount="13")
    assert "they stay up: Body 1/12" in (await t.vex("item equip", item="Plate", on=False)).table
    await t.gm("undo")
    assert await body(t) == (4, 17)
    await t.vex("item equip", item="Plate", on=False)
    await t.restart()
    await reload_from_file(t)
    await t.vex("item equip", item="Plate")
    assert await body(t) == (4, 17)


async def test_two_ranks_of_a_condition_are_suggested_once_and_kept_by_the_tables_file(t):
    await t.vex("character set", changes="ability Dread: gives Panic 5 for 1 round")
    await t.gm("effect condition", target="Vex", kind="panic", rank=2)
    await t.vex("act ability", name="Dread")
    assert await t.gm.suggest("effect remove", "name", target="Vex") == ["Panic"]
    await reload_from_file(t)
    assert [effect.rank for effect in (await t.character("Vex")).effects] == [2, 5]


async def test_what_runs_out_on_a_hidden_npc_reaches_the_gm_once(t):
    await t.fight(name="Lurker", hidden=True, initiative=12)
    await t.gm("effect add", target="Lurker", name="Veiled", rounds=1)
    await t.gm("act delay", until="they pass")
    await t.gm("encounter next")
    await t.vex("encounter next")
    await t.mara("encounter next")
    await t.restart()
    told = (await t.gm.tap(t.turn_card(), "GM view")).own
    assert "Veiled ends on Lurker" in told
    assert "Lurker's Delay lapses" in told
    assert "Veiled" not in (await t.gm("status")).own + t.everything(t.mara)


async def test_the_gm_hears_of_a_hidden_npcs_save_with_their_next_answer(t):
    await t.fight(name="Lurker", sheet=GUARD, hidden=True, initiative=10)
    await t.gm("effect condition", target="Lurker", kind="bleeding")
    t.dice.load(1)
    await t.vex.tap(t.turn_card(), "End turn")
    assert "Bleeding" not in t.everything(t.vex)
    assert "Lurker, Bleeding save: failed" in (await t.gm.tap(t.turn_card(), "GM view")).own

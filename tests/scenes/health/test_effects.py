"""Effects, maximums and healing, as the table sees them."""

from bot.demo.reading import labels
from bot.rules.model.harm import Condition
from tests.scenes.harness import GUARD


async def body(t):
    vex = await t.character("Vex")
    return vex.track("Body"), vex.maximum("Body")


async def reload_from_file(t):
    data = await (await t.gm("table export")).card.attachments[0].read()
    await t.gm.tap(await t.gm("table import", file=("table.json", data)), "Replace")


async def test_adding_an_effect_again_changes_only_what_is_typed(t):
    await t.gm("effect add", target="Vex", name="Poison", checks=-10, pd=-1, damage="2")
    longer = await t.gm("effect add", target="Vex", name="Poison", rounds=8)
    assert "Vex now has Poison (PD −1, checks −10, 2 Body a turn, 8 rounds)." in longer.table
    eased = await t.gm("effect add", target="Vex", name="Poison", pd=0)
    assert "Vex now has Poison (checks −10, 2 Body a turn, 8 rounds)." in eased.table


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


async def test_a_slip_for_an_ability_gets_a_button_for_each_meaning(t):
    await t.vex("character set", changes="ability Ward: gives Shielded (PD +2)")
    await t.fight()
    asked = await t.vex("act ability", name="Wrad")
    assert labels(asked.card) == ["Ward", "Improvise Wrad", "No, leave it"]
    assert "Vex gains Shielded" in (await t.vex.tap(asked, "Ward")).table


async def test_a_long_improvised_name_still_fits_its_button(t):
    await t.vex("character set", changes="ability Ward the gate: gives Shielded (PD +2)")
    await t.fight()
    asked = await t.vex("act ability", name="Ward the gate against " + "very " * 13 + "bad foes")
    assert "Vex activates Ward the gate against" in (await t.vex.tap(asked, "Improvise")).table


async def test_saying_no_to_needless_healing_keeps_the_charge(t):
    await t.vex("character set", changes="counter Charges 1, ability Mend: cost 1 Charges heals Body 3")
    asked = await t.vex("act ability", name="Mend", target="Mara")
    assert asked.refusal == "Mara has no Body to regain, so Mend would heal nothing."
    await t.vex.tap(asked, "No, leave it")
    assert (await t.character("Vex")).sheet.other_traits[0].count == 1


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


async def test_damage_that_comes_to_nothing_says_so(t):
    t.dice.load(1)
    assert "Vex takes 0 damage to Body" in (await t.gm("damage", target="Vex", amount="1d4-3")).table


async def test_the_table_hears_that_a_character_lives_and_no_phrase_is_promised_without_one(t):
    await t.gm("table settings", dying=True)
    asked = await t.vex.tap(await t.gm("damage", target="Vex", amount="99"), "Decide")
    assert "Kill Switch" not in asked.own
    assert "Vex lives, by their player's choice." in (await t.vex.tap(asked, "No, not yet")).table

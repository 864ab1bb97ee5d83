"""Gear, the stash, loot and Give, by buttons."""

from tests.scenes.harness import labels

KIT = "item Stim: x3 use heals Body 2; item Cells x2; weapon Gun: ranged 1d6 ammo 0/6 reloads with Cells"


async def test_loot_goes_through_the_stash_to_the_players(either):
    t = either
    await t.fight(count=2)
    await t.gm("counter", name="Credits", amount=11, who="Guard 1")
    await t.gm("damage", target="Guard 1, Guard 2, Vex", amount="2")
    await t.gm("damage", target="Guard 1, Guard 2", amount="99")
    end_card = (await t.gm("encounter end")).with_button("Loot")
    assert "can use this panel" in (await t.vex.tap(end_card, "Loot")).refusal
    assert "still carry Credits and Baton" in (await t.gm.tap(end_card, "Clear NPCs")).own
    listed = await t.gm.tap(end_card, "Loot")
    assert "Baton × 2" in listed.own
    assert not listed.public
    await t.restart()
    taken = await t.gm.pick(listed, "Credits")
    assert "Loot goes to the stash: Credits × 11." in taken.table
    emptied = await t.gm.tap(taken, "Stash it all")
    assert "Loot" not in labels(t.now(end_card))

    form = await t.gm.tap(await t.gm.tap(emptied, "Give"), "From the stash")
    split = await t.gm.fill_in(form, {"What": "Credits", "Sharing": "Split"})
    assert "5 each, with 1 left over in the stash" in split.table
    awarded = await t.gm.fill_in(await t.gm.tap(split, "XP"), {"Amount": 3})
    assert "Mara's XP: 0 → 3." in awarded.table

    assert "Take a character first" in (await t.tam("item stash")).refusal
    old_page = await t.mara("item stash")
    assert (
        "Vex gets 1 Credits from the stash." in (await t.vex.pick(await t.vex("item stash"), "Credits")).table
    )
    assert "Someone has taken that" in (await t.mara.pick(old_page, "Credits")).refusal
    await t.vex("undo")
    assert "Credits" in (await t.mara("item stash")).own
    assert await t.mara.suggest("item give", "item", character="stash") == ["Credits", "Baton"]
    assert (
        "Mara gets 1 Baton" in (await t.mara("item give", item="Baton", to="Mara", character="stash")).table
    )


async def test_a_player_uses_reloads_gives_and_stashes(t):
    await t.vex("character set", changes=KIT)
    await t.gm("damage", target="party", amount="6")
    page = await t.vex.tap(await t.vex("item stash"), "Gear")
    page = await t.vex.tap(await t.vex.pick(page, "Stim"), "Use")
    assert "Vex uses Stim, and has 2 left." in page.table
    page = await t.vex.tap(await t.vex.pick(page, "Gun"), "Reload")
    assert "Cells: 1 left." in page.table
    page = await t.vex.fill_in(await t.vex.tap(await t.vex.pick(page, "Cells"), "Give"))
    assert "Vex gives 1 Cells to Mara." in page.table
    form = await t.vex.tap(await t.vex.pick(page, "Stim"), "To the stash")
    too_many = await t.vex.fill_in(form, {"How many": 9})
    assert "Vex has 2 Stim" in too_many.own
    page = await t.vex.fill_in(await t.vex.tap(too_many, "Mend it"), {"How many": 2})
    page = await t.vex.fill_in(await t.vex.pick(page, "Stim"), {"How many": 2})
    assert "Vex gets 2 Stim from the stash." in page.table
    assert "Vex uses Stim on Mara" in (await t.vex("item use", item="Stim", target="Mara")).table

    await t.fight()
    items = await t.vex.tap(await t.vex.tap(t.turn_card(), "More"), "Use an item")
    used = await t.vex.tap(await t.vex.pick(items, "Stim"), "Mara")
    assert "Vex uses Stim on Mara, and has 0 left." in used.table


async def test_a_pasted_potion_is_used_on_one_and_heals(either):
    t = either
    most = (await t.character("Vex")).sheet.derived("Body")
    answer = await t.vex("character set", changes="Healing potion x2 (+5 HP)")
    assert "Healing potion (heals 5 Body)" in answer.own
    assert (await t.character("Vex")).sheet.derived("Body") == most
    await t.gm("damage", target="party", amount="6")
    page = await t.vex.tap(await t.vex("item stash"), "Gear")
    form = await t.vex.tap(await t.vex.pick(page, "Healing potion"), "Use on")
    await t.restart()
    used = await t.vex.fill_in(form, {"On whom": "Mara"})
    assert "Vex uses Healing potion on Mara, and has 1 left." in used.table
    assert "one for each" in (await t.vex("item use", item="Healing potion", target="party")).refusal
    await t.gm("undo")
    used = await t.vex("item use", item="Healing potion", target="party")
    assert "Vex uses 2 Healing potion on Vex and Mara, and has 0 left." in used.table


async def test_every_thing_of_a_long_list_is_in_reach(t):
    names = [f"Relic {number}" for number in range(10, 40)]
    for start in range(0, len(names), 10):
        await t.vex(
            "character set", changes="; ".join(f'item "{name}"' for name in names[start : start + 10])
        )
    page = await t.vex.tap(await t.vex("item stash"), "Gear")
    last_page = await t.vex.tap(await t.vex.tap(page, "Next"), "Next")
    form = await t.vex.tap(await t.vex.pick(last_page, names[-1]), "To the stash")
    assert f"Vex puts 1 {names[-1]} in the stash." in (await t.vex.fill_in(form)).table


async def fell_unseen(t):
    await t.gm("npc add", name="Ghoul", sheet="END 1, item Silver key, counter Credits 75", hidden=True)
    await t.gm("damage", target="npcs", amount="99")
    return await t.gm("encounter end")


async def test_a_hidden_foes_loot_is_taken_without_its_name(either):
    t = either
    await t.fight()
    listed = await t.gm.tap(await fell_unseen(t), "Loot")
    assert "Silver key" in listed.own
    assert "Still hidden: Ghoul" in listed.own
    await t.restart()
    assert "Credits × 75, Baton × 1 and Silver key × 1" in (await t.gm.tap(listed, "Stash it all")).table
    await t.gm("undo")
    await t.vex("item stash")
    assert "Ghoul" not in t.everything(t.vex) + await t.vex.whole_log()


async def test_no_public_button_tells_of_a_hidden_foes_loot(t):
    await t.gm("encounter start")
    nobody = await t.gm("encounter end")
    await t.gm("encounter start")
    assert labels((await fell_unseen(t)).card) == labels(nobody.card)
    assert "Silver key" in (await t.gm.tap(await t.gm.tap(await t.gm("gm"), "Give"), "Loot")).own
    form = await t.gm.tap(await t.gm.tap(await t.gm("gm"), "NPCs"), "Clear")
    assert "still loot on Ghoul" in (await t.gm.fill_in(form)).own


async def test_a_foe_who_is_revealed_after_the_fight_is_looted_and_cleared(t):
    await t.gm("encounter start")
    await fell_unseen(t)
    await t.gm("npc reveal", name="Ghoul")
    listed = await t.gm.tap(await t.gm.tap(await t.gm("gm"), "Give"), "Loot")
    cleared = await t.gm.tap(await t.gm.tap(listed, "Stash it all"), "Clear NPCs")
    assert "Removed from the table: Ghoul." in cleared.table


async def test_the_buttons_after_a_fight_do_not_depend_on_an_earlier_fights_loot(t):
    await t.fight()
    await t.gm("damage", target="Guard", amount="99")
    await t.gm("encounter end")
    await t.gm("encounter start")
    nobody = await t.gm("encounter end")
    assert "Start a fight" in labels(nobody.card)
    await t.gm("encounter start")
    assert labels((await fell_unseen(t)).card) == labels(nobody.card)

KIT = (
    "item Stimpack: x3 use heals Body 1d6; item Power Cells x2; item Vest: PD +2; counter Credits 120; "
    "weapon Pistol: ranged 2d6 ammo 1/6 reloads with Power Cells"
)


async def show_gear_and_loot(t):
    await t.seat_a_full_party("d100")
    await t.vex("character set", changes=KIT)
    page = await t.draw("Gear", t.vex, await t.vex.tap(await t.vex("item stash"), "Gear"))
    await t.draw("One thing", t.vex, await t.vex.pick(page, "Stimpack"))
    await t.vex("item give", item="Stimpack", to="stash", count=2)
    await t.fight(count=2)
    await t.gm("npc add", name="Ghoul", sheet="END 1, item Silver key", hidden=True)
    await t.gm("counter", name="Credits", amount=25, who="npcs")
    await t.gm("damage", target="npcs", amount="99")
    listed = await t.draw("Loot", t.gm, await t.gm.tap(await t.gm("encounter end"), "Loot"))
    emptied = await t.draw("Loot is taken", t.gm, await t.gm.tap(listed, "Stash it all"))
    await t.draw("The stash", t.vex, await t.vex("item stash"))
    give = await t.draw("Give", t.gm, await t.gm.tap(emptied, "Give"))
    form = await t.gm.tap(give, "Money")
    await t.draw("A split", t.gm, await t.gm.fill_in(form, {"Amount": 101, "Sharing": "Split"}))


async def show_potions(t):
    await t.seat_a_full_party("d100")
    pasted = "Healing potion x5 (+5 HP); Strength potion x2 (+2 STR); Amulet (+3 Body)"
    await t.draw("Potions are pasted", t.vex, await t.vex("character set", changes=pasted))
    await t.mara("character set", changes="Healing potion (heals 1d6)")
    await t.gm("damage", target="Vex, Mara", amount="6")
    await t.draw("One each", t.vex, await t.vex("item use", item="Healing potion", target="Vex, Mara"))
    await t.draw("A namesake", t.vex, await t.vex("item give", item="Healing potion", to="Mara", count=2))
    await t.draw("A track falls", t.vex, await t.vex("item give", item="Amulet", to="Mara"))

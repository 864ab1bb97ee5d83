async def show_npcs_and_fights(t):
    await t.seat_a_full_party("d100")
    gm = t.gm
    fight = await t.draw("Fight", gm, await gm.tap(await gm("gm"), "Fight"))
    first = {"A name": "The gate", "Which": "Soldier", "How many": 3}
    built = await gm.fill_in(await gm.tap(fight, "Build one"), first)
    built = await gm.fill_in(await gm.tap(built, "Add NPCs"), {"Which": "Drone", "How they": "Hidden"})
    await t.draw("A prepared encounter", gm, built)
    ambush = {"Which": "Minion", "How many": 6, "Their": "Raider", "How they": ["As a", "An ambush"]}
    form = await gm.tap(await gm.tap(built, "Back"), "Start a fight")
    fight = await t.draw("An ambush", gm, await gm.fill_in(form, ambush))
    await t.draw("How dangerous", gm, await gm.tap(fight, "Danger"))
    npcs = await t.draw("NPCs", gm, await gm.tap(await gm("gm"), "NPCs"))
    await t.draw("A stock sheet", gm, await gm.pick(npcs, "Boss"))
    await t.draw("Add NPCs in a fight", gm, await gm.tap(await gm("gm"), "Add NPCs"))
    await gm("npc add", name="Elite", hidden=True)
    await t.draw("A hidden name", gm, await gm("npc add", name="Elite"))

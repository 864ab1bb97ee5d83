async def show_player_panel(t):
    await t.seat()
    vex = t.vex
    await t.draw("No character", t.tam, await t.tam("player"))
    await vex("character set", changes="ability Mend: cost 1 Mind heals Body")
    await t.gm("ask", what="Athletics", difficulty=20)
    await t.gm("damage", target="Vex", amount="4")
    await t.gm("effect add", target="Vex", name="Dazed", rounds=2, checks=-10)
    home = await t.draw("The panel", vex, await vex("player"))
    await t.draw("Roll", vex, await vex.tap(home, "Roll…"))
    known = await vex.tap(await vex("player"), "Ability")
    await t.draw("An ability", vex, await vex.tap(known, "Mend"))
    kinds = await t.draw("Add", vex, await vex.tap(await vex("player"), "Add…"))
    answers = {"Name": "Jolt", "It costs": "1 Mind", "What it does": "Damages Body", "How much": "2d6"}
    await t.draw("A new ability", vex, await vex.fill_in(await vex.tap(kinds, "Ability"), answers))

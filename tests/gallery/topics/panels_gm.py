async def show_the_gms_panel(t):
    await t.seat_a_full_party("d100")
    await t.add_raiders(3)
    home = await t.draw("Between fights", t.gm, await t.gm("gm"))
    form = await t.gm.tap(home, "Hurt or heal")
    hurt = await t.gm.fill_in(form, {"Who": ["Vex", "Mara"], "How much": 3})
    await t.draw("After damage", t.gm, hurt)
    await t.gm("effect add", target="Vex", name="Dazed", checks=-10)
    for page in ("Effect", "Table", "Players"):
        await t.draw(page, t.gm, await t.gm.tap(await t.gm("gm"), page))
    await t.fight(count=4)
    await t.draw("In a fight", t.gm, await t.gm("gm"))

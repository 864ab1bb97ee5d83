async def show_an_ask(t):
    await t.seat_a_full_party("d100")
    asked = await t.draw("An ask", t.vex, await t.gm("ask", what="Athletics", difficulty=20, stress=True))
    await t.vex.tap(asked, "Roll")
    await t.draw("An ask, half answered", t.mara, await t.mara.tap(asked, "Roll"))

from bot.cards.table.help import TITLES


async def show_the_tables_cards(t):
    await t.seat_a_full_party("d100")
    await t.draw("House rules", t.gm, await t.gm("table settings"))
    await t.draw("A changed rule", t.gm, await t.gm("table settings", nudge_hours=2, dying=True))
    await t.gm("ask", what="Athletics", difficulty=20)
    await t.draw("Status", t.vex, await t.vex("status"))
    await t.draw("Stress", t.gm, await t.gm("stress", on=True))
    await t.gm("damage", target="Brannock", amount="3")
    await t.draw("Undo", t.gm, await t.gm("undo"))
    await t.draw("Away", t.mara, await t.mara("away"))
    await t.draw("A pause", t.vex, await t.vex("pause"))
    await t.draw("Forget", t.vex, await t.vex("forget"))
    await t.draw("Deleting", t.gm, await t.gm("table delete"))
    await t.draw("A refusal", t.vex, await t.vex("session end"))


async def show_help(t):
    await t.seat("d100")
    for topic in TITLES:
        await t.draw(topic, t.vex, await t.vex("help", topic=topic))

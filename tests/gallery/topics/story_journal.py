DOCK = (
    "# Arrival\n> Fog hides the **pier**. Somewhere a bell tolls, and no ship answers.\n\n"
    "GM: The pilot is lying about the tide.\n\n# The hut\nA brass key hangs over the stove."
)


async def show_the_journal(t):
    await t.seat_a_full_party("d100")
    await t.vex("journal add", title="Who we owe", text="- Old Sella, 40 credits")
    await t.draw("A page", t.gm, await t.gm("journal add", title="The dock", text=DOCK))
    await t.draw("Which part", t.gm, await t.gm("journal show", page="The dock"))
    parts = await t.gm("journal show", page="The dock")
    preview = await t.draw("A preview", t.gm, await t.gm.pick(parts, "Arrival"))
    await t.draw("Shown", t.gm, await t.gm.tap(preview, "Show the table"))
    await t.draw("Whispered", t.gm, await t.gm("journal show", page="The dock", part="The hut", to="Vex"))
    await t.draw("A whisper waits", t.vex, await t.vex("player"))
    await t.draw("The journal", t.vex, await t.vex("journal read"))

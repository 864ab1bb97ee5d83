SUMMARY = (
    "The lamp went out at midnight. We climbed the stair, and found the keeper's letter on the last step."
)


async def show_clocks_and_the_chronicle(t):
    await t.seat()
    await t.draw("A new clock", t.gm, await t.gm("clock", name="The tide comes in", size=8, by=3))
    await t.draw("A hidden clock", t.gm, await t.gm("clock", name="The keeper wakes", hidden=True))
    panel = await t.draw("Clocks on the panel", t.gm, await t.gm("gm"))
    await t.draw("The list of clocks", t.gm, await t.gm.tap(panel, "Clocks"))
    vow = await t.vex.actor.send(t.channel, "If the light goes out again, I am going up there alone.")
    await t.vex.actor.context_menu(t.channel, "Keep in the chronicle", vow)
    await t.fight()
    t.dice.queue = [97, 6, 6, 6]
    await t.vex("attack", target="Guard")
    await t.gm("encounter end")
    ended = await t.draw("A session ends", t.gm, await t.gm("session end"))
    form = await t.gm.tap(ended, "Write a summary")
    await t.draw("The chronicle", t.gm, await t.gm.fill_in(form, {"Title": "The Dark Lamp", "What": SUMMARY}))
    await t.draw("Previously", t.gm, await t.gm("session start"))
    await t.draw("A player's panel", t.vex, await t.vex("player"))

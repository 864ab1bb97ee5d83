from tests.scenes.story.drowned_bell import CLUES, FILE


async def show_an_investigation(t):
    await t.seat()
    await t.draw("An adventure's import", t.gm, await t.gm("npc import", file=FILE))
    asked = await t.gm("ask", what="PER", difficulty=20, clues=CLUES)
    t.dice.load(70)
    await t.draw("Clues that were earned", t.vex, await t.vex.tap(asked, "Roll"))
    await t.draw("Who knows what", t.gm, await t.gm.tap(asked, "Who knows what"))
    await t.draw("A roll on a table", t.gm, await t.gm("journal roll", page="On the river"))

from bot.demo import portrait
from tests.scenes.harness import PHRASE


async def show_voices(t):
    await t.seat()
    vex = t.vex
    await t.draw("A portrait", vex, await vex("character portrait", picture=("vex.png", portrait.draw())))
    await t.draw("The sheet", vex, await vex("character show"))
    await t.draw("A first post", vex, await vex("say", text="Stay behind me, and *keep quiet*."))
    await t.draw("Speak, in the panel", vex, await vex.tap(await vex("player"), "Speak"))
    await t.gm("npc add", name="Sniper", hidden=True)
    await t.draw("A hidden NPC", t.gm, await t.gm("say", text="Got you.", character="Sniper"))
    await t.fight()
    await t.draw("The turn", vex, t.turn_card())
    await t.draw("The map", vex, await vex("encounter map"))
    await vex("killswitch set", phrase=PHRASE)
    await t.draw("The Kill Switch", vex, (await vex.say(PHRASE)).with_button("Finish"))

from tests.scenes.harness import PHRASE

DEED = "I wedge myself in the lock gate and hold it until the last boat is through."


async def show_a_last_stand(t):
    await t.seat_a_full_party("d100")
    await t.gm("killswitch deal", player=t.tam, phrase=PHRASE)
    await t.draw("A phrase", t.tam, await t.tam("killswitch show"))
    await t.add_raiders(3)
    scene = await t.draw("The scene", t.tam, await t.tam.say(PHRASE))
    await t.draw("The blow", t.gm, await t.tam("attack", target="Harbour Raider 1"))
    await t.draw("The death", t.tam, await t.gm.tap(scene, "Finish"))

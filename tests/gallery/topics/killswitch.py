from tests.scenes.harness import PHRASE

DEED = "I wedge myself in the lock gate and hold it until the last boat is through."


async def show_a_last_stand(t):
    await t.seat_a_full_party("d100")
    await t.gm("killswitch deal", player=t.tam, phrase=PHRASE)
    await t.draw("A phrase", t.tam, await t.tam("killswitch show"))
    await t.tam("character set", changes="ability Last Broadside: cost 1 Mind roll STR vs PD damages Body")
    await t.add_raiders(3)
    for _ in range(2):
        await t.gm("session start")
    scene = await t.draw("The scene", t.tam, await t.tam.say(PHRASE))
    menu = await t.draw("Attack", t.tam, await t.tam.tap(scene, "Attack"))
    blow = await t.draw("The blow", t.tam, await t.tam.tap(menu, "Harbour Raider 1"))
    await t.draw("It is settled", t.tam, await t.gm.tap(blow, "Bring them down"))
    menu = await t.draw("Ability", t.tam, await t.tam.tap(scene, "Ability"))
    await t.draw("On whom", t.tam, await t.tam.tap(menu, "Last Broadside"))
    form = await t.draw("The deed's form", t.tam, await t.tam.tap(scene, "In my own words"))
    await t.draw("The deed", t.tam, await t.tam.fill(form, DEED))
    await t.draw("The death", t.tam, await t.gm.tap(scene, "Finish"))

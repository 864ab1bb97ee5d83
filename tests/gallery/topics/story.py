async def _play_a_fight(t, ruleset):
    await t.seat_a_full_party(ruleset)
    asked = await t.gm("ask", what="Athletics", difficulty=9)
    for player in (t.vex, t.mara, t.tam):
        await player.tap(asked, "Roll")
    await t.gm("encounter start")
    await t.add_raiders(6, together=True, initiative=8)
    await t.vex("encounter join")
    await t.gm("encounter begin")
    await t.vex("attack", target="Harbour Raider 1")
    await t.gm("encounter next")
    await t.gm("attack", target="Vex")
    await t.gm("damage", target="Brannock", amount="2d6")
    await t.ilse("roll", dice="4d6kh3+2 search the wreck")
    await t.gm("undo")


async def _show_the_story(t, ruleset):
    await _play_a_fight(t, ruleset)
    newest = await t.draw("The log", t.vex, await t.vex("log"))
    await t.draw("The log, older", t.vex, await t.vex.tap(newest, "Older"))
    await t.draw("The GM's log", t.gm, await t.gm("log"))
    await t.draw("A recap", t.gm, await t.gm("session end"))


async def show_the_story_in_d100(t):
    await _show_the_story(t, "d100")


async def show_the_story_in_d12(t):
    await _show_the_story(t, "d12")

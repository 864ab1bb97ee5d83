from tests.scenes.harness import GUARD, VEX

_TRAITS = "talent Sure Feet: Athletics +{0} when climbing, talent Night Eyes: Athletics +{0} when in the dark"
_ABILITIES = (
    "ability Pinning Shot: cost 1 Mind roll Ranged vs PD damages Body 1d6, "
    "ability Overload: damages Body 2d6 resist AGI"
)


async def show_asks(t):
    await t.seat_a_full_party("d100")
    await t.vex("character new", name="Kestrel", sheet=f"{VEX}, {_TRAITS.format(5)}")
    asked = await t.gm("ask", what="Athletics", difficulty=20, stress=True, who="Kestrel, Mara, Brannock")
    await t.draw("An ask", t.vex, asked)
    await t.draw("With", t.vex, await t.vex.tap(asked, "With…"))
    await t.ilse.tap(await t.ilse.tap(asked, "Assist"), "Kestrel")
    t.dice.load(60, 50, 5)
    await t.mara.tap(asked, "Roll")
    await t.vex("check", what="Athletics", character="Kestrel")
    await t.draw("An ask, half answered", t.mara, t.now(asked.card))
    t.env.backend.advance_clock(3600)
    await t.draw("A typed answer", t.tam, await t.tam.say(f"{t.env.bot.user.mention} athletics"))
    secret = await t.gm("ask", what="PER", difficulty=40, secret=True, reason="Something moves in the fog")
    await t.draw("A secret ask", t.mara, await t.mara.tap(secret, "Roll"))
    await t.draw("The GM's view of it", t.gm, await t.gm.tap(secret, "GM view"))
    goal = await t.gm("ask", what="Tracking or Athletics", difficulty=50, goal=5, who="Mara, Doctor")
    await t.draw("A goal", t.mara, await t.mara.tap(goal, "Roll"))


async def show_saves(t):
    await t.seat_a_full_party("d100")
    await t.vex("character new", name="Kestrel", sheet=f"{VEX}, {_ABILITIES}")
    await t.add_raiders(1)
    saves = await t.vex("act ability", name="Overload", target="Harbour, Mara, Brannock", character="Kestrel")
    await t.draw("Saves", t.mara, await t.mara.tap(saves, "Roll"))
    t.dice.load(80, 1)
    used = await t.vex("act ability", name="Pinning Shot", target="Harbour", character="Kestrel")
    await t.draw("An ability", t.vex, used)


async def show_d12_asks(t):
    await t.seat_a_full_party("d12")
    asked = await t.gm("ask", what="Athletics", difficulty=8, who="Vex, Mara, Brannock")
    t.dice.load(12, 9, 8, 5, 3, 1, 9)
    await t.vex("check", what="Athletics", mind=0)
    t.dice.load(7, 6, 5, 4, 3, 2)
    paused = await t.draw("An asked roll pauses", t.mara, await t.mara.tap(asked, "Roll"))
    await t.draw("Every offer", t.mara, await t.mara.tap(paused, "More"))
    t.dice.load(10, 3, 9)
    await t.draw("A check pauses", t.vex, await t.vex("check", what="INT", difficulty=11))
    await t.draw("It is settled", t.vex, await t.vex("focus", mind=2))
    await t.draw("Odds", t.vex, await t.vex("odds", what="Athletics", difficulty=8))


async def show_rolls(t):
    await t.seat_a_full_party("d100")
    t.dice.load(60, 3, 44)
    await t.draw("A check", t.tam, await t.tam("check", what="Stealth", difficulty=40, reason="Past the dog"))
    await t.draw("Under stress", t.vex, await t.vex("check", what="Athletics", difficulty=15, stress=True))
    await t.draw("No difficulty", t.mara, await t.mara("check", what="Charm"))
    await t.draw("Free dice", t.vex, await t.vex("roll", dice="4d6kh3+2 Strength"))
    await t.draw("Free dice with a target", t.vex, await t.vex("roll", dice="d100+Athletics vs 60"))
    await t.draw("Odds", t.vex, await t.vex("odds", what="Athletics", difficulty=40, stress=True))
    await t.draw("The party's odds", t.gm, await t.gm("odds", what="Athletics"))
    opposed = await t.vex("oppose", what="STR", against="Brannock")
    await t.draw("An opposing check", t.tam, await t.tam.tap(opposed, "Roll"))
    contest = await t.ilse("contest start", what="Athletics", against="Brannock")
    await t.ilse.tap(contest, "Roll")
    await t.draw("A contest", t.tam, await t.tam.tap(contest, "Roll"))


async def show_attacks(t):
    await _attacks(t, "d100", 70, 2, 1, 1)


async def show_d12_attacks(t):
    await _attacks(t, "d12", 9, 9, 7, 2, 2, 2)


async def _attacks(t, ruleset, *dice):
    await t.seat_a_full_party(ruleset)
    await t.add_raiders(4)
    t.dice.load(*dice)
    free = {"mind": 0} if ruleset == "d12" else {}
    await t.draw("An attack", t.ilse, await t.ilse("attack", target="Harbour Raider 1", **free))
    await t.draw("An NPC's", t.gm, await t.gm("attack", character="Harbour Raider 2", target="Brannock"))
    await t.gm("encounter start")
    await t.vex("encounter join")
    await t.mara("encounter join")
    await t.gm("npc add", name="Dock Thug", sheet=t.sheet(GUARD), count=6, together=True)
    await t.gm("encounter begin")
    await t.gm("encounter next")
    await t.gm("encounter next")
    await t.draw("A group's", t.gm, await t.gm("attack", character="Dock Thug", target="Vex, Mara"))

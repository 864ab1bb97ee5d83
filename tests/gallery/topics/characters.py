LONG = """STR 5, AGI 4, END 3, INT 2, PER 13, WIS -2, SPI 1, CHA 2, WLL 3, Body 7/14
Athletics 10, Ranged Weapons 12, Xenobiology 8 INT, Acrobatics 14 Athletics
weapon Long Rifle: ranged 3d6+1 hit +10 ammo 4/6 critical Bleeding
weapon Knife: melee 1d6 stowed
augmentation Myomer Legs: +2 STR and +5 Athletics
talent Steady Hands: stress -5 Ranged Weapons
burden Vertigo: -10 all checks when at heights "She fell once."
item Medkit x3
counter Charges 2/3 per rest
ability Overload: cost 1 Charges damages Body 2d6 resist AGI
ability Mend: secondary cost 1 Mind roll SPI+WLL heals Body
note "Owes the dock guild"
"""


async def show_taking_a_character(t):
    welcome = await t.draw("The welcome", t.vex, await t.gm("table setup", ruleset="d100"))
    offered = await t.draw("The choice", t.vex, await t.vex.tap(welcome, "Ready-made character"))
    read = await t.draw("Read first", t.vex, await t.vex.pick(offered, "📖 Sable Quill"))
    taken = await t.draw("Taken", t.vex, await t.vex.tap(read, "Take"))
    await t.draw("A swap", t.vex, await t.vex.tap(await t.vex.tap(taken, "Swap"), "Iri"))
    await t.draw("No name", t.ilse, await t.ilse("character new", sheet="STR 3"))
    await t.mara("character ready", name="Doc Marrow")
    await t.tam("character new", name="Brannock Tull of the Ninth Fleet", sheet="STR 3")
    await t.draw("The welcome, later", t.vex, t.now(welcome.public[-1]))
    await t.draw("The list", t.vex, await t.vex("character list"))


async def show_sheets(t):
    await t.gm("table setup", ruleset="d100")
    page = await t.draw("A long sheet", t.vex, await t.vex("character new", name="Vex", sheet=LONG))
    for title in ("Gear", "Traits", "Abilities"):
        page = await t.draw(title, t.vex, await t.vex.tap(page, title))
    changes = "PD +2, Charm 5, item Rope x2, weapon Knife: melee 2d6, talent Calm: stress -2"
    await t.draw("Changes", t.vex, await t.vex("character set", changes=changes))
    unread = f"{LONG}Basket weaving 4"
    await t.draw("A review", t.mara, await t.mara("character new", name="Mara", sheet=unread))


async def show_the_builder(t):
    await t.gm("table setup", ruleset="d100")
    start = await t.draw("The start", t.vex, await t.vex("character build"))
    home = await t.draw("A draft", t.vex, await t.vex.pick(start, "Scout"))
    home = await t.draw("With a talent", t.vex, await t.vex.pick(home, "Stealth"))
    for title, picked in {"Stats": "Will", "Skills": "Stealth", "Gifts": "Owl Eyes"}.items():
        page = await t.draw(title, t.vex, await t.vex.pick(await t.vex.tap(home, title), picked))
        home = await t.vex.tap(page, "Back")


async def show_a_d12_sheet_and_an_npc(t):
    await t.gm("table setup", ruleset="d12")
    await t.draw("A d12 sheet", t.vex, await t.vex("character ready", name="Doc Marrow"))
    await t.add_raiders(1)
    await t.draw("An NPC, to a player", t.vex, await t.vex("character show", character="Harbour Raider"))
    await t.draw("A saved sheet", t.gm, await t.gm("npc save", name="Boss", sheet=LONG.replace("-2", "2")))


async def show_a_draft_with_points_left(t):
    await t.gm("table setup", ruleset="d12")
    blank = await t.vex.pick(await t.vex("character build", name="Juno"), "Blank")
    stats = await t.vex.pick(await t.vex.tap(blank, "Stats"), "Strength")
    stats = await t.draw("A free raise", t.vex, await t.vex.tap(stats, "+1"))
    await t.draw("Done too soon", t.vex, await t.vex.tap(await t.vex.tap(stats, "Back"), "Done"))

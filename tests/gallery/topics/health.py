BRANNOCK = "Brannock Tull of the Ninth Fleet"


async def show_damage_and_effects(t):
    await t.seat_a_full_party("d100")
    await t.add_raiders(2)
    t.dice.load(3, 2)
    await t.draw("Damage", t.vex, await t.gm("damage", target="party, npcs", amount="2d6+1"))
    await t.draw("Healing", t.vex, await t.gm("heal", target=BRANNOCK, amount="2"))
    dazed = await t.gm("effect add", target="Vex", name="Dazed", rounds=2, pd=-5, checks=-10, change="-1 STR")
    await t.draw("An effect", t.vex, dazed)
    acid = await t.gm("effect add", target=BRANNOCK, name="Acid", damage="1d6+1", until="rest")
    await t.draw("An effect that hurts", t.vex, acid)
    await t.draw("A condition", t.vex, await t.gm("effect condition", target="Mara", kind="burning", rank=2))
    await t.draw("An effect ends", t.vex, await t.gm("effect remove", target="Vex", name="Dazed"))
    await t.draw("Down", t.vex, await t.gm("damage", target="Vex", amount="40"))
    await t.gm("damage", target="Vex", amount="2", track="mind")
    t.dice.load(*[3] * 12)
    await t.draw("A short rest", t.vex, await t.gm("rest", length="short"))
    await t.draw("A long rest", t.vex, await t.gm("rest", length="long"))


async def show_dying(t):
    await t.seat_a_full_party("d12")
    await t.gm("table settings", dying=True)
    hurt = await t.draw("Dying", t.tam, await t.gm("damage", target=BRANNOCK, amount="9"))
    offered = await t.draw("Fortitude", t.tam, await t.tam.tap(hurt, "Fortitude"))
    await t.draw("Fortitude is used", t.tam, await t.tam.pick(offered, "Move 2"))
    await t.vex("killswitch set", phrase="the lanterns remember us")
    door = await t.draw("Death's door", t.vex, await t.gm("damage", target="Vex", amount="99"))
    asked = await t.draw("The question", t.vex, await t.vex.tap(door, "Decide"))
    await t.draw("A death", t.vex, await t.vex.tap(asked, "Yes"))

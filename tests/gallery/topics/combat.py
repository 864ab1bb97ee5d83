from tests.scenes.harness import GUARD

PINNING_SHOT = (
    "ability Pinning Shot: cost 1 Mind roll Ranged Weapons vs PD gives Pinned (checks -10) for 2 rounds"
)


async def _open_a_fight(t, ruleset):
    await t.seat_a_full_party(ruleset)
    await t.gm("encounter start")
    for player in (t.vex, t.mara, t.tam, t.ilse):
        await player("encounter join")
    await t.add_raiders(12, together=True)
    await t.gm("npc add", name="Sniper on the Customs Roof", sheet=t.sheet(GUARD), hidden=True)
    await t.gm("encounter place", character="Harbour Raider", position=1)
    await t.gm("encounter begin")


async def show_a_turn(t):
    await _open_a_fight(t, "d100")
    await t.gm("character set", changes=PINNING_SHOT, character="Vex")
    await t.gm("damage", target="Mara", amount="6")
    await t.gm("damage", target="Harbour Raider 1, Harbour Raider 2", amount="30")
    await t.gm("damage", target="Harbour Raider 3", amount="3")
    while "Vex <@" not in t.turn_card().content:
        await t.gm("encounter next")
    await t.draw("A turn", t.vex, t.turn_card())
    for label in ("Ability", "Move", "More…"):
        await t.draw(label, t.vex, await t.vex.tap(t.turn_card(), label))
    await t.draw("More…, out of turn", t.mara, await t.mara.tap(t.turn_card(), "More…"))
    menu = await t.draw("Attack", t.vex, await t.vex.tap(t.turn_card(), "Attack"))
    await t.draw("After an attack", t.vex, await t.vex.tap(menu, "Harbour Raider 4"))
    await t.draw("GM view", t.gm, await t.gm.tap(t.turn_card(), "GM view"))
    await t.draw("The map", t.vex, await t.vex("encounter map"))


async def show_a_groups_turn_in_d12(t):
    await _open_a_fight(t, "d12")
    for _ in range(4):
        await t.gm("encounter next")
    await t.draw("A group's turn", t.gm, t.turn_card())
    await t.draw("All attack", t.gm, await t.gm.tap(t.turn_card(), "All attack"))
    await t.gm("damage", target="Harbour Raider", amount="30")
    await t.draw("Every foe is down", t.gm, t.turn_card())
    await t.draw("The end", t.gm, await t.gm("encounter end"))


async def show_openings(t):
    await t.seat_a_full_party("d100")
    await t.add_raiders(1)
    await t.gm("npc save", name="Harbour Raider", sheet=GUARD)
    line_up = "4 Harbour Raider together at 2, 1 Harbour Raider hidden"
    weighed = await t.draw(
        "How dangerous", t.gm, await t.gm("encounter prepare", name="Dockside", npcs=line_up)
    )
    await t.draw("Its chances", t.gm, await t.gm.tap(weighed, "Chances"))
    await t.draw("Which encounter", t.gm, await t.gm("encounter prepare"))
    await t.gm("encounter start", prepared="Scrapyard Toll")
    await t.draw("Joined", t.vex, await t.vex.tap(t.turn_card(), "Join"))
    await t.draw("Bringing NPCs in", t.gm, await t.gm.tap(t.turn_card(), "Join"))
    await t.gm("encounter end")
    story = "The harbour master has your ship in chains, and a price in mind."
    opened = await t.gm("encounter start", kind="social", title="The Customs House", story=story)
    await t.draw("A social encounter", t.vex, opened)
    rivals = await t.draw("Contest", t.mara, await t.mara.tap(opened, "Contest"))
    await t.draw("With which skill", t.mara, await t.mara.tap(rivals, "Harbour Raider"))

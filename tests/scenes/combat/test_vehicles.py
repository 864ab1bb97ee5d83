"""Vehicles and their crews."""

from tests.scenes.harness import GUARD, labels, text

VAN = {"name": "Van", "sheet": "AGI 2, END 4, weapon Turret: ranged 4d6", "kind": "vehicle"}


async def positions(t):
    table = await t.stored()
    return {
        table.characters[key].name: c.position for key, c in table.encounters[table.id].combatants.items()
    }


async def test_a_wreck_does_not_drive_fire_take_passengers_or_give_cover(t):
    await t.fight()
    await t.gm("npc add", **VAN)
    await t.vex("act board", vehicle="Van")
    assert "in cover (+4)" in (await t.vex("encounter show", private=True)).own
    await t.gm("damage", target="Van", amount="99")
    assert "cover" not in text(t.turn_card())
    assert "wreck" in (await t.vex("act move", target="Guard", direction="away")).refusal
    assert "wreck" in (await t.vex("attack", target="Guard", weapon="Turret")).refusal
    await t.vex("encounter next")
    assert "wreck" in (await t.mara("act board", vehicle="Van")).refusal
    assert "Board Van" not in labels((await t.mara.tap(t.turn_card(), "More…")).card)


async def test_a_vehicle_is_where_its_crew_is_and_the_next_aboard_drives(t):
    await t.gm("npc add", **VAN)
    for person in (t.vex, t.mara):
        await person("act board", vehicle="Van")
    await t.fight()
    await t.vex("act move", target="Guard", direction="away")
    await t.gm("encounter join", character="Van")
    assert await positions(t) == {"Vex": 1, "Mara": 1, "Van": 1, "Guard": 0}
    await t.gm("encounter remove", character="Vex")
    await t.mara("act move", target="Guard", direction="away")
    await t.vex("encounter join")
    assert await positions(t) == {"Vex": 2, "Mara": 2, "Van": 2, "Guard": 0}


async def test_a_vehicle_that_is_not_in_the_encounter_is_boarded_only_from_beside_its_crew(t):
    await t.gm("npc add", **VAN)
    await t.mara("act board", vehicle="Van")
    await t.fight()
    await t.gm("encounter place", character="Mara", position=3)
    assert "needs Short range" in (await t.vex("act board", vehicle="Van")).refusal


async def test_an_object_goes_aboard_and_never_drives(t):
    await t.fight(sheet=GUARD)
    await t.gm("npc add", **VAN)
    await t.vex("character new", name="Crate", sheet="Body 5", kind="object")
    await t.vex("encounter join", character="Crate")
    assert "Crate boards Van" in (await t.vex("act board", vehicle="Van", character="Crate")).table
    await t.vex("act board", vehicle="Van")
    await t.vex("act move", target="Guard", direction="away")
    assert (await positions(t))["Crate"] == 1
    assert "Crate gets off Van" in (await t.vex("act leave", character="Crate")).table


async def test_a_crewed_vehicle_is_the_button_and_its_crew_can_still_be_picked(t):
    await t.fight(count=2, together=True)
    await t.gm("npc add", name="Van", sheet="Body 30", kind="vehicle")
    await t.gm("act board", vehicle="Van", character="Guard")
    menu = await t.vex.tap(t.turn_card(), "Attack")
    assert labels(menu.card) == ["Van"]
    assert "Vex attacks Guard 2" in (await t.vex.pick(menu, "Guard 2 (aboard)")).table

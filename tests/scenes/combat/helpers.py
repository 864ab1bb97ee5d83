"""What the scenes of combat share."""


async def guards_turn(t, *, at=0, count=3, channel=None, **options):
    await t.fight(channel, count=count, together=True, **options)
    gm = t.gm.at(channel)
    await gm("encounter place", character="Guard", position=at)
    await gm("encounter next")
    await gm("encounter next")


async def positions(t):
    table = await t.stored()
    (encounter,) = table.encounters.values()
    return {table.characters[key].name: each.position for key, each in encounter.combatants.items()}

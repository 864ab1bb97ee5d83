"""The scenarios that bring up the controls of traits, abilities and lasting harm."""

from bot.cards.common.actions import Action
from tests.scenes.random_play import cast

KITTED = "\n".join([cast.EVEN, *cast.KITS])


async def equip(g, place):
    guest = g.guest
    await cast.end_encounter(g, place)
    notes = "\n".join(f'note "{number} {"Long ago. " * 28}"' for number in range(14))
    hero = await cast.recruit(g, guest, place, stats=f"{KITTED}\n{notes}")
    await g.tap(guest, place, Action.SHEET)
    await g.tap(guest, place, Action.EDIT, on=hero)
    opened = await g.tap(guest, place, Action.EDIT_PART)
    await g.fill(opened, opened.form["components"][0]["component"]["value"] + "\nitem Lantern")
    await g.do(g.gm, place, "ask", what="Athletics", difficulty=8, who=hero)
    await g.tap(guest, place, Action.PREPARE, "With")
    await g.tap(guest, place, Action.PREPARE, "Climber")
    await g.tap(guest, place, Action.ROLL_WITH)
    await g.do(guest, place, "character delete", character=hero)


async def suffer(g, place):
    gm = g.gm
    guest = g.guest
    await cast.end_encounter(g, place)
    await g.do(gm, place, "table settings", dying=g.scene.ruleset == "d100")
    if g.scene.ruleset == "d12":
        await g.do(gm, place, "table settings")
        await g.tap(gm, place, Action.PUBLISHED)
    hero = await cast.recruit(g, guest, place, stats=KITTED)
    await g.do(gm, place, "encounter start")
    await g.do(guest, place, "encounter join", character=hero)
    foe = await cast.add_npc(g, place, stats="STR 9, AGI 1, END 9")
    await cast.add_npc(g, place, stats="AGI 1, END 1")  # With one foe, an ability asks for no target.
    await g.do(gm, place, "effect condition", target=hero, kind="bleeding")
    await g.do(gm, place, "effect condition", target=hero, kind="panic")
    await g.do(gm, place, "encounter begin")
    with g.dice_showing(1):
        await g.tap(guest, place, Action.SAVE)
        await g.tap(guest, place, Action.RECOVER)
        await g.tap(guest, place, Action.MENU, "Attack", on="Round 1")
        await g.tap(guest, place, Action.READY_WEAPON, "Reload")
        await g.tap(guest, place, Action.MEMBER, "Ability")
        await g.tap(guest, place, Action.ABILITY, "Overload")
        await g.tap(guest, place, Action.ACTIVATE, foe)
        await g.tap(guest, place, Action.FORTITUDE, on="Round 1")
        await g.tap(guest, place, Action.FORTITUDE, "Move 1")
        await g.do(gm, place, "encounter end")
        await g.tap(guest, place, Action.AID)
    await g.do(gm, place, "damage", target=hero, amount="99")
    await g.tap(guest, place, Action.FATE, on=hero)
    await g.tap(guest, place, Action.FATE, "No")
    await g.tap(gm, place, Action.REST, "Long")


async def drink(g, place):
    guest = g.guest
    await cast.end_encounter(g, place)
    hero = await cast.recruit(g, guest, place, stats=f"{cast.EVEN}\nitem Stim: x2 use heals Body 2")
    await g.do(g.gm, place, "damage", target=hero, amount="3")
    await g.do(g.gm, place, "encounter start")
    await g.do(guest, place, "encounter join", character=hero)
    await cast.add_npc(g, place, stats="AGI 1, END 1")
    await g.do(g.gm, place, "encounter begin")
    await g.tap(guest, place, Action.MENU, "More", on="Round 1")
    await g.tap(guest, place, Action.MEMBER, "Use an item")
    await g.tap(guest, place, Action.USE_ITEM, "Stim")
    await g.tap(guest, place, Action.USE_ITEM_ON, hero)


async def rest_a_second_character(g, place):
    await cast.end_encounter(g, place)
    second = await cast.recruit(g, g.guest, place, stats=cast.EVEN)
    await cast.recruit(g, g.guest, place, stats=cast.EVEN)
    await g.do(g.gm, place, "damage", target=second, amount="1")
    await g.do(g.gm, place, "rest", length="long")
    await g.tap(g.gm, place, Action.REST_TOO)

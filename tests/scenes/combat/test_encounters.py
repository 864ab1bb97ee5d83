"""Encounters. Those that take `either` run under both rulesets."""

import discord

from tests.scenes.harness import GUARD, labels, parts, text

HIT = {"d100": [99, 1, 1, 1], "d12": [12, 1, 1, 12, 12, 1, 1, 1, 1]}


async def settle(person, seen):
    """Keep the dice, if the roll paused."""
    paused = [m for m in seen.public if "Keep the dice" in labels(m)]
    return await person.tap(paused[0], "Keep the dice") if paused else seen


async def menu(t, person, opens, choice):
    return await settle(person, await person.tap(await person.tap(t.board(), opens), choice))


async def end(t, person):
    return await person.tap(t.board(), "End turn")


async def test_three_rounds_by_buttons_alone(either):
    t, gm, vex, mara = either, either.gm, either.vex, either.mara
    await gm("npc add", name="Guard", sheet=t.sheet(GUARD))
    await gm("encounter start")
    await vex.tap(t.board(), "Join")
    await mara.pick(await mara.tap(t.board(), "Join"), "8")
    await gm.pick(await gm.tap(t.board(), "Join"), "Guard")
    await gm.tap(t.board(), "Begin")

    t.dice.load(*HIT[t.ruleset])
    hit = await menu(t, vex, "Attack", "Guard")
    assert "3 damage to Body" in hit.table
    assert (await vex.tap(hit, "End turn")).pinged == [mara.id]
    await menu(t, mara, "Defend…", "Against Guard")
    await mara.fill(await menu(t, mara, "More…", "Delay"), "he swings")
    await end(t, mara)
    assert "Defend" in (await menu(t, gm, "Attack", "Mara")).table
    await mara.tap(t.board(), "Fire Delay")
    fists = await mara.pick(await mara.tap(t.board(), "Attack"), "Unarmed")
    t.dice.load(*{"d100": [1], "d12": [1, 1]}[t.ruleset])
    assert "Mara attacks Guard · Unarmed Combat" in (await mara.tap(fists, "Guard")).table
    await gm("heal", target="Mara", amount="99")
    assert "Round 2" in (await end(t, gm)).table

    await menu(t, vex, "Move", "Away from Guard")
    assert "Medium range" in (await menu(t, vex, "Move", "Away from Guard")).table
    assert "+4 cover" in (await menu(t, vex, "Defend…", "Take cover")).table
    await end(t, vex)
    await menu(t, mara, "Defend…", "Dodge Long")
    await mara.fill(await menu(t, mara, "More…", "Initiative"), "2")
    await end(t, mara)
    await gm.fill(await menu(t, gm, "More…", "Ability"), "Whistle")
    await t.restart()
    assert "Round 3" in (await end(t, gm)).table

    assert "+2 cover" in (await menu(t, vex, "More…", "Expose")).table
    assert "Vex · Stealth" in (await vex.pick(await vex.tap(t.board(), "Check"), "Stealth")).table
    assert (await end(t, vex)).pinged == [gm.id]
    await end(t, gm)
    await gm("damage", target="Guard", amount="99")
    assert "Every NPC is down" in text(t.board())
    assert "ends after 3 rounds" in (await gm.tap(t.board(), "End encounter")).table


async def test_three_rounds_by_commands_alone(either):
    t, gm, vex, mara = either, either.gm, either.vex, either.mara
    await t.fight()
    await gm("npc add", name="Van", sheet="AGI 2, END 6", kind="vehicle")
    t.dice.load(*HIT[t.ruleset])
    assert "Guard: hurt" in (await vex("attack", target="guard", weapon="rif")).table
    await vex("act board", vehicle="Van")
    await vex("encounter next")
    await mara("act defend", against="Guard")
    await mara("act delay", until="the guard runs")
    await mara("encounter next")
    await gm("act move", target="Mara", direction="away")
    await mara("act trigger")
    assert "Mara activates Net" in (await mara("act ability", name="Net")).table
    await gm("effect add", target="Guard", name="Tangled", rounds=1, pd=-2)
    assert "Round 2" in (await gm("encounter next")).table

    assert "aboard Van" in text(t.board())
    await vex("act leave")
    await vex("act cover")
    await vex("act expose")
    await vex("encounter next")
    await mara("act dodge", range="medium")
    await mara("act other", action="speak")
    await mara("act initiative", to=1)
    assert "Tangled ends on Guard" in (await mara("encounter next")).table
    await gm("encounter place", character="Guard", position=3)
    assert "Round 3" in (await gm("encounter next")).table

    assert "Long range" in (await vex("attack", target="Guard", weapon="Melee")).refusal
    assert (await vex("encounter next")).pinged == [gm.id]
    assert (await gm("encounter remove", character="Guard")).pinged == [mara.id]
    await mara("effect add", target="Mara", name="Proud")
    assert "Proud ends" in (await mara("effect remove", target="Mara", name="pro")).table
    assert "ends after 3 rounds" in (await gm("encounter end")).table


async def test_surprise_costs_the_other_side_round_one(either):
    t = either
    await t.gm("encounter start")
    await t.vex("encounter join")
    await t.gm("npc add", name="Guard", sheet="AGI 1, WLL 1")
    t.dice.load(*{"d100": [99], "d12": [9]}[t.ruleset])
    assert "The players are surprised" in (await t.gm("encounter surprise", by="npcs")).table
    assert "Round 1 · Guard's turn" in (await t.gm("encounter begin")).table


async def test_an_earlier_turns_button_changes_nothing(either):
    t = either
    await t.fight()
    old, attack = t.board(), await t.vex.tap(t.board(), "Attack")
    ending = next(p.custom_id for p in parts(old) if getattr(p, "label", "") == "End turn")
    await end(t, t.vex)
    before = await t.stored()
    assert "turn is over" in (await t.gm.press_id(old, ending)).refusal
    assert "turn is over" in (await t.vex.tap(attack, "Guard")).refusal
    assert await t.stored() == before


async def test_adding_someone_mid_turn_pings_nobody_again(t):
    await t.fight()
    board = t.board().id
    added = await t.gm("npc add", name="Guard", count=4)
    assert (added.pinged, t.board().id, "Guard 5" in text(t.board())) == ([], board, True)


async def test_a_deleted_board_comes_back_without_a_ping(t):
    await t.fight()
    manager = t.person(
        "mod", roles=[t.guild.create_role("mods", permissions=discord.Permissions(manage_messages=True))]
    )
    seen = await t.vex.watch(manager.actor.delete(t.board()))
    assert ("your turn" in text(t.board()), seen.pinged) == (True, [])


async def test_show_brings_the_board_down_and_gives_the_gm_the_numbers(t):
    await t.fight()
    assert "Body 10/10" not in t.everything(t.vex) + (await t.vex("encounter show", private=True)).own
    shown = await t.gm("encounter show")
    assert "Guard\nBody 10/10 · PD 6" in shown.own
    assert (t.board().id, shown.pinged) == (shown.result.response.id, [])
    assert "Only the GM" in (await t.vex.tap(t.board(), "GM view")).refusal


async def test_a_board_of_a_hundred_long_names_still_shows_whose_turn_it_is(t):
    await t.gm("encounter start")
    await t.gm("npc add", name="龍_*" * 16, count=99, sheet="AGI 10")
    await t.vex("encounter join", initiative=1)
    await t.gm("encounter begin")
    for _ in range(20):
        await t.gm("encounter next")
    assert "▶️ " + ("龍_*" * 16)[:44] + " 21\n" in text(t.board())
    assert "Page 2" in (await t.gm.tap(await t.gm.tap(t.board(), "GM view"), "Next")).own
    await t.gm.tap(t.board(), "Attack")
    assert "holds 150" in (await t.gm("npc add", name="Rat", count=51)).refusal


async def test_players_learn_nothing_of_a_hidden_npc_until_it_is_revealed(either):
    t = either
    await t.fight(name="Lurker", hidden=True, initiative=10)
    assert (
        "Round 1 · " + {"d100": "GM", "d12": "Story Guide"}[t.ruleset] + "'s turn"
        in (await end(t, t.vex)).table
    )
    t.dice.load(*{"d100": [99, 2], "d12": [9, 9, 2, 2, 2, 2]}[t.ruleset])
    struck = await t.gm("attack", target="Mara")
    assert struck.result.response.ephemeral
    assert "Mara takes" in struck.table
    await t.gm("damage", target="Lurker", amount="1")
    await t.gm("undo")
    for command, options in [
        ("attack", {"target": "Lurkr"}),
        ("act cover", {}),
        ("encounter next", {}),
        ("encounter show", {"private": True}),
        ("npc list", {}),
        ("status", {}),
        ("log", {}),
    ]:
        await t.vex(command, **options)
    await t.vex.tap(t.board(), "Attack")
    offered = [
        await t.vex.suggest(*where)
        for where in (("attack", "target"), ("npc add", "name"), ("npc reveal", "name"))
    ]
    assert "Lurker" not in t.everything(t.vex) + str(offered)
    assert "▶️ Lurker" in (await t.gm("npc reveal", name="lurker")).table
    assert "Removed from the table: Lurker" in (await t.gm("npc remove", name="lurker")).table

"""Starting, joining, playing and ending an encounter."""

import pytest

from tests.scenes.harness import GUARD, VEX, labels, text
from tests.scenes.helpers import OKO, end_turn, under_more
from tests.scenes.linking import linked

HIT = {"d100": [99, 1, 1, 1], "d12": [12, 1, 1, 12, 12, 1, 1, 1, 1]}


async def settle(person, seen):
    """Keep the dice, if the roll paused."""
    paused = [m for m in seen.public if "Keep the dice" in labels(m)]
    return await person.tap(paused[0], "Keep the dice") if paused else seen


async def menu(t, person, opens, choice):
    on_card = opens in labels(t.turn_card())
    opened = await (person.tap(t.turn_card(), opens) if on_card else under_more(t, person, opens))
    return await settle(person, await person.tap(opened, choice))


@pytest.mark.slow
async def test_three_rounds_by_buttons_alone(either):
    t = either
    gm = either.gm
    vex = either.vex
    mara = either.mara
    await gm("npc add", name="Guard", sheet=t.sheet(GUARD))
    await gm("encounter start")
    await vex.tap(t.turn_card(), "Join")
    await mara.pick(await mara.tap(t.turn_card(), "Join"), "8")
    await gm.pick(await gm.tap(t.turn_card(), "Join"), "Guard")
    await gm.tap(t.turn_card(), "Begin")

    t.dice.load(*HIT[t.ruleset])
    hit = await menu(t, vex, "Attack", "Guard")
    assert "3 damage to Body" in hit.table
    assert (await vex.tap(hit, "End turn")).pinged == [mara.id]
    await menu(t, mara, "Defend…", "Against Guard")
    await mara.fill(await menu(t, mara, "More…", "Delay"), "he swings")
    await end_turn(t, mara)
    assert "Defend" in (await menu(t, gm, "Attack", "Mara")).table
    await mara.tap(t.turn_card(), "Fire Delay")
    fists = await mara.pick(await mara.tap(t.turn_card(), "Attack"), "Unarmed")
    t.dice.load(*{"d100": [1], "d12": [1, 1]}[t.ruleset])
    assert "Mara attacks Guard · Unarmed Combat" in (await mara.tap(fists, "Guard")).table
    await gm("heal", target="Mara", amount="99")
    assert "Round 2" in (await end_turn(t, gm)).table

    await menu(t, vex, "Move", "Away from Guard")
    assert "Medium range" in (await menu(t, vex, "Move", "Away from Guard")).table
    assert "+4 Physical Defense" in (await menu(t, vex, "Defend…", "Take cover")).table
    await end_turn(t, vex)
    await menu(t, mara, "Defend…", "Dodge Long")
    await mara.fill(await menu(t, mara, "More…", "Initiative"), "2")
    await end_turn(t, mara)
    await gm.fill(await menu(t, gm, "More…", "Ability"), "Whistle")
    await t.restart()
    assert "Round 3" in (await end_turn(t, gm)).table

    assert "is exposed" in (await menu(t, vex, "More…", "Expose")).table
    assert "in cover (+2)" in (await vex("encounter show", private=True)).own
    assert "Vex · Stealth" in (await vex.pick(await under_more(t, vex, "Check"), "Stealth")).table
    assert (await end_turn(t, vex)).pinged == [gm.id]
    await end_turn(t, gm)
    await gm("damage", target="Guard", amount="99")
    assert "Every NPC is down" in text(t.turn_card())
    assert "ends after 3 rounds" in (await gm.tap(t.turn_card(), "End encounter")).table


async def test_three_rounds_by_commands_alone(either):
    t = either
    gm = either.gm
    vex = either.vex
    mara = either.mara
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

    assert "aboard Van" in text(t.turn_card())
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


async def test_a_gm_ends_a_threads_encounter_from_the_channel_once_asked(t):
    alley = await t.thread("alley")
    await t.fight(alley)
    assert "Only the GM" in (await t.vex("encounter end")).refusal
    asked = await t.gm("encounter end")
    assert f"<#{alley.id}>" in asked.refusal
    ended = await t.gm.tap(asked, "End it")
    assert (await t.stored()).encounters == {}
    assert not ended.table
    assert "encounter ends" in t.everything(t.vex, alley)
    await t.gm("undo")
    assert alley.id in (await t.stored()).encounters


async def test_a_gm_in_one_encounter_picks_another_to_end(t):
    alley = await t.thread("alley")
    dice = await linked(t)
    await t.gm("encounter start")
    assert "Leave the elsewhere option out" in (await t.gm("encounter end", elsewhere=True)).refusal
    await t.gm.at(alley)("encounter start")
    await t.gm.at(dice)("encounter start")
    await t.gm.at(dice)("npc add", name="Lurker", sheet=GUARD, hidden=True)
    await t.gm.tap(await t.gm("encounter end", elsewhere=True), "End 2")
    assert list((await t.stored()).encounters) == [t.channel.id, alley.id]
    assert "Lurker" not in t.everything(t.vex) + t.everything(t.vex, dice)


@pytest.mark.slow
async def test_the_most_encounters_fit_one_question(t):
    for number in range(20):
        await t.gm.at(await t.thread(f"fight {number}"))("encounter start")
    assert "End 20" in labels((await t.gm("encounter end")).card)


async def test_a_late_arrival_chooses_an_initiative_until_their_first_turn(t):
    await t.fight()
    await t.vex("encounter next")
    await t.tam("character new", name="Tam", sheet=VEX)
    joined = await t.tam.tap(t.turn_card(), "Join")
    assert "next round" in text(t.turn_card())
    await t.tam.pick(joined, "8")
    assert (await t.mara("encounter next")).pinged == [t.tam.id]
    assert "/act initiative" in (await t.tam("encounter join", initiative=2)).refusal


async def test_the_gms_join_list_reaches_every_npc(t):
    await t.gm("npc add", name="Rat", sheet="STR 1", count=60)
    await t.gm("encounter start")
    last = await t.gm.tap(await t.gm.tap(await t.gm.tap(t.turn_card(), "Join"), "Next"), "Next")
    await t.gm.pick(last, "Rat 60")
    await t.gm.tap(t.turn_card(), "Begin")
    await t.gm.pick(await t.gm.tap(await t.gm.tap(t.turn_card(), "GM view"), "Add NPCs"), "Rat 25")
    assert "Rat 60" in text(t.turn_card())
    assert "Rat 25" in text(t.turn_card())


async def test_join_offers_a_players_other_characters(t):
    await t.vex("character new", name="Oko", sheet=OKO)
    await t.gm("encounter start")
    joined = await t.vex.tap(t.turn_card(), "Join")
    assert labels(joined.with_button("Bring")) == ["Bring Vex"]
    await t.vex.tap(joined, "Bring Vex")
    assert "Vex" in text(t.turn_card())
    assert "Oko" in text(t.turn_card())

"""Traits, abilities and lasting harm at their largest, pressed twice, and beside secrets."""

import discord

from tests.scenes.harness import GUARD

LONG = "Ŵ*_" * 14


async def test_sixty_traits_and_twenty_abilities_with_the_longest_names_fit_their_cards(either):
    t = either
    traits = [f'talent "{LONG}{n:03}": +1 Athletics when {"x" * 57}{n:03}' for n in range(60)]
    abilities = [f'ability "{LONG}a{n:03}": cost 1 Mind 1 Soul damages Body 1' for n in range(20)]
    for start in range(0, 80, 10):
        changed = await t.vex("character set", changes="; ".join([*traits, *abilities][start : start + 10]))
        assert changed.public, changed.own
    offer = await t.vex.tap(await t.gm("ask", what="Athletics", difficulty=9, who="Vex"), "Roll")
    assert "not listed, use `/check`" in offer.own
    assert "can name 8 traits" in (await t.vex.pick(offer, LONG)).own
    offer = await t.vex.pick(offer, *(f"{LONG}{n:03}" for n in range(8)))
    assert "+ 1 " in (await t.vex.tap(offer, "Roll")).table
    await t.fight()
    menu = await t.vex.tap(t.board(), "Ability")
    assert "takes 1 damage" in (await t.vex.tap(await t.vex.pick(menu, f"{LONG}a019"), "Guard")).table


async def test_twenty_targets_with_the_longest_names_are_each_told_of(either):
    t = either
    result = "damages Body 2d6 gives Burning 2"
    kit = f"ability Flat: {result}; ability Wide: {result} resist AGI; ability Aimed: roll STR vs PD {result}"
    await t.vex("character set", changes=kit)
    await t.gm("npc add", name=LONG.replace("*_", "ww"), sheet="STR 90, AGI 1", count=20)
    await t.gm("table settings", combat_base=0)
    assert (await t.vex("act ability", name="Flat", target="npcs")).table.count("gains Burning") == 20
    aimed = await t.vex(
        "act ability", name="Aimed", target="npcs", **{"mind": 0} if t.ruleset == "d12" else {}
    )
    assert aimed.table.count("gains Burning") == 20
    saves = await t.vex("act ability", name="Wide", target="npcs", difficulty=200)
    if t.ruleset == "d12":
        saves = await t.vex.tap(saves, "Use 200 anyway")
    assert saves.table.count("takes") == 20
    assert "20 targets at most" in (await t.vex("act ability", name="Flat", target="npcs, Mara")).refusal
    assert (await t.gm("rest", length="long", who="npcs, party")).table.count("still has") == 20


async def test_a_hidden_npc_in_a_list_is_left_out_of_what_the_table_hears(t):
    await t.gm("npc add", name="Lurker", sheet=f"{GUARD}, item Key", hidden=True)
    await t.vex(
        "character set", changes="ability Blast: damages Body 2; ability Wave: damages Body 2 resist AGI"
    )
    both = "Mara, Lurker"
    for command, options in (
        ("act ability", {"name": "Blast", "target": both, "character": "Vex"}),
        ("act ability", {"name": "Wave", "target": both, "character": "Vex"}),
        ("effect condition", {"target": both, "kind": "bleeding"}),
        ("counter", {"name": "XP", "amount": 1, "who": both}),
        ("rest", {"length": "short", "who": both}),
        ("heal", {"target": both, "amount": "full"}),
    ):
        seen = await t.gm(command, **options)
        assert seen.result.response.ephemeral, command
        assert "Mara" in seen.table, (command, options)
    await t.gm("item give", item="Key", to="Mara", character="Lurker")
    await t.gm("act aid", target="Mara", character="Lurker")
    assert "Lurker" not in t.everything(t.vex) + (await t.vex("log")).own


async def test_fortitude_warns_of_an_amount_that_takes_soul_to_deaths_door(t):
    await t.gm("table settings", dying=True)
    door = await t.gm("damage", target="Vex", amount="16")
    menu = await t.vex.tap(door, "Fortitude")
    assert "Soul -2 (death's door)" in str(menu.card.components[0].to_dict())


async def test_consent_in_a_private_thread_stays_there_and_lapses_with_healing_or_forgetting(t):
    await t.gm("table settings", dying=True)
    thread = await t.thread("cellar", kind=discord.ChannelType.private_thread)
    for person in (t.gm, t.vex):
        t.env.backend.add_thread_member(thread.id, person.id)
    gm, vex = t.gm.at(thread), t.vex.at(thread)
    door = await gm("damage", target="Vex", amount="99")
    asked, late = [await vex.tap(door, "Decide") for _ in range(2)]
    assert "door" not in t.everything(t.mara) + (await t.mara("log")).own
    await gm("undo")
    assert "no longer at death's door" in (await vex.tap(asked, "Yes")).own
    await vex.tap(await vex("forget"), "Erase")
    assert "no longer at this table" in (await vex.tap(late, "Yes")).own


async def test_a_second_character_is_asked_about_and_takes_fortitude_for_itself(t):
    await t.gm("table settings", dying=True)
    await t.vex("character new", name="Hound", sheet="STR 2, END 2, WLL 4")
    hurt = await t.gm("damage", target="Vex, Hound", amount="3")
    moved = await t.vex.pick(await t.vex.tap(hurt, "Fortitude: Vex"), "Move 2")
    assert "Vex moves 2 damage" in moved.table
    door = await t.gm("damage", target="Vex", amount="99")
    assert "Vex is dead" in (await t.vex.tap(await t.vex.tap(door, "Decide"), "Yes")).table
    assert not (await t.character("Hound")).dead


async def test_a_paused_roll_offers_no_less_than_0_mind(d12):
    await d12.gm("table settings", dying=True)
    d12.dice.load(7, 7, 7, 7, 7)
    paused = await d12.vex("check", what="STR")
    await d12.gm("damage", target="Vex", amount="9", track="mind")
    assert (await d12.vex.tap(paused, "More")).own.startswith("⏳ Focus? 0 Mind left\nVex")

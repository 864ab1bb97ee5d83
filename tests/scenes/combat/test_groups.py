"""NPCs that share a turn and act as a group."""

import re

import pytest

from tests.scenes.combat.helpers import guards_turn, positions
from tests.scenes.harness import GUARD, VEX, labels, text


async def wolves(t):
    await t.fight(name="Wolf", count=3, together=True)
    await t.gm("character set", character="Wolf 1", changes="Name: Greyback")


async def test_a_round_of_12_npcs_against_4_characters_takes_the_gm_3_taps_and_the_channel_10_messages(
    either,
):
    t = either
    players = [t.vex, t.mara, t.person("ash"), t.person("kit")]
    for player in players[2:]:
        await player("character new", name=player.actor.name.title(), sheet=t.sheet(VEX))
    await t.gm("encounter start")
    for player in players:
        await player("encounter join")
        if t.ruleset == "d12":
            await player("focus", offers="never")
    await t.gm.tap(await t.gm("npc add", name="Guard", count=12, sheet=t.sheet(GUARD)), "Group them")
    before = set(t.ever)
    taps = []
    await t.gm("encounter begin")

    async def gm_taps(card, label):
        taps.append(label)
        return await t.gm.tap(card, label)

    for player in (t.vex, *players[2:], t.mara):
        await player.pick(await player.tap(t.turn_card(), "Attack"), "Guard 1 ")
        await player.tap(t.turn_card(), "End turn")
    assert "Guard ×12" in text(t.turn_card())
    group_roll = await gm_taps(await gm_taps(t.turn_card(), "All attack"), "Spread over all 4")
    (card,) = [text(card) for card in group_roll.public if "attacks" in text(card)]
    working = [line for line in card.splitlines() if line[0] in "✓✗"]
    rolls = [roll for line in working for roll in line.split(" · ")]
    assert len(working) <= 8
    assert (len(rolls), card.count("\nAt ")) in ((11, 4), (12, 4))
    posted = [key for key, message in t.ever.items() if key not in before and message.visible_to(t.tam.id)]
    await gm_taps(t.turn_card(), "End turn")
    assert len(taps) == 3
    assert len(posted) == 10
    assert "Round 2" in text(t.turn_card())


async def test_the_gm_acts_for_one_member_and_a_groups_attack_undoes_as_one(t):
    await t.fight(count=3)
    await t.gm("encounter group", npcs="Guard")
    for _ in range(2):
        await t.gm("encounter next")
    menu = await t.gm.pick(await t.gm.tap(t.turn_card(), "All attack"), "Guard 2")
    await t.restart()
    assert "Guard 2 attacks Vex" in (await t.gm.tap(menu, "Vex")).table
    before = (await t.stored()).characters
    t.dice.load(99, 1, 99, 1)
    assert "Mara takes 2 damage" in (await t.gm("attack", target="Mara", character="Guard")).table
    await t.gm("undo")
    assert (await t.stored()).characters == before
    assert "Guard group's turn" in (await t.vex.tap(t.turn_card(), "All attack")).refusal


async def test_a_grenade_on_five_is_one_action_from_the_turn_card(t):
    await t.vex("character set", changes="weapon Grenade: ranged 1d6 area x1")
    await t.fight(count=5)
    menu = await t.vex.pick(await t.vex.tap(t.turn_card(), "Attack"), "Grenade")
    t.dice.load(99, 4)
    assert (await t.vex.tap(menu, "All 5 foes")).table.count("takes 4 damage") == 5
    assert "Guard" in await t.gm.suggest("damage", "target", "g")


async def test_groups_allies_and_line_ups_come_back_from_the_tables_file(t):
    await t.gm("npc add", name="Guard", count=2, together=True, sheet=GUARD, hidden=True)
    await t.gm("npc add", name="Friend", count=2, together=True, sheet=GUARD, side="players")
    await t.gm("npc reveal", name="Guard 2")
    await t.gm("encounter prepare", name="Gate", npcs="3 Guard together")
    data = await (await t.gm("table export")).card.attachments[0].read()
    await t.gm("npc remove", name="Friend")
    await t.gm.tap(await t.gm("table import", file=("table.json", data)), "Replace")
    await t.gm("encounter start", prepared="Gate")
    await t.gm("encounter join", character="Friend")
    assert "Guard ×3" in text(t.turn_card())
    assert "Friend ×2" in text(t.turn_card())
    one, two, friend = [await t.character(name) for name in ("Guard 1", "Guard 2", "Friend 1")]
    assert one.hidden
    assert not two.hidden
    assert friend.ally
    assert one.group == two.group != friend.group


@pytest.mark.slow
async def test_the_largest_group_plays_its_turn_within_discords_limits(d12):
    t = d12
    name = "G" * 28
    await t.fight(name=name, count=148, together=True)
    await t.gm("effect condition", target=name, kind="bleeding")
    for _ in range(2):
        await t.gm("encounter next")
    fled = await t.gm("encounter place", character=name, position=9)
    assert fled.table.count("got away") == 1
    await t.gm("undo")
    assert "of 148" in (await t.gm.tap(await t.gm.tap(t.turn_card(), "All attack"), "Spread")).table
    assert "of 148" in (await t.gm("check", what="STR", reason="_" * 200)).table


async def test_spread_over_foes_who_have_all_fallen_since_says_so(t):
    await guards_turn(t)
    menu = await t.gm.tap(t.turn_card(), "All attack")
    await t.gm("damage", target="party", amount="99")
    assert "No foe is standing" in (await t.gm.tap(menu, "Spread")).refusal


async def test_a_split_group_gets_toward_which_moves_those_who_are_not_there_yet(t):
    await guards_turn(t)
    await t.gm("encounter place", character="Guard 2, Guard 3", position=2)
    await t.gm.tap(await t.gm.tap(t.turn_card(), "Move"), "Toward Vex")
    assert await positions(t) == {"Vex": 0, "Mara": 0, "Guard 1": 0, "Guard 2": 1, "Guard 3": 1}


async def test_a_foe_is_in_range_of_a_split_group_if_any_member_is_near(t):
    await guards_turn(t)
    await t.gm("encounter place", character="Guard 1", position=9)
    assert labels((await t.gm.tap(t.turn_card(), "All attack")).card) == [
        "Spread over both foes",
        "Vex",
        "Mara",
    ]


async def test_a_group_keeps_its_name_when_a_member_is_renamed(t):
    await wolves(t)
    assert "Wolf ×3" in text(t.turn_card())
    await t.gm("encounter next")
    await t.gm("encounter next")
    assert "Wolf group's turn" in text(t.turn_card())


async def test_a_groups_name_still_means_its_renamed_member(t):
    await wolves(t)
    assert "Greyback takes 1 damage" in (await t.gm("damage", target="Wolf", amount="1")).table
    assert "Wolf ×3 dodges" in (await t.gm("act dodge", range="short", character="Wolf")).table
    assert "Greyback takes cover" in (await t.gm("act cover", character="Greyback")).table


async def test_a_group_keeps_its_name_through_an_export(t):
    await wolves(t)
    await t.gm("encounter end")
    data = await (await t.gm("table export")).card.attachments[0].read()
    await t.gm.tap(await t.gm("table import", file=("table.json", data)), "Replace")
    await t.gm("encounter start")
    await t.gm("encounter join", character="Wolf")
    assert "Wolf ×3" in text(t.turn_card())


async def test_a_groups_weapons_span_its_members_and_the_fallen_are_offered_no_action(t):
    await guards_turn(t)
    await t.gm("effect add", target="Guard 1", name="Pinned", checks=-10)
    menu = await t.gm.tap(t.turn_card(), "All attack")
    low, high = re.findall(r"Baton (\S+) to ([+−]\d+)", repr(menu.card.components))[0]
    assert int(high) - int(low.replace("−", "-")) == 10
    await t.gm("damage", target="Guard", amount="99")
    assert not {"All attack", "Move"} & set(labels(t.turn_card()))

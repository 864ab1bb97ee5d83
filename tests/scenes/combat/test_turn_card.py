"""The turn card: its buttons and menus, and how it stays current."""

import discord

from tests.scenes.harness import GUARD, labels, parts, text
from tests.scenes.helpers import end_turn, under_more


def rows(message):
    found = (part for part in parts(message) if isinstance(part, discord.ActionRow))
    return [[each.label for each in row.children if isinstance(each, discord.Button)] for row in found]


def highlighted(message):
    buttons = (part for part in parts(message) if isinstance(part, discord.Button))
    return [button.label for button in buttons if button.style is discord.ButtonStyle.primary]


async def test_a_plain_turn_card_has_the_same_rows_whether_or_not_it_pings(either):
    t = either
    kinds = set()
    await t.fight(count=2)
    d100 = t.ruleset == "d100"
    last = [["More…", "End turn", "GM view"]] if d100 else [["More…", "End turn"], ["Story Guide view"]]
    for _ in range(4):
        kinds.add(t.turn_card().flags.components_v2)
        assert rows(t.turn_card()) == [["Attack", "Move"], *last]
        await t.gm.tap(t.turn_card(), "End turn")
    assert kinds == {False, True}


async def test_what_six_buttons_have_no_room_for_is_under_more_for_anyone(t):
    await t.fight()
    await t.gm("encounter place", character="Guard", position=2)
    await t.vex("act delay", until="dawn")
    await t.vex("away")
    assert labels(t.turn_card()) == ["Move", "Fire Delay", "Skip", "More…", "End turn", "GM view"]
    assert labels((await t.gm.tap(t.turn_card(), "More…")).card)[:2] == ["Map", "Check"]
    waiting = await t.mara.tap(t.turn_card(), "More…")
    assert labels(waiting.card) == ["Fire Delay", "Map", "List everyone"]
    assert "Body 10/10" not in (await t.mara.tap(waiting, "List everyone")).own


async def test_the_answer_to_an_action_offers_what_is_left_of_the_turn(t):
    await t.fight(count=8, together=True)
    await t.gm("damage", target="Guard 1", amount="99")
    assert highlighted(t.turn_card()) == ["Attack"]
    assert "Guard ×8 · 7 standing" in text(t.turn_card())
    targets = await t.vex.tap(t.turn_card(), "Attack")
    assert labels(targets.card) == ["Guard 2", "Guard 3", "Guard 4", "Guard 5"]
    t.dice.load(1)
    attacked = await t.vex.tap(targets, "Guard 2")
    assert attacked.own == "You can still move. So far: attack."
    assert labels(attacked.private[0]) == ["Move", "More…", "End turn"]
    assert highlighted(attacked.private[0]) == highlighted(t.turn_card()) == ["End turn"]
    await t.restart()
    moved = await t.vex.tap(await t.vex.tap(attacked.private[0], "Move"), "Away from Guard 2")
    assert labels(moved.private[0]) == ["More…", "End turn"]
    assert (await t.vex.tap(moved.private[0], "End turn")).pinged == [t.mara.id]
    listed = (await t.gm.tap(t.turn_card(), "GM view")).own
    assert listed.count("Guard") == 1
    assert "No. 1: Body 0/10, down" in listed
    assert "7 of them: Body 10/10" in listed


async def test_a_social_encounter_opens_with_its_story_and_stakes_and_starts_a_contest(either):
    t = either
    assert "300" in (await t.gm("encounter start", story="a" * 301)).refusal
    await t.gm("encounter start", kind="social", title="**Terms**", story="@everyone knows the price.")
    await t.gm("npc add", name="Spy", sheet=t.sheet(GUARD), hidden=True)
    await t.restart()
    for words in ("**Terms**", "knows the price.", "loses 1 Mind and 1 Soul"):
        assert words in text(t.turn_card())
    skills = await t.mara.tap(t.turn_card(), "Contest")
    assert "Mara against Vex" in skills.own, "the only rival in sight is not asked for"
    await t.mara.tap(skills, "Charm")
    (contest,) = (await t.stored()).checks.values()
    assert [(seat.who.name, seat.what) for seat in contest.seats] == [("Mara", "Charm"), ("Vex", "Charm")]


async def test_a_table_that_uses_nothing_new_is_offered_nothing_new_in_a_turn(either):
    t = either
    await t.fight()
    assert labels((await t.vex.tap(t.turn_card(), "Attack")).card) == ["Guard", "Mara (ally)"]
    assert labels((await t.vex.tap(t.turn_card(), "More…")).card) == [
        "Check",
        "Defend…",
        "Delay",
        "Initiative",
        "Ability",
        "Other",
    ]


async def test_what_would_wrap_in_a_row_goes_on_below_sooner_in_a_container_than_in_an_embed(t):
    await t.fight(name="Dockhand", sheet=GUARD, count=2, initiative=10)
    await t.gm("encounter place", character="Dockhand 2", position=2)
    assert "Dockhand 2 · unhurt · Medium" in text(t.turn_card())
    await t.gm.tap(t.turn_card(), "End turn")
    await t.gm.tap(t.turn_card(), "End turn")
    await t.gm("encounter place", character="Dockhand 1", position=0)
    assert t.turn_card().flags.components_v2
    assert "Dockhand 1 · unhurt\n↳ Medium" in text(t.turn_card())


async def test_a_long_name_has_its_bar_right_under_it(t):
    await t.fight()
    await t.tam("character new", name="Tamsin Montgomery-Hargreaves", sheet="STR 2, Body 12")
    await t.tam("encounter join")
    assert "Hargreaves\n▰▰▰▰▰ 12/12" in text(t.turn_card())


async def test_the_dead_have_no_tick_or_bar_and_a_fallen_npc_no_effects(t):
    await t.fight()
    await t.gm("effect condition", target="Guard", kind="panic")
    await t.gm("encounter next")
    assert "Panic" in text(t.turn_card())
    await t.gm("character fate", character="Vex", fate="dead")
    await t.gm("damage", target="Guard", amount="99")
    assert {"Vex · dead", "Guard · down"} <= set(text(t.turn_card()).splitlines())


async def test_an_npc_in_a_crowd_of_allies_attacks_a_foe_with_one_tap(t):
    await t.fight(count=8, initiative=30)
    menu = await t.gm.tap(t.turn_card(), "Attack")
    assert labels(menu.card) == ["Vex", "Mara"]
    assert "Guard 1 attacks Mara" in (await t.gm.tap(menu, "Mara")).table


async def test_an_earlier_turns_button_changes_nothing(either):
    t = either
    await t.fight()
    old = t.turn_card()
    attack = await t.vex.tap(t.turn_card(), "Attack")
    ending = next(p.custom_id for p in parts(old) if getattr(p, "label", "") == "End turn")
    await end_turn(t, t.vex)
    before = await t.stored()
    assert "turn is over" in (await t.gm.press_id(old, ending)).refusal
    assert "turn is over" in (await t.vex.tap(attack, "Guard")).refusal
    assert await t.stored() == before


async def test_adding_someone_mid_turn_pings_nobody_again(t):
    await t.fight()
    turn_card = t.turn_card().id
    added = await t.gm("npc add", name="Guard", count=4)
    assert added.pinged == []
    assert t.turn_card().id == turn_card
    assert "Guard 5" in text(t.turn_card())


async def test_a_deleted_turn_card_is_posted_again_without_a_ping(t):
    await t.fight()
    manager = t.person(
        "mod", roles=[t.guild.create_role("mods", permissions=discord.Permissions(manage_messages=True))]
    )
    seen = await t.vex.watch(manager.actor.delete(t.turn_card()))
    assert "your turn" in text(t.turn_card())
    assert seen.pinged == []


async def test_show_brings_the_turn_card_down_and_gives_the_gm_the_numbers(t):
    await t.fight()
    assert "Body 10/10" not in t.everything(t.vex) + (await t.vex("encounter show", private=True)).own
    shown = await t.gm("encounter show")
    assert "Guard · Body 10/10\n🛡️ Physical 6, Mental 3, Mystical 3" in shown.own
    assert t.turn_card().id == shown.result.response.id
    assert shown.pinged == []
    assert "Only the GM" in (await t.vex.tap(t.turn_card(), "GM view")).refusal


async def test_a_turn_card_of_a_hundred_long_names_still_shows_whose_turn_it_is(t):
    await t.gm("encounter start")
    await t.gm("npc add", name="龍_*" * 16, count=99, sheet="AGI 10")
    await t.vex("encounter join", initiative=1)
    await t.gm("encounter begin")
    for _ in range(20):
        await t.gm("encounter next")
    assert "▶️ " + ("龍_*" * 16)[:44] + " 21\n" in text(t.turn_card())
    assert "Page 2" in (await t.gm.tap(await t.gm.tap(t.turn_card(), "GM view"), "Next")).own
    await t.gm.tap(t.turn_card(), "Attack")
    assert "holds 150" in (await t.gm("npc add", name="Rat", count=51)).refusal


async def test_the_turn_card_rolls_a_contest_and_shows_its_lead(t):
    await t.gm("table settings", contests="tug")
    await t.fight()
    await t.vex("contest start", what="Athletics", against="Guard")
    assert "Vex and Guard are level" in text(t.turn_card())
    assert "Vex's next roll in a contest" in (await t.vex("status")).own
    t.dice.load(5, 90, 50)
    await t.vex.tap(t.turn_card(), "Roll contest")
    assert "So far: contest" in text(t.turn_card())
    assert "Roll contest" not in labels(t.turn_card())
    for _ in range(2):
        await t.gm("encounter next")
    rolled = await t.gm.tap(await under_more(t, t.gm, "Check"), "Roll contest")
    assert "Guard leads by 1 of 2" in text(t.turn_card())
    assert "(🎲 90" in rolled.table
    await t.gm("encounter next")
    assert "hidden for now" in (await t.vex.tap(await under_more(t, t.vex, "Check"), "Athletics")).table


async def test_someone_whose_slot_has_passed_is_not_ticked_off(t):
    await t.fight()
    await t.gm("damage", target="Mara", amount="99")
    await t.gm("encounter next")
    await t.gm("heal", target="Mara", amount="1")
    await t.gm("npc add", name="Hare", sheet="AGI 20")
    turn_card = text(t.turn_card())
    assert turn_card.count("next round") == 2
    assert turn_card.count("✓") == 1
    assert "✓ Vex" in turn_card
    await t.gm("encounter next")
    assert "next round" not in text(t.turn_card())


async def test_paused_dice_outrank_the_rest_of_the_turn(d12):
    t = d12
    await t.fight()
    await t.vex("contest start", what="Athletics", against="Guard")
    menu = await under_more(t, t.vex, "Check")
    t.dice.load(*[7] * 6)
    (paused,) = (await t.vex.tap(menu, "Roll contest")).private
    assert "End turn" in labels(paused)
    assert highlighted(paused) == ["Keep the dice"]

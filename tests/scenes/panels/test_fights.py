"""NPCs and encounters, run from `/gm`."""

from bot.cards.common.actions import Action
from tests.scenes.harness import GUARD, fields, text
from tests.scenes.killswitch.helpers import deal_and_say


async def page(t, label):
    return await t.gm.tap(await t.gm("gm"), label)


async def send(t, seen, button, answers=()):
    return await t.gm.fill_in(await t.gm.tap(seen, button), answers)


async def encounter(t):
    return (await t.stored()).encounters[t.channel.id]


async def test_an_ambush_by_six_takes_three_taps_and_is_run_to_its_end(either):
    t = either
    ambush = {"Which": "Minion", "How many": "six", "Their": "Raider", "How they": ["As a", "An ambush"]}
    refused = await send(t, await page(t, "Fight"), "Start a fight", ambush)
    assert "whole number from 1 to 150" in refused.refusal
    assert not (await t.stored()).encounters
    panel = await send(t, refused, "Mend it", {"How many": 6})
    assert "6 × Raider" in panel.own
    assert len(panel.private) == 1
    assert "surprised" in panel.table
    assert "Minion" not in panel.table
    await t.gm("undo")
    assert len((await t.stored()).characters) == 2

    panel = await send(t, await page(t, "Fight"), "Start a fight", ambush | {"How many": 6})
    await t.vex("encounter join")
    await t.mara("encounter join")
    await t.restart()
    sniper = {"Which": "Elite", "Their": "Sniper", "How they": "Hidden", "Where": "4 steps"}
    panel = await send(t, panel, "Add NPCs", sniper)
    panel = await send(t, panel, "Place", {"Who": "Every Raider", "Steps": 1})
    assert [each.position for each in (await encounter(t)).combatants.values()] == [1] * 6 + [0, 0, 4]
    weighed = await t.gm.tap(panel, "Danger")
    assert "Verdict: deadly" in weighed.own
    assert "6 × Raider" in weighed.own
    panel = await t.gm.tap(await t.gm.tap(weighed, "Back"), "Begin round 1")
    fight = await encounter(t)
    assert (await t.stored()).characters[fight.turn.character].npc
    late = await t.gm.press_id(panel.with_button("End it"), Action.FIGHT_STEP(fight.id, "party"))
    assert "before round 1" in late.refusal
    assert "Sniper" not in t.everything(t.vex)

    revealed = await send(t, await page(t, "NPCs"), "Reveal")
    assert "Sniper" in revealed.table
    await t.gm("damage", target="Raider 1", amount="20")
    ended = await t.gm.tap(await page(t, "Fight"), "End it")
    assert not (await t.stored()).encounters
    stale = await t.gm.press_id(ended.with_button("Start a fight"), Action.FIGHT_STEP(fight.id, "end"))
    assert "That encounter is over" in stale.refusal
    question = await send(t, await page(t, "NPCs"), "Clear", {"Who": "Every Raider"})
    assert "still loot on Raider 1" in question.own
    await t.gm.tap(question, "Clear anyway")
    assert [who.name for who in (await t.stored()).characters.values()] == ["Vex", "Mara", "Sniper"]


async def test_an_encounter_is_built_weighed_and_started_as_a_parley(t):
    first = {"A name": "Gate: night", "Which": "Soldier", "How many": 2, "Where": "2 steps"}
    built = await send(t, await page(t, "Fight"), "Build one", first)
    assert "Verdict" in built.own
    assert len(built.private) == 1
    built = await send(t, built, "Add NPCs", {"Which": "Boss"})
    built = await send(t, built, "Add NPCs", {"Which": "Drone", "How they": "Hidden"})
    built = await t.gm.pick(built, "1 × Boss")
    assert "Boss" not in built.own
    assert [each.sheet for each in (await t.stored()).prepared["Gate: night"]] == ["Soldier", "Drone"]
    chances = await t.gm.tap(built, "Chances")
    assert "hits it" in chances.own
    assert "Take some" not in chances.own
    assert "Gate" not in t.everything(t.vex)
    again = await send(t, await page(t, "Fight"), "Build one", first | {"How many": 3})
    await t.gm.tap(again, "Replace it")
    assert [each.count for each in (await t.stored()).prepared["Gate: night"]] == [3]

    panel = await t.gm.tap(await t.gm.pick(await page(t, "Fight"), "Gate"), "Start as social")
    await t.vex("encounter join")
    t.dice.load(99)
    await t.gm.pick(panel, "Roll: the party")
    assert (await encounter(t)).surprised == "npcs"
    panel = await t.gm.pick(await page(t, "Fight"), "The party is surprised")
    assert (await encounter(t)).surprised == "players"
    contest = await send(t, panel, "Contest", {"Who": "Vex", "They": "Charm", "Against": "Soldier 1"})
    assert "Charm" in contest.table
    await t.gm("damage", target="Mara", amount="2", track="mind")
    await t.mara("encounter join")
    await send(t, contest, "End it", {"Who won": "Mara"})
    assert (await t.character("Mara")).wounds == {"Mind": 1}

    scene = {"A name": "The toll", "Which": "Elite", "Their": "Captain"}
    opened = await send(t, await page(t, "Fight"), "Social", scene)
    assert "The toll" in opened.table
    assert "Captain" in opened.table
    assert (await encounter(t)).social


async def test_sheets_are_read_edited_and_reached_past_a_full_menu(t):
    assert "Beast" in await t.gm.suggest("npc add", "name")
    assert not await t.vex.suggest("npc add", "name")
    assert "Verdict" in (await t.gm("encounter prepare", name="Pack", npcs="2 beasts, Drone hidden")).own
    read = await t.gm.pick(await page(t, "NPCs"), "Soldier")
    assert "Carbine" in read.own
    form = await t.gm.tap(read, "Edit")
    (box,) = fields(form).values()
    await t.gm.fill(form, box["value"].replace("Carbine", "Musket"))
    await send(t, read, "Add")
    assert (await t.character("Soldier")).sheet.weapons[0].name == "Musket"

    for letter in "abcdefghijklmnopqrst":
        await t.gm("npc save", name=f"Guard {letter * 3}", sheet=GUARD)
    asked = await send(t, await page(t, "NPCs"), "Add NPCs", {"Which": "Another"})
    added = await send(t, asked, "Mend it", {"Which": "guard ttt"})
    assert (await t.character("Guard ttt")).sheet.weapons[0].name == "Baton"
    for action in (Action.GM_NPCS(), Action.GM_FIGHT(), Action.LINE_UP(0, "Pack"), Action.NPCS_ADD("")):
        assert "Only" in (await t.vex.press_id(added.card, action)).refusal


async def test_the_panels_follow_a_death_in_a_fight_and_the_last_foes_fall(t):
    await t.fight()
    await deal_and_say(t)
    panel = await t.gm("gm")
    assert "Vex's Kill Switch scene is open" in panel.own
    death = await t.gm.tap(panel, "Finish")
    assert "Vex is dead" in death.table
    await t.vex.tap(await t.vex.tap(death, "Ready-made character"), "Sable")
    await t.vex.tap(await t.vex("player"), "Join")
    assert "Sable Quill" in text(t.turn_card())
    assert "to join" not in (await t.vex("player")).own
    await t.gm("damage", target="Guard", amount="99")
    panel = await t.gm("gm")
    assert "Every NPC is down." in panel.own
    assert "Kill Switch scene" not in panel.own


async def test_the_fight_page_shows_each_player_who_joins(t):
    panel = await send(t, await page(t, "Fight"), "Start a fight", {"Which": "Minion", "How they": "Hidden"})
    shown = panel.private[0]
    assert "No player is in yet" in text(shown)
    await t.vex.tap(panel, "Join")
    assert "No player is in yet" not in text(t.now(shown))
    assert "Vex" in text(t.now(shown))
    await t.mara("encounter join")
    assert "Vex and Mara" in text(t.now(shown))
    assert "Minion" not in t.everything(t.vex)


async def test_a_join_leaves_alone_a_panel_that_has_moved_on_from_the_fight_page(t):
    panel = await send(t, await page(t, "Fight"), "Start a fight")
    other = (await t.gm.tap(await t.gm.tap(panel, "Back"), "Table")).private[0]
    await t.vex("encounter join")
    assert text(t.now(other)) == text(other)


async def test_a_former_gms_fight_page_is_not_kept_up_to_date(t):
    shown = (await send(t, await page(t, "Fight"), "Start a fight")).private[0]
    await t.gm("table gm", player=t.mara, action="replace")
    await t.mara("npc add", name="Sniper", sheet=GUARD, hidden=True)
    assert text(t.now(shown)) == text(shown)


async def test_the_fight_page_outlasts_a_press_on_another_private_card(t):
    shown = (await send(t, await page(t, "Fight"), "Start a fight")).private[0]
    await page(t, "Table")
    await t.vex("encounter join")
    assert "Vex" in text(t.now(shown))


async def test_the_fight_page_follows_the_gms_own_commands(t):
    shown = (await send(t, await page(t, "Fight"), "Start a fight")).private[0]
    await t.vex("encounter join")
    await t.gm("npc add", name="Sniper", sheet=GUARD, hidden=True)
    assert "Sniper · hidden" in text(t.now(shown))
    await t.gm("undo")
    assert "Sniper" not in text(t.now(shown))
    await t.gm.tap(t.turn_card(), "Begin")
    assert "round 1" in text(t.now(shown))
    assert "Sniper" not in t.everything(t.vex)


async def test_a_join_leaves_alone_a_question_that_has_taken_the_fight_pages_place(t):
    await t.gm("npc add", name="Ghoul", sheet=GUARD, hidden=True)
    panel = await send(t, await page(t, "Fight"), "Start a fight")
    question = await send(t, panel, "Add NPCs", {"Which": "Ghoul", "How many": 2})
    await t.vex("encounter join")
    assert "every Ghoul is hidden" in text(t.now(question.card))
    answered = await t.gm.tap(question, "Hide them too")
    await t.mara("encounter join")
    assert "Vex and Mara" in text(t.now(answered.private[0]))

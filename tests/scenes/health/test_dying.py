"""Death's door, first aid and death."""

import discord

from tests.scenes.harness import PHRASE, labels, text


async def test_from_bleeding_through_dying_and_first_aid_to_a_long_rest_by_buttons_alone(t):
    await t.gm("table settings", dying=True)
    await t.fight(sheet="STR 4, END 2, AGI 9, PER 9, weapon Saw: melee 2d6 critical Bleeding")

    async def tap(person, label, *dice):
        t.dice.load(*dice)
        return await person.tap(t.turn_card(), label)

    menu = await tap(t.gm, "Attack")
    t.dice.load(99, 6, 6)
    assert "Vex gains Bleeding" in (await t.gm.tap(menu, "Vex")).table
    turn = await tap(t.gm, "End turn")
    assert turn.pinged == [t.vex.id]
    for said in (
        "First roll Endurance against Bleeding",
        "First roll Will to stay awake",
        "Kill Switch still works",
        "🩸 Bleeding",
    ):
        assert said in text(t.turn_card())
    assert "not your character" in (await tap(t.mara, "Save: Bleeding")).refusal
    assert "Body -1/12, dying" in (await tap(t.vex, "Save: Bleeding", 20)).table
    await t.restart()
    assert "Vex falls unconscious" in (await tap(t.vex, "Save: Awake", 20)).table
    assert labels(t.turn_card()) == ["Fortitude: Vex (spend Soul)", "More…", "End turn", "GM view"]
    await tap(t.vex, "End turn")
    aid = (await tap(t.mara, "First aid", 90)).table
    assert "Bleeding ends on Vex.\nA Critical Success: Vex's Body is stable." in aid
    await tap(t.mara, "End turn")
    await tap(t.gm, "End turn")
    assert "Mara" in text(t.turn_card()).splitlines()[0]
    assert "First aid" not in labels(t.turn_card())
    menu = await tap(t.mara, "Attack")
    t.dice.load(99, 6, 6)
    await t.mara.tap(menu, "Guard")
    await tap(t.mara, "End turn")
    await tap(t.gm, "End turn")
    menu = await tap(t.mara, "Attack")
    t.dice.load(99, 6, 6)
    await t.mara.tap(menu, "Guard")
    ended = await tap(t.gm, "End encounter")
    assert "Only the GM" in (await t.vex.tap(ended, "Long rest")).refusal
    rest = await t.gm.tap(ended, "Long rest")
    assert text(rest.public[-1]) == "🌙 A long rest.\nVex: Body 12/12 (+13).\nMara: nothing to heal."


async def test_consent_is_asked_in_private_outlives_a_restart_and_nobody_answers_for_the_player(either):
    t = either
    await t.gm("table settings", dying=True, nudge_hours=1)
    await t.vex("killswitch set", phrase=PHRASE)
    await t.fight()
    await t.gm("encounter next")
    door = await t.gm("damage", target="Vex", amount="99")
    assert door.pinged == [t.vex.id]
    door = next(card for card in door.public if text(card).startswith("Vex is at death's door"))
    await t.restart()
    await t.env.advance_time(7200)
    await t.gm("skip", player=t.mara)
    assert "Only Vex's player" in (await t.gm.tap(door, "Decide")).refusal
    assert "death's door" in (await t.vex("status")).own
    asked = await t.vex.tap(t.turn_card(), "Decide: Vex")
    assert asked.public == []
    assert "Kill Switch still works" in asked.own
    assert "Vex lives" in (await t.vex.tap(asked, "No")).own
    died = await t.vex("character fate", character="Vex", fate="dead")
    assert "Vex is dead, by their player's choice" in died.table
    assert died.with_button("Ready-made character")
    await t.gm("undo")
    assert not (await t.character("Vex")).dead


async def test_a_tables_file_keeps_conditions_and_dying(t):
    await t.gm("table settings", dying=True, contests="race", defense_weight=2)
    await t.gm("effect condition", target="Vex", kind="burning", rank=3)
    await t.gm("effect add", target="Vex", name="Acid", damage="2d4+1", change="SN +1 STR", until="rest")
    await t.gm("damage", target="Vex", amount="99")
    before = await t.character("Vex")
    house = (await t.stored()).house
    data = await (await t.gm("table export")).card.attachments[0].read()
    await t.gm("heal", target="Vex", amount="full")
    await t.gm.tap(await t.gm("table import", file=("table.json", data)), "Replace")
    after = await t.character("Vex")
    assert after.effects == before.effects
    assert after.dying == before.dying
    assert after.wounds == before.wounds
    assert (await t.stored()).house == house


async def test_a_death_offers_a_new_character_and_a_new_phrase(either):
    t = either
    await t.vex("killswitch set", phrase=PHRASE)
    await t.vex.say(PHRASE)
    death = await t.gm("killswitch finish")
    await t.restart()
    assert "Sable Quill" in (await t.vex.tap(await t.vex.tap(death, "Ready-made character"), "Sable")).own
    assert "That offer is for" in (await t.mara.tap(death, "New Kill Switch phrase")).refusal
    await t.vex.tap(death, "New Kill Switch phrase")
    assert "Sable Quill succeeds, and dies" in text(t.vex.inbox[-1])
    late = await t.vex.press_id(death.with_button("New Kill Switch phrase"), f"renew:{t.vex.id}")
    assert "has a phrase already" in late.refusal


async def test_nothing_waits_for_the_dead(t):
    asked = await t.gm("ask", what="STR", difficulty=50, who="Vex")
    contest = await t.mara("contest start", what="STR", against="Vex")
    assert "Ready-made character" in labels(
        (await t.gm("character fate", character="Vex", fate="dead")).with_button("New")
    )
    assert [labels(t.now(seen.card)) for seen in (asked, contest)] == [[], []]
    assert "Sable Quill" in (await t.vex("character ready", name="Sable")).own


async def test_consent_in_a_private_thread_stays_there_and_lapses_with_healing_or_forgetting(t):
    await t.gm("table settings", dying=True)
    thread = await t.thread("cellar", kind=discord.ChannelType.private_thread)
    for person in (t.gm, t.vex):
        t.env.backend.add_thread_member(thread.id, person.id)
    gm = t.gm.at(thread)
    vex = t.vex.at(thread)
    door = await gm("damage", target="Vex", amount="99")
    asked, late = [await vex.tap(door, "Decide") for _ in range(2)]
    assert "door" not in t.everything(t.mara) + (await t.mara("log")).own
    await gm("undo")
    assert "no longer at death's door" in (await vex.tap(asked, "Yes")).own
    await vex.tap(await vex("forget"), "Erase")
    assert "no longer at this table" in (await vex.tap(late, "Yes")).own


async def test_the_table_hears_that_a_character_lives_and_no_phrase_is_promised_without_one(t):
    await t.gm("table settings", dying=True)
    asked = await t.vex.tap(await t.gm("damage", target="Vex", amount="99"), "Decide")
    assert "Kill Switch" not in asked.own
    assert "Vex lives, by their player's choice." in (await t.vex.tap(asked, "No, not yet")).table

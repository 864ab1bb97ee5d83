"""Faults that random play turned up, each in its shortest form."""

from tests.scenes.harness import GUARD, labels, text
from tests.scenes.linking import linked


async def test_erasing_the_table_leaves_no_live_card(t):
    await t.fight()
    await t.gm("ask", what="STR", difficulty=40)
    await t.vex("killswitch set", phrase="once and for all")
    await t.vex("killswitch say", phrase="once and for all")
    await t.gm.tap(await t.gm("table delete"), "Erase the table")
    buttons = {label for card in t.channel.history(viewer=t.tam.actor) for label in labels(card)}
    assert not buttons & {"End turn", "Roll", "Finish"}


async def test_revealing_free_dice_does_not_name_a_hidden_npc(t):
    await t.fight(name="Lurker", hidden=True, initiative=20)
    rolled = await t.gm("roll", dice="d20+STR")
    assert "Lurker" in rolled.own
    await t.gm.tap(rolled, "Reveal")
    await t.gm("npc remove", name="Lurker")
    assert "hidden or gone" in (await t.gm("reveal")).refusal
    assert "Lurker" not in t.everything(t.vex) + (await t.vex("log")).own


async def test_the_recap_after_an_import_does_not_name_a_hidden_npc(t):
    await t.gm("npc add", name="Lurker", sheet=GUARD, hidden=True)
    await t.gm("damage", target="Lurker", amount="99")
    (file,) = (await t.gm("table export")).card.attachments
    await t.gm.tap(await t.gm("table import", file=(file.filename, await file.read())), "Replace them")
    assert (await t.character("Lurker")).hidden
    assert "Lurker" not in (await t.gm("session end")).table


async def test_an_edit_of_only_a_track_is_shown_back_as_it_was_typed(t):
    asked = await t.gm("character edit", character="Vex", sheet="Body 3/12")
    assert text(asked.card).endswith("Body 3/12")
    assert "Body 3/12" in (await t.gm.tap(asked, "Merge")).own


async def test_forgetting_a_player_whose_attack_is_paused_deals_no_untold_damage(d12):
    await d12.fight()
    d12.dice.load(11, 11, 11, 11, 5, 5)
    assert "Focus?" in (await d12.vex("attack", target="Guard")).table
    await d12.vex.tap(await d12.vex("forget"), "Erase")
    assert (await d12.character("Guard")).wounds == {}


async def test_an_area_attack_that_misses_a_hidden_npc_gets_no_public_reply(t):
    await t.gm("npc add", name="Guard", sheet=GUARD)
    await t.gm("npc add", name="Lurker", sheet=GUARD, hidden=True)
    await t.gm("npc add", name="Bomber", sheet=f"{GUARD}, weapon Grenade: ranged area")
    t.dice.load(1)
    missed = await t.gm("attack", target="Guard, Lurker", character="Bomber")
    assert "Failure" in missed.table
    assert "Lurker" not in missed.table
    assert missed.result.response.ephemeral  # Discord shows a command's options with a public reply.


async def test_a_new_session_offers_its_next_steps_where_it_was_started(t):
    dice = await linked(t)
    await t.vex("killswitch set", phrase="once and for all")
    await t.vex("killswitch say", phrase="once and for all")
    started = await t.gm.at(dice).tap(await t.gm.at(dice)("session start"), "End the session")
    assert "Start a fight" in [label for card in started.public for label in labels(card)]
    death = labels(t.channel.history(viewer=t.tam.actor)[-1])
    assert "New character" in death
    assert "Start a fight" not in death


async def test_an_attack_that_ends_a_contest_is_told_once(t):
    await t.fight()
    await t.vex("contest start", what="STR", against="Guard")
    t.dice.load(90, 6, 6, 6)
    seen = await t.gm("attack", character="Vex", target="Guard", weapon="Rifle")
    assert "Guard has fallen, and loses the contest to Vex" in seen.table
    assert seen.table.count("Vex attacks Guard") == 1


async def test_fortitude_leaves_an_attack_that_focus_turned_into_a_hit(t):
    await t.fight()
    await t.gm("table settings", dying=True)
    await t.gm("stress", on=True)
    t.dice.load(1)
    missed = await t.vex("attack", target="Mara", bonus=50)
    card = missed.with_button("Focus")
    t.dice.load(1, 1, 1)
    await t.vex.tap(card, "Focus")
    assert "Fortitude" in labels(t.now(card))
    await t.restart()
    await t.gm("encounter next")
    assert "Fortitude" not in labels(t.now(card))


async def test_fortitude_leaves_an_attack_that_waited_for_its_dice_to_be_kept(empty):
    t = await empty.seat("d12")
    await t.fight()
    await t.gm("table settings", dying=True)
    t.dice.load(10, 10, 10, 7, 7, 3)
    card = (await t.vex("attack", target="Mara")).with_button("Keep the dice")
    await t.vex.tap(card, "Keep the dice")
    assert "Fortitude" in labels(t.now(card))
    await t.gm("encounter next")
    assert "Fortitude" not in labels(t.now(card))

"""Taking a damaged table back to its last good snapshot."""

import pytest

from tests.scenes.harness import GUARD, VEX, labels, text
from tests.scenes.helpers import damage_table


async def rescue_with_phrases(t, *statements):
    """Damage a table where both players have a phrase, and rescue it."""
    await t.vex("killswitch set", phrase="orange goat piano")
    await t.mara("killswitch set", phrase="purple moose violin")
    await t.gm("damage", target="Mara", amount="1")
    await damage_table(t, *statements)
    return await t.gm.tap(await t.gm("undo"), "Go back")


async def test_a_gm_takes_a_damaged_table_back_to_its_last_good_state(either):
    t = either
    await t.fight()
    await t.gm("damage", target="Mara", amount="2")
    stale = t.turn_card()
    await t.vex.tap(stale, "End turn")
    await damage_table(t)
    assert "/undo" in (await t.vex("status")).refusal
    assert "can restore" in (await t.vex("undo")).refusal
    asked = await t.gm("undo")
    assert "Vex's turn ends" in asked.own
    assert "last good state" in (await t.gm.tap(asked, "Go back")).table
    await t.restart()
    assert "Vex" in text(t.turn_card()).partition("\n")[0]
    assert "Mara takes 2" in (await t.gm.tap(await t.gm("undo"), "Undo it")).table
    assert (await t.vex.tap(t.turn_card(), "End turn")).pinged == [t.mara.id]


async def test_a_rescue_keeps_a_pause_and_an_away_mark(t):
    await t.gm("damage", target="Mara", amount="2")
    await t.mara("away")
    await t.vex("pause")
    await damage_table(t)
    await t.gm.tap(await t.gm("undo"), "Go back")
    table = await t.stored()
    assert table.paused
    assert table.away == (t.mara.id,)


async def test_a_rescued_turn_does_not_run_out_at_once(t):
    await t.gm("table settings", skip_hours=1)
    await t.fight()
    await t.env.advance_time(3000)
    await t.vex.tap(t.turn_card(), "End turn")
    await t.env.advance_time(1000)
    await damage_table(t)
    await t.gm.tap(await t.gm("undo"), "Go back")
    assert "Skipped" not in (await t.gm.watch(t.env.advance_time(301))).table


async def test_a_damaged_character_is_passed_over_and_a_manager_stands_in_for_lost_gms(t):
    await t.gm("damage", target="Mara", amount="2")
    await t.gm("damage", target="Vex", amount="1")
    await damage_table(
        t,
        "UPDATE parts SET document = x'00' WHERE CAST(document AS TEXT) LIKE '%Mara%wounds%'",
        "UPDATE tables SET document = '{', spare = NULL",
    )
    manager = t.manager()
    await manager.tap(await manager("undo"), "Go back")
    table = await t.stored()
    assert table.gms == (manager.id,)
    assert [c.wounds for c in table.characters.values()] == [{}, {}]


@pytest.mark.parametrize("in_thread", [False, True])
async def test_a_table_past_saving_can_be_deleted(empty, in_thread):
    t = empty
    gm = t.gm
    vex = t.vex
    if in_thread:
        thread = await t.thread("own")
        gm = gm.at(thread)
        vex = vex.at(thread)
    await gm("table setup")
    await damage_table(t, "UPDATE tables SET document = '{'", "DELETE FROM images")
    assert "/table delete" in (await gm("undo")).refusal
    assert "Only the GM" in (await vex("table delete")).refusal
    await gm.tap(await gm("table delete"), "Erase the table")
    assert labels((await vex("table setup")).card)


async def test_a_table_from_a_newer_release_is_never_rescued_or_deleted(t):
    await damage_table(t, "UPDATE tables SET format = 99")
    assert all(["newer release" in (await t.gm(command)).refusal for command in ("undo", "table delete")])


async def test_a_rescue_says_how_many_moves_it_loses(t):
    await t.gm("npc add", name="Guard", sheet=GUARD)
    for _ in range(3):
        await t.gm("damage", target="Mara", amount="1")
    await damage_table(
        t,
        "UPDATE parts SET document = x'00' WHERE CAST(document AS TEXT) LIKE '%Guard%'",
        "UPDATE tables SET document = '{'",
    )
    assert "Guard.”\nThe 3 moves after it will be lost" in (await t.gm("undo")).own


@pytest.mark.parametrize(
    "statements",
    [
        ["UPDATE tables SET document = '{'"],
        [
            "UPDATE tables SET parts = '{'",
            "UPDATE tables SET spare = CAST(json_remove(CAST(spare AS TEXT), '$.phrases') AS BLOB)",
        ],
    ],
    ids=["the game's row", "a save with no spare phrases"],
)
async def test_a_rescue_keeps_the_phrases(t, statements):
    rescued = await rescue_with_phrases(t, *statements)
    assert "Deal phrases" not in [label for card in rescued.private for label in labels(card)]
    assert "will not survive" in (await t.vex.say("orange goat piano")).table


async def test_a_rescue_offers_to_deal_the_phrase_that_cannot_be_read(t):
    spoiled = """CAST(replace(CAST(spare AS TEXT), '"purple moose violin"', '7') AS BLOB)"""
    rescued = await rescue_with_phrases(t, f"UPDATE tables SET document = '{{', spare = {spoiled}")
    assert t.mara.mention in rescued.own
    await t.gm.tap(rescued, "Deal phrases")
    phrases = (await t.stored()).phrases
    assert phrases[t.vex.id].text == "orange goat piano"
    assert phrases[t.mara.id].dealt


async def test_a_rescue_keeps_an_open_scene(t):
    await t.vex("killswitch set", phrase="orange goat piano")
    await t.gm("damage", target="Mara", amount="1")
    said = await t.vex.say("orange goat piano")
    await damage_table(t)
    await t.gm.tap(await t.gm("undo"), "Go back")
    assert "Vex is dead" in (await t.gm.tap(said, "Finish")).table


async def test_a_rescue_closes_the_scene_of_a_character_that_it_loses(t):
    await t.tam("character new", name="Kit", sheet=VEX)
    await t.tam("killswitch set", phrase="orange goat piano")
    said = await t.tam.say("orange goat piano")
    await damage_table(t)
    asked = await t.gm("undo")
    await t.gm.tap(asked, "Go back")
    assert not any(phrase.said_in for phrase in (await t.stored()).phrases.values())
    assert labels(t.now(said.with_button("Finish"))) == []


async def test_a_rescue_keeps_a_draft_that_can_be_read(t):
    await t.gm("damage", target="Mara", amount="1")
    await t.tam("character build", name="Kit")
    drafts = (await t.stored()).drafts
    await damage_table(t, "UPDATE tables SET parts = '{'")
    await t.gm.tap(await t.gm("undo"), "Go back")
    assert (await t.stored()).drafts[t.tam.id] == drafts[t.tam.id]


@pytest.mark.parametrize(
    ("command", "label", "told"),
    [("undo", "Go back", "last good state"), ("table delete", "Erase", "erased")],
)
async def test_a_damaged_record_of_a_card_stops_neither_rescue_nor_deletion(t, command, label, told):
    await t.fight()
    await damage_table(t, "UPDATE tables SET document = '{'", "UPDATE posts SET document = '{'")
    assert told in (await t.gm.tap(await t.gm(command), label)).table


async def test_undo_stops_at_a_damaged_snapshot_and_play_goes_on(t):
    await t.gm("damage", target="Mara", amount="1")
    await damage_table(t, "UPDATE images SET document = '{'")
    assert "undo stops here" in (await t.gm("undo")).refusal
    await t.gm("heal", target="Mara", amount="1")
    await t.gm("undo")
    assert (await t.character("Mara")).wounds == {"Body": 1}

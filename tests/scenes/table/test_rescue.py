"""One person's erasure, or one table's damage, costs the others nothing."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.formats import export
from bot.rules.engine import lookup
from bot.store import vacuum as shredding
from bot.store.erasing import ERASED
from tests.scenes.harness import GUARD, VEX, labels, text


async def forget(person):
    return await person.tap(await person("forget"), "Erase my data")


async def undo_without_doubt(gm):
    seen = await gm("undo")
    return await gm.tap(seen, "Undo it") if "Undo it" in labels(seen.card) else seen


async def damage(t, *statements):
    with closing(sqlite3.connect(t.path)) as connection, connection:
        for statement in statements or ["UPDATE tables SET document = '{'"]:
            connection.execute(statement)
    await t.restart()


async def test_a_strangers_roll_and_forget_leave_everyones_undo(either):
    t = either
    await t.gm("damage", target="Mara", amount="2")
    await t.tam("roll", dice="d6")
    await t.vex("damage", target="Vex", amount="3")
    await t.tam("roll", dice="d6")
    await forget(t.tam)
    await t.restart()
    assert "Vex takes 3" in (await t.vex("undo")).table
    await t.gm("damage", target="Vex", amount="1")
    assert ["takes 1" in (await t.gm("undo")).table, "Mara takes 2" in (await t.gm("undo")).table] == [
        True
    ] * 2
    assert not any(character.wounds for character in (await t.stored()).characters.values())


@pytest.mark.parametrize(("leaver", "die"), [("vex", 40), ("tam", 55)])
async def test_one_rollers_forget_leaves_an_ask_open_for_the_others(t, leaver, die):
    who = f"Vex, Mara, <@{t.tam.id}>"
    asked = await t.gm("ask", what="Athletics", difficulty=50, goal=9, who=who)
    t.dice.queue = [55, die]
    await t.mara.tap(asked, "Roll")
    await getattr(t, leaver).tap(asked, "Roll")
    await forget(getattr(t, leaver))
    await t.restart()
    shown = text(t.now(asked.card))
    assert ("2 of 9" in shown, ("Vex" if leaver == "vex" else str(t.tam.id)) in shown) == (True, False)
    t.dice.queue = [55]
    await t.mara.tap(asked, "Roll")
    assert "3 of 9" in text(t.now(asked.card))


async def test_undo_never_brings_an_erased_player_back_and_takes_one_move_at_a_time(t):
    await t.fight()
    t.dice.queue = [90, 2, 2, 2]
    await t.vex("attack", target="Guard")
    await t.gm("damage", target="Mara", amount="2")
    await forget(t.vex)
    assert not any(b"Vex" in path.read_bytes() for path in t.path.parent.glob("game.db*"))
    await t.gm("undo")
    assert [(await t.character(name)).wounds for name in ("Mara", "Guard")] == [{}, {"Body": 6}]
    assert ERASED in (await t.gm("undo")).table
    assert (not (await t.character("Guard")).wounds, "Mara" in text(t.board())) == (True, True)
    while (undone := await undo_without_doubt(t.gm)).public:
        assert "Vex" not in undone.table + str(await t.stored())
    assert "nothing left" in undone.refusal


async def test_forget_says_whether_traces_remain(t, monkeypatch):
    assert "Traces" not in (await forget(t.vex)).own
    monkeypatch.setattr(shredding, "REWRITE_AT_ONCE", 0)
    assert "Traces stay" in (await forget(t.mara)).own


async def test_forget_does_not_deny_a_table_that_it_cannot_read(t):
    await damage(t)
    assert "one cannot" in (await forget(t.vex)).own


async def test_a_gm_takes_a_damaged_table_back_to_its_last_good_state(either):
    t = either
    await t.fight()
    await t.gm("damage", target="Mara", amount="2")
    stale = t.board()
    await t.vex.tap(stale, "End turn")
    await damage(t)
    assert "/undo" in (await t.vex("status")).refusal
    assert "can restore" in (await t.vex("undo")).refusal
    asked = await t.gm("undo")
    assert "Vex's turn ends" in asked.own
    assert "last good state" in (await t.gm.tap(asked, "Go back")).table
    await t.restart()
    assert "Vex" in text(t.board()).partition("\n")[0]
    assert "Mara takes 2" in (await t.gm.tap(await t.gm("undo"), "Undo it")).table
    assert (await t.vex.tap(t.board(), "End turn")).pinged == [t.mara.id]


async def test_a_rescue_keeps_a_pause_and_an_away_mark(t):
    await t.gm("damage", target="Mara", amount="2")
    await t.mara("away")
    await t.vex("pause")
    await damage(t)
    await t.gm.tap(await t.gm("undo"), "Go back")
    table = await t.stored()
    assert (table.paused, table.away) == (True, (t.mara.id,))


async def test_a_rescued_turn_does_not_run_out_at_once(t):
    await t.gm("table settings", skip_hours=1)
    await t.fight()
    await t.env.advance_time(3000)
    await t.vex.tap(t.board(), "End turn")
    await t.env.advance_time(1000)
    await damage(t)
    await t.gm.tap(await t.gm("undo"), "Go back")
    assert "Passed over" not in (await t.gm.watch(t.env.advance_time(301))).table


async def test_a_damaged_character_is_passed_over_and_a_manager_stands_in_for_lost_gms(t):
    await t.gm("damage", target="Mara", amount="2")
    await t.gm("damage", target="Vex", amount="1")
    await damage(
        t,
        "UPDATE parts SET document = x'00' WHERE CAST(document AS TEXT) LIKE '%Mara%wounds%'",
        "UPDATE tables SET document = '{', spare = NULL",
    )
    manager = t.manager()
    await manager.tap(await manager("undo"), "Go back")
    table = await t.stored()
    assert (table.gms, [c.wounds for c in table.characters.values()]) == ((manager.id,), [{}, {}])


@pytest.mark.parametrize("in_thread", [False, True])
async def test_a_table_past_saving_can_be_deleted(empty, in_thread):
    t = empty
    gm, vex = t.gm, t.vex
    if in_thread:
        thread = await t.thread("own")
        gm, vex = gm.at(thread), vex.at(thread)
    await gm("table setup")
    await damage(t, "UPDATE tables SET document = '{'", "DELETE FROM images")
    assert "/table delete" in (await gm("undo")).refusal
    assert "Only the GM" in (await vex("table delete")).refusal
    await gm.tap(await gm("table delete"), "Erase the table")
    assert labels((await vex("table setup")).card)


async def test_a_table_from_a_newer_release_is_never_rescued_or_deleted(t):
    await damage(t, "UPDATE tables SET format = 99")
    assert all(["newer release" in (await t.gm(command)).refusal for command in ("undo", "table delete")])


async def test_forget_drops_a_waiting_import_at_a_table_where_one_never_sat(t):
    file, other = ("table.json", export.write_table(await t.stored())), t.guild.create_text_channel("other")
    gm = t.gm.at(other)
    await gm("table setup")
    await gm("npc add", name="Guard", sheet=GUARD)
    asked = await gm("table import", file=file)
    assert "Your data is erased" in (await forget(t.vex)).own
    await gm.tap(asked, "Replace them")
    assert t.vex.id not in (await t.env.bot.store.get(other.id)).seated()


async def test_an_undo_after_a_forget_does_not_destroy_a_character_that_was_handed_on(t):
    await t.gm("character give", character="Vex", player=t.tam)
    await forget(t.vex)
    await t.gm("undo")
    assert "Vex" in [c.name for c in (await t.stored()).characters.values()]


async def test_forget_leaves_no_name_in_the_line_of_one_who_got_away(t):
    await t.fight()
    await t.gm("encounter place", character="Guard", position=9)
    await forget(t.vex)
    log = (await t.mara("log")).own
    assert "Vex" not in log


async def test_forget_leaves_no_name_of_a_vehicle_that_another_left(t):
    await t.vex("character new", name="Skiff", sheet="AGI 2, END 9", kind="vehicle")
    await t.fight()
    await t.gm("act board", vehicle="Skiff", character="Mara")
    await t.gm("act leave", character="Mara")
    await forget(t.vex)
    log = (await t.mara("log")).own
    assert "Skiff" not in log


@pytest.mark.parametrize("fails", [False, True])
async def test_forget_leaves_no_name_in_anothers_queued_attack(t, fails):
    await t.fight()
    await t.mara("attack", target="Vex", queue=True)
    if fails:
        await t.gm("damage", target="Vex", amount="99")
        assert "Vex is down by now" in (await t.gm("encounter next")).table
    assert "will attack Vex" in (await t.mara("log")).own
    await forget(t.vex)
    assert "Vex" not in (await t.mara("log")).own


async def test_a_rescue_says_how_many_moves_it_loses(t):
    await t.gm("npc add", name="Guard", sheet=GUARD)
    for _ in range(3):
        await t.gm("damage", target="Mara", amount="1")
    await damage(
        t,
        "UPDATE parts SET document = x'00' WHERE CAST(document AS TEXT) LIKE '%Guard%'",
        "UPDATE tables SET document = '{'",
    )
    assert "Guard.”\nThe 3 moves after it will be lost" in (await t.gm("undo")).own


async def rescue_with_phrases(t, *statements):
    """Damage a table where both players have a phrase, and rescue it."""
    await t.vex("killswitch set", phrase="orange goat piano")
    await t.mara("killswitch set", phrase="purple moose violin")
    await t.gm("damage", target="Mara", amount="1")
    await damage(t, *statements)
    return await t.gm.tap(await t.gm("undo"), "Go back")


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
    await damage(t)
    await t.gm.tap(await t.gm("undo"), "Go back")
    assert "Vex is dead" in (await t.gm.tap(said, "Finish")).table


async def test_a_rescue_closes_the_scene_of_a_character_that_it_loses(t):
    await t.tam("character new", name="Kit", sheet=VEX)
    await t.tam("killswitch set", phrase="orange goat piano")
    said = await t.tam.say("orange goat piano")
    await damage(t)
    asked = await t.gm("undo")
    await t.gm.tap(asked, "Go back")
    assert not any(phrase.said_in for phrase in (await t.stored()).phrases.values())
    assert labels(t.now(said.with_button("Finish"))) == []


async def test_a_rescue_keeps_a_draft_that_can_be_read(t):
    await t.gm("damage", target="Mara", amount="1")
    await t.tam("character build", name="Kit")
    drafts = (await t.stored()).drafts
    await damage(t, "UPDATE tables SET parts = '{'")
    await t.gm.tap(await t.gm("undo"), "Go back")
    assert (await t.stored()).drafts[t.tam.id] == drafts[t.tam.id]


@pytest.mark.parametrize(
    ("command", "label", "told"),
    [("undo", "Go back", "last good state"), ("table delete", "Erase", "erased")],
)
async def test_a_damaged_record_of_a_card_stops_neither_rescue_nor_deletion(t, command, label, told):
    await t.fight()
    await damage(t, "UPDATE tables SET document = '{'", "UPDATE posts SET document = '{'")
    assert told in (await t.gm.tap(await t.gm(command), label)).table


async def test_undo_stops_at_a_damaged_image_and_play_goes_on(t):
    await t.gm("damage", target="Mara", amount="1")
    await damage(t, "UPDATE images SET document = '{'")
    assert "undo stops here" in (await t.gm("undo")).refusal
    await t.gm("heal", target="Mara", amount="1")
    await t.gm("undo")
    assert (await t.character("Mara")).wounds == {"Body": 1}


async def test_an_undo_shows_an_heir_nothing_that_its_first_player_took_off_a_sheet(t):
    await t.vex("character edit", sheet=VEX + '\nnote "I live in Elm Street"')
    assert (await t.character("Vex")).sheet.notes
    await t.vex("character edit", sheet=VEX)
    await t.vex("character new", name="Kit", sheet=VEX)
    for name in ("Kit", "Vex"):
        await t.gm("character give", character=name, player=t.tam)
    await forget(t.vex)
    while (await undo_without_doubt(t.gm)).public:
        table = await t.stored()
        assert "Elm Street" not in str(table)
        assert bool(lookup.playable(table, t.tam.id)) == bool(lookup.active(table, t.tam.id))


async def test_an_import_holds_nothing_of_someone_who_has_no_seat(t):
    file = json.loads(export.write_table(await t.stored()))
    file["focus_spent"] = {str(t.tam.id): 1, str(t.vex.id): 1}
    await t.gm.tap(await t.gm("table import", file=("table.json", json.dumps(file).encode())), "Replace them")
    assert (await t.stored()).focus_spent == {t.vex.id: 1}
    assert "nothing stored" in (await t.tam("forget")).refusal

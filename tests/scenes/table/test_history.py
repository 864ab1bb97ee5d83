"""`/undo`: how far it reaches, when it asks first, and what it does to cards."""

import re

from bot.cards.story import log
from tests.scenes.harness import labels, parts, text


async def test_undo_goes_fifty_deep_across_a_restart(t):
    await t.gm("npc add", name="Wall", sheet="Body 99")
    for _ in range(52):
        await t.gm("damage", target="Wall", amount="1")
    await t.restart()
    for _ in range(50):
        assert "undid: Wall takes 1 damage" in (await t.gm("undo")).table
    assert "nothing left" in (await t.gm("undo")).refusal
    assert "Body 97/99" in (await t.gm("npc list")).own


async def test_a_player_undoes_only_their_own_latest_move_that_rolled_nothing(t):
    await t.fight()
    await t.vex("act cover")
    assert "only your own" in (await t.mara("undo")).refusal
    await t.vex("undo")
    assert "cover" not in text(t.board())
    await t.vex("check", what="STR")
    assert "rolled a die" in (await t.vex("undo")).refusal
    await t.gm("undo")
    assert re.search(r"~~Vex · STR: .*~~ \(undone\)", (await t.vex("log")).own)


async def test_buttons_from_an_undone_future_do_nothing(t):
    t.dice.load(3, 4)
    future = await t.vex("check", what="Athletics", difficulty=15, stress=True)
    focus = next(p.custom_id for p in parts(future.card) if getattr(p, "label", "") == "Focus")
    await t.gm("undo")
    await t.vex("check", what="Athletics", difficulty=15, stress=True)
    assert "Too late" in (await t.vex.press_id(future.card, focus)).refusal
    await t.fight()
    await t.vex("encounter next")
    board = t.board()
    ending = next(p.custom_id for p in parts(board) if getattr(p, "label", "") == "End turn")
    await t.gm("undo")
    await t.vex("encounter next")
    assert "turn is over" in (await t.mara.press_id(board, ending)).refusal


async def test_undo_reopens_an_asked_roll_and_an_ended_encounter(t):
    asked = await t.gm("ask", what="STR", difficulty=50, who="Vex")
    await t.vex.tap(asked, "Roll")
    assert "Roll" in labels((await t.gm("undo")).with_button("Roll"))
    await t.fight()
    await t.gm("encounter end")
    await t.gm("undo")
    assert "your turn" in text(t.board())


async def test_undo_never_changes_the_gm_or_a_phrase(t):
    await t.gm("stress", on=True)
    await t.vex("killswitch set", phrase="keep these words")
    await t.gm("table gm", player=t.tam, action="replace")
    assert "under stress" in (await t.tam("undo")).table
    table = await t.stored()
    assert (table.gms, table.phrases[t.vex.id].text, table.stress) == ((t.tam.id,), "keep these words", False)


async def test_undo_asks_first_about_another_threads_move(t):
    await t.gm.at(await t.thread("side"))("damage", target="Vex", amount="3")
    asked = await t.gm("undo")
    assert "another thread" in asked.refusal
    assert "undid: Vex takes 3" in (await t.gm.tap(asked, "Undo it")).table


async def test_the_log_is_numbered_without_gaps_paged_filtered_and_downloadable(t):
    for number in range(6):
        await t.vex("roll", dice=f"d6 # <b>roll</b> {'abcdef'[number]}")
        await t.gm("npc add", name="Spy", sheet="STR 1", hidden=True)
        await t.mara("check", what="STR")
    newest = await t.vex("log")
    older = await t.vex.tap(newest, "Older")
    assert re.findall(r"^`(\d+)`", older.own + "\n" + newest.own, re.M) == [str(n) for n in range(1, 17)]
    assert (await t.vex("log", character="Mara")).own.count("Mara") == 7
    file = await (await t.vex.tap(older, "Download")).card.attachments[0].read()
    assert (b"Spy" in file, b"Vex's player rolls" in file, file.count(b"\\<b>")) == (False, True, 6)
    assert b"Spy 6" in await (await t.gm("log", download=True)).card.attachments[0].read()


async def test_a_download_that_is_too_long_keeps_the_newest_and_says_what_it_leaves_out(t, monkeypatch):
    monkeypatch.setattr(log, "MAX_FILE_BYTES", 400)
    monkeypatch.setattr(log, "_BLOCK_BYTES", 100)
    for _ in range(10):
        await t.vex("roll", dice="d6")
    seen = await t.vex("log", download=True)
    file = (await seen.card.attachments[0].read()).decode()
    left_out = int(re.search(r"up to number (\d+) did not fit", seen.own)[1])
    assert 4 < left_out < 12
    assert re.findall(r"^(\d+)\. ", file, re.M) == [str(n) for n in range(left_out + 1, 15)]


async def test_undoing_focus_puts_the_failure_and_its_button_back(t):
    t.dice.load(3)
    failed = await t.vex("check", what="Athletics", difficulty=15, stress=True)
    await t.vex.tap(failed, "Focus")
    undone = await t.vex("undo")
    assert (undone.card.id, labels(undone.card)) == (failed.card.id, ["Focus"])

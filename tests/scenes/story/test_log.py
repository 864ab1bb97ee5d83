"""Reading and downloading the log."""

import re

from bot.cards.story import log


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
    assert b"Spy" not in file
    assert b"Vex's player rolls" in file
    assert file.count(b"\\<b>") == 6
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


async def test_a_page_has_a_short_line_for_a_groups_attack_and_the_download_has_every_die(t):
    await t.fight(count=3, together=True, initiative=10)
    await t.gm("encounter next")
    t.dice.load(91, 1, 92, 1, 93, 1)
    await t.gm("attack", target="Vex")
    page = await t.vex("log")
    line = page.own.splitlines()[-2]
    assert "3 attacks on Vex." in line
    assert "9/12" in line
    assert len(line) < log.LINE + 10
    file = await (await t.vex.tap(page, "Download")).card.attachments[0].read()
    assert all(f"🎲 {die}" in file.decode() for die in (91, 92, 93))

"""Exporting a table to a file, and importing one."""

from tests.scenes.harness import GUARD, labels, text


def on_disk(t):
    return b"".join(path.read_bytes() for path in t.path.parent.iterdir())


async def exported(t):
    file = (await t.gm("table export")).card.attachments[0]
    return file.filename, await file.read()


async def test_a_table_moves_to_another_channel_without_phrases_or_gms(t):
    await t.vex("killswitch set", phrase="never in a file")
    await t.gm("table settings", combat_base=40)
    await t.gm("npc add", name="Spy", sheet=GUARD, hidden=True)
    t.dice.load(3)
    await t.vex.tap(await t.vex("check", what="STR", difficulty=5, stress=True), "Focus")
    assert "Only the GM" in (await t.vex("table export")).refusal
    file = await exported(t)
    assert b"never in a file" not in file[1]

    other = t.guild.create_text_channel("other")
    await t.tam.at(other)("table setup")
    imported = await t.tam.at(other)("table import", file=file)
    assert imported.result.response.ephemeral
    assert "2 player characters" in imported.table
    old, new = await t.stored(), await t.env.bot.store.get(other.id)
    assert (new.gms, new.phrases, new.house, new.saved, new.focus_left(t.vex.id)) == (
        (t.tam.id,),
        {},
        old.house,
        old.saved,
        0,
    )
    assert (await t.vex.at(other)("character show")).own == (await t.vex("character show")).own
    assert "Spy" not in (await t.vex.at(other)("npc list")).own


async def test_an_import_asks_before_replacing_and_can_be_undone(t):
    file = await exported(t)
    await t.tam("character new", name="Tam", sheet="STR 1")
    assert "JSON" in (await t.gm("table import", file=("table.json", file[1][:-9]))).refusal
    asked = await t.gm("table import", file=file)
    assert "replaces the 3 characters" in asked.refusal
    await t.restart()
    await t.gm.tap(asked, "Replace them")
    assert "Tam" not in (await t.gm("character list")).own
    await t.gm("undo")
    assert "Tam" in (await t.gm("character list")).own


async def test_forget_erases_a_player_for_good_and_the_fight_goes_on(t):
    await t.tam("character new", name="Quixotrix", sheet="AGI 50, STR 1")
    await t.tam("killswitch set", phrase="zugzwang zeppelin")
    await t.fight()
    await t.tam("encounter join")
    await t.tam("assist", player=t.vex)
    await t.vex("attack", target="Quixotrix")
    await t.gm("damage", target="Quixotrix", amount="1")
    await t.gm("undo")
    for _ in range(3):
        await t.gm("encounter next")
    assert labels((await t.tam.tap(await t.tam("forget"), "No, leave it")).card) == []
    assert b"Quixotrix" in on_disk(t)
    await t.tam.dm.tap(await t.tam.dm("forget"), "Erase my data")
    assert not [trace for trace in (b"Quixotrix", b"zugzwang", str(t.tam.id).encode()) if trace in on_disk(t)]
    assert f"{t.vex.mention}, your turn" in text(t.board())
    assert "undid: Guard's turn ends.\n" in (await t.gm("undo")).table
    assert "nothing stored" in (await t.tam("forget")).refusal


async def test_deleting_a_table_asks_once_and_erases_it(t):
    card = await t.gm("ask", what="STR", difficulty=5)
    assert "Only the GM" in (await t.vex("table delete")).refusal
    assert "erased this table" in (await t.gm.tap(await t.gm("table delete"), "Erase the table")).table
    assert (text(t.now(card.card)), labels(t.now(card.card))) == (
        "This roll was closed before it was finished.",
        [],
    )
    assert (await t.stored(), b"Mara" in on_disk(t)) == (None, False)

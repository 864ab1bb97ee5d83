"""An investigation from one adventure file: its pages, its clues and its tables."""

from bot.rules.model import story as limits
from tests.scenes.harness import fields, labels, text
from tests.scenes.story.drowned_bell import CLUES, FILE


async def pages_of(t):
    story = await t.env.bot.store.story((await t.stored()).id)
    return {page.title: page for page in story.pages.values()}


async def test_an_investigation_is_played_from_one_upload_with_nothing_on_paper(t):
    brought = (await t.gm("npc import", file=FILE)).refusal
    for part in ("Sexton Orrel", "1 page\nBelfry", f"1 page of clues\n{CLUES}", "1 roll table\nOn the river"):
        assert part in brought
    assert await t.vex.suggest("ask", "clues") == []
    assert len(await t.gm.suggest("ask", "clues")) == 1
    assert "Wet footprints" in (await t.gm("journal show", page="Belfry", part="“Wet")).table

    asked = await t.gm("ask", what="PER", difficulty=1, clues=CLUES)
    assert "4 clues" in asked.own
    await t.restart()
    t.dice.load(15)
    found = await t.vex.tap(asked, "Roll")
    assert "rope was cut" in found.own
    assert "rope" not in t.everything(t.mara)
    assert "rope was cut" in (await t.vex.tap(found, "Share")).table
    assert "already" in (await t.vex.tap(found, "Share")).refusal
    t.dice.load(90)
    assert "left-handed" in (await t.mara.tap(asked, "Roll")).own
    await t.gm("undo")
    knows = (await t.gm.tap(asked, "Who knows what")).refusal
    assert "frayed.\nShown to the table" in knows.replace("-# ", "")
    assert "left-handed.\nKnown to Mara" in knows.replace("-# ", "")
    assert "Share" in labels((await t.mara("journal read", page="Clues")).card)

    t.dice.load(3, 2)
    river = await t.gm("journal roll", page="On the river", bonus=1)
    assert "2 eel boats" in river.refusal
    assert "2 eel boats" in (await t.gm.tap(river, "Show")).table
    t.dice.load(1)
    assert "Fog" in (await t.gm.tap(await t.gm("journal read", page="On the river"), "Roll")).refusal
    assert "whole" in (await t.vex("journal roll", page="Belfry")).refusal

    for command in ("journal read", "log", "player"):
        await t.vex(command)
    for secret in ("Orrel", CLUES, "ferry", "left-handed", "gulls", "On the river"):
        assert secret not in t.everything(t.vex)


async def test_a_secret_asks_clues_wait_for_reveal_and_focus_earns_more(t):
    await t.gm("journal import", file=FILE)
    form = await t.gm.tap(await t.gm("gm"), "Ask")
    how = ["Secret", "Under stress", "Clues from"]
    asked = await t.gm.fill_in(form, {"Skill": "Perception", "Difficulty": 1, "How": how})
    t.dice.load(5)
    assert "gulls" not in (await t.vex.tap(asked, "Roll")).own
    assert "gulls" not in "".join(map(text, t.vex.inbox))
    await t.gm("reveal")
    assert "gulls" in text(t.vex.inbox[-1])
    assert "rope was cut" in (await t.vex("focus")).own
    assert "gulls" not in t.everything(t.mara)


async def test_a_roll_typed_in_a_post_gets_its_clues_as_a_whisper(t):
    await t.gm("journal import", file=FILE)
    await t.gm("ask", what="PER", difficulty=1, clues=CLUES)
    t.dice.load(15)
    rolled = await t.vex.say(f"<@{t.env.bot.user.id}> PER")
    assert "Vex" in rolled.table
    assert "rope" not in rolled.table
    assert "rope was cut" in text(t.vex.inbox[-1])


async def test_a_full_journal_stops_no_roll_and_its_clues_stay_private(t, monkeypatch):
    await t.gm("journal import", file=FILE)
    monkeypatch.setattr(limits, "MAX_COPIED_TEXT", 1)
    asked = await t.gm("ask", what="PER", difficulty=1, clues=CLUES)
    t.dice.load(15, 15)
    found = await t.vex.tap(asked, "Roll")
    assert "rope was cut" in found.own
    assert "copy this down" in found.own
    assert "has no room for more clues" in (await t.mara.say(f"<@{t.env.bot.user.id}> PER")).table

    asked = await t.gm("ask", what="PER", difficulty=1, who="Vex", clues=CLUES, secret=True)
    t.dice.load(15)
    assert "rope" not in (await t.vex.tap(asked, "Roll")).own
    assert "Vex earns" in (await t.gm("reveal")).own
    assert "rope" not in t.everything(t.mara)
    assert (await pages_of(t))[CLUES].learned == {}


async def test_in_d12_a_roll_for_clues_pauses_for_more_successes_whatever_the_page_holds(d12):
    t = d12
    await t.gm("journal import", file=("clues.md", b"# Loft\n1+ Dust\n2+ A key\n# Yard\n1+ Mud"))
    for page, earned in (("Loft", "A key"), ("Yard", "Mud")):
        asked = await t.gm("ask", what="INT", difficulty=8, who="Vex", clues=page)
        t.dice.load(9, 7)
        paused = await t.vex.tap(asked, "Roll")
        assert "You learn" not in paused.own
        assert earned in (await t.vex.tap(paused, "Spend 1 Mind")).own


async def test_an_import_from_the_panel_asks_before_it_overwrites_and_a_bad_file_changes_nothing(t):
    assert "Only the GM" in (await t.vex("journal import", file=FILE)).refusal
    form = await t.gm.tap(await t.gm("journal read"), "Import")
    upload = {fields(form)["File"]["custom_id"]: [FILE]}
    assert "Sexton Orrel" in (await t.gm.watch(t.gm.actor.submit_modal(form.result, upload))).refusal
    editing = await t.gm.tap(await t.gm("journal read", page="On the river"), "Edit")
    await t.gm.fill_in(editing, {"Text": "1 Sun\n2 Rain"})
    edited = await pages_of(t)

    assert "broken" in (await t.gm("npc import", file=("cut.json", FILE[1][:-9]))).refusal
    asked = await t.gm("npc import", file=FILE)
    assert await pages_of(t) == edited
    await t.restart()
    await t.gm.tap(asked, "Keep both")
    assert (await pages_of(t)).keys() - edited.keys() == {"On the river 2"}
    assert (await pages_of(t))["On the river"] == edited["On the river"]
    await t.gm.tap(await t.gm("journal import", file=FILE), "Replace")
    assert "Fog" in (await pages_of(t))["On the river"].text

    await t.vex("journal add", title="Moods", text="1 Glum")
    assert "Glum" in (await t.mara("journal roll", page="Moods")).table


async def test_what_a_player_shares_says_who_shared_it(t):
    await t.gm("journal import", file=FILE)
    asked = await t.gm("ask", what="PER", difficulty=1, clues=CLUES)
    t.dice.load(15)
    found = await t.vex.tap(asked, "Roll")
    assert (await t.vex.tap(found, "Share")).table.startswith("Shared by Vex\nClues\n")
    await t.mara("journal add", title="My map", text="North is up.")
    assert (await t.mara("journal show", page="My map")).table.startswith("Shared by Mara\nMy map\n")
    assert (await t.gm("journal show", page="My map")).table.startswith("My map\n")


async def test_a_page_tells_the_gm_who_has_only_a_part_of_it(t):
    await t.gm("journal add", title="Mill", text="1+ Boot prints.\n9+ She limps.\n\nGM: It is Sable.")
    asked = await t.gm("ask", what="PER", difficulty=1, clues="Mill")
    t.dice.load(15)
    await t.vex.tap(await t.vex.tap(asked, "Roll"), "Share")
    assert "Mill · partly shown" in (await t.gm("journal read")).own
    assert "Partly shown to the table." in (await t.gm("journal read", page="Mill")).own

    whole = await t.gm("journal show", page="Mill", to="Mara")
    await t.gm.tap(whole, labels(whole.card)[0])
    told = f"Partly shown to the table. Whispered to {t.mara.mention}."
    assert told in (await t.gm("journal read", page="Mill")).own
    assert "Mill · shown" in (await t.gm("journal read")).own

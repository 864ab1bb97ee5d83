import io

import pytest
from PIL import Image

from bot.demo.reading import labels, words
from tests.scenes.harness import fields, text
from tests.scenes.helpers import alt_text, forget, private_thread
from tests.scenes.linking import linked, restrict

DOCK = "# Arrival\n> Fog hides the **pier**.\n\nGM: The pilot lies.\n\n# The hut\nA key. @everyone <@1>"


async def test_a_gm_writes_previews_shows_and_takes_back_from_the_panel(either):
    t = either
    form = await t.gm.tap(await t.gm.tap(await t.gm("gm"), "Journal"), "Write a page")
    page = await t.gm.fill_in(form, {"Title": "The dock", "Text": DOCK})
    assert "The pilot lies" in page.own
    assert "Nothing is here yet" in (await t.vex("journal read")).own

    preview = await t.gm.pick(await t.gm.tap(page, "Show…"), "“Fog")
    assert not preview.public
    shown = await t.gm.tap(preview, "Show the table")
    assert words(shown.public[0]) == "## The dock\n> Fog hides the **pier**."
    read = await t.vex.pick(await t.vex.tap(await t.vex("player"), "Journal"), "The dock")
    assert ("pier" in read.own, "A key" in read.own, labels(read.card)) == (True, False, ["Back"])

    hut = await t.gm("journal show", page="The d", part="The hut")
    assert (hut.pinged, hut.result.response.ephemeral) == ([], True)
    assert "@everyone" not in words(hut.public[0])
    assert "<@1>" not in words(hut.public[0])

    await t.gm.tap(await t.gm.tap(await t.gm("journal read", page="The dock"), "Take back"), "Take it back")
    assert await t.vex.suggest("journal read", "page") == []


async def test_a_whisper_goes_by_dm_waits_in_the_panel_and_is_forgotten(t):
    upload = io.BytesIO()
    Image.new("RGB", (8, 8)).save(upload, "PNG")
    await t.gm("journal add", title="A letter", text=DOCK, picture=("seal.png", upload.getvalue()))
    asked = await t.gm("journal show", page="A letter", to="Vex")
    await t.restart()
    sent = await t.gm.tap(await t.gm.tap(asked, "The whole page"), "Whisper it")
    assert not sent.public
    assert "A key" in text(t.vex.inbox[-1])
    assert alt_text(t.vex.inbox[-1]) == "The picture of A letter"
    assert "whisper" not in (await t.mara("player")).own

    await t.gm("undo")
    assert "A key" in (await t.vex.tap(await t.vex("player"), "Read whisper")).own
    assert "whisper" not in (await t.vex("player")).own

    assert "GM can read" in (await t.vex("journal add", title="Plan", text="Run.", private=True)).own
    await t.vex("journal show", page="Plan", to=t.mara.mention)
    assert not t.mara.inbox
    assert "1 new whisper" in (await t.mara("player")).own
    await forget(t.vex)
    (letter,) = (await t.env.bot.store.story(t.channel.id)).pages.values()
    assert letter.shown == ()


async def test_a_long_page_is_read_and_edited_in_parts_and_never_overwritten(t):
    long = "\n\n".join(f"Day {day}. {'Rain. ' * 50}".strip() for day in range(12))
    page = await t.vex("journal add", title="Diary", text=long)
    form = await t.vex.tap(await t.vex.tap(page, "Next"), "Edit")
    assert "Day 0." not in fields(form)["Text"]["value"]

    theirs = await t.gm.tap(await t.gm("journal read", page="Diary"), "Edit")
    await t.gm.fill_in(theirs, {"Text": fields(theirs)["Text"]["value"] + "\n\nGM: Cursed."})
    stale = await t.vex.fill_in(form, {"Text": "Sunshine."})
    assert "changed while you were writing" in stale.own
    assert "Sunshine." in stale.own
    asked = await t.vex.fill_in(await t.vex.tap(stale, "Edit"), {"Text": "Snow.\nGM: May I ski?"})
    assert "ski" not in (await t.vex.tap(asked, "Save it so")).own
    (diary,) = (await t.env.bot.store.story(t.channel.id)).pages.values()
    assert [word in diary.text for word in ("Day 0.", "GM: Cursed.", "Snow.", "Day 11.")] == [1, 1, 1, 0]
    assert "May I ski?" in diary.text

    search = await t.mara.tap(await t.mara("journal read"), "Search")
    assert "Diary" in (await t.mara.fill_in(search, {"Words": "SNOW rain"})).own
    assert "No page" in (await t.mara("journal read", page="Cursed")).own
    await t.vex("journal add", title="Saga", text=long)
    assert "Day 11." in (await t.mara.tap(await t.vex("journal show", page="Saga"), "Read on")).own
    await t.vex.tap(await t.vex.tap(await t.vex("journal read", page="Saga"), "Remove"), "Remove it")
    assert await t.mara.suggest("journal read", "page") == ["Diary"]


async def test_what_is_shown_or_written_in_a_private_thread_stays_there(t):
    den = await private_thread(t, t.gm, t.vex)
    await t.gm("journal add", title="The deal", text="Gold.")
    assert "Gold." in (await t.gm.at(den)("journal show", page="The deal")).table
    await t.vex.at(den)("journal add", title="My cut", text="Half.")
    assert await t.vex.at(den).suggest("journal read", "page") == ["My cut", "The deal"]
    assert await t.mara.suggest("journal read", "page") == []


@pytest.mark.parametrize("own_is_private", [False, True])
async def test_what_is_shown_in_a_private_linked_channel_is_for_its_readers(t, own_is_private):
    other = await linked(t)
    hall, vault = (other, t.channel) if own_is_private else (t.channel, other)
    await restrict(t, vault, t.vex)
    for title, channel in (("The deal", vault), ("The notice", hall)):
        await t.gm.at(channel)("journal add", title=title, text="Gold.")
        await t.gm.at(channel)("journal show", page=title)
    await t.vex.at(vault)("journal add", title="My cut", text="Half.")
    assert await t.vex.at(hall).suggest("journal read", "page") == ["My cut", "The deal", "The notice"]
    assert await t.mara.at(hall).suggest("journal read", "page") == ["The notice"]
    book = await (await t.gm.at(vault)("chronicle", download=True)).card.attachments[0].read()
    assert (b"The notice" in book, b"The deal" in book) == (True, False)


async def test_only_the_gm_hears_of_a_whisper_that_met_closed_dms(t):
    await t.gm("journal add", title="A dream", text="Teeth.")
    t.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    sent = await t.gm("journal show", page="A dream", to="Vex")
    assert not sent.public
    assert "I could not DM" in sent.own
    assert "phrase" not in sent.own
    assert "Teeth." in (await t.vex.tap(await t.vex("player"), "Read whisper")).own


async def edit_with_picture(person, page, written, picture):
    form = await person.tap(page, "Edit")
    given = {"Title": "Map", "Text": written, "A picture": picture}
    sent = {control["custom_id"]: given[label] for label, control in fields(form).items()}
    return await person.watch(person.actor.submit_modal(form.result, sent))


async def test_a_page_gets_its_picture_from_its_form(t):
    upload = io.BytesIO()
    Image.new("RGB", (8, 8)).save(upload, "PNG")
    page = await t.vex("journal add", title="Map", text="North.")
    await edit_with_picture(t.vex, page, "North.", ("map.png", upload.getvalue()))
    assert alt_text((await t.mara("journal read", page="Map")).card) == "The picture of Map"


async def test_a_picture_is_not_lost_to_a_question_about_a_players_note(t):
    upload = io.BytesIO()
    Image.new("RGB", (8, 8)).save(upload, "PNG")
    picture = ("map.png", upload.getvalue())
    noted = "North.\nGM: I mean to betray them."
    refused = await t.vex("journal add", title="Map", text=noted, picture=picture)
    assert "Save it without the picture" in refused.refusal

    page = await t.vex("journal add", title="Map", text="North.")
    refused = await edit_with_picture(t.vex, page, noted, picture)
    assert "Save it without the picture" in refused.refusal
    asked = await t.vex.fill_in(await t.vex.tap(refused, "Mend it"))
    saved = await t.vex.tap(asked, "Save it so")
    saved = await edit_with_picture(t.vex, saved, "North.", picture)
    assert alt_text(saved.card) == "The picture of Map"
    assert "betray" in (await t.gm("journal read", page="Map")).own

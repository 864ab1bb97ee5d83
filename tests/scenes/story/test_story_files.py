"""A table's story on its way through a file."""

import io
import json

from PIL import Image

from bot.demo.reading import labels
from bot.formats import export, pictures
from bot.rules.engine.play import Play
from bot.rules.model.story import Page, Portrait, portrait_key
from bot.rules.model.table import SCOPES, Scope
from bot.rules.model.values import replace
from bot.rules.story import keeping
from bot.runtime.moves import run
from tests.scenes.harness import GUARD, fields
from tests.scenes.helpers import private_thread


async def write_page_and_portrait(t, title):
    upload = io.BytesIO()
    Image.new("RGB", (8, 8)).save(upload, "PNG")
    table = await t.stored()
    vex = await t.character("Vex")
    story = await t.env.bot.store.story(table.id)

    def write(play):
        play.begin_story(story)
        face = Portrait(play.add_picture(pictures.prepare(upload.getvalue())), t.vex.id)
        page = Page(1, title, "Text", t.gm.id)
        keeping.save(play, replace(story, pages={1: page}, portraits={portrait_key(vex.id): face}))

    await t.env.bot.store.apply(table.id, lambda now: run(Play(now, t.gm.id, now.id, 0, None), write))


async def titles_and_face(t):
    table = await t.stored()
    story = await t.env.bot.store.story(table.id)
    face = story.portraits.get(portrait_key((await t.character("Vex")).id))
    held = face and await t.env.bot.store.pictures(table.id, [face.picture])
    return [page.title for page in story.pages.values()], bool(held)


async def test_an_import_asks_before_it_replaces_the_story_and_a_file_without_one_leaves_it(t):
    bare = ("table.json", export.write_table(await t.stored()))
    await write_page_and_portrait(t, "The old map")
    file = ("table.json", await (await t.gm("table export")).card.attachments[0].read())
    await write_page_and_portrait(t, "The new map")

    asked = await t.gm("table import", file=bare)
    assert "journal" not in asked.own
    await t.gm.tap(asked, "Replace them")
    assert await titles_and_face(t) == (["The new map"], True)

    asked = await t.gm("table import", file=file)
    assert "also replaces the journal and portraits" in asked.own
    await t.restart()
    await t.gm.tap(asked, "Replace them")
    assert await titles_and_face(t) == (["The old map"], True)
    await t.gm("undo")
    assert await titles_and_face(t) == (["The old map"], True)

    await t.vex.tap(await t.vex("forget"), "Erase my data")
    story = await t.env.bot.store.story((await t.stored()).id)
    assert (story.portraits, story.waiting, len(story.pages)) == ({}, None, 1)


async def test_an_import_names_all_that_it_replaces(t):
    words = {
        "house": "house rules",
        "characters": "2 characters",
        "active": "2 characters",
        "saved": "saved sheets",
        "pregens": "ready-made characters",
        "prepared": "prepared encounters",
        "stash": "stash",
        "focus_spent": "spent Focus",
    }
    assert words.keys() == set(SCOPES[Scope.CAMPAIGN])
    asked = await t.gm("table import", file=("table.json", export.write_table(await t.stored())))
    for named in (*words.values(), "open rolls", "stress"):
        assert named in asked.own


async def exported_after_a_fight(t):
    await t.fight()
    await t.gm("damage", target="Guard", amount="99")
    await t.gm("encounter end")
    return ("table.json", await (await t.gm("table export")).card.attachments[0].read())


async def test_a_file_keeps_the_open_sessions_chapter(t):
    file = await exported_after_a_fight(t)
    gm = t.gm.at(t.guild.create_text_channel("elsewhere"))
    await gm("table setup")
    await gm("table import", file=file)
    begun = (await gm("session start")).table
    assert "Who fell: Guard\nThat was session 1." in begun
    assert "Session 2 begins" in begun
    assert "A fight of 1 round against Guard" in (await gm("chronicle")).own

    await t.gm.tap(await t.gm("table import", file=file), "Replace them")
    read = await t.gm("chronicle")
    assert "Session 1, so far" in read.own
    assert "Earlier" not in labels(read.card)


async def test_another_tables_session_of_the_same_number_does_not_replace_an_open_chapter(t):
    file = await exported_after_a_fight(t)
    gm = t.gm.at(t.guild.create_text_channel("elsewhere"))
    await gm("table setup")
    await gm("session start")
    await gm("table import", file=file)
    assert "Session 2 recap" in (await gm("session end")).table
    assert "A fight of 1 round against Guard" in (await gm.tap(await gm("chronicle"), "Earlier")).own


async def test_an_open_chapter_keeps_its_gm_notes_and_nothing_from_a_private_thread(t):
    await t.gm("damage", target="Vex", amount="99")
    form = await t.gm.tap(await t.gm("session end"), "Write a summary")
    await t.gm.fill_in(form, {list(fields(form))[-1]: "They fled.\nGM: Sable saw them."})
    await t.gm("undo")
    gm = t.gm.at(await private_thread(t, t.gm, t.mara))
    await gm("npc add", name="Spy", sheet=GUARD)
    await gm("damage", target="Spy", amount="99")

    file = await (await gm("table export")).card.attachments[0].read()
    chapter = json.loads(file)["story"]["chapters"]["1"]
    assert chapter["summary"] == "They fled.\nGM: Sable saw them."
    assert [who["name"] for who in chapter["fallen"]] == ["Vex"]

"""Storing a table's pages, chronicle and pictures beside its document."""

import pytest
import sqlalchemy as sa

from bot.rules.engine.play import Play
from bot.rules.model import story as limits
from bot.rules.model.events import Outcome
from bot.rules.model.story import (
    EMPTY,
    Chapter,
    GreatRoll,
    KeptPost,
    Named,
    Page,
    Picture,
    Showing,
    SpokenPost,
)
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, replace
from bot.rules.story import keeping
from bot.store import DuplicateRequestError, StoreError, schema
from tests.store.moves import GM, GUILD, MARA, OTHER, TABLE, VEX, move, scrub, statements, take_back

MAP = b"the bytes of a map"


async def change(store, rule, table_id=TABLE, request=None):
    """Make a move as the runtime does, with one item in its outbox."""
    lent = []

    def step(table):
        play = Play(replace(table, gms=(GM,)), GM, table.id, 0, None)
        play.begin_story(lent[-1])
        rule(play)
        return Outcome(play.table, outbox=(b"a whisper",), story=play.story_change)

    return await store.apply(table_id, step, guild=GUILD, request=request, lend=lent.append)


def writing(key, author=GM, picture=None, text="Text", **fields):
    def rule(play):
        held = picture and play.add_picture(picture)
        keeping.put_page(play, Page(key, f"Page {key}", text, author, picture=held, **fields))

    return rule


def saving(**collections):
    return lambda play: keeping.save(play, replace(play.story, **collections))


async def count(store, table):
    return await store.database.read(lambda c: c.scalar(sa.select(sa.func.count()).select_from(table)))


async def test_a_page_is_committed_once_with_its_outbox_and_outlasts_an_undo_and_a_restart(
    store, url, open_store
):
    await store.apply(TABLE, move(), guild=GUILD)
    await change(store, writing(1, picture=MAP), request=7)
    with pytest.raises(DuplicateRequestError):
        await change(store, writing(2), request=7)
    await store.undo(TABLE, take_back)

    restarted = await open_store(url)
    story = await restarted.story(TABLE)
    assert story == await store.story(TABLE)
    assert list(story.pages) == [1]
    assert await restarted.pictures(TABLE, story.pictures()) == {Picture.of(MAP): MAP}
    assert await count(store, schema.outbox) == 1
    assert await restarted.story(OTHER) == EMPTY


async def test_two_processes_lose_none_of_each_others_pages(store, url, open_store):
    other = await open_store(url)
    for key, writer in enumerate([store, other, store, other]):
        await change(writer, writing(key))
    assert sorted((await other.story(TABLE)).pages) == [0, 1, 2, 3]


async def test_a_move_that_does_not_use_the_story_never_reads_it(store, url, open_store):
    await change(store, writing(1))
    restarted = await open_store(url)
    seen = statements(restarted)
    await change(restarted, lambda play: play.new_id())
    assert seen
    assert not [sql for sql in seen if "story_items" in sql or "pictures" in sql]


async def test_a_picture_goes_with_the_last_item_that_uses_it_and_all_goes_with_the_table(store):
    await change(store, writing(1, picture=MAP))
    await change(store, writing(2, picture=MAP))
    await change(store, writing(1))
    assert await count(store, schema.pictures) == 1
    await change(store, writing(2, picture=b"another"))
    assert await store.pictures(TABLE, [Picture.of(MAP)]) == {}
    await change(store, writing(1), OTHER)
    await store.delete(TABLE)
    assert await store.story(TABLE) == EMPTY
    assert (await count(store, schema.story_items), await count(store, schema.pictures)) == (1, 0)


async def test_forget_reaches_someone_who_is_only_in_the_story_and_any_damaged_row(store, url, open_store):
    whispers = (Showing("Page", "Hers", 0, (VEX,)), Showing("Page", "Both", 0, (VEX, MARA)))
    await change(store, writing(1, shown=whispers, learned={VEX: ("A",), MARA: ("B",)}))
    await change(store, writing(2, VEX, MAP))
    await change(store, writing(3, VEX))
    await change(
        store,
        saving(
            kept={5: KeptPost(VEX, "Vex", "Hello", 0)},
            spoken={5: SpokenPost(VEX), 6: SpokenPost(MARA)},
            chapters={1: Chapter(0, "One", rolls=(GreatRoll(Named("Vex", VEX), "Stealth"),))},
        ),
    )
    damage = schema.story_items.update().filter_by(collection="pages", item="3").values(document=b"{")
    await store.database.write(lambda c: c.execute(damage).close())
    restarted = await open_store(url)
    assert sorted((await restarted.story(TABLE)).pages) == [1, 2]

    await restarted.forget(VEX, scrub)
    story = await (await open_store(url)).story(TABLE)
    assert list(story.pages) == [1]
    assert story.pages[1].shown == (Showing("Page", "Both", 0, (MARA,)),)
    assert story.pages[1].learned == {MARA: ("B",)}
    assert (story.kept, story.spoken, story.chapters) == ({}, {6: SpokenPost(MARA)}, {1: Chapter(0, "One")})
    assert (await count(store, schema.story_items), await count(store, schema.pictures)) == (3, 0)
    assert await restarted.seats_of(VEX) == ()


async def test_a_waiting_story_is_dropped_with_its_import(store):
    def offer(play):
        page = Page(1, "Map", "", GM, picture=play.add_picture(MAP))
        play.story = replace(play.story, waiting=replace(EMPTY, pages={1: page}))
        play.update(staged=Table(0, 0))

    await change(store, offer)
    assert await count(store, schema.pictures) == 1
    await store.apply(TABLE, move(staged=None))
    assert await store.story(TABLE) == EMPTY
    assert (await count(store, schema.story_items), await count(store, schema.pictures)) == (0, 0)


async def test_limits_refuse_a_move_or_make_room(store):
    def pages(number, author=GM, text=""):
        return saving(pages={key: Page(key, "Page", text, author) for key in range(number)})

    for rule, cause in (
        (pages(201), "200 pages"),
        (pages(21, VEX), "A player can have 20"),
        (pages(101, text="x" * 20_000), "2,000,000 characters"),
        (writing(1, text="x" * 20_001), "Split it"),
        (writing(1, picture=bytes(limits.MAX_PICTURE_BYTES + 1)), "20 MB"),
        (saving(kept=dict.fromkeys(range(501), KeptPost(VEX, "Vex", "", 0))), "500 posts"),
    ):
        with pytest.raises(RuleError, match=cause):
            await change(store, rule)
    with pytest.raises(StoreError):
        await change(store, saving(kept={1: KeptPost(VEX, "Vex", "x" * 4_001, 0)}))
    assert await store.story(TABLE) == EMPTY
    await change(store, saving(spoken=dict.fromkeys(range(limits.MAX_SPOKEN_POSTS + 1), SpokenPost(VEX))))
    assert min((await store.story(TABLE)).spoken) == 1

"""Changing a table's story within its limits. Who may do so is for the caller to check."""

from collections.abc import Mapping
from typing import TypeVar

from bot.rules.engine.play import Play
from bot.rules.model import story as limits
from bot.rules.model.names import checked, fold, quote
from bot.rules.model.story import EMPTY, Page, Story, portrait_key, portrait_keys
from bot.rules.model.table import Table
from bot.rules.model.values import CharacterId, RuleError, replace

T = TypeVar("T")


def save(play: Play, story: Story) -> None:
    """Make this the table's story, or refuse it if it is over a limit.

    A portrait outlasts its character, whom an undo may bring back, until a portrait is next changed.
    """
    before = play.story
    if story.portraits is not before.portraits:
        present = portrait_keys(play.table)
        story = replace(story, portraits={k: face for k, face in story.portraits.items() if k in present})
    story = replace(
        story,
        chapters=_newest(story.chapters, limits.MAX_SESSIONS),
        spoken=_newest(story.spoken, limits.MAX_SPOKEN_POSTS),
    )
    added = (page for key, page in story.pages.items() if key not in before.pages)
    for player in {page.author for page in added}.difference(play.table.gms):
        if sum(page.author == player for page in story.pages.values()) > limits.MAX_PLAYER_PAGES:
            raise RuleError(f"A player can have {limits.MAX_PLAYER_PAGES} pages. Remove one of yours first.")
    require_within_limits(story)
    _keep(play, story)


def _keep(play: Play, story: Story) -> None:
    play.story = story
    if play.table.has_portraits != bool(story.portraits):
        play.update(has_portraits=bool(story.portraits))


def put_page(play: Play, page: Page) -> Page:
    """Add or replace a page, and return it as it is stored. New content gets a new `revision`."""
    page = replace(page, title=checked(page.title, "title", limits.MAX_TITLE))
    old = play.story.pages.get(page.id)
    if old is None or (old.title, old.text, old.picture) != (page.title, page.text, page.picture):
        page = replace(page, revision=play.new_id())
    save(play, replace(play.story, pages=play.story.pages | {page.id: page}))
    return page


def require_within_limits(story: Story) -> None:
    """Refuse a story that is too large. Clues are counted apart, so that showings never crowd them out."""
    pages = story.pages.values()
    for page in pages:
        _require_page_fits(page)
    if len(pages) > limits.MAX_PAGES:
        raise RuleError(f"A journal holds {limits.MAX_PAGES} pages. Remove some first.")
    if sum(len(page.text) for page in pages) > limits.MAX_JOURNAL_TEXT:
        raise RuleError(
            f"A journal holds {limits.MAX_JOURNAL_TEXT:,} characters. Shorten or remove some pages first."
        )
    if sum(map(_shown_length, pages)) > limits.MAX_JOURNAL_TEXT:
        raise RuleError(
            f"A journal keeps {limits.MAX_JOURNAL_TEXT:,} characters of what was shown. Take some pages back."
        )
    learned = [page.copied_length - _shown_length(page) for page in pages]
    if sum(learned) > limits.MAX_LEARNED_TEXT or max(learned, default=0) > limits.MAX_COPIED_TEXT:
        raise RuleError("The players have learned more clues than a journal keeps. Remove a page of clues.")
    if len(story.kept) > limits.MAX_KEPT_POSTS:
        raise RuleError(f"The chronicle keeps {limits.MAX_KEPT_POSTS} posts. Take one out first.")
    if sum(picture.size for picture in story.pictures()) > limits.MAX_PICTURE_BYTES:
        raise RuleError(
            f"A table keeps {limits.MAX_PICTURE_BYTES // 10**6} MB of pictures. "
            "Remove a portrait, or a page that has a picture."
        )


def _require_page_fits(page: Page) -> None:
    if len(page.text) > limits.MAX_PAGE_TEXT:
        raise RuleError(
            f"{quote(page.title)} has {len(page.text):,} characters, and a page holds "
            f"{limits.MAX_PAGE_TEXT:,}. Split it in two."
        )
    if len(page.shown) > limits.MAX_SHOWINGS or _shown_length(page) > limits.MAX_COPIED_TEXT:
        raise RuleError(f"{quote(page.title)} has been shown too often to keep it all. Take it back first.")


def _shown_length(page: Page) -> int:
    return sum(len(showing.text) for showing in page.shown)


def _newest(items: dict[int, T], most: int) -> dict[int, T]:
    return items if len(items) <= most else {key: items[key] for key in sorted(items)[-most:]}


def take_import(play: Play, before: Table, ids: Mapping[CharacterId, CharacterId]) -> None:
    """Replace each collection that the waiting import has, once its characters are at the table.

    `ids` gives each character's new id by its id in the file. One that the file gives no portrait keeps that
    of the character whom it replaces. Those of the table `before` stay too, for an undo.
    """
    story = play.story
    brought = story.waiting or EMPTY
    known = portrait_keys(before) | portrait_keys(play.table)
    portraits = {key: face for key, face in story.portraits.items() if key in known}
    old_keys = {(who.player, fold(who.name)): portrait_key(who.id) for who in before.characters.values()}
    for in_file, key in ids.items():
        who = play.table.characters[key]
        old_key = old_keys.get((who.player, fold(who.name)), "")
        if face := brought.portraits.get(portrait_key(in_file)) or story.portraits.get(old_key):
            portraits[portrait_key(key)] = face
    saved = set(map(portrait_key, play.table.saved))
    portraits |= {key: face for key, face in brought.portraits.items() if key in saved}

    pages = {}
    for key in sorted(brought.pages):
        page_id = play.new_id()  # So that no button or form for an old page fits a new one.
        pages[page_id] = replace(brought.pages[key], id=page_id, revision=page_id)
    chronicle = brought if brought.chapters or brought.kept else story
    after = Story(pages or story.pages, chronicle.kept, chronicle.chapters, portraits, story.spoken)
    require_within_limits(after)
    if after != story:
        _keep(play, after)

"""Bringing a file's pages into the journal, for the GMs alone."""

from collections.abc import Container, Iterable

from bot.rules.campaign import casts, tables
from bot.rules.engine.play import Play
from bot.rules.model.names import fold
from bot.rules.model.story import MAX_TITLE, Page, Story
from bot.rules.model.table import Table
from bot.rules.model.values import Value, replace
from bot.rules.story import keeping
from bot.rules.story.pages import Draft


class Drafts(Value, frozen=True):
    """A file's pages, whose titles differ, and what was left out."""

    pages: tuple[Draft, ...] = ()
    left_out: tuple[str, ...] = ()


class Brought(Value, frozen=True):
    """What came of a file: the pages that were `added`, and those that wait under `token` for an answer."""

    added: tuple[Draft, ...] = ()
    unchanged: int = 0
    waiting: tuple[str, ...] = ()
    token: int = 0


def free_title(title: str, taken: Container[str]) -> str:
    """Fit a title to its limit, and number it if it is among the folded titles `taken`."""
    free = title[:MAX_TITLE].strip()
    number = 1
    while fold(free) in taken:
        number += 1
        free = f"{title[: MAX_TITLE - 5].strip()} {number}"
    return free


def offer(play: Play, drafts: Drafts, token: int = 0) -> Brought:
    """Add a file's new pages, and hold back any that differ from a GM's page of the same title.

    Even a page that nobody edited is asked about, as it may be another adventure's "Introduction". `token` is
    that of the same file's sheets, if some of those are waiting.
    """
    play.require_gm("import pages")
    if not drafts.pages:
        return Brought(token=token)
    known = _replaceable(play)
    new = tuple(draft for draft in drafts.pages if fold(draft.title) not in known)
    differing = [d for d in drafts.pages if fold(d.title) in known and known[fold(d.title)].text != d.text]
    if new:
        _save(play, new, {})
    if differing:
        if not token:
            token = play.new_id()
            play.update(staged=Table(0, 0, serial=token), staged_until=play.now + tables.IMPORT_SECONDS)
        held = {at: Page(at, draft.title, draft.text, play.actor) for at, draft in enumerate(differing)}
        play.story = replace(play.story, waiting=Story(held))
    unchanged = len(drafts.pages) - len(new) - len(differing)
    return Brought(new, unchanged, tuple(draft.title for draft in differing), token)


def save_waiting(play: Play, token: int, keep_both: bool) -> tuple[Draft, ...]:
    """Save the sheets and the pages that an import held back, and return the pages."""
    held = play.story.waiting
    casts.save_waiting(play, token, keep_both)
    if held is None:
        return ()
    drafts = [Draft(page.title, page.text) for _, page in sorted(held.pages.items())]
    return _save(play, drafts, {} if keep_both else _replaceable(play))


def _replaceable(play: Play) -> dict[str, Page]:
    """Give the pages that are no player's, by folded title."""
    pages = play.story.pages.values()
    return {fold(page.title): page for page in pages if page.imported or page.author in play.table.gms}


def _save(play: Play, drafts: Iterable[Draft], replacing: dict[str, Page]) -> tuple[Draft, ...]:
    """Store all the pages in one step. One that is replaced keeps what was shown and learned from it."""
    pages = dict(play.story.pages)
    taken = {fold(page.title) for page in pages.values()}
    saved = []
    for draft in drafts:
        key = play.new_id()
        blank = Page(key, free_title(draft.title, taken), "", play.actor)
        page = replacing.get(fold(draft.title), blank)
        pages[page.id] = replace(page, text=draft.text, public=False, imported=True, revision=key)
        taken.add(fold(page.title))
        saved.append(Draft(page.title, draft.text))
    keeping.save(play, replace(play.story, pages=pages))
    return tuple(saved)

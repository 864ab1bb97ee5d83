"""The journal's pages: who may read what of them, finding one, and writing them."""

from typing import NamedTuple, TypeAlias

from bot.rules.engine.play import Play
from bot.rules.model import names
from bot.rules.model.names import command, fold, quote
from bot.rules.model.story import MAX_TITLE, Page, Picture, Showing, Story
from bot.rules.model.values import RuleError, replace
from bot.rules.model.viewer import Viewer
from bot.rules.story import gm_notes, keeping, prose, readers

Ref: TypeAlias = str | int
"""A page's title as it was typed, or its id."""

CLUES_TITLE = "Clues"
"""What a page is called for someone who only knows clues from it."""


class Draft(NamedTuple):
    """A page that is yet to be added."""

    title: str
    text: str
    picture: Picture | None = None


class Reading(NamedTuple):
    """All that one viewer may know of a page."""

    title: str
    text: str
    picture: Picture | None


class ChangedError(RuleError):
    """A page changed while a form for it was open."""


def manages(page: Page, viewer: Viewer) -> bool:
    """Tell whether a viewer may edit, show and remove a page."""
    return viewer.gm or viewer.user == page.author


def reads_whole(page: Page, viewer: Viewer) -> bool:
    """Tell whether a viewer may read a page as it stands, and not just what they were shown of it."""
    return page.public or manages(page, viewer)


def shown_to(page: Page, viewer: Viewer) -> list[Showing]:
    return [
        showing
        for showing in page.shown
        if (viewer.admitted(showing.room) if showing.to is None else viewer.user in showing.to)
    ]


def title_for(page: Page, viewer: Viewer) -> str | None:
    """Give the title by which a viewer knows a page, or None if they may not know of it."""
    if reads_whole(page, viewer):
        return page.title
    titles = [showing.title for showing in shown_to(page, viewer)]
    if not (titles or page.learned.get(viewer.user or 0)):
        return None
    return next((title for title in reversed(titles) if title != CLUES_TITLE), CLUES_TITLE)


def read(page: Page, viewer: Viewer) -> Reading | None:
    """Give what a viewer may read of a page, or None if they may not know of it.

    A GM reads all of it. Its author, or anyone if it is public, reads all but the GM notes. Anyone else reads
    what they were shown and the clues that they learned, without any text that another of these contains.
    """
    title = title_for(page, viewer)
    if title is None:
        return None
    if reads_whole(page, viewer):
        return Reading(title, page.text if viewer.gm else gm_notes.without_notes(page.text), page.picture)
    shown = shown_to(page, viewer)
    given: list[str] = []
    for text in (*(showing.text for showing in shown), *page.learned.get(viewer.user or 0, ())):
        if not any(text in earlier for earlier in given):
            given = [*(earlier for earlier in given if earlier not in text), text]
    picture = next((showing.picture for showing in reversed(shown) if showing.picture), None)
    return Reading(title, "\n\n".join(given), picture)


def titled(story: Story, viewer: Viewer) -> dict[str, Page]:
    """Give the pages that a viewer knows of, by title. Namesakes are numbered, oldest first.

    The pages are whole, so show a viewer only what `read` gives.
    """
    found: dict[str, Page] = {}
    for _, page in sorted(story.pages.items()):
        title = title_for(page, viewer)
        if title is None:
            continue
        label = title
        number = 1
        while label in found:
            number += 1
            label = f"{names.shorten(title, MAX_TITLE - 6)} ({number})"
        found[label] = page
    return dict(sorted(found.items(), key=lambda entry: fold(entry[0])))


def search(story: Story, viewer: Viewer, wanted: str) -> dict[str, Page]:
    """Give those of `titled` in which the viewer can read every word. It is slow, so call it in a thread."""
    words = set(wanted.casefold().split())
    found = {}
    for label, page in titled(story, viewer).items():
        reading = read(page, viewer)
        text = f"{label}\n{reading.text if reading else ''}".casefold()
        if all(word in text for word in words):
            found[label] = page
    return found


def find(play: Play, ref: Ref) -> Page:
    """Find a page that the caller knows of. One that they do not is refused just as one that is not there."""
    hint = f"{command('journal read')} lists those that you can read."
    if isinstance(ref, str):
        known = titled(play.story, play.viewer)
        return play.resolve(lambda title: names.find(title, known, "page", hint), ref)
    page = play.story.pages.get(ref)
    if page is None or title_for(page, play.viewer) is None:
        raise RuleError(f"That page is not in your journal. {hint}")
    return page


def find_managed(play: Play, ref: Ref, doing: str) -> Page:
    """Find a page of the caller's own, or any for a GM. `doing` is a verb, such as "edit"."""
    page = find(play, ref)
    if not manages(page, play.viewer):
        raise RuleError(f"Only its author and the {play.ruleset.gm} can {doing} that page. Ask them.")
    return page


def starts_public(play: Play) -> bool:
    """Tell whether a new page is for the table: a player's is, unless it is written in a private place."""
    return not (play.is_gm or readers.in_private(play))


def require_writer(play: Play) -> None:
    if play.actor not in play.table.seated():
        raise RuleError(
            f"Only those who play here can write a page. Take a character with {command('character ready')}."
        )


def write(play: Play, draft: Draft, *, public: bool) -> Page:
    """Add a page that the caller typed."""
    require_writer(play)
    require_free_title(play, draft.title)
    _confirm_notes(play, draft.text)
    if public:
        confirm_clues(play, draft.text)
    page = Page(play.new_id(), draft.title, prose.tidy(draft.text), play.actor, public, draft.picture)
    return keeping.put_page(play, page)


def _confirm_notes(play: Play, typed: str) -> None:
    """Ask a player before some of their own words become a note that they cannot read."""
    if not play.is_gm and (note := gm_notes.first_note(typed)):
        play.confirm(
            f"{quote(note)} starts a GM note, which is for the {play.ruleset.gm} alone. "
            "You could not read or edit it again.",
            "Save it so",
        )


def require_free_title(play: Play, title: str) -> None:
    """Refuse a title that the caller knows. Any other is allowed, as a refusal would give it away."""
    if fold(title) in map(fold, titled(play.story, play.viewer)):
        raise RuleError(f"There is already a page called {quote(title)}. Choose another title, or edit that.")


def edit(
    play: Play, key: int, revision: int, part: int, title: str, typed: str, picture: Picture | None = None
) -> None:
    """Replace the title and one of the `prose.parts` that the caller reads. A player's edit keeps notes."""
    page = find_managed(play, key, "edit")
    if page.revision != revision:
        raise ChangedError("That page changed while you were writing, so I have not overwritten it.")
    if fold(title) != fold(page.title):
        require_free_title(play, title)
    if play.is_gm:
        text = prose.with_part(page.text, part, prose.tidy(typed))
    else:
        _confirm_notes(play, typed)
        edited = prose.with_part(gm_notes.without_notes(page.text), part, prose.tidy(typed))
        text = gm_notes.with_notes_of(page.text, edited)
    changed = replace(page, title=title, text=text, picture=picture or page.picture)
    if changed != page:
        keeping.put_page(play, changed)


def set_public(play: Play, key: int, public: bool) -> None:
    page = find_managed(play, key, "choose who reads")
    if public:
        confirm_clues(play, page.text)
    keeping.put_page(play, replace(page, public=public))


def confirm_clues(play: Play, text: str) -> None:
    """Ask a GM before players get text that has clues in it."""
    if play.is_gm and prose.clues_in(text):
        play.confirm("This has clues in it. Players would read them all, with no roll.", "Give them all")


def remove(play: Play, key: int) -> None:
    page = find_managed(play, key, "remove")
    also = ", with all that was shown or learned from it" if play.is_gm and page.copied_length else ""
    play.confirm(f"Remove {quote(page.title)}{also}? Undo cannot bring it back.", "Remove it", risky=True)
    others = {other.id: other for other in play.story.pages.values() if other.id != key}
    keeping.save(play, replace(play.story, pages=others))

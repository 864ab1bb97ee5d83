"""Showing a page to the table, whispering it, and taking it back. None of it is logged."""

from collections.abc import Sequence

from bot.rules.engine.lookup import MENTION
from bot.rules.engine.play import Play
from bot.rules.model.events import PageShown
from bot.rules.model.names import PARTY, fold
from bot.rules.model.story import Page, Picture, Showing, Story
from bot.rules.model.values import RuleError, UserId, replace
from bot.rules.story import gm_notes, keeping, pages, prose


def show_text(
    play: Play,
    page: Page,
    text: str,
    to: Sequence[UserId] | None = None,
    *,
    title: str | None = None,
    picture: Picture | None = None,
    by_dm: bool = True,
) -> None:
    """Post text from a page in this channel, or whisper it `to` some players. Its readers keep it.

    The caller checks who may do so. GM notes are taken out. Readers learn `title`, by default the page's own.
    With `by_dm`, a whisper is also sent to those of its readers whom the bot may DM.
    """
    page = play.story.pages[page.id]
    showing = Showing(
        title or page.title,
        gm_notes.without_notes(text),
        play.now,
        to=None if to is None else tuple(sorted(set(to))),
        room=play.table.room(play.channel),
        picture=picture,
        session=play.table.session.number if play.table.session else None,
        id=play.new_id(),
        unread=tuple(sorted(set(to or ()))),
    )
    earlier = [other for other in page.shown if _gist(other) != _gist(showing)]
    keeping.put_page(play, replace(page, shown=(*earlier, showing)))
    if showing.to is None:
        play.events.append(PageShown(page.id, showing.id))
    elif by_dm:
        reachable = play.table.reachable()
        play.events += [PageShown(page.id, showing.id, user) for user in showing.to if user in reachable]


def _gist(showing: Showing) -> Showing:
    """Give what makes a showing a repeat of another."""
    return replace(showing, at=0, id=0, unread=())


def show(play: Play, ref: pages.Ref, part: str | None = None, to: Sequence[UserId] | None = None) -> None:
    """Show a page with its picture, or only the passage with the label `part`."""
    page = pages.find_managed(play, ref, "show")
    text = chosen_text(page, part)
    picture = page.picture if part is None else None
    if not (text or picture):
        raise RuleError("That page has nothing for players to read. Write something outside its GM notes.")
    _require_seated(play, to or ())
    pages.confirm_clues(play, text)
    show_text(play, page, text, to, picture=picture, by_dm=play.is_gm)


def chosen_text(page: Page, part: str | None) -> str:
    """Give what showing a page, or its passage with the label `part`, would show."""
    if part is None:
        return gm_notes.without_notes(page.text)
    for passage in prose.passages(page.text):
        if passage.label == part:
            return passage.text
    raise RuleError("That part is not on the page any more. Open the page, and choose again.")


def listeners(play: Play, typed: str) -> list[UserId]:
    """Read whom to whisper to: characters' names split by commas, mentions, or the party."""
    users = [int(user) for user in MENTION.findall(typed)]
    for name in filter(None, map(str.strip, MENTION.sub(",", typed).split(","))):
        if fold(name) == PARTY:
            users += (player for player in play.table.players() if player not in play.table.benched)
        elif player := play.find(name).player:
            users.append(player)
        else:
            raise RuleError("An NPC has no player to whisper to. Name players' characters.")
    if not users:
        raise RuleError("That names nobody. Name players' characters, split by commas.")
    _require_seated(play, users)
    return list(dict.fromkeys(users))


def _require_seated(play: Play, users: Sequence[UserId]) -> None:
    if not play.table.seated().issuperset(users):
        raise RuleError("You can whisper only to those who play here. Name players' characters.")


def take_back(play: Play, key: int) -> None:
    """Take all that was shown of a page out of its readers' journals. Clues that they earned stay."""
    play.require_gm("take a page back")
    page = pages.find(play, key)
    play.confirm(
        "Take back all that was shown of this page? It leaves the players' journals and the chronicle. "
        "Messages that were sent stay in Discord.",
        "Take it back",
    )
    keeping.put_page(play, replace(page, shown=()))


def unread(story: Story, user: UserId) -> list[Page]:
    """List the pages from which a user has a whisper that they have not opened, oldest first."""
    return [page for _, page in sorted(story.pages.items()) if is_unread(page, user)]


def is_unread(page: Page, user: UserId) -> bool:
    return any(user in showing.unread for showing in page.shown)


def mark_read(play: Play, key: int) -> None:
    page = pages.find(play, key)
    shown = tuple(
        replace(showing, unread=tuple(user for user in showing.unread if user != play.actor))
        for showing in page.shown
    )
    keeping.put_page(play, replace(page, shown=shown))

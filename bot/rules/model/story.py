"""`Story`: what a table keeps outside its document and outside undo, such as its pages and its chronicle.

Each item of each collection is a row of its own, stored as JSON. The limits in the annotations are checked
whenever one is stored or read from a file, but with no message for a user, so a move checks them first.
"""

import hashlib
from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from bot.rules.model.names import MAX_TEXT, fold
from bot.rules.model.table import Table
from bot.rules.model.values import CharacterId, UserId, Value, replace

MAX_TITLE = MAX_TEXT
MAX_PAGE_TEXT = 20_000
MAX_POST_TEXT = 4_000  # Of a kept post, or a session's summary.
MAX_PAGES = 200
MAX_PLAYER_PAGES = 20
MAX_JOURNAL_TEXT = 2_000_000  # Of all pages, and again of all that was shown of them.
MAX_LEARNED_TEXT = 500_000  # Of all learned clues. A full story then fits a file, at three bytes a character.
MAX_COPIED_TEXT = 200_000  # Of what was shown of one page, and again of the clues learned from it.
MAX_SHOWINGS = 100  # Of one page.
MAX_KEPT_POSTS = 500
MAX_SESSIONS = 500  # The oldest makes room.
MAX_SPOKEN_POSTS = 2_000  # The oldest makes room.
MAX_PORTRAITS = 1_000
MAX_PICTURE_BYTES = 20_000_000  # Of a table's pictures together.
MAX_MOMENTS = 50  # Of a session's fights, of its great rolls, and of the names in one fight.

Id: TypeAlias = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Time: TypeAlias = Annotated[float, Meta(ge=0, le=1e11)]
Title: TypeAlias = Annotated[str, Meta(max_length=MAX_TITLE)]
PageText: TypeAlias = Annotated[str, Meta(max_length=MAX_PAGE_TEXT)]
PostText: TypeAlias = Annotated[str, Meta(max_length=MAX_POST_TEXT)]


class StoryNotLoadedError(Exception):
    """`play.story` was read before it was loaded. The store then loads it, and runs the move again."""


class Picture(Value, frozen=True):
    """Stands for a WebP picture, whose bytes the store keeps for as long as any item holds this."""

    digest: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
    size: Id

    @classmethod
    def of(cls, data: bytes) -> "Picture":
        return cls(hashlib.sha256(data).hexdigest(), len(data))


class Showing(Value, frozen=True):
    """A page, or a part of one, as it was shown. Later edits do not reach it."""

    title: Title
    text: PageText
    at: Time
    to: tuple[Id, ...] | None = None  # The players of a whisper. None is everyone admitted to `room`.
    room: Id | None = None  # See `Table.room`.
    picture: Picture | None = None
    session: Id | None = None  # The number of the session that was open.
    id: Id = 0
    unread: tuple[Id, ...] = ()  # Those of `to` who have not opened it.


class Page(Value, frozen=True):
    """A page of the journal. Its author and the GMs may read it, and everyone if it is `public`."""

    id: Id
    title: Title
    text: PageText  # Markdown, with any GM notes.
    author: Id
    public: bool = False
    picture: Picture | None = None
    shown: Annotated[tuple[Showing, ...], Meta(max_length=MAX_SHOWINGS)] = ()
    learned: dict[Id, tuple[PageText, ...]] = {}  # The clues that each player has learned, in words.
    imported: bool = False
    revision: Id = 0  # Changes with the title, the text or the picture, so that a form can tell.

    @property
    def copied_length(self) -> int:
        """The length of all that was shown or learned from it."""
        clues = sum(len(clue) for clues in self.learned.values() for clue in clues)
        return clues + sum(len(showing.text) for showing in self.shown)


class KeptPost(Value, frozen=True):
    """A post in the chronicle, under the name that it was shown with."""

    author: Id | None  # None for a webhook's post whose writer is not known.
    name: Title
    text: PostText
    at: Time
    session: Id | None = None
    picture: Picture | None = None  # The portrait that it was shown with.


class Named(Value, frozen=True):
    """Someone whom the chronicle names. An NPC has no `player`."""

    name: Title
    player: Id | None = None


Fate: TypeAlias = Literal["dead", "survived"]


class Fallen(Named, frozen=True):
    """Someone who went down in a session, and what had become of them by its end, if that is known."""

    fate: Fate | None = None

    @property
    def label(self) -> str:
        return f"{self.name} ({self.fate})" if self.fate else self.name


class Fight(Value, frozen=True):
    """An encounter, as the whole table saw it."""

    rounds: Id
    foes: Annotated[tuple[Named, ...], Meta(max_length=MAX_MOMENTS)] = ()


class GreatRoll(Value, frozen=True):
    """A public roll that a session remembers."""

    who: Named
    what: PostText
    dice: Annotated[tuple[Id, ...], Meta(max_length=1000)] = ()


class Chapter(Value, frozen=True):
    """A session in the chronicle. Its `Showing`s, `KeptPost`s and `Memorial`s carry its number."""

    at: Time
    title: Title = ""
    summary: PostText = ""
    fights: Annotated[tuple[Fight, ...], Meta(max_length=MAX_MOMENTS)] = ()
    rolls: Annotated[tuple[GreatRoll, ...], Meta(max_length=MAX_MOMENTS)] = ()
    fallen: Annotated[tuple[Fallen, ...], Meta(max_length=MAX_MOMENTS)] = ()
    revision: Id = 0  # For a form, as a page's is.
    undoable: bool = False  # It ended at this table, or came from a file while its session was open.


class Portrait(Value, frozen=True):
    """A face, and who gave it. Its `address` serves as an avatar while the `message` that holds it lasts."""

    picture: Picture
    author: Id
    address: str | None = None
    message: Id | None = None
    channel: Id | None = None  # Of that message.


class SpokenPost(Value, frozen=True):
    """Who wrote a post that was sent under a character's name."""

    author: Id
    # The channel and the name, until the post's id is known. Its key is till then the id of the request.
    sending: tuple[Id, Title] | None = None


Item: TypeAlias = Page | KeptPost | Chapter | Portrait | SpokenPost
Collection: TypeAlias = Literal["pages", "kept", "chapters", "portraits", "spoken"]
COLLECTIONS: dict[Collection, type[Item]] = {
    "pages": Page,
    "kept": KeptPost,
    "chapters": Chapter,
    "portraits": Portrait,
    "spoken": SpokenPost,
}


def portrait_key(of: CharacterId | str) -> str:
    """Give the key in `Story.portraits` for a character's id, or for a saved sheet's name."""
    return f"saved {fold(of)}" if isinstance(of, str) else f"character {of}"


def portrait_keys(table: Table) -> set[str]:
    """Give the keys of everyone at a table who could have a portrait."""
    return {*map(portrait_key, table.characters), *map(portrait_key, table.saved)}


class Story(Value, frozen=True):
    """All of a table's items, but not the bytes of its pictures. No dict's order is stored."""

    pages: dict[int, Page] = {}  # By id.
    kept: dict[int, KeptPost] = {}  # By the message's id.
    chapters: dict[int, Chapter] = {}  # By the session's number.
    portraits: dict[str, Portrait] = {}  # By `portrait_key`.
    spoken: dict[int, SpokenPost] = {}  # By the message's id.
    # What an import brings, until the GM answers. The store drops it together with `Table.staged`.
    waiting: "Story | None" = None

    def pictures(self) -> set[Picture]:
        """Give the pictures in use, apart from a waiting import's."""
        showings = (showing for page in self.pages.values() for showing in page.shown)
        holders: list[Page | Showing | KeptPost | Portrait] = [
            *self.pages.values(),
            *showings,
            *self.kept.values(),
            *self.portraits.values(),
        ]
        return {holder.picture for holder in holders if holder.picture}

    def without(self, user: UserId) -> "Story":
        """Erase what a user wrote or gave, what they were told, and each mention of their characters."""
        pages = {key: page for key, page in self.pages.items() if page.author != user}
        return Story(
            pages={key: _page_without(page, user) for key, page in pages.items()},
            kept={key: post for key, post in self.kept.items() if post.author != user},
            chapters={key: _chapter_without(chapter, user) for key, chapter in self.chapters.items()},
            portraits={key: face for key, face in self.portraits.items() if face.author != user},
            spoken={key: post for key, post in self.spoken.items() if post.author != user},
            waiting=self.waiting and self.waiting.without(user),
        )


EMPTY = Story()


def finished_chapters(table: Table, story: Story) -> dict[int, Chapter]:
    """Give the chapters, without those of sessions whose end has been undone."""
    last_ended = table.session.number - 1 if table.session else table.sessions
    return {n: chapter for n, chapter in story.chapters.items() if n <= last_ended or not chapter.undoable}


class StoryChange(Value, frozen=True):
    """What a move did to the story. `uploads` has the bytes of its new pictures."""

    before: Story
    after: Story
    uploads: dict[Picture, bytes] = {}


def users_in(item: Item) -> Iterator[UserId]:
    """Yield everyone whose /forget must reach an item."""
    if isinstance(item, Chapter):
        foes = (foe for fight in item.fights for foe in fight.foes)
        named = (*item.fallen, *foes, *(roll.who for roll in item.rolls))
        yield from (who.player for who in named if who.player)
        return
    if item.author:
        yield item.author
    if isinstance(item, Page):
        yield from item.learned
        for showing in item.shown:
            yield from showing.to or ()


def _page_without(page: Page, user: UserId) -> Page:
    shown = []
    for showing in page.shown:
        if showing.to is None:
            shown.append(showing)
        elif others := tuple(player for player in showing.to if player != user):
            unread = tuple(player for player in showing.unread if player in others)
            shown.append(replace(showing, to=others, unread=unread))
    learned = {player: clues for player, clues in page.learned.items() if player != user}
    return replace(page, shown=tuple(shown), learned=learned)


def _chapter_without(chapter: Chapter, user: UserId) -> Chapter:
    def without(fight: Fight) -> Fight:
        return replace(fight, foes=tuple(who for who in fight.foes if who.player != user))

    return replace(
        chapter,
        fights=tuple(map(without, chapter.fights)),
        rolls=tuple(roll for roll in chapter.rolls if roll.who.player != user),
        fallen=tuple(who for who in chapter.fallen if who.player != user),
    )

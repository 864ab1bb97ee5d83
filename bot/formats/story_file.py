"""The story's part of a table's file: pages, clocks, the chronicle, memorials, portraits and pictures."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, TypeVar

import msgspec

from bot.formats import outline, pictures
from bot.formats.files import cause_of
from bot.formats.outline import CountedKey
from bot.formats.sheets.validation import check_range, check_unique
from bot.rules.model import story as limits
from bot.rules.model.clocks import FEWEST_STEPS, MAX_CLOCKS, MOST_STEPS, ProgressClock
from bot.rules.model.memorial import MAX_MEMORIALS, Memorial
from bot.rules.model.names import checked, quote
from bot.rules.model.story import Chapter, Id, KeptPost, Page, Picture, Portrait, Story, portrait_key
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, Value, replace
from bot.rules.story.keeping import require_within_limits

T = TypeVar("T")

MAX_ITEM_BYTES = 2 * 1024 * 1024

_MAX_ITEMS = 5_000
_MAX_MEMORIAL_BYTES = 16_000
_PICTURE_KEYS_OF_A_PAGE = 128 * (1 + limits.MAX_SHOWINGS)  # In bytes, at most.
_EXACT_IN_JSON = 2**53
# Among them are the marks of `names.mention`, which no user may write.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f]")
_MEND = "Mend that, or export the table again."


class Section(Value, frozen=True):
    """The section as it is written. Its items are decoded one by one, as other threads wait meanwhile."""

    sessions: Annotated[int, msgspec.Meta(ge=0, le=1_000_000)] = 0
    memorials: dict[Id, msgspec.Raw] = {}
    clocks: dict[Id, msgspec.Raw] = {}
    pages: dict[Id, msgspec.Raw] = {}
    kept: dict[Id, msgspec.Raw] = {}
    chapters: dict[Id, msgspec.Raw] = {}
    portraits: dict[str, msgspec.Raw] = {}
    pictures: dict[str, msgspec.Raw] = {}  # In base64, by digest.


class StoryFile(Value, frozen=True):
    """What the section holds. A portrait's key has its character's id in the file."""

    story: Story = limits.EMPTY
    pictures: dict[Picture, bytes] = {}
    memorials: tuple[Memorial, ...] = ()
    sessions: int = 0
    clocks: dict[int, ProgressClock] = {}


def in_file(table: Table, story: Story, open_chapter: Mapping[int, Chapter]) -> Story:
    """Give the part of a story that travels, with its portraits under the file's numbers for characters.

    The open session's chapter alone stays `undoable`, so that the same session can go on after an import.
    """
    keys = {portrait_key(key): portrait_key(number) for number, key in enumerate(table.characters, 1)}
    keys |= {key: key for key in map(portrait_key, table.saved)}
    portraits = {
        keys[key]: Portrait(face.picture, face.author) for key, face in story.portraits.items() if key in keys
    }
    finished = limits.finished_chapters(table, story)
    chapters = {number: replace(chapter, undoable=False) for number, chapter in finished.items()}
    if len(chapters) < limits.MAX_SESSIONS:
        chapters.update(open_chapter)
    return Story(story.pages, story.kept, chapters, portraits)


def named_pictures(table: Table, story: Story) -> dict[Picture, str]:
    """Say what each picture that travels is of. Portraits come first, and so are the last to be left out."""
    names = {portrait_key(who.id): who.name for who in table.characters.values()}
    names |= {portrait_key(name): name for name in table.saved}
    named: dict[Picture, str] = {}
    for key, name in names.items():
        if face := story.portraits.get(key):
            named.setdefault(face.picture, f"the portrait of {name}")
    for page in story.pages.values():
        for picture in filter(None, (page.picture, *(showing.picture for showing in page.shown))):
            named.setdefault(picture, f"the picture of {quote(page.title)}")
    for post in story.kept.values():
        if post.picture:
            named.setdefault(post.picture, f"an earlier portrait of {post.name}")
    return named


def write(table: Table, story: Story, held: Mapping[Picture, bytes]) -> Section:
    """Write a story from `in_file`, with those of its pictures that are `held`."""
    story = _with_only(story, held)
    used = story.pictures()
    return Section(
        sessions=table.sessions,
        memorials=_written(dict(enumerate(table.memorials, 1))),
        clocks=_written(dict(enumerate(map(_unplaced, table.clocks.values()), 1))),
        pages=_written(story.pages),
        kept=_written(story.kept),
        chapters=_written(story.chapters),
        portraits=_written(story.portraits),
        pictures={p.digest: msgspec.Raw(msgspec.json.encode(held[p])) for p in held if p in used},
    )


def pages_fit(section: Section) -> bool:
    """Tell whether `read` will take each page, even once it names its pictures."""
    return all(len(page) + _PICTURE_KEYS_OF_A_PAGE <= MAX_ITEM_BYTES for page in section.pages.values())


def _unplaced(clock: ProgressClock) -> ProgressClock:
    """Take a clock out of its channel. One from a private place stays secret."""
    return ProgressClock(clock.name, clock.size, clock.filled, clock.hidden or clock.private)


def _with_only(story: Story, held: Mapping[Picture, bytes]) -> Story:
    def if_held(picture: Picture | None) -> Picture | None:
        return picture if picture in held else None

    pages = {}
    for key, page in story.pages.items():
        shown = tuple(replace(showing, picture=if_held(showing.picture)) for showing in page.shown)
        pages[key] = replace(page, picture=if_held(page.picture), shown=shown)
    kept = {key: replace(post, picture=if_held(post.picture)) for key, post in story.kept.items()}
    portraits = {key: face for key, face in story.portraits.items() if face.picture in held}
    return replace(story, pages=pages, kept=kept, portraits=portraits)


def _written(items: Mapping[T, object]) -> dict[T, msgspec.Raw]:
    plain = ((key, _plain(msgspec.to_builtins(item))) for key, item in items.items())
    return {key: msgspec.Raw(msgspec.json.encode(item)) for key, item in plain}


def _plain(value: object) -> object:
    """Take control characters out of all text, and write Discord ids as text, which no reader rounds."""
    match value:
        case dict():
            return {key: _plain(inner) for key, inner in value.items()}
        case list() | tuple():
            return [_plain(inner) for inner in value]
        case str():
            return _CONTROLS.sub("", value)
        case int() if value > _EXACT_IN_JSON:
            return str(value)
    return value


def read(part: msgspec.Raw) -> StoryFile:
    """Read the section, checking all of it."""
    _require_few_items(part)
    section = _decode(part, Section, "the story")
    for what, items, most in (
        ("memorials", section.memorials, MAX_MEMORIALS),
        ("clocks", section.clocks, MAX_CLOCKS),
        ("sessions", section.chapters, limits.MAX_SESSIONS),
        ("portraits", section.portraits, limits.MAX_PORTRAITS),
    ):
        check_range(f"The number of {what}", len(items), 0, most)
    pages = _items(section.pages, Page, "page")
    portraits = _items(section.portraits, Portrait, "portrait")
    story = Story(
        pages={
            key: replace(page, title=checked(page.title, "title of a page", limits.MAX_TITLE))
            for key, page in pages.items()
        },
        kept=_items(section.kept, KeptPost, "kept post"),
        chapters=_items(section.chapters, Chapter, "session"),
        # An address in a file is a user's, and so is never used.
        portraits={key: Portrait(face.picture, face.author) for key, face in portraits.items()},
    )
    check_range("The length of a portrait's key", max(map(len, portraits), default=0), 0, 1000)
    if any(map(_CONTROLS.search, portraits)):
        raise RuleError(f"A portrait's key has a control character. {_MEND}")
    require_within_limits(story)
    sessions = max([section.sessions, *story.chapters])
    check_range("The number of a session", sessions, 0, 1_000_000)
    held = dict(_pictures(section, story))
    return StoryFile(story, held, tuple(_memorials(section)), sessions, _clocks(section))


def _require_few_items(part: msgspec.Raw) -> None:
    """Refuse a section with far too many items, before building any."""
    count_key = outline.key_counter(_MAX_ITEMS)
    try:
        msgspec.json.decode(
            part, type=dict[CountedKey, int | dict[CountedKey, msgspec.Raw]], dec_hook=count_key
        )
    except msgspec.ValidationError:
        raise RuleError(f"It is not laid out as a story. {_MEND}") from None


def _decode(part: bytes | msgspec.Raw, shape: type[T], what: str) -> T:
    try:
        return msgspec.json.decode(part, type=shape, strict=False)
    except msgspec.DecodeError as error:
        raise RuleError(f"I cannot read {what}: {cause_of(error)}. {_MEND}") from None


def _items(parts: Mapping[Any, msgspec.Raw], shape: type[T], noun: str) -> dict[Any, T]:
    items = {}
    for key, part in parts.items():
        outline.require(len(part) <= MAX_ITEM_BYTES)
        what = f"{noun} {quote(str(key))}"
        plain = _plain(msgspec.to_builtins(_decode(part, shape, what)))
        items[key] = _decode(msgspec.json.encode(plain), shape, what)
    return items


def _pictures(section: Section, story: Story) -> Iterator[tuple[Picture, bytes]]:
    for picture in story.pictures():
        part = section.pictures.get(picture.digest, msgspec.Raw(b'""'))
        outline.require(len(part) <= 2 * MAX_ITEM_BYTES)
        data = _decode(part, bytes, "a picture")
        if Picture.of(data) != picture:
            raise RuleError("A picture is missing or damaged. Export the table again.")
        pictures.require_prepared(data)
        yield picture, data


def _clocks(section: Section) -> dict[int, ProgressClock]:
    clocks = {}
    for key, clock in _items(section.clocks, ProgressClock, "clock").items():
        name = checked(clock.name, "clock's name")
        check_range(f"The size of the clock {quote(name)}", clock.size, FEWEST_STEPS, MOST_STEPS)
        check_range(f"The progress of the clock {quote(name)}", clock.filled, 0, clock.size)
        clocks[key] = _unplaced(replace(clock, name=name))
    check_unique((clock.name for clock in clocks.values()), "clocks")
    return clocks


def _memorials(section: Section) -> Iterator[Memorial]:
    outline.require(all(len(part) <= _MAX_MEMORIAL_BYTES for part in section.memorials.values()))
    for memorial in _items(section.memorials, Memorial, "memorial").values():
        for number in (memorial.player, memorial.room, memorial.session, memorial.sessions):
            check_range("A number in a memorial", number or 0, 0, 2**63 - 1)
        if not all(0 <= time <= 1e11 for time in (memorial.at, memorial.since or 0)):
            raise RuleError(f"A memorial's date is impossible. {_MEND}")
        yield memorial

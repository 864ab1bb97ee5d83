"""The story so far, with only what every player at the table may read. It is the same whoever asks."""

from collections.abc import Iterator

from bot.rules.engine.play import Play
from bot.rules.model.memorial import Memorial
from bot.rules.model.story import Chapter, Picture, finished_chapters
from bot.rules.model.values import Value
from bot.rules.model.viewer import Viewer
from bot.rules.story import portraits
from bot.rules.story.chronicle import as_told, chapter_of
from bot.rules.story.readers import whole_table


class Passage(Value, frozen=True):
    """A kept post, with its `message` and its speaker's portrait, or else a page as it was shown."""

    heading: str
    text: str
    at: float
    picture: Picture | None
    message: int | None = None
    session: int | None = None


class Part(Value, frozen=True):
    """A session with its passages. With no `number`, it is what came after the last session."""

    number: int | None
    chapter: Chapter
    passages: list[Passage]
    finished: bool = False


class Member(Value, frozen=True):
    """Someone in the cast."""

    name: str
    portrait: Picture | None


class Chronicle(Value, frozen=True):
    """The players' characters, the NPCs who have a face, each session in order, and the dead."""

    party: list[Member]
    others: list[Member]
    parts: list[Part]
    memorials: list[tuple[Memorial, Member]]

    def pictures(self) -> set[Picture]:
        faces = (member.portrait for member in (*self.party, *self.others))
        shown = (passage.picture for part in self.parts for passage in part.passages)
        return set(filter(None, (*faces, *shown)))


def tell(play: Play) -> Chronicle:
    readers = whole_table(play)
    party: dict[tuple[int, str], Member] = {}
    others: dict[tuple[str, Picture], Member] = {}
    for who in play.table.characters.values():
        face = portraits.of(play.story, who)
        if who.player:
            party[who.player, who.name] = Member(who.name, face.picture if face else None)
        elif face and not (who.hidden or who.known_in):
            others[who.family, face.picture] = Member(who.family, face.picture)
    memorials = [
        (each, party.get((each.player, each.name), Member(each.name, None)))
        for each in play.table.memorials
        if readers.admitted(each.room)
    ]
    return Chronicle(list(party.values()), list(others.values()), _parts(play, readers), memorials)


def open_chapter(play: Play) -> dict[int, Chapter]:
    """Give the open session's chapter so far under its number, if anything has happened in it.

    It is for a table's file, and so its summary keeps any GM notes.
    """
    session = play.table.session
    if session is None or all(part.finished for part in _parts(play, whole_table(play))):
        return {}
    return {session.number: chapter_of(play, session)}


def _parts(play: Play, readers: Viewer) -> list[Part]:
    """Put each passage in its session. One from between sessions goes in the next."""
    chapters = sorted(finished_chapters(play.table, play.story).items())
    finished = {number: Part(number, as_told(chapter), [], finished=True) for number, chapter in chapters}
    session = play.table.session
    if session:
        latest = Part(session.number, as_told(chapter_of(play, session)), [])
    else:
        latest = Part(None, Chapter(play.now), [])
    for passage in sorted(_passages(play, readers), key=lambda passage: passage.at):
        ended_later = (part for part in finished.values() if part.chapter.at >= passage.at)
        part = finished.get(passage.session or 0) or next(ended_later, latest)
        part.passages.append(passage)
    chapter = latest.chapter
    has_begun = latest.passages or chapter.fights or chapter.rolls or chapter.fallen
    return [*finished.values(), latest] if has_begun else list(finished.values())


def _passages(play: Play, readers: Viewer) -> Iterator[Passage]:
    for message, post in play.story.kept.items():
        yield Passage(post.name, post.text, post.at, post.picture, message, post.session)
    for page in play.story.pages.values():
        to_all = (each for each in reversed(page.shown) if each.to is None and readers.admitted(each.room))
        first_times = {(each.title, each.text, each.picture): each for each in to_all}
        for each in first_times.values():
            yield Passage(each.title, each.text, each.at, each.picture, session=each.session)

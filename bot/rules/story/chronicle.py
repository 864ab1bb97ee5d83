"""Writing the chronicle: a chapter for each session, its summary, and kept posts."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.rules.engine import tally
from bot.rules.engine.play import Play
from bot.rules.model.events import Recalled, SummaryOffered
from bot.rules.model.names import checked, clean, fold, mention, shorten
from bot.rules.model.rolls import Roller
from bot.rules.model.session import Session
from bot.rules.model.story import (
    MAX_MOMENTS,
    MAX_POST_TEXT,
    MAX_TITLE,
    Chapter,
    Fallen,
    Fate,
    Fight,
    GreatRoll,
    KeptPost,
    Named,
    Picture,
    finished_chapters,
)
from bot.rules.model.values import RuleError, UserId, replace
from bot.rules.story import gm_notes, keeping, portraits, recaps, voices
from bot.rules.story.readers import in_private, whole_table

MAX_SUMMARY = 1500
GREAT_LUCK = 0.4
MOST_GREAT_ROLLS = 3


class Post(NamedTuple):
    """A message that someone wants to keep. A webhook's or a spoken one has no `author`."""

    id: int
    author: UserId | None
    name: str
    text: str
    at: float


def chapter_of(play: Play, session: Session) -> Chapter:
    """Tell an open session as the whole table has seen it so far, with any summary that it has."""
    table = play.table
    readers = whole_table(play)
    seen = recaps.visible_session(table, session, readers)
    still_open = (tally.battle(table, each) for each in recaps.open_encounters(table, readers))
    battles = [*seen.battles, *filter(None, still_open)][-MAX_MOMENTS:]
    fallen = recaps.fallen(table, seen)[:MAX_MOMENTS]
    return replace(
        play.story.chapters.get(session.number, Chapter(play.now)),
        at=play.now,
        fights=tuple(Fight(each.rounds, tuple(map(Named, each.foes))) for each in battles),
        rolls=_great_rolls(seen),
        fallen=tuple(Fallen(who.name, who.player, _fate(play, session, who)) for who in fallen),
        undoable=True,
    )


def _fate(play: Play, session: Session, who: Roller) -> Fate | None:
    """Tell whether someone who fell is dead. Only a player's character is said to have survived."""
    character = play.table.characters.get(who.character or 0)
    if character is None:
        deaths = (each for each in play.table.memorials if each.session == session.number)
        mourned = any((each.name, each.player) == (who.name, who.player) for each in deaths)
        return "dead" if mourned else None
    if character.dead:
        return "dead"
    is_down_in_a_fight = character.down and character.id in play.table.in_encounters()
    in_doubt = is_down_in_a_fight or character.failing or character.at_deaths_door
    return "survived" if who.player and not in_doubt else None


def _great_rolls(session: Session) -> tuple[GreatRoll, ...]:
    """Pick the luckiest of each player's best rolls. Someone with no character has no name to keep."""
    bests = ((player, each.best) for player, each in session.tallies.items() if each.best)
    great = [(player, best) for player, best in bests if best.luck >= GREAT_LUCK]
    great.sort(key=lambda pair: -pair[1].luck)
    rolls = [
        GreatRoll(Named(best.name, player), clean(best.what), best.dice)
        for player, best in great
        if best.name != mention(player)
    ]
    return tuple(rolls[:MOST_GREAT_ROLLS])


def close_chapter(play: Play, session: Session) -> None:
    """Write a session that is ending into the chronicle, and offer the GM to sum it up."""
    _put_chapter(play, session.number, chapter_of(play, session))
    play.events.append(SummaryOffered(session.number))


def carries_on(play: Play, brought: Mapping[int, Chapter]) -> bool:
    """Tell whether a file's unfinished chapter is of the open session, and so may be written over.

    Another table's session may have the same number, so this one must also have at least as much to tell.
    """
    session = play.table.session
    theirs = brought.get(session.number) if session else None
    if not (session and theirs and theirs.undoable):
        return False
    ours = chapter_of(play, session)
    pairs = ((ours.fights, theirs.fights), (ours.rolls, theirs.rolls), (ours.fallen, theirs.fallen))
    return all(len(here) >= len(in_file) for here, in_file in pairs)


def next_number(play: Play) -> int:
    """Give the number of a session that is about to start, and drop the chapters of any that were undone."""
    finished = finished_chapters(play.table, play.story)
    if len(finished) < len(play.story.chapters):
        keeping.save(play, replace(play.story, chapters=finished))
    return max([play.table.sessions, *finished]) + 1


def as_told(chapter: Chapter) -> Chapter:
    """Give a chapter as players read it, with no GM note in its summary."""
    return replace(chapter, summary=gm_notes.without_notes(chapter.summary))


def recall(play: Play, *, private: bool) -> None:
    """Show Previously…: the latest summary, and who died or fell in the last session if that has none."""
    finished = finished_chapters(play.table, play.story)
    if not finished:
        return
    last = max(finished)
    recalled = Recalled(last, private)
    for number in sorted(finished, reverse=True):
        told = as_told(finished[number])
        if told.title or told.summary:
            recalled = replace(recalled, summed_up=number, title=told.title, summary=told.summary)
            break
    if not as_told(finished[last]).summary:
        readers = whole_table(play)
        deaths = [
            each for each in play.table.memorials if each.session == last and readers.admitted(each.room)
        ]
        mourned = {Fallen(each.name, each.player, "dead") for each in deaths}
        fallen = [who.label for who in finished[last].fallen if who not in mourned]
        recalled = replace(recalled, deaths=tuple(deaths), fallen=tuple(fallen))
    if recalled.summed_up or recalled.deaths or recalled.fallen:
        play.events.append(recalled)


def to_sum_up(play: Play, number: int) -> Chapter:
    """Give a GM the chapter whose title and summary they want to write."""
    play.require_gm("write a session's summary")
    if chapter := finished_chapters(play.table, play.story).get(number):
        return chapter
    raise RuleError(f"Session {number} has not ended, or its end was undone. Sum it up once it ends.")


def sum_up(play: Play, number: int, revision: int, title: str, summary: str) -> None:
    """Set a finished session's title and summary, unless they changed since `revision`."""
    chapter = to_sum_up(play, number)
    if chapter.revision != revision:
        raise RuleError("That summary changed while you were writing. Read it again before you replace it.")
    if len(summary) > MAX_SUMMARY:
        raise RuleError(f"That summary has {len(summary):,} characters. Shorten it to {MAX_SUMMARY:,}.")
    title = checked(title, "title", MAX_TITLE) if title else ""
    _put_chapter(play, number, replace(chapter, title=title, summary=_lines(summary), revision=play.new_id()))


def _put_chapter(play: Play, number: int, chapter: Chapter) -> None:
    keeping.save(play, replace(play.story, chapters=play.story.chapters | {number: chapter}))


def _lines(text: str) -> str:
    return "\n".join(map(clean, text.strip().splitlines()))


def keep(play: Play, post: Post) -> None:
    """Put a post in the chronicle. One that was spoken as a character counts as its writer's."""
    writer = None if post.author else writer_of(play, post)
    author = post.author or writer
    if in_private(play):
        raise RuleError("The chronicle is for the whole table, so a post in a private place cannot be kept.")
    if author != play.actor:
        play.require_gm("keep someone else's post")
    if author is not None and author not in play.table.seated():
        raise RuleError("Only a post by someone who plays at this table, or by a webhook, can be kept.")
    text = _lines(post.text)
    if not text:
        raise RuleError("That post has no words, and the chronicle keeps only a post's words.")
    name = shorten(clean(post.name), MAX_TITLE)
    face = _portrait(play, name, writer) if writer else None
    kept = KeptPost(author, name, shorten(text, MAX_POST_TEXT), post.at, picture=face)
    keeping.save(play, replace(play.story, kept=play.story.kept | {post.id: kept}))


def writer_of(play: Play, post: Post) -> UserId | None:
    """Tell who spoke a post as a character, if that is known."""
    writers = voices.authors(play.story, post.id, play.channel, post.name)
    return writers.pop() if len(writers) == 1 else None


def _portrait(play: Play, name: str, writer: UserId) -> Picture | None:
    """Find the face of the character whom `writer` spoke as, if the whole table knows them."""
    for who in play.table.characters.values():
        theirs = who.player == writer or (who.npc and writer in play.table.gms)
        if theirs and fold(who.name) == fold(name) and not (who.hidden or who.known_in):
            face = portraits.of(play.story, who)
            return face.picture if face else None
    return None


def may_take_out(play: Play, post: KeptPost) -> bool:
    return play.is_gm or post.author == play.actor


def to_take_out(play: Play, message: int) -> KeptPost:
    """Give a kept post to its author or a GM, and refuse anyone else."""
    post = play.story.kept.get(message)
    if post is None:
        raise RuleError("That post is not in the chronicle.")
    if not may_take_out(play, post):
        raise RuleError(f"That post is kept. Only its author or the {play.ruleset.gm} can take it out.")
    return post


def take_out(play: Play, message: int) -> None:
    to_take_out(play, message)
    voices.unkeep(play, message)

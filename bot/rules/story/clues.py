"""Clues: the lines of a page that an asked roll earns, by how well it went."""

from typing import NamedTuple

from bot.rules.engine.play import Play
from bot.rules.model.checks import Ask
from bot.rules.model.events import CluesAsked, CluesLearned, CluesNotKept, Report
from bot.rules.model.facts.checks import Rolled
from bot.rules.model.names import command, quote
from bot.rules.model.rolls import Roll
from bot.rules.model.story import Page
from bot.rules.model.values import RuleError, UserId, replace
from bot.rules.rulesets.protocol import Ruleset
from bot.rules.story import keeping, pages, showing
from bot.rules.story.prose import CRITICAL, FAIL, Clue, clues_in


def pages_of(play: Play) -> dict[str, Page]:
    """Give a GM the pages that have clues, by title. It reads every page, so call it in a thread."""
    play.require_gm("list the clues")
    titled = pages.titled(play.story, play.viewer)
    return {title: page for title, page in titled.items() if clues_in(page.text)}


def earned(clues: list[Clue], ruleset: Ruleset, roll: Roll) -> list[str]:
    """Give the words that a finished roll earns. A Kill Switch earns every clue but a failure's."""
    if roll.attempt.fated:
        return [clue.words for clue in clues if clue.needs != FAIL]
    successes = ruleset.worth(roll)
    numbers = [clue.needs for clue in clues if isinstance(clue.needs, int)]
    reached: set[int | str] = {number for number in numbers if number <= successes}
    if roll.passed and ruleset.critical(roll) and successes >= max(numbers, default=0):
        reached.add(CRITICAL)
    if not roll.passed and not any(reached):
        reached.add(FAIL)
    return [clue.words for clue in clues if clue.needs in reached]


def for_ask(play: Play, ref: pages.Ref | None) -> int:
    """Give the id of the page of clues that an ask names, or 0 if it names none."""
    if ref is None:
        return 0
    play.require_gm("ask for a roll")
    page = pages.find(play, ref)
    if not clues_in(page.text):
        raise RuleError(
            f"{quote(page.title)} has no clues. Start each clue's line with 1+, 3+, Critical or Fail."
        )
    play.events.append(CluesAsked(page.id))
    return page.id


def hand_out(play: Play) -> None:
    """Tell players what the rolls of this move have earned them. A secret ask's are reported at Reveal."""
    for event in tuple(play.events):
        if not (isinstance(event, Report) and isinstance(event.fact, Rolled)):
            continue
        ask = event.fact.check
        seat = event.fact.seat
        if not (isinstance(ask, Ask) and ask.clues and not ask.secret):
            continue
        page = play.story.pages.get(ask.clues)
        if page and seat.who.player and seat.roll and seat.done:
            lines = earned(clues_in(page.text), play.ruleset, seat.roll)
            _teach(play.at(ask.channel), page, seat.who.player, lines)


def _teach(play: Play, page: Page, player: UserId, lines: list[str]) -> None:
    """Put clues in a player's journal, and tell them: in the reply if they made the move, or by a whisper.

    A full journal must not stop a roll, so a step that it has no room for is only remarked on.
    """
    known = page.learned.get(player, ())
    new = tuple(line for line in dict.fromkeys(lines) if line not in known)
    taught = replace(page, learned=page.learned | {player: (*known, *new)})
    if new and play.attempt(lambda: keeping.put_page(play, taught), strict=False):
        play.events.append(CluesNotKept(player, new, play.channel))
    elif lines and player == play.actor and play.has_reply:
        play.events.append(CluesLearned(page.id, len(new)))
    elif new and play.attempt(lambda: _show(play, page, new, [player]), strict=False):
        play.events.append(CluesNotKept(player, new, play.channel))


def _show(play: Play, page: Page, lines: tuple[str, ...], to: list[UserId] | None) -> None:
    try:
        showing.show_text(play, page, "\n\n".join(lines), to, title=pages.CLUES_TITLE)
    except RuleError:  # Its own words would name the page.
        raise RuleError(
            f"The journal has no room for that. Ask the {play.ruleset.gm} to take back some pages."
        ) from None


def share(play: Play, key: int, count: int) -> None:
    """Show the table the first `count` clues that the caller learned from a page: those on their card."""
    page = play.story.pages.get(key)
    known = page.learned.get(play.actor, ())[:count] if page else ()
    if not (page and known):
        raise RuleError(f"Those clues are not in your journal. See {command('journal read')}.")
    public = [
        each.text for each in page.shown if each.to is None and each.room == play.table.room(play.channel)
    ]
    untold = tuple(line for line in known if not _is_in(line, public))
    if not untold:
        raise RuleError("The table has already been told all of that.")
    _show(play, page, untold, None)


class Known(NamedTuple):
    """A clue, the players who were given it, and whether it was shown openly."""

    clue: Clue
    players: list[UserId]
    public: bool


def who_knows(page: Page) -> list[Known]:
    known = []
    for clue in clues_in(page.text):
        shown = [each for each in page.shown if _is_in(clue.words, [each.text])]
        players = {player for player, lines in page.learned.items() if clue.words in lines}
        players.update(player for each in shown for player in each.to or ())
        known.append(Known(clue, sorted(players), page.public or any(each.to is None for each in shown)))
    return known


def _is_in(words: str, texts: list[str]) -> bool:
    """Tell whether a clue was shown in any text, on its own or after its number or in a table's row."""
    return any(line.rstrip(" |").endswith(words) for text in texts for line in text.splitlines())

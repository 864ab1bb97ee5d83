"""Every fact in words. Each topic's match is exhaustive, so mypy refuses a fact that has none."""

from collections.abc import Iterator

from bot.cards.characters import words as words_cards
from bot.cards.checks import words as checks_words
from bot.cards.combat import words
from bot.cards.common.line import Line
from bot.cards.common.people import people, person
from bot.cards.health import words as health_words
from bot.cards.killswitch import words as killswitch_words
from bot.cards.story.recap import recap
from bot.cards.table import words as table_words
from bot.rules.engine.play import Play
from bot.rules.model.events import Event, Report, SheetRead
from bot.rules.model.facts import Fact
from bot.rules.model.facts.actions import ActionFact
from bot.rules.model.facts.audiences import ForCaller
from bot.rules.model.facts.characters import CharacterFact
from bot.rules.model.facts.checks import CheckFact
from bot.rules.model.facts.encounters import EncounterFact
from bot.rules.model.facts.gear import GearFact
from bot.rules.model.facts.health import HealthFact
from bot.rules.model.facts.killswitch import KillSwitchFact
from bot.rules.model.facts.lasting import LastingFact
from bot.rules.model.facts.lineups import LineUpFact
from bot.rules.model.facts.table import SessionEnded, Undone
from bot.rules.model.facts.timers import TimerFact
from bot.rules.model.log import Aside, Note
from bot.rules.model.values import replace

__all__ = ["people", "person", "told"]


def told(play: Play) -> tuple[Event, ...]:
    """Give a move's events, with each fact put into words for its audience."""
    return tuple(_told(play))


def _told(play: Play) -> Iterator[Event]:
    for event in play.events:
        if isinstance(event, SheetRead):
            yield replace(event, remarks=words_cards.remarks(play, event))
        elif not isinstance(event, Report):
            yield replace(event, secluded=play.table.room(play.channel)) if isinstance(event, Note) else event
        elif isinstance(event.fact, ForCaller):
            yield Aside(_line(play, event.fact).text, checks_words.reveals(event.fact))
        else:
            if isinstance(event.fact, SessionEnded):
                yield recap(event.fact.table, event.fact.session, play.audience)
            text, gm_text, silent = _line(play, event.fact)
            elsewhere = None if event.channel == play.channel else event.channel
            secluded = play.table.room(event.channel)
            if play.table.links and isinstance(event.fact, Undone) and event.fact.quoted:
                secluded = event.fact.quoted[0].secluded
            yield Note(text, gm_text, event.only, event.about, event.players, silent, elsewhere, secluded)


def _line(play: Play, fact: Fact) -> Line:
    if isinstance(fact, CheckFact):
        return checks_words.line(play, fact)
    if isinstance(fact, EncounterFact):
        return words.encounter_line(play, fact)
    if isinstance(fact, ActionFact):
        return words.action_line(play, fact)
    if isinstance(fact, GearFact):
        return words_cards.gear_line(play, fact)
    if isinstance(fact, LastingFact):
        return health_words.lasting_harm_line(play, fact)
    if isinstance(fact, LineUpFact):
        return words.lineup_line(play, fact)
    if isinstance(fact, TimerFact):
        return table_words.timer_line(play, fact)
    if isinstance(fact, HealthFact):
        return health_words.track_or_effect_line(play, fact)
    if isinstance(fact, CharacterFact):
        return words_cards.character_line(play, fact)
    if isinstance(fact, KillSwitchFact):
        return killswitch_words.line(play, fact)
    return table_words.table_line(play, fact)

"""The topics register all that a move can report. mypy cannot check that, as they do it at run time."""

from inspect import getmembers, isclass
from typing import get_args

from bot.cards.topics import REGISTRY
from bot.rules.model import events
from bot.rules.model.facts import Fact
from bot.rules.model.log import Aside, Note
from bot.rules.model.values import Value

CUES = set(get_args(events.Event)) - {Note, Aside}


def test_every_fact_has_words():
    assert set(REGISTRY.lines) == set(get_args(Fact))


def test_every_cue_has_cards_or_buttons():
    assert REGISTRY.cues.keys() | REGISTRY.offers.keys() == CUES


def test_no_cue_has_both_as_its_cards_would_never_be_drawn():
    assert REGISTRY.cues.keys() & REGISTRY.offers.keys() == set()


def test_every_cue_is_listed_as_an_event():
    own = (kind for _, kind in getmembers(events, isclass) if kind.__module__ == events.__name__)
    values = {kind for kind in own if issubclass(kind, Value)}
    assert values - CUES == {events.Report, events.Outcome}

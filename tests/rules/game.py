"""A table for testing the rules as plain functions."""

from contextlib import contextmanager

import pytest

from bot.cards.checks.views import checks as check_view
from bot.cards.combat.views import turn_card
from bot.formats import sheets
from bot.rules.campaign import characters, npcs, sessions, tables
from bot.rules.combat import encounters, joining, turn_taking
from bot.rules.engine.play import Play
from bot.rules.gear import holdings
from bot.rules.model.events import CheckChanged, Report
from bot.rules.model.log import Aside, Note
from bot.rules.model.questions import QuestionError
from bot.rules.model.story import EMPTY
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError
from bot.rules.model.viewer import PUBLIC, Viewer
from bot.runtime.moves import run
from tests.dice import Loaded
from tests.scenes.harness import D12, GUARD, MARA, VEX

GM = 1
V = 2
M = 3
T = 4
CHANNEL = 100
THREAD = 101
AS_GM = Viewer(GM, gm=True)


@contextmanager
def refused(saying):
    with pytest.raises(RuleError, match=saying):
        yield


def asked(saying):
    return pytest.raises(QuestionError, match=saying or None)


def equipped(*lines, ruleset="d100", **house):
    """Give a game in which Vex's sheet has these lines too."""
    return Game(ruleset, vex="\n".join([D12[VEX] if ruleset == "d12" else VEX, *lines]), **house)


class Game:
    """Vex (V) and Mara (M) at a table that GM runs."""

    def __init__(self, ruleset="d100", vex=VEX, mara=MARA, **house):
        self.table = Table(CHANNEL, 1)
        self.story = EMPTY
        self.dice = Loaded()
        self.now = 0
        self.channel = CHANNEL
        self.ruleset = ruleset
        self.do(GM, tables.setup, ruleset)
        self.do(GM, tables.configure, house)
        self.pc(V, "Vex", vex)
        self.pc(M, "Mara", mara)
        self.do(GM, sessions.start)

    def play(self, actor):
        play = Play(self.table, actor, self.channel, self.now, self.dice)
        play.begin_story(self.story)
        return play

    def do(self, actor, move, *args, dice=(), answer=(), by_button=False, **kwargs):
        """Make a move. `answer` is the label to tap if it asks a question, or a label for each question."""
        answers = ()
        for label in [answer] if isinstance(answer, str) else answer:
            with asked("") as question:
                self._do(actor, move, args, kwargs, dice, by_button, answers)
            answers += (question.value.answers[label],)
        return self._do(actor, move, args, kwargs, dice, by_button, answers)

    def _do(self, actor, move, args, kwargs, dice, by_button, answers):
        self.dice.queue = list(dice)
        self.dice.rolled.clear()
        play = self.play(actor)
        play.asked_for(by_button=by_button, answers=answers)
        self.outcome = run(play, lambda play: move(play, *args, **kwargs))
        self._reported = [e.fact if isinstance(e, Report) else e for e in play.events]
        assert not self.dice.queue, f"dice left over: {self.dice.queue}"
        self.table = self.outcome.table
        self.story = play.story
        return self

    def reported(self, kind):
        """List the latest move's facts or cues of one kind."""
        return [each for each in self._reported if isinstance(each, kind)]

    def at(self, channel):
        self.channel = channel
        return self

    def _profile(self, sheet):
        return sheets.read_text(D12.get(sheet, sheet) if self.ruleset == "d12" else sheet)

    def pc(self, player, name, sheet):
        sheet = D12.get(sheet, sheet) if self.ruleset == "d12" else sheet
        return self.do(player, characters.create, sheets.read_text(f"Name: {name}\n{sheet}"))

    def npc(self, name="Guard", sheet=GUARD, **options):
        return self.do(GM, npcs.add, name, self._profile(sheet), **options)

    def gather(self, social=False):
        self.do(GM, encounters.start, social).do(V, joining.join).do(M, joining.join)
        return self

    def fight(self, social=False):
        """Round 1: Vex at 11, Mara at 9, Guard at 7."""
        return self.gather(social).npc().do(GM, turn_taking.begin)

    def next(self, turns=1):
        for _ in range(turns):
            self.do(GM, turn_taking.end_turn)
        return self

    def order(self, turns):
        """End this many turns, and list who had each."""
        return [(self.turn, self.next())[0] for _ in range(turns)]

    def __getitem__(self, name):
        return next(c for c in self.table.characters.values() if c.name == name)

    @property
    def encounter(self):
        return self.table.encounters[self.channel]

    def combatant(self, name):
        return self.encounter.combatants[self[name].id]

    @property
    def turn(self):
        return self.table.characters[self.encounter.turn.character].name

    def turn_card(self, viewer=PUBLIC):
        return turn_card.view(self.table, self.encounter, viewer)

    def facts(self, name, viewer=PUBLIC):
        return next(row.facts for row in self.turn_card(viewer).rows if row.name == name)

    @property
    def check(self):
        return [e.check for e in self.outcome.events if isinstance(e, CheckChanged)][-1]

    @property
    def roll(self):
        return max((seat for seat in self.check.seats if seat.roll), key=lambda seat: seat.id).roll

    @property
    def terms(self):
        return [(term.label, term.amount) for term in self.roll.attempt.terms]

    def holding(self, who, name):
        return holdings.called(self[who].sheet, name)

    def card(self, viewer=PUBLIC):
        return check_view.view(self.table, self.check, viewer)

    @property
    def notes(self):
        return " ".join(e.text for e in self.outcome.events if isinstance(e, Note))

    def heard_by(self, user):
        """Give the latest move's notes as a player may read them."""
        return self.outcome.entry.read_by(Viewer(user))

    @property
    def asides(self):
        return " ".join(e.text for e in self.outcome.events if isinstance(e, Aside))

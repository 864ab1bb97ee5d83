"""Code that was written against the first release, with its import paths."""

import importlib
import inspect
from pathlib import Path

import pytest
from bot.rules.base import RuleError
from bot.rules.events import Aside, Note
from bot.rules.play import Play
from bot.rules.run import run
from bot.rules.state import PUBLIC, Table

from bot.rules import encounters, harm, tables
from tests.dice import Loaded

NAMES = Path(__file__).with_name("imports.txt").read_text(encoding="utf-8").splitlines()


def test_each_released_name_is_at_its_old_path_with_its_leading_arguments():
    for line in NAMES:
        module, name, *arguments = line.split()
        found = getattr(importlib.import_module(module), name)
        if arguments:
            assert list(inspect.signature(found).parameters)[: len(arguments)] == arguments, line


def test_a_move_from_outside_runs_and_is_logged_in_its_own_words():
    def own_move(play):
        tables.setup(play)
        play.update(stress=True)
        play.note("The lights go out.")
        play.tell("Only you hear this.")
        play.rule(True, "It is too dark.")

    outcome = run(Play(Table(1, 2), 3, 1, 0, Loaded()), own_move)
    assert outcome.entry.read_by(PUBLIC).endswith("runs this table. The lights go out.")
    assert [type(event) for event in outcome.events] == [Note, Note, Aside, Aside]
    assert (outcome.table.stress, outcome.snapshot.stress) == (True, False)


def test_an_old_path_gives_the_same_classes_and_an_unknown_one_fails():
    play = Play(Table(1, 2), 3, 1, 0, Loaded())
    for move in (encounters.begin, lambda play: harm.damage(play, "Nobody", "Body", 1)):
        with pytest.raises(RuleError):
            run(play, move)
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("bot.rules.nothing")

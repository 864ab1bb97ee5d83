"""Every move against every role. A row names who may make a move, and how the rest are refused."""

import ast
import inspect
import pkgutil
import re
from copy import copy
from functools import cache, reduce
from importlib import import_module
from pathlib import Path

import pytest

import bot
from bot.rules import checks, killswitch
from bot.rules.combat import (
    stances,
)
from bot.rules.health import lapses
from bot.rules.model.values import RuleError
from tests.dice import Loaded
from tests.rules import roles as topics
from tests.rules.roles import ALLOWED, USERS

ROWS = [
    row
    for topic in pkgutil.iter_modules(topics.__path__)
    for row in import_module(f"{topics.__name__}.{topic.name}").ROWS
]


@cache
def arranged(situation):
    return situation()


def refusal(situation, role, move, args, options):
    g = copy(arranged(situation))
    g.dice = Loaded()
    args = [value(g) if callable(value) else value for value in args]
    options = {name: value(g) if callable(value) else value for name, value in options.items()}
    if "manager" in inspect.signature(move).parameters:
        options["manager"] = role == "manager"
    try:
        g.do(USERS[role], move, *args, **options)
    except RuleError as error:
        return str(error)
    return ALLOWED


@pytest.mark.parametrize(("situation", "roles", "move", "args", "options"), ROWS)
def test_who_may_make_a_move(situation, roles, move, args, options):
    found = {}
    for role, expected in roles.items():
        said = refusal(situation, role, move, args, options)
        found[role] = expected if expected and said and re.search(expected, said) else said
    assert found == roles


def rules_named_in(path):
    """Give what a file names from the rules, as `move` or as `module.move`."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    imported = {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and f"{node.module}.".startswith("bot.rules."):
            source = __import__(node.module, fromlist=[alias.name for alias in node.names])
            imported |= {alias.asname or alias.name: getattr(source, alias.name) for alias in node.names}
        elif isinstance(node, ast.Import):
            for alias in (alias for alias in node.names if alias.name.startswith("bot.rules")):
                module = import_module(alias.name)
                imported |= {alias.asname: module} if alias.asname else {"bot": bot}
    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute):
            first, *rest = ast.unparse(node).split(".")
            if first in imported:
                yield reduce(lambda owner, name: getattr(owner, name, None), rest, imported[first])


def test_every_move_that_a_cog_or_the_runtime_names_has_a_row():
    root = Path(bot.__file__).parent
    named = {
        value
        for path in (*root.glob("cogs/**/*.py"), *root.glob("runtime/**/*.py"))
        for value in rules_named_in(path)
        if inspect.isfunction(value) and next(iter(inspect.signature(value).parameters), None) == "play"
    }
    assert {checks.check, stances.expose, killswitch.fire, lapses.hear} <= named
    rowless = named - {each.values[2] for each in ROWS}
    assert {f"{move.__module__}.{move.__name__}" for move in rowless} == {
        "bot.rules.moves.make",
        "bot.rules.checks.moves.awaited",
        "bot.rules.campaign.tables.seclude",
        "bot.rules.campaign.reopening.reopen",
        "bot.rules.combat.turn_taking.scene_here",
        "bot.rules.story.telling.open_chapter",
    }

"""What people and old messages rely on, as a set of plain facts that a later release must still hold."""

import argparse
import inspect
from pathlib import Path

from bot import cli
from bot.cards.combat.button_ids import ActingArgument
from bot.cogs import COGS
from bot.config import Settings
from bot.demo import reference

FILE = Path(__file__).with_name("interface.txt")


def released():
    return set(FILE.read_text(encoding="utf-8").splitlines())


def lost():
    """Give the released facts that do not hold. A command may need fewer options than it did, but no more."""
    held = current()
    needed = dict(map(_needs, (fact for fact in held if " needs" in fact)))
    missing = set()
    for fact in released() - held:
        command, options = _needs(fact)
        if not (command in needed and needed[command] <= options):
            missing.add(fact)
    return missing


def _needs(fact):
    command, _, options = fact.partition(" needs")
    return command, set(options.split())


def current():
    settings = (f"setting {key}" for key in Settings.__struct_fields__)
    return {*_commands(), *_buttons(), *_command_line(cli.parser(), "lastword"), *settings}


def _commands():
    for command in reference.commands():
        name = f"/{command.qualified_name}"
        yield " ".join([name, "needs", *(o.name for o in command.parameters if o.required)])
        for option in command.parameters:
            yield f"{name} takes {option.name}: {option.type.name}"
            yield from (f"{name} takes {option.name}: {choice.value}" for choice in option.choices)


def _buttons():
    for cog in COGS:
        for _, handler in inspect.getmembers(cog, lambda member: hasattr(member, "pressed")):
            parameters = list(inspect.signature(handler).parameters.values())[2:]
            kinds = ("number" if p.annotation in (int, ActingArgument) else "text" for p in parameters)
            yield ":".join([f"button {handler.pressed.action}", *kinds])


def _command_line(command, name):
    yield name
    for action in command._actions:
        if action.dest != "help":
            yield from (f"{name} {flag}" for flag in action.option_strings)
        if action.nargs == argparse.PARSER:
            for word, below in action.choices.items():
                yield from _command_line(below, f"{name} {word}")

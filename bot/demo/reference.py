"""Write the manual's list of commands from the bot's own command tree."""

import inspect
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from discord import app_commands

from bot.cogs import COGS

HEAD = """# Commands

`make docs` writes this page from the bot's command tree. An option in `[brackets]` can be left out, and
Discord describes each option as you type it. Names autocomplete, and the bot also accepts the start of a
name, whatever its case and accents. A GM may name any `character`, and in an encounter the default is the
NPC whose turn it is.
"""
SHARED_BY = 4  # An option is described on the page when this many commands have it with the same meaning.

Command = app_commands.Command[Any, ..., Any]


def commands() -> Iterator[Command]:
    """Walk every command that can be run."""
    for cog in COGS:
        for _, command in inspect.getmembers(cog):
            if not isinstance(command, app_commands.Command | app_commands.Group) or command.parent:
                continue
            leaves = command.walk_commands() if isinstance(command, app_commands.Group) else [command]
            yield from (leaf for leaf in leaves if isinstance(leaf, app_commands.Command))


def page() -> str:
    """Write the options that commands share, and then a line for each command."""
    listed = sorted(commands(), key=lambda command: command.qualified_name)
    uses = Counter((option.name, option.description) for command in listed for option in command.parameters)
    shared = sorted(option for option, count in uses.items() if count >= SHARED_BY)
    lines = [HEAD, "## Options that many commands share\n"]
    lines += [f"- `{name}`: {description}" for name, description in shared]
    lines.append("\n## Every command\n")
    lines += [f"- `{_usage(command)}`: {command.description}{_choices(command)}" for command in listed]
    return "\n".join(lines) + "\n"


def _usage(command: Command) -> str:
    order = list(inspect.signature(command.callback).parameters)
    options = sorted(command.parameters, key=lambda option: order.index(option.name))
    words = [option.name if option.required else f"[{option.name}]" for option in options]
    return " ".join([f"/{command.qualified_name}", *words])


def _choices(command: Command) -> str:
    sentences = []
    for option in command.parameters:
        values = [f"`{choice.value}`" for choice in option.choices]
        if values:
            sentences.append(f" `{option.name}` is one of {', '.join(values)}.")
    return "".join(sentences)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(page(), encoding="utf-8")

"""Write the manual's list of commands from the bot's own command tree."""

import inspect
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from discord import app_commands

from bot.cogs import COGS

HEAD = """# Commands

`make docs` writes this page from the bot's command tree. `[x]` is optional. Names autocomplete, and forgive
case, accents and a unique prefix. `character` defaults to your active character; a GM may name anyone, and
in an encounter defaults to the NPC whose turn it is.
"""


def commands() -> Iterator[app_commands.Command[Any, ..., Any]]:
    """Walk every command that can be run."""
    for cog in COGS:
        for _, command in inspect.getmembers(cog):
            if not isinstance(command, app_commands.Command | app_commands.Group) or command.parent:
                continue
            leaves = command.walk_commands() if isinstance(command, app_commands.Group) else [command]
            yield from (leaf for leaf in leaves if isinstance(leaf, app_commands.Command))


def page() -> str:
    """Write the page."""
    parts = [HEAD]
    for command in sorted(commands(), key=lambda command: command.qualified_name):
        order = list(inspect.signature(command.callback).parameters)
        options = sorted(command.parameters, key=lambda option: order.index(option.name))
        usage = "".join(f" {o.name}" if o.required else f" [{o.name}]" for o in options)
        parts.append(f"### `/{command.qualified_name}{usage}`\n\n{command.description}\n")
        rows = [f"- `{o.name}`: {o.description}{_choices(o)}\n" for o in options]
        parts += ["".join(rows)] if rows else []
    return "\n".join(parts)


def _choices(option: app_commands.Parameter) -> str:
    return f" ({', '.join(f'`{choice.value}`' for choice in option.choices)})" if option.choices else ""


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(page(), encoding="utf-8")

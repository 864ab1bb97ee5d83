"""Sends the slash commands to Discord, only when they differ from what it has."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.common.text import use_ids
from bot.host.problems import MEND, RETRY, HostError
from bot.runtime import internals

log = logging.getLogger(__name__)

# Discord adds fields of its own and leaves out those at their default, so only these are compared.
_FIELDS = (
    *("type", "name", "description", "required", "autocomplete", "value", "channel_types", "nsfw"),
    *("min_value", "max_value", "min_length", "max_length"),
)
# When these are not sent, Discord fills them in from the application's settings.
_SCOPES = ("contexts", "integration_types")


def _by_type_and_name(commands: Iterable[Mapping[str, Any]]) -> dict[tuple[int, str], Mapping[str, Any]]:
    return {(command.get("type", 1), command["name"]): command for command in commands}


def _comparable(item: Mapping[str, Any]) -> dict[str, Any]:
    kept = {
        key: item[key] for key in _FIELDS if item.get(key) not in (None, "", []) and item[key] is not False
    }
    if (permissions := item.get("default_member_permissions")) is not None:
        kept["permissions"] = int(permissions)
    return kept | {key: [_comparable(part) for part in item.get(key) or ()] for key in ("options", "choices")}


def same(ours: Iterable[Mapping[str, Any]], theirs: Iterable[Mapping[str, Any]]) -> bool:
    """Tell whether Discord's commands already say all that ours do."""
    wanted = _by_type_and_name(ours)
    found = _by_type_and_name(theirs)
    return wanted.keys() == found.keys() and all(
        _comparable(command) == _comparable(found[key])
        and all(set(command[s]) == set(found[key].get(s) or ()) for s in _SCOPES if command.get(s))
        for key, command in wanted.items()
    )


def _fit_installs(client: commands.AutoShardedBot) -> None:
    """Ask for no user install if the application lists where it can be installed, and users are not there."""
    application = client.application
    if application and application.guild_integration_config and not application.user_integration_config:
        for command in client.tree.get_commands():
            command.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)


def _record_command_ids(client: commands.AutoShardedBot, ids: Mapping[str, int]) -> None:
    """Let cards mention each command. A subcommand has the id of its group."""
    ours = (each for each in client.tree.walk_commands() if isinstance(each, app_commands.Command))
    roots = {command.qualified_name: (command.root_parent or command).name for command in ours}
    use_ids({name: ids[root] for name, root in roots.items() if root in ids})


async def learn_commands(client: commands.AutoShardedBot) -> Sequence[Mapping[str, Any]]:
    """Fetch Discord's copy of the commands, and keep their ids."""
    theirs = await internals.registered_commands(client)
    _record_command_ids(client, {command["name"]: int(command["id"]) for command in theirs})
    return theirs


async def sync_commands(client: commands.AutoShardedBot) -> None:
    """Compare the tree with Discord's copy, and replace that if it differs. If refused, play on with it."""
    _fit_installs(client)
    theirs = await learn_commands(client)
    if same((command.to_dict(client.tree) for command in client.tree.get_commands()), theirs):
        return
    try:
        sent = await client.tree.sync()
    except discord.HTTPException as error:
        # For a rejected body, discord.py names the command and the field. Commands hold no secret.
        reason = f"Discord did not take the slash commands. {' '.join(str(error).split()).rstrip('.')}."
        if not theirs:
            status = MEND if isinstance(error, app_commands.CommandSyncFailure) else RETRY
            raise HostError(f"{reason} It has none from before, so the bot cannot start.", status) from None
        log.warning("%s Going on with the %d that it has. The next start tries again.", reason, len(theirs))
    else:
        _record_command_ids(client, {command.name: command.id for command in sent})
        log.info("Sent %d commands to Discord", len(sent))

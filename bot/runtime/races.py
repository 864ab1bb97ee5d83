"""Two people who send the same command at the same moment, and mean it to happen once.

A button carries the id of its turn or move, so a second press finds it gone. These commands name neither.
"""

from typing import NamedTuple

import discord
from cachetools import LRUCache

from bot.cards.common.actions import Action
from bot.rules.model import names
from bot.rules.model.names import mention
from bot.rules.model.values import ChannelId, RuleError, UserId
from bot.runtime.requests import Command, Press
from bot.runtime.responder import Responder

SAME_MOMENT = 2
"""The seconds after a commit in which someone else may not yet have seen its card."""

UNDO = Command("undo", {})
_TURN_COMMANDS: dict[str, str] = {Action.END_TURN: "encounter next", Action.SKIP: "skip"}
"""The commands that end whichever turn is open, each by the button that does the same."""


class _Commit(NamedTuple):
    user: UserId
    player: object  # Whom the command named, if anyone.
    at: float


def turn_command(reply: Responder | None) -> Command | None:
    """Give the command that is being answered, or that a button stands for, if it ends a turn."""
    asked = reply.request.asked if reply else None
    if isinstance(asked, Press):
        return Command(_TURN_COMMANDS[asked.action], {}) if asked.action in _TURN_COMMANDS else None
    return asked if asked and asked.name in _TURN_COMMANDS.values() else None


class Races:
    """Who last used each of these commands. One process gets all of a server's, so memory is enough."""

    def __init__(self) -> None:
        self._latest: LRUCache[tuple[ChannelId, str], _Commit] = LRUCache(10_000)

    def require_first(self, where: ChannelId, command: Command, reply: Responder) -> None:
        """Refuse a command that was sent before its sender could know of someone else's."""
        latest = self._latest.get((where, command.name))
        if latest is None or latest.user == reply.interaction.user.id:
            return
        names_another = command.options.get("player") not in (None, latest.player)
        if reply.sent_at < latest.at + SAME_MOMENT and not names_another:
            used = names.command(command.name) + (" or its button" if command != UNDO else "")
            raise RuleError(
                f"{mention(latest.user)} used {used} at the same moment, so yours did nothing. "
                "Send it again if you meant one more."
            )

    def committed(self, where: ChannelId, command: Command, user: UserId) -> None:
        """Note a commit. Await nothing between it and this call, or the next move may not see the note."""
        now = discord.utils.utcnow().timestamp()
        self._latest[where, command.name] = _Commit(user, command.options.get("player"), now)

"""Stops a command from counting twice when two people send it at the same moment.

A button carries the id of its turn or move, so a second press finds that gone. A command that acts on
whichever is the latest has no such id, and would act on the next one.
"""

from typing import NamedTuple

import discord
from cachetools import LRUCache

from bot.rules.model import names
from bot.rules.model.names import mention
from bot.rules.model.values import ChannelId, RuleError, UserId
from bot.runtime.requests import Command, Press
from bot.runtime.responder import Responder

SAME_MOMENT = 2
"""The seconds after a commit in which someone else may not yet have seen its card."""

UNDO = Command("undo", {})


class _Commit(NamedTuple):
    user: UserId
    player: object  # Whom the command named, if anyone.
    at: float


class Races:
    """Who last used each watched command. One process serves a whole server, so memory is enough."""

    def __init__(self) -> None:
        self._latest: LRUCache[tuple[ChannelId, str], _Commit] = LRUCache(10_000)
        self._command_of_button: dict[str, str] = {}

    def watch(self, command: str, button: str) -> None:
        self._command_of_button[button] = command

    def command_of(self, reply: Responder | None) -> Command | None:
        """Give the watched command that is being answered, or that the pressed button stands for."""
        asked = reply.request.asked if reply else None
        if isinstance(asked, Press):
            name = self._command_of_button.get(asked.action)
            return Command(name, {}) if name else None
        return asked if asked and asked.name in self._command_of_button.values() else None

    def refuse_if_raced(self, where: ChannelId, command: Command, reply: Responder) -> None:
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

    def record_commit(self, where: ChannelId, command: Command, user: UserId) -> None:
        """Call this straight after the commit, with no await between, or the next move may miss it."""
        now = discord.utils.utcnow().timestamp()
        self._latest[where, command.name] = _Commit(user, command.options.get("player"), now)

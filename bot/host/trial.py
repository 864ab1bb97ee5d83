"""`lastword doctor --channel`: posts, edits and deletes one of each kind of card."""

from collections.abc import AsyncIterator
from typing import NamedTuple

import aiohttp
import discord

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Select, Tone, danger, primary
from bot.rules.model.values import replace
from bot.runtime import wire
from bot.runtime.failures import describe


class Attempt(NamedTuple):
    """What Discord said to each request for one kind of card."""

    kind: str
    succeeded: bool
    answers: list[str]


class Statuses(aiohttp.TraceConfig):
    """Notes the status of a client's last request, which discord.py gives only for a failure."""

    def __init__(self) -> None:
        super().__init__()
        self.last = 0
        self.on_request_end.append(self._note)

    async def _note(self, _session: object, _context: object, ended: aiohttp.TraceRequestEndParams) -> None:
        self.last = ended.response.status


def samples(bot_user: int) -> dict[str, Card]:
    """Give one card of each kind. None pings a person, and no control changes a game."""
    body = "### A test by `lastword doctor`\n-# It is deleted in a moment."
    buttons = [primary("One", Action.DISMISS(1)), Button("Two", Action.DISMISS(2))]
    rows = [buttons, [danger("Three", Action.DISMISS(3))]]
    return {
        "plain": Card(body),
        "buttons": Card(body, Tone.WAITING, rows),
        "drop-down": Card(body, rows=[Select("Pick one", Action.DISMISS(4), [("One", "1"), ("Two", "2")])]),
        "kept text": Card(body, kept="2d6+3 *as typed*"),
        "file": Card(body, file=("test.txt", b"A test.\n")),
        "ping": Card(f"### <@{bot_user}>, your turn\n{body}", Tone.WAITING, rows, ping=[bot_user]),
    }


async def attempts(client: discord.Client, channel_id: int, statuses: Statuses) -> AsyncIterator[Attempt]:
    """Try each kind of card in a channel, going on after one is refused."""
    assert client.user is not None
    channel = client.get_partial_messageable(channel_id)
    for kind, card in samples(client.user.id).items():
        try:
            sent = await channel.send(**wire.message(card))
        except discord.HTTPException as error:
            yield Attempt(kind, False, [f"post: {describe(error)}"])
            continue
        succeeded = True
        answers = [f"post: HTTP {statuses.last}"]
        edited = wire.edit(replace(card, body=f"{card.body} Edited."), classic=bool(card.ping))
        for step in ("edit", "delete"):
            try:
                await (sent.edit(**edited) if step == "edit" else sent.delete())
                answers.append(f"{step}: HTTP {statuses.last}")
            except discord.HTTPException as error:
                succeeded = False
                answers.append(f"{step}: {describe(error)}")
        yield Attempt(kind, succeeded, answers)

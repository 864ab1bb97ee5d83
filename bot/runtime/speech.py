"""Sends, reads, edits and deletes posts under a character's name.

A post goes through a webhook if it can, and otherwise as a message of the bot's that names its author. Such a
message has no box around it, so that nobody can write one that passes for a roll.
"""

import asyncio
import io
import re
from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.cards.common import text
from bot.rules.model.values import Value
from bot.runtime import wire
from bot.runtime.failures import Failure, kind_of, why_blocked
from bot.runtime.sender import TIMEOUT_SECONDS
from bot.runtime.transport import single_try
from bot.runtime.webhooks import UNKNOWN_WEBHOOK, Webhooks

_NAME_ID = 901
_WORDS_ID = 902
_REFUSED_NAME = re.compile(r"clyde|discord|^(everyone|here)$", re.IGNORECASE)


class Speech(Value, frozen=True):
    """A post to send. One with a `portrait` carries it, to get an `address` for later posts."""

    channel: "discord.abc.MessageableChannel"
    request: int
    written_by: str  # The author's name in this server.
    name: str
    words: str
    mentions: discord.AllowedMentions
    embeds: bool
    may_attach: bool  # The bot has Attach Files here.
    signed: bool  # The name could pass for someone else's, so the post must name its author.
    silent: bool = False
    files: Sequence[discord.File] = ()
    address: str | None = None
    portrait: bytes = b""


def read(message: discord.Message) -> tuple[str, str]:
    """Give the name that a spoken post is shown with, and its words."""
    if message.webhook_id:
        return message.author.name, message.content
    texts = {part.id: part.content for part in _parts(message) if isinstance(part, discord.TextDisplay)}
    name = texts.get(_NAME_ID, "").removeprefix("**").removesuffix("**")
    return text.unescape(name), texts.get(_WORDS_ID, "")


def portrait_address(message: discord.Message) -> str | None:
    """Give the lasting address of the portrait that a post carries. Discord signs it afresh at each use."""
    thumbnails = (part for part in _parts(message) if isinstance(part, discord.ThumbnailComponent))
    address = next((each.media.url.partition("?")[0] for each in thumbnails), "")
    return address if address.startswith("http") else None


def _parts(message: discord.Message) -> list[object]:
    found: list[object] = list(message.components)
    for part in message.components:
        if isinstance(part, discord.SectionComponent):
            found += [*part.children, part.accessory]
    return found


class Voice:
    """Makes the requests for spoken posts. Each method raises what Discord or the network does."""

    def __init__(self) -> None:
        self._webhooks = Webhooks()

    async def post(self, speech: Speech) -> discord.Message | None:
        """Post once. Give None if the post has files, and no webhook will take it."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            if not (speech.signed or speech.portrait) and (sent := await self._by_webhook(speech)):
                return sent
            return None if speech.files else await _as_the_bot(speech)

    async def edit(self, message: discord.Message, words: str) -> bool:
        """Change a post's words, and notify nobody. Give False if its webhook is out of reach."""
        nobody = discord.AllowedMentions.none()
        async with asyncio.timeout(TIMEOUT_SECONDS):
            if message.webhook_id is None:
                view = ui.LayoutView.from_message(message)
                view.stop()
                shown = view.find_item(_WORDS_ID)
                assert isinstance(shown, ui.TextDisplay)
                shown.content = words
                await message.edit(view=view, allowed_mentions=nobody)
                return True
            webhook = await self._sender_of(message)
            if webhook:
                thread = _in_thread(message.channel)
                await webhook.edit_message(message.id, content=words, allowed_mentions=nobody, **thread)
            return webhook is not None

    async def delete(self, message: discord.Message) -> None:
        """Delete a post, through its webhook if that still works, which needs no Manage Messages."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            try:
                webhook = await self._sender_of(message) if message.webhook_id else None
                if webhook:
                    await webhook.delete_message(message.id, **_in_thread(message.channel))
                else:
                    await message.delete()
            except discord.NotFound as error:
                if error.code == UNKNOWN_WEBHOOK:
                    await discord.Message.delete(message)  # A `WebhookMessage` would use the webhook again.

    async def _sender_of(self, message: discord.Message) -> discord.Webhook | None:
        webhook = await self._webhooks.of(message.channel)
        return webhook if webhook and webhook.id == message.webhook_id else None

    async def _by_webhook(self, speech: Speech) -> discord.Message | None:
        """Post through the channel's webhook, or a new one if that has gone. None means that none would."""
        if _REFUSED_NAME.search(speech.name):
            return None
        for _ in range(2):
            webhook = await self._webhooks.of(speech.channel)
            if webhook is None:
                return None
            try:
                sent = await _execute(webhook, speech)
            except discord.HTTPException as error:
                if kind_of(error) is Failure.PASSING or why_blocked(error):
                    raise
                if error.code != UNKNOWN_WEBHOOK:
                    return None
            else:
                if sent.channel.id in (speech.channel.id, webhook.channel_id):
                    return sent
                await sent.delete()  # Someone has moved the webhook to another channel.
            self._webhooks.forget(webhook)
        return None


def _in_thread(channel: object) -> dict[str, Any]:
    return {"thread": channel} if isinstance(channel, discord.Thread) else {}


async def _execute(webhook: discord.Webhook, speech: Speech) -> discord.WebhookMessage:
    for file in speech.files:
        file.reset()
    with single_try():  # A webhook's post has no nonce, so a second try could double it.
        sent: discord.WebhookMessage = await webhook.send(
            speech.words,
            username=speech.name,
            avatar_url=speech.address or discord.utils.MISSING,
            files=speech.files or discord.utils.MISSING,
            allowed_mentions=speech.mentions,
            suppress_embeds=not speech.embeds,
            silent=speech.silent,
            wait=True,
            **_in_thread(speech.channel),
        )
    return sent


async def _as_the_bot(speech: Speech) -> discord.Message:
    texts: list[ui.Item[Any]] = [
        ui.TextDisplay(f"**{text.escape(speech.name)}**", id=_NAME_ID),
        ui.TextDisplay(speech.words, id=_WORDS_ID),
    ]
    files = [discord.File(io.BytesIO(speech.portrait), wire.PORTRAIT)] if speech.portrait else []
    if address := f"attachment://{wire.PORTRAIT}" if files else speech.address:
        texts = [ui.Section(*texts, accessory=ui.Thumbnail(address, description=speech.name))]
    view = ui.LayoutView(timeout=None)
    for part in (*texts, ui.TextDisplay(f"-# Written by {text.escape(speech.written_by)}")):
        view.add_item(part)
    view.stop()
    return await speech.channel.send(
        view=view, files=files, allowed_mentions=speech.mentions, silent=speech.silent
    )

"""Listening to chat: for its author's own Kill Switch phrase, then for rolls. The rest is never kept."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord
from discord.ext.commands import Cog

from bot.cards.common.card import refusal
from bot.cards.killswitch import phrases as cards
from bot.cogs.checks.typed_rolls import TypedRolls
from bot.cogs.common.access import UnconfirmedError, require_may_post
from bot.cogs.common.said import Said
from bot.cogs.killswitch.missed_phrases import note_answered
from bot.cogs.killswitch.phrases import scene_place, unconfirmed
from bot.rules import killswitch
from bot.rules.killswitch import phrases
from bot.rules.model.phrase import Phrase
from bot.rules.model.values import RuleError
from bot.runtime.cog import GameCog
from bot.runtime.service import Place, Service
from bot.store import DuplicateRequestError, StoreError

log = logging.getLogger(__name__)


class Chat(GameCog):
    """Hears a phrase typed in a channel or sent as a DM, and a roll typed in a channel."""

    def __init__(self, service: Service) -> None:
        super().__init__(service)
        self._rolls = TypedRolls(service)
        # The house rule `voices` gets each new message first. If it takes one, it calls `hear` itself.
        self.relay: Callable[[discord.Message], Awaitable[bool]] | None = None

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Fire the author's Kill Switch, if this says it, or else make its rolls."""
        await self._hear(message, edited=False)

    @Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        """Ask the author, if an edit says their phrase. A link's preview is no edit of theirs."""
        if event.message.edited_at is not None:
            await self._hear(event.message, edited=True)

    async def _hear(self, message: discord.Message, *, edited: bool) -> None:
        if message.author.bot or message.is_system():
            return
        if message.guild and not message.content:
            if not edited and not self.service.bot.reads_chat:
                await self._rolls.hear_unread(message)
        elif edited or self.relay is None or not await self.relay(message):
            await self.hear(Said.of(message), edited=edited)

    async def hear(self, message: Said, *, edited: bool = False) -> None:
        """Count the phrase or the rolls in someone's words."""
        try:
            if message.guild is None:
                await self._in_dm(message, edited)
            else:
                await self._in_channel(message, message.guild.id, edited)
        except StoreError as error:
            log.warning("A message could not be checked for a phrase: %s", error)
            if message.guild is None or message.mentions_bot:
                await self.service.sender.try_to_send(message.channel.id, refusal(str(error)))

    async def _in_channel(self, message: Said, guild: int, edited: bool) -> None:
        place = await self.service.place(message.channel, message.channel.id, guild)
        table = await self.service.store.get(place.table)
        phrase = table.phrases.get(message.author.id) if table else None
        armed = place.phrases and phrase and phrase.said_in is None
        if table and not edited and phrases.in_unsent_command(message.content):
            if self.service.router.admits(message.author.id):
                await self.service.sender.try_dm(message.author.id, cards.sent_as_chat(message.channel.id))
        elif phrase and armed and phrases.said_in(message.content, phrase.text):
            await self._fire(place, message, phrase, edited)
        elif not edited:
            await self._rolls.hear(
                message, place, inline=bool(table and table.house.inline_rolls), phrase=phrase
            )

    async def _in_dm(self, message: Said, edited: bool) -> None:
        user = message.author.id
        sender = self.service.sender
        if not self.service.router.admits(user):
            return
        tables = await self.service.store.tables_of(user)
        tables = [
            t for t in tables if user in t.phrases and phrases.same(message.content, t.phrases[user].text)
        ]
        if len(tables) == 1:
            await self._fire(scene_place(tables[0], user), message, tables[0].phrases[user], edited)
        elif tables:
            for table in tables:
                await self._note_answered(table.id, message)
            await sender.try_dm(
                user, cards.which("say", tables[0].phrases[user].text, self.service.table_names(tables, user))
            )
        elif not edited:
            await sender.try_dm(user, cards.POINTER)

    async def _fire(self, place: Place, message: Said, phrase: Phrase, edited: bool) -> None:
        """Say a phrase that a message holds, or ask its author first if they may not have meant it.

        A message that gets a question or a refusal is marked as answered, so that the search for missed
        phrases does not ask about it again.
        """
        user = message.author.id
        sender = self.service.sender
        if message.id == phrase.answered and not edited:  # Discord has sent it again.
            return
        doubt = ""
        if edited:
            doubt = "Your phrase is in a message that you edited."
        elif not phrases.said_outright(message.content, phrase.text):
            doubt = "Your phrase is inside an aside, a spoiler, a quote or code."
        try:
            if edited or message.guild is None:
                await require_may_post(self.service.bot, place, user)
            move = partial(killswitch.fire, phrase_id=phrase.id, doubt=doubt)
            await self.service.move(
                place, user, move, message=None if edited else message.id, held_cards=message.held_cards
            )
        except DuplicateRequestError:
            return
        except killswitch.NoSessionError as asked:
            await self._note_answered(place.table, message)
            card = cards.confirm(str(asked), place.table, place.channel, phrase.id)
            if not await sender.try_dm(user, card) and message.guild:
                await sender.try_to_send(place.channel, cards.ASK_PRIVATELY)
        except StoreError as error:
            card = cards.unstored(str(error), user)
            if not await sender.try_dm(user, card) and not doubt:
                await sender.try_to_send(message.channel.id, card)
        except UnconfirmedError as error:
            # Discord is failing, so the DM may too. The phrase is then left to count as a missed one.
            if await sender.try_dm(user, unconfirmed(error, place, phrase, doubt)):
                await self._note_answered(place.table, message)
        except RuleError as error:
            await self._note_answered(place.table, message)
            await sender.try_dm(user, refusal(str(error)))
        else:
            if message.guild is None:
                await sender.try_dm(user, cards.heard(place.channel))

    async def _note_answered(self, table: int, message: Said) -> None:
        with suppress(StoreError):  # The answer matters more. At worst it is asked about after a restart.
            await note_answered(self.service, table, message)

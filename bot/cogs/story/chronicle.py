"""`/chronicle`, a session's summary, and the message menu that keeps a post."""

import asyncio
import re

import discord
from discord import Interaction

from bot.cards.common.actions import Action
from bot.cards.common.forms import Answers
from bot.cards.story import chronicle as cards
from bot.cards.story import tags
from bot.cogs.panels.base import PanelCog
from bot.rules.engine.play import Play
from bot.rules.model.values import RuleError
from bot.rules.story import chronicle, telling
from bot.rules.story.readers import whole_table
from bot.runtime import speech
from bot.runtime.cog import message_menu, pressed, slash, submitted
from bot.runtime.service import Service


class Chronicle(PanelCog):
    """Reading and writing the chronicle."""

    def __init__(self, service: Service) -> None:
        super().__init__(service)
        self._building = asyncio.Lock()  # One file at a time, so that their memory does not add up.

    @slash("chronicle", discreet=True, download="Get all of it as one file, to keep, share or print")
    async def read(self, interaction: Interaction, download: bool = False) -> None:
        """Read the story so far, privately."""
        if download:
            await self.download_pressed(interaction)
        else:
            await self.page_pressed(interaction, cards.LATEST, 0)

    @pressed(Action.CHRONICLE)
    async def page_pressed(self, interaction: Interaction, number: int, menu_page: int) -> None:
        play = await self.look_with_story(interaction)
        await self.show(interaction, await asyncio.to_thread(cards.card, play, number, menu_page))

    @pressed(Action.CHRONICLE_FILE, keeps=True)
    async def download_pressed(self, interaction: Interaction) -> None:
        from bot.cards.story import book

        async with self._building:
            play = await self.look_with_story(interaction)
            told = await asyncio.to_thread(telling.tell, play)
            held = await self.service.store.pictures(play.table.id, told.pictures())
            card = await asyncio.to_thread(book.card, self._title(play), told, held)
        await self.show(interaction, card)

    @pressed(Action.SUMMARY)
    async def summary_pressed(self, interaction: Interaction, number: int, _revision: int) -> None:
        chapter = chronicle.to_sum_up(await self.look_with_story(interaction), number)
        await self.show(interaction, cards.summary_form(number, chapter))

    @submitted(Action.SUMMARY)
    async def summary_sent(
        self, interaction: Interaction, number: int, revision: int, answers: Answers
    ) -> None:
        def write(play: Play) -> None:
            chronicle.sum_up(play, number, revision, answers.text(cards.TITLE), answers.text(cards.SUMMARY))

        await self.act(interaction, write, lambda play: cards.card(play, number), quiet=True)

    @message_menu(cards.KEEP)
    async def keep(self, interaction: Interaction, message: discord.Message) -> None:
        """Keep a post, or offer to take it out if it is kept."""
        play = await self.look_with_story(interaction)
        if message.id in play.story.kept:
            await self.take_out_pressed(interaction, 0, message.id)
            return
        post = _post(play, message)
        await self.act(interaction, lambda play: chronicle.keep(play, post), lambda _: cards.KEPT, quiet=True)

    @pressed(Action.UNKEEP)
    async def take_out_pressed(self, interaction: Interaction, sure: int, message: int) -> None:
        if sure:
            await self.act(
                interaction,
                lambda play: chronicle.take_out(play, message),
                lambda _: cards.TAKEN_OUT,
                quiet=True,
            )
        else:
            post = chronicle.to_take_out(await self.look_with_story(interaction), message)
            await self.show(interaction, cards.take_out_question(message, post))

    def _title(self, play: Play) -> str:
        """Name the chronicle after the first of the table's channels that every player can read."""
        table = play.table
        readers = whole_table(play)
        shared = (channel for channel in table.channels if readers.admitted(table.room(channel)))
        name = self.service.bot.known_channels.name(next(shared, 0)) or "our table"
        return " ".join(word[:1].upper() + word[1:] for word in re.split(r"[-_ ]+", name))


def _post(play: Play, message: discord.Message) -> chronicle.Post:
    """Read a message as it was shown. An app's answer has a webhook too, but is nobody's post."""
    by_webhook = message.webhook_id is not None and message.interaction_metadata is None
    by_person = not (by_webhook or message.author.bot)
    name, words = (message.author.display_name, message.content) if by_person else speech.read(message)
    text = tags.in_words(words, {user.id: user.display_name for user in message.mentions})
    author = message.author.id if by_person else None
    post = chronicle.Post(message.id, author, name, text, message.created_at.timestamp())
    if not (by_person or by_webhook or chronicle.writer_of(play, post)):
        raise RuleError("The chronicle keeps what people wrote, and not a bot's cards. Pick a person's post.")
    return post

"""The steps that `/say` and the house rule `voices` share: count the words, post them, record the author."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

import discord
from cachetools import TTLCache

from bot.cogs.common.said import Said
from bot.cogs.killswitch.chat import Chat
from bot.cogs.story import powers
from bot.rules.engine.play import Play
from bot.rules.model.events import Outcome
from bot.rules.model.story import Portrait, Story
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, UserId, replace
from bot.rules.story import portraits, voices
from bot.rules.story.voices import Speaker
from bot.runtime import faces, speech
from bot.runtime.delivery import ORDER_WAIT_SECONDS
from bot.runtime.failures import SEND_ERRORS
from bot.runtime.membership import PATIENCE
from bot.runtime.moves import Move
from bot.runtime.service import HeldCards, Place, Service
from bot.runtime.speech import Speech, Voice
from bot.store import StoreError

_TRUSTED_SECONDS = 3600  # How long a message that holds a portrait is trusted to be still there.


class Turn:
    """A post's place in its channel's line."""

    def __init__(self, ahead: list["Turn"]) -> None:
        self._ahead = ahead
        self._over = asyncio.Event()

    async def wait(self) -> None:
        for turn in self._ahead:
            await turn._over.wait()

    def end(self) -> None:
        self._ahead = []
        self._over.set()


class Speaking:
    """Posts words under a character's name, each channel's in the order that they came."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._lines: dict[ChannelId, list[Turn]] = {}
        self.voice = Voice()
        self.emoji = powers.Emoji()
        self.names = powers.Names()
        # Whether each message that was sent with a portrait is still there.
        self._portrait_messages: TTLCache[int, bool] = TTLCache(10_000, _TRUSTED_SECONDS)

    @property
    def chat(self) -> Chat:
        chat = self._service.bot.get_cog(Chat.__name__)
        assert isinstance(chat, Chat)
        return chat

    def must_sign(self, guild: discord.Guild, speaker: Speaker, author: UserId) -> bool:
        """Tell whether a post must name its author, since its speaker could pass for someone else."""
        return speaker.passes_for_narrator or self.names.is_anothers(guild, speaker.name, author)

    @contextmanager
    def in_line(self, channel: ChannelId) -> Iterator[Turn]:
        """Join a channel's line. Do so before any `await`, which could let a later post overtake."""
        line = self._lines.setdefault(channel, [])
        turn = Turn(list(line))
        line.append(turn)
        try:
            yield turn
        finally:
            turn.end()
            line.remove(turn)
            if not line:
                del self._lines[channel]

    async def count_and_post(
        self, said: Said, turn: Turn, post: Callable[[], Awaitable[discord.Message | None]]
    ) -> discord.Message | None:
        """Count a phrase or a roll in the words, and call `post` in its turn.

        Every move is committed before the post is sent, so it counts even if the post fails or the bot is
        killed. The cards wait a moment, so that they stand below the post.
        """

        async def post_in_turn() -> discord.Message | None:
            try:
                await turn.wait()
                return await post()
            finally:
                turn.end()

        held_cards: HeldCards = []
        await self.chat.hear(replace(said, held_cards=held_cards))
        posting = asyncio.create_task(post_in_turn(), name="lastword: spoken post")
        await asyncio.wait([posting], timeout=ORDER_WAIT_SECONDS)
        for send_cards in held_cards:
            await send_cards()
        return await posting

    async def post(
        self, place: Place, author: UserId, speaker: Speaker, words: Speech
    ) -> discord.Message | None:
        """Send a post with its speaker's portrait. Its author is on record before it is sent."""
        store = self._service.store
        await self.record(place, author, lambda play: voices.begin(play, words.request, speaker.name))
        story = await store.story(place.table)
        key = portraits.first_key(story, speaker.portrait_keys) or ""
        portrait = story.portraits.get(key)
        if portrait and await self._address_works(portrait):
            words = replace(words, address=portrait.address)
        elif portrait and words.may_attach and not words.files:
            words = replace(words, portrait=await faces.avatar(store, place.table, portrait.picture))
        sent = await self.voice.post(words)

        def finish(play: Play) -> None:
            if sent is None:
                voices.forget(play, words.request)
                return
            voices.finish(play, words.request, sent.id)
            if portrait and words.portrait and (address := speech.portrait_address(sent)):
                portraits.note_address(play, key, portrait, address, place.channel, sent.id)
                self._portrait_messages[sent.id] = True

        with suppress(StoreError):  # The post stands, and the first record still names its author.
            await self.record(place, author, finish)
        return sent

    async def _address_works(self, portrait: Portrait) -> bool:
        """Tell whether the message that holds a portrait is still there. In doubt, take it that it is.

        The bot hears of no deletion while it is off, nor of the messages that go with a channel or thread.
        """
        if portrait.channel is None or portrait.message is None:
            return False
        if portrait.message not in self._portrait_messages:
            channel = self._service.bot.get_partial_messageable(portrait.channel)
            try:
                async with asyncio.timeout(PATIENCE):
                    await channel.fetch_message(portrait.message)
            except SEND_ERRORS as error:
                self._portrait_messages[portrait.message] = not isinstance(error, discord.NotFound)
            else:
                self._portrait_messages[portrait.message] = True
        return self._portrait_messages[portrait.message]

    def note_deleted(self, messages: set[int]) -> None:
        """If one of these held a portrait, have its character's next post carry it again."""
        for message in messages:
            if message in self._portrait_messages:
                self._portrait_messages[message] = False

    async def record(self, place: Place, actor: UserId, change: Move) -> None:
        """Commit a change that is no move in the game: it has no log entry, no card and no undo."""
        stories: list[Story | None] = [None]

        def step(table: Table) -> Outcome:
            play = self._service.new_play(table, actor, place.channel)
            play.begin_story(stories[-1])
            change(play)
            return Outcome(play.table, story=play.story_change)

        await self._service.store.apply(place.table, step, lend=stories.append)

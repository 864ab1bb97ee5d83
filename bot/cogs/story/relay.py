"""The house rule `voices`: a post that starts `Vex:` is posted again as Vex, and then deleted.

The original goes only once its whole copy is there. Whatever fails, at least one of the two stays.
"""

import asyncio
import logging
from functools import partial

import discord
from cachetools import LRUCache

from bot.cards.story import voices as cards
from bot.cogs.common.said import Said
from bot.cogs.story import powers
from bot.cogs.story.speaking import Speaking, Turn
from bot.rules.engine.play import Play
from bot.rules.model.values import replace
from bot.rules.story import voices
from bot.rules.story.voices import Speaker
from bot.runtime import permissions
from bot.runtime.failures import SEND_ERRORS, Failure, describe, kind_of
from bot.runtime.sender import TIMEOUT_SECONDS
from bot.runtime.service import Place, Service
from bot.runtime.speech import Speech
from bot.runtime.transport import counting_tries
from bot.store import StoreError

log = logging.getLogger(__name__)

MAX_FILE_BYTES = 10 * 1024 * 1024  # Of one post's files together.
_UNKNOWN_MESSAGE = 10008


class Relay:
    """Copies posts in chat."""

    def __init__(self, service: Service, speaking: Speaking) -> None:
        self._service = service
        self._speaking = speaking
        self._edited: LRUCache[int, bool] = LRUCache(10_000)  # By the id of each post that was taken up.
        self._large_files = asyncio.Semaphore(4)  # Bounds the memory that files take.

    def note_edit(self, message: int) -> None:
        """Have an original kept if its author edits it while it is being copied."""
        if message in self._edited:
            self._edited[message] = True

    async def take(self, message: discord.Message) -> bool:
        """Deal with a new message if it is spoken as a character, and tell whether it was."""
        if message.guild is None:
            return False
        self._speaking.names.note(message.guild, message.author)
        if not voices.has_opening(message.content):
            return False
        with self._speaking.in_line(message.channel.id) as turn:
            try:
                place = await self._service.place(message.channel, message.channel.id, message.guild.id)
                play = await self._service.look(place, message.author.id)
            except StoreError:
                return False
            opened = voices.opened_as(play, message.content) if play.table.house.voices else None
            if opened is None:
                return False
            if message.id not in self._edited:  # Otherwise Discord has sent it again.
                self._edited[message.id] = False
                await self._speak(message, place, play, turn, *opened)
            return True

    async def _speak(
        self, message: discord.Message, place: Place, play: Play, turn: Turn, speaker: Speaker, words: str
    ) -> None:
        said = replace(Said.of(message), character=speaker.character)
        try:
            copy = await self._speaking.count_and_post(
                said, turn, partial(self._copy, message, place, play, speaker, words)
            )
            if copy is None:
                return
            whole = len(copy.attachments) >= len(message.attachments)
            if not whole or self._edited.get(message.id) or await _delete_finds_it_gone(message):
                await self._speaking.voice.delete(copy)
        except SEND_ERRORS as error:
            log.info("A post stays as it was written: %s", describe(error))
        except StoreError as error:
            log.warning("A post stays as it was written: %s", error)

    async def _copy(
        self, message: discord.Message, place: Place, play: Play, speaker: Speaker, words: str
    ) -> discord.Message | None:
        """Post the copy, or give None if the original is to be left alone."""
        guild = message.guild
        author = message.author
        channel = message.channel
        if guild is None or not isinstance(author, discord.Member):
            return None
        if isinstance(channel, discord.PartialMessageable) or not self._service.router.admits(author.id):
            return None
        own = channel.permissions_for(guild.me)
        if lacking := permissions.missing_for_voices(own, channel):
            await self._tell_gm_once(place, play, lacking)
            return None
        if speaker.hidden:
            await self._service.sender.try_dm(author.id, cards.left_as_hidden(speaker.name, channel.id))
            return None
        if not (words or message.attachments) or not _can_be_copied(message):
            return None
        words = _reply_line(message) + words
        if len(words) > voices.MAX_WORDS or await self._speaking.emoji.only_usable(guild, words) != words:
            return None
        granted = channel.permissions_for(author)
        speech = Speech(
            channel,
            message.id,
            author.display_name,
            speaker.name,
            words,
            await powers.mentions(self._service.bot, Said.of(message), granted),
            embeds=granted.embed_links and not message.flags.suppress_embeds,
            may_attach=own.attach_files,
            signed=self._speaking.must_sign(guild, speaker, author.id),
            silent=True,  # The original has notified everyone already.
        )
        if not message.attachments:
            return await self._speaking.post(place, author.id, speaker, speech)
        async with self._large_files:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                files = [await each.to_file(spoiler=each.is_spoiler()) for each in message.attachments]
            return await self._speaking.post(place, author.id, speaker, replace(speech, files=files))

    async def _tell_gm_once(self, place: Place, play: Play, lacking: list[str]) -> None:
        if play.table.told_of_voices or not play.table.gms:
            return
        await self._speaking.record(place, play.actor, lambda play: play.update(told_of_voices=True))
        link = permissions.invite_link(self._service.bot.application_id or 0, voices=True)
        card = cards.needs(lacking, place.channel, link)
        if not await self._service.sender.try_dm(play.table.gms[0], card):
            await self._service.sender.try_to_send(place.channel, card)


def _can_be_copied(message: discord.Message) -> bool:
    opens_a_thread = message.id == message.channel.id or message.flags.has_thread
    special = message.stickers or message.poll or message.flags.voice or message.message_snapshots
    return (
        not (opens_a_thread or special) and sum(each.size for each in message.attachments) <= MAX_FILE_BYTES
    )


def _reply_line(message: discord.Message) -> str:
    """Link to what a post answers, since a webhook cannot reply."""
    if message.type is not discord.MessageType.reply or message.reference is None:
        return ""
    return f"-# [↪ In reply](<{message.reference.jump_url}>)\n"


async def _delete_finds_it_gone(message: discord.Message) -> bool:
    """Delete an original, and tell whether someone else certainly did so first.

    A request that failed may have worked all the same. So only the very first try can tell.
    """
    for is_last_try in (False, True):
        try:
            with counting_tries() as tries:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await message.delete()
        except discord.NotFound as error:
            return error.code == _UNKNOWN_MESSAGE and not is_last_try and len(tries) <= 1
        except SEND_ERRORS as error:
            if is_last_try or kind_of(error) is not Failure.PASSING:
                raise
        else:
            break
    return False

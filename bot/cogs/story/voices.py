"""`/say`, and the message menus of a spoken post."""

import logging
from typing import TypeAlias

import discord
from cachetools import TTLCache
from discord import Interaction
from discord.app_commands import Range, Transform
from discord.ext.commands import Cog

from bot.cards.common.actions import Action
from bot.cards.common.card import danger, question, refusal
from bot.cards.common.forms import Answers
from bot.cards.common.option import Option
from bot.cards.story import voices as cards
from bot.cogs.common.options import Suggested
from bot.cogs.common.said import Said
from bot.cogs.story import powers
from bot.cogs.story.relay import Relay
from bot.cogs.story.speaking import Speaking, Turn
from bot.rules.engine.play import Play
from bot.rules.model.names import command
from bot.rules.model.story import MAX_SPOKEN_POSTS
from bot.rules.model.values import RuleError, UserId
from bot.rules.story import voices
from bot.rules.story.voices import MAX_WORDS, Speaker
from bot.runtime import permissions, speech, wire
from bot.runtime.cog import GameCog, message_menu, pressed, slash, submitted
from bot.runtime.failures import SEND_ERRORS, Failure, describe, kind_of, why_blocked
from bot.runtime.responder import Responder
from bot.runtime.service import Service
from bot.runtime.speech import Speech
from bot.store import StoreError

log = logging.getLogger(__name__)

SpeakerName: TypeAlias = Transform[str, Suggested(lambda play, _: map(Option, voices.speakers(play)))]

_NOT_SPOKEN = (
    f"I know no author for that. It is not one of this table's latest {MAX_SPOKEN_POSTS:,} posts as a "
    "character, or its author has erased their data."
)


class Voices(GameCog):
    """Speaking as a character."""

    def __init__(self, service: Service) -> None:
        super().__init__(service)
        self._speaking = Speaking(service)
        self._relay = Relay(service, self._speaking)
        # The posts that a menu was used on, since fetching one again needs Read Message History.
        self._chosen: TTLCache[int, discord.Message] = TTLCache(500, 3600)

    async def cog_load(self) -> None:
        """Have each new message in chat offered to the relay first."""
        self._speaking.chat.relay = self._relay.take

    @slash(
        "say",
        discreet=True,
        text="What they say or do; leave it out to write in a form",
        character="Who speaks; by default your character, or for a GM the Narrator",
    )
    async def say(
        self,
        interaction: Interaction,
        text: Range[str, 1, MAX_WORDS] | None = None,
        character: SpeakerName | None = None,
    ) -> None:
        """Post as your character, or as GM for an NPC or the Narrator."""
        if text is None:
            await self._open_form(interaction, character, 0)
        else:
            given = {cards.AS: [character] if character else [], cards.WORDS: text.splitlines()}
            await self._say(interaction, Answers(given), 0, confirmed=False)

    @pressed(Action.SPEAK)
    async def speak_pressed(self, interaction: Interaction, origin: int) -> None:
        await self._open_form(interaction, None, origin)

    @submitted(Action.SPEAK)
    async def speak_submitted(self, interaction: Interaction, origin: int, answers: Answers) -> None:
        await self._say(interaction, answers, origin, confirmed=False)

    @pressed(Action.SPEAK_HIDDEN, discreet=True)
    async def hidden_pressed(self, interaction: Interaction, origin: int) -> None:
        await self._say(interaction, Answers.read(wire.kept(interaction.message)), origin, confirmed=True)

    async def _open_form(self, interaction: Interaction, character: str | None, origin: int) -> None:
        play = await self.look(interaction)
        speaker = voices.find(play, character)
        _require_may_speak(interaction)
        offered = voices.speakers(play)
        chosen = next((label for label, each in offered.items() if each == speaker), speaker.name)
        await self.show(interaction, cards.form(list(offered), chosen, origin))

    async def _say(self, interaction: Interaction, answers: Answers, origin: int, *, confirmed: bool) -> None:
        """Post some words, or hand them back.

        A second try has the `origin` of the first, so that a roll in the words is not made twice.
        The words are shown to their author before anything else, so that they outlast a crash.
        """
        reply = Responder.of(interaction)
        origin = origin or reply.request.id
        with self._speaking.in_line(interaction.channel_id or 0) as turn:
            try:
                play = await self.look(interaction)
                speaker = voices.find(play, next(iter(answers.picked(cards.AS)), None))
                _require_may_speak(interaction)
                if not answers.text(cards.WORDS):
                    raise RuleError("There is nothing to post. Write something.")
                if speaker.hidden and not confirmed:
                    await reply.private(cards.hidden(speaker.name, answers, origin))
                    return
                await reply.private(cards.posting(answers, origin))
                reply.require_alive()
                await self._post(interaction, turn, speaker, answers.text(cards.WORDS), origin)
            except (RuleError, StoreError) as error:
                reason = str(error)
            except SEND_ERRORS as error:
                reason = _why_not(error, "posted")
            else:
                await reply.withdraw()
                return
        words_were_shown = reply.answered
        await reply.private(
            refusal(reason) if words_were_shown else cards.not_posted(reason, answers, origin)
        )

    async def _post(
        self, interaction: Interaction, turn: Turn, speaker: Speaker, words: str, origin: int
    ) -> None:
        place = await self.service.place_of(interaction)
        channel = interaction.channel
        guild = interaction.guild
        user = interaction.user
        if (
            guild is None
            or channel is None
            or isinstance(channel, discord.ForumChannel | discord.CategoryChannel)
        ):
            raise RuleError("Nothing can be posted here. Speak in a channel or a thread.")
        self._speaking.names.note(guild, user)
        said = Said(origin, user, channel, guild, words, character=speaker.character)

        async def post() -> discord.Message | None:
            spoken = Speech(
                channel,
                interaction.id,
                user.display_name,
                speaker.name,
                await self._speaking.emoji.only_usable(guild, words),
                await powers.mentions(self.service.bot, said, interaction.permissions),
                embeds=interaction.permissions.embed_links,
                may_attach=interaction.app_permissions.attach_files,
                signed=self._speaking.must_sign(guild, speaker, user.id),
            )
            return await self._speaking.post(place, user.id, speaker, spoken)

        await self._speaking.count_and_post(said, turn, post)

    @message_menu("Who wrote this?")
    async def who_wrote(self, interaction: Interaction, message: discord.Message) -> None:
        _, authors = await self._authors(interaction, message)
        await self.show(interaction, cards.written_by(authors))

    @message_menu("Edit my post")
    async def edit_chosen(self, interaction: Interaction, message: discord.Message) -> None:
        await self._require_may_edit(interaction, message)
        self._chosen[message.id] = message
        await self.show(interaction, cards.edit_form(message.id, speech.read(message)[1]))

    @pressed(Action.EDIT_POST)
    async def edit_pressed(self, interaction: Interaction, message: int) -> None:
        await self.edit_chosen(interaction, await self._message(interaction, message))

    @submitted(Action.EDIT_POST)
    async def edit_submitted(self, interaction: Interaction, key: int, answers: Answers) -> None:
        """Change a post's words. As in chat, an edit rolls nothing, and a phrase in it is asked about."""
        message = await self._message(interaction, key)
        play = await self._require_may_edit(interaction, message)
        assert interaction.guild is not None
        words = answers.text(cards.WORDS)
        if not interaction.permissions.embed_links:
            words = powers.without_previews(words)
        if not 0 < len(words) <= MAX_WORDS:
            raise RuleError(f"A post has 1 to {MAX_WORDS:,} characters, and that makes {len(words):,}.")
        try:
            words = await self._speaking.emoji.only_usable(interaction.guild, words)
            edited = await self._speaking.voice.edit(message, words)
        except SEND_ERRORS as error:
            raise RuleError(_why_not(error, "edited")) from None
        if not edited:
            raise RuleError(
                f"I have lost the webhook that sent that post. Post it anew with {command('say')}."
            )
        await self.show(interaction, cards.edited(is_kept=key in play.story.kept))
        said = Said(key, interaction.user, message.channel, interaction.guild, words)
        await self._speaking.chat.hear(said, edited=True)

    @message_menu("Delete this post")
    async def delete_chosen(self, interaction: Interaction, message: discord.Message) -> None:
        await self._require_may_delete(interaction, message)
        self._chosen[message.id] = message
        yes = danger("Delete it", Action.DELETE_POST(message.id))
        await self.show(interaction, question("Delete that post? Undo does not bring it back.", yes))

    @pressed(Action.DELETE_POST, discreet=True)
    async def delete_pressed(self, interaction: Interaction, key: int) -> None:
        message = await self._message(interaction, key)
        play = await self._require_may_delete(interaction, message)
        try:
            await self._speaking.voice.delete(message)
        except SEND_ERRORS as error:
            raise RuleError(_why_not(error, "deleted")) from None
        was_kept = key in play.story.kept
        if was_kept:
            place = await self.service.place_of(interaction)
            await self._speaking.record(place, play.actor, lambda play: voices.unkeep(play, key))
        await self.show(interaction, cards.deleted(was_kept=was_kept))

    async def _message(self, interaction: Interaction, key: int) -> discord.Message:
        channel = self.service.bot.get_partial_messageable(interaction.channel_id or 0)
        try:
            message = self._chosen.get(key) or await channel.fetch_message(key)
        except SEND_ERRORS:
            raise RuleError("I cannot find that post. If it is still there, use its menu again.") from None
        if isinstance(interaction.channel, discord.abc.Messageable):
            message.channel = interaction.channel  # Its webhook is found by the whole channel.
        return message

    async def _authors(self, interaction: Interaction, message: discord.Message) -> tuple[Play, set[UserId]]:
        play = await self.look_with_story(interaction)
        ours = message.webhook_id or message.author == self.service.bot.user
        authors = voices.authors(play.story, message.id, message.channel.id, speech.read(message)[0])
        if not (ours and authors):
            raise RuleError(_NOT_SPOKEN)
        return play, authors

    async def _require_may_edit(self, interaction: Interaction, message: discord.Message) -> Play:
        play, authors = await self._authors(interaction, message)
        if authors != {interaction.user.id}:
            raise RuleError("Only its author can edit a post.")
        powers.require_may_write(interaction)
        powers.require_no_automod(interaction)
        return play

    async def _require_may_delete(self, interaction: Interaction, message: discord.Message) -> Play:
        play, authors = await self._authors(interaction, message)
        if not (authors == {play.actor} or play.is_gm or interaction.permissions.manage_messages):
            raise RuleError(f"Only its author, the {play.ruleset.gm} or a moderator can delete a post.")
        return play

    @Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.message.edited_at is not None:
            self._relay.note_edit(event.message_id)

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._speaking.note_deleted({event.message_id})

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._speaking.note_deleted(event.message_ids)


def _require_may_speak(interaction: Interaction) -> None:
    powers.require_may_write(interaction)
    powers.require_no_slow_mode(interaction)
    powers.require_no_automod(interaction)
    if Responder.of(interaction).bot_cannot_post:
        lacking = permissions.missing_to_post(interaction.app_permissions, interaction.channel)
        way_in = f"give me {lacking[0]}" if lacking else "mention me in this thread"
        raise RuleError(f"I cannot post here. Ask a moderator to {way_in}.")


def _why_not(error: Exception, done: str) -> str:
    log.info("A spoken post could not be %s: %s", done, describe(error))
    if kind_of(error) is Failure.PASSING:
        return (
            f"Discord did not confirm that it was {done}. Look at the channel, and try again if it was not."
        )
    cause = why_blocked(error) or "Discord refused. Ask a moderator to check my permissions."
    return f"It was not {done}: {cause}"

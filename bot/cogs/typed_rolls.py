"""Rolls typed in chat. Everyone there reads the answer, so a roll that would be private is not made."""

from collections.abc import Sequence

import discord

from bot.cogs.throwing import throw_of
from bot.formats import dice as notation
from bot.formats.dice import in_chat
from bot.formats.dice.limits import MAX_INLINE
from bot.rules import checks
from bot.rules.checks import free_rolls
from bot.rules.checks.moves import awaited
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.killswitch import phrases
from bot.rules.model.events import CheckChanged, GroupRolled
from bot.rules.model.names import nearest
from bot.rules.model.phrase import Phrase
from bot.rules.model.rolls import Roller
from bot.rules.model.sheet import Sheet
from bot.rules.model.values import RuleError
from bot.runtime.service import Place, Service
from bot.store import StoreError
from bot.store.cache import Recent
from bot.ui import typed_rolls as cards
from bot.ui.card import Card, notice, refusal

QUIET_SECONDS = 60
"""How long the bot waits before it tells someone the same thing again."""

_SHORTEST_NAME = 3
_PRIVATE = (
    "That roll would be private, and chat has no private replies, so it was not made. "
    "Use `/roll` or `/check` for an NPC."
)


class _UnreadError(RuleError):
    """The words after a mention are neither dice nor a check."""


class TypedRolls:
    """Answers a mention, and inline rolls. The answer is no reply, as a proxy bot deletes the message."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._answered: Recent[int, None] = Recent(10_000)
        self._told: Recent[int, float] = Recent(10_000)

    async def hear(
        self, message: discord.Message, place: Place, *, inline: bool, phrase: Phrase | None
    ) -> None:
        """Make the rolls of a new message, if it has any, but none that holds its author's phrase."""
        asked = in_chat.after_mention(message.content, self._mentions(message))
        bracketed = in_chat.inline(message.content) if inline or asked is not None else []
        if asked is None and not bracketed:
            return
        who = (await self._service.look(place, message.author.id)).own_or_none(None)
        sheet = who.sheet if who else None
        texts = [text for text in bracketed[: 5 * MAX_INLINE] if in_chat.is_roll(text, sheet)]
        if asked is not None and (not texts or ("[[" not in asked and in_chat.is_roll(asked, sheet))):
            texts = [asked, *(texts if inline else ())]
        texts = [text for text in texts if not (phrase and phrases.said_in(text, phrase.text))]
        if not texts or message.id in self._answered:
            return
        self._answered.keep(message.id, None)
        if not self._service.router.admits(message.author.id):
            await self._tell(message, cards.TOO_FAST)
        elif texts == [""]:
            private = isinstance(message.channel, discord.Thread) and message.channel.is_private()
            await self._tell(message, cards.IN_THREAD if private else cards.HINT)
        else:
            await self._roll(message, place, texts)

    async def hear_unread(self, message: discord.Message) -> None:
        """Answer a mention of the bot's role, whose words need the Message Content intent."""
        if message.guild and message.role_mentions and message.guild.self_role in message.role_mentions:
            await self._tell(message, cards.ROLE_UNREAD)

    async def _roll(self, message: discord.Message, place: Place, texts: list[str]) -> None:
        user, hints, for_npc = message.author.id, list[str](), False

        def move(play: Play) -> None:
            nonlocal for_npc
            who = play.own_or_none(None)
            for_npc = who is not None and who.npc
            if in_chat.is_roll(texts[0], who.sheet if who else None):
                hints[:] = _throw(play, texts)
            else:
                _check(play, texts[0])

        try:
            await self._service.move(place, user, move, name=message.author.display_name)
        except _UnreadError:
            await self._tell(message, cards.HINT)
        except (RuleError, StoreError) as error:
            if not for_npc:
                await self._tell(message, refusal(str(error)))
            elif not await self._service.sender.dm(user, refusal(str(error))):  # It may name the NPC.
                await self._tell(message, cards.HINT)
        else:
            if hints:
                await self._tell(message, notice(hints))

    def _mentions(self, message: discord.Message) -> list[str]:
        """List the ways to mention the bot in a message's text, where the ping of a reply is not."""
        me = self._service.bot.user.id if self._service.bot.user else 0
        role = message.guild.self_role if message.guild and "<@&" in message.content else None
        return [f"<@{me}>", f"<@!{me}>", *([role.mention] if role else [])]

    async def _tell(self, message: discord.Message, card: Card) -> None:
        key, now = (
            hash((message.channel.id, message.author.id, card.body)),
            discord.utils.utcnow().timestamp(),
        )
        if now - self._told.get(key, 0) >= QUIET_SECONDS:
            self._told.keep(key, now)
            await self._service.sender.try_to_send(message.channel.id, card)


def _throw(play: Play, texts: Sequence[str]) -> tuple[str, ...]:
    """Roll free dice on one card, and give their hints."""
    if len(texts) > MAX_INLINE:
        raise RuleError(f"One message makes at most {MAX_INLINE} rolls, so none was made. Split them up.")
    who = play.own_or_none(None)
    rolled = notation.roll_together(texts, play, who.numbers() if who else None)
    if who and who.npc and rolled.from_sheet:
        raise RuleError(_PRIVATE)
    again = texts[0] if len(texts) == 1 else rolled.expression
    free_rolls.throw(play, throw_of(rolled, again, play.actor, who), private=False)
    return rolled.hints


def _check(play: Play, text: str) -> None:
    """Make a check as `/check` does, unless the words are more likely to be talk."""
    who = play.own_or_none(None)
    sheet = who.sheet if who else Sheet()
    typed = in_chat.read_check(text, sheet)
    if typed is None:
        raise _UnreadError
    rollers = [*(c.roller for c in lookup.owned(play.table, play.actor)), Roller.of_player(play.actor)]
    if not (
        (len(typed.what) >= _SHORTEST_NAME and sheet.skill_or_stat_or_none(typed.what))
        or (who and typed.difficulty is not None and nearest(typed.what, sheet.rollable(), cutoff=80))
        or awaited(play, rollers, typed.what, typed.difficulty, None)
    ):
        raise _UnreadError
    if who and who.hidden:
        raise RuleError(_PRIVATE)
    checks.check(play, typed.what, typed.difficulty, typed.bonus)
    made = [e.check for e in play.events if isinstance(e, CheckChanged)]
    made += [check for e in play.events if isinstance(e, GroupRolled) for check in e.checks]
    if any(check.private for check in made):
        raise RuleError(_PRIVATE)

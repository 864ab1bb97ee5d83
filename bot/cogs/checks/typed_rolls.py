"""Rolls typed in chat. Everyone there reads the answer, so a roll that would be private is not made."""

from collections.abc import Sequence

import discord
from cachetools import LRUCache

from bot.cards.checks import typed_rolls as cards
from bot.cards.checks.rolls import in_spoiler
from bot.cards.common.card import Card, notice, refusal
from bot.cogs.checks.dice import throw_of
from bot.cogs.common.said import Said
from bot.formats import dice as notation
from bot.formats.dice import in_chat, markup
from bot.formats.dice.limits import MAX_INLINE
from bot.rules import checks
from bot.rules.checks import free_rolls
from bot.rules.checks.moves import awaited
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.killswitch import phrases
from bot.rules.model.character import Character
from bot.rules.model.events import CheckChanged, GroupRolled
from bot.rules.model.names import command, nearest, words
from bot.rules.model.phrase import Phrase
from bot.rules.model.questions import QuestionError
from bot.rules.model.rolls import Roller
from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import STATS
from bot.rules.model.values import RuleError, Value
from bot.runtime.service import Place, Service
from bot.store import DuplicateRequestError, StoreError

QUIET_SECONDS = 60
"""How long the bot waits before it tells someone the same thing again."""

_SHORTEST_NAME = 3
_MAX_LENGTH_DIFFERENCE = 2  # Between a mistyped name and the skill that it is taken for.
_TOO_MANY = f"One message makes at most {MAX_INLINE} rolls, so none was made. Split them up."
_UNASKED = f"Nothing was rolled. If you do mean that, use {command('check')}, which can ask you in private."
_PRIVATE = (
    "That roll would be private, and chat has no private replies, so it was not made. "
    f"Use {command('roll')} or {command('check')} for an NPC."
)


class _Typed(Value, frozen=True):
    """One roll of a message: a check, or else dice."""

    text: str
    spoiler: bool
    check: in_chat.TypedCheck | None = None


class TypedRolls:
    """Answers rolls after a mention or in `[[brackets]]`.

    The answer is not a Discord reply, since a proxy bot may delete the original message.
    """

    def __init__(self, service: Service) -> None:
        self._service = service
        self._answered: LRUCache[int, None] = LRUCache(10_000)
        self._told: LRUCache[int, float] = LRUCache(10_000)

    async def hear(self, message: Said, place: Place, *, inline: bool, phrase: Phrase | None) -> None:
        """Make the rolls in a new message. Skip any that contains its author's Kill Switch phrase."""
        asked = in_chat.after_mention(message.content, self._mentions(message))
        bracketed = in_chat.inline(message.content) if inline or asked is not None else []
        if asked is None and not bracketed:
            return
        play = await self._service.look(place, message.author.id)
        who = _roller(play, message)
        if phrase:
            bracketed = [
                text for text in bracketed[: 5 * MAX_INLINE] if not phrases.said_in(text, phrase.text)
            ]
            asked = None if asked and phrases.said_in(asked, phrase.text) else asked
        found = (_read(play, who, text, bracketed=True) for text in bracketed[: 5 * MAX_INLINE])
        rolls = [roll for roll in found if roll]
        already_read = rolls and asked and "[[" in asked
        if asked and not already_read and (roll := _read(play, who, asked, bracketed=False)):
            rolls.insert(0, roll)
        if (not rolls and asked is None) or message.id in self._answered:
            return
        self._answered[message.id] = None
        if not self._service.router.admits(message.author.id):
            await self._tell(message, cards.TOO_FAST)
        elif not rolls:
            private = isinstance(message.channel, discord.Thread) and message.channel.is_private()
            await self._tell(message, cards.IN_THREAD if private and not asked else cards.HINT)
        elif len(rolls) > MAX_INLINE:
            await self._tell(message, refusal(_TOO_MANY))
        else:
            await self._roll_all(message, place, rolls)

    async def hear_unread(self, message: discord.Message) -> None:
        """Answer a mention of the bot's role, whose words need the Message Content intent."""
        if message.guild and message.role_mentions and message.guild.self_role in message.role_mentions:
            await self._tell(Said.of(message), cards.ROLE_UNREAD)

    async def _roll_all(self, message: Said, place: Place, rolls: Sequence[_Typed]) -> None:
        """Make one move for each check, and one for all the free dice. Each counts against the flood limit.

        The first move that succeeds is stored with the message's id, so a redelivered message rolls nothing.
        """
        dice = [roll for roll in rolls if roll.check is None]
        moves = [[roll] if roll.check else dice for roll in rolls if roll.check or roll is dice[0]]
        made = False
        for index, together in enumerate(moves):
            if index and not self._service.router.admits(message.author.id):
                await self._tell(message, cards.TOO_FAST)
                return
            try:
                made |= await self._roll(message, place, together, first=not made)
            except DuplicateRequestError:
                return

    async def _roll(self, message: Said, place: Place, rolls: Sequence[_Typed], *, first: bool) -> bool:
        """Make one move, and tell whether it was made."""
        user = message.author.id
        spoiler = any(roll.spoiler for roll in rolls)
        hints: list[str] = []
        for_npc = False

        def move(play: Play) -> None:
            nonlocal for_npc
            who = _roller(play, message)
            for_npc = who is not None and who.npc
            if rolls[0].check:
                _check(play, message, rolls[0].check, spoiler=spoiler)
            else:
                hints[:] = _throw(play, who, [roll.text for roll in rolls], spoiler=spoiler)

        try:
            await self._service.move(
                place,
                user,
                move,
                name=message.author.display_name,
                message=message.id if first else None,
                held_cards=message.held_cards,
            )
        except DuplicateRequestError:
            raise
        except (RuleError, StoreError) as error:
            refused = refusal(f"{error}\n{_UNASKED}" if isinstance(error, QuestionError) else str(error))
            if not for_npc:
                await self._tell(message, in_spoiler(refused, "Not rolled: ") if spoiler else refused)
            elif not await self._service.sender.try_dm(user, refused):  # It may name the NPC.
                await self._tell(message, cards.HINT)
            return False
        if hints:
            await self._tell(message, in_spoiler(notice(hints), "Hint: ") if spoiler else notice(hints))
        return True

    def _mentions(self, message: Said) -> list[str]:
        """List the texts that mention the bot. The ping of a reply is not in the text, so does not count."""
        me = self._service.bot.user.id if self._service.bot.user else 0
        role = message.guild.self_role if message.guild and "<@&" in message.content else None
        return [f"<@{me}>", f"<@!{me}>", *([role.mention] if role else [])]

    async def _tell(self, message: Said, card: Card) -> None:
        """Post a notice, unless this user got the same one here within `QUIET_SECONDS`."""
        key = hash((message.channel.id, message.author.id, card.body))
        now = discord.utils.utcnow().timestamp()
        if now - self._told.get(key, 0) >= QUIET_SECONDS:
            self._told[key] = now
            await self._service.sender.try_to_send(message.channel.id, card)


def _roller(play: Play, message: Said) -> Character | None:
    """Give whom the words are spoken as, or else their author's usual character."""
    speaker = play.table.characters.get(message.character or 0)
    return speaker if speaker and play.controls(speaker) else play.own_or_none(None)


def _read(play: Play, who: Character | None, marked: str, *, bracketed: bool) -> _Typed | None:
    """Read dice or a check, unless the words are more likely to be talk or a wiki's link."""
    text, spoiler = markup.read_spoiler(marked)
    is_roll = in_chat.is_inline_roll if bracketed else in_chat.is_roll
    if is_roll(text, who.sheet if who else None):
        return _Typed(text, spoiler)
    check = in_chat.read_check(text, who.sheet if who else Sheet())
    return _Typed(text, spoiler, check) if check and _names_a_check(play, who, check, bracketed) else None


def _names_a_check(play: Play, who: Character | None, check: in_chat.TypedCheck, bracketed: bool) -> bool:
    """Tell whether text is meant as a check. In brackets whole words must match, as `[[Mel]]` is a link."""
    sheet = who.sheet if who else Sheet()
    has_difficulty = check.difficulty is not None
    known = sheet.skill_or_stat_or_none(check.what)
    if known and bracketed and not has_difficulty:
        typed = words(check.what)
        return any(words(name)[: len(typed)] == typed for name in (known, STATS.get(known, known)))
    if known and len(check.what) >= _SHORTEST_NAME:
        return True
    guess = nearest(check.what, sheet.rollable(), cutoff=80) if who and has_difficulty else None
    if guess and (not bracketed or abs(len(guess) - len(check.what)) <= _MAX_LENGTH_DIFFERENCE):
        return True
    rollers = [*(c.roller for c in lookup.owned(play.table, play.actor)), Roller.of_player(play.actor)]
    return awaited(play, rollers, check.what, check.difficulty, None) is not None


def _throw(play: Play, who: Character | None, texts: Sequence[str], *, spoiler: bool) -> tuple[str, ...]:
    """Roll free dice on one card, and give their hints."""
    rolled = notation.roll_together(texts, play, who.numbers() if who else None)
    if who and who.npc and rolled.from_sheet:
        raise RuleError(_PRIVATE)
    again = texts[0] if len(texts) == 1 else rolled.expression
    free_rolls.throw(play, throw_of(rolled, again, play.actor, who, spoiler=spoiler), private=False)
    return rolled.hints


def _check(play: Play, message: Said, typed: in_chat.TypedCheck, *, spoiler: bool) -> None:
    """Make a check as `/check` does, unless it would be private."""
    who = _roller(play, message)
    if who and who.hidden:
        raise RuleError(_PRIVATE)
    checks.check(
        play, typed.what, typed.difficulty, typed.bonus, character=message.character, spoiler=spoiler
    )
    made = [e.check for e in play.events if isinstance(e, CheckChanged)]
    made += [check for e in play.events if isinstance(e, GroupRolled) for check in e.checks]
    if any(check.private for check in made):
        raise RuleError(_PRIVATE)

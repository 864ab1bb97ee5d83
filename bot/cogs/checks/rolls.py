"""Checks: making one, asking for one, helping with one, and knowing the odds."""

import asyncio

from discord import Interaction, User
from discord.app_commands import Range

from bot.cards.checks import odds, preparing
from bot.cards.checks import rolls as cards
from bot.cards.checks.views import checks as check_view
from bot.cards.checks.views import odds as odds_view
from bot.cards.checks.views import preparing as preparing_view
from bot.cards.common.actions import Action, named
from bot.cards.common.card import Card
from bot.cards.common.choosing import choice
from bot.cards.common.option import Option
from bot.cogs.common.options import (
    Anyone,
    AnySkill,
    Difficulty,
    Mind,
    Modifier,
    Own,
    Party,
    Skill,
    Stat,
    Using,
)
from bot.cogs.common.page_options import CluePage
from bot.rules import checks
from bot.rules.checks import assists, free_rolls, lifecycle
from bot.rules.engine.play import Play
from bot.rules.story.clues import for_ask
from bot.runtime.cog import GameCog, pressed, slash
from bot.runtime.responder import Responder


class Checks(GameCog):
    """`/check`, `/ask`, `/assist`, `/reveal` and `/odds`."""

    @slash("check", stat="Roll the skill with this stat instead of its usual one")
    async def check(
        self,
        interaction: Interaction,
        what: Skill,
        difficulty: Difficulty | None = None,
        bonus: Modifier = 0,
        stress: bool | None = None,
        stat: Stat | None = None,
        mind: Mind | None = None,
        character: Own | None = None,
        private: bool = False,
        using: Using | None = None,
        reason: str | None = None,
        blind: bool = False,
    ) -> None:
        """Roll a skill or a stat."""
        Responder.of(interaction).needs_sheet = True
        await self.play(
            interaction,
            checks.check,
            what,
            difficulty,
            bonus,
            stress,
            stat,
            mind,
            character,
            private,
            using,
            reason,
            blind,
        )

    @slash(
        "ask",
        what="A skill or a stat, or a choice such as: Tracking or Investigation",
        needs="The successes that one roll needs",
        goal="For a long task: they roll again until the successes add up to this",
        who="Characters or @players, split by commas; by default everyone",
        secret="Hide the difficulty and who succeeded, until you tap Reveal",
        reaction="Call it a Reaction Roll",
        clues="A page of the journal whose lines start 1+, 3+, Critical or Fail",
    )
    async def ask(
        self,
        interaction: Interaction,
        what: AnySkill,
        difficulty: Difficulty,
        who: Party | None = None,
        stress: bool | None = None,
        secret: bool = False,
        reaction: bool = False,
        using: Using | None = None,
        needs: Range[int, 1, 20] = 1,
        goal: Range[int, 1, 999] | None = None,
        reason: str | None = None,
        clues: CluePage | None = None,
    ) -> None:
        """GM: post a check that players roll with one tap."""
        outsiders = await self.service.outsiders(interaction)

        def ask(play: Play) -> None:
            page = for_ask(play, clues)
            checks.ask(
                play,
                what,
                difficulty,
                who,
                stress,
                secret,
                reaction,
                using,
                needs,
                goal,
                reason,
                outsiders,
                page,
            )

        await self.play(interaction, ask)

    @slash(
        "assist",
        player="Whom you help",
        what="The skill that you help with; by default the one they roll",
        withdraw="Take your help back, or decline theirs",
    )
    async def assist(
        self,
        interaction: Interaction,
        player: User,
        what: Skill | None = None,
        character: Own | None = None,
        withdraw: bool = False,
    ) -> None:
        """Help with a player's next check."""
        if withdraw:
            await self.play(interaction, assists.withdraw, player.id)
        else:
            await self.play(interaction, assists.assist, player.id, what, character)

    @slash("reveal")
    async def reveal(self, interaction: Interaction) -> None:
        """Show the table a private roll of yours, or as GM a secret check or a blind roll."""
        await self.play(interaction, free_rolls.reveal)

    @slash("odds", difficulty="The number to reach; leave it out for a chart")
    async def odds(
        self,
        interaction: Interaction,
        what: Skill,
        difficulty: Difficulty | None = None,
        bonus: Modifier = 0,
        stress: bool | None = None,
        character: Anyone | None = None,
        using: Using | None = None,
    ) -> None:
        """See the exact chances of a check, privately."""
        Responder.of(interaction).needs_sheet = True
        play = await self.look(interaction)
        view = await asyncio.to_thread(
            odds_view.view, play, what, difficulty, bonus, stress, character, using
        )
        await self.show(interaction, await asyncio.to_thread(odds.card, view))

    @pressed(Action.ROLL)
    async def roll_pressed(self, interaction: Interaction, check: int, seat: int) -> None:
        """Roll on a shared check. A `seat` of 0 is the caller's."""
        play = await self.look(interaction)
        question = None if seat else _for_whom(play, check, Action.ROLL(check))
        if question:
            await self.show(interaction, question)
        else:
            await self.play(interaction, checks.answer, check, seat or None)

    @pressed(Action.PREPARE)
    async def prepare_pressed(
        self, interaction: Interaction, check: int, seat: int, picked: str, kept: str, value: str
    ) -> None:
        """Show the card for adding traits and a bonus to a roll.

        `picked` names the drop-down that was used, and `value` is what was picked in it. `kept` is the
        earlier choice of the other drop-down.
        """
        play = await self.look(interaction)
        if picked == "seat":
            seat = int(value)
        elif not seat and (question := _for_whom(play, check, Action.PREPARE(check, 0, "seat", ""))):
            await self.show(interaction, question)
            return
        bonus = "0"
        keys = ""
        if picked == "bonus":
            bonus = value
            keys = kept
        elif picked == "traits":
            bonus = kept
            keys = value
        view = preparing_view.view(play, check, seat, int(bonus), _traits(play, check, seat, keys))
        await self.show(interaction, preparing.card(view))

    @pressed(Action.ROLL_WITH)
    async def roll_with_pressed(
        self, interaction: Interaction, check: int, seat: int, bonus: int, keys: str
    ) -> None:
        """Roll with the bonus and the traits that were chosen."""
        await self.play(
            interaction,
            lambda play: checks.answer(play, check, seat, bonus, _traits(play, check, seat, keys)),
        )

    @pressed(Action.ASSIST)
    async def assist_pressed(self, interaction: Interaction, check: int, player: int) -> None:
        """Help someone on an asked check, and ask whom only if there is a choice."""
        if not player:
            seats = assists.helpable(await self.look(interaction), check)
            options = {
                seat.who.player: Option(seat.who.name, id=seat.who.player or 0) for seat in reversed(seats)
            }
            if len(options) > 1:
                await self.show(
                    interaction, choice("Help whom?", Action.ASSIST(check), list(options.values())[::-1])
                )
                return
            player = seats[0].who.player or 0
        await self.play(interaction, assists.assist_on_card, check, player)

    @pressed(Action.PEEK)
    async def peek_pressed(self, interaction: Interaction, check: int) -> None:
        """Show a GM a secret check as it stands."""
        play = await self.look(interaction)
        play.require_gm("see a secret check")
        await self.show(
            interaction,
            cards.peek(check_view.view(play.table, lifecycle.open_check(play, check), play.viewer)),
        )

    @pressed(Action.REVEAL)
    async def reveal_pressed(self, interaction: Interaction, key: int) -> None:
        await self.play(interaction, free_rolls.reveal, key)


def _for_whom(play: Play, check: int, custom_id: str) -> Card | None:
    """Give the card that asks a GM whom they are rolling for, unless the roll is their own or an NPC's."""
    seats = checks.rollable(play, lifecycle.open_check(play, check))
    if not seats or seats[0].who.player in (play.actor, None):
        return None
    return choice("Roll for whom?", custom_id, [Option(each.who.name, id=each.id) for each in seats])


def _traits(play: Play, check: int, seat: int, keys: str) -> list[str]:
    """Give the names of the traits whose keys a button carries."""
    _, due = checks.due(play, check, seat or None)
    who = play.table.characters.get(due.who.character or 0)
    names = [trait.name for trait in who.sheet.other_traits] if who else []
    return [named(names, key) for key in keys.split(",") if key]

"""Rests, and the buttons for saves, Recover, first aid, Fortitude and death's door."""

from typing import Literal

from discord import Interaction

from bot.cards.combat.button_ids import ActingArgument
from bot.cards.common.actions import Action, picked_ids
from bot.cards.common.choosing import choice
from bot.cards.common.option import Option
from bot.cards.health import harm as cards
from bot.cogs.common.options import OwnTargets
from bot.rules.checks import saves
from bot.rules.combat import care, rests, turn_taking
from bot.rules.engine.play import Play
from bot.rules.health import dying
from bot.rules.killswitch import phrases
from bot.rules.model.character import Character
from bot.rules.model.names import command
from bot.rules.model.values import RuleError
from bot.runtime.cog import GameCog, pressed, slash


class Recovery(GameCog):
    """`/rest`, and the buttons that stand for `/act save`, `recover`, `aid` and `fortitude`."""

    @slash(
        "rest",
        length="The game allows two short rests and one long rest a day",
        who="By default the party and its companions",
    )
    async def rest(
        self, interaction: Interaction, length: Literal["short", "long"], who: OwnTargets | None = None
    ) -> None:
        """GM: let the party rest, and heal."""
        await self.play(interaction, rests.rest, length == "long", who)

    @pressed(Action.REST)
    async def rest_pressed(self, interaction: Interaction, offer: int, length: str) -> None:
        await self.play(interaction, rests.rest, length == "long", None, offer)

    @pressed(Action.REST_TOO)
    async def rest_too_pressed(self, interaction: Interaction, offer: int, length: str, whom: str) -> None:
        await self.play(interaction, rests.rest, length == "long", picked_ids(whom), offer)

    @pressed(Action.SAVE)
    async def save_pressed(self, interaction: Interaction, turn: int, who: int, stake: str) -> None:
        """Roll the save that the turn card shows."""

        def save(play: Play) -> None:
            turn_taking.require_turn(play, turn)
            saves.roll(play, who, stake)

        await self.play(interaction, save)

    @pressed(Action.RECOVER)
    async def recover_pressed(
        self, interaction: Interaction, turn: int, who: ActingArgument, condition: str
    ) -> None:
        def recover(play: Play) -> None:
            turn_taking.acting(play, turn, who)
            care.recover(play, condition, who)

        await self.play(interaction, recover)

    @pressed(Action.AID)
    async def aid_pressed(self, interaction: Interaction, turn: int, who: int, patient: int) -> None:
        """Give first aid, and ask to whom only if there is a choice. After an encounter there is no turn."""

        def carer(play: Play) -> Character:
            return turn_taking.acting(play, turn, who) if turn else play.own(None)

        if not patient:
            play = await self.look(interaction)
            found = care.patients(play.table, play.table.encounters.get(play.channel), carer(play))
            if not found:
                raise RuleError(
                    f"Nobody within reach needs first aid now. For someone else, use {command('act aid')}."
                )
            if len(found) > 1:
                offered = [Option(c.name, id=c.id) for c in found]
                await self.show(interaction, choice("First aid for whom?", Action.AID(turn, who), offered))
                return
            patient = found[0].id
        await self.play(interaction, lambda play: care.aid(play, patient, carer(play).id))

    @pressed(Action.FORTITUDE)
    async def fortitude_pressed(self, interaction: Interaction, who: int, amount: int) -> None:
        """Offer the amounts, or move the one that was picked."""
        if amount:
            await self.play(interaction, dying.fortitude, amount, who)
            return
        play = await self.look(interaction)
        hurt = play.own(who)
        await self.show(interaction, cards.fortitude(hurt, dying.movable(play, hurt)))

    @pressed(Action.FATE)
    async def fate_pressed(self, interaction: Interaction, who: int, answer: str) -> None:
        """Ask a player in private whether their character dies, or take their answer."""
        if answer == "ask":
            play = await self.look(interaction)
            character = dying.at_the_door(play, who)
            has_phrase = phrases.armed(play.table, play.actor) is not None
            await self.show(interaction, cards.consent(character, has_phrase=has_phrase))
        else:
            await self.play(interaction, dying.answer, who, answer == "dies")

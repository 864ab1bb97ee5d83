"""The commands for the actions of a turn, other than checks and attacks."""

from typing import Literal

from discord import Interaction
from discord.app_commands import Group, Range

from bot.cards.combat import menus
from bot.cards.common.actions import Action
from bot.cogs.common.options import (
    AbilityName,
    Anyone,
    Difficulty,
    Initiative,
    Mind,
    MinorAction,
    Other,
    Own,
    Stowed,
    Targets,
    Unloaded,
    Using,
    Vehicle,
)
from bot.rules.checks import saves
from bot.rules.combat import abilities, actions, care, movement, queueing, stances, vehicles
from bot.rules.gear import readying
from bot.rules.health import dying
from bot.runtime.cog import GameCog, offering, pressed, slash


class Act(GameCog):
    """`/act`."""

    act = Group(name="act", description="The actions of a turn")

    @slash("unqueue", act, discreet=True)
    async def unqueue(self, interaction: Interaction, character: Own | None = None) -> None:
        """Take back the attack that you queued."""
        await self.play(interaction, queueing.cancel, character)

    @pressed(Action.UNQUEUE)
    async def unqueue_pressed(self, interaction: Interaction, character: int) -> None:
        await self.play(interaction, queueing.cancel, character)

    @slash("move", act, target="Whom you move toward or away from", direction="Which way")
    async def move(
        self,
        interaction: Interaction,
        target: Other,
        direction: Literal["toward", "away"],
        character: Own | None = None,
    ) -> None:
        """Move one step. A second step uses your action."""
        await self.play(interaction, movement.move, target, direction == "toward", character)

    @slash(
        "defend",
        act,
        against="The one opponent",
        anyway="Do not warn me if it would end before they can attack",
    )
    async def defend(
        self, interaction: Interaction, against: Other, character: Own | None = None, anyway: bool = False
    ) -> None:
        """Raise your Physical Defense against one opponent's melee and unarmed attacks."""
        try:
            await self.play(interaction, stances.defend, against, character, anyway)
        except stances.UnusedDefenceError as asked:
            await self.show(interaction, menus.defend_anyway(asked))

    @slash("cover", act, bonus="GM only: what the cover adds, instead of 4")
    async def cover(
        self, interaction: Interaction, bonus: Range[int, 0, 999] | None = None, character: Own | None = None
    ) -> None:
        """Take cover: +4 Physical Defense, or +2 in a round when you attack."""
        await self.play(interaction, stances.take_cover, bonus, character)

    @slash("expose", act)
    async def expose(self, interaction: Interaction, character: Own | None = None) -> None:
        """Lean out of cover: it counts half this round."""
        await self.play(interaction, stances.expose, character)

    @slash("dodge", act, range="Where the shots come from")
    async def dodge(
        self,
        interaction: Interaction,
        range: Literal["short", "medium", "long"],  # noqa: A002
        character: Own | None = None,
    ) -> None:
        """Add your Athletics to your Physical Defense against shots from one range."""
        await self.play(interaction, stances.dodge, range.capitalize(), character)

    @slash("delay", act, until="The condition, such as: the door opens")
    async def delay(self, interaction: Interaction, until: str, character: Own | None = None) -> None:
        """Hold your action until something happens."""
        await self.play(interaction, actions.delay, until, character)

    @slash("trigger", act)
    async def trigger(self, interaction: Interaction, character: Own | None = None) -> None:
        """Take the action that you held, now."""
        await self.play(interaction, actions.trigger, character)

    @slash("initiative", act, to="From 1 up to AGI + PER + CHA; the highest acts first")
    async def initiative(
        self, interaction: Interaction, to: Initiative, character: Own | None = None
    ) -> None:
        """Change your initiative, from the next round."""
        await self.play(interaction, actions.change_initiative, to, character)

    @slash(
        "ability",
        act,
        name="One on your sheet; any other name just uses your action",
        target="Whom it is for, split by commas; by default yourself",
        difficulty="How hard its roll is; if it has none, how hard it is to resist",
    )
    async def ability(
        self,
        interaction: Interaction,
        name: AbilityName,
        target: Targets | None = None,
        difficulty: Difficulty | None = None,
        mind: Mind | None = None,
        character: Own | None = None,
        using: Using | None = None,
    ) -> None:
        """Use an ability: pay for it, roll it, and apply it."""
        await self.play(interaction, abilities.activate, name, character, target, difficulty, mind, using)

    @slash("reload", act, weapon="By default the one that needs it most")
    async def reload(
        self, interaction: Interaction, weapon: Unloaded | None = None, character: Own | None = None
    ) -> None:
        """Reload a weapon. It does not use your action."""
        await self.play(interaction, readying.reload, weapon, character)

    @slash("draw", act, weapon="One that is stowed")
    async def draw(self, interaction: Interaction, weapon: Stowed, character: Own | None = None) -> None:
        """Draw a weapon. It does not use your action."""
        await self.play(interaction, readying.draw, weapon, character)

    @slash("save", act)
    async def save(
        self, interaction: Interaction, mind: Mind | None = None, character: Own | None = None
    ) -> None:
        """Roll the save that your turn began with."""
        await self.play(interaction, saves.roll, character, None, mind)

    @offering(condition=care.CURABLE)
    @slash("recover", act, condition="By default Burning before Panic")
    async def recover(
        self,
        interaction: Interaction,
        condition: str | None = None,
        mind: Mind | None = None,
        character: Own | None = None,
    ) -> None:
        """Try to end your Burning, which uses your action, or your Panic, which does not."""
        await self.play(interaction, care.recover, condition, character, mind)

    @slash("aid", act, target="Who is Bleeding or dying, at Short range")
    async def aid(
        self, interaction: Interaction, target: Anyone, mind: Mind | None = None, character: Own | None = None
    ) -> None:
        """Give first aid. It uses your action."""
        await self.play(interaction, care.aid, target, character, mind)

    @slash("fortitude", act, amount="How much of the Body damage that you have just taken")
    async def fortitude(
        self, interaction: Interaction, amount: Range[int, 1, 9999], character: Own | None = None
    ) -> None:
        """Move Body damage to Soul, before the next turn begins. It needs the house rule dying."""
        await self.play(interaction, dying.fortitude, amount, character)

    @slash("other", act, action="Reload, speak, or anything as small")
    async def other(
        self, interaction: Interaction, action: MinorAction, character: Own | None = None
    ) -> None:
        """Do something quick, which does not use your action."""
        await self.play(interaction, actions.other, action, character)

    @slash("board", act, vehicle="The first aboard is its pilot")
    async def board(self, interaction: Interaction, vehicle: Vehicle, character: Own | None = None) -> None:
        """Get aboard a vehicle."""
        await self.play(interaction, vehicles.board, vehicle, character)

    @slash("leave", act)
    async def leave(self, interaction: Interaction, character: Own | None = None) -> None:
        """Get off your vehicle, or step out of cover."""
        await self.play(interaction, vehicles.leave, character)

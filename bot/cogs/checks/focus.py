"""Focus: in d100 it cancels an automatic failure, and in d12 it spends Mind to move the dice."""

from discord import Interaction, User

from bot.cards.checks import paused_dice
from bot.cards.checks.views import checks as check_view
from bot.cards.common.actions import Action
from bot.cogs.common.options import Mind
from bot.rules.checks import focus, lifecycle
from bot.rules.engine.play import Play
from bot.rules.model.table import Offers
from bot.runtime.cog import GameCog, pressed, slash


class Focus(GameCog):
    """`/focus`, and the buttons of a failed or paused roll."""

    @slash(
        "focus",
        player="Lend it to this player; a GM settles this player's roll",
        mind="Settle a paused roll with up to this much Mind; 0 keeps the dice (d12)",
        dice="Settle a paused roll by hand, such as: 7>9, 11>12 (d12)",
        offers="When your rolls pause: always, only if Mind could change the result, or never (d12)",
    )
    async def focus(
        self,
        interaction: Interaction,
        player: User | None = None,
        mind: Mind | None = None,
        dice: str | None = None,
        offers: Offers | None = None,
    ) -> None:
        """Cancel an automatic failure, or in d12 move the dice of a paused roll."""

        def move(play: Play) -> None:
            if offers:
                focus.choose_offers(play, offers)
            if not offers or player or mind is not None or dice is not None:
                focus.focus(play, player.id if player else None, mind, dice)

        await self.play(interaction, move)

    @pressed(Action.FOCUS)
    async def focus_pressed(self, interaction: Interaction, _check: int, seat: int) -> None:
        """Spend or lend Focus on this roll."""
        await self.play(interaction, focus.rescue, seat)

    @pressed(Action.SETTLE)
    async def settle_pressed(self, interaction: Interaction, _check: int, seat: int, mind: int) -> None:
        """Take one of a paused roll's offers."""
        await self.play(interaction, focus.settle, seat, mind)

    @pressed(Action.DICE)
    async def dice_pressed(self, interaction: Interaction, check: int, seat: int) -> None:
        """Bring back the offers for one's paused roll on a shared card."""
        play = await self.look(interaction)
        card = lifecycle.open_check(play, check)
        view = check_view.view(play.table, card, play.viewer)
        await self.show(interaction, paused_dice.card(check, view.seats[focus.paused_seat(play, card, seat)]))

    @pressed(Action.OFFERS)
    async def offers_pressed(self, interaction: Interaction, check: int, seat: int) -> None:
        """Show every offer for a paused roll."""
        play = await self.look(interaction)
        card, own, _ = focus.paused_roll(play, seat)
        view = check_view.seat_view(play.table, card, own, play.viewer)
        offers = play.table.offers.get(play.actor)
        is_own = own.who.player == play.actor
        await self.show(interaction, paused_dice.everything(check, view, offers, is_own=is_own))

    @pressed(Action.PAUSES, keeps=True)
    async def pauses_picked(self, interaction: Interaction, offers: Offers) -> None:
        """Save the caller's choice of when their rolls pause."""
        await self.play(interaction, focus.choose_offers, offers)

    @pressed(Action.BY_HAND)
    async def by_hand_pressed(self, interaction: Interaction, check: int, seat: int) -> None:
        """Open the form for moving dice by hand."""
        play = await self.look(interaction)
        card, own, _ = focus.paused_roll(play, seat)
        await self.show(
            interaction, paused_dice.by_hand(check, check_view.seat_view(play.table, card, own, play.viewer))
        )

    @pressed(Action.MOVED)
    async def moved(self, interaction: Interaction, _check: int, seat: int, typed: str) -> None:
        """Settle a paused roll as it was moved by hand."""
        await self.play(interaction, focus.settle, seat, None, typed)

"""A player's Gear and Stash pages."""

from collections.abc import Callable
from functools import partial

from discord import Interaction

from bot.cards.common.actions import Action
from bot.cards.common.forms import Answers
from bot.cards.panels import player_gear, things, who
from bot.cards.panels import stash as stash_page
from bot.cards.panels.views import gear
from bot.cogs.panels.base import PanelCog
from bot.formats import sheets
from bot.rules.combat import abilities
from bot.rules.engine.play import Play
from bot.rules.gear import giving, readying, stash
from bot.runtime.cog import pressed, submitted

_MOVES: dict[str, Callable[..., None]] = {
    "use": abilities.use_item,
    "equip": readying.equip,
    "stow": partial(readying.equip, on=False),
    "reload": readying.reload,
}


class PlayerGear(PanelCog):
    """Using, readying and handing over gear. Each id starts with the character, where 0 is the caller's."""

    @pressed(Action.PLAYER_GEAR)
    async def gear_pressed(self, interaction: Interaction, character: int) -> None:
        await self.gear_turned(interaction, character, 0)

    @pressed(Action.GEAR_PAGE)
    async def gear_turned(self, interaction: Interaction, character: int, number: int) -> None:
        await self.open(interaction, lambda play: player_gear.page(play, character, number))

    @pressed(Action.GEAR_THING)
    async def thing_pressed(self, interaction: Interaction, character: int, key: str) -> None:
        await self.open(interaction, lambda play: player_gear.one_thing(play, character, key))

    @pressed(Action.GEAR_DO)
    async def do_pressed(self, interaction: Interaction, character: int, verb: str, key: str) -> None:
        await self._with(interaction, character, key, partial(_MOVES[verb], character=character))

    @pressed(Action.GEAR_USE_ON)
    async def use_on_pressed(self, interaction: Interaction, character: int, key: str) -> None:
        await self.open(interaction, lambda play: player_gear.use_form(play, character, key))

    @submitted(Action.GEAR_USE_ON)
    async def use_on_submitted(
        self, interaction: Interaction, character: int, key: str, answers: Answers
    ) -> None:
        def use(play: Play, name: str) -> None:
            abilities.use_item(play, name, character, who.chosen(play, answers, player_gear.ON))

        await self._with(interaction, character, key, use)

    @pressed(Action.GEAR_GIVE)
    async def give_pressed(self, interaction: Interaction, character: int, key: str) -> None:
        await self.open(interaction, lambda play: player_gear.give_form(play, character, key))

    @submitted(Action.GEAR_GIVE)
    async def give_submitted(
        self, interaction: Interaction, character: int, key: str, answers: Answers
    ) -> None:
        def give(play: Play, name: str) -> None:
            taker = who.one(play, answers, player_gear.TO)
            giving.give(play, name, taker, things.how_many(answers), character, sheets.validate)

        await self._with(interaction, character, key, give)

    @pressed(Action.STASH)
    async def stash_pressed(self, interaction: Interaction, character: int) -> None:
        await self.stash_turned(interaction, character, 0)

    @pressed(Action.STASH_PAGE)
    async def stash_turned(self, interaction: Interaction, character: int, number: int) -> None:
        await self.open(interaction, lambda play: stash_page.page(play, character, number))

    @pressed(Action.STASH_PICK)
    async def pile_picked(self, interaction: Interaction, character: int, key: str) -> None:
        """Take something at once if there is only one, and else ask how many."""
        play = await self.look(interaction)
        if things.pile_with(gear.stashed(play), key).number == 1:
            await self.take_submitted(interaction, character, key, Answers({}))
        else:
            await self.take_pressed(interaction, character, key)

    @pressed(Action.STASH_TAKE)
    async def take_pressed(self, interaction: Interaction, character: int, key: str) -> None:
        await self.open(interaction, lambda play: stash_page.take_form(play, character, key))

    @submitted(Action.STASH_TAKE)
    async def take_submitted(
        self, interaction: Interaction, character: int, key: str, answers: Answers
    ) -> None:
        def take(play: Play) -> None:
            label = things.pile_with(gear.stashed(play), key).name
            stash.take(play, label, play.own(character).id, things.how_many(answers), sheets.validate)

        await self.act(interaction, take, lambda play: stash_page.page(play, character))

    @pressed(Action.STASH_PUT)
    async def put_pressed(self, interaction: Interaction, character: int, key: str) -> None:
        await self.open(interaction, lambda play: stash_page.put_form(play, character, key))

    @submitted(Action.STASH_PUT)
    async def put_submitted(
        self, interaction: Interaction, character: int, _key: str, answers: Answers
    ) -> None:
        def put(play: Play) -> None:
            carried = [thing.name for thing in gear.carried(play, play.own(character))]
            name = answers.one_of(stash_page.WHAT, carried)
            stash.put(play, name, things.how_many(answers), character)

        await self.act(interaction, put, lambda play: stash_page.page(play, character))

    async def _with(
        self, interaction: Interaction, character: int, key: str, move: Callable[[Play, str], None]
    ) -> None:
        """Make a move with the name of the thing that was pressed, and go back to the list."""
        await self.act(
            interaction,
            lambda play: move(play, player_gear.find(play, character, key).name),
            lambda play: player_gear.page(play, character),
        )

"""Showing, giving and removing a character's portrait."""

from discord import Attachment, Interaction

from bot.cards.characters import portraits as cards
from bot.cards.common.actions import Action
from bot.cards.common.card import Card
from bot.cards.common.forms import Answers
from bot.cogs.common import uploads
from bot.cogs.common.moves import play_and_show
from bot.rules.story import portraits
from bot.runtime.cog import GameCog, pressed, submitted


class Portraits(GameCog):
    """The buttons and the form of a portrait. `/character portrait` is in `character.py`."""

    @pressed(Action.VOICE)
    async def page_pressed(self, interaction: Interaction, character: int) -> None:
        await self.show(interaction, cards.speaking(await self.look_with_story(interaction), character))

    @pressed(Action.PORTRAIT)
    async def set_pressed(self, interaction: Interaction, character: int) -> None:
        await self.show(interaction, cards.form(await self.look(interaction), character))

    @submitted(Action.PORTRAIT)
    async def set_submitted(self, interaction: Interaction, character: int, answers: Answers) -> None:
        whose = character or next(iter(answers.picked(cards.WHOSE)), None)
        await show_or_give(self, interaction, uploads.in_form(interaction), whose)

    @pressed(Action.REMOVE_PORTRAIT)
    async def remove_pressed(self, interaction: Interaction, key: str) -> None:
        await play_and_show(
            self,
            interaction,
            lambda play: portraits.remove(play, key),
            private_card=lambda _: Card("The portrait is removed."),
        )


async def show_or_give(
    cog: GameCog, interaction: Interaction, picture: Attachment | None, character: str | int | None
) -> None:
    play = await cog.look_with_story(interaction)
    with uploads.refusing_questions(picture, "Pick the name from the list, and attach the picture again."):
        subject = portraits.subject(play, character)  # Any refusal comes before the download.
    if picture is None:
        await cog.show(interaction, cards.card(play, subject))
        return
    data = await uploads.picture(picture)
    await play_and_show(
        cog,
        interaction,
        lambda play: portraits.give(play, character, data),
        finish=lambda shown: shown.private.append(cards.card(shown.play, subject)),
    )

"""The buttons of a portrait's card, and the panels' way to it."""

from discord import Attachment, Interaction

from bot.cards.characters import portraits as cards
from bot.cards.common.actions import Action
from bot.cards.common.card import Card
from bot.cards.common.forms import Answers
from bot.cogs.common import uploads
from bot.rules.model.questions import QuestionError
from bot.rules.model.values import RuleError
from bot.rules.story import portraits
from bot.runtime import internals
from bot.runtime.cog import GameCog, pressed, submitted
from bot.runtime.responder import Responder


class Portraits(GameCog):
    """`/character portrait` itself is with the rest of its group."""

    @pressed(Action.VOICE)
    async def page_pressed(self, interaction: Interaction, character: int) -> None:
        await self.show(interaction, cards.speaking(await self.look_with_story(interaction), character))

    @pressed(Action.PORTRAIT)
    async def set_pressed(self, interaction: Interaction, character: int) -> None:
        await self.show(interaction, cards.form(await self.look(interaction), character))

    @submitted(Action.PORTRAIT)
    async def set_submitted(self, interaction: Interaction, character: int, answers: Answers) -> None:
        whose = character or next(iter(answers.picked(cards.WHOSE)), None)
        await show_or_give(self, interaction, next(iter(internals.uploaded(interaction)), None), whose)

    @pressed(Action.REMOVE_PORTRAIT)
    async def remove_pressed(self, interaction: Interaction, key: str) -> None:
        await self.service.move(
            await self.service.place_of(interaction),
            interaction.user.id,
            lambda play: portraits.remove(play, key),
            Responder.of(interaction),
            private_card=lambda _: Card("The portrait is removed."),
        )


async def show_or_give(
    cog: GameCog, interaction: Interaction, picture: Attachment | None, character: str | int | None
) -> None:
    play = await cog.look_with_story(interaction)
    try:
        subject = portraits.subject(play, character)  # Any refusal comes before the download.
    except QuestionError as question:
        if picture is None:
            raise
        raise RuleError(f"{question} Pick the name from the list, and attach the picture again.") from None
    if picture is None:
        await cog.show(interaction, cards.card(play, subject))
        return
    data = await uploads.picture(picture)
    await cog.service.move(
        await cog.service.place_of(interaction),
        play.actor,
        lambda play: portraits.give(play, character, data),
        Responder.of(interaction),
        finish=lambda shown: shown.private.append(cards.card(shown.play, subject)),
    )

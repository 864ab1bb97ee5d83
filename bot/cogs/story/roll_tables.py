"""Rolling on a page as a table."""

from discord import Interaction

from bot.cards.common.actions import Action
from bot.cards.common.presentation import Presentation
from bot.cards.story import roll_tables as cards
from bot.cogs.common.moves import play_and_show
from bot.formats import roll_tables
from bot.rules.engine.play import Play
from bot.rules.model.names import fold, quote
from bot.rules.model.story import Page
from bot.rules.model.values import RuleError
from bot.rules.story import pages
from bot.runtime import wire
from bot.runtime.cog import GameCog, pressed


async def roll(cog: GameCog, interaction: Interaction, ref: pages.Ref, bonus: int) -> None:
    """Post the result if everyone may read each page that it came from, or else show it to the caller."""
    results: list[roll_tables.Drawn] = []

    def draw(play: Play) -> None:
        page = pages.find(play, ref)
        if not pages.reads_whole(page, play.viewer):
            raise RuleError(
                f"You can roll only on a page that you may read whole. Ask the {play.ruleset.gm}."
            )
        results.append(roll_tables.roll(page, play, bonus, lambda title: _named(play, page, title)))

    def show(shown: Presentation) -> None:
        drawn = results[-1]
        if all(page.public for page in drawn.pages):
            shown.show(cards.public(drawn))
        else:
            shown.private.append(cards.private(drawn, bonus))

    await play_and_show(cog, interaction, draw, finish=show)


def _named(play: Play, rolled: Page, title: str) -> Page:
    """Find the table that a result names, among those that the caller may read.

    Of several with that title, one by the author of the `rolled` page comes first.
    """
    readable = (page for page in play.story.pages.values() if pages.reads_whole(page, play.viewer))
    namesakes = [page for page in readable if fold(page.title) == fold(title)]
    if not namesakes:
        raise RuleError(f"A result names {quote(title)}, which is neither dice nor a page that you can read.")
    return min(namesakes, key=lambda page: (page.author != rolled.author, page.id))


class RollTables(GameCog):
    """The buttons that roll on a page, and show the result."""

    @pressed(Action.ROLL_PAGE, keeps=True)
    async def roll_pressed(self, interaction: Interaction, page: int, bonus: int) -> None:
        await roll(self, interaction, page, bonus)

    @pressed(Action.SHOW_RESULT)
    async def show_pressed(self, interaction: Interaction, page: int) -> None:
        """Post a private result, without its page's title."""
        await play_and_show(
            self,
            interaction,
            lambda play: pages.find(play, page),
            public_card=lambda _: cards.shown(wire.kept(interaction.message)),
        )

"""Add, on `/player`: a talent, an augmentation, an item, a weapon or an ability, made from menus."""

from discord import Interaction

from bot.cards.common.actions import Action
from bot.cards.common.forms import Answers
from bot.cards.common.presentation import Presentation
from bot.cards.panels import adding as cards
from bot.cards.panels.entry_parts import Entry
from bot.cogs.common.moves import play_and_show
from bot.cogs.panels.base import PanelCog
from bot.formats import entries
from bot.rules.campaign import editing
from bot.rules.engine.play import Play
from bot.rules.model.abilities import Ability
from bot.rules.model.sheet import Profile, Sheet, Weapon
from bot.runtime.cog import pressed, submitted


class Adding(PanelCog):
    """Each form is one edit of the sheet, as `/character set` would make it."""

    @pressed(Action.PLAYER_ADD)
    async def add_pressed(self, interaction: Interaction, character: int) -> None:
        await self.open(interaction, lambda play: cards.kinds(play.own(character)))

    @pressed(Action.PLAYER_ENTRY)
    async def entry_pressed(self, interaction: Interaction, character: int, subject: str) -> None:
        await self.open(
            interaction, lambda play: cards.entry_page(play.own(character), subject, play.ruleset)
        )

    @pressed(Action.PLAYER_PART)
    async def part_pressed(
        self, interaction: Interaction, character: int, subject: str, part: str, page: int
    ) -> None:
        await self.open(interaction, lambda play: cards.options(play.own(character), subject, part, page))

    @pressed(Action.PLAYER_PART_FORM)
    async def form_pressed(
        self, interaction: Interaction, character: int, subject: str, part: str, picked: str
    ) -> None:
        """Open a part's form, or save the part if the pick was all that it needs."""
        play = await self.look(interaction)
        who = play.own(character)
        form = cards.form(who, subject, part, cards.making(who, play.ruleset, part, picked))
        if form.fields:
            await self.show(interaction, form)
        else:
            await self.form_filled(interaction, character, subject, part, picked, Answers({}))

    @submitted(Action.PLAYER_PART_FORM)
    async def form_filled(
        self, interaction: Interaction, character: int, subject: str, part: str, picked: str, answers: Answers
    ) -> None:
        saved = subject

        def save(play: Play) -> None:
            nonlocal saved
            who = play.own(character)
            entry = cards.answered(who, subject, part, cards.making(who, play.ruleset, part, picked), answers)
            editing.edit(
                play, character, entries.vetted(who.sheet, Profile(who.sheet.merged(_holding(entry))))
            )
            saved = cards.subject_of(entry, subject)

        def show_entry(shown: Presentation) -> None:
            """Show the entry's own page in place of the whole sheet."""
            shown.private[:] = [cards.entry_page(shown.play.own(character), saved, shown.play.ruleset)]

        await play_and_show(self, interaction, save, finish=show_entry)


def _holding(entry: Entry) -> Sheet:
    """Give a sheet that has only this entry."""
    if isinstance(entry, Weapon):
        return Sheet(weapons=(entry,))
    if isinstance(entry, Ability):
        return Sheet(abilities=(entry,))
    return Sheet().with_traits([entry])

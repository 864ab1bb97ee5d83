"""The buttons and forms of `/character build`, which change a draft one step at a time."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from discord import Interaction

from bot.cards.characters import builder as cards
from bot.cards.characters.builder import NONE, Page, Step
from bot.cards.characters.sheets import template
from bot.cards.characters.views import builder
from bot.cards.common.actions import Action
from bot.cards.common.presentation import Presentation
from bot.cogs.characters.editor import open_form
from bot.cogs.characters.review import save_or_review
from bot.cogs.common import uploads
from bot.cogs.common.moves import play_and_show
from bot.formats import sheets
from bot.formats.sheets import Reading
from bot.rules.campaign import building
from bot.rules.engine.play import Play
from bot.rules.model.draft import Draft
from bot.rules.model.names import checked
from bot.rules.model.sheet import Profile, Sheet, Skill
from bot.rules.model.traits import TraitKind
from bot.rules.rulesets.protocol import Ruleset
from bot.runtime.cog import GameCog, pressed
from bot.runtime.moves import Move

_KINDS = {
    **dict.fromkeys((Step.ADD_GIFT, Step.GIFT), TraitKind.GIFT),
    **dict.fromkeys((Step.ADD_BURDEN, Step.BURDEN), TraitKind.BURDEN),
}


class Builder(GameCog):
    """The builder's controls. Each id starts with `key`, the id of the draft that its card showed."""

    @pressed(Action.OWN)
    async def own_pressed(self, interaction: Interaction) -> None:
        """Open the builder from a Make my own button."""
        await change_draft(self, interaction, building.begin)

    @pressed(Action.BUILD)
    async def build_pressed(
        self, interaction: Interaction, key: int, word: str, number: int, name: str
    ) -> None:
        """Turn a page of the builder, open one of its forms, or change the draft."""
        async with self._redrawn_if_outdated(interaction):
            play = await self.look(interaction)
            draft = building.current(play, key)
            if word in tuple(Page):
                await self.show(interaction, cards.card(builder.view(play), play.ruleset, Page(word), name))
            else:
                await self._take_step(interaction, play, draft, Step(word), number, name)

    @pressed(Action.BUILD_NAME)
    async def build_typed(
        self, interaction: Interaction, key: int, word: str, about: str, typed: str | Reading
    ) -> None:
        """Take what was typed into one of the builder's forms."""
        if isinstance(typed, Reading) or word == Step.TYPE:
            await self._finish_typed(interaction, key, typed)
            return
        async with self._redrawn_if_outdated(interaction):
            match step := Step(word):
                case Step.DONE:
                    await self._finish(interaction, key, typed)
                case Step.SPECIALISE:
                    name = checked(typed)
                    sheets.validate(Profile(Sheet(skills={name: Skill(0, parent=about)})))
                    await change_draft(
                        self,
                        interaction,
                        lambda play: building.specialise(play, key, about, name),
                        Page.SKILLS,
                        name,
                    )
                case _:
                    await self._set_level(interaction, key, step, checked(typed))

    async def _finish(self, interaction: Interaction, key: int, name: str | None = None) -> None:
        """Save the draft, or show it again if its owner chooses to keep building."""

        def show_any_draft(shown: Presentation) -> None:
            play = shown.play
            if play.actor in play.table.drafts:
                shown.private.append(cards.card(builder.view(play), play.ruleset, Page.HOME))

        await play_and_show(
            self, interaction, lambda play: building.finish(play, key, name), finish=show_any_draft
        )

    async def _finish_typed(self, interaction: Interaction, key: int, typed: str | Reading) -> None:
        """Make a character from a typed sheet. One with no Name line takes the draft's name, or its title."""
        form_id = Action.BUILD_NAME(key, Step.TYPE, "")

        def finish(play: Play, profile: Profile) -> None:
            building.finish_typed(play, key, profile)

        async with uploads.mendable(interaction, typed, form_id):
            draft = (await self.look(interaction)).table.drafts.get(interaction.user.id)
            name = draft.name if draft and draft.id == key else None
            reading = uploads.named(interaction, await uploads.typed_sheet(typed), name or "", "")
            await save_or_review(self, interaction, typed, reading, form_id, finish)

    async def _take_step(
        self, interaction: Interaction, play: Play, draft: Draft, step: Step, number: int, name: str
    ) -> None:
        key = draft.id
        change = partial(change_draft, self, interaction)
        match step:
            case Step.ARCHETYPE:
                await change(lambda play: building.lean(play, key, name))
            case Step.WEAPON:
                await change(lambda play: building.arm(play, key, None if name == NONE else name))
            case Step.TALENT:
                await change(lambda play: building.choose_talent(play, key, None if name == NONE else name))
            case Step.STAT:
                await change(lambda play: building.set_stat(play, key, name, number), Page.STATS, name)
            case Step.RANK:
                await change(lambda play: building.set_rank(play, key, name, number), Page.SKILLS, name)
            case Step.SPECIALISE:
                await self.show(interaction, cards.name_form(key, step, f"Specialise in {name}", name))
            case Step.ADD_GIFT | Step.ADD_BURDEN if name == NONE:
                await self.show(interaction, cards.name_form(key, step, f"Your own {_KINDS[step]}"))
            case Step.ADD_GIFT | Step.ADD_BURDEN:
                await self._set_level(interaction, key, step, name)
            case Step.GIFT | Step.BURDEN:
                await self._set_level(interaction, key, step, name, number)
            case Step.TYPE:
                text = _starting_text(draft, play.ruleset)
                await open_form(self, interaction, Action.BUILD_NAME(key, step, ""), "Your character", text)
            case Step.DONE if building.is_named(play, draft):
                await self._finish(interaction, key)
            case Step.DONE:
                title = "That name is taken now" if draft.name else "Name your character"
                await self.show(interaction, cards.name_form(key, step, title))

    async def _set_level(
        self, interaction: Interaction, key: int, step: Step, name: str, level: int | None = None
    ) -> None:
        await change_draft(
            self,
            interaction,
            lambda play: building.set_level(play, key, _KINDS[step], name, level),
            Page.GIFTS,
            name,
        )

    @asynccontextmanager
    async def _redrawn_if_outdated(self, interaction: Interaction) -> AsyncIterator[None]:
        """If the pressed card shows an older draft, answer with the current one."""
        try:
            yield
        except building.OutdatedError as error:
            await change_draft(self, interaction, building.begin, note=str(error))


async def change_draft(
    cog: GameCog,
    interaction: Interaction,
    move: Move,
    page: Page = Page.HOME,
    picked: str = "",
    note: str | None = None,
) -> None:
    """Make a move that changes the caller's draft, and show them a page of it."""

    def show_page(shown: Presentation) -> None:
        shown.private.append(cards.card(builder.view(shown.play), shown.play.ruleset, page, picked, note))

    await play_and_show(cog, interaction, move, finish=show_page)


def _starting_text(draft: Draft, ruleset: Ruleset) -> str:
    """Give the text that a typed sheet starts from: the draft so far, or else a plain one."""
    text = sheets.write(Profile(draft.sheet, draft.name))
    if draft.leaning:
        return text if draft.name else f"Name: \n{text}"
    plain = template(ruleset)
    return plain.replace("Name: ", text.strip()) if draft.name else plain

"""Preparing an encounter, and opening one."""

import asyncio
import re
from typing import Literal, TypeAlias

from discord import Interaction
from discord.app_commands import Namespace, Transform

from bot.cards.combat import lineups as cards
from bot.cards.combat.lineups import Step
from bot.cards.combat.views import danger
from bot.cards.common.actions import Action
from bot.cards.common.option import Option
from bot.cogs.combat.encounters.group import ENCOUNTER, EncounterCog
from bot.cogs.common.options import Suggested
from bot.formats import lineups as notation
from bot.rules.campaign import lineups
from bot.rules.combat import encounters
from bot.rules.engine.play import Play
from bot.rules.model.names import checked, clean, shorten
from bot.rules.model.values import ConfirmationNeededError, RuleError
from bot.runtime.cog import pressed, slash

_COUNT = re.compile(r"\s*(\d{1,3}x? )")


def _prepared(play: Play, typed: Namespace) -> list[Option]:
    return [Option(name) for name in lineups.on_offer(play)]


def _sheets(play: Play, typed: Namespace) -> list[Option]:
    """Offer the saved sheets for the last entry, after any count that it begins with."""
    count = _COUNT.match((typed.npcs or "").rpartition(",")[2])
    return [Option(f"{count[1] if count else ''}{name}") for name in play.table.saved if play.is_gm]


Prepared: TypeAlias = Transform[str, Suggested(_prepared)]
Entries: TypeAlias = Transform[str, Suggested(_sheets, several=True)]


class Preparing(EncounterCog):
    """`/encounter start` and `/encounter prepare`."""

    @slash(
        "start",
        ENCOUNTER,
        kind="A social encounter has stakes of Mind and Soul",
        prepared="Open it with fresh NPCs from a prepared encounter",
    )
    async def start(
        self,
        interaction: Interaction,
        kind: Literal["combat", "social"] = "combat",
        prepared: Prepared | None = None,
    ) -> None:
        """GM: open an encounter for joining."""
        if prepared is None:
            await self.play(interaction, encounters.start, kind == "social")
            return
        name = lineups.named(await self.look(interaction), prepared)
        await self.play(interaction, lineups.start, name, kind == "social")

    @slash(
        "prepare",
        ENCOUNTER,
        discreet=True,
        name="A name to save it under, or one to look at; leave it out for the list",
        npcs=f"Saved sheets, such as: {notation.EXAMPLE}",
    )
    async def prepare(
        self, interaction: Interaction, name: Prepared | None = None, npcs: Entries | None = None
    ) -> None:
        """GM: save a line-up of NPCs in private, or see how dangerous one is."""
        play = await self.look(interaction)
        play.require_gm("prepare an encounter")
        if npcs is not None:
            await self._save(interaction, play, name, npcs)
        elif name is not None:
            await self._weigh(interaction, lineups.named(play, name))
        else:
            await self.show(interaction, cards.which(play))

    @pressed(Action.PREPARED)
    async def prepared_pressed(self, interaction: Interaction, step: str, page: int, name: str) -> None:
        """Start, show or remove a prepared encounter, open an empty one, or ask which."""
        match step:
            case Step.START:
                await self.play(interaction, lineups.start, name)
            case Step.EMPTY:
                await self.play(interaction, encounters.start)
            case Step.REMOVE:
                await self.play(interaction, lineups.remove, name)
            case Step.SHOW:
                await self._weigh(interaction, name, page)
            case _:
                await self.show(interaction, cards.which(await self.look(interaction)))

    async def _save(self, interaction: Interaction, play: Play, name: str | None, typed: str) -> None:
        """Save a line-up, and answer with its card. A refusal gives back what was typed."""
        try:
            if name is None:
                raise RuleError("Give it a name too, in the name option.")
            name, line_up = checked(name), await asyncio.to_thread(notation.read, typed, play.table.saved)
            await self.play(interaction, lineups.prepare, name, line_up)
        except ConfirmationNeededError:
            raise
        except RuleError as error:
            raise RuleError(f"{error}\nYou typed: {shorten(clean(typed), notation.MAX_LENGTH)}") from None
        await self._weigh(interaction, name)

    async def _weigh(self, interaction: Interaction, name: str, page: int = 0) -> None:
        view = await asyncio.to_thread(danger.view, await self.look(interaction), name)
        await self.show(interaction, cards.card(view, page))

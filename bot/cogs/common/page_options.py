"""The options that name a page or a part of one. They suggest only what the caller may read."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import discord
from discord.app_commands import Choice, Namespace, Transform

from bot.cards.common.text import clip
from bot.cogs.common.options import Autocompleted, Choices, best_matches
from bot.rules.engine.play import Play
from bot.rules.model.story import MAX_TITLE
from bot.rules.story import clues, pages, prose
from bot.runtime.cog import GameCog


class FromStory(Autocompleted):
    """A text option whose suggestions need the story."""

    def __init__(self, source: Callable[[Play, Namespace], Iterable[str]]) -> None:
        self._source = source

    async def transform(self, _interaction: discord.Interaction[Any], value: str, /) -> str:
        return value[: 2 * MAX_TITLE]

    async def suggest(self, cog: GameCog, interaction: discord.Interaction, typed: str) -> Choices:
        play = await cog.look_with_story(interaction)
        offered = await asyncio.to_thread(self._source, play, interaction.namespace)
        return [Choice(name=clip(name, 100), value=name) for name in best_matches(offered, typed)]


def _known(play: Play, _typed: Namespace) -> list[str]:
    return list(pages.titled(play.story, play.viewer))


def _managed(play: Play, _typed: Namespace) -> list[str]:
    known = pages.titled(play.story, play.viewer)
    return [title for title, page in known.items() if pages.manages(page, play.viewer)]


def _with_clues(play: Play, _typed: Namespace) -> list[str]:
    return list(clues.pages_of(play))


def _passages(play: Play, typed: Namespace) -> list[str]:
    page = pages.find_managed(play, typed.page or "", "show")
    return [passage.label for passage in prose.passages(page.text)]


PageName: TypeAlias = Transform[str, FromStory(_known)]
OwnPage: TypeAlias = Transform[str, FromStory(_managed)]
CluePage: TypeAlias = Transform[str, FromStory(_with_clues)]
PartName: TypeAlias = Transform[str, FromStory(_passages)]

"""Reading a table's story as one of its players."""

import discord

from bot.rules.engine.play import Play
from bot.runtime.cog import GameCog


async def look_as_reader(cog: GameCog, interaction: discord.Interaction) -> Play:
    """Read the table with its story, knowing which of its linked channels the caller can read."""
    play = await cog.service.look_with_sight(interaction)
    play.begin_story(await cog.service.store.story(play.table.id))
    if reply := interaction.extras.get("reply"):  # Autocomplete has none.
        play.asked_for(by_button=False, answers=reply.request.answers)
    return play

"""The yardstick: a bare discord.py bot that answers `/check` with the d20 library and stores nothing."""

import os

import d20
import discord
import yarl
from discord.gateway import DiscordWebSocket


def main() -> None:
    """Run against the loopback Discord that the environment names."""
    discord.http.Route.BASE = os.environ["LASTWORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["LASTWORD_GATEWAY_URL"])
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    tree = discord.app_commands.CommandTree(client)

    @tree.command()
    async def check(interaction: discord.Interaction, what: str, difficulty: int) -> None:
        """Roll a skill."""
        roll = d20.roll("1d100+15")
        verdict = "Success" if roll.total >= difficulty else "Failure"
        await interaction.response.send_message(f"{what}: {roll} vs difficulty {difficulty}. {verdict}")

    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)


if __name__ == "__main__":
    main()

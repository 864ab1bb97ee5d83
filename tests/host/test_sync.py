"""Sending the slash commands to a Discord that may not take them."""

import pytest

from bot.app import create_bot
from bot.config import Settings
from tests.loopback import TOKEN


@pytest.fixture
def log_in(discord, lastword, sqlite_url):
    """Log a bot in, which syncs its commands. `lastword` puts discord.py's addresses back afterwards."""

    async def log_in():
        settings = Settings(database_url=sqlite_url, api_url=discord.api_url, gateway_url=discord.gateway.url)
        async with create_bot(settings) as bot:
            await bot.login(TOKEN)

    return log_in


async def test_user_install_is_asked_for_only_while_the_application_allows_it(discord, log_in):
    for installs, expected in (([0], []), ([0, 1], ["roll"]), ([0], [])):
        discord.installs = installs
        await log_in()
        assert [
            command["name"] for command in discord.commands if 1 in command["integration_types"]
        ] == expected
    assert (discord.syncs, discord.rejected) == (3, [])


async def test_a_rejected_sync_names_the_field_and_the_bot_goes_on_with_what_discord_has(
    discord, log_in, caplog
):
    await log_in()
    discord.commands[0]["description"] = "From an earlier release"
    discord.fail("PUT */commands", 400, code=50035, field="0.description")
    await log_in()
    (warning,) = [record.getMessage() for record in caplog.records if record.name == "bot.host.sync"]
    assert f"In command '{discord.commands[0]['name']}'" in warning
    assert "description: Injected" in warning
    assert f"Going on with the {len(discord.commands)} that it has" in warning


@pytest.mark.parametrize(("status", "code", "ends"), [(400, 50035, 78), (503, 0, 1)])
async def test_with_no_commands_from_before_a_rejected_sync_stops_the_start(
    discord, lastword, status, code, ends
):
    discord.fail("PUT */commands", status, code=code, field="0.description")
    found, output = await lastword("run")
    assert (found, output.count("\n")) == (ends, 1)
    assert "description: Injected" in output

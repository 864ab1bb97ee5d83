"""A global rate limit, as discord.py's own client meets it. These fail if it stops sending again."""

import asyncio
import io

import discord as discord_py
import pytest

from bot.runtime.transport import Transport
from tests.loopback import TOKEN


@pytest.fixture
async def channel(discord, monkeypatch):
    monkeypatch.setattr(discord_py.http.Route, "BASE", discord.api_url)
    (seat,) = discord.seats(1)
    async with discord_py.Client(intents=discord_py.Intents.none(), http_trace=Transport()) as client:
        await client.login(TOKEN)
        yield client.get_partial_messageable(seat.channel)


async def test_an_upload_that_meets_the_limit_is_sent_again_from_its_start(discord, channel):
    class Upload(io.BytesIO):
        bytes_read = 0

        def read(self, size=-1):
            data = super().read(size)
            self.bytes_read += len(data)
            return data

    upload = Upload(b"sheet" * 100)
    discord.conditions.limit_globally(0.2)
    await channel.send("Here", file=discord_py.File(upload, "sheet.txt"))
    assert discord.conditions.throttled == 1
    assert len(discord.sent) == 1
    assert upload.bytes_read == 2 * 500


async def test_cancelling_the_request_that_met_the_limit_blocks_no_other(discord, channel):
    discord.conditions.limit_globally(0.4)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(channel.send("First"), 0.2)
    await asyncio.wait_for(channel.send("Second"), 5)
    assert [sent.body["content"] for sent in discord.sent] == ["Second"]
    assert discord.conditions.throttled == 1

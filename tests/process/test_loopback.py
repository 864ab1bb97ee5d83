"""The loopback Discord refuses, delays and keeps what the other tests rely on it to."""

import asyncio

import aiohttp
import pytest

from tests.loopback.payloads import APPLICATION, COMPONENTS_V2
from tests.loopback.places import PRIVATE_THREAD, VIEW_CHANNEL


@pytest.fixture
async def call(discord):
    async with aiohttp.ClientSession() as session:

        async def call(method, path, **body):
            async with session.request(method, discord.api_url + path, json=body) as response:
                return response.status, await response.json(content_type=None), response.headers

        yield call


async def test_a_channels_sixth_message_is_limited_and_its_edits_and_other_channels_are_not(discord, call):
    discord.conditions.limited = True
    *taken, (status, body, headers) = [
        await call("POST", "/channels/1/messages", content="a") for _ in range(6)
    ]
    assert [each[2]["X-RateLimit-Remaining"] for each in taken] == list("43210")
    assert (status, body["retry_after"]) == (429, float(headers["X-RateLimit-Reset-After"]))
    assert (await call("PATCH", f"/channels/1/messages/{taken[0][1]['id']}", content="b"))[0] == 200
    assert (await call("POST", "/channels/2/messages", content="a"))[0] == 200
    assert [message.text for message in discord.channels.showing(1)] == list("baaaa")


async def test_a_request_can_take_effect_though_its_answer_is_lost_and_a_nonce_repeats_nothing(discord, call):
    discord.conditions.latency = (0.1, 0.3)
    posting = asyncio.create_task(call("POST", "/channels/1/messages", content="a"))
    await discord.until(lambda: discord.sent)
    assert posting.cancel()
    discord.conditions.latency = None
    discord.fail("POST */messages", 503, late=True)
    again = {"content": "b", "nonce": "7", "enforce_nonce": True}
    assert [(await call("POST", "/channels/1/messages", **again))[0] for _ in range(2)] == [503, 200]
    assert [message["content"] for message in (await call("GET", "/channels/1/messages"))[1]] == ["b", "a"]


async def test_a_user_named_twice_and_a_v2_message_made_classic_are_rejected(discord, call):
    status, body, _ = await call("POST", "/channels/1/messages", allowed_mentions={"users": [5, "5"]})
    assert (status, list(body["errors"])) == (400, ["allowed_mentions"])
    path = f"/channels/1/messages/{(await call('POST', '/channels/1/messages', content='a'))[1]['id']}"
    edits = (
        {"flags": COMPONENTS_V2},
        {"flags": COMPONENTS_V2, "content": None},
        {"content": "a"},
        {"flags": 0},
    )
    assert [(await call("PATCH", path, **edit))[0] for edit in edits] == [400, 200, 400, 400]
    assert len(discord.rejected) == 4
    assert [(await call("DELETE", path))[0] for _ in range(2)] == [204, 404]


async def test_a_global_limit_refuses_channels_and_spares_interactions(discord, call):
    discord.conditions.limit_globally(65)
    status, body, headers = await call("POST", "/channels/1/messages", content="a")
    assert status == 429
    assert body["global"]
    assert headers["X-RateLimit-Scope"] == "global"
    assert (await call("POST", "/webhooks/900/interaction-token-1", content="a"))[0] == 404


async def test_a_channel_that_the_bot_cannot_view_is_refused_and_has_no_name(discord, call):
    (seat,) = discord.seats(1)
    closed = await discord.create(seat.guild, name="vault", deny={APPLICATION: VIEW_CHANNEL})
    assert (await call("POST", f"/channels/{closed.id}/messages", content="a"))[1]["code"] == 50001
    assert [each["name"] for each in discord.places.guild(seat.guild)["channels"]] == [
        "table",
        "___hidden___",
    ]
    assert [each["name"] for each in (await call("GET", f"/guilds/{seat.guild}/channels"))[1]] == ["table"]


async def test_a_ping_adds_someone_to_a_private_thread(discord, call):
    (seat,) = discord.seats(1)
    thread = await discord.create(seat.guild, kind=PRIVATE_THREAD, parent=seat.channel, members={APPLICATION})
    member = f"/channels/{thread.id}/thread-members/{seat.user}"
    assert (await call("GET", member))[0] == 404
    pinging = {"content": f"<@{seat.user}>", "allowed_mentions": {"users": [seat.user]}}
    await call("POST", f"/channels/{thread.id}/messages", **pinging)
    assert (await call("GET", member))[0] == 200

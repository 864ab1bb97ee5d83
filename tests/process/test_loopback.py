"""The loopback Discord refuses, delays and keeps what the other tests rely on it to."""

import asyncio

import aiohttp
import pytest

from tests.loopback.payloads import COMPONENTS_V2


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

"""`lastword doctor --channel`."""

from tests.loopback.payloads import APPLICATION, COMPONENTS_V2

KINDS = ("plain", "buttons", "drop-down", "kept text", "file", "ping")


async def test_each_kind_of_card_is_posted_edited_and_deleted(lastword, discord):
    (seat,) = discord.seats(1)
    status, output = await lastword("doctor", "--channel", seat.channel)
    assert status == 0
    for kind in KINDS:
        assert f"ok   {kind:<10}post: HTTP 200; edit: HTTP 200; delete: HTTP 204" in output
    assert [sent.kind for sent in discord.sent] == ["message", "edit"] * len(KINDS)
    *others, ping = (sent.body for sent in discord.sent[::2])
    assert all(body["flags"] & COMPONENTS_V2 and not body["allowed_mentions"].get("users") for body in others)
    assert f"<@{APPLICATION}>" in ping["content"]
    assert [int(user) for user in ping["allowed_mentions"]["users"]] == [APPLICATION]
    assert (discord.channels.showing(seat.channel), discord.gateway.identifies) == ([], 0)


async def test_a_refusal_is_printed_with_its_code_and_field_and_the_rest_are_tried(lastword, discord):
    (seat,) = discord.seats(1)
    discord.fail("POST */messages", 403, code=50013)
    discord.fail("PATCH */messages/*", 400, code=50035, field="components.0.components")
    status, output = await lastword("doctor", "--channel", seat.channel)
    plain, buttons = (line for line in output.splitlines() if line.startswith("FAIL"))
    assert status == 1
    assert "post: HTTP 403, code 50013" in plain
    assert "edit: HTTP 400, code 50035, in components.0.components" in buttons
    assert output.count("delete: HTTP 204") == len(KINDS) - 1
    assert discord.channels.showing(seat.channel) == []

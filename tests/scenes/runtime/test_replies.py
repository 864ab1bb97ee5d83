"""Which cards answer an interaction, and which are messages of their own."""


def requests(t, since):
    """List each request as its method and the first part of its path."""
    return [(r.method, r.path.split("/")[1]) for r in t.env.http_requests[since:]]


async def test_end_turn_is_acknowledged_before_its_card_is_deleted_and_the_next_is_no_reply(either):
    t = either
    await t.fight()
    since = len(t.env.http_requests)
    ended = await t.vex.tap(t.turn_card(), "End turn")
    assert requests(t, since)[0] == ("POST", "interactions")
    assert sorted(requests(t, since)[1:]) == [("DELETE", "channels"), ("POST", "channels")]
    assert ended.pinged == [t.mara.id]
    assert not ended.private


async def test_a_roll_from_a_private_sheet_is_a_message_of_its_own_and_leaves_the_sheet(t):
    sheet = await t.vex("character show")
    since = len(t.env.http_requests)
    rolled = await t.vex.tap(sheet, "🎲")
    assert requests(t, since) == [("POST", "interactions"), ("POST", "channels")]
    assert "Vex" in rolled.table
    assert not rolled.private


async def test_a_press_on_a_card_that_stays_is_answered_in_one_request(t):
    thrown = await t.vex("roll", dice="d20")
    since = len(t.env.http_requests)
    await t.mara.tap(thrown, "Roll again")
    assert requests(t, since) == [("POST", "interactions")]

"""A card that Discord has not yet taken when someone erases their data does not name them."""

from tests.scenes.harness import labels


def outage(t):
    for path in ("/channels/*", "/webhooks/*"):
        t.env.inject_error("*", path, status=503, times=None)


async def late_cards(t, leaving):
    """Erase someone, end the outage, and give the cards that then arrive."""
    await leaving.tap(await leaving("forget"), "Erase my data")
    t.env.backend.faults.clear()
    return await t.tam.watch(t.restart())


async def test_a_late_pause_does_not_call_a_gm_who_has_left(t):
    await t.gm("table gm", player=t.tam, action="add")
    outage(t)
    await t.vex("pause")
    late = await late_cards(t, t.gm)
    assert "Play is paused" in late.table
    assert str(t.gm.id) not in late.table
    assert late.pinged == [t.tam.id]


async def test_a_late_recap_keeps_the_others(t):
    await t.vex("check", what="Athletics", difficulty=40)
    await t.mara("check", what="Athletics", difficulty=40)
    outage(t)
    t.env.inject_error("POST", "/interactions/*", status=503, times=5)
    await t.gm.actor.slash(t.channel, "session end")
    t.env.backend.faults.clear()
    outage(t)
    late = await late_cards(t, t.vex)
    assert str(t.mara.id) in late.table
    assert str(t.vex.id) not in late.table
    assert "Vex" not in late.table


async def test_a_button_that_their_move_answered_still_goes(t):
    await t.gm("table settings", dying=True)
    card = (await t.gm("damage", target="Mara", amount="99")).with_button("Decide")
    outage(t)
    await t.gm("heal", target="Mara", amount="full")
    await late_cards(t, t.gm)
    assert labels(t.now(card)) == []

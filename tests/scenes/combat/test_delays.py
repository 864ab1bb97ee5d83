"""Delayed actions: firing them, and letting them lapse."""

from tests.scenes.harness import labels, text


async def test_a_delay_that_the_gm_fires_is_acted_on_for_its_holder(t):
    await t.fight()
    await t.vex("act delay", until="he moves")
    for _ in range(2):
        await t.gm("encounter next")
    await t.gm.tap(t.turn_card(), "Fire Delay")
    assert "Vex acts now" in text(t.turn_card())
    assert "▶️ Vex" in text(t.turn_card())
    assert "Vex: attack whom?" in (await t.gm.tap(t.turn_card(), "Attack")).own
    t.dice.load(1)
    assert "Vex attacks Guard" in (await t.gm("attack", target="Guard")).table
    assert "Guard: attack whom?" in (await t.gm.tap(t.turn_card(), "Attack")).own


async def test_an_unused_fired_delay_lapses_with_the_turn(t):
    await t.fight(initiative=12, count=2)
    await t.gm("act delay", until="they run")
    for _ in range(2):
        await t.gm("encounter next")
    await t.gm("act trigger")
    assert "Guard 1 is taking a held action" in (await t.vex.tap(t.turn_card(), "Attack")).refusal
    assert "Guard 1's Delay lapses" in (await t.vex.tap(t.turn_card(), "End turn")).table
    assert "Mara: attack whom?" in (await t.gm.tap(t.turn_card(), "Attack")).own


async def test_a_hidden_npcs_fired_delay_does_not_show_in_a_players_buttons(t):
    await t.fight(initiative=12, hidden=True)
    await t.gm("act delay", until="they run")
    await t.gm("encounter next")
    await t.gm("act trigger")
    assert "Vex: attack whom?" in (await t.vex.tap(t.turn_card(), "Attack")).own
    assert "Guard" not in t.everything(t.vex)


async def test_a_hidden_npcs_delay_has_buttons_for_the_gm_alone(t):
    await t.fight(name="Lurker", hidden=True, initiative=12)
    delayed = await t.gm("act delay", until="they pass")
    await t.gm("encounter next")
    assert "Fire Delay" not in labels(t.turn_card())
    assert "Fire Delay" in labels((await t.gm.tap(t.turn_card(), "GM view")).card)
    assert "Lurker waits until" in (await t.gm("status")).own
    await t.vex("status")
    fired = await t.gm.tap(delayed, "Fire Delay")
    assert "Lurker: attack whom?" in (await t.gm.tap(fired, "Attack")).own
    assert "Lurker" not in t.everything(t.vex)

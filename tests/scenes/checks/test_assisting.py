"""Helping with another character's roll."""

from tests.scenes.harness import text


async def test_odds_count_help_that_was_tapped_on_a_card(t):
    asked = await t.gm("ask", what="Athletics", difficulty=60)
    assert "56% to succeed" in (await t.vex("odds", what="Athletics", difficulty=60)).own
    await t.mara.tap(asked, "Assist")
    helped = (await t.vex("odds", what="Athletics", difficulty=60)).own
    assert "60.9% to succeed" in helped
    assert "help from Mara" in helped
    assert "60.9%" in (await t.gm("odds", what="Athletics", difficulty=60)).own
    assert "help" not in (await t.vex("odds", what="STR", difficulty=60)).own


async def test_help_waits_through_a_check_with_no_adr_until_it_is_withdrawn(t):
    await t.mara("assist", player=t.vex)
    t.dice.load(50)
    rolled = await t.vex("check", what="Athletics")
    assert "= 65" in rolled.table
    assert "Help from Mara waits" in rolled.own
    assert f"Mara will help {t.vex.mention}" in (await t.vex("status")).own
    assert "No help is waiting" in (await t.tam("assist", player=t.vex, withdraw=True)).refusal
    assert "no longer helping Vex" in (await t.vex("assist", player=t.mara, withdraw=True)).table
    assert "will help" not in (await t.vex("status")).own


async def test_a_waiting_card_shows_help_that_is_given_or_taken_back_by_command(t):
    asked = await t.gm("ask", what="STR", difficulty=40, who="Vex")
    await t.mara("assist", player=t.vex)
    assert "helped by Mara" in text(t.now(asked.card))
    await t.mara("assist", player=t.vex, withdraw=True)
    assert "helped by" not in text(t.now(asked.card))


async def test_with_several_to_help_assist_asks_whom(t):
    await t.tam("character new", name="Tam", sheet="STR 1")
    asked = await t.gm("ask", what="STR", difficulty=50)
    assert "Mara" in (helped := await t.tam.tap(await t.tam.tap(asked, "Assist"), "Mara")).table
    assert "Mara: helped by Tam" in helped.table


async def test_help_for_a_player_with_two_rolls_is_shown_on_the_one_that_gets_it(t):
    await t.vex("character new", name="Oko", sheet="STR 1")
    asked = await t.gm("ask", what="STR", difficulty=50, who="Vex, Oko")
    assert (await t.mara.tap(asked, "Assist")).table.count("helped by Mara") == 1

"""The odds of a check, in words and as a chart."""

import re

from tests.scenes.helpers import alt_text


async def test_odds_at_one_difficulty_are_private_exact_and_in_words(t):
    one = await t.vex("odds", what="Athletics", difficulty=20, stress=True)
    assert one.refusal.startswith("90% to succeed")
    assert "96% if Focus is spent" in one.refusal
    party = (await t.gm("odds", what="Athletics", difficulty=60)).own
    assert re.search(r"Vex \+15\n.*56%\nMara \+8\n.*49%", party)


async def test_d12_odds_count_a_helper(d12):
    assert "41.7% to succeed at difficulty 8" in (await d12.vex("odds", what="SPI", difficulty=8)).own
    await d12.mara("assist", player=d12.vex)
    assert "With help from Mara" in (await d12.vex("odds", what="SPI")).own


async def test_the_partys_odds_say_under_stress_only_if_every_row_is(t):
    await t.gm("ask", what="Athletics", difficulty=40, who="Mara", stress=True)
    assert "under stress" not in (await t.gm("odds", what="Athletics")).own
    assert "under stress" in (await t.gm("odds", what="Athletics", character="Mara")).own


async def test_odds_are_charted_with_their_figures_in_words(t):
    chart = await t.vex("odds", what="Athletics", stress=True)
    assert "Difficulty 20: 90% · 40: 76% · 60: 56%" in chart.refusal
    assert "Difficulty 20: 90% → 96%" in alt_text(chart.card)
    await t.tam("character new", name="影", sheet="STR 1")
    party = await t.gm("odds", what="Athletics")
    assert "Best at difficulty 60: Vex 56%, Mara 49%" in party.own
    assert "`#1`\u00a0影" in party.own
    assert "at difficulty 20, 40, 60, 80. Vex: 96%, 76%, 56%, 36%." in alt_text(party.card)

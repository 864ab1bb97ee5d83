"""Changing a table's ruleset, and what each ruleset shows."""

import re

import pytest

from tests.scenes.harness import VEX, labels


async def test_a_d12_table_reads_only_its_own_words_and_numbers(d12):
    t = d12
    await t.fight(hidden=True, initiative=12)
    form = (await t.tam("character new", name="Tam")).result.modal
    shown = [
        (await t.vex("status")).own,
        (await t.vex("table settings")).own,
        form["components"][0]["component"]["placeholder"],
        (await t.tam.at(t.channel)("character ready", name="Sable")).own,
        *[(await t.vex("help", topic=topic)).own for topic in ("sheets", "dice", "gm", "privacy")],
    ]
    assert not re.search(
        r"\bGM\b|d100|stress|combat_base|focus_per|Athletics \d\d|: ranged \dd6", "\n".join(shown)
    )
    assert "Story Guide's turn" in shown[0]
    assert "no effect in d12" in (await t.gm("table settings", combat_base=3)).own


@pytest.mark.parametrize(
    ("ruleset", "weapon", "remark"),
    [
        ("d100", "3d6 damage", "gear dice count only in d12"),
        ("d12", "+10 dice", "damage dice count only in d100"),
    ],
)
async def test_a_sheet_shows_only_the_numbers_that_its_ruleset_applies(empty, ruleset, weapon, remark):
    await empty.gm("table setup", ruleset=ruleset)
    made = (await empty.vex("character new", name="Vex", sheet="STR 1, weapon Rifle: ranged 3d6 +10")).own
    assert f"Rifle · Ranged Weapons · {weapon}\n" in made
    assert remark in made
    assert b"+10 3d6" in await (await empty.vex("character export")).card.attachments[0].read()


async def test_changing_the_ruleset_of_a_table_with_characters_asks_first(t):
    asked = await t.gm("table setup", ruleset="d12")
    assert "made for d100" in asked.refusal
    assert "now plays d12" in (await t.gm.tap(asked, "Change to d12")).table
    assert "twelve-sided dice" in (await t.vex("help", topic="checks")).own


async def test_settings_beside_a_new_ruleset_apply_while_that_waits_for_a_yes(t):
    asked = await t.gm("table settings", ruleset="d12", nudge_hours=12)
    house = (await t.stored()).house
    assert house.ruleset == "d100"
    assert house.nudge_hours == 12
    await t.gm.tap(asked, "Change to d12")
    assert (await t.stored()).house.ruleset == "d12"


async def test_the_settings_card_shows_what_applies_and_d12_has_the_published_games_button(either):
    card = await either.gm("table settings")
    assert ("defense_weight" in card.own) == (either.ruleset == "d100") == (not labels(card.card))
    if either.ruleset == "d12":
        assert "Dying below 0: on" in (await either.gm.tap(card, "Use the published")).table
        assert not labels((await either.gm("table settings")).card)


async def test_a_first_gm_can_change_the_ruleset_of_a_table_that_has_characters(empty):
    t = empty
    await t.vex("character new", name="Vex", sheet=VEX)
    asked = await t.gm("table setup", ruleset="d12")
    assert "now plays d12" in (await t.gm.tap(asked.with_button("Change to d12"), "Change to d12")).table

"""A ruleset is one class and one entry in the list."""

import pytest

from bot.cards.table.help import TITLES
from bot.rules.model.house import HouseRule
from bot.rules.model.rolls import Term
from bot.rules.rulesets import RULESETS
from bot.rules.rulesets.protocol import Pages
from tests.scenes.harness import text
from tests.scenes.toy_ruleset import Bare

GRIT = HouseRule("grit", "Added to every defence", 0, 9, default=1)


class Toy(Bare):
    """The bare ruleset, with a house rule and pages of its own."""

    house_rules = (GRIT,)
    pages = Pages(checks="Roll one d6.", attack="Beat the defence plus {grit} grit.")

    def against(self, defence, house, weapon, band):
        return (*defence, Term("grit", house.value(GRIT)))


@pytest.fixture
def scene(scene, monkeypatch, ruleset):
    monkeypatch.setitem(RULESETS, "d6", ruleset())
    return scene


@pytest.mark.parametrize("ruleset", [Bare, Toy])
async def test_a_third_ruleset_plays_an_encounter_and_draws_every_page(empty):
    t = await empty.seat("d6")
    await t.fight()
    t.dice.load(4)
    hit = await t.vex.tap(await t.vex.tap(t.turn_card(), "Attack"), "Guard")
    assert "A 4 makes 16" in hit.table
    assert "Hit: 4 damage to Body" in hit.table
    assert "Damage: the die" in hit.table
    for person in (t.vex, t.mara, t.gm):
        await person.tap(t.turn_card(), "End turn")
    assert "Round 2" in text(t.turn_card())
    assert "after 1 round" in (await t.gm("encounter end")).table
    assert "50% to succeed at difficulty 9" in (await t.vex("odds", what="STR", difficulty=9)).own
    assert "Sable Quill" in (await t.tam("character ready", name="Sable")).own
    pages = {topic: (await t.vex("help", topic=topic)).own for topic in TITLES}
    assert all(" · d6" in page for page in pages.values())
    assert "For the Keeper" in pages["gm"]


@pytest.mark.parametrize("ruleset", [Toy])
async def test_a_rulesets_own_house_rule_is_set_shown_applied_and_exported(empty):
    t = await empty.seat("d6")
    assert "grit: 3" in (await t.gm("table settings", grit=3)).table
    await t.restart()
    settings = (await t.vex("table settings")).own
    assert "grit: 3" in settings
    assert "combat_base" not in settings
    assert "plus 3 grit" in (await t.vex("help", topic="attacks")).own
    assert "8 Physical Defense + 3 grit" in (await t.vex("attack", target="Mara")).table
    file = (await t.gm("table export")).card.attachments[0]
    other = t.tam.at(t.guild.create_text_channel("other"))
    await other("table setup")
    await other("table import", file=(file.filename, await file.read()))
    assert "grit: 3" in (await other("table settings")).own

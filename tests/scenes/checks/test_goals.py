"""Checks that add up toward a goal."""

from bot.rules import checks
from bot.rules.campaign import characters
from bot.rules.checks import goals
from tests.rules.game import GM, Game, V
from tests.scenes.harness import labels


async def test_a_goal_shows_its_progress_and_outlives_a_restart(t):
    asked = await t.gm("ask", what="Tracking or Athletics", difficulty=50, goal=3, who="Vex")
    t.dice.load(55)
    assert "2 of 3" in (await t.vex.tap(asked, "Roll")).table
    await t.restart()
    t.dice.load(35)
    done = await t.vex.tap(asked, "Roll")
    assert done.table.startswith("The goal is reached")
    assert labels(done.card) == []


def test_a_deleted_characters_roll_still_counts_toward_a_goal():
    g = Game()
    card = g.do(GM, checks.ask, "Athletics", 50, goal=9).check.id
    gained = goals.progress(g.do(V, checks.answer, card, dice=[90]).table, g.table.checks[card])
    g.do(V, characters.delete, "Vex")
    assert goals.progress(g.table, g.table.checks[card]) == gained == 3

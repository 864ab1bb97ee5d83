"""A move writes the game once, whatever cards it posts, edits or deletes."""

import sqlite3
from contextlib import closing


def version(t):
    with closing(sqlite3.connect(t.path)) as connection:
        return connection.execute("SELECT version FROM tables").fetchone()[0]


async def test_each_move_of_a_fight_is_one_commit_of_the_game(either):
    t = either
    await t.gm("table settings", nudge_hours=1)
    await t.fight()
    for move in (
        lambda: t.vex("attack", target="Guard", **{"mind": 0} if t.ruleset == "d12" else {}),
        lambda: t.vex.tap(t.turn_card(), "End turn"),
        lambda: t.gm("ask", what="Athletics", difficulty=9),
        lambda: t.gm("damage", target="Mara", amount="1"),
        lambda: t.gm("undo"),
        lambda: t.gm("encounter next"),
        lambda: t.gm("encounter end"),
    ):
        before = version(t)
        assert (await move()).public
        assert version(t) == before + 1

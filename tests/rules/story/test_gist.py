"""A move's line on a page of the log."""

import pytest

from bot.rules.model import gist
from bot.rules.model.names import command, mention


@pytest.mark.parametrize(
    ("logged", "told"),
    [
        ("Vex · Athletics: 62, Success (🎲 60 + 2 STR; help (🎲 4)).", "Vex · Athletics: 62, Success."),
        (
            "Vex (Mara's double) hides: “at (3) = 4; ok” (🎲 9).",
            "Vex (Mara's double) hides: “at (3) = 4; ok”.",
        ),
        (
            "Vex rolls 4d6kh3 + 2 · search: 4d6kh3 [(1), 4, 4, 5] + 2 = 15",
            "Vex rolls 4d6kh3 + 2 · search: 15",
        ),
        ("Vex takes 4 damage.\n↳ 🎲 1d6 [4]", "Vex takes 4 damage."),
        ("Vex waves (at 3 friends", "Vex waves (at 3 friends"),
        (
            "Vex attacks Guard 1 · Rifle: Short range · against PD; 🎲 99 + 12 Ranged Weapons + 4 PER = 115 "
            "vs ADR 62; Success; 3 damage to Body: 3d6 [1, 1, 1]; Guard 1: hurt.",
            "Vex attacks Guard 1: 115, difficulty 62; Success; 3 damage to Body; Guard 1: hurt.",
        ),
        ("Vex · WIS · Primary Action already spent: 🎲 13 + 2 WIS = 15.", "Vex · WIS: 15."),
        ("Vex takes cover: +4 PD.", "Vex takes cover: +4 Physical Defense."),
    ],
)
def test_a_line_loses_its_working_and_keeps_its_result(logged, told):
    assert gist.without_working(logged) == told


def test_a_long_line_is_never_cut_inside_a_mention_or_a_command():
    line = f"{mention(10**18)} should try {command('character set')} with {mention(10**17)} today"
    cuts = {gist.of_move([line], room) for room in range(70)}
    assert line in cuts
    assert len(cuts) > 5
    assert all(cut.count("\x02") == cut.count("\x03") for cut in cuts)

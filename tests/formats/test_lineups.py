"""Reading a line-up."""

import random

import pytest

from bot.formats import lineups
from bot.rules.model.lineups import Placement
from bot.rules.model.values import RuleError

P = Placement
ODD = ["Unit 7", "4 Horsemen", "Smith, John", "Hidden Blade", "Man at Arms", "T-800", "Ally", "x2", "🐺", "9"]
ODD += ["1. Scout"]
SAVED = ["Guard", "Guard Captain", "Sniper", "Blade", "Wolf", "Harpy", "Boss", "Unit", *ODD]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (lineups.EXAMPLE, [P("Guard", 4, True, position=2), P("Sniper", 1, False, True, 4, 3)]),
        ("at 2 together guard x4", [P("Guard", 4, True, position=2)]),
        ("4x Guard; Guard × 3\n2 x Guard,, ", [P("Guard", 4), P("Guard", 3), P("Guard", 2)]),
        ("Guard at 2 x 4", [P("Guard", 4, position=2)]),
        ("4 Guards, 2 wolves, and 3 Harpies.", [P("Guard", 4), P("Wolf", 2), P("Harpy", 3)]),
        ("2 Bosses, 3 men at arms at 1", [P("Boss", 2), P("Man at Arms", 3, position=1)]),
        ("Guard ally, side players Wolf", [P("Guard", side="players"), P("Wolf", side="players")]),
        ("a Sniper (hidden) at:−2 init 5", [P("Sniper", hidden=True, position=-2, initiative=5)]),
        ("Guard at -2. ", [P("Guard", position=-2)]),
        ("Guard (at 2) hidden, (3) Wolf", [P("Guard", hidden=True, position=2), P("Wolf", 3)]),
        ("Guard Captain, Guard", [P("Guard Captain"), P("Guard")]),
        ("2 Unit 7, 7 Unit", [P("Unit 7", 2), P("Unit", 7)]),
        ("Hidden Blade, Blade hidden", [P("Hidden Blade"), P("Blade", hidden=True)]),
        ("2 Smith, John at 1, smith john", [P("Smith, John", 2, position=1), P("Smith, John")]),
        ("Guard at 9, ally Guard", [P("Guard", position=9), P("Guard", side="players")]),
    ],
)
def test_a_line_up_reads_as_it_was_meant(typed, meant):
    assert lineups.read(typed, SAVED) == tuple(meant)


@pytest.mark.parametrize("name", ODD)
def test_any_saved_name_can_stand_among_the_details(name):
    meant = P(name, 3, True, True, -2, 4, "players")
    assert lineups.read(f"Guard, 3 {name} together hidden ally at -2 initiative 4", SAVED) == (
        P("Guard"),
        meant,
    )


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ("Sniper, 4 Gaurd at 2", "In “4 Gaurd at 2”: no sheet is saved as “gaurd”. Did you mean Guard?"),
        ("Guard sideways, Sniper", "In “Guard sideways”: I cannot read “sideways”"),
        ("Guard, hidden", "In “hidden”: no saved sheet is named"),
        ("4 Guard x2", "“count” is given twice"),
        ("Guard at 1.5", "cannot read “at 1.5”"),
        ("1-3 Guard", "cannot read “1-3”"),
        ("Guard at - 2", "cannot read “at -”"),
        ("1. Guard\n2. Sniper", "cannot read “1.”"),
        ("Guard, 2) Sniper", "cannot read “2)”"),
        ("0 Guard", "count must be from 1 to 150"),
        ("Guard at 1000", "position must be from -999 to 999"),
        ("Guard initiative 0", "initiative must be from 1"),
        (" , ", "empty"),
        ("Guard," * 21, "20 entries at most"),
        ("x" * 2001, "2,000 or fewer"),
    ],
)
def test_a_wrong_entry_is_named(typed, saying):
    with pytest.raises(RuleError) as refusal:
        lineups.read(typed, SAVED)
    assert saying in str(refusal.value)


def test_any_text_is_read_or_refused():
    rng = random.Random(1)
    read = 0
    pieces = [*SAVED, *",,x4²٣(@-.'\u200b\u0301", "at", "-1", "hidden", "side", "initiative"]
    for _ in range(600):
        try:
            line_up = lineups.read(" ".join(rng.choices(pieces, k=rng.randint(1, 4))), SAVED)
        except RuleError:
            continue
        read += 1
        assert all(each.sheet in SAVED and each.count >= 1 for each in line_up)
    assert read > 50

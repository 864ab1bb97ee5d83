"""An item's use, a weapon's supply, and the lengths of counts and effects, as a sheet writes them."""

import pytest

from bot.formats import sheets
from bot.rules.model.values import RuleError

LINES = [
    "item Stimpack: x3 use heals Body 1d6+1",
    'item Flask: use gives Brave (+5 all checks) until next turn ends "It burns."',
    "item Gas: PD +1 1/2 per long rest stowed when lit use damages Mind 2 gives Stun resist END",
    'item Charm: use gives "Use 2" until long rest',
    "counter Luck 1/2 per long rest",
    'weapon Rifle: ranged 3d6 ammo 2/6 reloads with "Power Cells" critical Bleeding "Old."',
    'weapon Bow: ranged 1d6 ammo 1 reloads with "Arrows"',
    "ability Guard: primary gives Guarded (PD +2) until encounter ends",
]


@pytest.mark.parametrize("line", LINES)
def test_a_line_is_written_as_it_was_read(line):
    assert sheets.write(sheets.read_text(f"STR 3\n{line}")) == f"STR 3\n{line}"


def test_a_supply_needs_no_quotation_marks():
    (rifle,) = sheets.read_text("weapon Rifle: ranged 3d6 reloads with Power Cells ammo 6").sheet.weapons
    assert (rifle.supply, rifle.ammo) == ("Power Cells", 6)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("weapon Axe: melee 1d6 reloads with Oil", "how many shots"),
        ('item Kit: use heals Body 2 roll INT "Old."', "no cost, roll or action"),
        ("item Kit: use gives Calm for 2 rounds until next turn ends", "two lengths"),
    ],
)
def test_parts_that_do_not_fit_are_refused(line, why):
    with pytest.raises(RuleError, match=why):
        sheets.read_text(line)

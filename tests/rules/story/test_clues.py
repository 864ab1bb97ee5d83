"""Which lines are clues."""

import pytest

from bot.rules.story import prose


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("1+ Mud", [(1, "Mud")]),
        ("- **3+:** *Wet* mud", [(3, "*Wet* mud")]),
        ("| 12+ | Mud |", [(12, "Mud")]),
        ("**Critical Success** – Mud", [("Critical", "Mud")]),
        ("fail: Mud", [("Fail", "Mud")]),
        ("Critical failure: Mud", []),
        ("Failing light", []),
        ("Failure is not an option.", []),
        ("Critical systems are down.", []),
        ("Critical The knife", [("Critical", "The knife")]),
        ("3+", []),
        ("GM: mine\n1+ Mud", []),
    ],
)
def test_a_clue_starts_with_what_earns_it(line, found):
    assert prose.clues_in(line) == found

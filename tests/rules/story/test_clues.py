"""Which lines are clues, and keeping those that a roll earns."""

import pytest

from bot.rules import checks
from bot.rules.campaign import waiting
from bot.rules.model import story as limits
from bot.rules.model.events import CluesNotKept
from bot.rules.model.story import Page, Showing, Story
from bot.rules.model.viewer import Viewer
from bot.rules.story import pages, prose
from tests.rules.game import GM, Game, V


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


@pytest.mark.parametrize("roller", [V, GM])
def test_clues_are_kept_however_much_has_been_shown(roller):
    showing = Showing("Map", "x" * limits.MAX_PAGE_TEXT, 0, to=(GM,))
    shown = (showing,) * (limits.MAX_COPIED_TEXT // limits.MAX_PAGE_TEXT)
    keys = range(1, 1 + limits.MAX_JOURNAL_TEXT // limits.MAX_COPIED_TEXT)
    g = Game()
    g.story = Story({key: Page(key, "Loft", "1+ Dust", GM, shown=shown) for key in keys})
    g.do(GM, checks.ask, "PER", 1, "Vex", clues=1)
    if roller == V:
        g.do(V, checks.check, "PER", dice=[50])
    else:
        g.do(GM, waiting.roll_for, g.check.seats[0].id, dice=[50])
    assert pages.read(g.story.pages[1], Viewer(V)).text == "Dust"
    assert bool(g.reported(CluesNotKept)) == (roller == GM), "Only a whisper that had no room is remarked on."

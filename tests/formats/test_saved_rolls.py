import pytest

from bot.formats.dice import roll
from bot.formats.sheets import read_text
from tests.formats.helpers import Loaded, refusal

SHEET = read_text("""INT 3, stat Luck 2
roll Fireball: 2d6+INT
roll Fireball 2: d8*Luck
roll Strike: d20 vs 10; d6 harm
roll Volley: d10t7
roll Swarm: 20x500d6""").sheet


@pytest.mark.parametrize(
    ("typed", "totals", "label"),
    [
        ("Fireball", (11,), "Fireball"),
        ("/roll fireball", (11,), "Fireball"),
        ("Fireball+2", (13,), "Fireball"),
        ("Fireball − Luck at the door", (9,), "Fireball, at the door"),
        ("Fireball # climb +10", (11,), "Fireball, climb +10"),
        ("Fireball 2", (8,), "Fireball 2"),
        ("Fireball 2+d4", (12,), "Fireball 2"),
        ("Strike +1", (5, 4), "Strike, harm"),
        ("d6 Fireball", (4,), "Fireball"),
    ],
)
def test_a_saved_roll_is_rolled_by_its_name(typed, totals, label):
    rolled = roll(typed, Loaded(4, 4), SHEET)
    assert (rolled.totals, rolled.label) == (totals, label)


def test_a_saved_roll_takes_a_target_and_counts_as_from_the_sheet():
    assert (
        roll("Fireball vs 12", Loaded(4, 4), SHEET).lines == roll("2d6+INT vs 12", Loaded(4, 4), SHEET).lines
    )
    assert roll("Strike", Loaded(4, 4), SHEET).from_sheet


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Firebal", "saved roll Fireball"),
        ("Fireball*2", "only be added to"),
        ("Fireball; 5", "needs dice"),
        ("Swarm+d6", "too many dice"),
        ("Swarm; d6", "20 results"),
    ],
)
def test_a_saved_roll_keeps_to_the_limits_of_any_roll(typed, cause):
    assert cause in refusal(roll, typed, Loaded(), SHEET)


def test_dice_that_are_added_to_saved_hits_count_hits_too():
    assert roll("Volley+2d10>=7", Loaded(8, 9, 3), SHEET).totals == (2,)

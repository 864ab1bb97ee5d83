import pytest

from bot.rules.combat import abilities, attacks, care
from bot.rules.gear import readying
from tests.rules.game import T, V, refused
from tests.rules.helpers import fight_in_a_thread


@pytest.mark.parametrize(
    "move",
    [
        (V, abilities.activate, "Mend"),
        (V, readying.reload),
        (V, readying.equip, "Vest"),
        (V, care.recover),
        (V, care.aid, "Vex"),
        (V, attacks.attack, "Guard"),
        (T, attacks.attack, "Vex"),
        (T, care.aid, "Vex"),
        (T, abilities.activate, "Mend", None, "Vex"),
    ],
)
def test_an_action_is_not_made_free_by_typing_it_in_another_channel(move):
    with refused("Vex is in an encounter in another channel"):
        fight_in_a_thread().do(*move)


def test_the_first_aid_button_leaves_out_whoever_fights_elsewhere():
    g = fight_in_a_thread()
    assert care.patients(g.table, None, g["Tam"]) == []

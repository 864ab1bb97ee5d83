import pytest

from bot.rules.combat import abilities, attacks, care
from bot.rules.gear import readying
from bot.rules.health import conditions
from tests.rules.game import CHANNEL, GM, THREAD, T, V, equipped, refused


def fight_in_a_thread():
    g = equipped("ability Mend: heals Body 3", "weapon Gun: ranged ammo 0/6", "item Vest: PD +1 stowed")
    g.at(THREAD).fight().do(GM, conditions.add, "Vex", "bleeding").do(GM, conditions.add, "Vex", "panic")
    return g.at(CHANNEL).pc(T, "Tam", "END 2, ability Mend: heals Body 3")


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

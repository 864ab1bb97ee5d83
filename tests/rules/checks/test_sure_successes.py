"""D4: a d100 success that is certain still rolls its die, if that could make a Critical that matters."""

import pytest

from bot.rules import checks
from bot.rules.combat import attacks, care
from bot.rules.health import conditions, harm
from bot.rules.model.harm import Condition
from tests.rules.game import GM, V, equipped


def medic(modifier):
    """Give a game in which Mara is dying, and Vex has this modifier for first aid."""
    return equipped(f"Medicine {modifier - 2}", dying=True).do(GM, harm.damage, "Mara", "Body", 13)


@pytest.mark.parametrize(("modifier", "die"), [(50, 30), (79, 1)])
def test_first_aid_that_is_sure_to_succeed_can_stabilise(modifier, die):
    assert medic(modifier).do(V, care.aid, "Mara", dice=[die]).check.aftermath.steadied


def test_without_stress_it_still_cannot_fail():
    g = medic(50).do(V, care.aid, "Mara", dice=[1])
    assert g.roll.verdict == "Success"
    assert not g.check.aftermath.steadied


def test_no_die_is_needed_once_the_critical_is_certain_too():
    g = medic(80).do(V, care.aid, "Mara")
    assert g.roll.verdict == "Automatic success"
    assert g.check.aftermath.steadied


@pytest.mark.parametrize("area", ["", " area"])
def test_a_sure_hit_rolls_for_its_weapons_critical(area):
    g = equipped(f"weapon Saw: melee 1d6 critical Bleeding{area}", "Melee Weapons 60").fight()
    g.do(V, attacks.attack, "Guard", weapon="Saw", dice=[90, 1])
    assert g["Guard"].having(Condition.BLEEDING)


def test_a_sure_hit_with_a_weapon_that_has_no_critical_needs_no_die():
    g = equipped("weapon Club: melee 1d6", "Melee Weapons 60").fight()
    assert g.do(V, attacks.attack, "Guard", weapon="Club", dice=[1]).roll.verdict == "Automatic success"


def test_a_sure_recovery_and_a_sure_check_need_no_die():
    g = equipped("talent Calm: +70 checks").do(GM, conditions.add, "Vex", "Burning", 1)
    assert g.do(V, care.recover).roll.verdict == "Automatic success"
    assert g.do(V, checks.check, "Athletics", 80).roll.verdict == "Automatic success"

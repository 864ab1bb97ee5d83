from bot.rules.campaign import tables
from bot.rules.checks import saves
from bot.rules.combat import care, rests, upkeep
from bot.rules.health import conditions, dying, harm
from tests.rules import situations as at
from tests.rules.game import GM, Game
from tests.rules.roles import ANYONE, GM_ONLY, VEXS, only, row

VEXS_ALONE = only("owner", rest="^Only Vex's player")


def suffering():
    return Game().do(GM, conditions.add, "Vex", "bleeding").do(GM, conditions.add, "Vex", "panic")


def owing():
    return suffering().fight()


def at_the_door():
    return Game(dying=True).do(GM, harm.damage, "Vex", "Body", 15)


ROWS = [
    row(at.hurt, VEXS, harm.heal_fully, "Vex"),
    row(at.calm, VEXS, conditions.add, "Vex", "stun"),
    row(owing, VEXS, saves.roll, "Vex"),
    row(owing, ANYONE, upkeep.start_turns),
    row(suffering, VEXS, care.recover, None, "Vex"),
    row(suffering, VEXS, care.aid, "Vex", "Vex"),
    row(at.hurt, GM_ONLY, rests.rest, True),
    row(at_the_door, VEXS, dying.fortitude, 1, "Vex"),
    row(at_the_door, ANYONE, dying.movable, lambda g: g["Vex"]),
    row(at_the_door, VEXS_ALONE, dying.at_the_door, "Vex"),
    row(at_the_door, VEXS_ALONE, dying.answer, "Vex", True),
    row(at.paused, only("gm", rest="^Only the Story Guide"), tables.play_as_published),
]

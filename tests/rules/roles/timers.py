from bot.rules.campaign import timers
from bot.rules.combat import queueing
from bot.rules.model.encounter import Queued
from tests.rules import situations as at
from tests.rules.game import V
from tests.rules.roles import ANYONE, GM_ONLY, VEXS, row


def waiting():
    return at.fighting().next()


def queued():
    return waiting().do(V, queueing.queue, "Guard", Queued(()))


def paused():
    return at.calm().do(0, timers.pause)


ROWS = [
    row(waiting, VEXS, queueing.queue, "Guard", Queued(()), "Vex"),
    row(queued, VEXS, queueing.cancel, "Vex"),
    row(at.calm, ANYONE, timers.pause),
    row(paused, GM_ONLY, timers.resume),
    row(at.fighting, ANYONE, timers.expire),
]

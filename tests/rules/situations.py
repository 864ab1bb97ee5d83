"""Tables at the moments when each move can be made. In each, the character at stake is Vex."""

from bot.rules import checks, killswitch
from bot.rules.campaign import erasure, sessions, tables
from bot.rules.checks import assists, contests, free_rolls
from bot.rules.combat import actions, encounters, movement, stances, turn_taking
from bot.rules.health import effects, harm
from bot.rules.model.rolls import Throw
from tests.rules.game import GM, Game, M, V

PHRASE = "purple monkey dishwasher"
PAUSING = (7, 2, 2, 2, 2, 2)  # Athletics in d12, one Mind short of a success.


def throw_of(player):
    return Throw(0, player, "1d6", "1d6", ("4",))


def calm():
    return Game().npc().npc("Ghost", hidden=True)


def between_sessions():
    return Game().do(GM, sessions.end)


def orphaned():
    return Game().do(GM, erasure.forget)


def offered_import():
    return Game().do(GM, tables.offer_import, Game().table)


def hurt():
    return Game().do(GM, harm.damage, "Vex", "Body", 3).do(V, effects.add, "Vex", "Braced", None, {})


def opened():
    return calm().do(GM, encounters.start)


def gathered():
    return Game().gather().npc()


def fighting():
    """Vex has the turn, beside a truck, with the guard a Move away."""
    g = gathered().npc("Truck", "AGI 2, Body 9", kind="vehicle")
    return g.do(GM, movement.place, "Guard", 1).do(GM, turn_taking.begin)


def covered():
    return fighting().do(V, stances.take_cover)


def delaying():
    return fighting().do(V, actions.delay, "the door opens").next()


def asked():
    return calm().do(GM, checks.ask, "Athletics", 60, "Vex")


def helped():
    return Game().do(M, assists.assist, V)


def contesting():
    return calm().do(V, contests.start, "Athletics", "Guard")


def failed():
    return Game().do(V, checks.check, "Athletics", 20, stress=True, dice=[10])


def paused():
    return Game("d12").do(V, checks.check, "Athletics", dice=PAUSING)


def rolled_in_private():
    return Game().do(V, checks.check, "Athletics", 60, private=True)


def thrown_in_private():
    return Game().do(V, free_rolls.throw, throw_of(V), True)


def asked_in_secret():
    return Game().do(GM, checks.ask, "Athletics", 60, "Vex", secret=True)


def armed():
    return Game().do(V, killswitch.choose, PHRASE)


def doomed():
    return armed().do(V, killswitch.say, PHRASE)

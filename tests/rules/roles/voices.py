from bot.rules.story import portraits, voices
from tests.rules.game import Game, V
from tests.rules.roles import ANYONE, VEXS, only, row


def portrayed():
    return Game().do(V, portraits.give, "Vex", b"a face")


def key(g):
    return next(iter(g.story.portraits))


def portrait(g):
    return g.story.portraits[key(g)]


ASKED = "^Remove this portrait"

ROWS = [
    row(portrayed, VEXS, portraits.subject, "Vex"),
    row(portrayed, VEXS, portraits.give, "Vex", b"another"),
    row(portrayed, only(gm=ASKED, owner=ASKED, rest="^That is not your character"), portraits.remove, key),
    row(portrayed, only("owner", gm="speaks as Vex", rest="^Vex is not your character"), voices.find, "Vex"),
    # These refuse nobody: they list the caller's own, or record what the bot has done.
    row(portrayed, ANYONE, portraits.changeable),
    row(portrayed, ANYONE, voices.speakers),
    row(portrayed, ANYONE, voices.opened_as, "Vex: Hello."),
    row(portrayed, ANYONE, voices.begin, 1, "Vex"),
    row(portrayed, ANYONE, voices.finish, 1, 2),
    row(portrayed, ANYONE, voices.forget, 1),
    row(portrayed, ANYONE, voices.unkeep, 1),
    row(portrayed, ANYONE, portraits.note_address, key, portrait, "https://cdn.example/face", 1, 2),
]

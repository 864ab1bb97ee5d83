from bot.rules import checks
from bot.rules.checks import focus
from bot.rules.engine import targets
from bot.rules.gear import counts, giving, readying
from tests.rules import situations as at
from tests.rules.game import equipped
from tests.rules.roles import VEXS, card_id, only, row


def laden():
    return equipped("item Rope stowed", "counter Credits 5", "weapon Bow: ranged ammo 0/1 stowed")


ROWS = [
    row(laden, VEXS, counts.change, "Credits", 1, "Vex"),
    row(laden, VEXS, giving.give, "Rope", "Mara", None, "Vex"),
    row(laden, VEXS, readying.equip, "Rope", True, "Vex"),
    row(laden, VEXS, readying.draw, "Bow", "Vex"),
    row(laden, VEXS, readying.reload, "Bow", "Vex"),
    row(at.calm, only("gm", rest="^There is no character called"), targets.find, "party, Ghost"),
    row(at.asked, only("gm", "owner", rest="^This card is for Vex"), checks.due, card_id),
    row(at.paused, only("gm", "owner", "other", rest="^Only a character's"), focus.choose_offers, "never"),
]

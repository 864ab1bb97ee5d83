"""Who may make each move: a file of `ROWS` for each topic, and what they are written with."""

import pytest

from bot.formats.sheets import read_text
from bot.rules.campaign import waits
from bot.rules.engine import undo
from bot.rules.model.log import Entry, Note, Past
from tests.rules.game import CHANNEL, GM, VEX, M, T, V
from tests.rules.situations import PHRASE

USERS = {"gm": GM, "owner": V, "other": M, "stranger": T, "manager": T}
ALLOWED = None
NOT_GM = r"^Only the GM can "


def only(*allowed, rest, **refusals):
    return {role: ALLOWED if role in allowed else refusals.get(role, rest) for role in USERS}


ANYONE = dict.fromkeys(USERS, ALLOWED)
GM_ONLY = only("gm", rest=NOT_GM)
GM_OR_MANAGER = only("gm", "manager", rest=NOT_GM)
VEXS = only("gm", "owner", rest="^Vex is not your character")
VEXS_DICE = only("gm", "owner", rest="^These are Vex's dice")
VEXS_CONTEST = only("gm", "owner", rest="^This contest is between Vex and Guard")
VEXS_PHRASE = only("owner", rest="^You have no phrase")
NOT_VEX = "^Nobody else here is still to roll"
NO_CHARACTER = "^You have no active character"
NAME_ONE = "^Name who this is for"
SHEET = read_text(f"{VEX}, Stealth 3")


def card(g):
    return g.check


def card_id(g):
    return g.check.id


def seat_id(g):
    return g.check.seats[0].id


def turn_id(g):
    return g.encounter.turn.id


def wait_id(g):
    return next(waits.waits(g.table)).id


def dealer(g):
    return lambda: PHRASE


def vexs_move(*, sealed=False, later=()):
    entry = Entry(V, CHANNEL, 0, (Note("Vex ducks."),), sealed)
    return lambda g: Past(entry, undo.snapshot(g.table), later)


def row(situation, roles, move, *args, **options):
    """An argument that is a function is called with the game, for what only the game knows."""
    name = f"{move.__module__.removeprefix('bot.rules.')}.{move.__name__}-{situation.__name__}"
    return pytest.param(situation, roles, move, args, options, id=name)

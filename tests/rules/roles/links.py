from bot.rules.campaign import erasure, links, stranded
from bot.rules.engine import tally
from bot.rules.model.links import Links
from bot.rules.model.values import replace
from tests.rules import situations as at
from tests.rules.game import CHANNEL
from tests.rules.roles import ANYONE, GM_ONLY, USERS, only, row


def away_from_home():
    g = at.calm()
    g.table = replace(g.table, id=CHANNEL + 1)
    return g


def linked():
    g = away_from_home()
    g.table = replace(g.table, links=Links({CHANNEL: True}))
    return g


def without_a_channel():
    g = away_from_home()
    g.table = replace(g.table, links=Links(homeless=True))
    return g


UNLINKERS = only("gm", "manager", rest="^Only the GM, or someone with Manage Channels here")
OFFERED = dict.fromkeys(USERS, "^You run a game whose channel is gone")  # Each is given only their own.

ROWS = [
    row(away_from_home, only("gm", rest="^Only the GM of a table can link"), links.link),
    row(linked, ANYONE, links.enter, CHANNEL),
    row(linked, ANYONE, erasure.close_gone),
    row(linked, ANYONE, links.note_deleted),
    row(without_a_channel, GM_ONLY, stranded.continue_here),
    row(without_a_channel, OFFERED, stranded.ask, lambda g: [stranded.Stranded(g.table)]),
    row(linked, ANYONE, tally.settle_linked, lambda g: g.table),
    row(linked, UNLINKERS, links.unlink),
    row(linked, UNLINKERS, links.require_unlinkable),
    row(linked, dict.fromkeys(USERS, "^This channel is linked to another's table"), links.require_takeover),
]

from bot.rules.campaign import sessions
from bot.rules.story import chronicle, clocks, readers, telling
from tests.rules import situations as at
from tests.rules.game import GM, V
from tests.rules.roles import ANYONE, GM_ONLY, only, row

POST = chronicle.Post(7, V, "Vex", "I hold the door.", 0)
VEXS_POST = only("gm", "owner", rest="Only its author or the GM")


def ticking():
    return at.calm().do(GM, clocks.make, "Alarm", 4, hidden=True)


def ended():
    return at.calm().do(GM, sessions.end)


def kept():
    return at.calm().do(V, chronicle.keep, POST)


def clock(g):
    return max(g.table.clocks)


ROWS = [
    row(at.calm, GM_ONLY, clocks.make, "Alarm", 4),
    row(ticking, GM_ONLY, clocks.set_clock, "Alarm", by=1),
    row(ticking, GM_ONLY, clocks.step, clock, 1),
    row(ticking, GM_ONLY, clocks.reveal, clock),
    row(ticking, GM_ONLY, clocks.remove, clock),
    row(ticking, ANYONE, clocks.known),
    row(ended, GM_ONLY, chronicle.to_sum_up, 1),
    row(ended, GM_ONLY, chronicle.sum_up, 1, 0, "The Gate", "We held it."),
    row(ended, only(rest="^Only the GM", gm="changed while"), chronicle.sum_up, 1, 5, "The Gate", ""),
    row(at.calm, only("gm", "owner", rest="^Only the GM"), chronicle.keep, POST),
    row(at.calm, GM_ONLY, chronicle.keep, POST._replace(author=None)),
    row(at.calm, ANYONE, chronicle.writer_of, POST),
    row(kept, VEXS_POST, chronicle.to_take_out, POST.id),
    row(kept, VEXS_POST, chronicle.take_out, POST.id),
    row(kept, ANYONE, telling.tell),
    row(at.calm, ANYONE, readers.whole_table),
]

from bot.rules import killswitch
from tests.rules import situations as at
from tests.rules.game import M, V
from tests.rules.roles import ANYONE, GM_ONLY, VEXS_PHRASE, dealer, only, row
from tests.rules.situations import PHRASE

ROWS = [
    row(at.calm, GM_ONLY, killswitch.deal, dealer, V),
    row(at.calm, only("gm", "owner", rest="^That offer is for"), killswitch.renew, dealer, V),
    row(at.calm, ANYONE, killswitch.choose, PHRASE),
    row(at.armed, VEXS_PHRASE, killswitch.rebind, "Vex"),
    row(at.armed, VEXS_PHRASE, killswitch.share, M),
    row(at.armed, VEXS_PHRASE, killswitch.say, PHRASE),
    row(at.armed, VEXS_PHRASE, killswitch.fire, lambda g: g.table.phrases[V].id),
    row(at.doomed, GM_ONLY, killswitch.finish),
    row(at.doomed, GM_ONLY, killswitch.cancel),
]

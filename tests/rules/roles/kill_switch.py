from bot.rules import killswitch
from bot.rules.combat import attacks
from bot.rules.health import blows
from bot.rules.killswitch import last_stand
from tests.rules import situations as at
from tests.rules.game import M, V
from tests.rules.roles import ANYONE, GM_ONLY, VEXS, VEXS_PHRASE, dealer, only, row
from tests.rules.situations import PHRASE


def struck():
    return at.doomed().do(V, attacks.attack, "Mara")


ROWS = [
    row(at.calm, GM_ONLY, killswitch.deal, dealer, V),
    row(at.calm, only("gm", "owner", rest="^That offer is for"), killswitch.renew, dealer, V),
    row(at.calm, ANYONE, killswitch.choose, PHRASE),
    row(at.armed, VEXS_PHRASE, killswitch.rebind, "Vex"),
    row(at.armed, VEXS_PHRASE, killswitch.share, M),
    row(at.armed, VEXS_PHRASE, killswitch.say, PHRASE),
    row(at.armed, VEXS_PHRASE, killswitch.fire, lambda g: g.table.phrases[V].id),
    row(at.doomed, VEXS, last_stand.hero, lambda g: g.table.phrases[V].id),
    row(at.doomed, VEXS, last_stand.tell, lambda g: g.table.phrases[V].id, "I hold the door"),
    row(at.doomed, ANYONE, attacks.attackable, lambda g: g["Mara"]),
    row(struck, GM_ONLY, blows.waiting, lambda g: next(iter(g.table.blows))),
    row(struck, GM_ONLY, blows.settle, lambda g: next(iter(g.table.blows))),
    row(at.doomed, GM_ONLY, killswitch.finish),
    row(at.doomed, GM_ONLY, killswitch.cancel),
]

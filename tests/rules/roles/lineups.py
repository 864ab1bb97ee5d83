from bot.rules.campaign import lineups, skirmish
from bot.rules.model.lineups import Placement
from tests.rules import situations as at
from tests.rules.game import GM
from tests.rules.roles import GM_ONLY, row


def prepared():
    return at.calm().npc("Thug").do(GM, lineups.prepare, "Gate", (Placement("Thug", 2),))


ROWS = [
    row(prepared, GM_ONLY, lineups.prepare, "Yard", (Placement("Thug"),)),
    row(prepared, GM_ONLY, lineups.named, "Ga"),
    row(prepared, GM_ONLY, lineups.on_offer),
    row(prepared, GM_ONLY, lineups.remove, "Gate"),
    row(prepared, GM_ONLY, lineups.start, "Gate"),
    row(at.calm, GM_ONLY, lineups.start, skirmish.NAME),
]

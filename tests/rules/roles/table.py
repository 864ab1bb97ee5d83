from bot.rules.campaign import bench, clearing, erasure, sessions, tables, waiting
from bot.rules.combat import encounters
from bot.rules.engine import undo
from bot.rules.model.log import Entry, Past
from tests.rules import situations as at
from tests.rules.game import CHANNEL, GM, M
from tests.rules.roles import ANYONE, GM_ONLY, GM_OR_MANAGER, only, row, vexs_move, wait_id


def fought():
    return at.fighting().do(GM, encounters.end)


def benched():
    return at.calm().do(GM, bench.bench, M)


ROWS = [
    row(at.calm, GM_ONLY, bench.bench, M),
    row(benched, GM_ONLY, bench.bring_back, M),
    row(at.offered_import, ANYONE, tables.story_at_stake),
    row(at.calm, only("gm", rest="^This table already has a GM"), tables.setup),
    row(at.orphaned, only("manager", rest="GM has left.*Manage Channels"), tables.setup),
    row(at.calm, GM_ONLY, tables.configure, {"combat_base": 40}),
    row(at.calm, GM_OR_MANAGER, tables.set_gm, M, "add"),
    row(at.orphaned, only("manager", rest="^Only a GM can .*Manage Channels"), tables.set_gm, M, "add"),
    row(at.calm, GM_ONLY, tables.require_deletable),
    row(at.orphaned, only("manager", rest="^Only a GM can .*Manage Channels"), tables.require_deletable),
    row(at.calm, GM_ONLY, tables.require_rescuable, lambda g: Past(Entry(GM, 0, 0, ()), g.table)),
    row(at.calm, GM_ONLY, tables.rescue, lambda g: Past(Entry(GM, 0, 0, ()), g.table)),
    row(at.calm, only("gm", "manager", rest="someone with Manage Channels"), tables.require_separable),
    row(at.asked, only("gm", "manager", rest="someone with Manage Channels"), tables.require_separable),
    row(fought, GM_ONLY, clearing.clear_npcs, lambda g: max(g.table.leftovers)),
    row(at.calm, GM_ONLY, tables.offer_import, lambda g: g.table),
    row(at.offered_import, GM_ONLY, tables.accept_import, lambda g: g.table.staged.serial),
    row(at.offered_import, GM_ONLY, tables.decline_import, lambda g: g.table.staged.serial),
    row(at.between_sessions, GM_ONLY, sessions.start),
    row(at.calm, GM_ONLY, sessions.end),
    row(at.calm, only(rest="^Only the GM", gm="^That session is over"), sessions.end, 7),
    row(at.calm, GM_ONLY, sessions.set_stress, True),
    row(at.fighting, ANYONE, erasure.abandon),
    row(at.fighting, ANYONE, erasure.note_deleted),
    row(at.calm, ANYONE, erasure.forget),
    row(at.calm, ANYONE, waiting.set_away),
    row(at.asked, ANYONE, waiting.awaited, wait_id),
    row(at.asked, GM_ONLY, waiting.skip),
    row(at.fighting, GM_ONLY, waiting.skip, wait_id=wait_id),
    row(at.asked, GM_ONLY, waiting.roll_for, wait_id),
    row(at.calm, only("gm", "owner", rest="^You can undo only your own"), undo.restore, vexs_move()),
    row(
        at.calm,
        only("gm", rest="^You can undo only your own", owner="only the GM can undo it"),
        undo.restore,
        vexs_move(sealed=True),
    ),
    row(
        at.calm,
        only("gm", "owner", rest="^You can undo only", other="(?s)^Your latest move cannot.*only your own"),
        undo.ask_first,
        vexs_move(later=(Entry(M, CHANNEL, 1, ()),)),
        anywhere=False,
    ),
]

"""Handing a character over to another player."""

from bot.rules import checks, killswitch
from bot.rules.campaign import characters, erasure, handover
from bot.rules.checks import assists
from bot.rules.combat import turn_taking
from bot.rules.engine import lookup
from tests.rules.game import CHANNEL, GM, VEX, Game, M, T, V, refused
from tests.rules.helpers import bearer_name, numbered_sheets
from tests.rules.situations import PHRASE


def test_a_character_that_is_handed_over_leaves_its_phrase_behind():
    g = Game().do(V, killswitch.choose, PHRASE).do(GM, handover.give, "Vex", T)
    assert lookup.active(g.table, V) is None
    assert lookup.active(g.table, T).name == "Vex"
    assert bearer_name(g, V) is None
    with refused("no living character"):
        g.do(V, killswitch.say, PHRASE)
    assert bearer_name(g.pc(V, "Juno", VEX), V) == "Juno"


def test_handing_over_keeps_the_new_players_own_character_active_and_ends_its_help():
    g = Game().do(V, assists.assist, M).do(GM, handover.give, "Vex", M)
    assert lookup.active(g.table, M).name == "Mara"
    assert not g.table.assists


def test_the_bot_dms_a_new_player_only_after_their_first_move():
    g = Game().do(GM, handover.give, "Vex", T)
    assert g.table.reachable() == {GM, M}
    assert T in g.do(T, characters.use, "Vex").table.reachable()


def test_handing_over_is_refused_while_something_holds_the_character():
    g = Game().npc("Ghost", hidden=True).do(V, killswitch.choose, PHRASE).do(V, killswitch.say, PHRASE)
    g.do(GM, checks.ask, "STR", 50, who="Mara").gather().npc("Rat", count=2, together=True)
    for name, saying in {"Ghost": "/npc reveal", "Vex": "scene", "Mara": "/skip", "Rat 1": "group"}.items():
        with refused(saying):
            g.do(GM, handover.give, name, T)
    with refused("already"):
        g.do(GM, handover.give, "Mara", M)
    for sheet in numbered_sheets("Kid", characters.MAX_OWN_CHARACTERS):
        g.do(T, characters.create, sheet)
    with refused("has 25 characters"):
        g.npc().do(GM, handover.give, "Guard", T)


def test_an_npc_that_is_handed_over_keeps_its_turn():
    g = Game().fight().next(2).do(GM, handover.give, "Guard", T)
    assert g["Guard"].side == "players"
    assert g.do(T, turn_taking.end_turn).turn == "Vex"
    assert g.encounter.channel == CHANNEL


def test_only_the_new_players_erasure_takes_the_character():
    g = Game().do(V, checks.check, "STR", 90, dice=[5]).do(GM, handover.give, "Vex", T)
    assert not g.table.checks
    assert g["Vex"].id in erasure.forget(g.play(V)).characters
    assert g["Vex"].id not in erasure.forget(g.play(T)).characters

"""Attacks queued ahead of a turn."""

from bot.rules import killswitch
from bot.rules.combat import queueing
from bot.rules.model.encounter import Queued
from bot.rules.model.log import Past
from bot.runtime.moves import undo
from tests.rules.game import GM, Game, M
from tests.scenes.harness import PHRASE


async def test_a_queued_attack_and_a_blind_roll_leave_no_public_sign(t):
    await t.fight()
    held = await t.mara("attack", target="Guard", queue=True)
    assert held.public == []
    assert held.result.response.ephemeral
    assert "taken back" in (await t.mara.tap(held, "Take it back")).own
    t.dice.load(77, 5)
    for command, options in (("check", {"what": "PER", "reason": "Is he lying?"}), ("roll", {"dice": "1d6"})):
        rolled = await t.mara(command, blind=True, **options)
        assert rolled.public == []
        assert rolled.own == "🙈 Rolled. Only the GM sees the dice."
    assert "77" not in (await t.mara.whole_log()).replace(str(t.mara.id), "")
    heard = (await t.gm("status")).own
    assert "“Is he lying?” (🎲 77" in heard
    assert "rolls 1d6" in heard
    assert "Mara" in (await t.gm.tap(await t.gm("reveal"), "1. ")).table


def test_an_undo_does_not_spend_a_kill_switch_on_an_attack_queued_before_it():
    g = Game().fight().do(M, queueing.queue, "Guard", Queued(()))
    g.do(M, killswitch.choose, PHRASE).do(M, killswitch.say, PHRASE)
    g.table = undo(g.play(GM), Past(g.outcome.entry, g.outcome.snapshot)).table
    assert "A Kill Switch was said after it was queued" in g.next().notes
    assert g.combatant("Mara").primary is None

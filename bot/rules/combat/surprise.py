"""Surprise, rolled or declared before round 1 (E12)."""

from bot.rules.checks import focus, lifecycle, modifiers
from bot.rules.combat import defence
from bot.rules.engine.play import Play
from bot.rules.model.character import Side
from bot.rules.model.checks import Surprise
from bot.rules.model.facts.checks import SurpriseSettled
from bot.rules.model.names import command
from bot.rules.model.rolls import total
from bot.rules.model.stats import Defence
from bot.rules.model.values import RuleError


def roll(play: Play, by: Side) -> None:
    """Roll one side's lowest Stealth against the other's highest MD. The numbers stay with the GM."""
    play.require_gm("roll for surprise")
    encounter = play.encounter
    if encounter.round or encounter.surprise_rolled:
        raise RuleError(f"Surprise is rolled once, before round 1. To go back, use {command('undo')}.")
    present = (play.table.characters[key] for key in encounter.combatants)
    able = [c for c in present if c.takes_turns and play.table.able(c)]
    sneaks = [c for c in able if c.side == by]
    watchers = [c for c in able if c.side != by]
    if not sneaks or not watchers:
        raise RuleError(
            f"Surprise needs someone on each side. Let the players join, and use {command('npc add')}, first."
        )
    clumsiest = min(sneaks, key=lambda c: total(modifiers.rate(play.table, c, "Stealth")))
    keenest = max((defence.resting(c, Defence.MD) for c in watchers), key=total)
    difficulty = total(play.ruleset.against(keenest, play.table.house, None, 0))
    play.update_encounter(surprise_rolled=True)
    seat = lifecycle.seat_for(play, clumsiest.roller, "Stealth")
    private = by == "npcs" or clumsiest.hidden
    card = Surprise(
        seat.id, play.channel, play.actor, (seat,), difficulty=difficulty, secret=not private, private=private
    )
    lifecycle.roll(play, card, seat)


def declare(play: Play, by: Side) -> None:
    """Let one side surprise the other with no roll. That overrules any roll that was made."""
    play.require_gm("declare surprise")
    if play.encounter.round:
        raise RuleError(f"Surprise comes before round 1, which has begun. To go back, use {command('undo')}.")
    close(play, settle=False)
    surprised: Side = "npcs" if by == "players" else "players"
    play.update_encounter(surprise_rolled=True, surprised=surprised)
    play.report(SurpriseSettled(surprised))


def close(play: Play, settle: bool = True) -> None:
    """Put the surprise roll beyond Focus. If it is still paused, its dice stand as they are."""
    for check in play.table.checks.values():
        if isinstance(check, Surprise) and check.channel == play.channel:
            if settle and not check.done:
                focus.settle(play, check.seats[0].id, 0)
            play.update(checks={key: other for key, other in play.table.checks.items() if key != check.id})

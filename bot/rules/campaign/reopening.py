"""Offering buttons again after an undo has taken back the answer to them."""

from collections.abc import Iterator

from bot.rules.combat import leftovers, loot, movement, rests
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.health import blows, dying
from bot.rules.model import events
from bot.rules.model.table import Table


def reopen(play: Play, answered: Table) -> None:
    """After an undo, add a cue for each button that applies again. `answered` is the table before it."""
    table = play.table
    for key, who in table.characters.items():
        was = answered.characters.get(key)
        if dying.undecided(table, who) and not (was and dying.undecided(answered, was)):
            play.events.append(events.ConsentAsked(key))
        if who.recent and not (was and was.recent):
            play.events.append(events.Hurt(key))
    for player in table.active:
        if _plays_the_dead(table, player) and not _plays_the_dead(answered, player):
            play.events.append(events.Died(player, play.channel))
    for key, blow in table.blows.items():
        if blow.channel == play.channel and blows.waits(table, key) and not blows.waits(answered, key):
            play.events.append(events.BlowReopened(key))
    play.events.extend(_escapes(play, answered))
    for encounter in table.leftovers:
        foes_are_back = leftovers.clearable(table, encounter) and not leftovers.clearable(answered, encounter)
        loot_is_back = loot.left(table, encounter) and not loot.left(answered, encounter)
        if foes_are_back or loot_is_back:
            play.events.append(events.FoesLeft(encounter))
    if table.rested < answered.rested:
        rests.offer(play)


def _plays_the_dead(table: Table, player: int) -> bool:
    playing = lookup.active(table, player)
    return playing is not None and playing.dead


def _escapes(play: Play, answered: Table) -> Iterator[events.Escaped]:
    """Find those here whom an undo has put back out of range. One button serves all who fled together."""
    fight = play.table.encounters.get(play.channel)
    was = answered.encounters.get(play.channel)
    if fight is None or was is None or fight.id != was.id or not fight.round:
        return
    offered: set[int] = set()
    for key, combatant in fight.combatants.items():
        stood = was.combatants.get(key)
        if key in offered or (stood and stood.position == combatant.position):
            continue
        if fled := movement.fled_with(play.table, fight, play.table.characters[key]):
            offered.update(who.id for who in fled)
            yield events.Escaped(fight.id, key)

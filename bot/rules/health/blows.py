"""A blow from a Kill Switch scene waits for the GM, who settles how much it does (K4)."""

from collections.abc import Sequence

from bot.rules.engine.play import Play
from bot.rules.health import harm
from bot.rules.model.character import Character
from bot.rules.model.checks import Check
from bot.rules.model.facts.killswitch import BroughtDown
from bot.rules.model.memorial import MAX_BLOWS, MAX_FELLED, Blow, Deed
from bot.rules.model.names import command
from bot.rules.model.results import HitKind, Result
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, replace


def hold(play: Play, check: Check, results: Sequence[Result], *, heals: bool = False) -> None:
    """Keep the hits of a check that the GM must settle, if it has any."""
    fated = [(each.target, each.hit) for each in results if each.hit and each.hit.blow is HitKind.FATED]
    if not fated:
        return
    targets = tuple(target.character or 0 for target, _ in fated)
    blow = Blow(check.seats[0].who, check.channel, targets, fated[0][1].track, heals)
    waiting = [*play.table.blows.items(), (check.id, blow)]
    play.update(blows=dict(waiting[-MAX_BLOWS:]))


def waits(table: Table, key: int) -> bool:
    """Tell whether the blow of the check with this id has yet to be settled, and has a target left."""
    return key in table.blows and bool(_targets(table, table.blows[key]))


def waiting(play: Play, key: int) -> Blow:
    """Find a blow for a GM to settle."""
    play.require_gm("settle a Kill Switch blow")
    if not waits(play.table, key):
        raise RuleError(f"That blow is over. To do more, use {command('damage')} or {command('heal')}.")
    return play.table.blows[key]


def settle(play: Play, key: int, amount: int | None = None, working: str = "") -> None:
    """Deal or heal an amount. With none, take the targets' track to 0, or fill it."""
    blow = waiting(play, key)
    play.update(blows={other: each for other, each in play.table.blows.items() if other != key})
    for target in _targets(play.table, blow):
        if blow.heals:
            missing = max(0, target.maximum(blow.track) - target.track(blow.track))
            harm.heal(play, target.id, blow.track, missing if amount is None else amount, working)
        elif amount is None and target.maximum(blow.track):
            _bring_down(play, blow, target)
        else:
            harm.damage(play, target.id, blow.track, amount or 0, working)
        if play.table.characters[target.id].down and not target.down:
            _credit(play, blow, target)


def _targets(table: Table, blow: Blow) -> list[Character]:
    """List those whom a blow can still reach, so that one who cannot be healed does not hold up the rest."""
    present = (table.characters.get(key) for key in blow.targets)
    living = [who for who in present if who and not who.dead]
    if blow.heals:
        return [who for who in living if who.maximum(blow.track) and not table.doomed(who.id)]
    return living


def _bring_down(play: Play, blow: Blow, target: Character) -> None:
    """Take all that is left of a track. An NPC's amount is not told, as it would give its numbers away."""
    left = max(0, target.track(blow.track))
    if not target.npc:
        harm.damage(play, target.id, blow.track, left)
        return
    if play.combatant_or_none(target.id):
        play.count_round()
    play.report(BroughtDown(blow.by, harm.wound(play, target, blow.track, left), blow.track))


def _credit(play: Play, blow: Blow, fallen: Character) -> None:
    """Add an NPC to the deed, if those who read the scene saw them fall."""
    player = blow.by.player or 0
    phrase = play.table.phrases.get(player)
    in_the_scene = phrase and phrase.character == blow.by.character and phrase.said_in == play.channel
    if phrase and in_the_scene and fallen.npc and not fallen.hidden:
        old = deed_of(play.table, player, phrase.id)
        felled = (*old.felled, fallen.name)[:MAX_FELLED]
        play.update(deeds=play.table.deeds | {player: replace(old, felled=felled)})


def deed_of(table: Table, player: int, phrase: int) -> Deed:
    """Give what has been done in a scene. An earlier scene's deed, which an undo can restore, is ignored."""
    deed = table.deeds.get(player)
    return deed if deed and deed.phrase == phrase else Deed(phrase)

"""What happens by itself when a turn starts or ends, or an encounter ends (H1, H3, H5, H7).

A new turn is marked `fresh`. After every move, `start_turns` plays out the start of each fresh turn and
clears the mark. So a start happens exactly once, whichever move brought the turn about.
"""

from collections.abc import Iterable

from bot.rules.checks import lifecycle, saves
from bot.rules.combat import queueing
from bot.rules.engine.play import Play
from bot.rules.health import dying, effects, harm, lapses, results, turn_saves
from bot.rules.model.character import Character
from bot.rules.model.checks import Save
from bot.rules.model.facts.lasting import Lingering, Steadied, Suffered
from bot.rules.model.harm import COURSES, Condition, Tick, Until
from bot.rules.model.results import Dealt
from bot.rules.model.stats import TRACKS, Track
from bot.rules.model.table import Lapse
from bot.rules.model.values import CharacterId, replace


def start_turns(play: Play) -> None:
    """Play out the start of each turn that has just begun."""
    for encounter in play.table.encounters.values():
        if encounter.turn and encounter.turn.fresh:
            there = play.at(encounter.channel)
            there.update_encounter(turn=replace(encounter.turn, fresh=False, ticks=_start(there)))


def make_queued(play: Play) -> None:
    """Make each queued attack whose turn has come."""
    for channel in play.table.encounters:
        queueing.make_due(play.at(channel))


def end_turn(play: Play) -> None:
    """Roll the saves that are still owed, make an attack that was queued behind them, and apply Burning."""
    for key in _acting(play):
        combatant = play.encounter.combatants[key]
        if combatant.owed or combatant.burning:
            _roll_saves(play, key)
            queueing.make_due(play)
            if combatant.burning and (fire := play.table.characters[key].having(Condition.BURNING)):
                _suffer(play, key, fire.name, Dealt(fire.rank))
            play.update_combatant(key, owed=(), burning=False)


def end_encounter(play: Play, characters: Iterable[Character], *, began: bool) -> None:
    """Lift what lasts no longer than an encounter, make the dying stable, and say who still suffers.

    Effects in rounds end too, unless the encounter never `began` or their bearer fights on in another.
    """
    fighting_on = play.table.in_encounters()
    lingering = []
    for old in characters:
        if not (old.effects or old.dying or old.recent):
            continue
        rounds_end = began and old.id not in fighting_on
        over = [
            effect
            for effect in old.effects
            if effect.until is Until.ENCOUNTER
            or (rounds_end and (effect.rounds or effect.until is Until.TURN))
            or (effect.condition and not COURSES[effect.condition].lingers)
        ]
        who = effects.end(play, replace(old, recent=None), over)
        if dying.steady(play, who, *TRACKS):
            play.report(Steadied(who))
        if who.dying or play.table.up(who):
            lingering += [Lingering(who, effect) for effect in who.effects if effect.condition]
    for fact in lingering:
        play.report(fact)


def _acting(play: Play) -> list[CharacterId]:
    return sorted(play.encounter.turn.members) if play.encounter.turn else []


def _start(play: Play) -> tuple[Tick, ...]:
    """Apply damage over time, count effects down, and set up saves. Give what the turn card should list."""
    for key in play.encounter.combatants:
        if (hurt := play.table.characters[key]).recent and play.table.house.dying:
            play.put(hurt, recent=None)  # Fortitude can no longer move the last turn's damage.
    effects.follow_turns(play, _acting(play))
    ticks = []
    for key in _acting(play):
        for effect in play.table.characters[key].effects:
            if effect.damage and effects.lasts_into_turn(effect, play.encounter) and _suffers(play, key):
                ticks += _suffer(play, key, effect.name, results.roll(effect.damage, play))
    effects.tick(play)
    for key in _acting(play):
        who = play.table.characters[key]
        if who.effects or who.dying:
            owed = turn_saves.saves(play.table, who, play.combatant(who))
            play.update_combatant(key, owed=owed, burning=who.having(Condition.BURNING) is not None)
            if who.npc or who.player in play.table.away:
                ticks += _roll_saves(play, key)
    return tuple(ticks)


def _suffers(play: Play, key: CharacterId) -> bool:
    who = play.table.characters[key]
    return not turn_saves.suspended(play.table, who) and (who.dying is not None or who.track(Track.BODY) > 0)


def _suffer(play: Play, key: CharacterId, cause: str, dealt: Dealt) -> list[Tick]:
    if not _suffers(play, key):
        return []
    hit = harm.strike(play, play.table.characters[key], Track.BODY, dealt)
    play.report(Suffered(play.table.characters[key], cause, hit))
    return [_note(play, Tick(cause, amount=hit.amount, who=key))]


def _roll_saves(play: Play, key: CharacterId) -> list[Tick]:
    ticks = []
    while due := saves.owed(play, play.table.characters[key]):
        save = replace(saves.take(play, play.table.characters[key], due[0]), quiet=True)
        rolled = lifecycle.roll_at_once(play, save, save.seats[0])
        if isinstance(rolled, Save) and (after := rolled.aftermath):
            lost = (after.hit.amount, after.hit.track) if after.hit else (0, Track.BODY)
            ticks.append(_note(play, Tick(due[0], after.passed, *lost, who=key)))
    return ticks


def _note(play: Play, tick: Tick) -> Tick:
    lapses.keep_for_gm(play, play.table.characters[tick.who], Lapse(tick.who, tick=tick))
    return tick

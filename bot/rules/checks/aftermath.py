"""Applying the result of a save, a recovery or first aid (H3, H5, H6). After Focus, this runs again."""

from bot.rules.engine.play import Play
from bot.rules.health import conditions, dying, harm, turn_saves
from bot.rules.model.character import Character
from bot.rules.model.checks import Save
from bot.rules.model.harm import Condition, Dying, Stake
from bot.rules.model.results import Aftermath, Dealt, Hit
from bot.rules.model.stats import Track
from bot.rules.model.values import replace


def resolve(play: Play, save: Save) -> Save:
    """Apply a finished roll. If Focus has changed it, first undo what its earlier result did."""
    roller = save.seats[0].who
    roll = save.seats[0].roll
    if roll is None:
        return save
    key = (save.patient or roller).character or 0
    if save.aftermath:
        _take_back(play, play.table.characters[key], save.stake, save.aftermath)
    who = play.table.characters[key]
    result = Aftermath(roll.passed, play.ruleset.critical(roll), before=who.dying)
    if who.dead or play.table.doomed(who.id):
        return replace(save, aftermath=result)
    if save.stake is Stake.AID:
        return replace(save, aftermath=_first_aid(play, who, result, own=who.id == roller.character))
    apply = _passed if roll.passed else _failed
    return replace(save, aftermath=apply(play, who, save.stake, result))


def can_steady(play: Play, save: Save) -> bool:
    """Tell whether a Critical Success would earn more than a plain one, by making someone stable."""
    if save.stake is not Stake.AID:
        return save.stake.track is not None
    if save.patient is None or save.patient.same(save.seats[0].who):
        return False
    return Track.BODY in play.table.characters[save.patient.character or 0].failing


def _passed(play: Play, who: Character, stake: Stake, result: Aftermath) -> Aftermath:
    if stake.track:
        return replace(result, steadied=result.critical and dying.steady(play, who, stake.track))
    combatant = play.combatant_or_none(who.id)
    if stake is Stake.STUN and combatant and stake not in combatant.owed:  # Or else it was last turn's.
        play.update_combatant(who.id, reeling=True)
    return replace(result, ended=conditions.end(play, who, stake.ends)) if stake.ends else result


def _failed(play: Play, who: Character, stake: Stake, result: Aftermath) -> Aftermath:
    if stake is Stake.BLEEDING and who.having(Condition.BLEEDING):
        return replace(result, hit=_lose(play, who, Track.BODY, 1))
    if stake.track and stake.track in who.failing:
        return replace(result, hit=_lose(play, who, stake.track, 2 if result.critical else 1))
    if stake is Stake.AWAKE and who.dying:
        play.put(who, dying=replace(who.dying, unconscious=True))
    return result


def _first_aid(play: Play, patient: Character, result: Aftermath, *, own: bool) -> Aftermath:
    if not result.passed:
        return replace(result, hit=_lose(play, patient, Track.BODY, 1)) if result.critical else result
    steadied = result.critical and not own and dying.steady(play, patient, Track.BODY)
    patient = play.table.characters[patient.id]
    tended = Track.BODY in patient.failing and play.combatant_or_none(patient.id) is not None
    if tended:
        play.update_combatant(patient.id, tended=True)
    return replace(
        result, ended=conditions.end(play, patient, Condition.BLEEDING), steadied=steadied, tended=tended
    )


def _lose(play: Play, who: Character, track: Track, amount: int) -> Hit | None:
    return None if turn_saves.suspended(play.table, who) else harm.strike(play, who, track, Dealt(amount))


def _take_back(play: Play, who: Character, stake: Stake, old: Aftermath) -> None:
    """Undo what a failed save cost, and leave whatever has happened to the character since."""
    before = old.before or Dying()
    hit = old.hit
    at_door = hit and (who.at_deaths_door or hit.left <= who.death_at(hit.track))
    if hit:
        who = harm.give_back(play, who, hit)
    if who.dying is None or who.at_deaths_door:
        return
    if at_door:
        play.put(who, dying=before)
    elif stake is Stake.AWAKE:
        play.put(who, dying=replace(who.dying, unconscious=before.unconscious))
    elif hit and hit.track in before.stable and who.track(hit.track) >= hit.left + hit.lost:
        play.put(who, dying=harm.with_stable(who.dying, hit.track))

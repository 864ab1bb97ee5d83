"""What becomes of wounds when gear, an effect or an edit changes a track's maximum (T2).

A track is its maximum less its wounds, so a lower maximum could bring someone down. The wounds that do not
fit are set aside instead, and come back as the maximum rises again.
"""

from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.events import Report
from bot.rules.model.facts.actions import AbilityUsed
from bot.rules.model.facts.gear import GearFact
from bot.rules.model.facts.health import MaximumMoved, StayedUp
from bot.rules.model.harm import SetAside
from bot.rules.model.stats import TRACKS, Track
from bot.rules.model.table import Table
from bot.rules.model.values import replace


def settle(play: Play, before: Table) -> None:
    """After a move, fit the wounds of everyone whose maximum changed.

    Report who stays up by that, and any change that gear made. An edit or an effect tells of its own.
    """
    if play.table.characters is before.characters:
        return
    for key, character in play.table.characters.items():
        old = before.characters.get(key)
        if old is None or old is character:
            continue
        new = fit_wounds(play, old, character)
        by_gear = new.sheet is not old.sheet and _handled_gear(play, new)
        readers = () if new.npc else None
        for track in TRACKS:
            if _aside(new, track) > _aside(old, track) and not (new.down or new.dead):
                play.report(StayedUp(new, track), only=readers)
            elif by_gear and new.sheet.derived(track) != old.sheet.derived(track):
                play.report(MaximumMoved(new, track, old.maximum(track)), only=readers)


def _handled_gear(play: Play, who: Character) -> bool:
    reports = (event for event in play.events if isinstance(event, Report) and who.id in event.about)
    return any(isinstance(report.fact, GearFact | AbilityUsed) for report in reports)


def fit_wounds(play: Play, old: Character, new: Character) -> Character:
    """Fit one character's wounds to its new maximums now, for a move that goes on to read its tracks."""
    if not (new.wounds or new.set_aside):
        return new
    fitted = new
    for track in TRACKS:
        if new.maximum(track) not in (0, old.maximum(track)):
            fitted = _fit_track(old, fitted, track)
    return new if fitted == new else play.put(fitted)


def without_set_aside(character: Character, track: Track) -> Character:
    if track not in character.set_aside:
        return character
    kept = {other: aside for other, aside in character.set_aside.items() if other != track}
    return replace(character, set_aside=kept)


def _fit_track(old: Character, new: Character, track: Track) -> Character:
    most = new.maximum(track)
    lost = new.wounds.get(track, 0)
    aside = new.set_aside.get(track)
    risen = max(0, most - aside.maximum) if aside else 0
    if lost != old.wounds.get(track, 0):
        # The move has fitted these wounds already, or has set the present value itself.
        return without_set_aside(new, track) if risen else new
    if aside and risen:
        return _moved(new, track, -min(aside.wounds, risen))
    lowest = min(1, old.track(track)) if old.maximum(track) else 1
    already_fitted = aside != old.set_aside.get(track)
    already_down = lowest < 1 and old.dying is None
    if already_fitted or already_down or most - lost >= lowest:
        return new
    return _moved(new, track, lowest - (most - lost))


def _moved(character: Character, track: Track, amount: int) -> Character:
    """Set some of a track's wounds aside, or with a negative amount bring them back."""
    wounds = character.wounds | {track: character.wounds.get(track, 0) - amount}
    moved = replace(character, wounds={name: lost for name, lost in wounds.items() if lost})
    aside = SetAside(_aside(character, track) + amount, character.maximum(track))
    if not aside.wounds:
        return without_set_aside(moved, track)
    return replace(moved, set_aside=character.set_aside | {track: aside})


def _aside(character: Character, track: Track) -> int:
    return character.set_aside[track].wounds if track in character.set_aside else 0

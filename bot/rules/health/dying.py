"""Below 0: death's door, a player's consent, and Fortitude (H5)."""

from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.health import harm
from bot.rules.model.character import Character
from bot.rules.model.events import ConsentAsked
from bot.rules.model.facts.lasting import DeathAnswered, DeathDeclined, DoorReached, Fortified, LivesOn
from bot.rules.model.harm import Dying, Recent
from bot.rules.model.names import command
from bot.rules.model.stats import TRACKS, Track
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, replace


def settle(play: Play, before: Table) -> None:
    """After a move, update each character's `dying` state from its tracks, and ask at death's door (H5)."""
    if not (play.table.house.dying or before.house.dying):
        return
    for old in play.table.characters.values():
        if old.npc and not old.dying:
            continue
        mortal = play.table.mortal(old)
        new = replace(old, dying=(old.dying or Dying()) if mortal and old.down else None)
        new = replace(new, dying=_state(play, new), recent=old.recent if mortal else None)
        if new != old:
            play.put(new)
        if new.dying and new.dying.asked and not (old.dying and old.dying.asked):
            play.report(DoorReached(new))
            play.events.append(ConsentAsked(new.id))


def _state(play: Play, who: Character) -> Dying | None:
    if who.dying is None:
        return None
    below = tuple(track for track in TRACKS if who.track(track) < 0)
    if who.at_deaths_door and not play.table.doomed(who.id):
        return replace(who.dying, unconscious=True, stable=below, asked=True)
    return Dying(who.dying.unconscious, tuple(track for track in below if track in who.dying.stable))


def steady(play: Play, who: Character, *tracks: Track) -> bool:
    """Make tracks stable, and say whether any was failing."""
    failing = [track for track in who.failing if track in tracks]
    if who.dying and failing:
        play.put(who, dying=harm.with_stable(who.dying, *failing))
    return bool(failing)


def undecided(table: Table, who: Character) -> bool:
    """Tell whether a character's player has been asked, and has not answered."""
    return who.dying is not None and who.dying.asked and not who.dying.declined and not table.doomed(who.id)


def at_the_door(play: Play, ref: Ref) -> Character:
    """Find the caller's own character, whose death is theirs to choose. A GM cannot answer for them."""
    who = play.find(ref)
    if who.player != play.actor:
        raise RuleError(f"Only {who.name}'s player can answer that. Play goes on meanwhile.")
    harm.require_undoomed(play, who)
    if not who.at_deaths_door:
        state = "is dead" if who.dead else "is no longer at death's door"
        raise RuleError(
            f"{who.name} {state}, so there is nothing to decide. See {command('character show')}."
        )
    return who


def answer(play: Play, ref: Ref, dies: bool) -> None:
    """Take a player's answer at death's door: the character dies, or stays unconscious and stable for now."""
    who = at_the_door(play, ref)
    if dies:
        play.report(DeathAnswered(who))
        harm.kill(play, who)
    elif who.dying:
        play.put(who, dying=replace(who.dying, declined=True))
        if not who.dying.declined:
            play.report(LivesOn(who))
        play.report(DeathDeclined(who))


def movable(play: Play, who: Character) -> range:
    """Give the amounts that Fortitude can move, and that give Body something back."""
    if not play.table.house.dying:
        raise RuleError(
            f"Fortitude belongs to the house rule dying, which is off. Ask the {play.ruleset.gm}."
        )
    harm.require_undoomed(play, who)
    if who.recent is None:
        raise RuleError(
            f"{who.name} has no Body damage to move. Fortitude works only until the next turn begins."
        )
    room = who.track(Track.SOUL) - who.death_at(Track.SOUL) if who.maximum(Track.SOUL) else 0
    amounts = range(who.recent.dealt - who.recent.lost + 1, min(who.recent.dealt, room) + 1)
    if not amounts:
        raise RuleError(
            f"{who.name}'s Soul cannot take enough of that to help, so nothing moves. Ask for healing."
        )
    return amounts


def fortitude(play: Play, amount: int, character: Ref | None = None) -> None:
    """Move Body damage that was just taken to Soul. What went past death's door moves first."""
    who = play.own(character)
    amounts = movable(play, who)
    recent = who.recent or Recent(0, 0)
    if amount not in amounts:
        raise RuleError(f"{who.name} can move from {amounts[0]} to {amounts[-1]} points. Give one of those.")
    restored = amount - (recent.dealt - recent.lost)
    left = Recent(recent.dealt - amount, recent.lost - restored, harm.spared(who))
    dying = left.before or Dying()
    if left.dealt and (who.at_deaths_door or Track.BODY in who.failing):
        dying = replace(dying, stable=tuple(track for track in dying.stable if track != Track.BODY))
    who = harm.wound(play, replace(who, dying=dying), Track.BODY, -restored)
    who = harm.wound(play, replace(who, recent=left if left.lost else None), Track.SOUL, amount)
    play.report(Fortified(who, amount))

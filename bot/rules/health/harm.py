"""Damage, healing and death (C4)."""

from bot.rules.engine import tally
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.checks import Blow, Dealt, Hit
from bot.rules.model.events import Died
from bot.rules.model.facts.characters import Bodiless
from bot.rules.model.facts.health import Damaged, Healed, NothingToLose
from bot.rules.model.stats import Track
from bot.rules.model.values import RuleError

MAX_WOUNDS = 99_999


def wound(play: Play, character: Character, track: Track, amount: int) -> Character:
    """Take from a track, which stops at 0; a negative amount adds to it. One that it lacks stays at 0."""
    most = character.maximum(track)
    if not most:
        return character
    lost = max(-MAX_WOUNDS, min(most - character.track(track) + amount, most))
    if amount >= 0:
        lost = max(lost, character.wounds.get(track, 0))
    wounds = {name: value for name, value in (character.wounds | {track: lost}).items() if value}
    hurt = play.put(character, wounds=wounds)
    if hurt.down and not character.down:
        tally.count_fall(play, hurt)
    return hurt


def strike(play: Play, target: Character, track: Track, dealt: Dealt) -> Hit:
    """Deal damage that a card will tell of."""
    if not target.maximum(track):
        return Hit(Blow.NO_TRACK, track=track)
    return _hit(Blow.DAMAGE, target, wound(play, target, track, dealt.amount), track, dealt)


def mend(play: Play, target: Character, track: Track, dealt: Dealt) -> Hit:
    """Give healing that a card will tell of. Nothing heals the dead, or someone in their last scene."""
    if not target.maximum(track):
        return Hit(Blow.NO_TRACK, track=track)
    room = 0 if target.dead or play.table.doomed(target.id) else target.maximum(track) - target.track(track)
    return _hit(
        Blow.HEALING, target, wound(play, target, track, -max(0, min(dealt.amount, room))), track, dealt
    )


def _hit(blow: Blow, before: Character, after: Character, track: Track, dealt: Dealt) -> Hit:
    return Hit(
        blow,
        amount=dealt.amount,
        lost=abs(before.track(track) - after.track(track)),
        working=dealt.working,
        left=after.track(track),
        maximum=after.maximum(track),
        condition=after.condition,
        track=track,
    )


def kill(play: Play, character: Character) -> None:
    """Make a character dead. Its sheet is kept, and its player is offered another."""
    tally.count_fall(play, play.put(character, dead=True))
    if character.player and character.takes_turns:
        play.events.append(Died(character.player))


def warn_if_bodiless(play: Play, character: Character) -> None:
    """Tell the caller of a character that no weapon can bring down, though it is no spirit."""
    if character.kind != "spirit" and not character.maximum(Track.BODY):
        play.report(Bodiless(character))


def require_undoomed(play: Play, character: Character) -> None:
    """Refuse to edit, delete or save a character whose Kill Switch was said (K4)."""
    if play.table.doomed(character.id):
        raise RuleError(
            f"{character.name}'s Kill Switch has been said, and nothing can change or save them now. "
            f"The {play.ruleset.gm} ends the scene with `/killswitch finish` or `/killswitch cancel`."
        )


def damage(play: Play, target: Ref, track: Track | str, amount: int, working: str = "") -> None:
    """Deal damage. A player may hurt only their own character."""
    before, track = play.own(target), Track(track)
    hurt = wound(play, before, track, _positive(amount))
    if not hurt.maximum(track):
        play.report(NothingToLose(hurt, track))
        return
    if play.combatant_or_none(hurt.id):
        play.count_round()
    play.report(Damaged(hurt, track, amount, before.track(track) - hurt.track(track), working))


def heal(play: Play, target: Ref, track: Track | str, amount: int, working: str = "") -> None:
    """Heal a track, no further than its maximum."""
    character, track = play.own(target), Track(track)
    require_undoomed(play, character)
    name = character.name
    play.rule(character.dead, f"{name} is dead, and healing does not change that.", "See `/character fate`.")
    if character.down and not play.is_gm:
        raise RuleError(f"{name} is down, and only the {play.ruleset.gm} can bring them back up. Ask them.")
    if not character.maximum(track):
        raise RuleError(f"{name} has no {track} to heal. Pick another track, or use `/character edit`.")
    healed = min(_positive(amount), max(0, character.maximum(track) - character.track(track)))
    play.report(Healed(wound(play, character, track, -healed), track, healed, working))


def _positive(amount: int) -> int:
    if amount < 0:
        raise RuleError(
            f"That comes to {amount}. Give an amount of 0 or more; `/heal` and `/damage` are opposites."
        )
    return amount

"""Damage, healing and death (C4)."""

from bot.rules.engine import tally, targets
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.health import maximums
from bot.rules.model.character import Character
from bot.rules.model.events import Died, Hurt
from bot.rules.model.facts.characters import Bodiless
from bot.rules.model.facts.health import Damaged, Healed, NothingToLose, Restored
from bot.rules.model.harm import Dying, Recent
from bot.rules.model.names import command
from bot.rules.model.results import Dealt, Hit, HitKind
from bot.rules.model.stats import Track
from bot.rules.model.values import RuleError, replace

MAX_WOUNDS = 99_999


def wound(play: Play, character: Character, track: Track, amount: int) -> Character:
    """Take from a track, which stops at 0 or at death's door. A negative amount adds to it."""
    most = character.maximum(track)
    mortal = play.table.mortal(character)
    if not most:
        return character
    floor = character.death_at(track) if mortal else 0
    left = max(floor, character.track(track) - amount)
    lost = max(-MAX_WOUNDS, most - left)
    if amount >= 0:
        lost = max(lost, character.wounds.get(track, 0))
    wounds = {name: value for name, value in (character.wounds | {track: lost}).items() if value}
    hurt = replace(character, wounds=wounds)
    if amount < 0 and lost <= 0:
        hurt = maximums.without_set_aside(hurt, track)
    hurt = play.put(_below_zero(character, hurt, track, amount) if mortal else hurt)
    if hurt.down and not character.down:
        tally.count_fall(play, hurt)
    return hurt


def _below_zero(before: Character, after: Character, track: Track, amount: int) -> Character:
    """Begin or end dying, and keep the damage that Fortitude may move (H5)."""
    dying = before.dying or Dying()
    if amount > 0:
        dying = replace(dying, stable=tuple(other for other in dying.stable if other != track))
    after = replace(after, dying=dying if after.down else None)
    if track != Track.BODY or not amount:
        return after
    old = before.recent or Recent(0, 0)
    recent = Recent(old.dealt + amount, old.lost + before.track(track) - after.track(track), spared(before))
    return replace(after, recent=recent if amount > 0 and recent.lost else None)


def spared(who: Character) -> Dying | None:
    """Return the `dying` state that a character would have without the damage that Fortitude may move."""
    if who.recent is None or who.dying is None:
        return who.dying
    if [track for track in who.wounds if who.track(track) <= who.death_at(track)] == [Track.BODY]:
        return who.recent.before
    was_stable = who.recent.before and Track.BODY in who.recent.before.stable
    return with_stable(who.dying, Track.BODY) if was_stable else who.dying


def with_stable(dying: Dying, *tracks: Track) -> Dying:
    return replace(dying, stable=tuple(dict.fromkeys((*dying.stable, *tracks))))


def restore(play: Play, character: Character, track: Track, amount: int) -> Character:
    """Add to a track, no further than its maximum."""
    missing = max(0, character.maximum(track) - character.track(track))
    return wound(play, character, track, -min(amount, missing))


def give_back(play: Play, character: Character, hit: Hit) -> Character:
    """Undo a hit after Focus has changed the roll. What has been healed since is not restored twice."""
    if hit.blow is HitKind.HEALING:
        return wound(play, character, hit.track, hit.lost)
    return restore(play, character, hit.track, hit.lost)


def strike(play: Play, target: Character, track: Track, dealt: Dealt) -> Hit:
    """Deal damage, and return it as a `Hit` for a card to show. Nothing is reported."""
    if not target.maximum(track):
        return Hit(HitKind.NO_TRACK, track=track)
    return _hit(HitKind.DAMAGE, target, wound(play, target, track, dealt.amount), track, dealt)


def mend(play: Play, target: Character, track: Track, dealt: Dealt) -> Hit:
    """Heal, and return it as a `Hit` for a card to show. The dead and the doomed (K4) gain nothing."""
    if not target.maximum(track):
        return Hit(HitKind.NO_TRACK, track=track)
    amount = 0 if target.dead or play.table.doomed(target.id) else max(0, dealt.amount)
    return _hit(HitKind.HEALING, target, restore(play, target, track, amount), track, dealt)


def _hit(kind: HitKind, before: Character, after: Character, track: Track, dealt: Dealt) -> Hit:
    return Hit(
        kind,
        amount=dealt.amount,
        lost=abs(before.track(track) - after.track(track)),
        working=dealt.working,
        left=after.track(track),
        maximum=after.maximum(track),
        condition=after.health,
        track=track,
    )


def kill(play: Play, character: Character) -> None:
    """Make a character dead. Its sheet is kept, and its player is offered another."""
    tally.count_fall(play, play.put(character, dead=True, dying=None, recent=None))
    if character.player and character.takes_turns and not character.companion:
        play.events.append(Died(character.player, play.channel))


def warn_if_bodiless(play: Play, character: Character) -> None:
    """Tell the caller of a character that no weapon can bring down, though it is no spirit."""
    if character.kind != "spirit" and not character.maximum(Track.BODY):
        play.report(Bodiless(character))


def require_undoomed(play: Play, character: Character) -> None:
    """Refuse to edit, delete or save a character whose Kill Switch was said (K4)."""
    if play.table.doomed(character.id):
        raise RuleError(
            f"{character.name}'s Kill Switch has been said, and nothing can change or save them now. "
            f"The {play.ruleset.gm} ends the scene with {command('killswitch finish')} or "
            f"{command('killswitch cancel')}."
        )


def damage(play: Play, target: Ref | list[int], track: Track | str, amount: int, working: str = "") -> None:
    """Deal one amount of damage to each in a list. A player may hurt only their own character."""
    track = Track(track)
    aimed = targets.own(play, target)
    for before in aimed:
        hurt = wound(play, before, track, _positive(amount))
        if not hurt.maximum(track):
            play.report(NothingToLose(hurt, track))
            continue
        if play.combatant_or_none(hurt.id):
            play.count_round()
        shown = working if _shows_the_dice(before, aimed, track) else ""
        play.report(Damaged(hurt, track, amount, before.track(track) - hurt.track(track), shown))
        if hurt.recent != before.recent:
            play.events.append(Hurt(hurt.id))


def heal(play: Play, target: Ref | list[int], track: Track | str, amount: int, working: str = "") -> None:
    """Heal a track of each in a list, no further than its maximum."""
    track = Track(track)
    aimed = targets.own(play, target, whole_party=True)
    for character in aimed:
        _require_healable(play, character)
        if not character.maximum(track) and len(aimed) == 1:
            raise RuleError(
                f"{character.name} has no {track} to heal. "
                f"Pick another track, or use {command('character edit')}."
            )
        healed = restore(play, character, track, _positive(amount))
        shown = working if _shows_the_dice(character, aimed, track) else ""
        play.report(Healed(healed, track, healed.track(track) - character.track(track), shown))


def _shows_the_dice(who: Character, aimed: list[Character], track: Track) -> bool:
    """Tell whether the dice of a list go under this one's line. The hidden have a notice of their own."""
    alike = [other.id for other in aimed if other.hidden == who.hidden and other.maximum(track)]
    return bool(alike) and alike[-1] == who.id


def heal_fully(play: Play, target: Ref | list[int]) -> None:
    for character in targets.own(play, target, whole_party=True):
        _require_healable(play, character)
        gains = {track: lost for track, lost in character.wounds.items() if lost < 0}
        play.report(Restored(play.put(character, wounds=gains, set_aside={}, dying=None, recent=None)))


def _require_healable(play: Play, character: Character) -> None:
    require_undoomed(play, character)
    name = character.name
    play.rule(
        character.dead,
        f"{name} is dead, and healing does not change that.",
        f"See {command('character fate')}.",
    )
    if character.down and not play.is_gm:
        raise only_the_gm_revives(play, character)


def only_the_gm_revives(play: Play, character: Character) -> RuleError:
    """Give the refusal for a player who would bring their own character back up."""
    return RuleError(
        f"{character.name} is {character.down_word}, "
        f"and only the {play.ruleset.gm} can bring them back up. Ask them."
    )


def _positive(amount: int) -> int:
    if amount < 0:
        raise RuleError(
            f"That comes to {amount}. "
            f"Give an amount of 0 or more; {command('heal')} and {command('damage')} are opposites."
        )
    return amount

"""What an ability does to one target, and taking that back when Focus turns a save (A4)."""

from bot.rules.engine.play import Play
from bot.rules.health import conditions, effects, harm, stacking
from bot.rules.model.abilities import Ability, Amount
from bot.rules.model.character import Character, Effect
from bot.rules.model.harm import COURSES, Ranks
from bot.rules.model.results import Dealt, Hit, HitKind, Result
from bot.rules.model.rolls import Roller
from bot.rules.model.stats import Defence, Track
from bot.rules.model.values import Dice, replace


def roll(amount: Amount, dice: Dice) -> Dealt:
    """Roll an amount, once for all the targets."""
    return Dealt(*amount.roll(dice))


def apply(
    play: Play, ability: Ability, source: Roller | None, target: Character, dealt: Dealt | None
) -> Result:
    """Damage or heal a target, and give it any effect. With nothing `dealt`, the GM assigns the amount."""
    hit = None
    track = ability.damages or ability.heals
    if track and dealt is None:
        hit = Hit(HitKind.FATED, track=track)
    elif target.kind == "spirit" and _is_physical(ability):
        hit = Hit(HitKind.INCORPOREAL)
    elif track and dealt:
        hit = (harm.strike if ability.damages else harm.mend)(play, target, track, dealt)
    if ability.gives is None:
        return Result(target.roller, hit)
    target = play.table.characters[target.id]
    grant = ability.gives
    own = source is not None and source.player is not None and source.player == target.player
    effect = replace(conditions.granted(grant), own=own)
    renewed = stacking.renewed_by(target, effect)
    if renewed is None and not effects.has_room(target, effect):
        return Result(target.roller, hit, effect, crowded_out=True)
    effect = effects.give(play, target, effect)
    target = play.table.characters[target.id]
    if hit and hit.blow in (HitKind.DAMAGE, HitKind.HEALING):  # The effect may have changed the maximum.
        hit = replace(
            hit, left=target.track(hit.track), maximum=target.maximum(hit.track), condition=target.health
        )
    rivalled = len(stacking.namesakes(target, effect)) > 1
    return Result(target.roller, hit, effect, renewed, rivalled=rivalled)


def _is_physical(ability: Ability) -> bool:
    """Tell whether an ability's damage is rolled against PD, or is to Body and rolled against no defence."""
    if ability.versus is None:
        return ability.damages is Track.BODY
    return ability.damages is not None and ability.versus is Defence.PD


def take_back(play: Play, result: Result) -> None:
    """Give a target what it had before a result."""
    target = play.table.characters[result.target.character or 0]
    if result.effect and not result.crowded_out and (given := stacking.renewed_by(target, result.effect)):
        kept = (_left(given, result) if effect is given else effect for effect in target.effects)
        target = effects.set_effects(play, target, (effect for effect in kept if effect))
    if result.hit:
        harm.give_back(play, target, result.hit)


def _left(given: Effect, result: Result) -> Effect | None:
    """Give what remains of an effect without a result's part in it. Ranks that came since then stay."""
    since = given.rank - result.effect.rank if result.effect else 0
    if given.condition is None or since <= 0:
        return result.displaced
    if COURSES[given.condition].ranks is not Ranks.ADD:
        return given
    return replace(given, rank=since + (result.displaced.rank if result.displaced else 0))

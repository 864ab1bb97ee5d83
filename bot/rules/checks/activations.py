"""What follows when an ability works: its result, or first its targets' saves (A4, A5)."""

from collections.abc import Mapping, Sequence

from bot.rules.checks import modifiers
from bot.rules.engine.play import Play
from bot.rules.health import results
from bot.rules.model.abilities import Ability
from bot.rules.model.character import Character
from bot.rules.model.checks import AbilityCheck, Resistance
from bot.rules.model.facts.health import Affected
from bot.rules.model.results import Result
from bot.rules.model.rolls import Roll, Roller, Seat, total
from bot.rules.model.values import replace


def apply(
    play: Play, ability: Ability, user: Roller, targets: Sequence[Roller], roll: Roll | None
) -> tuple[Result, ...]:
    """Apply an ability to those of its targets who get no save."""
    bearers = [play.table.characters[who.character or 0] for who in targets if not _saves(ability, user, who)]
    if not (bearers and ability.has_result):
        return ()
    assigned = roll is not None and roll.attempt.fated and ability.amount is None
    rolled = (ability.damages or ability.heals) and not assigned
    dealt = results.roll(ability.amount or play.ruleset.amount(roll), play) if rolled else None
    return tuple(results.apply(play, ability, user, bearer, dealt) for bearer in bearers)


def saves(
    play: Play,
    ability: Ability,
    user: Roller,
    targets: Sequence[Roller],
    roll: Roll | None,
    named: Mapping[int, tuple[str, ...]],
    difficulty: int | None = None,
) -> list[Resistance]:
    """Make the card on which the targets resist, and a private one for those who are hidden."""
    table = play.table
    source = table.characters[user.character or 0]
    savers = [table.characters[who.character or 0] for who in targets if _saves(ability, user, who)]
    groups = [[c for c in savers if c.hidden == hidden] for hidden in (False, True)]
    amount = ability.amount or play.ruleset.amount(None if roll and roll.attempt.fated else roll)
    # Two cards share one amount, so it cannot wait for a failure on either.
    dealt = results.roll(amount, play) if all(groups) and (ability.damages or ability.heals) else None
    return [
        Resistance(
            play.new_id(),
            play.channel,
            play.actor,
            tuple(_seat(play, ability, source, saver, named.get(saver.id, ())) for saver in group),
            ability=ability,
            source=None if source.hidden and not group[0].hidden else user,
            difficulty=play.ruleset.save_difficulty(table.house) if difficulty is None else difficulty,
            private=group[0].hidden,
            amount=amount,
            dealt=dealt,
        )
        for group in groups
        if group
    ]


def resolve(play: Play, check: AbilityCheck) -> AbilityCheck:
    """Apply an ability whose check has just succeeded, and return the check with its results."""
    user = check.seats[0].who
    roll = check.seats[0].roll
    if roll is None or not roll.passed or check.reached is not None:
        return check
    each = check.hardest is not None and not roll.attempt.fated
    reached = tuple(mark.who for mark in check.marks if not each or roll.score >= total(mark.terms))
    return replace(check, reached=reached, results=apply(play, check.ability, user, reached, roll))


def follow(play: Play, check: AbilityCheck) -> list[Resistance]:
    """Tell the table what a private check did to those it can see, and give the saves that are due."""
    for result in check.results if check.private else ():
        play.report(Affected(play.table.characters[result.target.character or 0], result))
    seat = check.seats[0]
    named = {mark.who.character or 0: mark.using for mark in check.marks}
    return saves(play, check.ability, seat.who, check.reached or (), seat.roll, named)


def resolve_saves(play: Play, card: Resistance) -> Resistance:
    """Apply the ability to whoever has just failed their save, and undo it for whoever Focus has saved."""
    for seat in card.seats:
        had = next((result for result in card.results if result.target.same(seat.who)), None)
        if had and seat.roll and seat.roll.passed:
            results.take_back(play, had)
            card = replace(card, results=tuple(result for result in card.results if result is not had))
        elif not had and seat.roll and seat.done and not seat.roll.passed:
            if card.dealt is None and (card.ability.damages or card.ability.heals):
                card = replace(card, dealt=results.roll(card.amount, play))
            target = play.table.characters[seat.who.character or 0]
            result = results.apply(play, card.ability, card.source, target, card.dealt)
            card = replace(card, results=(*card.results, result))
    return card


def _saves(ability: Ability, user: Roller, target: Roller) -> bool:
    return ability.resist is not None and not target.same(user)


def _seat(play: Play, ability: Ability, source: Character, saver: Character, using: tuple[str, ...]) -> Seat:
    what = modifiers.own_name(saver.sheet, ability.resist or "", [source.sheet])
    return Seat(play.new_id(), saver.roller, what, since=play.now, using=using)

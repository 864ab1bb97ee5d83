"""Activating an ability: its action, its cost, its check and its result, as one move (A1 to A5)."""

from functools import partial

from bot.rules.checks import activations, lifecycle, naming
from bot.rules.combat import defence
from bot.rules.engine import groups, targets
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.gear import counts, holdings
from bot.rules.health import harm, maximums
from bot.rules.model.abilities import Ability, Activation, Cost
from bot.rules.model.character import Character, Health
from bot.rules.model.checks import AbilityCheck, Mark
from bot.rules.model.encounter import ActionKind
from bot.rules.model.events import AbilityQuoted
from bot.rules.model.facts.actions import AbilityText, AbilityUsed, Drained
from bot.rules.model.facts.health import Affected
from bot.rules.model.names import MAX_TEXT, checked, command, find, listed, matches, nearest, not_found, quote
from bot.rules.model.rolls import total
from bot.rules.model.stats import TRACKS, Track
from bot.rules.model.traits import Trait, TraitKind
from bot.rules.model.values import RuleError, replace
from bot.rules.turns import action_economy, positions, presence

MAX_TARGETS = 20


@groups.together
def activate(
    play: Play,
    name: str,
    character: Ref | None = None,
    target: Ref | list[int] | None = None,
    difficulty: int | None = None,
    mind: int | None = None,
    using: str | None = None,
) -> None:
    """Activate an ability. A name that is not on the sheet only takes the Primary Action."""
    who = play.own_able(character)
    name = checked(name, "ability", MAX_TEXT)
    aimed = targets.find(play, target) if target is not None else []
    ability = _meant(play, who, name)
    if ability is None:
        action_economy.primary(play, who, ActionKind.ABILITY)
        play.report(AbilityUsed(who, name, tuple(aimed)))
        return
    aimed = _aimed(who, ability, aimed)
    _vet_targets(play, who, ability, aimed)
    named = naming.sides(play, using, who, *aimed)
    lifecycle.confirm_difficulty(play, difficulty)
    _spend_action(play, who, ability)
    drained = _pay(play, who, ability)
    who = play.table.characters[who.id]
    _confirm_needless_healing(play, who, ability, aimed)
    if ability.roll:
        play.report(AbilityUsed(who, ability.name, tuple(aimed), ability.costs, on_card=True))
        _check(play, who, ability, aimed, difficulty, mind, named)
    else:
        _unchecked(play, who, ability, aimed, difficulty, named)
    if who.npc and ability.text and not ability.has_result:
        play.report(AbilityText(ability))
        play.events.append(AbilityQuoted(who.id, ability))
    for what in drained:
        play.report(Drained(play.table.characters[who.id], what))


@groups.together
def use_item(
    play: Play, item: str, character: Ref | None = None, target: Ref | list[int] | None = None
) -> None:
    """Spend an item and apply its use, as an ability that takes the Primary Action (T4)."""
    who = play.own_able(character)
    entry = play.resolve(partial(holdings.pick, who), item)
    if (
        not isinstance(entry, Trait)
        or entry.kind is not TraitKind.ITEM
        or not (entry.use or entry.count is not None)
    ):
        raise RuleError(f"{entry.name} has no use that spends it. Say in the story what you do with it.")
    play.rule(entry.count == 0, f"{who.name} has no {entry.name} left.", "Nothing is spent.")
    play.rule(entry.stowed, f"{entry.name} is stowed.", "Equip it first.")
    ability = entry.use.as_ability(entry.name) if entry.use else Ability(entry.name, text=entry.text)
    aimed = _aimed(who, ability, targets.find(play, target) if target is not None else [])
    _vet_targets(play, who, ability, aimed)
    needed = len(aimed) if entry.use and not needs_target(ability) and aimed else 1
    has = counts.held(entry)
    short = f"That takes {needed} {entry.name}, one for each, and {who.name} has {has}."
    play.rule(0 < has < needed, short, "Pick fewer targets.")
    ability = replace(ability, costs=(Cost(min(needed, has), entry.name),))
    _spend_action(play, who, ability)
    _confirm_needless_healing(play, who, ability, aimed, one_each=needed > 1)
    left = counts.spend(play, play.table.characters[who.id], entry, needed)
    who = maximums.fit_wounds(play, who, play.table.characters[who.id])
    _unchecked(play, who, ability, aimed, None, {}, items_left=left)


def _aimed(who: Character, ability: Ability, named: list[Character]) -> list[Character]:
    """Give an ability's targets: those who were named, or else its user if it has a result."""
    if not named and needs_target(ability):
        raise RuleError(f"{ability.name} needs a target. Name one, or several split by commas.")
    return [who] if not named and ability.has_result else named


def _meant(play: Play, who: Character, name: str) -> Ability | None:
    """Find the ability that a name means, or None for one that is improvised. A near miss is asked about."""
    known = {ability.name: ability for ability in who.sheet.abilities}
    if matches(name, known):
        return find(name, known, "ability")
    may_improvise = not known or play.combatant_or_none(who.id) is not None
    if guess := nearest(name, known):
        meanings: dict[str, Ability | None] = {guess: known[guess]}
        if may_improvise:
            meanings[f"Improvise {name}"] = None
        return play.choose(f"There is no ability called {quote(name)}. Did you mean {guess}?", meanings)
    if not may_improvise:
        raise not_found(name, f"ability of {who.name}'s", None, f"See {command('character show')}.")
    return None


def _confirm_needless_healing(
    play: Play, who: Character, ability: Ability, aimed: list[Character], *, one_each: bool = False
) -> None:
    """Ask before a cost or an action is spent on healing that can do nothing. `one_each` pays by target."""
    track = ability.heals
    takes_action = ability.activation is not Activation.REACTION and action_economy.fighting(play, who)
    if track is None or ability.gives or not (ability.costs or takes_action):
        return
    whole = [each for each in aimed if _known_to_be_whole(play, play.table.characters[each.id], track)]
    if whole == aimed or (whole and one_each):
        whom = listed(target.name for target in whole)
        has = "has" if len(whole) == 1 else "have"
        would = "heal nothing" if whole == aimed else "be wasted on them"
        play.confirm(f"{whom} {has} no {track} to regain, so {ability.name} would {would}.", "Use it anyway")


def _known_to_be_whole(play: Play, target: Character, track: Track) -> bool:
    """Tell whether the caller can see that a track is full. Of an NPC, a player knows only how it looks."""
    if target.npc and not play.is_gm:
        return target.health is Health.UNHURT
    return target.track(track) >= target.maximum(track)


def takes_targets(ability: Ability) -> bool:
    """Tell whether an ability can be aimed at anyone, even if it need not be."""
    return ability.has_result or needs_target(ability)


def needs_target(ability: Ability) -> bool:
    """Tell whether an ability is used against someone. Any other is for its user unless one is named."""
    return bool(ability.versus or ability.damages or ability.resist)


def available(who: Character, cost: Cost) -> int:
    """Give how much a character has of what a cost is paid in."""
    if cost.what in TRACKS:
        return max(0, who.track(Track(cost.what)))
    entry = holdings.called(who.sheet, cost.what)
    return counts.held(entry) if entry else 0


def _vet_targets(play: Play, who: Character, ability: Ability, aimed: list[Character]) -> None:
    if len(aimed) > MAX_TARGETS:
        raise RuleError(f"An ability takes {MAX_TARGETS} targets at most. Name fewer.")
    if ability.resist and any(target.player for target in aimed):
        lifecycle.require_room(play)
    encounter = play.table.encounters.get(play.channel)
    doomed = play.table.doomed(who.id)
    if not doomed:
        presence.require_here(play, who, *aimed)
    for target in aimed:
        if ability.heals:
            harm.require_undoomed(play, target)
        play.rule(target.dead and ability.has_result, f"{target.name} is dead.", "Pick another target.")
        sides = [play.combatant_or_none(each.id) is not None for each in (who, target)]
        if not doomed and action_economy.in_round(play) and any(sides) and not all(sides):
            play.require_present(target if sides[0] else who)
        far = not doomed and positions.range_between(encounter, who, target) is None
        play.rule(far, f"{target.name} is beyond Long range.", f"Get closer with {command('act move')}.")


def _spend_action(play: Play, who: Character, ability: Ability) -> None:
    combatant = play.combatant_or_none(who.id)
    kind = ability.activation
    if kind in (Activation.PRIMARY, Activation.BOTH, Activation.NARRATIVE) and combatant is None:
        play.require_whole(who)
    if combatant is None or play.table.doomed(who.id):
        return
    if kind is Activation.NARRATIVE:
        play.rule(True, f"{ability.name} works only outside an encounter.", "Use it once this one ends.")
        return
    if play.is_gm and not action_economy.in_round(play):
        return
    action_economy.require_begun(play)
    play.rule(
        ability.name in combatant.activated, f"{ability.name} works once a round.", "Wait for the next."
    )
    if kind is Activation.REACTION:
        action_economy.require_recovered(play, who)
    if kind in (Activation.PRIMARY, Activation.BOTH):
        action_economy.primary(play, who, ActionKind.ABILITY)
    # A fired Delay pays for the whole of an ability that takes both.
    if kind is Activation.SECONDARY or (kind is Activation.BOTH and not combatant.fired):
        action_economy.improvise(play, who, ability.name)
    play.count_round()
    play.update_combatant(who.id, activated=tuple(dict.fromkeys((*combatant.activated, ability.name))))


def _pay(play: Play, who: Character, ability: Ability) -> list[str]:
    """Pay an ability's costs, and list what they took the last of."""
    drained = []
    for cost in ability.costs:
        has = available(who, cost)
        short = f"{ability.name} costs {cost.amount} {cost.what}, and {who.name} has {has}."
        play.rule(has < cost.amount, short, "Nothing is spent.")
        paid = min(has, cost.amount)
        if cost.what in TRACKS:
            who = harm.wound(play, who, Track(cost.what), paid)
        elif entry := holdings.called(who.sheet, cost.what):
            spent = holdings.swap(play, who, entry, replace(entry, count=has - paid))
            who = maximums.fit_wounds(play, who, spent)
        if paid and paid == has:
            drained.append(cost.what)
    return drained


def _check(
    play: Play,
    who: Character,
    ability: Ability,
    aimed: list[Character],
    difficulty: int | None,
    mind: int | None,
    named: dict[int, tuple[str, ...]],
) -> None:
    table = play.table
    marks = []
    for target in aimed:
        using = named.get(target.id, ())
        which = ability.versus
        guard = defence.facing(play, who, target, ability.roll[0], which, using) if which else ()
        marks.append(Mark(target.roller, guard, using=using))
    usual = play.ruleset.save_difficulty(table.house) if difficulty is None else difficulty
    levels = [total(mark.terms) for mark in marks] if ability.versus else [usual]
    each = play.ruleset.compares_each and len(set(levels)) > 1
    seat = lifecycle.seat_for(play, who.roller, ability.roll[0], using=named.get(who.id, ()))
    card = AbilityCheck(
        seat.id,
        play.channel,
        play.actor,
        (seat,),
        ability=ability,
        marks=tuple(marks),
        difficulty=min(levels) if each else max(levels),
        hardest=max(levels) if each else None,
        private=any(side.hidden for side in (who, *aimed)),
    )
    lifecycle.roll(play, card, seat, mind)


def _unchecked(
    play: Play,
    who: Character,
    ability: Ability,
    aimed: list[Character],
    difficulty: int | None,
    named: dict[int, tuple[str, ...]],
    items_left: int | None = None,
) -> None:
    text = "" if ability.has_result or who.npc else ability.text
    rollers = [target.roller for target in aimed]
    results = activations.apply(play, ability, who.roller, rollers, None)
    working = next((result.hit.working for result in results if result.hit), "")
    play.report(
        AbilityUsed(
            who, ability.name, tuple(aimed), ability.costs, text=text, working=working, items_left=items_left
        )
    )
    if text and items_left is None:
        play.events.append(AbilityQuoted(who.id, ability))
    for result in results:
        play.report(Affected(play.table.characters[result.target.character or 0], result))
    for card in activations.saves(play, ability, who.roller, rollers, None, named, difficulty):
        lifecycle.post(play, card)

"""The actions against lasting harm: Recover and first aid (H3, H6)."""

from bot.rules.checks import lifecycle, modifiers, saves
from bot.rules.engine import groups
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.health import harm
from bot.rules.model.character import Character
from bot.rules.model.encounter import ActionKind, Encounter
from bot.rules.model.harm import RECOVERIES, Condition, Stake
from bot.rules.model.names import command
from bot.rules.model.rolls import total
from bot.rules.model.stats import Range, Track
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError
from bot.rules.turns import action_economy, positions, presence

CURABLE = (*RECOVERIES, Condition.BLEEDING)
ON_ONESELF = 2
"""The steps by which first aid is harder on oneself."""


@groups.together
def recover(
    play: Play,
    condition: Condition | str | None = None,
    character: Ref | None = None,
    mind: int | None = None,
) -> None:
    """Try to end a condition of one's own. Bleeding takes first aid."""
    who = play.own_able(character)
    wanted = (kind for kind in CURABLE if not condition or kind == condition.capitalize())
    effect = next(filter(None, map(who.having, wanted)), None)
    if effect is None or effect.condition is None:
        raise RuleError(
            f"{who.name} has no {condition.capitalize() if condition else 'condition'} to recover from. "
            f"Recover ends {' or '.join(RECOVERIES)}, first aid ends Bleeding, and a save ends Stun."
        )
    if effect.condition is Condition.BLEEDING:
        aid(play, who.id, who.id, mind)
        return
    if not play.table.doomed(who.id):
        presence.require_here(play, who)
    way = RECOVERIES[effect.condition]
    if way.primary:
        _primary(play, who, ActionKind.RECOVER)
    elif _takes_actions(play, who):
        action_economy.secondary(play, who, ActionKind.RECOVER)
    card = saves.card(play, who, Stake(effect.condition), way.skill, harder=way.harder, needs=effect.rank)
    lifecycle.roll(play, card, card.seats[0], mind)


def needs_aid(table: Table, who: Character) -> bool:
    """Tell whether first aid could do anything for a character."""
    wounded = who.having(Condition.BLEEDING) is not None or Track.BODY in who.failing
    return wounded and not who.dead and not table.doomed(who.id)


def patients(table: Table, encounter: Encounter | None, who: Character) -> list[Character]:
    """List whom on its own side a character could give first aid now, itself last."""
    if encounter:
        present = [table.characters[key] for key in encounter.combatants]
    else:
        present = [c for c in table.characters.values() if not presence.elsewhere(table, None, c)]
    friends = (c for c in present if c.side == who.side and (c is who or not c.hidden))
    wounded = (c for c in friends if needs_aid(table, c))
    near = (c for c in wounded if positions.range_between(encounter, who, c) is Range.SHORT)
    return sorted(near, key=lambda c: c is who)


def aid(play: Play, target: Ref, character: Ref | None = None, mind: int | None = None) -> None:
    """Give first aid, with Survival or with Medicine if that is better."""
    who = play.own_able(character)
    patient = play.find(target)
    harm.require_undoomed(play, patient)
    if not needs_aid(play.table, patient):
        raise RuleError(
            f"{patient.name} is neither Bleeding nor losing Body, so nothing is spent. "
            "First aid gives no Body back: that takes a rest or healing."
        )
    if not play.table.doomed(who.id):
        presence.require_here(play, who, patient)
        encounter = play.table.encounters.get(play.channel)
        play.rule(
            positions.range_between(encounter, who, patient) is not Range.SHORT,
            f"{patient.name} is too far away: first aid needs Short range.",
            f"Get closer with {command('act move')}.",
        )
        if action_economy.fighting(play, patient):
            play.require_present(who)
    _primary(play, who, ActionKind.AID)
    skill = max(("Survival", "Medicine"), key=lambda name: total(modifiers.rate(play.table, who, name)))
    card = saves.card(
        play, who, Stake.AID, skill, harder=ON_ONESELF if patient is who else 0, patient=patient
    )
    lifecycle.roll(play, card, card.seats[0], mind)


def _takes_actions(play: Play, who: Character) -> bool:
    return action_economy.fighting(play, who) and not play.table.doomed(who.id)


def _primary(play: Play, who: Character, kind: ActionKind) -> None:
    if _takes_actions(play, who):
        action_economy.primary(play, who, kind)
    else:
        play.require_whole(who)

"""Rolling the saves that a turn begins with (H2, H3, H5)."""

from bot.rules.checks import lifecycle, modifiers
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.health import turn_saves
from bot.rules.model.character import Character
from bot.rules.model.checks import Save
from bot.rules.model.harm import TURN_SAVES, Stake, TurnSave
from bot.rules.model.rolls import total
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, replace

_TO_STAY_AWAKE = TurnSave(("WLL",))
_TO_HOLD_ON = TurnSave(("END", "WLL"))


def _rule(stake: Stake) -> TurnSave:
    if stake.condition:
        return TURN_SAVES[stake.condition]
    return _TO_STAY_AWAKE if stake is Stake.AWAKE else _TO_HOLD_ON


def stat_for(table: Table, who: Character, stake: Stake) -> str:
    return max(_rule(stake).stats, key=lambda stat: total(modifiers.rate(table, who, stat)))


def card(
    play: Play,
    who: Character,
    stake: Stake,
    what: str,
    *,
    harder: int = 0,
    needs: int = 1,
    patient: Character | None = None,
) -> Save:
    """Make a roll against lasting harm, some steps `harder` than the usual save."""
    seat = lifecycle.seat_for(play, who.roller, what)
    return Save(
        seat.id,
        play.channel,
        play.actor,
        (seat,),
        stake=stake,
        difficulty=play.ruleset.save_difficulty(play.table.house, harder, needs),
        needs=needs,
        private=who.hidden or (patient is not None and patient.hidden),
        patient=patient.roller if patient else None,
    )


def owed(play: Play, who: Character) -> tuple[Stake, ...]:
    """List the saves that someone owes here."""
    combatant = play.combatant_or_none(who.id)
    return turn_saves.due(play.table, combatant) if combatant else ()


def take(play: Play, who: Character, stake: Stake) -> Save:
    """Remove a save from those that a character owes, and return its check, not yet rolled."""
    play.update_combatant(
        who.id, owed=tuple(other for other in play.combatant(who).owed if other is not stake)
    )
    rule = _rule(stake)
    effect = who.having(stake.condition) if stake.condition else None
    harder = effect.rank - rule.usual_rank if effect and rule.usual_rank else 0
    return card(play, who, stake, stat_for(play.table, who, stake), harder=harder, needs=rule.needs)


def roll(
    play: Play,
    character: Ref | None = None,
    stake: Stake | str | None = None,
    mind: int | None = None,
    bonus: int = 0,
    using: tuple[str, ...] = (),
    spoiler: bool = False,
    reason: str = "",
) -> None:
    """Roll the next save that a character owes, or the one that a button was drawn for."""
    who = play.own(character)
    due = owed(play, who)
    if not due or stake not in (None, *due):
        raise RuleError(f"{who.name} owes no such save now. The turn card shows what is owed.")
    save = take(play, who, Stake(stake or due[0]))
    play.count_round()
    seat = replace(save.seats[0], bonus=bonus, using=using, spoiler=spoiler, reason=reason)
    lifecycle.roll(play, save, seat, mind)

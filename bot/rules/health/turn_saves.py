"""What a character's turn asks of it: saves, and damage that comes by itself (H1, H3, H5)."""

from bot.rules.model.character import Character
from bot.rules.model.encounter import Combatant
from bot.rules.model.harm import TURN_SAVES, Condition, Stake, Standing
from bot.rules.model.stats import Track
from bot.rules.model.table import Table


def suspended(table: Table, who: Character) -> bool:
    """Tell whether nothing ticks for a character: it is dead, in its last scene, or at death's door."""
    return who.dead or who.at_deaths_door or table.doomed(who.id)


def saves(table: Table, who: Character, combatant: Combatant) -> tuple[Stake, ...]:
    """List the saves that a character's state calls for, in the order in which they are rolled."""
    if not (who.effects or who.dying) or suspended(table, who) or table.standing(who) is Standing.DOWN:
        return ()
    wanted = {
        Stake.BLEEDING: who.having(Condition.BLEEDING) and who.maximum(Track.BODY),
        Stake.AWAKE: who.dying and not who.unconscious,
        **{Stake(track): not (track == Track.BODY and combatant.tended) for track in who.failing},
        **{Stake(kind): who.having(kind) for kind in TURN_SAVES if kind is not Condition.BLEEDING},
    }
    return tuple(stake for stake, applies in wanted.items() if applies)


def due(table: Table, combatant: Combatant) -> tuple[Stake, ...]:
    """List the saves that this turn began with, and that are neither rolled nor made needless since."""
    if not combatant.owed:
        return ()
    return tuple(
        s for s in saves(table, table.characters[combatant.character], combatant) if s in combatant.owed
    )


def has_turn(table: Table, who: Character, combatant: Combatant) -> bool:
    """Tell whether a combatant gets a turn. An unconscious one does only if it has saves or damage due."""
    standing = table.standing(who)
    if standing is not Standing.UNCONSCIOUS:
        return who.takes_turns and standing not in (Standing.DOWN, Standing.DEAD)
    ticking = any(effect.damage or effect.condition is Condition.BURNING for effect in who.effects)
    return bool(who.failing or saves(table, who, combatant)) or (ticking and not suspended(table, who))

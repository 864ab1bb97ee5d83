"""What the turn card says of whoever acts, beside the order: their gear, their harm, and what they owe."""

from bot.cards.checks.views import headings
from bot.cards.common.option import Option
from bot.cards.health import views as health
from bot.rules.checks import saves
from bot.rules.combat import care
from bot.rules.gear import readying
from bot.rules.health import dying, turn_saves
from bot.rules.model.abilities import Activation
from bot.rules.model.character import Character
from bot.rules.model.encounter import ActionKind, Encounter
from bot.rules.model.harm import RECOVERIES, Condition, Stake, Standing
from bot.rules.model.table import Table
from bot.rules.model.values import CharacterId, Value
from bot.rules.model.viewer import Viewer

MAX_TOLD = 5
_STANDINGS = {
    Standing.FADING: "Barely awake: Secondary Actions only.",
    Standing.STUNNED: "Stunned: no actions.",
    Standing.UNCONSCIOUS: "Unconscious: no actions.",
}


class TurnView(Value, frozen=True):
    """Whoever acts. An NPC's gear is not shown."""

    character: CharacterId = 0  # Below 0, it stands for its whole group.
    abilities: bool = False
    supplies: tuple[str, ...] = ()
    empty: str | None = None  # A weapon at hand that needs reloading.
    told: tuple[str, ...] = ()  # What has happened to them, and what holds them back.
    owed: tuple[tuple[Stake, str], ...] = ()  # Each save, with its stat.
    idle: bool = False  # They can take no action.
    recoverable: tuple[Condition, ...] = ()
    aid: bool = False


def view(table: Table, encounter: Encounter, who: Character, viewer: Viewer) -> TurnView:
    """Give what bears on this character's turn, or on its fired Delay."""
    arms = [w for _, w in readying.arms(table, who) if not w.stowed] if viewer.gm or not who.npc else []
    combatant, standing = encounter.combatants[who.id], table.standing(who)
    idle = standing in (Standing.STUNNED, Standing.UNCONSCIOUS) or (
        combatant.reeling and not table.doomed(who.id)
    )
    primary = standing is Standing.ABLE and not idle and (combatant.fired or not combatant.primary)
    secondary = not idle and ActionKind.RECOVER not in combatant.secondary
    free = (kind for kind, way in RECOVERIES.items() if (primary if way.primary else secondary))
    return TurnView(
        who.id,
        not idle and any(ability.activation is not Activation.NARRATIVE for ability in who.sheet.abilities),
        tuple(f"{weapon.name}: {left}" for weapon in arms if (left := headings.supply(weapon))),
        None if idle else next((weapon.name for weapon in arms if weapon.empty), None),
        _told(table, encounter, who),
        tuple((stake, saves.stat_for(table, who, stake)) for stake in turn_saves.due(table, combatant)),
        idle,
        tuple(kind for kind in free if who.having(kind) and table.able(who)),
        primary and bool(care.patients(table, encounter, who)),
    )


def of_group(table: Table, encounter: Encounter, members: list[Character], viewer: Viewer) -> TurnView:
    """Give what bears on the members of a group that a viewer sees."""
    own = [view(table, encounter, member, viewer) for member in members]
    told = [f"{member.name}, {line}" for member, each in zip(members, own, strict=True) for line in each.told]
    if len(told) > MAX_TOLD:
        told[MAX_TOLD - 1 :] = [f"… and {len(told) - MAX_TOLD + 1} more."]
    return TurnView(
        -members[0].id,
        any(each.abilities for each in own),
        told=tuple(told),
        idle=all(each.idle for each in own),
        recoverable=tuple(dict.fromkeys(kind for each in own for kind in each.recoverable)),
    )


def hurt(table: Table, encounter: Encounter) -> tuple[tuple[Option, ...], tuple[Option, ...]]:
    """List who may use Fortitude, and whose player has yet to answer at death's door."""
    cast = [table.characters[key] for key in encounter.combatants] if table.house.dying else []
    return (
        tuple(Option(c.name, id=c.id) for c in cast if c.recent and not table.doomed(c.id)),
        tuple(Option(c.name, id=c.id) for c in cast if dying.undecided(table, c)),
    )


def _told(table: Table, encounter: Encounter, who: Character) -> tuple[str, ...]:
    turn = encounter.turn
    told = [health.tick(tick) for tick in turn.ticks if tick.who == who.id] if turn else []
    if turn_saves.suspended(table, who) and not who.at_deaths_door:
        return tuple(told)
    if state := _STANDINGS.get(table.standing(who)):
        told.append(state)
    elif encounter.combatants[who.id].reeling:
        told.append("Stun is over: they act next round.")
    if who.having(Condition.PANIC):
        told.append("Panic: they act only to save themselves.")
    if encounter.combatants[who.id].burning and (fire := who.having(Condition.BURNING)):
        told.append(f"Burning: −{fire.rank} Body as this turn ends.")
    if who.dying:
        told.append("Your Kill Switch still works.")
    return tuple(told)

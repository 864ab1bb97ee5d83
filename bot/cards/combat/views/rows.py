"""A combatant's row on the board, and a group's."""

from collections import Counter

from bot.cards.health import views as health
from bot.rules.combat import defence
from bot.rules.engine import groups
from bot.rules.model.character import Character
from bot.rules.model.encounter import Combatant, Encounter
from bot.rules.model.rolls import signed, total
from bot.rules.model.stats import Defence, Range
from bot.rules.model.table import Table
from bot.rules.model.values import Value, replace
from bot.rules.model.viewer import Viewer
from bot.rules.turns import positions


class Row(Value, frozen=True):
    """One combatant. It has no `initiative` when it takes no turn, or the GM's choice is still hidden."""

    name: str
    initiative: int | None
    facts: tuple[str, ...]
    acted: bool
    current: bool


def has_acted(encounter: Encounter, combatant: Combatant, who: Character) -> bool:
    """Tell whether a combatant has had its turn of this round."""
    on_turn = encounter.turn is not None and who.id in encounter.turn.members
    return combatant.acted and who.takes_turns and not (combatant.missed or on_turn)


def of_one(
    table: Table,
    encounter: Encounter,
    combatant: Combatant,
    seen: dict[int, Character],
    movers: list[Character],
    viewer: Viewer,
) -> Row:
    """Give one combatant's row. Its range is from the first of those who act."""
    who, acting = seen[combatant.character], next(iter(movers), None)
    open_sheet = viewer.gm or not who.npc
    cover = defence.cover(table, who, combatant)
    if open_sheet:
        guard = f"PD {total(defence.resting(who, Defence.PD))}" + (f" {signed(cover)} cover" if cover else "")
        facts = [health.exact(who), guard]
    else:
        facts = [health.word(who), *(["in cover"] if cover else [])]
    if viewer.gm:
        facts += [f"{name} {total(defence.resting(who, name))}" for name in (Defence.MD, Defence.SD)]
        facts += [f"at {combatant.position}"] * bool(combatant.position) + ["hidden"] * who.hidden
    if acting and (band := positions.range_between(encounter, acting, who)) is not Range.SHORT:
        facts.append(band or "out of range")
    foe, vehicle = seen.get(combatant.defending or 0), positions.vehicle_of(table, who)
    surprised = encounter.round <= 1 and who.side == encounter.surprised and who.takes_turns
    states = {
        "💀 Kill Switch": table.doomed(who.id),
        "unconscious": who.failing and who.unconscious,
        "at death's door" if who.at_deaths_door else "stable": who.dying
        and who.dying.stable
        and not who.failing,
        "ally": who.ally,
        "surprised": surprised,
        f"aboard {vehicle.name if vehicle else ''}": vehicle and (viewer.gm or not vehicle.hidden),
        f"defending against {foe.name if foe else ''}": foe,
        f"dodging {combatant.dodging}": combatant.dodging,
        f"waiting until “{combatant.delay}”": combatant.delay,
        "acts now": combatant.fired and table.able(who),
        "next round": combatant.missed and who.takes_turns and table.able(who) and not surprised,
        f"next round at {combatant.next_initiative}": combatant.next_initiative,
        "away": who.player in table.away,
    }
    facts += [text for text, holds in states.items() if holds]
    facts += map(health.marked, who.effects)
    numbered = who.takes_turns and (open_sheet or encounter.round > 0)
    current = any(mover is who for mover in movers)
    acted = not current and has_acted(encounter, combatant, who)
    return Row(who.name, combatant.initiative if numbered else None, tuple(facts), acted, current)


def of_group(members: list[Character], rows: list[Row], *, turn_to_come: bool) -> Row:
    """Join the rows of a group's members. What holds for only some of them has their number."""
    counts = Counter(fact for row in rows for fact in row.facts)
    states = [row.facts[0] for row in rows]
    facts = (
        fact if count == len(rows) else f"{count} {fact}"
        for fact, count in sorted(counts.items(), key=lambda each: each[0] not in states)
    )
    current = any(row.current for row in rows)
    acted = not (current or turn_to_come) and any(row.acted for row in rows)
    return replace(rows[0], name=groups.name_of(members), facts=tuple(facts), acted=acted, current=current)

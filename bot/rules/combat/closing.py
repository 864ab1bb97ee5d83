"""An attack made by button, which offers to move closer if the target is out of reach.

The attack is first tried on a copy of the play, to learn which rules it would break and whether a Move would
help.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.rules.combat import attacks, movement
from bot.rules.engine import groups, targets
from bot.rules.engine.lookup import Acting
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.events import Report
from bot.rules.model.facts.table import RuleWaived
from bot.rules.model.stats import Range
from bot.rules.model.values import CharacterId, RuleError
from bot.rules.turns import positions

CLOSE_IN = "Close in"
DO_IT_ANYWAY = "Do it anyway"
MOVES_IN_A_TURN = 2
MOST_RULES = 6
_HOW = "Close in moves toward the target, and then attacks if one step was enough."


def attack(play: Play, aimed: list[CharacterId], weapon: str | None, character: Acting) -> None:
    """Attack. If no attacker may, ask whether to close in or, for a GM, to break the rules."""
    group = groups.meant(play, character)
    victims = targets.find(play, aimed)
    if group:
        victims = attacks.likely_targets(play, group, victims)
    assault = _Assault(victims, weapon, spread=bool(group))
    attackers = _yet_to_act(play, group or [play.own(character)])
    too_far = [who for who in attackers if not assault.reaches(play, who)]
    stopped = too_far or (attackers if play.is_gm else [])
    if not stopped or any(assault.allows(play, who) for who in attackers):
        attacks.attack(play, aimed, weapon, character=character)
    elif _wants_to_close_in(play, assault, stopped):
        assault.close_in(play, stopped)
    else:
        play.waive_rules()
        assault.strike(play, stopped)


def _yet_to_act(play: Play, attackers: list[Character]) -> list[Character]:
    """Keep those who can act and have an action left to attack with, or all who can act if none has."""
    able = [(who, play.combatant(who)) for who in attackers if play.table.able(who)]
    unspent = [who for who, combatant in able if combatant.fired or not combatant.primary]
    return unspent or [who for who, _ in able]


class _Assault(NamedTuple):
    """An attack's targets and weapon. If `spread`, each attacker takes one target, and otherwise all."""

    victims: list[Character]
    weapon: str | None
    spread: bool

    def goal(self, play: Play, who: Character) -> Character:
        """Give the target that an attacker must reach: the nearest if spread, and else the farthest."""
        here = play.combatant(who).position

        def distance(victim: Character) -> int:
            there = play.combatant_or_none(victim.id)
            return abs(there.position - here) if there else 0

        return min(self.victims, key=distance) if self.spread else max(self.victims, key=distance)

    def reaches(self, play: Play, who: Character) -> bool:
        """Tell whether an attacker is near enough. After a Kill Switch, anywhere is."""
        band = positions.range_between(play.encounter, who, self.goal(play, who))
        return play.table.doomed(who.id) or attacks.can_reach(play.table, who, self.weapon, band)

    def allows(self, play: Play, who: Character) -> bool:
        """Tell whether an attacker could strike now, and break no rule."""
        return self.reaches(play, who) and not _refusal(play, partial(self.strike_alone, who=who))

    def may_approach(self, play: Play, who: Character) -> bool:
        """Tell whether an attacker is too far away, has a Move left, and would reach from closer by."""
        if self.reaches(play, who):
            return False
        band = positions.range_between(play.encounter, who, self.goal(play, who))
        closer = {near for near in Range if band is None or near.band < band.band}
        helps = any(attacks.can_reach(play.table, who, self.weapon, near) for near in closer)
        return helps and not _refusal(play, partial(self.approach, who=who))

    def approach(self, play: Play, who: Character) -> None:
        movement.move(play, self.goal(play, who).id, True, who.id)

    def close_in(self, play: Play, attackers: list[Character]) -> None:
        """Move each attacker until it reaches, and then have those attack who still may."""
        for _ in range(MOVES_IN_A_TURN):
            with groups.told_as_one(play):
                for who in attackers:
                    if self.may_approach(play, who):
                        self.approach(play, who)
        if ready := [who for who in attackers if self.allows(play, who)]:
            self.strike(play, ready)

    def strike(self, play: Play, attackers: list[Character]) -> None:
        if self.spread:
            attacks.spread(play, attackers, self.victims, attacks.Options(self.weapon))
        else:
            self.strike_alone(play, attackers[0])

    def strike_alone(self, play: Play, who: Character) -> None:
        victims = [self.goal(play, who)] if self.spread else self.victims
        attacks.attack(play, [victim.id for victim in victims], self.weapon, character=who.id)


def _wants_to_close_in(play: Play, assault: _Assault, stopped: list[Character]) -> bool:
    """Ask, naming every rule that the attack would break. Only a GM may choose to break them."""
    strike = partial(assault.strike_alone, who=stopped[0])
    broken = " ".join(_waived_rules(play, strike)) if play.is_gm else str(_refusal(play, strike))
    may_close_in = any(assault.may_approach(play, who) for who in stopped)
    meanings = {CLOSE_IN: True} if may_close_in else {}
    if play.is_gm:
        meanings[DO_IT_ANYWAY] = False
    if not meanings:
        raise RuleError(broken)
    return play.choose(f"{broken}\n{_HOW}" if may_close_in else broken, meanings)


class _LowestDice:
    """Dice for a trial run, which must not use up the real random numbers."""

    def randint(self, lowest: int, _highest: int, /) -> int:
        return lowest


def _rehearsal(play: Play) -> Play:
    """Copy the play for a trial run. The copy counts as a typed command, so it asks no questions."""
    return Play(play.table, play.actor, play.channel, play.now, _LowestDice())


def _refusal(play: Play, step: Callable[[Play], None]) -> RuleError | None:
    """Give the refusal that a player would get for a step, if any."""
    rehearsal = _rehearsal(play)
    return rehearsal.attempt(partial(step, rehearsal), strict=True)


def _waived_rules(play: Play, step: Callable[[Play], None]) -> list[str]:
    """List the rules that a GM would break by a step."""
    rehearsal = _rehearsal(play)
    step(rehearsal)
    facts = (event.fact for event in rehearsal.events if isinstance(event, Report))
    return [fact.refusal for fact in facts if isinstance(fact, RuleWaived)][:MOST_RULES]

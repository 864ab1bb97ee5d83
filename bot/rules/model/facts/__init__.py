"""What happened in a move, as typed values. `bot.cards.wording` puts them into words."""

from typing import TypeAlias

from bot.rules.model.facts.actions import ActionFact
from bot.rules.model.facts.characters import CharacterFact
from bot.rules.model.facts.checks import CheckFact
from bot.rules.model.facts.clocks import ClockFact
from bot.rules.model.facts.encounters import EncounterFact
from bot.rules.model.facts.gear import GearFact
from bot.rules.model.facts.health import HealthFact
from bot.rules.model.facts.killswitch import KillSwitchFact
from bot.rules.model.facts.lasting import LastingFact
from bot.rules.model.facts.lineups import LineUpFact
from bot.rules.model.facts.table import TableFact
from bot.rules.model.facts.timers import TimerFact

__all__ = ["Fact"]

Fact: TypeAlias = (
    TableFact
    | CharacterFact
    | HealthFact
    | TimerFact
    | LineUpFact
    | LastingFact
    | CheckFact
    | EncounterFact
    | ActionFact
    | GearFact
    | ClockFact
    | KillSwitchFact
)

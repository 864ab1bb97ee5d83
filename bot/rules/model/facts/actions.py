"""The actions of a turn that roll nothing."""

from typing import TypeAlias

from bot.rules.model.abilities import Ability, Cost
from bot.rules.model.character import Character
from bot.rules.model.encounter import ActionKind
from bot.rules.model.facts.audiences import ForCaller, ForTable
from bot.rules.model.stats import Range


class Defended(ForTable, frozen=True):
    """A combatant took Defend."""

    who: Character
    foe: Character
    left_cover: bool


class CoverTaken(ForTable, frozen=True):
    """A combatant took cover."""

    who: Character
    bonus: int


class Exposed(ForTable, frozen=True):
    """A combatant leaned out of cover."""

    who: Character


class CoverLeft(ForTable, frozen=True):
    """A combatant stepped out of cover."""

    who: Character


class Dodged(ForTable, frozen=True):
    """A combatant took Dodge."""

    who: Character
    distance: Range


class DodgedTooLate(ForCaller, frozen=True):
    """Dodge will lapse before any foe in sight acts."""


class Delayed(ForTable, frozen=True):
    """A combatant holds its action."""

    who: Character
    until: str


class DelayFired(ForTable, frozen=True):
    """A held action's condition was met."""

    who: Character
    until: str


class InitiativeChanged(ForTable, frozen=True):
    """A combatant chose its initiative for the next round."""

    who: Character
    to: int


class AbilityUsed(ForTable, frozen=True):
    """Someone activated an ability, and paid for it. `working` shows the dice of its amount."""

    who: Character
    name: str
    targets: tuple[Character, ...] = ()
    costs: tuple[Cost, ...] = ()
    on_card: bool = False
    text: str = ""
    working: str = ""
    items_left: int | None = None  # With this, it was the use of an item, and its cost is those spent.


class AbilityText(ForCaller, frozen=True):
    """An NPC's ability is for the GM to judge, by a text that the table does not see."""

    ability: Ability


class Drained(ForCaller, frozen=True):
    """A cost took the last of a track or a count."""

    who: Character
    what: str


class AttacksHeld(ForCaller, frozen=True):
    """Some of a group did not attack, as every target had fallen by the time that they were due."""

    members: tuple[Character, ...]


class AttackQueued(ForTable, frozen=True):
    """An attack waits for its character's next turn."""

    who: Character
    targets: tuple[Character, ...]
    weapon: str | None


class AttackUnqueued(ForTable, frozen=True):
    """A queued attack was taken back."""

    who: Character


class QueueFailed(ForTable, frozen=True):
    """A queued attack was refused when its turn came."""

    who: Character
    refusal: str
    targets: tuple[Character, ...]  # Those in sight, whom the refusal may name.


class MinorActionTaken(ForTable, frozen=True):
    """A combatant took a small action, in its player's own words."""

    who: Character
    typed: str


class OnlySaid(ForCaller, frozen=True):
    """A small action was typed with the name of one that has a command."""

    kind: ActionKind


class Boarded(ForTable, frozen=True):
    """Someone got aboard."""

    who: Character
    vehicle: Character


class GotOff(ForTable, frozen=True):
    """Someone got off a vehicle. A hidden one has no name here."""

    who: Character
    vehicle: Character | None


ActionFact: TypeAlias = (
    Defended
    | CoverTaken
    | Exposed
    | CoverLeft
    | Dodged
    | DodgedTooLate
    | Delayed
    | DelayFired
    | InitiativeChanged
    | AbilityUsed
    | AbilityText
    | Drained
    | AttacksHeld
    | AttackQueued
    | AttackUnqueued
    | QueueFailed
    | MinorActionTaken
    | OnlySaid
    | Boarded
    | GotOff
)

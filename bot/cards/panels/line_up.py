"""A prepared encounter on `/gm`: how dangerous it is, and the controls that build and start it."""

from collections.abc import Sequence
from enum import StrEnum

from bot.cards.combat import lineups as danger_cards
from bot.cards.combat.views import danger
from bot.cards.common.actions import Action, key
from bot.cards.common.card import Button, Card, Select, back, primary
from bot.cards.common.forms import Box, Field, FieldForm
from bot.cards.panels import foe_fields
from bot.rules.campaign import lineups
from bot.rules.engine.play import Play
from bot.rules.model.lineups import Placement
from bot.rules.model.names import MAX_NAME
from bot.rules.model.values import RuleError, replace

NAME = Box(
    "A name to save it under", placeholder="Such as Gate ambush", limit=MAX_NAME, hint="Only GMs see it"
)


class Step(StrEnum):
    """What one press does with a prepared encounter."""

    FIGHT = "fight"
    SOCIAL = "social"
    REMOVE = "remove"


def page(play: Play, name: str, grid_page: int = 0) -> Card:
    """Draw a line-up's verdict with its controls, or from `grid_page` 1 on, its chances."""
    view = danger.view(play, name)
    drawn = danger_cards.card(view, grid_page, lambda name, to: Action.LINE_UP(to, name))
    weighed = any(entry.matches for entry in view.entries)
    if grid_page and weighed:
        return drawn
    rows: list[Sequence[Button] | Select] = []
    if not view.fault:
        social = Button("Start as social", Action.LINE_UP_STEP(Step.SOCIAL, name))
        rows.append([primary("Start it", Action.LINE_UP_STEP(Step.FIGHT, name)), social])
    if view.own:
        remove = Button("Remove", Action.LINE_UP_STEP(Step.REMOVE, name))
        rows.append([Button("Add NPCs", Action.LINE_UP_ADD(name)), remove])
    if view.own and len(view.entries) > 1:
        entries = {_key(entry.placement): _label(entry.placement) for entry in view.entries}
        options = [(label, value) for value, label in entries.items()]
        rows.append(Select("Take some out…", Action.LINE_UP_TRIM(key(name)), options))
    chances = [Button("Chances", Action.LINE_UP(1, name))] if weighed else []
    return replace(drawn, rows=[*rows, [*chances, back(Action.GM_FIGHT)]])


def _key(placement: Placement) -> str:
    return key(repr(placement))


def _label(placement: Placement) -> str:
    hidden = ", hidden" if placement.hidden else ""
    return f"{placement.count} × {placement.sheet}{hidden}, at position {placement.position}"


def picked_placement(play: Play, name_key: str, entry_key: str) -> tuple[str, Placement]:
    """Find the line-up and its entry that were picked to be taken out."""
    for name, placements in lineups.on_offer(play).items():
        for placement in placements:
            if (key(name), _key(placement)) == (name_key, entry_key):
                return name, placement
    raise RuleError("That encounter has changed, and they are not in it. Tap Back, and open it again.")


def add_form(play: Play, name: str) -> FieldForm:
    """Ask for more NPCs for a line-up. With no `name`, they are the first of a new one."""
    fields: list[Field] = [
        foe_fields.who(play),
        foe_fields.COUNT,
        foe_fields.how(foe_fields.ALLIED),
        foe_fields.where(),
    ]
    if name:
        return FieldForm("Add NPCs to the encounter", Action.LINE_UP_ADD(name), fields)
    return FieldForm("Build an encounter", Action.LINE_UP_ADD(""), [NAME, *fields])

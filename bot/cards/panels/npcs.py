"""The NPCs page of `/gm`: who is at the table, and the sheets that more can be made from."""

from collections.abc import Sequence
from enum import StrEnum

from bot.cards.characters import sheets
from bot.cards.characters.views import sheets as sheet_view
from bot.cards.common import text
from bot.cards.common.actions import Action, key
from bot.cards.common.card import SELECT_OPTIONS, Button, Card, Select, back, lines, primary
from bot.cards.common.choosing import long_menu
from bot.cards.common.forms import Field, FieldForm
from bot.cards.panels import foe_fields, who
from bot.cards.panels.views import npcs as npc_view
from bot.rules.campaign import stock
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.names import command
from bot.rules.model.values import RuleError

MOST_ROWS = 12
WHOM = "Who"


class Change(StrEnum):
    """What is done to the NPCs who are picked."""

    REVEAL = "reveal"
    CLEAR = "clear"


def page(play: Play, menu_page: int = 0) -> Card:
    rows = npc_view.rows(play, play.table.characters.values())
    body = lines(
        "### NPCs", *listing(rows), None if rows else "None are at the table. Stock ones need no sheet."
    )
    buttons = [primary("Add NPCs", Action.NPCS_ADD(""))]
    if any(row.hidden for row in rows):
        buttons.append(Button("Reveal", Action.NPCS_CHANGE(Change.REVEAL)))
    if rows:
        buttons.append(Button("Clear", Action.NPCS_CHANGE(Change.CLEAR)))
    saved = [(name, key(name)) for name in sorted(play.table.saved, key=str.casefold)]
    in_stock = [(f"{name} (stock)", key(name)) for name in stock.sheets(play) if stock.line(play, name)]
    menus = long_menu("Read a sheet…", Action.NPCS_READ(), saved + in_stock, Action.NPCS_SHEETS(), menu_page)
    if 0 < len(saved) <= SELECT_OPTIONS:
        menus.append(Select("Edit a saved sheet…", Action.NPCS_EDIT(), saved))
    return Card(body, rows=[buttons, *menus, [Button("New sheet", Action.NPCS_EDIT("")), back(Action.GM)]])


def listing(rows: Sequence[npc_view.Row]) -> list[str]:
    written = [_line(row) for row in rows[:MOST_ROWS]]
    if len(rows) > MOST_ROWS:
        written.append(f"-# {command('npc list')} has these and {len(rows) - MOST_ROWS} more.")
    return written


def _line(row: npc_view.Row) -> str:
    name = text.escape(row.name)
    parts = [f"**{row.count} × {name}**" if row.count > 1 else f"**{name}**"]
    if row.ally:
        parts.append("ally")
    for state, count in (("hidden", row.hidden), ("down", row.fallen)):
        if count:
            parts.append(state if count == row.count else f"{count} {state}")
    return " · ".join(parts)


def sheet_named(play: Play, pressed: str) -> str:
    """Find the saved or stock sheet whose key was pressed."""
    for name in stock.sheets(play):
        if key(name) == pressed:
            return name
    raise RuleError(f"That sheet is not saved any more. {command('gm')} lists those that are.")


def sheet(play: Play, name: str) -> Card:
    """Draw a saved or stock sheet."""
    view = sheet_view.of_profile(play.table, name, stock.sheets(play)[name])
    line = stock.line(play, name)
    about = f"-# {line}. Edit saves a copy for this table." if line else None
    buttons = [
        primary("Add", Action.NPCS_ADD(key(name))),
        Button("Edit", Action.NPCS_EDIT(key(name))),
        back(Action.GM_NPCS),
    ]
    return sheets.whole(view, buttons, about)


def add_form(play: Play, pressed: str) -> FieldForm:
    """Ask which NPCs to add. `pressed` is the key of a sheet to start with, or is empty."""
    chosen = sheet_named(play, pressed) if pressed else ""
    is_in_fight = play.channel in play.table.encounters
    fields: list[Field] = [
        foe_fields.who(play, chosen, joining=is_in_fight),
        foe_fields.COUNT,
        foe_fields.CALLED,
        foe_fields.how(foe_fields.ALLIED),
    ]
    place = [foe_fields.where()] if is_in_fight else []
    return FieldForm("Add NPCs", Action.NPCS_ADD(pressed), [*fields, *place])


def open_to(play: Play, change: str) -> who.Fits:
    """Give the test of whom a change can be made to."""
    if change == Change.REVEAL:
        return lambda npc: lookup.concealed(play.table, npc, play.channel)
    return lambda npc: npc.npc


def change_form(play: Play, change: str) -> FieldForm:
    fits = open_to(play, change)
    if not any(map(fits, play.table.characters.values())):
        raise RuleError(f"No NPC is left to {change}.")
    title = "Reveal NPCs" if change == Change.REVEAL else "Clear NPCs from the table"
    return FieldForm(title, Action.NPCS_CHANGE(change), [who.menu(play, WHOM, fits=fits)])

"""The buttons and the form with which a GM settles a blow from a Kill Switch scene."""

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Form, primary
from bot.rules.health import blows
from bot.rules.model.memorial import Blow
from bot.rules.model.table import Table


def buttons(table: Table, check: int) -> list[Button]:
    """Give the buttons for the blow of the check with this id, or none if no blow of it waits."""
    if not blows.waits(table, check):
        return []
    whole = "Heal them fully" if table.blows[check].heals else "Bring them down"
    return [primary(whole, Action.BLOW(check, "all")), Button("An amount…", Action.BLOW(check, "ask"))]


def amount_form(check: int, blow: Blow) -> Form:
    asked = f"How much {blow.track} does it heal?" if blow.heals else f"How much damage to {blow.track}?"
    return Form("Kill Switch", Action.BLOW_TYPED(check), asked, placeholder="A number, or dice such as 4d6")

"""The buttons that a GM is offered as a session starts or a fight ends, and the cards that they open."""

from collections.abc import Sequence

from bot.cards.combat.lineups import Step
from bot.cards.common.actions import Action
from bot.cards.common.card import SELECT_OPTIONS, Button, Card, Select, Tone, danger, lines, primary, question
from bot.cards.common.choosing import menu_sized
from bot.cards.common.option import Option
from bot.cards.common.sentences import full_name
from bot.cards.common.text import escape
from bot.rules.combat import loot
from bot.rules.model.names import command
from bot.rules.model.table import Table
from bot.rules.rulesets.protocol import Ruleset

LEVELS = ("Easy", "Fair", "Hard")
LIKELY = 4
"""How many skills get a button of their own."""
UNCHOSEN = -1
"""The difficulty in an `ASK` id until one is chosen. Any number below 0 means the same."""


def next_steps(table: Table, ended: int | None) -> list[Button]:
    """Give the GM's buttons under the notice of a new session, or of the fight that has `ended`."""
    buttons = [primary("Ask a roll", Action.ASK(UNCHOSEN, ""))]
    if ended is None or not loot.left(table, ended):  # Else Loot needs its place.
        buttons.append(Button("Start a fight", Step.LIST.id()))
    if ended is None:
        buttons.append(Button("Deal phrases", Action.DEAL()))
    elif table.session:
        buttons.append(Button("End session", Action.END_SESSION(table.session.number, 0)))
    return buttons


def skills(offered: Sequence[Option]) -> Card:
    """Ask what everyone should roll: buttons for the first few skills, and drop-downs for the rest."""
    names = list(dict.fromkeys(full_name(option.name) for option in offered))
    rows: list[Sequence[Button] | Select] = [
        [Button(name, Action.ASK(UNCHOSEN, name)) for name in names[:LIKELY]]
    ]
    rest = sorted(names[LIKELY:][: 2 * SELECT_OPTIONS], key=str.casefold)
    for number, part in enumerate(menu_sized(rest), 1):
        menu_id = Action.ASK(UNCHOSEN - number)  # No two controls on a card may share an id.
        rows.append(Select(f"{part[0]} to {part[-1]}", menu_id, [(name, name) for name in part]))
    return Card(
        lines("**What does everyone roll?**", f"-# To name who, or keep it secret, use {command('gm')}."),
        Tone.WAITING,
        rows,
    )


def difficulties(ruleset: Ruleset, skill: str) -> Card:
    levels = zip(LEVELS, ruleset.chart[2::2], strict=False)
    buttons = [Button(f"{word} {level}", Action.ASK(level, skill)) for word, level in levels]
    asked = lines(
        f"**How hard is {escape(full_name(skill))} here?**",
        f"-# The number is the difficulty. For any other, use {command('ask')}.",
    )
    return Card(asked, Tone.WAITING, [buttons])


def end_session(number: int) -> Card:
    return question(
        f"End session {number}, and post its recap?", danger("End it", Action.END_SESSION(number, 1))
    )

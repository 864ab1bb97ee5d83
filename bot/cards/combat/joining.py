"""The private cards that bring characters into an encounter, reveal them, and clear them away."""

import math
from collections.abc import Sequence

from bot.cards.common.actions import Action, key
from bot.cards.common.card import SELECT_OPTIONS, Button, Card, Select, Tone, danger, lines, question
from bot.cards.common.choosing import one_or_more, paginate, picker
from bot.cards.common.option import Option
from bot.cards.common.text import escape
from bot.rules.model.names import command, listed


def hidden(encounter: int, npcs: Sequence[Option]) -> Card:
    """Ask which hidden NPCs the table should see."""
    return Card("**Reveal whom?**", Tone.WAITING, one_or_more(Action.UNHIDE(encounter), npcs))


def fresh_npcs(encounter: int, saved: Sequence[str], stock: Sequence[str]) -> list[Sequence[Button] | Select]:
    """Give the controls that add NPCs from a saved sheet, a stock one, or one that is typed."""
    own = [(name, key(name)) for name in saved[:SELECT_OPTIONS]]
    menus = [
        Select("Add one from a saved sheet", Action.ADD_NPC(encounter), own),
        Select("Add stock NPCs…", Action.NPCS_ADD(), [(name, key(name)) for name in stock]),
    ]
    return [
        *(menu for menu in menus if menu.options),
        [Button("Type a new NPC", Action.ADD_NPC(encounter, ""))],
    ]


def clear_survivors(encounter: int, names: Sequence[str]) -> Card:
    """Ask whether the foes who still stand should go too."""
    asked = f"Still standing: {listed(names, most=20)}. Clear them from the table too? Saved sheets stay."
    return question(asked, danger("Clear them", Action.CLEAR_NPCS(encounter, 1)))


def joined(encounter: int, who: Option, highest: int | None, others: Sequence[Option]) -> Card:
    """Tell a player that `who` has joined, and offer to bring their `others` in too.

    `highest` is the highest initiative on offer, or None if it is too late to choose one.
    """
    body = f"**{escape(who.name)}** is in."
    rows: list[Sequence[Button] | Select] = []
    if highest and highest > 1:
        numbers = range(highest, 0, -1)
        if highest > SELECT_OPTIONS:
            numbers = range(highest, 0, -math.ceil(highest / SELECT_OPTIONS))
        body += f" The highest initiative acts first, and yours can be up to {highest}."
        if len(numbers) < highest:
            body += f"\n-# {command('encounter join')} takes any number in between."
        choices = [(str(number), str(number)) for number in numbers]
        rows.append(Select("Choose another initiative", Action.INITIATIVE(encounter, who.id), choices))
    rows.append(picker(Action.JOIN_AS(encounter), others, "Bring another of yours", "Bring {}"))
    return Card(body, rows=rows)


def bench(
    encounter: int, npcs: Sequence[Option], page: int, saved: Sequence[str], stock: Sequence[str]
) -> Card:
    """Offer a GM the NPCs who are at the table but not in the encounter, a page at a time, and new ones."""
    if not npcs:
        return Card(
            "**Add which NPC?**\n-# None is waiting at the table. Stock ones need no sheet.",
            Tone.WAITING,
            fresh_npcs(encounter, saved, stock),
        )
    count = math.ceil(len(npcs) / SELECT_OPTIONS)
    shown, page, turns = paginate(npcs, SELECT_OPTIONS, page, Action.BENCH(encounter))
    options = [(f"{npc.name} {npc.hint}", str(npc.id)) for npc in shown]
    menu = Select("Pick one or more", Action.BRING(encounter), options, several=True)
    return Card(
        lines("**Which NPCs join?**", f"-# Page {page + 1} of {count}" if count > 1 else None),
        Tone.WAITING,
        [menu, turns, *fresh_npcs(encounter, saved, stock)],
    )


def offer_group(first: int, last: int) -> Card:
    """Offer to group the NPCs who were just added, whose ids run from `first` to `last`."""
    told = "As a group they share one turn and one row, and attack with one tap."
    return Card(told, rows=[[Button("Group them", Action.GROUP(first, last))]])

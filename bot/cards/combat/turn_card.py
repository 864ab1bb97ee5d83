"""The board, which is also the turn card."""

import math
from collections.abc import Sequence

from bot.cards.checks.rolls import standing
from bot.cards.combat.views.options import Option
from bot.cards.combat.views.rows import Row
from bot.cards.combat.views.turn_card import LEAD_IN, MAX_ROWS, BoardView
from bot.cards.common import widths
from bot.cards.common.actions import Action, key
from bot.cards.common.card import (
    SELECT_OPTIONS,
    Button,
    Card,
    Select,
    Tone,
    danger,
    lines,
    packed,
    paged,
    picker,
    primary,
)
from bot.cards.common.text import clip, escape, pages, plain
from bot.cards.health import harm
from bot.cards.table import next_steps
from bot.rules.combat import movement
from bot.rules.model.character import Character
from bot.rules.model.encounter import Encounter
from bot.rules.model.names import command, listed
from bot.rules.model.table import Table
from bot.rules.model.values import replace

MENUS = {"attack": "Attack", "check": "Check", "move": "Move", "defend": "Defend…", "more": "More…"}
MENU_ROWS = 4
"""A message with an embed has five rows at most, and End turn takes the last."""

ROWS_ROOM = 2600
NUMBER = 28
"""The pixels that a row's initiative takes."""

OVER = Card("-# This turn is over.")


def card(view: BoardView) -> Card:
    """Draw the board. A long order is cut to the part around whoever is acting."""
    room = widths.EMBEDDED if view.ping else widths.BOXED / widths.LARGE
    rows = [_row(row, room) for row in view.rows]
    done = [index for index, row in enumerate(view.rows) if row.acted or row.current]
    now = next((index for index, row in enumerate(view.rows) if row.current), done[-1] if done else 0)
    shown, start = pages(rows, ROWS_ROOM, MAX_ROWS)[0], 0
    if len(shown) < len(rows):
        start = max(0, now - LEAD_IN)
        shown = pages(rows[start:], ROWS_ROOM, MAX_ROWS)[0]
    before, after = view.before + start, view.after + len(rows) - start - len(shown)
    body = lines(
        f"### {_headline(view)}",
        "⏸️ Play is paused." if view.halted else None,
        *harm.owed(view),
        f"-# … {before} before" if before else None,
        *shown,
        f"-# … {after} more: {command('encounter show private:True')} lists all" if after else None,
        *(f"🪢 {standing(contest)}" for contest in view.contests),
        f"⏳ The dice of {escape(listed(view.paused, most=3))} wait for Focus. End turn keeps them."
        if view.paused
        else None,
        f"-# {plain(view.budget)}" if view.budget and not view.mover.idle else None,
        *(f"-# {escape(left)}" for left in view.mover.supplies[:3]),
        None if view.round else f"-# Players tap Join, and then the {view.gm} taps Begin.",
        f"🏁 {view.advice} The {view.gm} may want to end the encounter." if view.advice else None,
    )
    pinged = [view.ping] if view.ping else []
    return Card(body, Tone.WAITING, _buttons(view), pinged)


def overview(view: BoardView, page: int, *, gm: bool, hidden: bool = False) -> Card:
    """List everyone in the encounter, for one viewer. A GM can add, reveal any who are `hidden`, and end."""
    title = f"Round {view.round}" if view.round else "Joining"
    page_of = paged(
        title,
        [_row(row, 0) for row in view.rows] or ["Nobody has joined."],
        page,
        Action.OVERVIEW(view.id),
    )
    extra = [fire(view.id, 0)] if view.delays and gm else []
    if gm:
        extra.append(Button("Add NPCs", Action.BENCH(view.id, 0)))
        extra += [Button("Reveal…", Action.UNHIDE(view.id, ""))] if hidden else []
        extra.append(danger("End encounter", Action.END(view.id)))
    return replace(page_of, rows=[*page_of.rows, extra])


def joined(encounter: int, who: Option, highest: int | None, others: Sequence[Option]) -> Card:
    """Offer a player who has joined any lower initiative, while they may choose, and their others."""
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


def bench(encounter: int, npcs: Sequence[Option], page: int, saved: Sequence[str] = ()) -> Card:
    """Offer a GM the NPCs who are at the table but not in the encounter, a page at a time, and new ones."""
    if not npcs:
        return Card(
            f"**Add which NPC?**\n-# No NPC is waiting. {command('npc add')} can add several, or hide them.",
            Tone.WAITING,
            next_steps.fresh_npcs(encounter, saved),
        )
    count = math.ceil(len(npcs) / SELECT_OPTIONS)
    page = min(page, count - 1)
    options = [
        (f"{npc.name} {npc.hint}", str(npc.id)) for npc in npcs[page * SELECT_OPTIONS :][:SELECT_OPTIONS]
    ]
    turns = [("Previous", page - 1), ("Next", page + 1)]
    return Card(
        lines("**Which NPCs join?**", f"-# Page {page + 1} of {count}" if count > 1 else None),
        Tone.WAITING,
        [
            Select("Pick one or more", Action.BRING(encounter), options, several=True),
            [Button(label, Action.BENCH(encounter, to)) for label, to in turns if 0 <= to < count],
            *next_steps.fresh_npcs(encounter, saved),
        ],
    )


def offer_group(first: int, last: int) -> Card:
    """Offer to put NPCs who were added apart together."""
    told = "As a group they share one turn and one row, and attack with one tap."
    return Card(told, rows=[[Button("Group them", Action.GROUP(first, last))]])


def fire(encounter: int, character: int) -> Button:
    """Give the button that fires a character's Delay, or with 0 the caller's."""
    return Button("Fire Delay", Action.FIRE(encounter, character))


def remove_fled(table: Table, encounter: Encounter, who: Character) -> Button:
    """Give the GM's button that takes out all who got away with someone.

    It names them, but for any who are hidden from its readers. If it cannot name all, a press asks first.
    """
    leaving = movement.fled_with(table, encounter, who) or [who]
    named = [each for each in leaving if who.hidden or not each.hidden]
    label = f"Remove {listed((each.name for each in named), most=len(named))}"
    if len(named) > 1 and widths.button(label) > widths.BOXED:
        label = "Remove both…" if len(named) == 2 else f"Remove all {len(named)}…"
        named = []
    return Button(label, Action.REMOVE_FLED(encounter.id, who.id, movement.checksum(named)))


def stand_in(view: BoardView) -> Card:
    """Hand a GM the buttons of someone else's turn."""
    return Card(
        f"**Acting for {escape(view.interrupting or view.acting or '')}**",
        Tone.WAITING,
        [*turn_buttons(view), [end_turn(view.id, view.turn)]],
    )


def turn_buttons(view: BoardView) -> list[Sequence[Button] | Select]:
    """Give the rows that open a turn's menus, for someone who has no turn card to press."""
    return [[*_menus(view), *_extras(view)]]


def _menus(view: BoardView) -> list[Button]:
    labels = MENUS | {"attack": "All attack"} if view.mover.character < 0 else MENUS
    return [Button(label, Action.MENU(view.id, view.turn, menu)) for menu, label in labels.items()]


def _extras(view: BoardView) -> list[Button]:
    """Give the buttons that only some characters have, and only at times."""
    kit, buttons = view.mover, harm.turn_buttons(view)
    if kit.abilities:
        buttons.append(Button("Ability", Action.MENU(view.id, view.turn, "ability")))
    if kit.empty:
        buttons.append(
            Button("Reload", Action.READY_WEAPON(view.turn, kit.character, "reload", key(kit.empty)))
        )
    return buttons


def end_turn(encounter: int, turn: int) -> Button:
    """Give the button that ends this turn and no other."""
    return primary("End turn", Action.END_TURN(encounter, turn))


def _headline(view: BoardView) -> str:
    if not view.round:
        return f"{'💬 A social encounter' if view.social else '⚔️ An encounter'}: who is in?"
    if not view.turn:
        return f"Round {view.round} · waiting"
    if view.interrupting:
        return f"Round {view.round} · {escape(view.interrupting)} acts now, on a Delay"
    if view.player and not view.away:
        return f"Round {view.round} · {escape(view.acting or '')} <@{view.player}>, your turn"
    whose = escape(view.acting) if view.acting else view.gm
    return f"Round {view.round} · {whose}'s turn{' (away)' if view.away else ''}" + (
        f" <@{view.ping}>" if view.ping else ""
    )


def _row(row: Row, room: float) -> str:
    """Write a combatant on one line, and go on in small print with whatever has no room there."""
    number = "` ·`" if row.initiative is None else f"`{row.initiative:>2}`"
    mark = "▶️ " if row.current else "✓ " if row.acted else ""
    written = f"{number} {mark}" + (f"**{escape(row.name)}**" if row.current else escape(row.name))
    lead = "↳ " if room else ""
    room -= NUMBER + widths.words(mark + row.name)
    for fact in row.facts:
        room -= widths.words(f" · {fact}")
        if room >= 0:
            written += f" · {escape(fact)}"
        else:
            written += f"\n-# {lead}{escape(fact)}"
            room = widths.BOXED - widths.words(lead + fact)
    return clip(written, 600)


def _buttons(view: BoardView) -> list[Sequence[Button] | Select]:
    join, overview = Action.JOIN(view.id), Button(f"{view.gm} view", Action.OVERVIEW(view.id, -1))
    if not view.round:
        looks = [overview, Button("Map", Action.MAP(view.id))] if view.apart else [overview]
        return [[primary("Join", join), Button("Begin", Action.BEGIN(view.id)), *looks]]
    urgent = {
        primary("Roll contest", Action.TUG(view.id, view.turn)): view.contest_due,
        fire(view.id, 0): view.delays,
        Button("Skip", Action.SKIP(view.turn)): view.away,
    }
    rest = {
        danger("End encounter", Action.END(view.id)): view.advice,
        Button("Join", join): view.latecomers or not view.turn,
        Button("Map", Action.MAP(view.id)): view.apart,
    }
    now = [*_extras(view), *filter(urgent.get, urgent), *harm.others_buttons(view), *filter(rest.get, rest)]
    if not view.turn:
        return [[*now, overview]]
    # Packed here, so that each button keeps its place whether or not the card pings.
    rows = packed(now if view.mover.idle else [*_menus(view), *now])
    return [*rows[:MENU_ROWS], [end_turn(view.id, view.turn), overview]]

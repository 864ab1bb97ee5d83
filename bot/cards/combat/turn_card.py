"""The turn card: an encounter's order, whose turn it is, and the buttons for playing that turn."""

from collections.abc import Sequence

from bot.cards.checks.rolls import standing
from bot.cards.combat.button_ids import write_acting
from bot.cards.combat.views.turn_card import LEAD_IN, MAX_ROWS, Row, TurnCardView
from bot.cards.common import widths
from bot.cards.common.actions import Action, key
from bot.cards.common.card import (
    Button,
    Card,
    Select,
    Tone,
    danger,
    lines,
    packed,
    paged,
    primary,
)
from bot.cards.common.text import clip, escape, pages, plain
from bot.cards.health.harm import decide_button, fortitude_button
from bot.rules.combat import movement
from bot.rules.engine.lookup import WholeGroup
from bot.rules.model.character import Character
from bot.rules.model.encounter import Encounter
from bot.rules.model.harm import TURN_SAVES, Stake
from bot.rules.model.names import command, listed
from bot.rules.model.table import Table
from bot.rules.model.values import replace

MENUS = {"attack": "Attack", "check": "Check", "move": "Move", "defend": "Defend…", "more": "More…"}
MENU_ROWS = 4
"""A message with an embed has five rows at most, and End turn takes the last."""

GM_PAGE = -1
"""Asks for the overview's first page, and refuses anyone but a GM."""

ROWS_ROOM = 2600  # In characters.
INITIATIVE_WIDTH = 28  # In pixels.

_SAVE_PURPOSES = {Stake.AWAKE: "to stay awake", **{Stake(kind): f"against {kind}" for kind in TURN_SAVES}}


def card(view: TurnCardView) -> Card:
    paused = escape(listed(view.paused, most=3)) if view.paused else None
    body = lines(
        f"### {_headline(view)}",
        "⏸️ Play is paused." if view.halted else None,
        *_harm_lines(view),
        *_order(view),
        *(f"🪢 {standing(contest)}" for contest in view.contests),
        f"⏳ The dice of {paused} wait for Focus. End turn keeps them." if paused else None,
        f"-# {plain(view.budget)}" if view.budget and not view.mover.idle else None,
        *(f"-# {escape(left)}" for left in view.mover.supplies[:3]),
        None if view.round else f"-# Players tap Join, and then the {view.gm} taps Begin.",
        f"🏁 {view.advice} The {view.gm} may want to end the encounter." if view.advice else None,
    )
    pinged = [view.ping] if view.ping else []
    return Card(body, Tone.WAITING, _buttons(view), pinged)


def _order(view: TurnCardView) -> list[str | None]:
    """Write the rows. If their text is too long for a card, keep the part around whoever is acting."""
    width = widths.EMBEDDED if view.ping else widths.BOXED / widths.LARGE
    rows = [_row(row, width) for row in view.rows]
    start = 0
    shown = pages(rows, ROWS_ROOM, MAX_ROWS)[0]
    if len(shown) < len(rows):
        last_acted = max((index for index, row in enumerate(view.rows) if row.acted), default=0)
        current = next((index for index, row in enumerate(view.rows) if row.current), last_acted)
        start = max(0, current - LEAD_IN)
        shown = pages(rows[start:], ROWS_ROOM, MAX_ROWS)[0]
    before = view.before + start
    after = view.after + len(rows) - start - len(shown)
    return [
        f"-# … {before} before" if before else None,
        *shown,
        f"-# … {after} more: {command('encounter show private:True')} lists all" if after else None,
    ]


def overview(view: TurnCardView, page: int, *, gm: bool, hidden: bool = False) -> Card:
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
        if hidden:
            extra.append(Button("Reveal…", Action.UNHIDE(view.id, "")))
        extra.append(danger("End encounter", Action.END(view.id)))
    return replace(page_of, rows=[*page_of.rows, extra])


def fire(encounter: int, character: int) -> Button:
    """Give the button that fires a character's Delay, or with 0 the caller's."""
    return Button("Fire Delay", Action.FIRE(encounter, character))


def remove_fled(table: Table, encounter: Encounter, who: Character) -> Button:
    """Give the GM's button that removes someone who fled, with all who fled with them.

    The label names them, except for any who are hidden from its readers. The id has a checksum of those
    named, so that a press asks first if it would remove anyone else.
    """
    leaving = movement.fled_with(table, encounter, who) or [who]
    named = [each for each in leaving if who.hidden or not each.hidden]
    label = f"Remove {listed((each.name for each in named), most=len(named))}"
    if len(named) > 1 and widths.button(label) > widths.BOXED:
        label = "Remove both…" if len(named) == 2 else f"Remove all {len(named)}…"
        named = []
    return Button(label, Action.REMOVE_FLED(encounter.id, who.id, movement.checksum(named)))


def stand_in(view: TurnCardView) -> Card:
    """Draw a private card with which a GM plays someone else's turn."""
    return Card(
        f"**Acting for {escape(view.interrupting or view.acting or '')}**",
        Tone.WAITING,
        [*turn_buttons(view), [end_turn(view.id, view.turn)]],
    )


def turn_buttons(view: TurnCardView) -> list[Sequence[Button] | Select]:
    """Give the rows that open a turn's menus, for someone who has no turn card to press."""
    return [[*_menus(view), *_extras(view)]]


def _menus(view: TurnCardView) -> list[Button]:
    labels = MENUS | {"attack": "All attack"} if isinstance(view.mover.character, WholeGroup) else MENUS
    return [Button(label, Action.MENU(view.id, view.turn, menu)) for menu, label in labels.items()]


def _extras(view: TurnCardView) -> list[Button]:
    """Give the buttons that depend on the state of whoever acts."""
    mover = view.mover
    buttons = _harm_buttons(view)
    if mover.abilities:
        buttons.append(Button("Ability", Action.MENU(view.id, view.turn, "ability")))
    if mover.empty:
        buttons.append(Button("Reload", _mover_id(Action.READY_WEAPON, view, "reload", key(mover.empty))))
    return buttons


def _mover_id(action: Action, view: TurnCardView, *arguments: int | str) -> str:
    return action(view.turn, write_acting(view.mover.character), *arguments)


def end_turn(encounter: int, turn: int) -> Button:
    return primary("End turn", Action.END_TURN(encounter, turn))


def _headline(view: TurnCardView) -> str:
    if not view.round:
        return f"{'💬 A social encounter' if view.social else '⚔️ An encounter'}: who is in?"
    if not view.turn:
        return f"Round {view.round} · waiting"
    if view.interrupting:
        return f"Round {view.round} · {escape(view.interrupting)} acts now, on a Delay"
    if view.player and not view.away:
        return f"Round {view.round} · {escape(view.acting or '')} <@{view.player}>, your turn"
    whose = escape(view.acting) if view.acting else view.gm
    away = " (away)" if view.away else ""
    ping = f" <@{view.ping}>" if view.ping else ""
    return f"Round {view.round} · {whose}'s turn{away}{ping}"


def _row(row: Row, room: float) -> str:
    """Write a combatant's row. Facts that do not fit in `room` pixels go on further lines of small print."""
    number = "` ·`" if row.initiative is None else f"`{row.initiative:>2}`"
    mark = "▶️ " if row.current else "✓ " if row.acted else ""
    written = f"{number} {mark}" + (f"**{escape(row.name)}**" if row.current else escape(row.name))
    lead = "↳ " if room else ""
    room -= INITIATIVE_WIDTH + widths.words(mark + row.name)
    for fact in row.facts:
        room -= widths.words(f" · {fact}")
        if room >= 0:
            written += f" · {escape(fact)}"
        else:
            written += f"\n-# {lead}{escape(fact)}"
            room = widths.BOXED - widths.words(lead + fact)
    return clip(written, 600)


def _buttons(view: TurnCardView) -> list[Sequence[Button] | Select]:
    gm_view = Button(f"{view.gm} view", Action.OVERVIEW(view.id, GM_PAGE))
    maps = [Button("Map", Action.MAP(view.id))] if view.apart else []
    if not view.round:
        return [
            [primary("Join", Action.JOIN(view.id)), Button("Begin", Action.BEGIN(view.id)), gm_view, *maps]
        ]
    buttons = _extras(view)
    if view.contest_due:
        buttons.append(primary("Roll contest", Action.TUG(view.id, view.turn)))
    if view.delays:
        buttons.append(fire(view.id, 0))
    if view.away:
        buttons.append(Button("Skip", Action.SKIP(view.turn)))
    buttons += _buttons_for_the_hurt(view)
    if view.advice:
        buttons.append(danger("End encounter", Action.END(view.id)))
    if view.latecomers or not view.turn:
        buttons.append(Button("Join", Action.JOIN(view.id)))
    buttons += maps
    if not view.turn:
        return [[*buttons, gm_view]]
    # Packed here, so that each button keeps its place whether or not the card pings.
    rows = packed(buttons if view.mover.idle else [*_menus(view), *buttons])
    return [*rows[:MENU_ROWS], [end_turn(view.id, view.turn), gm_view]]


def _harm_lines(view: TurnCardView) -> list[str]:
    """Say what happened to whoever acts, and which saves they owe."""
    saves = (
        f"🎲 Owes {stat} {_SAVE_PURPOSES.get(stake, f'for dying {stake}')}" for stake, stat in view.mover.owed
    )
    return [*(f"➜ {escape(line)}" for line in view.mover.told), *saves]


def _harm_buttons(view: TurnCardView) -> list[Button]:
    """Give the button for the next save that is owed, or else those for Recover and first aid."""
    mover = view.mover
    if mover.owed:
        stake, _ = mover.owed[0]
        return [primary(f"Save: {stake}", _mover_id(Action.SAVE, view, stake))]
    several = len(mover.recoverable) > 1
    buttons = [
        Button(f"Recover: {kind}" if several else "Recover", _mover_id(Action.RECOVER, view, kind))
        for kind in mover.recoverable
    ]
    if mover.aid:
        buttons.append(Button("First aid", _mover_id(Action.AID, view, 0)))
    return buttons


def _buttons_for_the_hurt(view: TurnCardView) -> list[Button]:
    """Give the buttons for Fortitude and death's door, which do not depend on whose turn it is."""
    return [*map(fortitude_button, view.fortitude[:2]), *map(decide_button, view.undecided[:2])]

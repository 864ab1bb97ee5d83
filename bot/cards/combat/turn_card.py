"""The board, which is also the turn card."""

from collections.abc import Sequence

from bot.cards.checks.rolls import standing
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
from bot.rules.model.character import Character
from bot.rules.model.encounter import Encounter
from bot.rules.model.harm import TURN_SAVES, Stake
from bot.rules.model.names import command, listed
from bot.rules.model.table import Table
from bot.rules.model.values import replace

MENUS = {"attack": "Attack", "check": "Check", "move": "Move", "defend": "Defend…", "more": "More…"}
MENU_ROWS = 4
"""A message with an embed has five rows at most, and End turn takes the last."""

ROWS_ROOM = 2600
NUMBER = 28
"""The pixels that a row's initiative takes."""

_SAVE_PURPOSES = {Stake.AWAKE: "to stay awake", **{Stake(kind): f"against {kind}" for kind in TURN_SAVES}}


def card(view: TurnCardView) -> Card:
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
        *_harm_lines(view),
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
        extra += [Button("Reveal…", Action.UNHIDE(view.id, ""))] if hidden else []
        extra.append(danger("End encounter", Action.END(view.id)))
    return replace(page_of, rows=[*page_of.rows, extra])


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


def stand_in(view: TurnCardView) -> Card:
    """Hand a GM the buttons of someone else's turn."""
    return Card(
        f"**Acting for {escape(view.interrupting or view.acting or '')}**",
        Tone.WAITING,
        [*turn_buttons(view), [end_turn(view.id, view.turn)]],
    )


def turn_buttons(view: TurnCardView) -> list[Sequence[Button] | Select]:
    """Give the rows that open a turn's menus, for someone who has no turn card to press."""
    return [[*_menus(view), *_extras(view)]]


def _menus(view: TurnCardView) -> list[Button]:
    labels = MENUS | {"attack": "All attack"} if view.mover.character < 0 else MENUS
    return [Button(label, Action.MENU(view.id, view.turn, menu)) for menu, label in labels.items()]


def _extras(view: TurnCardView) -> list[Button]:
    """Give the buttons that only some characters have, and only at times."""
    kit, buttons = view.mover, _harm_buttons(view)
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


def _buttons(view: TurnCardView) -> list[Sequence[Button] | Select]:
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
    now = [*_extras(view), *filter(urgent.get, urgent), *_buttons_for_the_hurt(view), *filter(rest.get, rest)]
    if not view.turn:
        return [[*now, overview]]
    # Packed here, so that each button keeps its place whether or not the card pings.
    rows = packed(now if view.mover.idle else [*_menus(view), *now])
    return [*rows[:MENU_ROWS], [end_turn(view.id, view.turn), overview]]


def _harm_lines(view: TurnCardView) -> list[str]:
    """Say what happened to whoever acts, and which saves they owe."""
    saves = (
        f"🎲 Owes {stat} {_SAVE_PURPOSES.get(stake, f'for dying {stake}')}" for stake, stat in view.mover.owed
    )
    return [*(f"➜ {escape(line)}" for line in view.mover.told), *saves]


def _harm_buttons(view: TurnCardView) -> list[Button]:
    """Give the buttons that apply now: the next save, or else the actions against harm."""
    mover = view.mover
    if mover.owed:
        stake = mover.owed[0][0]
        return [primary(f"Save: {stake}", Action.SAVE(view.turn, mover.character, stake))]
    several = len(mover.recoverable) > 1
    buttons = [
        Button(f"Recover: {kind}" if several else "Recover", Action.RECOVER(view.turn, mover.character, kind))
        for kind in mover.recoverable
    ]
    return (
        [*buttons, Button("First aid", Action.AID(view.turn, mover.character, 0))] if mover.aid else buttons
    )


def _buttons_for_the_hurt(view: TurnCardView) -> list[Button]:
    """Give the buttons that are for whoever was hurt, whoever has the turn."""
    return [*map(fortitude_button, view.fortitude[:2]), *map(decide_button, view.undecided[:2])]

"""The turn card: an encounter's order, whose turn it is, and the buttons for playing that turn."""

from collections.abc import Sequence

from bot.cards.checks.rolls import standing
from bot.cards.combat import turn_controls
from bot.cards.combat.views.turn_card import LEAD_IN, MAX_ROWS, Row, TurnCardView
from bot.cards.common import widths
from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Tone, danger, lines, paged
from bot.cards.common.option import Option
from bot.cards.common.sentences import full_name
from bot.cards.common.text import clip, escape, pages, plain
from bot.rules.combat import movement
from bot.rules.model.character import Character
from bot.rules.model.encounter import Encounter
from bot.rules.model.harm import TURN_SAVES, Stake
from bot.rules.model.names import command, listed
from bot.rules.model.table import Table
from bot.rules.model.values import replace

ROWS_ROOM = 2600  # In characters.
INITIATIVE_WIDTH = 28  # In pixels.
STAKES = "**At stake:** a contest's loser loses 1 Mind and 1 Soul. Its winner gains 1 Mind at the end."

_SAVE_PURPOSES = {Stake.AWAKE: "to stay awake", **{Stake(kind): f"against {kind}" for kind in TURN_SAVES}}


def card(view: TurnCardView) -> Card:
    paused = escape(listed(view.paused, most=3)) if view.paused else None
    body = lines(
        f"### {_headline(view)}",
        "⏸️ Play is paused." if view.halted else None,
        *_opening(view),
        *_harm_lines(view),
        *_order(view),
        *(f"🪢 {standing(contest)}" for contest in view.contests),
        f"⏳ Paused roll: {paused}. End turn keeps the dice." if paused else None,
        _footnote(view),
        f"🏁 {view.advice} The {view.gm} may want to end the encounter." if view.advice else None,
    )
    pinged = [view.ping] if view.ping else []
    return Card(body, Tone.WAITING, turn_controls.on_card(view), pinged)


def _opening(view: TurnCardView) -> list[str]:
    """Give the story and the stakes, until round 1 begins."""
    if view.round:
        return []
    told = [f"> {escape(view.story)}\n"] if view.story else []
    if view.social:
        told.append(STAKES)
    if view.rows:
        told.append("**In so far**")
    return told


def _footnote(view: TurnCardView) -> str | None:
    """Say what can be done next. An embed has no small print, so a mark sets this apart from the rows."""
    if not view.round:
        return f"\n-# 👉 Tap Join to take part. The {view.gm} taps Begin when all are in."
    told = [f"{escape(left)}." for left in view.mover.supplies[:3]]
    if view.budget and not (view.mover.idle or view.mover.owed):
        told.insert(0, plain(view.budget))
    return f"\n-# 👉 {' '.join(told)}" if told else None


def _order(view: TurnCardView) -> list[str | None]:
    """Write the rows. If their text is too long for a card, keep the part around whoever is acting."""
    width = widths.EMBEDDED if view.ping else widths.BOXED / widths.LARGE
    rows = [_row(row, width, joining=not view.round) for row in view.rows]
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


def overview(view: TurnCardView, page: int, *, gm: bool, hidden: Sequence[Option] = ()) -> Card:
    """List everyone in the encounter, for one viewer. A GM can add, reveal any who are `hidden`, and end."""
    title = f"Round {view.round}" if view.round else "Before round 1"
    page_of = paged(
        title,
        [_listed_row(row) for row in view.rows] or ["Nobody has joined."],
        page,
        Action.OVERVIEW(view.id),
        "\n-# Initiative is before each name, and defenses are after 🛡️." if view.rows else None,
    )
    extra = [turn_controls.fire(view.id, 0)] if view.delays and gm else []
    if gm:
        extra.append(Button("Add NPCs", Action.BENCH(view.id, 0)))
        if view.apart:
            extra.append(Button("Map", Action.MAP(view.id)))
        if len(hidden) == 1:
            extra.append(Button(f"Reveal {hidden[0].name}", Action.UNHIDE(view.id, hidden[0].id)))
        elif hidden:
            extra.append(Button("Reveal…", Action.UNHIDE(view.id, "")))
        extra.append(danger("End encounter", Action.END(view.id)))
    return replace(page_of, rows=[*page_of.rows, extra])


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
        [turn_controls.menus(view), [turn_controls.end_turn(view)]],
    )


def rest_of_turn(view: TurnCardView) -> Card:
    """Draw the private answer to an action, which offers what is left of the turn."""
    return Card(plain(view.budget or "What next?"), Tone.WAITING, [turn_controls.remaining(view)])


def _headline(view: TurnCardView) -> str:
    if not view.round:
        if view.social:
            return f"💬 {escape(view.title) or 'A social encounter'}"
        return f"⚔️ {escape(view.title) or 'A fight is starting'}"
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


def _row(row: Row, room: float, *, joining: bool) -> str:
    """Write a row of the turn card. It gives the initiative only while players are choosing theirs."""
    chosen = [f"initiative {row.initiative}"] if joining and row.initiative is not None else []
    return clip(_fitted(row, [*row.facts, *chosen], room, "↳ "), 600)


def _listed_row(row: Row) -> str:
    """Write a row of the list of everyone, with its initiative and its defences."""
    number = "` ·`" if row.initiative is None else f"`{row.initiative:>2}`"
    written = _fitted(row, row.facts, widths.BOXED / widths.LARGE - INITIATIVE_WIDTH, "")
    return lines(
        clip(f"{number} {written}", 1500), f"-# 🛡️ {', '.join(row.defences)}" if row.defences else None
    )


def _fitted(row: Row, facts: Sequence[str], width: float, lead: str) -> str:
    """Write a name and facts in lines of `width` pixels.

    Health comes first, beside the name or else right under it. Further lines begin with `lead`.
    """
    mark = "▶️ " if row.current else "✓ " if row.acted else ""
    written = f"{mark}**{escape(row.name)}**"
    room = width - widths.words(mark + row.name)
    for index, fact in enumerate(facts):
        room -= widths.words(f" · {fact}")
        if room >= 0:
            written += f" · {escape(fact)}"
        elif index == 0:
            written += f"\n{escape(fact)}"
            room = width - widths.words(fact)
        else:
            written += f"\n-# {lead}{escape(fact)}"
            room = widths.BOXED - widths.words(lead + fact)
    return written


def _harm_lines(view: TurnCardView) -> list[str]:
    """Say what happened to whoever acts, and which saves they owe."""
    saves = (
        f"🎲 First roll {full_name(stat)} {_SAVE_PURPOSES.get(stake, f'for dying {stake}')}."
        for stake, stat in view.mover.owed
    )
    return [*(f"➜ {escape(line)}" for line in view.mover.told), *saves]

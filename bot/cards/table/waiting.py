"""The cards of a pause. None of them says who asked."""

from collections.abc import Mapping, Sequence

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, Tone, lines
from bot.cards.common.text import escape, mentions, pages, plain
from bot.cards.table.views import Item, StatusView, awaited
from bot.rules.model.values import UserId
from bot.rules.model.wait import Wait

RESUME = Button("Resume", Action.RESUME())
ASKED = Card("Play is paused. Nobody is told that it was you, and the bot keeps no record of it.")


def paused(gms: Sequence[UserId], gm_word: str) -> Card:
    """Tell the table, and call the GMs."""
    body = lines(
        "### ⏸️ Play is paused",
        "Someone has asked to stop for a moment. Nobody needs to say who, or why.",
        f"-# Reminders, timers and queued attacks wait until the {gm_word} resumes.",
    )
    return Card(body, Tone.WARNING, [[RESUME]], gms)


def status(
    views: Sequence[StatusView], messages: Mapping[tuple[int, int], int], user: UserId, everywhere: bool
) -> Card:
    """Show what waits on a user: at one table in full, or briefly at each of theirs."""
    parts: list[str] = []
    for view in views:
        mine = [f"👉 {_link(view, item, messages)}" for item in view.items if item.mine]
        paused = [f"⏸️ {view.paused}"] if view.paused else []
        queued = [f"🎯 {plain(order)}" for order in view.queued]
        if everywhere:
            own = [*paused, *mine, *queued]
            parts += [f"**<#{view.home}>**", *own] if own else []
            continue
        others = [f"⏳ {_link(view, item, messages)}" for item in view.items if not item.mine]
        scene = f"Session {view.session}" if view.session else "No session open"
        parts += [
            *paused,
            *(mine or ["Nothing waits on you."]),
            *queued,
            *(["**Waiting on others**", *others[:8]] if others else []),
        ]
        parts += [f"🤝 {escape(helper)} will help <@{player}>" for helper, player in view.helping[:12]]
        if view.focus is not None:
            holders = [
                f"<@{player}>" + f" ×{left}" * (left > 1) for player, left in view.focus.items() if left
            ]
            parts.append(f"**Focus left:** {', '.join(holders[:30]) or 'nobody'}")
        parts += ["**Unrevealed**", *map(plain, view.unrevealed)] if view.unrevealed else []
        parts.append(f"-# {scene}{' · under stress' * view.stress}{' · you are away' * (user in view.away)}")
    shown = pages(parts or ["Nothing waits on you, at any table."], 3600, 50)
    return Card(
        lines("### Waiting on you", *shown[0], "-# … and more, once these are done." if shown[1:] else None)
    )


def reminder(wait: Wait, holders: Sequence[UserId], gm_word: str) -> Card:
    """Remind whoever holds the table up, and give the GM a way past them."""
    body = (
        f"⏰ {mentions(holders)}, the table is waiting: {plain(awaited(wait, gm_word))}.\n"
        f"-# These buttons are the {gm_word}'s."
    )
    buttons = [Button("Skip", Action.SKIP(wait.id)), Button("Act for them", Action.ACT_FOR(wait.id))]
    return Card(body, Tone.WAITING, [buttons], holders)


def _link(view: StatusView, item: Item, messages: Mapping[tuple[int, int], int]) -> str:
    message = messages.get((view.table, item.card))
    address = f"https://discord.com/channels/{view.guild}/{item.channel}" + (f"/{message}" if message else "")
    return f"{plain(item.text)} · [open]({address})"

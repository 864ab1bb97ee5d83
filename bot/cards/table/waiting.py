"""What a table is waiting for: `/status`, reminders, and a table pause, whose cards never say who asked."""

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
    body = lines(
        "### ⏸️ Play is paused",
        "Someone has asked to stop for a moment. Nobody needs to say who, or why.",
        f"-# Reminders, timers and queued attacks wait until the {gm_word} resumes.",
    )
    return Card(body, Tone.WARNING, [[RESUME]], gms)


def status(
    views: Sequence[StatusView], messages: Mapping[tuple[int, int], int], user: UserId, everywhere: bool
) -> Card:
    """Show what waits on a user: at one table in full, or `everywhere` in brief.

    `messages` has the message of each posted card, by the ids of its table and itself, to link to.
    """
    parts: list[str] = []
    for view in views:
        paused = [f"⏸️ {view.paused}"] if view.paused else []
        mine = [f"👉 {_link(view, item, messages)}" for item in view.items if item.mine]
        queued = [f"🎯 {plain(order)}" for order in view.queued]
        if not everywhere:
            parts += [*paused, *(mine or ["Nothing waits on you."]), *queued]
            parts += _rest_of_table(view, messages, user)
        elif paused or mine or queued:
            parts += [f"**<#{view.home}>**", *paused, *mine, *queued]
    first, *more = pages(parts or ["Nothing waits on you, at any table."], 3600, 50)
    return Card(lines("### Waiting on you", *first, "-# … and more, once these are done." if more else None))


def _rest_of_table(view: StatusView, messages: Mapping[tuple[int, int], int], user: UserId) -> list[str]:
    parts = []
    others = [f"⏳ {_link(view, item, messages)}" for item in view.items if not item.mine]
    if others:
        parts += ["### Waiting on others", *others[:8]]
    parts += [f"🤝 {escape(helper)} will help <@{player}>" for helper, player in view.helping[:12]]
    if view.focus is not None:
        holders = [
            f"<@{player}> ×{left}" if left > 1 else f"<@{player}>"
            for player, left in view.focus.items()
            if left
        ]
        parts.append(f"**Focus left:** {', '.join(holders[:30]) or 'nobody'}")
    if view.unrevealed:
        parts += ["### Unrevealed", *map(plain, view.unrevealed)]
    footer = [f"Session {view.session}" if view.session else "No session open"]
    if view.stress:
        footer.append("under stress")
    if user in view.away:
        footer.append("you are away")
    return [*parts, f"-# {' · '.join(footer)}"]


def reminder(wait: Wait, holders: Sequence[UserId], gm_word: str) -> Card:
    """Ping the `holders` of a turn or a roll, and give the GM buttons to skip it or act for them."""
    body = (
        f"⏰ {mentions(holders)}, the table is waiting: {plain(awaited(wait, gm_word))}.\n"
        f"-# Only the {gm_word} can skip it, or act for them."
    )
    buttons = [Button("Skip", Action.SKIP(wait.id)), Button("Act for them", Action.ACT_FOR(wait.id))]
    return Card(body, Tone.WAITING, [buttons], holders)


def _link(view: StatusView, item: Item, messages: Mapping[tuple[int, int], int]) -> str:
    message = messages.get((view.table, item.card))
    address = f"https://discord.com/channels/{view.guild}/{item.channel}" + (f"/{message}" if message else "")
    return f"{plain(item.text)} · [open]({address})"

"""Cards and forms as discord.py sends them. Presses are routed by id, so no view is kept listening."""

import io
from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.ui import text
from bot.ui.card import Button, Card, Form, Select

_KEPT = 900


def message(card: Card) -> dict[str, Any]:
    """Give the arguments that send a card, within Discord's limits and pinging only whom it means to."""
    kept = "\n".join(map(text.escape, card.kept.splitlines())) if card.kept else ""
    parts: list[ui.Item[Any]] = [ui.TextDisplay(text.clip(card.body, text.MAX_CHARACTERS - text.size(kept)))]
    if kept:
        parts += [ui.Separator(), ui.TextDisplay(kept, id=_KEPT)]
    arguments: dict[str, Any] = {}
    if card.file:
        parts.append(ui.File(f"attachment://{card.file[0]}"))
        arguments["files"] = [discord.File(io.BytesIO(card.file[1]), card.file[0])]
    parts += [ui.ActionRow(*_controls(row)) for row in card.rows if row]
    view = ui.LayoutView(timeout=None).add_item(ui.Container(*parts, accent_colour=int(card.tone)))
    view.stop()
    users = [discord.Object(user) for user in dict.fromkeys(card.ping)]
    mentions = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users or False)
    return arguments | {"view": view, "allowed_mentions": mentions}


def _controls(row: Sequence[Button] | Select) -> list[ui.Item[Any]]:
    if not isinstance(row, Select):
        return [ui.Button(style=b.style, label=text.bare(b.label, 80), custom_id=b.id) for b in row]
    options = [discord.SelectOption(label=text.bare(label, 100), value=value) for label, value in row.options]
    hint, most = text.bare(row.placeholder, 150), len(options) if row.several else 1
    return [ui.Select(custom_id=row.id, placeholder=hint, options=options, max_values=most)]


def edit(card: Card) -> dict[str, Any]:
    """Give the arguments that turn a message into a card. An edit pings nobody."""
    arguments = message(card) | {"allowed_mentions": discord.AllowedMentions.none()}
    arguments["attachments"] = arguments.pop("files", [])
    return arguments


def modal(form: Form) -> ui.Modal:
    """Build a form."""
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="text",
        style=discord.TextStyle.paragraph if form.limit > 200 else discord.TextStyle.short,
        default=form.value[: form.limit] or None,
        placeholder=form.placeholder or None,
        max_length=form.limit,
        required=form.required,
    )
    built = ui.Modal(title=text.bare(form.title, 45), custom_id=form.id)
    built.add_item(ui.Label(text=text.bare(form.label, 45), component=box))
    built.stop()
    return built


def typed(data: Any) -> str:  # noqa: ANN401 - Discord's raw payload
    """Read what was typed into a form."""
    field = data["components"][0]
    return str((field.get("component") or field["components"][0]).get("value") or "")


def kept(sent: discord.Message | None) -> str:
    """Read back the user's text that a card was sent with."""
    boxes = [
        box for box in (sent.components if sent else []) if isinstance(box, discord.components.Container)
    ]
    texts = (
        part for box in boxes for part in box.children if isinstance(part, discord.components.TextDisplay)
    )
    return next((text.unescape(part.content) for part in texts if part.id == _KEPT), "")

"""Cards and forms as discord.py sends them. Presses are routed by id, so no view is kept listening."""

import io
import re
import secrets
from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.ui import text
from bot.ui.card import Button, Card, Form, Select

MAX_CONTENT = 2000
_KEPT = 900
_NOT_IN_EMBEDS = re.compile(r"^-# |(?<=\*\*) <@\d+>", re.MULTILINE)
"""What an embed does without: it is small print already, and the text above it has the mentions."""


def message(card: Card) -> dict[str, Any]:
    """Give the arguments that send a card."""
    return (_classic(card) if card.classic else _layout(card)) | {"allowed_mentions": _allowed(card.ping)}


def edit(card: Card, *, classic: bool = False) -> dict[str, Any]:
    """Give the arguments that turn a message into a card. An edit notifies nobody, but keeps its mentions."""
    arguments = _classic(card) if classic else _layout(card)
    files = arguments.pop("files", [])
    return arguments | {"attachments": files, "allowed_mentions": _allowed(card.mentions or card.ping)}


def plain_text(card: Card) -> dict[str, Any]:
    """Give the arguments that send a card's words alone, for when Discord rejects the card."""
    return {"content": text.clip(card.body, MAX_CONTENT), "allowed_mentions": _allowed(card.ping)}


def dismantle(view: ui.View | ui.LayoutView) -> None:
    """Take apart a view that has been sent, so that its cycles need not wait for the garbage collector."""
    for part in [*view.walk_children(), view]:
        if isinstance(part, ui.Container | ui.ActionRow | ui.View | ui.LayoutView):
            part.clear_items()


def is_classic(sent: discord.Message) -> bool:
    """Tell whether a message is made of text and embeds. Any other can never be edited into one that is."""
    return not sent.flags.components_v2


def custom_ids(sent: discord.Message) -> list[str]:
    """List the ids of a message's buttons."""
    found, pending = [], list[Any](sent.components)
    while pending:
        part = pending.pop(0)
        pending += getattr(part, "children", [])
        if isinstance(part, discord.Button) and part.custom_id:
            found.append(part.custom_id)
    return found


def _allowed(users: Sequence[int]) -> discord.AllowedMentions:
    """Allow each user once, as Discord rejects a repeat."""
    listed = [discord.Object(user) for user in dict.fromkeys(users)]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=listed or False)


def _classic(card: Card) -> dict[str, Any]:
    """Put a card's first line and mentions in the text, which a notification shows, and the rest below."""
    first, _, rest = card.body.partition("\n")
    rest = _NOT_IN_EMBEDS.sub("", rest)
    mentions = (f"<@{user}>" for user in dict.fromkeys(card.mentions or card.ping))
    called = [mention for mention in mentions if mention not in first]
    content = " ".join([text.clip(first.removeprefix("### "), MAX_CONTENT - 25 * len(called)), *called])
    embeds = (
        [discord.Embed(description=text.clip(rest, text.MAX_CHARACTERS), colour=int(card.tone))]
        if rest
        else []
    )
    view = ui.View(timeout=None)
    for number, row in enumerate(filter(None, card.rows)):
        for control in _controls(row):
            control.row = number
            view.add_item(control)
    view.stop()
    return {"content": content, "embeds": embeds, "view": view}


def _layout(card: Card) -> dict[str, Any]:
    """Lay a card out in Components V2, within Discord's limits."""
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
    return arguments | {"view": view}


def _controls(row: Sequence[Button] | Select) -> list[ui.Item[Any]]:
    if not isinstance(row, Select):
        return [
            ui.Button(style=discord.ButtonStyle(b.style), label=text.bare(b.label, 80), custom_id=b.id)
            for b in row
        ]
    options = [discord.SelectOption(label=text.bare(label, 100), value=value) for label, value in row.options]
    hint, most = text.bare(row.placeholder, 150), len(options) if row.several else 1
    return [ui.Select(custom_id=row.id, placeholder=hint, options=options, max_values=most)]


def modal(form: Form) -> ui.Modal:
    """Build a form. Its ids are fresh, since phones show the text that an id had when they first saw it."""
    word, colon, arguments = form.id.partition(":")
    fresh = secrets.token_hex(4)
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id=f"text~{fresh}",
        style=discord.TextStyle.paragraph if form.limit > 200 else discord.TextStyle.short,
        default=form.value[: form.limit] or None,
        placeholder=form.placeholder or None,
        max_length=form.limit,
        required=form.required,
    )
    built = ui.Modal(title=text.bare(form.title, 45), custom_id=f"{word}~{fresh}{colon}{arguments}")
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

"""Cards and forms as discord.py sends them. Presses are routed by id, so no view is kept listening.

A card's `components` are Discord's own JSON, which costs far less to build than discord.py's views.
"""

import io
import re
import secrets
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import discord
from discord import ui

from bot.cards.common import text, widths
from bot.cards.common.card import Button, Card, Form, Select
from bot.cards.common.commands import tappable

Component: TypeAlias = dict[str, Any]

MAX_CONTENT = 2000
MAX_ALT = 1024
MAX_CLASSIC_ROWS = 5
MAX_COMPONENTS = 40
CONTAINER = 17
_ROW, _BUTTON, _SELECT, _TEXT, _GALLERY, _FILE, _SEPARATOR = 1, 2, 3, 10, 12, 13, 14
_NOBODY = discord.AllowedMentions.none()
_KEPT = 900
_PICTURE = "picture.png"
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
    return {
        "content": text.clip(text.unmarked(card.in_words.body), MAX_CONTENT),
        "allowed_mentions": _allowed(card.ping),
    }


def without_buttons(
    sent: discord.Message, expired: Callable[[str], bool], mentioned: Sequence[int]
) -> dict[str, Any] | None:
    """Give the arguments that take the expired buttons off a message, or None if it has none."""
    view = (ui.View if is_classic(sent) else ui.LayoutView).from_message(sent)
    view.stop()
    buttons = [item for item in view.walk_children() if isinstance(item, ui.Button)]
    gone = [button for button in buttons if expired(button.custom_id or "")]
    for button in gone:
        row = button.parent
        if not isinstance(row, ui.ActionRow):
            view.remove_item(button)
        elif not row.remove_item(button).children and isinstance(row.parent, ui.Container):
            row.parent.remove_item(row)
    return {"view": view, "allowed_mentions": _allowed(mentioned)} if gone else None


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
    if not users:
        return _NOBODY
    listed = [discord.Object(user) for user in dict.fromkeys(users)]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=listed)


def _classic(card: Card) -> dict[str, Any]:
    """Put a card's first line and mentions in the text, which a notification shows, and the rest below."""
    first, _, rest = card.body.partition("\n")
    rest = _NOT_IN_EMBEDS.sub("", rest)
    mentions = (f"<@{user}>" for user in dict.fromkeys(card.mentions or card.ping))
    called = [mention for mention in mentions if mention not in first]
    content = " ".join([tappable(first.removeprefix("### "), MAX_CONTENT - 25 * len(called)), *called])
    embeds = (
        [discord.Embed(description=tappable(rest, text.MAX_CHARACTERS), colour=int(card.tone))]
        if rest
        else []
    )
    rows = _rows(card.rows, widths.CLASSIC, MAX_CLASSIC_ROWS)
    return {"content": content, "embeds": embeds, "components": rows}


def _layout(card: Card) -> dict[str, Any]:
    """Lay a card out in Components V2, within Discord's limits."""
    kept = "\n".join(map(text.escape, card.kept.splitlines())) if card.kept else ""
    room = text.MAX_CHARACTERS - (text.size(kept) if kept else 0)
    parts: list[Component] = [{"type": _TEXT, "content": tappable(card.body, room)}]
    if kept:
        parts += [{"type": _SEPARATOR}, {"type": _TEXT, "content": kept, "id": _KEPT}]
    arguments: dict[str, Any] = {
        "components": [{"type": CONTAINER, "accent_color": int(card.tone), "components": parts}]
    }
    if card.file:
        parts.append({"type": _FILE, "file": {"url": f"attachment://{card.file[0]}"}})
        arguments["files"] = [discord.File(io.BytesIO(card.file[1]), card.file[0])]
    if card.picture:
        item = {
            "media": {"url": f"attachment://{_PICTURE}"},
            "description": text.clip(card.picture.alt, MAX_ALT),
        }
        parts.append({"type": _GALLERY, "items": [item]})
        arguments.setdefault("files", []).append(discord.File(io.BytesIO(card.picture.png), _PICTURE))
    if any(card.rows):
        controls = sum(1 if isinstance(row, Select) else len(row) for row in card.rows)
        parts += _rows(card.rows, widths.BOXED, MAX_COMPONENTS - 1 - len(parts) - controls)
    return arguments


def _rows(rows: Sequence[Sequence[Button] | Select], room: int, most: int) -> list[Component]:
    """Split each row that would wrap on a phone. If that makes too many, cut labels until more fit a row."""
    for abreast in range(1, widths.MOST + 1):
        widest = (room + widths.GAP) // abreast - widths.GAP
        laid = [controls for row in rows for controls in _split(row, room, widest)]
        if len(laid) <= most:
            break
    return [{"type": _ROW, "components": controls} for controls in laid]


def _split(row: Sequence[Button] | Select, room: int, widest: int) -> list[list[Component]]:
    if isinstance(row, Select):
        return [[_select(row)]]
    labels = [widths.shortened(text.bare(button.label, 80), widest) for button in row]
    buttons = [
        {"type": _BUTTON, "style": int(button.style), "label": label, "custom_id": button.id}
        for button, label in zip(row, labels, strict=True)
    ]
    return [buttons[part] for part in widths.breaks(labels, room)]


def _select(select: Select) -> Component:
    return {
        "type": _SELECT,
        "custom_id": select.id,
        "placeholder": text.bare(select.placeholder, 150),
        "options": [{"label": text.bare(label, 100), "value": value} for label, value in select.options],
        "min_values": 1,
        "max_values": len(select.options) if select.several else 1,
    }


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

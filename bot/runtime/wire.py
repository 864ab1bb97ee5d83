"""Turns cards and forms into the arguments that discord.py sends, and reads sent ones back.

The router finds a button's handler by its id, so every view is stopped before it is sent. discord.py then
keeps no reference to it.
"""

import io
import logging
import re
import secrets
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import discord
from discord import ui

from bot.cards.common import text, widths
from bot.cards.common.card import Button, Card, Form, Select
from bot.cards.common.forms import Answers, Box, Field, FieldForm, Menu, Upload
from bot.cards.common.text import tappable
from bot.rules.model.values import replace

log = logging.getLogger(__name__)

Control: TypeAlias = ui.Button[Any] | ui.Select[Any]

MAX_CONTENT = 2000
MAX_ALT = 1024
MAX_CLASSIC_ROWS = 5
MAX_COMPONENTS = 40
PORTRAIT = "portrait.webp"
_LINES_BESIDE_FACE = 2
_NOBODY = discord.AllowedMentions.none()
_KEPT_ID = 900
"""The component id of the text that `kept` reads back."""
_MENTION_LENGTH = 25
_NOT_IN_EMBEDS = re.compile(r"^-# |(?<=\*\*) <@\d+>", re.MULTILINE)
"""Markup to drop from an embed, whose text is small already and stands below the mentions."""


class _TooManyControlsError(Exception):
    """A card's buttons and drop-downs do not fit one message."""


def message(card: Card) -> dict[str, Any]:
    """Give the arguments that send a card."""
    return _arguments(card, card.classic) | {"allowed_mentions": _allowed(card.ping)}


def edit(card: Card, *, classic: bool = False) -> dict[str, Any]:
    """Give the arguments that turn a message into a card. An edit notifies nobody, but keeps its mentions."""
    arguments = _arguments(card, classic)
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
    found = []
    pending = list[Any](sent.components)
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


def _arguments(card: Card, classic: bool) -> dict[str, Any]:
    build = _classic if classic else _layout
    try:
        return build(card)
    except _TooManyControlsError:
        log.warning("A card has more controls than a message holds, so it goes without them")
        return build(replace(card, rows=()))


def _classic(card: Card) -> dict[str, Any]:
    """Put a card's first line and mentions in the text, which a notification shows, and the rest below."""
    first, _, rest = card.body.partition("\n")
    mentions = [f"<@{user}>" for user in dict.fromkeys(card.mentions or card.ping)]
    added_mentions = [mention for mention in mentions if mention not in first]
    room = MAX_CONTENT - _MENTION_LENGTH * len(added_mentions)
    content = " ".join([tappable(first.removeprefix("### "), room), *added_mentions])

    embeds = []
    if rest := _NOT_IN_EMBEDS.sub("", rest):
        embeds.append(discord.Embed(description=tappable(rest, text.MAX_CHARACTERS), colour=int(card.tone)))

    view = ui.View(timeout=None)
    for number, controls in enumerate(_rows(card.rows, widths.CLASSIC, MAX_CLASSIC_ROWS)):
        for control in controls:
            control.row = number
            view.add_item(control)
    view.stop()
    arguments = {"content": content, "embeds": embeds, "view": view}
    if embeds and card.face and card.face.avatar:
        embeds[0].set_thumbnail(url=f"attachment://{PORTRAIT}")
        return arguments | {"files": [discord.File(io.BytesIO(card.face.avatar), PORTRAIT)]}
    return arguments


def _layout(card: Card) -> dict[str, Any]:
    """Lay a card out in Components V2, within Discord's limits."""
    kept = "\n".join(map(text.escape, card.kept.splitlines())) if card.kept else ""
    room = text.MAX_CHARACTERS - (text.size(kept) if kept else 0)
    body = tappable(card.body, room)
    parts: list[ui.Item[Any]] = [ui.TextDisplay(body)]
    files = []
    nested = 0
    if card.face and card.face.avatar:
        parts = _beside_face(body, card.face.name)
        files.append(discord.File(io.BytesIO(card.face.avatar), PORTRAIT))
        nested = 2  # The section's text and its thumbnail.
    if kept:
        parts += [ui.Separator(), ui.TextDisplay(kept, id=_KEPT_ID)]
    if card.file:
        name, data = card.file
        parts.append(ui.File(f"attachment://{name}"))
        files.append(discord.File(io.BytesIO(data), name))
    if card.picture:
        alt = text.clip(card.picture.alt, MAX_ALT)
        name = "picture.webp" if card.picture.png.startswith(b"RIFF") else "picture.png"
        parts.append(ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{name}", description=alt)))
        files.append(discord.File(io.BytesIO(card.picture.png), name))
    if any(card.rows):
        controls = sum(1 if isinstance(row, Select) else len(row) for row in card.rows)
        max_rows = MAX_COMPONENTS - len(parts) - nested - controls - 1  # The container counts too.
        parts += [ui.ActionRow(*row) for row in _rows(card.rows, widths.BOXED, max_rows)]

    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*parts, accent_colour=int(card.tone)))
    view.stop()
    return {"view": view, "files": files} if files else {"view": view}


def _beside_face(body: str, name: str) -> list[ui.Item[Any]]:
    """Put a portrait beside a card's first lines. The rest keep their whole width."""
    written = body.split("\n")
    top = "\n".join(written[:_LINES_BESIDE_FACE])
    rest = "\n".join(written[_LINES_BESIDE_FACE:])
    portrait: ui.Thumbnail[Any] = ui.Thumbnail(f"attachment://{PORTRAIT}", description=f"{name}'s portrait")
    parts: list[ui.Item[Any]] = [ui.Section(top, accessory=portrait)]
    return [*parts, ui.TextDisplay(rest)] if rest.strip() else parts


def _rows(rows: Sequence[Sequence[Button] | Select], width: int, max_rows: int) -> list[list[Control]]:
    """Split each row that would wrap on a phone. If that makes too many, cut labels until more fit a row.

    Raises `_TooManyControlsError` if there are still too many.
    """
    for per_row in range(1, widths.MOST + 1):
        button_width = (width + widths.GAP) // per_row - widths.GAP
        laid_out = [controls for row in rows for controls in _split(row, width, button_width)]
        if len(laid_out) <= max_rows:
            return laid_out
    raise _TooManyControlsError


def _split(row: Sequence[Button] | Select, width: int, button_width: int) -> list[list[Control]]:
    if isinstance(row, Select):
        return [[_select(row)]]
    labels = [widths.shortened(text.bare(button.label, 80), button_width) for button in row]
    buttons: list[Control] = [
        ui.Button(style=discord.ButtonStyle(int(button.style)), label=label, custom_id=button.id)
        for button, label in zip(row, labels, strict=True)
    ]
    return [buttons[part] for part in widths.breaks(labels, width)]


def _select(select: Select) -> Control:
    options = [
        discord.SelectOption(label=text.bare(label, 100), value=value) for label, value in select.options
    ]
    return ui.Select(
        custom_id=select.id,
        placeholder=text.bare(select.placeholder, 150),
        options=options,
        max_values=len(options) if select.several else 1,
    )


def modal(form: Form | FieldForm) -> ui.Modal:
    """Build a form. Its ids are fresh, since phones show the text that an id had when they first saw it."""
    word, colon, arguments = form.id.partition(":")
    fresh = secrets.token_hex(4)
    built = ui.Modal(title=text.bare(form.title, 45), custom_id=f"{word}~{fresh}{colon}{arguments}")
    if isinstance(form, Form):
        fields: Sequence[Field] = [Box(form.label, form.value, form.placeholder, form.limit, form.required)]
    else:
        fields = form.fields
    for field in fields:
        field_id = f"{fresh}~{field.label}"[:100]
        control = _control(field, field_id)
        hint = text.bare(field.hint, 100) if field.hint else None
        built.add_item(ui.Label(text=text.bare(field.label, 45), description=hint, component=control))
    built.stop()
    return built


def _control(field: Field, field_id: str) -> ui.Item[ui.Modal]:
    if isinstance(field, Upload):
        return ui.FileUpload(custom_id=field_id, required=field.required, min_values=int(field.required))
    return _box(field, field_id) if isinstance(field, Box) else _menu(field, field_id)


def _box(box: Box, field_id: str) -> ui.Item[ui.Modal]:
    return ui.TextInput(
        custom_id=field_id,
        style=discord.TextStyle.paragraph if box.limit > 200 else discord.TextStyle.short,
        default=box.value[: box.limit] or None,
        placeholder=box.placeholder or None,
        max_length=box.limit,
        required=box.required,
    )


def _menu(menu: Menu, field_id: str) -> ui.Item[ui.Modal]:
    options: list[dict[str, Any]] = [
        {
            "label": text.bare(choice.words, 100),
            "value": choice.words,
            "description": text.bare(choice.hint, 100) if choice.hint else None,
            "default": choice.words in menu.chosen,
        }
        for choice in menu.choices
    ]
    shared: dict[str, Any] = {
        "custom_id": field_id,
        "required": menu.required,
        "min_values": int(menu.required),
        "max_values": len(options) if menu.several or menu.ticks else 1,
    }
    if menu.ticks:
        return ui.CheckboxGroup(options=[discord.CheckboxGroupOption(**each) for each in options], **shared)
    return ui.Select(options=[discord.SelectOption(**each) for each in options], **shared)


def _controls(data: Any) -> list[Any]:  # noqa: ANN401 - Discord's raw payload
    return [field.get("component") or field["components"][0] for field in data["components"]]


def typed(data: Any) -> str:  # noqa: ANN401 - Discord's raw payload
    """Read what was typed into a form with one box."""
    return str(_controls(data)[0].get("value") or "")


def answers(data: Any) -> Answers:  # noqa: ANN401 - Discord's raw payload
    """Read what was filled into a form with several fields."""
    given = {
        control["custom_id"].partition("~")[2]: control.get("values")
        or (control.get("value") or "").splitlines()
        for control in _controls(data)
        if control.get("type") != discord.ComponentType.file_upload.value
    }
    return Answers(given)


def kept(sent: discord.Message | None) -> str:
    """Read back the user's text that a card was sent with."""
    boxes = [
        box for box in (sent.components if sent else []) if isinstance(box, discord.components.Container)
    ]
    texts = (
        part for box in boxes for part in box.children if isinstance(part, discord.components.TextDisplay)
    )
    return next((text.unescape(part.content) for part in texts if part.id == _KEPT_ID), "")

"""The card of a portrait, which is also the panels' page for speaking."""

from bot.cards.common.actions import Action
from bot.cards.common.card import Button, Card, back, lines, primary
from bot.cards.common.faces import Face
from bot.cards.common.forms import Field, FieldForm, Menu, Upload, choices, open_menu
from bot.cards.common.text import escape, plain
from bot.rules.engine.play import Play
from bot.rules.model.names import command
from bot.rules.model.values import RuleError, replace
from bot.rules.story import portraits
from bot.rules.story.portraits import Subject

WHOSE = "Whose"

_SPEAK = primary("Say something", Action.SPEAK(0))
_COMMAND = plain(command("character portrait"))


def card(play: Play, subject: Subject) -> Card:
    """Show a portrait with Remove, or say how to give one."""
    key = portraits.first_key(play.story, subject.keys)
    title = f"### {escape(subject.name)}"
    if key is None:
        return Card(lines(title, f"No portrait yet. Add a picture with {_COMMAND}."))
    own = key == subject.keys[0]
    about = (
        "This portrait shows on their sheet, turns and posts."
        if own
        else "This is the saved sheet's portrait."
    )
    return Card(
        lines(title, about, f"-# To change it, use {_COMMAND} with another picture."),
        rows=[[Button("Remove portrait", Action.REMOVE_PORTRAIT(key))]] if own else [],
        face=Face(play.table.id, subject.name, (key,)),
    )


def speaking(play: Play, character: int) -> Card:
    """Draw the page of `/player` for a character, or with 0 that of `/gm`."""
    doing = [_SPEAK, Button("Set a portrait", Action.PORTRAIT(character))]
    if character:
        shown = card(play, portraits.subject(play, character))
        return replace(shown, rows=[doing, *shown.rows, [back(Action.PLAYER())]])
    body = lines("### Speak", "Post as the Narrator, or as an NPC.")
    return Card(body, rows=[doing, [back(Action.GM())]])


def form(play: Play, character: int) -> FieldForm:
    """Ask for a picture, and with no `character` whose it is."""
    fields: list[Field] = [Upload("Picture", "A PNG, JPEG, WebP or GIF")]
    if not character:
        names = portraits.changeable(play)
        if not names:
            raise RuleError(f"Nobody is here to give a portrait to. Add an NPC with {command('npc add')}.")
        fields.insert(0, open_menu(Menu(WHOSE, choices(names))))
    return FieldForm("Set a portrait", Action.PORTRAIT(character), fields)

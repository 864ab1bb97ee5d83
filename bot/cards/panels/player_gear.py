"""The Gear page of `/player`: what a character carries, and what can be done with one thing."""

from bot.cards.common.actions import Action, entry_named, key
from bot.cards.common.card import Button, Card, Select, back, first_highlighted, lines
from bot.cards.common.choosing import paginate
from bot.cards.common.excerpts import excerpt
from bot.cards.common.forms import Field, FieldForm
from bot.cards.common.text import escape
from bot.cards.panels import things, who
from bot.cards.panels.views import gear
from bot.rules.combat import abilities
from bot.rules.engine.play import Play
from bot.rules.gear import giving
from bot.rules.model.character import Character
from bot.rules.model.sheet import Weapon
from bot.rules.model.values import replace

TO = "To"
ON = "On whom"
_USE_ONE = "Use one"


def page(play: Play, character: int, number: int = 0) -> Card:
    bearer = play.own(character or None)
    shown, _, turns = paginate(
        gear.carried(play, bearer), things.ON_A_PAGE, number, Action.GEAR_PAGE(bearer.id)
    )
    listed = [_line(thing) for thing in shown]
    body = lines(f"### {escape(bearer.name)}'s gear", *(listed or ["Nothing yet."]))
    choices = [(thing.name, key(thing.name)) for thing in shown]
    menus = [Select("Use, equip or give…", Action.GEAR_THING(bearer.id), choices)] if choices else []
    buttons = [*turns, Button("Stash", Action.STASH(bearer.id)), back(Action.PLAYER)]
    return Card(body, rows=[*menus, buttons])


def _line(thing: gear.Thing) -> str:
    """Write a thing's line. A bare number, such as that of money, stands beside its name."""
    if thing.does == f"{thing.number:,}":
        return things.line(f"{thing.name}: {thing.does}", replace(thing, does=""))
    return things.line(thing.name, thing)


def find(play: Play, character: int, pressed: str) -> gear.Thing:
    return entry_named(gear.carried(play, play.own(character)), pressed)


def one_thing(play: Play, character: int, pressed: str) -> Card:
    thing = find(play, character, pressed)
    buttons = first_highlighted(_own_buttons(play.own(character), thing))
    parting = [
        Button("Give…", Action.GEAR_GIVE(character, pressed)),
        Button("To the stash…", Action.STASH_PUT(character, pressed)),
    ]
    story_only = any(button.label == _USE_ONE for button in buttons)
    body = lines(
        f"### {escape(thing.name)}",
        escape(thing.does),
        escape(excerpt(thing.entry.text)),
        f"-# Using one heals and harms nobody. The {play.ruleset.gm} says what it does."
        if story_only
        else None,
    )
    return Card(
        body, rows=[buttons, [*(parting if thing.number else []), back(Action.PLAYER_GEAR(character))]]
    )


def _own_buttons(bearer: Character, thing: gear.Thing) -> list[Button]:
    """Offer what its bearer can do with a thing, the likeliest first."""
    entry = thing.entry
    pressed = key(thing.name)

    def doing(label: str, verb: str) -> Button:
        return Button(label, Action.GEAR_DO(bearer.id, verb, pressed))

    if giving.is_counter(entry) or entry.count == 0:
        return []
    if entry.stowed:
        return [doing("Draw" if isinstance(entry, Weapon) else "Equip", "equip")]
    if isinstance(entry, Weapon):
        return [doing("Reload", "reload"), doing("Stow", "stow")] if entry.fired else [doing("Stow", "stow")]
    buttons = []
    if entry.use:
        if not abilities.needs_target(entry.use.as_ability(entry.name)):
            buttons.append(doing("Use", "use"))
        buttons.append(Button("Use on…", Action.GEAR_USE_ON(bearer.id, pressed)))
    elif entry.count:
        buttons.append(doing(_USE_ONE, "use"))
    if entry.modifiers:
        buttons.append(doing("Stow", "stow"))
    return buttons


def use_form(play: Play, character: int, pressed: str) -> FieldForm:
    thing = find(play, character, pressed)
    use = None if isinstance(thing.entry, Weapon) else thing.entry.use
    menu = who.menu(play, ON, several=use is not None and abilities.needs_target(use.as_ability(thing.name)))
    return FieldForm(f"Use {thing.name}", Action.GEAR_USE_ON(character, pressed), [menu])


def give_form(play: Play, character: int, pressed: str) -> FieldForm:
    thing = find(play, character, pressed)
    fields: list[Field] = [
        who.menu(play, TO, several=False, fits=lambda other: other.id != character and not other.dead)
    ]
    if thing.number > 1:
        fields.append(things.how_many_box(f"You have {thing.number:,}."))
    return FieldForm(f"Give {thing.name}", Action.GEAR_GIVE(character, pressed), fields)

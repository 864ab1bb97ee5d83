"""The page of the party's stash, and its forms."""

from bot.cards.common.actions import Action, key
from bot.cards.common.card import Button, Card, Select, back, lines
from bot.cards.common.choosing import paginate
from bot.cards.common.forms import Choice, FieldForm, Menu, open_menu
from bot.cards.panels import things
from bot.cards.panels.views import gear
from bot.rules.engine.play import Play
from bot.rules.model.values import RuleError

WHAT = "What"


def page(play: Play, character: int, number: int = 0) -> Card:
    """List the stash for a character, or with 0 for the caller. A GM who plays nobody hands things out."""
    stashed = gear.stashed(play)
    taker = play.own_or_none(character or None)
    if taker and taker.npc and not character:
        taker = None
    shown, _, turns = paginate(stashed, things.ON_A_PAGE, number, Action.STASH_PAGE(character))
    listed = [things.line(things.with_number(thing), thing) for thing in shown]
    body = lines("### The party's stash", *(listed or ["It is empty. Any player can put things in."]))
    if taker is None:
        return Card(body, rows=[[*turns, back(Action.GM_GIVE if play.is_gm else Action.PLAYER)]])
    choices = [(things.with_number(thing), things.pile_key(thing)) for thing in shown]
    menus = [Select(f"Take for {taker.name}…", Action.STASH_PICK(taker.id), choices)] if choices else []
    buttons = [
        Button("Put in…", Action.STASH_PUT(taker.id, "")),
        Button("Gear", Action.PLAYER_GEAR(taker.id)),
    ]
    return Card(body, rows=[*menus, turns, [*buttons, back(Action.PLAYER)]])


def take_form(play: Play, character: int, pressed: str) -> FieldForm:
    thing = things.pile_with(gear.stashed(play), pressed)
    box = things.how_many_box(f"The stash has {thing.number:,}.")
    return FieldForm(f"Take {thing.name}", Action.STASH_TAKE(character, pressed), [box])


def put_form(play: Play, character: int, pressed: str) -> FieldForm:
    """Ask what goes in. The thing whose key was `pressed`, if any, is chosen already."""
    giver = play.own(character)
    carried = [thing for thing in gear.carried(play, giver) if thing.number]
    if not carried:
        raise RuleError(f"{giver.name} carries nothing to put in the stash.")
    carried.sort(key=lambda thing: key(thing.name) != pressed)
    choices = [Choice(thing.name, f"You have {thing.number:,}") for thing in carried]
    chosen = [thing.name for thing in carried if key(thing.name) == pressed]
    fields = open_menu(Menu(WHAT, choices, chosen)), things.how_many_box("One, if you leave this empty.")
    return FieldForm("Put in the stash", Action.STASH_PUT(character, pressed), fields)

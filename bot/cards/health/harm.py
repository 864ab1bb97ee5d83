"""The cards and buttons of lasting harm: saves, first aid, Fortitude, consent and rests."""

from collections.abc import Sequence

from bot.cards.common.actions import Action
from bot.cards.common.card import (
    SELECT_OPTIONS,
    Button,
    Card,
    Select,
    Tone,
    danger,
    highlighted,
    lines,
    primary,
)
from bot.cards.common.option import Option
from bot.cards.common.text import escape
from bot.cards.health import views
from bot.rules.model.character import Character, Health
from bot.rules.model.events import LeftOut, RestOffered
from bot.rules.model.names import command, listed, shorten
from bot.rules.model.stats import Track
from bot.rules.model.table import Table


def fortitude_button(who: Option) -> Button:
    return Button(f"Fortitude: {shorten(who.name, 10)} (spend Soul)", Action.FORTITUDE(who.id, 0))


def fortitude(who: Character, amounts: range) -> Card:
    """Offer each amount that Fortitude can move, with the Body and Soul that it would leave."""
    body = who.track(Track.BODY)
    soul = who.track(Track.SOUL)
    choices = [
        (f"Move {amount}: Body {body + back}, Soul {soul - amount}{_risk(who, soul - amount)}", str(amount))
        for back, amount in enumerate(amounts[:SELECT_OPTIONS], 1)
    ]
    asked = lines(
        f"**Fortitude: {escape(who.name)}**",
        "Take some of that damage on Soul instead, and get the Body back.",
        *(f"{track} {views.bar(who.track(track), who.maximum(track))}" for track in (Track.BODY, Track.SOUL)),
        "-# You can choose until the next turn begins.",
        f"-# For up to {amounts[-1]}, use {command('act fortitude')}."
        if len(amounts) > SELECT_OPTIONS
        else None,
    )
    return Card(asked, Tone.WAITING, [Select("How much?", Action.FORTITUDE(who.id), choices)])


def at_the_door(who: Character) -> Card:
    """Announce that a character is at death's door, with a button for its player to decide in private."""
    body = lines(
        f"### {escape(who.name)} is at death's door <@{who.player}>",
        "They cannot act until healed. They die only if their player agrees, and play goes on.",
    )
    decide = highlighted(decide_button(Option(who.name, id=who.id)))
    return Card(body, Tone.DOOM, [[decide]], [who.player or 0])


def consent(who: Character, *, has_phrase: bool) -> Card:
    """Ask a player in private whether their character dies."""
    name = escape(who.name)
    body = lines(
        f"### Does {name} die here?",
        f"Only you decide, in your own time. Until you agree, {name} is unconscious and can be healed.",
        "Your Kill Switch still works: say it, and they succeed and die." if has_phrase else None,
    )
    lives = primary("No, not yet", Action.FATE(who.id, "lives"))
    dies = danger("Yes, they die", Action.FATE(who.id, "dies"))
    return Card(body, Tone.DOOM, [[lives, dies]])


def rests(offer: RestOffered) -> Sequence[Button]:
    """Give the buttons for a short and a long rest, after one for first aid if anyone needs it."""
    buttons = [
        Button(f"{length.capitalize()} rest", Action.REST(offer.id, length)) for length in ("short", "long")
    ]
    return [Button("First aid", Action.AID(0, 0, 0)), *buttons] if offer.aid else buttons


def left_out(table: Table, event: LeftOut) -> Card:
    """Name the second characters whom the party does not include, and offer them a rest that they missed."""
    missed = [(table.characters[key].name, str(key)) for key in event.characters]
    told = f"Left out: {escape(listed((name for name, _ in missed), most=3))}."
    why = "-# The party is the character that each player is playing."
    if event.rest is None:
        return Card(lines(told, f"{why} To include another, do the same again for them alone."))
    custom_id = Action.REST_TOO(table.rested, event.rest)
    offer: Sequence[Button] | Select = Select(
        "Rest them too…", custom_id, missed[:SELECT_OPTIONS], several=True
    )
    if len(missed) == 1:
        ((name, key),) = missed
        offer = [primary(f"Rest {name} too", f"{custom_id}:{key}")]
    return Card(lines(told, why), rows=[offer])


def _risk(who: Character, soul: int) -> str:
    if soul <= who.death_at(Track.SOUL):
        return f" ({Health.AT_DEATHS_DOOR})"
    if soul < 0:
        return f" ({Health.DYING})"
    return f" ({Health.FADING})" if soul == 0 else ""


def decide_button(who: Option) -> Button:
    """Give the button with which a player decides whether their character dies."""
    return Button(f"Decide: {shorten(who.name, 16)}", Action.FATE(who.id, "ask"))

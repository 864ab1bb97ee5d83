"""The menus of a Kill Switch scene, the deed, and the card of the death."""

from collections.abc import Sequence

from bot.cards.common import sentences
from bot.cards.common.actions import Action, key
from bot.cards.common.card import SELECT_OPTIONS, Button, Card, Form, Select, Tone, lines, primary
from bot.cards.common.choosing import by_name, foe_first, one_or_more
from bot.cards.common.option import Option
from bot.cards.common.text import escape
from bot.rules.model.character import Character
from bot.rules.model.memorial import MAX_DEED, Memorial
from bot.rules.model.names import counted, listed
from bot.rules.model.sheet import Weapon
from bot.rules.model.values import UserId

UNPICKED = "none"  # In an id, in place of the ability that is still to be picked.
_UNITS = (("year", 365 * 86400), ("month", 30 * 86400), ("day", 86400), ("hour", 3600), ("minute", 60))


def deed_button(phrase: int) -> Button:
    return primary("In my own words…", Action.SCENE_MENU(phrase, "deed"))


def attack(phrase: int, held: Weapon, weapons: Sequence[Weapon], targets: Sequence[Option]) -> Card:
    """Ask whom to attack with the weapon that is `held`, and offer the others."""
    if not targets:
        return Card("Nobody is here to attack. Tell what you do instead.", Tone.DOOM, [[deed_button(phrase)]])
    custom_id = Action.SCENE_ATTACK(phrase, key(held.name))
    rows = one_or_more(custom_id, targets) if held.area else foe_first(custom_id, targets)
    names = dict.fromkeys(weapon.name for weapon in weapons if weapon.name != held.name)
    if others := [(name, key(name)) for name in names][:SELECT_OPTIONS]:
        rows.append(Select("Change weapon", Action.SCENE_MENU(phrase), others))
    body = lines("**Attack whom?**", f"-# With {escape(held.name)}. It cannot miss, at any range.")
    return Card(body, Tone.DOOM, rows)


def abilities(phrase: int, who: Character) -> Card:
    known = who.sheet.abilities
    names = by_name(Action.SCENE_ABILITY(phrase, UNPICKED), [each.name for each in known], "Pick an ability")
    costs = (f"-# {escape(sentences.ability_head(each))}" for each in known if each.costs)
    return Card(lines("**Which ability?**", "-# Its roll cannot fail.", *costs), Tone.DOOM, [names])


def ability_targets(phrase: int, ability: str, targets: Sequence[Option]) -> Card:
    if not targets:
        told = f"Nobody is here to use {escape(ability)} on. Tell what you do instead."
        return Card(told, Tone.DOOM, [[deed_button(phrase)]])
    rows = one_or_more(Action.SCENE_ABILITY(phrase, key(ability)), targets)
    return Card(f"**{escape(ability)} on whom?**", Tone.DOOM, rows)


def deed_form(phrase: int, told: str) -> Form:
    return Form(
        "What do you do?",
        Action.DEED(phrase),
        "Whatever it is, it succeeds",
        value=told,
        placeholder="I hold the door.",
        limit=MAX_DEED,
    )


def deed(name: str, told: str) -> Card:
    return Card(lines(f"### “{escape(told)}”", f"💀 **{escape(name)}** succeeds."), Tone.DOOM)


def memorial(kept: Memorial) -> Card:
    """Draw a death. It has no buttons, so that it stays as it is."""
    felled = f"Brought down {escape(listed(kept.felled, most=4))}." if kept.felled else None
    played = _played(kept)
    session = f" in session {kept.session}," if kept.session else ""
    story = lines(
        f"## 🕯️ {escape(kept.name)} is dead", f"### “{escape(kept.words)}”", escape(kept.deed), felled
    )
    dates = lines(played and f"-# {played}", f"-# Died{session} on <t:{int(kept.at)}:D>")
    return Card(f"{story}\n\n{dates}", Tone.DOOM)


def _played(kept: Memorial) -> str:
    """Say how long a character was played: in sessions if there were several, and else in time."""
    if kept.sessions and kept.sessions > 1:
        return f"Played for {kept.sessions} sessions"
    seconds = kept.at - kept.since if kept.since else 0
    for unit, length in _UNITS:
        if seconds >= 2 * length:
            return f"At this table for {counted(int(seconds // length), unit)}"
    return "Played for 1 session" if kept.sessions else ""


def next_character(player: UserId, *, spent: bool) -> Card:
    """Offer a dead character's player another, and a new phrase if theirs is `spent`. It pings nobody."""
    buttons = [
        primary("Ready-made character", Action.READY(player)),
        Button("Make my own", Action.OWN(player)),
    ]
    if spent:
        buttons.append(new_phrase(player))
    return Card(f"-# <@{player}>, there is a place for you whenever you are ready.", rows=[buttons])


def new_phrase(player: UserId) -> Button:
    return Button("New Kill Switch phrase", Action.RENEW(player))

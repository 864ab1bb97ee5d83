"""Asking for a check: whom, with what, and how much it takes (E11, G2, G5)."""

import re

from bot.rules.checks import choices, lifecycle, modifiers, naming
from bot.rules.engine import lookup, targets
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.checks import Ask, with_seats
from bot.rules.model.facts.checks import Asked, AwayNotAsked, OutsidersAsked
from bot.rules.model.names import PARTY, command, fold, matches
from bot.rules.model.rolls import Roller
from bot.rules.model.sheet import Sheet
from bot.rules.model.values import RuleError, UserId

MAX_ASKED = 20
MAX_CHOICES = 4


def ask(
    play: Play,
    what: str,
    difficulty: int,
    who: str | list[int] | None = None,
    stress: bool | None = None,
    secret: bool = False,
    reaction: bool = False,
    using: str | None = None,
    needs: int = 1,
    goal: int | None = None,
    reason: str | None = None,
    outsiders: frozenset[UserId] = frozenset(),
    clues: int = 0,
) -> None:
    """Post a check for some characters, or for every player's. Of several skills, each takes their best.

    `outsiders` are the players who are not in this private thread. They are asked only by name. `clues` is
    the id of a page, from `story.clues.for_ask`.
    """
    play.require_gm("ask for a roll")
    lifecycle.require_room(play)
    rollers = _asked(play, who, outsiders)
    asked = [play.table.characters[roller.character] for roller in rollers if roller.character]
    names = _skills(play, asked, what)
    sheets = modifiers.readable(play.table, play.viewer, asked)
    named = naming.named(using, asked)
    lifecycle.confirm_difficulty(play, difficulty)
    seats = []
    for roller in rollers:
        character = play.table.characters.get(roller.character or 0)
        first = modifiers.own_name(character.sheet if character else Sheet(), names[0], sheets)
        seats.append(lifecycle.seat_for(play, roller, first, using=named.get(roller.character or 0, ())))
    card = Ask(
        play.new_id(),
        play.channel,
        play.actor,
        tuple(seats),
        topic=" or ".join(names),
        difficulty=difficulty,
        stress=lifecycle.stress_for(play, stress),
        secret=secret,
        reaction=reaction,
        choices=tuple(names) if len(names) > 1 else (),
        needs=needs,
        goal=goal,
        reason=lifecycle.checked_reason(reason),
        asked_at=play.now,
        clues=clues,
    )
    card = with_seats(card, [choices.best(play.table, card, seat) for seat in seats])
    play.report(Asked(card, tuple(rollers)))
    if unpinged := tuple(roller for roller in rollers if roller.player in outsiders):
        play.report(OutsidersAsked(unpinged))
    lifecycle.keep(play, card)


def _skills(play: Play, asked: list[Character], what: str) -> list[str]:
    whole = any(fold(name) == fold(what) for c in play.table.characters.values() for name in c.sheet.skills)
    parts = (
        [what] if whole else [part for part in re.split(r"(?i)[,/]|\bor\b", what) if part.strip()] or [what]
    )
    if len(parts) > MAX_CHOICES:
        raise RuleError(f"One card offers {MAX_CHOICES} skills at most. Name fewer.")
    return list(
        dict.fromkeys(modifiers.shared_name(play.table, play.viewer, asked, p.strip()) for p in parts)
    )


def _asked(play: Play, who: str | list[int] | None, outsiders: frozenset[UserId]) -> list[Roller]:
    table = play.table
    if isinstance(who, list):
        chosen = targets.find(play, who)
        if any(c.hidden for c in chosen):
            raise _would_show_hidden()
        rollers = [c.roller for c in chosen]
    elif who is None or fold(who) in ("all", "everyone"):
        rollers = [c.roller for c in _inside(_not_away(play), outsiders)]
    else:
        rollers = []
        for user in map(int, lookup.MENTION.findall(who)):
            character = lookup.playing(table, user, play.channel, companions=False)
            rollers.append(character.roller if character else Roller.of_player(user))
        rollers += [c.roller for c in _named(play, lookup.MENTION.sub(",", who), outsiders)]
    rollers = list(dict.fromkeys(rollers))
    if not rollers:
        raise RuleError(
            "There is nobody to ask. "
            f"Players make a character with {command('character new')}, or @mention them in who."
        )
    if len(rollers) > MAX_ASKED:
        raise RuleError(f"One card holds {MAX_ASKED} rollers. Name fewer in the who option.")
    return rollers


def _not_away(play: Play) -> list[Character]:
    """Give those of the party whose players are not away, and tell the caller of the others."""
    party = lookup.party(play.table, play.channel)
    present = [c for c in party if c.player not in play.table.away]
    if party and not present:
        raise RuleError(
            "Every player is away, so there is nobody to ask. To ask them all the same, name them."
        )
    if away := tuple(c.roller for c in party if c.player in play.table.away):
        play.report(AwayNotAsked(away))
    return present


def _inside(party: list[Character], outsiders: frozenset[UserId]) -> list[Character]:
    """Keep those of the party whose players are in this private thread."""
    inside = [c for c in party if c.player not in outsiders]
    if party and not inside:
        raise RuleError(
            "No player is in this private thread, so there is nobody to ask. "
            "Mention a player here to add them, and then ask again."
        )
    return inside


def _named(play: Play, text: str, outsiders: frozenset[UserId]) -> list[Character]:
    """Resolve a typed list of characters. A word for several, such as `npcs`, skips the hidden ones."""
    known = lookup.known(play.table, play.viewer)
    if not matches(text, known):
        text = re.sub(r";|(?<!\S)(?:and|&)(?!\S)", ",", text)
    found = targets.find(play, text) if text.strip(" ,") else []
    shown = [c for c in found if not c.hidden]
    parts = [part.strip() for part in text.split(",")]
    alone = [known[names[0]] for part in parts if len(names := matches(part, known)) == 1]
    if (found and not shown) or any(c.hidden for c in alone):
        raise _would_show_hidden()
    if any(fold(part) == PARTY for part in parts):
        return _inside(shown, outsiders - {c.player for c in alone})
    return shown


def _would_show_hidden() -> RuleError:
    return RuleError(
        "The card would show a hidden NPC. "
        f"Roll for it with {command('check')}, or use {command('npc reveal')} first."
    )

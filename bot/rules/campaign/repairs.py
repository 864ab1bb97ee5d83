"""Making a game consistent again after a damaged part of it was lost, or replaced by an older copy."""

from bot.rules.campaign import characters, erasure
from bot.rules.engine.play import Play
from bot.rules.health import effects
from bot.rules.model.character import Character
from bot.rules.model.checks import without
from bot.rules.model.facts.characters import PartRepaired
from bot.rules.model.sheet import Sheet
from bot.rules.model.table import Table
from bot.rules.model.values import CharacterId, UserId, replace

MAX_REPAIRS = 20
"""How many repairs are kept for the GM to hear of."""


def players_of_lost(table: Table) -> list[UserId]:
    """List the players whose active character is not at the table."""
    return [player for player, key in table.active.items() if key not in table.characters]


def reconcile(play: Play) -> None:
    """Clear away whatever refers to a character, an encounter or a check that is no longer there."""
    _remove_lost_characters(play)
    table = play.table
    owners = {who.id: who.player for who in table.characters.values()}
    play.update(
        active={player: key for player, key in table.active.items() if owners[key] == player},
        staged_until=table.staged_until if table.staged else None,
    )
    erasure.drop_stray_help(play)
    play.table = without_lost_scenes(play.table)
    for who in table.characters.values():
        for channel in {effect.clock.channel for effect in who.effects if effect.clock}:
            there = play.at(channel)
            if there.combatant_or_none(who.id) is None:
                effects.stop_clocks(there, play.table.characters[who.id])


def without_lost_scenes(table: Table) -> Table:
    """Drop each phrase that was said for a character whom its player no longer has."""
    players = {who.id: who.player for who in table.characters.values()}
    phrases = {
        owner: phrase
        for owner, phrase in table.phrases.items()
        if phrase.said_in is None or players.get(phrase.character or 0) == owner
    }
    return replace(table, phrases=phrases)


def _remove_lost_characters(play: Play) -> None:
    """Put a blank character in the place of each that is missing, and delete those in the usual way."""
    players = {key: player for player, key in play.table.active.items()}
    lost = sorted(_referred_to(play.table) - play.table.characters.keys())
    for key in lost:
        # First, or leaving an encounter would settle a paused attack with the blank sheet.
        checks = (without(check, key) for check in play.table.checks.values())
        play.update(checks={check.id: check for check in checks if check})
    characters.discard_all(play, [play.put(Character(key, "", Sheet(), players.get(key))) for key in lost])


def _referred_to(table: Table) -> set[CharacterId]:
    """Give the characters that the rest of the game needs to be there."""
    keys: list[CharacterId | None] = [*table.active.values()]
    keys += (who.aboard for who in table.characters.values())
    keys += (assist.helper for assist in table.assists)
    for encounter in table.encounters.values():
        keys += encounter.combatants
    for check in table.checks.values():
        keys += (seat.who.character for seat in check.seats)
        keys += (who.character for who in check.others)
    return {key for key in keys if key is not None}


def tell_gm(play: Play) -> None:
    """Tell a GM, once, what was damaged and what became of it."""
    play.require_gm("hear of repairs")
    for repair in play.table.repairs:
        play.report(PartRepaired(repair))
    play.update(repairs=())

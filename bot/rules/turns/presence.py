"""Stops a character in an encounter from getting free actions by acting in another channel."""

from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId


def elsewhere(table: Table, channel: ChannelId | None, who: Character) -> bool:
    """Tell whether a character is in an encounter that has begun, and not in this channel's."""
    places = [key for key, each in table.encounters.items() if each.round and who.id in each.combatants]
    return bool(places) and channel not in places


def require_here(play: Play, *characters: Character) -> None:
    """Stop a player if any of these characters is in an encounter in another channel."""
    for who in {who.id: who for who in characters}.values():
        play.rule(
            elsewhere(play.table, play.channel, who),
            f"{who.name} is in an encounter in another channel or thread.",
            "Do this there, on your turn.",
        )

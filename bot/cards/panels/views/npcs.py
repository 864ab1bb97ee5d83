"""The NPCs at a table, as a GM sees them: a row for each kind."""

from collections.abc import Iterable

from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.values import Value


class Row(Value, frozen=True):
    """NPCs who share a name and a side."""

    name: str
    count: int
    hidden: int
    fallen: int
    ally: bool


def rows(play: Play, characters: Iterable[Character]) -> list[Row]:
    """Count the NPCs among some characters."""
    play.require_gm("see every NPC")
    kinds: dict[tuple[str, bool], list[Character]] = {}
    for who in characters:
        if who.npc:
            kinds.setdefault((who.family, who.ally), []).append(who)
    return [
        Row(
            family if len(alike) > 1 else alike[0].name,
            len(alike),
            sum(lookup.concealed(play.table, who, play.channel) for who in alike),
            sum(not play.table.up(who) for who in alike),
            ally,
        )
        for (family, ally), alike in kinds.items()
    ]

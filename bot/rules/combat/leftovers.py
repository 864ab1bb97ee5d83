"""The foes that a finished encounter leaves at the table, which the GM is offered to clear away."""

from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import FoesLeft
from bot.rules.model.table import Table

MAX_REMEMBERED = 10
"""The finished encounters whose foes can still be cleared with one tap."""


def offer(play: Play, ended: Encounter) -> None:
    """Remember the foes of an encounter that has just ended, and offer to clear them."""
    took_part = (play.table.characters.get(key) for key in (*ended.combatants, *ended.left))
    foes = tuple(dict.fromkeys(who.id for who in took_part if who and _is_foe(who)))
    if not foes:
        return
    remembered = [*play.table.leftovers.items(), (ended.id, foes)]
    play.update(leftovers=dict(remembered[-MAX_REMEMBERED:]))
    if clearable(play.table, ended.id):
        play.events.append(FoesLeft(ended.id))


def clearable(table: Table, encounter_id: int) -> list[Character]:
    """List those of `remaining` whom the players know of."""
    return [who for who in remaining(table, encounter_id) if not who.hidden]


def remaining(table: Table, encounter_id: int) -> list[Character]:
    """List an ended encounter's foes who are still here, but not those who are in use again."""
    ids = table.leftovers.get(encounter_id, ())
    fighting = table.in_encounters()
    carrying_others = {who.aboard for who in table.characters.values() if who.id not in ids}
    foes = (table.characters[key] for key in ids if key in table.characters)
    return [who for who in foes if _is_foe(who) and who.id not in fighting | carrying_others]


def _is_foe(who: Character) -> bool:
    return who.side == "npcs" and who.kind != "object"  # An object may be a stash.

"""Handing a character to another player."""

from bot.rules.campaign import characters, seclusion, tables
from bot.rules.engine import lookup
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.health import harm
from bot.rules.model.character import Character
from bot.rules.model.checks import Check, Shared, with_seats, without
from bot.rules.model.facts.characters import CharacterGiven
from bot.rules.model.names import command, mention
from bot.rules.model.rolls import Roller
from bot.rules.model.values import RuleError, UserId, replace


def give(play: Play, ref: Ref, player: UserId) -> None:
    """Make a character, or an NPC, a player's own. Any phrase passes to its owner's next character."""
    play.require_gm("hand a character over")
    old = play.find(ref)
    _require_free(play, old, player)
    if old.known_in:
        old = seclusion.share(play, old)
    characters.deactivate(play, old)
    tables.freeze_dm_list(play)
    table = play.table
    play.update(
        checks={key: kept for key, check in table.checks.items() if (kept := _after_handover(check, old))},
        assists=tuple(assist for assist in table.assists if assist.helper != old.id),
    )
    for channel, encounter in table.encounters.items():
        if old.id in encounter.combatants:
            play.at(channel).update_combatant(old.id, queued=None)
    new = play.put(old, player=player, group=None, ally=False)
    playing = lookup.active(play.table, player)
    if (playing is None or playing.dead) and new in lookup.playable(play.table, player):
        play.update(active=play.table.active | {player: new.id})
    play.report(CharacterGiven(new, Roller.of_player(old.player) if old.player else None))


def _after_handover(check: Check, who: Character) -> Check | None:
    """Close a character's finished rolls to Focus. Its own checks are dropped, and a shared card stays."""
    if without(check, who.id) == check:
        return check
    seats = [replace(seat, fresh=False) if seat.who.character == who.id else seat for seat in check.seats]
    return with_seats(check, seats) if isinstance(check, Shared) else None


def _require_free(play: Play, who: Character, player: UserId) -> None:
    table = play.table
    if who.hidden:
        raise RuleError(f"{who.name} is hidden. Show them first, with {command('npc reveal')}.")
    if who.player == player:
        raise RuleError(f"{who.name} is {mention(player)}'s already. Name another player.")
    harm.require_undoomed(play, who)
    if sum(c.player == player for c in table.characters.values()) >= characters.MAX_OWN_CHARACTERS:
        raise RuleError(
            f"{mention(player)} has {characters.MAX_OWN_CHARACTERS} characters here. "
            f"Make room with {command('character delete')}."
        )
    if any(not check.over and without(check, who.id) != check for check in table.checks.values()):
        raise RuleError(
            f"{who.name} is in a check that is still open. Finish it first, or use {command('skip')}."
        )
    if who.group and who.id in table.in_encounters():
        raise RuleError(
            f"{who.name} shares a group's turn. Take them out first, with {command('encounter remove')}."
        )

"""Declaring help before a check (D8)."""

from collections import Counter

from bot.rules.checks import lifecycle, modifiers
from bot.rules.engine import lookup
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.model.checks import may_roll
from bot.rules.model.events import CheckChanged
from bot.rules.model.facts.checks import HelpOffered, HelpWithdrawn
from bot.rules.model.names import command
from bot.rules.model.rolls import Assist, Roller, Seat
from bot.rules.model.values import RuleError, UserId

MAX_HELPERS = 8


def assist(
    play: Play,
    player: UserId,
    what: str | None = None,
    character: Ref | None = None,
    check: int | None = None,
) -> None:
    """Have a character help with a player's next check, or with their roll on one card."""
    helper = play.own_able(character)
    if helper.player == player:
        raise RuleError("Nobody can assist themselves. Name another player.")
    if helper.hidden:
        raise RuleError(
            f"{helper.name} is hidden, and its help would show. Use {command('npc reveal')} first."
        )
    helping = [old.helper for old in play.table.assists if old.player == player]
    target = _helped(play, player, check)
    if helper.id in helping:
        raise RuleError(
            f"{helper.name} is already helping {target.name}, and can help only once. Wait for the roll."
        )
    if len(helping) >= MAX_HELPERS and not _make_room(play, player, helper.player):
        raise RuleError(
            f"{target.name} already has {MAX_HELPERS} helpers, the most for one roll. Wait for the roll."
        )
    skill = modifiers.skill_or_stat(play, helper, what) if what else None
    play.update(assists=(*play.table.assists, Assist(helper.id, player, skill, check, play.channel)))
    play.report(HelpOffered(helper, target, skill, on_card=bool(check)))
    if check:
        play.events.append(CheckChanged(play.table.checks[check]))


def _make_room(play: Play, player: UserId, newcomer: UserId | None) -> bool:
    """Make room among a player's helpers for someone who has offered none, and return whether that worked.

    The latest helper of whoever offered several is dropped.
    """
    offers = {a: play.table.characters[a.helper].player for a in play.table.assists if a.player == player}
    sent = Counter(offers.values())
    last = max(reversed(offers), key=lambda offer: sent[offers[offer]])
    if sent[newcomer] or sent[offers[last]] == 1:
        return False
    play.update(assists=tuple(assist for assist in play.table.assists if assist is not last))
    play.report(HelpWithdrawn(play.table.characters[last.helper], _helped(play, player, last.check)))
    return True


def withdraw(play: Play, player: UserId) -> None:
    """Cancel the help between the caller and a player, or all of theirs if that player or a GM asks."""

    def meant(assist: Assist) -> bool:
        between = {assist.player, play.table.characters[assist.helper].player}
        return player in between and (play.is_gm or play.actor in between)

    ended = [assist for assist in play.table.assists if meant(assist)]
    if not ended:
        raise RuleError(
            f"No help is waiting between you and that player. {command('status')} shows who is helping whom."
        )
    play.update(assists=tuple(assist for assist in play.table.assists if assist not in ended))
    for assist in ended:
        helper = play.table.characters[assist.helper]
        target = _helped(play, assist.player, assist.check)
        play.report(HelpWithdrawn(helper, target))


def _helped(play: Play, player: UserId, check: int | None) -> Roller:
    seats = play.table.checks[check].seats if check in play.table.checks else ()
    if seat := next((s for s in seats if s.waiting and s.who.player == player), None):
        return seat.who
    character = lookup.playing(play.table, player, play.channel)
    return character.roller if character else Roller.of_player(player)


def helpable(play: Play, check_id: int) -> list[Seat]:
    """List the seats on an asked check that the caller could still help."""
    card = lifecycle.open_check(play, check_id)
    seats = [s for s in card.seats if may_roll(card, s) and s.who.player not in (None, play.actor)]
    if not seats:
        raise RuleError(
            "Nobody else here is still to roll, and help comes before the die. Tap Roll for your own."
        )
    return seats


def assist_on_card(play: Play, check_id: int, player: UserId) -> None:
    """Help one roller on an asked check, while their die is not yet rolled."""
    if all(seat.who.player != player for seat in helpable(play, check_id)):
        raise RuleError("That die is already rolled, and help comes before it. You could still lend Focus.")
    assist(play, player, check=check_id)

"""Focus: a player's own or lent on an automatic failure (D7, D9), or Mind on a paused roll (P3)."""

from collections.abc import Container
from typing import TypeAlias

from bot.rules.checks import lifecycle, opposed
from bot.rules.engine import lookup, tally
from bot.rules.engine.play import Play
from bot.rules.model.checks import Aimed, Ask, Attack, Check, Resistance, Save, blind, visible
from bot.rules.model.facts.checks import OffersChosen
from bot.rules.model.names import command, listed
from bot.rules.model.rolls import Roll, Seat
from bot.rules.model.table import Offers
from bot.rules.model.values import CharacterId, RuleError, UserId, replace

_Blocking: TypeAlias = Attack | Aimed | Save
"""The kinds of check whose result play cannot go on without."""


def focus(
    play: Play, player: UserId | None = None, mind: int | None = None, by_hand: str | None = None
) -> None:
    """Use Focus on the latest roll that can take it: the caller's, or the named player's."""
    rolls = [found for found in _rolls(play) if found[1].who.player == (player or play.actor)]
    if play.is_gm and player is None:
        rolls += [found for found in _rolls(play) if found[2].paused or blind(found[0])]
    paused = next((seat for _, seat, roll in rolls if roll.paused), None)
    if mind is not None or by_hand is not None:
        play.ruleset.require("mind")
        if paused is None:
            raise RuleError(
                "There is no paused roll to settle. "
                f"To spend Mind as you roll, give {command('check')} its mind option."
            )
        settle(play, paused.id, mind, by_hand)
        return
    play.ruleset.require("session focus")
    failed = (seat for check, seat, roll in rolls if _can_take_focus(check, seat, roll))
    if (seat := next(failed, None)) is None:
        raise RuleError(
            "There is no automatic failure to cancel, so you keep your Focus. It works only on a stressed "
            "check's automatic failure, before that character rolls again. To lend it, name the player."
        )
    rescue(play, seat.id)


def _can_take_focus(check: Check, seat: Seat, roll: Roll) -> bool:
    return seat.fresh and roll.verdict == "Automatic failure" and not opposed.set_aside(check)


def choose_offers(play: Play, offers: Offers) -> None:
    """Set when the caller's rolls pause to offer Focus."""
    play.ruleset.require("mind")
    seated = play.table.seated()
    if play.actor not in seated:
        raise RuleError(f"Only a character's rolls pause. Take one first, with {command('character ready')}.")
    others = {user: own for user, own in play.table.offers.items() if user != play.actor and user in seated}
    play.update(offers=others | {play.actor: offers})
    play.report(OffersChosen(offers))


def rescue(play: Play, seat_id: int) -> None:
    """Spend the caller's Focus to cancel an automatic failure, theirs or a friend's."""
    check, seat, roll = _find(play, seat_id)
    character = play.table.characters.get(seat.who.character or 0)
    if not _can_take_focus(check, seat, roll):
        raise RuleError(f"That roll can no longer take Focus, so you keep yours. See {command('status')}.")
    if seat.who.player is None:
        raise RuleError("NPCs have no Focus, and cannot be lent one. Keep it for a player's roll.")
    if character and character.kind == "machine":
        raise RuleError(
            f"{character.name} is a machine: it cannot Focus or be lent one. Keep it for another roll."
        )
    for_them = play.is_gm and (blind(check) or lookup.active(play.table, play.actor) is None)
    spender = seat.who.player if for_them else play.actor
    if not play.table.focus_left(spender):
        raise RuleError(
            f"{'They have' if for_them else 'You have'} no Focus left this session. "
            "Another player can lend theirs, "
            f"and {command('session start')} refills it."
        )
    rescued = play.ruleset.rescue(roll)
    if not opposed.focus_matters(play.table, check, seat):
        raise RuleError(
            "Focus would not help: this roll loses even without the automatic failure. "
            "You keep your Focus for another roll."
        )
    play.update(focus_spent=play.table.focus_spent | {spender: play.table.focus_spent.get(spender, 0) + 1})
    play = play.at(check.channel)
    focused = replace(seat, roll=rescued, focus_by=spender)
    if not check.private:
        count_for_recap(play, focused)
    lifecycle.record(play, check, seat, focused)


def count_for_recap(play: Play, seat: Seat) -> None:
    """Count any Focus that went on a roll, once the table can see that roll."""
    if seat.focus_by is None:
        return
    old = tally.of(play, seat.focus_by)
    if seat.focus_by == seat.who.player:
        tally.update(play, seat.focus_by, replace(old, focus_own=old.focus_own + 1))
    else:
        tally.update(play, seat.focus_by, replace(old, focus_lent=old.focus_lent + 1))


def settle(play: Play, seat_id: int, mind: int | None, by_hand: str | None = None) -> None:
    """Finish a paused roll with up to this much Mind. A GM may settle anyone's."""
    check, seat, roll = paused_roll(play, seat_id)
    available = lifecycle.spendable_mind(play.table.characters.get(seat.who.character or 0))
    settled = play.ruleset.settle(roll, play, available if mind is None else min(mind, available), by_hand)
    lifecycle.record(play, check, seat, replace(seat, roll=settled))


def keep_dice(play: Play, character: CharacterId | None = None) -> None:
    """Finish, with no Mind spent, the paused rolls here that would block play.

    Those are all attacks, abilities and saves against lasting harm, and the `character`'s own checks.
    """
    for check, seat in _paused(play):
        own = character and seat.who.character == character and not isinstance(check, Ask | Resistance)
        if check.channel == play.channel and (own or isinstance(check, _Blocking)):
            keep_as_rolled(play, check, seat)


def ask_to_keep_dice(play: Play, rollers: Container[CharacterId] | None = None) -> None:
    """Ask before going on past a paused attack, ability or save, and then keep its dice.

    With `rollers`, only theirs count.
    """
    paused = [
        (check, seat)
        for check, seat in _paused(play)
        if isinstance(check, _Blocking) and (rollers is None or seat.who.character in rollers)
    ]
    if not paused:
        return
    names = listed(dict.fromkeys(seat.who.name for _, seat in paused), most=4)
    play.confirm(
        f"A paused roll is not settled yet: {names}. Going on keeps the dice, with no Mind spent.",
        "Keep the dice and go on",
    )
    for check, seat in paused:
        keep_as_rolled(play, check, seat)


def _paused(play: Play) -> list[tuple[Check, Seat]]:
    checks = play.table.checks.values()
    return [(check, seat) for check in checks for seat in check.seats if seat.roll and seat.roll.paused]


def keep_as_rolled(play: Play, check: Check, seat: Seat) -> None:
    """Finish one paused roll with no Mind spent, whoever the caller is."""
    assert seat.roll is not None
    settled = replace(seat, roll=play.ruleset.settle(seat.roll, play, 0))
    lifecycle.record(play, play.table.checks[check.id], seat, settled)


def paused_roll(play: Play, seat_id: int) -> tuple[Check, Seat, Roll]:
    """Find a paused roll that the caller may settle."""
    check, seat, roll = _find(play, seat_id)
    if not roll.paused:
        raise RuleError(f"That roll is already settled. See its card, or {command('log')}.")
    if not play.controls(seat.who):
        raise RuleError(
            f"These are {seat.who.name}'s dice. Wait for their player, or ask the {play.ruleset.gm}."
        )
    return check, seat, roll


def paused_seat(play: Play, check: Check, seat_id: int = 0) -> int:
    """Give the index of the paused seat on a card that the caller may settle, their own first."""
    paused = [seat for seat in check.seats if seat.roll and seat.roll.paused and seat_id in (0, seat.id)]
    if not paused:
        raise RuleError("Those dice are already settled. See the card.")
    seat = min(paused, key=lambda seat: seat.who.player != play.actor)
    paused_roll(play, seat.id)
    return check.seats.index(seat)


def _rolls(play: Play) -> list[tuple[Check, Seat, Roll]]:
    """Give the rolls that the caller can see, the latest first."""
    checks = (
        check
        for check in play.table.checks.values()
        if visible(check, play.viewer)
        and (
            play.table.sees(play.viewer, check.channel)
            or any(play.controls(seat.who) for seat in check.seats)
        )
    )
    found = [(check, seat, seat.roll) for check in checks for seat in check.seats if seat.roll]
    return sorted(found, key=lambda each: -each[1].id)


def _find(play: Play, seat_id: int) -> tuple[Check, Seat, Roll]:
    for found in _rolls(play):
        if found[1].id == seat_id:
            return found
    raise RuleError(
        "Too late: that roll is settled, replaced by a newer roll or undone, and nothing was spent. "
        f"See {command('status')}."
    )

"""Dice rolled with `/roll` at a table, and revealing what was rolled in private."""

from bot.rules.checks import moves, unseen
from bot.rules.checks.lifecycle import MAX_UNREVEALED
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.checks import Ask, Check, blind
from bot.rules.model.events import Thrown
from bot.rules.model.facts.checks import DiceThrown
from bot.rules.model.names import command, listed, mention, shorten
from bot.rules.model.rolls import Throw
from bot.rules.model.values import RuleError, UserId, replace


def throw(play: Play, rolled: Throw, private: bool) -> None:
    """Log a free roll, and keep a private or blind one so that it can be revealed."""
    if rolled.blind:
        unseen.require_watcher(play)
    private = private or rolled.blind
    if private:
        rolled = replace(rolled, id=play.new_id())
        stale = [old for old in play.table.throws if old.player == play.actor][: 1 - MAX_UNREVEALED]
        play.update(throws=(*(old for old in play.table.throws if old not in stale), rolled))
        unseen.keep_for_gm(play, rolled.id, blind=rolled.blind)
    _show(play, rolled, private)


def reveal(play: Play, key: int | None = None) -> None:
    """Show the table a private roll or a secret check: the one named, or else one of the caller's.

    For a GM that may be a player's blind roll.
    """
    table = play.table
    if key is None:
        key = _which(play)
    if key in table.checks:
        moves.reveal(play, table.checks[key])
        return
    rolled = next((t for t in table.throws if t.id == key and _theirs(play, t.player, unseen=t.blind)), None)
    if rolled is None:
        raise RuleError(
            f"That is already revealed, undone, older than your last {MAX_UNREVEALED}, "
            f"or crowded out by newer rolls. See {command('log')}."
        )
    named = [c for c in table.characters.values() if c.name == rolled.sheet_of]
    if play.is_gm and rolled.sheet_of and (not named or any(c.hidden for c in named)):
        raise RuleError(
            f"That roll names an NPC who is hidden or gone. Show a hidden one with {command('npc reveal')}."
        )
    play.sealed = True
    play.update(throws=tuple(t for t in table.throws if t is not rolled))
    _show(play, replace(rolled, blind=False), private=False)


def revealable(play: Play) -> list[Check | Throw]:
    """List the rolls that the caller can reveal, the latest first."""
    rolls: list[Check | Throw] = [t for t in play.table.throws if _theirs(play, t.player, unseen=t.blind)]
    veiled = (check for check in play.table.checks.values() if check.private or check.secret)
    rolls += [check for check in veiled if _theirs(play, check.caller, unseen=blind(check))]
    return sorted(rolls, key=lambda roll: -roll.id)


def _which(play: Play) -> int:
    """Give the id of the roll that the caller can reveal, and ask which if there are several."""
    rolls = revealable(play)
    if not rolls:
        raise RuleError(
            f"You have nothing to reveal. First use {command('check')} or {command('roll')} "
            "with the private option."
        )
    if len(rolls) == 1:
        return rolls[0].id
    lines = ["Which one do you want to show the table? The latest is first."]
    buttons = {}
    for number, roll in enumerate(rolls[:MAX_UNREVEALED], 1):
        name, description = described(play, roll)
        lines.append(f"{number}. {description}")
        buttons[f"{number}. {shorten(name, 12)}"] = roll.id
    if len(rolls) > MAX_UNREVEALED:
        lines.append(f"… and {len(rolls) - MAX_UNREVEALED} older, to be listed as these are revealed.")
    return play.choose("\n".join(lines), buttons)


def described(play: Play, roll: Check | Throw) -> tuple[str, str]:
    """Give a short name for an unrevealed roll, and a line that tells it from the others."""
    if isinstance(roll, Throw):
        result = shorten(f"{roll.title}: {'; '.join(roll.lines)}", 120)
        return roll.title, f"{mention(roll.player)}'s {result} ({'blind' if roll.blind else 'private'})"
    if isinstance(roll, Ask):
        whom = listed((seat.who.name for seat in roll.seats), most=3)
        topic = shorten(roll.topic, 60)
        return topic, f"{topic}, difficulty {roll.difficulty}, asked of {whom} (secret)"
    seat = roll.seats[0]
    score = f", {play.ruleset.scored(seat.roll)}" if seat.roll and seat.done else ""
    how = "blind" if blind(roll) else "private" if roll.private else "secret"
    return seat.what, f"{seat.who.name}'s {seat.what}{score} ({how})"


def _theirs(play: Play, roller: UserId, *, unseen: bool) -> bool:
    """Tell whether a roll is the caller's to reveal. A blind one is a GM's."""
    return play.is_gm if unseen else roller == play.actor


def _show(play: Play, rolled: Throw, private: bool) -> None:
    character = lookup.playing(play.table, rolled.player, play.channel)
    readers: tuple[UserId, ...] | None = None
    if rolled.blind:
        readers = ()
    elif private:
        readers = (play.actor,)
    play.report(DiceThrown(rolled, character), only=readers)
    if play.is_gm or not rolled.blind:
        play.events.append(Thrown(rolled, private))

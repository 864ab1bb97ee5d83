"""Free rolls at a table, and revealing whatever was last rolled in private."""

from bot.rules.checks import moves, unseen
from bot.rules.checks.lifecycle import MAX_UNREVEALED
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.checks import blind
from bot.rules.model.events import Thrown
from bot.rules.model.facts.checks import DiceThrown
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
    """Show the table a private roll or a secret check: the one named, or the caller's latest.

    For a GM that may be a player's blind roll.
    """
    table = play.table
    if key is None:
        mine = [t.id for t in table.throws if _theirs(play, t.player, unseen=t.blind)]
        veiled = (c for c in table.checks.values() if c.private or c.secret)
        mine += [c.id for c in veiled if _theirs(play, c.caller, unseen=blind(c))]
        if not mine:
            raise RuleError("You have nothing to reveal. Roll with the private option first.")
        key = max(mine)
    if key in table.checks:
        moves.reveal(play, table.checks[key])
        return
    rolled = next((t for t in table.throws if t.id == key and _theirs(play, t.player, unseen=t.blind)), None)
    if rolled is None:
        raise RuleError(
            f"That is already revealed, undone, older than your last {MAX_UNREVEALED}, "
            "or crowded out by newer rolls. See `/log`."
        )
    named = [c for c in table.characters.values() if c.name == rolled.sheet_of]
    if play.is_gm and rolled.sheet_of and (not named or any(c.hidden for c in named)):
        raise RuleError("That roll names an NPC who is hidden or gone. Show a hidden one with `/npc reveal`.")
    play.sealed = True
    play.update(throws=tuple(t for t in table.throws if t is not rolled))
    _show(play, replace(rolled, blind=False), private=False)


def _theirs(play: Play, roller: UserId, *, unseen: bool) -> bool:
    """Tell whether a roll is the caller's to reveal. A blind one is a GM's."""
    return play.is_gm if unseen else roller == play.actor


def _show(play: Play, rolled: Throw, private: bool) -> None:
    character = lookup.playing(play.table, rolled.player, play.channel)
    readers = () if rolled.blind else (play.actor,) if private else None
    play.report(DiceThrown(rolled, character), only=readers)
    if play.is_gm or not rolled.blind:
        play.events.append(Thrown(rolled, private))

"""Free rolls at a table, and revealing whatever was last rolled in private."""

from bot.rules.checks import moves
from bot.rules.checks.lifecycle import MAX_UNREVEALED
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.events import Thrown
from bot.rules.model.facts.checks import DiceThrown
from bot.rules.model.rolls import Throw
from bot.rules.model.values import RuleError, replace


def throw(play: Play, rolled: Throw, private: bool) -> None:
    """Log a free roll, and keep a private one so that it can be revealed."""
    if private:
        rolled = replace(rolled, id=play.new_id())
        stale = [old for old in play.table.throws if old.player == play.actor][: 1 - MAX_UNREVEALED]
        play.update(throws=(*(old for old in play.table.throws if old not in stale), rolled))
    _show(play, rolled, private)


def reveal(play: Play, key: int | None = None) -> None:
    """Show the table a private roll or a secret check: the one named, or the caller's latest."""
    table = play.table
    if key is None:
        mine = [t.id for t in table.throws if t.player == play.actor]
        mine += [c.id for c in table.checks.values() if c.caller == play.actor and (c.private or c.secret)]
        if not mine:
            raise RuleError("You have nothing to reveal. Roll with the private option first.")
        key = max(mine)
    if key in table.checks:
        moves.reveal(play, table.checks[key])
        return
    rolled = next((t for t in table.throws if t.id == key and t.player == play.actor), None)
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
    _show(play, rolled, private=False)


def _show(play: Play, rolled: Throw, private: bool) -> None:
    character = lookup.playing(play.table, play.actor, play.channel)
    play.report(DiceThrown(rolled, character), only=(play.actor,) if private else None)
    play.events.append(Thrown(rolled, private))

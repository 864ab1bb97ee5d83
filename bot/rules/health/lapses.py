"""Holding news of hidden NPCs and private rolls for the GM, as the bot can answer only whoever acted."""

from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.checks import Ask
from bot.rules.model.facts.checks import GoalReachedUnseen, RolledUnseen
from bot.rules.model.facts.health import Lapsed, LapsedUnseen
from bot.rules.model.rolls import Throw
from bot.rules.model.table import Lapse

MAX_LAPSES = 20
MAX_UNHEARD_ROLLS = 10


def announce(play: Play, character: Character, effect: str | None = None) -> None:
    """Say that an effect, or else the Delay, has run out on a character."""
    play.report(Lapsed(character, effect))
    keep_for_gm(play, character, Lapse(character.id, effect))


def keep_for_gm(play: Play, character: Character, lapse: Lapse) -> None:
    """Store what has happened to a hidden NPC on a player's move, for the GM's next private answer."""
    if character.hidden and not play.is_gm:
        _keep(play, lapse, MAX_LAPSES)


def keep_roll_for_gm(play: Play, key: int) -> None:
    """Have the GM told of a roll, or of a secret check that has reached its goal, with their next answer."""
    _keep(play, Lapse(0, roll=key), MAX_UNHEARD_ROLLS)


def _keep(play: Play, lapse: Lapse, most: int) -> None:
    """Store a piece of news. Rolls and hidden NPCs each have their own limit, and the oldest makes room."""
    lapses = [*play.table.lapses, lapse]
    for oldest in [each for each in lapses if bool(each.roll) == bool(lapse.roll)][:-most]:
        lapses.remove(oldest)
    play.update(lapses=tuple(lapses))


def hear(play: Play) -> None:
    """Tell a GM what happened to hidden NPCs on players' moves, and what players rolled in private."""
    play.require_gm("hear of hidden NPCs")
    rolls = play.table.checks | {throw.id: throw for throw in play.table.throws}
    for lapse in play.table.lapses:
        roll = rolls.get(lapse.roll)
        if isinstance(roll, Throw) or (roll and roll.private):
            play.report(RolledUnseen(roll))
        elif isinstance(roll, Ask) and roll.secret:
            play.report(GoalReachedUnseen(roll))
        if character := play.table.characters.get(lapse.character):
            play.report(LapsedUnseen(character, lapse.effect, lapse.tick))
    play.update(lapses=())

"""Free dice as the table keeps them, whether they came by command or from chat."""

from bot.formats.dice import Rolled
from bot.rules.model.character import Character
from bot.rules.model.rolls import Throw
from bot.rules.model.values import UserId


def throw_of(rolled: Rolled, text: str, player: UserId, character: Character | None) -> Throw:
    """Give a roll its title and its roller. `text` is what Roll again rolls."""
    title = f"{rolled.expression} · {rolled.label}" if rolled.label else rolled.expression
    whose = character.name if character and rolled.from_sheet else None
    return Throw(0, player, text.strip(), title, rolled.lines, rolled.verdict, whose)

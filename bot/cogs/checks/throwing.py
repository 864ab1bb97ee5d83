"""Free dice as the table keeps them, whether they came by command or from chat."""

from bot.formats.dice import Rolled, markup
from bot.rules.model.character import Character
from bot.rules.model.rolls import Throw
from bot.rules.model.values import UserId


def throw_of(
    rolled: Rolled, text: str, player: UserId, character: Character | None, *, spoiler: bool
) -> Throw:
    """Give a roll its title and its roller. `text` is what Roll again rolls."""
    title = f"{rolled.expression} · {rolled.label}" if rolled.label else rolled.expression
    whose = character.name if character and rolled.from_sheet else None
    again = markup.in_spoiler(text) if spoiler else text.strip()
    return Throw(
        0,
        player,
        again,
        title,
        rolled.lines,
        rolled.verdict,
        whose,
        spoiler=spoiler,
        bare_skills=rolled.bare_skills,
    )

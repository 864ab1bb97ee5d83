"""The skills and stats that a viewer can choose to roll."""

from collections import Counter

from bot.cards.common.option import Option
from bot.rules.checks import modifiers
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import STATS


def rollable(play: Play, who: Character | None) -> list[Option]:
    """List skills and stats with a character's rating, its own skills first and best first."""
    if who is None or (who.npc and not play.is_gm):
        known = lookup.known(play.table, play.viewer).values()
        custom = [name for c in known if play.is_gm or not c.npc for name in c.sheet.skills]
        return [Option(name, STATS.get(name, "")) for name in dict.fromkeys([*custom, *Sheet().rollable()])]
    names = sorted(
        who.sheet.rollable(), key=lambda name: (name not in who.sheet.skills, -who.sheet.rank(name))
    )
    return [Option(name, play.ruleset.rating(modifiers.rate(play.table, who, name))) for name in names]


def askable(play: Play) -> list[Option]:
    """List what the party can be asked for, with the skills that most of it has first."""
    party = lookup.party(play.table, play.channel)
    trained = Counter(skill for who in party for skill in who.sheet.skills)
    return [Option(name) for name in dict.fromkeys([*dict(trained.most_common()), *Sheet().rollable()])]


def best(play: Play, who: Character) -> list[Option]:
    """Give the two checks to offer on a character's own card."""
    return rollable(play, who)[:2]

"""The built-in encounter, which any table can start with no preparation."""

from bot.rules.campaign.readymade import sized_sheet
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.lineups import LineUp, Placement
from bot.rules.model.sheet import Profile, Weapon
from bot.rules.model.stats import MELEE
from bot.rules.rulesets.protocol import Ruleset

NAME = "Scrapyard Toll"
STORY = "Scavengers block the road, and want a toll."
FOE = "Scavenger"


def line_up(play: Play) -> LineUp:
    """Give two foes, or three against a party of three or more."""
    return (Placement(FOE, 3 if len(lookup.party(play.table, play.channel)) >= 3 else 2, together=True),)


def foe(ruleset: Ruleset) -> Profile:
    """Give their sheet, with ranks sized for a ruleset."""
    pipe = Weapon("Length of pipe", MELEE, gear=1)
    return Profile(sized_sheet(ruleset, (3, 2, 2, 2, 2, 1, 1, 2, 2), {MELEE: 2}, pipe), FOE)

"""Players' characters and their sheets."""

from bot.cogs.characters.forms import Forms
from bot.cogs.characters.making import Making
from bot.cogs.characters.pregens import Pregens
from bot.cogs.characters.roster import Roster
from bot.cogs.characters.sheets import Sheets


class Characters(Making, Sheets, Forms, Roster, Pregens):
    """`/character`. A group of commands belongs to one cog, so this joins its parts."""

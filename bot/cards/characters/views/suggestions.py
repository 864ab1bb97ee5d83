"""The names of NPCs and of what is on sheets that the caller may be offered, in menus and autocomplete."""

from bot.cards.common.option import Option
from bot.rules.campaign import stock
from bot.rules.combat import encounters
from bot.rules.engine.play import Play
from bot.rules.gear import counts, holdings
from bot.rules.model.character import Character


def conditional_traits(play: Play, roller: Character | None) -> list[Option]:
    """List the roller's traits that have a condition. A GM gets everyone else's after them."""
    bearers = [roller] if roller and (play.is_gm or not roller.npc) else []
    if play.is_gm:
        bearers += play.table.characters.values()
    traits = (trait for who in bearers for trait in who.sheet.other_traits)
    return [Option(trait.name) for trait in traits if trait.when and trait.in_force]


def countable(play: Play) -> list[Option]:
    """List the counters and items of the characters that the caller controls."""
    own = sorted(filter(play.controls, play.table.characters.values()), key=lambda who: who.npc)
    entries = (entry for who in own for entry in holdings.of(who.sheet))
    return [Option(entry.name) for entry in entries if counts.countable(entry)]


def saved_sheets(play: Play) -> list[Option]:
    return [Option(name, "(saved sheet)") for name in play.table.saved] if play.is_gm else []


def sheets_to_add(play: Play) -> list[Option]:
    """List the saved sheets, and then the stock ones."""
    names = stock.sheets(play) if play.is_gm else {}
    return [*saved_sheets(play), *(Option(name) for name in names if name not in play.table.saved)]


def hidden_combatants(play: Play, encounter: int) -> list[Option]:
    play.require_gm("reveal an NPC")
    combatants = map(play.find, encounters.current(play, encounter).combatants)
    return [Option(npc.name, id=npc.id) for npc in combatants if npc.hidden]

"""The words for what happens to characters and their sheets."""

from typing import assert_never

from bot.cards.characters import repairs
from bot.cards.characters.changes import described
from bot.cards.common.line import Line
from bot.rules.engine.play import Play
from bot.rules.model.events import SheetOrigin, SheetRead
from bot.rules.model.facts import characters as facts
from bot.rules.model.names import command, listed, mention

_ORIGINS = {
    SheetOrigin.REPLACED_OWN: "It replaces the sheet that you had.",
    SheetOrigin.UPDATED_OWN: "It updates the sheet that you had.",
    SheetOrigin.REPLACED_SAVED: f"It replaces the sheet that was saved. {command('undo')} brings that back.",
    SheetOrigin.BLANK: "No sheet was given: every stat is 0.",
}


def line(play: Play, fact: facts.CharacterFact) -> Line:
    """Put a fact into words."""
    match fact:
        case facts.CharacterMade(who):
            role = " as a companion" if who.companion else ""
            return Line(f"{play.caller} brings {who.name} to the table{role}.", silent=True)
        case facts.CharacterEdited(who, old_name, changes, announced):
            renamed = "" if who.name == old_name else f", now called {who.name}"
            what = f": {described(changes)}" if changes else ""
            return Line(f"{play.caller} edits {old_name}{renamed}{what}.", silent=not announced)
        case facts.CharacterChosen(who):
            return Line(f"{play.caller} now plays {who.name}.")
        case facts.FateSet(who, dead):
            return Line(f"{who.name} is {'dead' if dead else 'alive'}.")
        case facts.CharacterDeleted(deleted):
            verb = "is" if len(deleted) == 1 else "are"
            return Line(
                f"{listed(who.name for who in deleted)} {verb} deleted. {command('undo')} brings them back."
            )
        case facts.NameUpgraded(who):
            return Line(
                f"An update renamed a character to {who.name}, because party and npcs now always stand for "
                f"several characters. To choose another name, use {command('character edit')}."
            )
        case facts.PartRepaired(repair):
            return Line(repairs.described(play.table, repair))
        case facts.Bodiless(who):
            return Line(
                f"⚠️ {who.name} has no Body, so attacks cannot hurt them. "
                f"Give them STR, AGI and END, or Body, with {command('character edit')}."
            )
        case facts.NpcsAdded(npcs):
            return Line(f"Added {listed(npc.name for npc in npcs)}{', hidden' if npcs[0].hidden else ''}.")
        case facts.NpcsRevealed(npcs):
            return Line(f"{listed(npc.name for npc in npcs)} {'is' if len(npcs) == 1 else 'are'} revealed!")
        case facts.NpcRenumbered(who, old_name):
            return Line(f"Someone here is already called {old_name}, so this one is now {who.name}.")
        case facts.SheetSaved(name, replaced):
            return Line(f"The sheet {name} is {'replaced' if replaced else 'saved'}.", silent=True)
        case facts.NpcsRemoved(npcs):
            return Line(f"Removed from the table: {listed(npc.name for npc in npcs)}.")
        case facts.SavedSheetRemoved(name):
            return Line(f"The saved sheet {name} is removed. {command('undo')} brings it back.")
        case facts.SheetsSaved():
            return _saved(fact)
        case facts.PregensRemoved(names):
            return Line(f"No longer offered: {listed(names)}. {command('undo')} takes that back.")
        case facts.CharacterGiven(who):
            return Line(f"{play.caller} hands {who.name} to {mention(who.player or 0)}.")
    assert_never(fact)


def _saved(fact: facts.SheetsSaved) -> Line:
    """Word it for the log. An import answers with a card of its own, and a copy with this line."""
    lists = {f"Saved for {command('npc add')}": fact.npcs, "Pregens": fact.pregens, "Replaced": fact.replaced}
    return Line(" ".join(f"{what}: {listed(names)}." for what, names in lists.items() if names), silent=True)


def remarks(play: Play, read: SheetRead) -> tuple[str, ...]:
    """List all that the caller should know of a sheet that was just saved."""
    told = list(read.remarks)
    if read.origin:
        told.append(_ORIGINS[read.origin])
    if read.unhealed:
        told.append(
            f"The wounds to {listed(read.unhealed)} stay, as an edit never heals. Use {command('heal')}."
        )
    return (*told, *play.ruleset.unused(play.table.characters[read.character].sheet))

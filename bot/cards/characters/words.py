"""The words for what happens to characters and their sheets."""

from typing import assert_never

from bot.cards.characters.changes import described
from bot.cards.common import sentences
from bot.cards.common.registry import Line
from bot.rules.engine.play import Play
from bot.rules.model.abilities import Ability
from bot.rules.model.events import SheetOrigin, SheetRead
from bot.rules.model.facts import characters as character_facts
from bot.rules.model.facts import gear as gear_facts
from bot.rules.model.names import channel_mention, command, counted, listed, mention, shorten
from bot.rules.model.repairs import PartKind, Repair
from bot.rules.model.rolls import signed
from bot.rules.model.sheet import Tweak, Weapon
from bot.rules.model.stats import spelled_out
from bot.rules.model.table import Table
from bot.rules.model.traits import Trait

_ORIGINS = {
    SheetOrigin.REPLACED_OWN: "It replaces the sheet that you had.",
    SheetOrigin.UPDATED_OWN: "It updates the sheet that you had.",
    SheetOrigin.REPLACED_SAVED: f"It replaces the sheet that was saved. {command('undo')} brings that back.",
    SheetOrigin.BLANK: "No sheet was given: every stat is 0.",
}

_MOST_NAMES = 20
_MOST_CHARACTERS = 1500
_SET_ASIDE: dict[PartKind, tuple[str, str]] = {
    "characters": ("A character's sheet", f"{command('character list')} shows who is left."),
    "saved": ("A saved NPC sheet", f"Save it again with {command('npc save')}."),
    "pregens": ("A ready-made character", "Bring it to the table again."),
    "prepared": ("A prepared encounter", f"Make it again with {command('encounter prepare')}."),
    "encounters": ("An open encounter", f"Open it again with {command('encounter start')}."),
    "checks": ("The record of a roll", "If it was still open, ask for it again."),
    "staged": ("An import that waited for your answer", "Upload its file again."),
}
"""What to call a lost part, and what the GM can do about it."""


def character_line(play: Play, fact: character_facts.CharacterFact) -> Line:
    match fact:
        case character_facts.CharacterMade(who):
            role = " as a companion" if who.companion else ""
            return Line(f"{play.caller} brings {who.name} to the table{role}.", silent=True)
        case character_facts.CharacterPutBack(who):
            return Line(f"{play.caller} puts {who.name} back.", silent=True)
        case character_facts.CharacterEdited(who, old_name, changes, announced):
            renamed = "" if who.name == old_name else f", now called {who.name}"
            what = f": {described(changes, play.ruleset)}" if changes else ""
            return Line(f"{play.caller} edits {old_name}{renamed}{what}.", silent=not announced)
        case character_facts.CharacterChosen(who):
            return Line(f"{play.caller} now plays {who.name}.")
        case character_facts.FateSet(who, dead):
            return Line(f"{who.name} is {'dead' if dead else 'alive'}.")
        case character_facts.CharacterDeleted(deleted):
            verb = "is" if len(deleted) == 1 else "are"
            return Line(
                f"{listed(who.name for who in deleted)} {verb} deleted. {command('undo')} brings them back."
            )
        case character_facts.NameUpgraded(who):
            return Line(
                f"An update renamed a character to {who.name}, because party and npcs now always stand for "
                f"several characters. To choose another name, use {command('character edit')}."
            )
        case character_facts.PartRepaired(repair):
            return Line(_repaired(play.table, repair))
        case character_facts.Bodiless(who):
            return Line(
                f"⚠️ {who.name} has no Body, so attacks cannot hurt them. "
                f"Give them STR, AGI and END, or Body, with {command('character edit')}."
            )
        case character_facts.NpcsAdded(npcs):
            return Line(f"Added {listed(npc.name for npc in npcs)}{', hidden' if npcs[0].hidden else ''}.")
        case character_facts.NpcsRevealed(npcs):
            return Line(f"{listed(npc.name for npc in npcs)} {'is' if len(npcs) == 1 else 'are'} revealed!")
        case character_facts.NpcRenumbered(who, old_name):
            return Line(f"Someone here is already called {old_name}, so this one is now {who.name}.")
        case character_facts.SheetSaved(name, replaced):
            return Line(f"The sheet {name} is {'replaced' if replaced else 'saved'}.", silent=True)
        case character_facts.NpcsRemoved(npcs):
            return Line(f"Removed from the table: {listed(npc.name for npc in npcs)}.")
        case character_facts.SavedSheetRemoved(name):
            return Line(f"The saved sheet {name} is removed. {command('undo')} brings it back.")
        case character_facts.SheetsSaved():
            return _saved(fact)
        case character_facts.PregensRemoved(names):
            return Line(f"No longer offered: {listed(names)}. {command('undo')} takes that back.")
        case character_facts.CharacterGiven(who):
            return Line(f"{play.caller} hands {who.name} to {mention(who.player or 0)}.")
    assert_never(fact)


def _saved(fact: character_facts.SheetsSaved) -> Line:
    """List saved sheets, for the log. It is not posted, since an import answers with a card of its own."""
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


def gear_line(play: Play, fact: gear_facts.GearFact) -> Line:
    match fact:
        case gear_facts.Counted(who, entry, was, amount):
            full = ", its maximum" if was + amount != entry.count else ""
            return Line(f"{who.name}'s {entry.name}: {was:,} → {_count(entry)}{full}.")
        case gear_facts.Refilled(who, traits):
            counts = listed(f"{trait.name} {_count(trait)}" for trait in traits)
            return Line(f"{who.name} is back to {counts}.", silent=who.npc)
        case gear_facts.Given(giver, taker, entry, count):
            what = entry.name if count is None else sentences.some(count, entry.name)
            stowed = (
                f" It is stowed, until {command('item equip')}." if entry.stowed and not taker.npc else ""
            )
            if giver is None:
                return Line(f"{taker.name} gets {what}.")
            return Line(f"{giver.name} gives {what} to {taker.name}.{stowed}")
        case gear_facts.KeptApart(who, name, new_name):
            return Line(
                f"{who.name} has a different {name} already, so the new one is listed as “{new_name}”."
            )
        case gear_facts.Equipped(who, entry):
            readies = "draws" if isinstance(entry, Weapon) else "equips"
            verb = "stows" if entry.stowed else readies
            return Line(f"{who.name} {verb} {entry.name}.")
        case gear_facts.Reloaded(who, weapon, spares):
            plain = f"{who.name} reloads {weapon.name}"
            exact = f"{plain}: {counted(weapon.ammo or 0, 'shot')}."
            if spares is not None:
                exact += f" {weapon.supply}: {spares:,} left."
            return Line(f"{plain}." if who.npc else exact, exact)
        case gear_facts.Stashed(giver, name, count):
            what = sentences.some(count, name)
            return Line(f"{giver.name} puts {what} in the stash." if giver else f"The stash gets {what}.")
        case gear_facts.Unstashed(taker, name, count, is_stowed):
            what = sentences.some(count, name)
            if taker is None:
                return Line(f"{play.caller} spends {what} from the stash.")
            stowed = " It is stowed until it is equipped." if is_stowed else ""
            return Line(f"{taker.name} gets {what} from the stash.{stowed}")
        case gear_facts.Looted(things):
            names = (f"{name} × {count:,}" for name, count in things)
            return Line(f"Loot goes to the stash: {listed(names, most=_MOST_NAMES)}.")
        case gear_facts.Split(name, total, ways, stashed):
            each, rest = divmod(total, ways)
            over = f", with {rest:,} left over{' in the stash' if stashed else ''}" if rest else ""
            return Line(f"{total:,} {name} split among {ways} is {each:,} each{over}.")
        case gear_facts.Dropped(names, parts, tweaks):
            told = [f"Dropped from the sheet: {listed(names, most=_MOST_NAMES)}."] if names else []
            told += [f"Dropped from {each.name}: {listed(_parts(each))}." for each in parts]
            told += [f"Dropped from {spelled_out(name)}: {_tweak(each)}." for name, each in tweaks.items()]
            return Line(shorten(" ".join(told), _MOST_CHARACTERS))
    assert_never(fact)


def _tweak(tweak: Tweak) -> str:
    return (
        f"its fixed value of {tweak.amount}" if tweak.fixed else f"its adjustment of {signed(tweak.amount)}"
    )


def _parts(entry: Weapon | Trait | Ability) -> list[str]:
    """Name each property of a weapon, trait or ability that differs from the default."""
    parts: list[object]
    if isinstance(entry, Trait):
        parts = [
            entry.modifiers and sentences.modifiers(entry.modifiers),
            entry.when and f"when {entry.when}",
            entry.maximum and f"its maximum of {entry.maximum:,}",
            entry.per and f"its refill per {entry.per}",
            entry.use and "its use",
        ]
    elif isinstance(entry, Weapon):
        parts = [
            entry.damage_dice != 1 and f"{entry.damage_dice}d6 damage",
            entry.damage_bonus and f"{entry.damage_bonus:+} damage",
            entry.gear and f"{entry.gear:+} gear dice",
            entry.ranges != (0, 0, 0) and "its ranges",
            entry.hit and f"{entry.hit:+} to hit",
            entry.ammo and counted(entry.ammo, "shot"),
            entry.count is not None and f"its count of {entry.count:,}",
            entry.supply and f"reloading with {entry.supply}",
            entry.area and "hitting several targets",
            entry.critical and f"{entry.critical} on a critical hit",
        ]
    else:
        parts = [
            entry.costs and "its cost",
            entry.roll and "its roll",
            entry.versus and f"being rolled against {sentences.full_name(entry.versus)}",
            entry.damages and f"its damage to {entry.damages}",
            entry.heals and f"its healing of {entry.heals}",
            entry.amount and "its amount",
            entry.gives and f"the effect {entry.gives.name}",
            entry.resist and f"the save with {sentences.full_name(entry.resist)}",
        ]
    return [str(part) for part in (*parts, entry.text and "its text") if part]


def _count(entry: Trait | Weapon) -> str:
    most = entry.maximum if isinstance(entry, Trait) else None
    return f"{entry.count:,}" if most is None else f"{entry.count:,}/{most:,}"


def _repaired(table: Table, repair: Repair) -> str:
    """Tell a GM what part of their game was damaged, and whether it could be recovered."""
    if repair.key is not None:
        return (
            f"🔧 {_repaired_part(table, repair)} was damaged in the bot's database. "
            "It is back from the undo history, but may lack its latest change, so check it."
        )
    name, advice = _SET_ASIDE[repair.kind]
    if repair.player:
        name = f"The sheet of the character that {mention(repair.player)} was playing"
        advice = f"They can make it again with {command('character new')}."
    return (
        f"⚠️ {name} was damaged in the bot's database, and is set aside, as there was no sound copy. {advice} "
        f"The bot's host can also restore this table from a backup. Its id is {table.id}."
    )


def _repaired_part(table: Table, repair: Repair) -> str:
    match repair.kind, repair.key:
        case "characters", int(key) if key in table.characters:
            return f"{table.characters[key].name}'s sheet"
        case "saved", name:
            return f"The saved sheet {name}"
        case "pregens", name:
            return f"The ready-made character {name}"
        case "prepared", name:
            return f"The prepared encounter {name}"
        case "encounters", int(channel):
            return f"The encounter in {channel_mention(channel)}"
    return _SET_ASIDE[repair.kind][0]

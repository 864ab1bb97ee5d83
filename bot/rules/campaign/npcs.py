"""The GM's characters: saved sheets, numbered copies, hiding and revealing."""

from bot.rules.campaign import characters, fit
from bot.rules.combat import joining
from bot.rules.engine import lookup, targets
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.model.character import TURNLESS, Character, Side
from bot.rules.model.events import Groupable, SheetKept, SheetOrigin, SheetRead
from bot.rules.model.facts.characters import NpcsAdded, NpcsRemoved, NpcsRevealed, SavedSheetRemoved
from bot.rules.model.lineups import Placement
from bot.rules.model.names import checked, find, fold, matches, nearest
from bot.rules.model.sheet import Kind, Profile, Sheet
from bot.rules.model.table import MAX_SAVED_SHEETS
from bot.rules.model.values import RuleError, replace


def add(
    play: Play,
    name: str,
    profile: Profile | None = None,
    count: int = 1,
    kind: Kind | None = None,
    hidden: bool = False,
    initiative: int | None = None,
    together: bool = False,
    side: Side = "npcs",
    position: int = 0,
) -> list[Character]:
    """Add NPCs to the table and to any open encounter. A sheet is saved under the name, for next time."""
    play.require_gm("add an NPC")
    name = checked(name)
    fighting = play.channel in play.table.encounters
    if initiative is not None and not fighting:
        raise RuleError(
            "No encounter is open here, so there is no initiative. Leave it out, or use `/encounter start`."
        )
    if (
        profile is None
        and count == 1
        and kind is None
        and side == "npcs"
        and fighting
        and (waiting := _idle(play, name, hidden))
    ):
        joining.enter(play, [waiting], initiative)
        return [waiting]
    return make(
        play,
        *_sheet(play, name, profile, kind),
        Placement(name, count, together, hidden, position, initiative, side),
    )


def make(
    play: Play, name: str, profile: Profile, origin: SheetOrigin | None, placement: Placement
) -> list[Character]:
    """Make fresh NPCs from a profile, numbered if need be, and bring them into any open encounter."""
    count, hidden = placement.count, placement.hidden
    characters.require_room(play, count)
    group = play.new_id() if placement.together and count > 1 and profile.kind not in TURNLESS else None
    taken, added = lookup.taken_names(play.table, hidden=hidden), []
    for copy in range(count):
        plain = count == 1 and fold(name) not in taken
        own = name if plain else lookup.numbered(name, taken, copy + (2 if fold(name) in taken else 1))
        taken.add(fold(own))
        added.append(
            replace(
                characters.built(play, own, profile),
                hidden=hidden,
                group=group,
                ally=placement.side == "players",
            )
        )
    play.update(characters=play.table.characters | {npc.id: npc for npc in added})
    play.report(NpcsAdded(tuple(added)))
    characters.show_sheet(play, SheetRead(added[0].id, profile.remarks, origin))
    if play.channel in play.table.encounters:
        joining.enter(play, added, placement.initiative)
        for npc in added if placement.position else ():
            play.update_combatant(npc.id, position=placement.position)
    if count > 1 and group is None and added[0].takes_turns:
        play.events.append(Groupable(added[0].id, added[-1].id))
    return added


def reveal(play: Play, name: Ref) -> None:
    """Show the table a hidden NPC, or all the numbered ones of a name."""
    play.require_gm("reveal an NPC")
    hidden = {c.name: c for c in play.table.characters.values() if c.hidden}
    key = fold(name) if isinstance(name, str) else None
    group = [c for c in hidden.values() if key in (fold(c.name), _family(c.name))]
    exact = [c for c in group if fold(c.name) == key]
    shown = []
    for npc in exact or group or [play.find(name)]:
        if not npc.hidden:
            raise RuleError(f"{npc.name} is not hidden. `/npc list` shows who is.")
        taken = lookup.taken_names(play.table, hidden=False)
        own = npc.name
        if fold(own) in taken:
            own = lookup.numbered(targets.family(own), lookup.taken_names(play.table, hidden=True), 2)
        shown.append(play.put(replace(npc, hidden=False, name=own)))
    for encounter in play.table.encounters.values():
        if turn := encounter.turn:  # A group's turn goes by a member whom the table can see.
            first, *others = sorted(turn.members, key=lambda key: play.table.characters[key].hidden)
            play.at(encounter.channel).update_encounter(
                turn=replace(turn, character=first, others=tuple(others))
            )
    play.sealed = True
    play.report(NpcsRevealed(tuple(shown)))


def remove(play: Play, name: str) -> None:
    """Remove one NPC; or, by a saved sheet's name, its numbered copies, or with none left the sheet."""
    play.require_gm("remove an NPC")
    npcs = [c for c in play.table.characters.values() if c.npc]
    saved = next((key for key in play.table.saved if fold(key) == fold(name)), None)
    if saved and all(fold(npc.name) != fold(name) for npc in npcs):
        leaving = [npc for npc in npcs if _family(npc.name) == fold(saved)]
        if leaving:
            play.events.append(SheetKept(saved))
        else:
            remove_sheet(play, saved)
    else:
        leaving = [play.find(name)]
        if not leaving[0].npc:
            raise RuleError(f"{leaving[0].name} is a player's character. Use `/character delete`.")
    for group in ([c for c in leaving if c.hidden], [c for c in leaving if not c.hidden]):
        if group:
            play.report(NpcsRemoved(tuple(group)))
    acting = {key for e in play.table.encounters.values() if e.turn for key in e.turn.members}
    for npc in sorted(leaving, key=lambda npc: npc.id in acting):
        characters.discard(play, npc)


def remove_sheet(play: Play, name: str) -> None:
    """Remove a saved sheet, and none of the NPCs who were made from it."""
    play.require_gm("remove a saved sheet")
    if name not in play.table.saved:
        raise RuleError(f"No sheet is saved as {name} now. `/npc list` shows those that are.")
    play.update(saved={key: profile for key, profile in play.table.saved.items() if key != name})
    play.report(SavedSheetRemoved(name))


def idle(play: Play) -> list[Character]:
    """List the NPCs who could be brought into this channel's encounter."""
    here = play.encounter.combatants
    return [c for c in play.table.characters.values() if c.npc and c.id not in here and play.table.up(c)]


def bring_in(play: Play, refs: list[Ref]) -> None:
    """Bring NPCs who are at the table into the encounter, each at its highest initiative."""
    play.require_gm("bring NPCs in")
    for ref in refs:
        joining.join(play, character=ref)


def _idle(play: Play, name: str, hidden: bool) -> Character | None:
    busy = {key for encounter in play.table.encounters.values() for key in encounter.combatants}
    free = (c for c in idle(play) if c.id not in busy)
    return next((c for c in free if fold(c.name) == fold(name) and (c.hidden or not hidden)), None)


def _family(name: str) -> str:
    return fold(targets.family(name))


def _sheet(
    play: Play, name: str, profile: Profile | None, kind: Kind | None
) -> tuple[str, Profile, SheetOrigin | None]:
    """Save a given sheet, or find the saved one. An NPC with neither has a blank sheet."""
    saved = play.table.saved
    if profile is not None:
        fit.require_stats_fit(play, profile.sheet)
        profile = replace(profile, name=name, kind=kind or profile.kind)
        rest = {key: old for key, old in saved.items() if fold(key) != fold(name)}
        if len(rest) >= MAX_SAVED_SHEETS:
            raise RuleError(f"This table has {MAX_SAVED_SHEETS} saved sheets. Make room with `/npc remove`.")
        play.update(saved=rest | {name: replace(profile, remarks=())})
        if any(fold(key) == fold(name) and old.sheet != profile.sheet for key, old in saved.items()):
            return name, profile, SheetOrigin.REPLACED_SAVED
        return name, profile, None
    if matches(name, saved):
        found = find(name, {key: key for key in saved}, "saved sheet")
        return found, replace(saved[found], kind=kind or saved[found].kind), None
    guess = nearest(name, saved, cutoff=80)
    if guess:
        raise RuleError(
            f"No sheet is saved as {name}. Did you mean {guess}? For a new NPC, give the sheet option."
        )
    return name, Profile(Sheet(), kind=kind), SheetOrigin.BLANK

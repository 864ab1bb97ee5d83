"""The GM's characters: saved sheets, numbered copies, hiding and revealing."""

from collections.abc import Sequence

from bot.rules.campaign import characters, fit, seclusion, stock
from bot.rules.combat import encounters, joining, movement
from bot.rules.engine import lookup, targets
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.model.character import TURNLESS, Character, Side
from bot.rules.model.events import Groupable, SheetKept, SheetOrigin, SheetRead
from bot.rules.model.facts.characters import (
    NpcRenumbered,
    NpcsAdded,
    NpcsRemoved,
    NpcsRevealed,
    SavedSheetRemoved,
    SheetSaved,
)
from bot.rules.model.lineups import Placement
from bot.rules.model.names import (
    character_name,
    command,
    find,
    fold,
    listed,
    matches,
    nearest,
    one_letter_off,
    quote,
    unnumbered,
)
from bot.rules.model.sheet import Kind, Profile, Sheet
from bot.rules.model.table import MAX_SAVED_SHEETS
from bot.rules.model.values import ChannelId, RuleError, replace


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
    """Add NPCs to the table and to any open encounter, and return them.

    A `profile` is also saved under the name, for next time. Without one, the saved or stock sheet of that
    name is used, or a blank one.

    A plain `/npc add` during an encounter brings in an idle NPC of that name, if any.
    """
    play.require_gm("add an NPC")
    name = character_name(name)
    fighting = play.channel in play.table.encounters
    if initiative is not None and not fighting:
        raise RuleError(
            "No encounter is open here, so there is no initiative. "
            f"Leave it out, or use {command('encounter start')}."
        )
    origin = None
    if profile is None:
        name = _npc_meant(play, name)
    else:
        profile = replace(profile, kind=kind or profile.kind)
        name, origin = _save_beside_npcs(play, name, profile)
    placement = Placement(name, count, together, hidden, position, initiative, side)
    joins_a_group = _group_to_join(play, name, placement) is not None
    plain = profile is None and count == 1 and kind is None and side == "npcs" and not joins_a_group
    if plain and fighting and (namesake := _idle(play, name, hidden)):
        joining.enter(play, [namesake], initiative)
        return [namesake]
    if profile is None:
        name, profile, origin = _saved_or_blank(play, name, kind)
        (placement,) = ask_about_hidden_names(play, [replace(placement, sheet=name)])
    return make(play, name, profile, origin, placement, joins=_group_to_join(play, name, placement))


def add_from(play: Play, placement: Placement, called: str = "") -> list[Character]:
    """Add NPCs from exactly this saved or stock sheet, under its name unless they are `called` another.

    In an encounter, `placement.sheet` may instead name some of those who are `waiting`, who join as they are.
    """
    play.require_gm("add an NPC")
    if play.channel in play.table.encounters and (picked := _waiting_meant(play, placement, called)):
        joining.enter(play, picked, placement.initiative)
        if placement.position:
            for npc in picked:
                movement.put_at(play, npc, placement.position)
        return picked
    profile = sheet_named(play, placement.sheet)
    name = character_name(called or placement.sheet)
    (placement,) = ask_about_hidden_names(play, [replace(placement, sheet=name)])
    added = make(play, name, profile, None, placement, joins=_group_to_join(play, name, placement))
    # The GM chose the sheet and the grouping, so neither is shown or offered.
    play.events[:] = [event for event in play.events if not isinstance(event, SheetRead | Groupable)]
    return added


def waiting(play: Play) -> dict[str, list[Character]]:
    """Map names to the NPCs who could join an encounter: each one's own, and such as `Every Guard`."""
    play.require_gm("see every NPC")
    free = _in_no_encounter(play)
    ids = {npc.id for npc in free}
    singly = {name: [npc] for name, npc in lookup.known(play.table, play.viewer).items() if npc.id in ids}
    return lookup.families(play.table, free, play.channel) | singly


def ask_about_hidden_names(play: Play, placements: Sequence[Placement]) -> Sequence[Placement]:
    """Ask the GM before new NPCs show a name that only hidden ones have. Give the placements as answered."""
    hidden: set[str] = set()
    in_sight: set[str] = set()
    for who in play.table.characters.values():
        if who.hidden:
            hidden.update(lookup.names_of(who))
        elif lookup.known_at(play.table, who, play.channel):
            in_sight.update(lookup.names_of(who))
    secret = hidden - in_sight
    telling = [each for each in placements if not each.hidden and fold(unnumbered(each.sheet)) in secret]
    if not telling:
        return placements
    names = listed(dict.fromkeys(unnumbered(each.sheet) for each in telling), most=3)
    question = f"So far, every {names} is hidden. New ones in plain sight would show the players that name."
    hide = play.choose(question, {"Hide them too": True, "Show the name": False})
    return [replace(each, hidden=hide) if each in telling else each for each in placements]


def sheet_named(play: Play, name: str) -> Profile:
    """Give the saved or stock sheet of exactly this name."""
    if profile := stock.sheets(play).get(name):
        return profile
    raise RuleError(f"No sheet is saved as {quote(name)} now. Pick another.")


def save(play: Play, name: str, profile: Profile) -> str:
    """Save a sheet for `/npc add` and for line-ups, and make no NPC. Give the name that it is saved under."""
    play.require_gm("save a sheet")
    name = _sheet_meant(play, character_name(name))
    fit.require_stats_fit(play, profile.sheet)
    differing = _saved_differently(play, name, profile)
    if differing:
        play.confirm(f"A different sheet is saved as {differing}. Replace it?", "Replace it", risky=True)
    _keep(play, name, profile)
    play.report(SheetSaved(name, replaced=differing is not None))
    return name


def make(
    play: Play,
    name: str,
    profile: Profile,
    origin: SheetOrigin | None,
    placement: Placement,
    *,
    numbered: bool = False,
    joins: int | None = None,
) -> list[Character]:
    """Make new NPCs from a profile, and bring them into any open encounter.

    A single NPC gets a number only if its name is taken, or with `numbered`. `joins` is a group to put them
    in.
    """
    characters.require_room(play, placement.count)
    several = placement.count > 1
    group = None
    if profile.kind not in TURNLESS:
        group = joins or (play.new_id() if placement.together and several else None)
    added = [
        replace(
            characters.built(play, own, profile),
            hidden=placement.hidden,
            group=group,
            ally=placement.side == "players",
            known_in=seclusion.private_place(play),
        )
        for own in _names(play, name, placement, numbered=numbered or several or group is not None)
    ]
    play.update(characters=play.table.characters | {npc.id: npc for npc in added})
    play.report(NpcsAdded(tuple(added)))
    characters.show_sheet(play, SheetRead(added[0].id, profile.remarks, origin))
    if play.channel in play.table.encounters:
        joining.enter(play, added, placement.initiative)
        if placement.position:
            for npc in added:
                play.update_combatant(npc.id, position=placement.position)
    if several and group is None and added[0].takes_turns:
        play.events.append(Groupable(added[0].id, added[-1].id))
    return added


def reveal(play: Play, name: Ref | list[int]) -> None:
    """Show this channel a list of NPCs who are hidden, or who were known only in a private place."""
    play.require_gm("reveal an NPC")

    def concealed(who: Character) -> bool:
        return lookup.concealed(play.table, who, play.channel)

    shown = []
    for npc in targets.find(play, name, with_dead=True, prefer=concealed):
        if not concealed(npc):
            raise RuleError(f"{npc.name} is not hidden. {command('npc list')} shows who is.")
        revealed = seclusion.show(play, npc, _places_after_reveal(play, npc))
        if revealed.name != npc.name:
            play.report(NpcRenumbered(revealed, npc.name), only=())
        shown.append(revealed)
    for encounter in play.table.encounters.values():
        if turn := encounter.turn:
            encounters.set_members(play.at(encounter.channel), turn, turn.members)
    play.sealed = True
    play.report(NpcsRevealed(tuple(shown)))


def remove(play: Play, name: str) -> None:
    """Remove a list of NPCs; or a saved sheet, by its name, once it has no copies."""
    play.require_gm("remove an NPC")
    if sheet := _unused_sheet(play, name):
        question = f"There is no NPC called {quote(name)}. Remove the saved sheet {sheet}?"
        play.confirm(question, "Remove the sheet", risky=True)
        remove_sheet(play, sheet)
        return
    leaving = remove_all(play, name)
    saved = _saved_as(play, name)
    by_own_name = any(fold(npc.name) == fold(name) for npc in leaving)
    if saved and not by_own_name and not _has_copies(play, saved):
        play.events.append(SheetKept(saved))


def remove_all(play: Play, names: str | list[int]) -> list[Character]:
    """Remove a list of NPCs, and give them. Their saved sheets stay."""
    play.require_gm("remove an NPC")
    leaving = targets.find(play, names, with_dead=True, prefer=lambda who: who.npc)
    for who in leaving:
        if not who.npc:
            raise RuleError(f"{who.name} is a player's character. Use {command('character delete')}.")
    seclusion.report_apart(play, leaving, NpcsRemoved)
    characters.discard_all(play, leaving)
    return leaving


def remove_sheet(play: Play, name: str) -> None:
    """Remove a saved sheet, and none of the NPCs who were made from it."""
    play.require_gm("remove a saved sheet")
    if name not in play.table.saved:
        raise RuleError(f"No sheet is saved as {name} now. {command('npc list')} shows those that are.")
    play.update(saved={key: profile for key, profile in play.table.saved.items() if key != name})
    play.report(SavedSheetRemoved(name))


def idle(play: Play) -> list[Character]:
    """List the NPCs who could be brought into this channel's encounter."""
    here = play.encounter.combatants
    return [c for c in play.table.characters.values() if c.npc and c.id not in here and play.table.up(c)]


def bring_in(play: Play, refs: Sequence[Ref]) -> None:
    """Bring NPCs who are at the table into the encounter, each at its highest initiative."""
    play.require_gm("bring NPCs in")
    for ref in refs:
        joining.join(play, character=ref)


def _idle(play: Play, name: str, hidden: bool) -> Character | None:
    """Give the NPC of this name who is in no encounter, if there is one."""
    named = (c for c in _in_no_encounter(play) if fold(c.name) == fold(name) and (c.hidden or not hidden))
    return next(iter(lookup.closest(play.table, named, play.channel)), None)


def _waiting_meant(play: Play, placement: Placement, called: str) -> list[Character]:
    """Give the waiting NPCs that a placement names, or none if it asks for new ones from a sheet."""
    name = placement.sheet
    picked = waiting(play).get(name)
    if picked is None:
        return []
    has_sheet = name in stock.sheets(play)
    if placement.count > 1 or called:
        if has_sheet:
            return []
        raise RuleError(
            f"{name} is at the table already, and no sheet has that name. "
            "Leave the number at 1 and the name empty, or pick a sheet to make new NPCs."
        )
    if placement.hidden and not all(npc.hidden for npc in picked):
        mismatch = "is not hidden"
    elif placement.side == "players" and not all(npc.ally for npc in picked):
        mismatch = "is not on the party's side"
    elif placement.side == "npcs" and has_sheet and any(npc.ally for npc in picked):
        mismatch = "is on the party's side"
    else:
        return picked
    answers = {"Join unchanged": picked}
    if has_sheet:
        answers["Make a new one"] = []
    return play.choose(f"{name} is at the table already, and {mismatch}.", answers)


def _in_no_encounter(play: Play) -> list[Character]:
    """List the NPCs who could still fight, and are in none of the table's encounters."""
    busy = play.table.in_encounters()
    return [c for c in play.table.characters.values() if c.npc and c.id not in busy and play.table.up(c)]


def _names(play: Play, name: str, placement: Placement, *, numbered: bool) -> list[str]:
    """Name new NPCs with the lowest free numbers. A single one keeps the bare name if nobody shares it."""
    taken = lookup.taken_names(play.table, play.channel, hidden=placement.hidden)
    if not numbered and fold(name) not in taken and fold(name) not in map(unnumbered, taken):
        return [name]
    first = 2 if fold(name) in taken else 1
    names = []
    for copy in range(placement.count):
        names.append(lookup.numbered(name, taken, first + copy))
        taken.add(fold(names[-1]))
    return names


def _group_to_join(play: Play, name: str, placement: Placement) -> int | None:
    """Give the newest group of this name here, unless the newcomers are to be placed apart from it."""
    if placement.initiative is not None or (placement.together and placement.count > 1):
        return None
    table = play.table
    if encounter := table.encounters.get(play.channel):
        here = [table.characters[key] for key in encounter.combatants]
    else:
        here = [c for c in _in_no_encounter(play) if c.known_in == seclusion.private_place(play)]
    alike = (c for c in here if c.side == placement.side and c.hidden == placement.hidden)
    return max((c.group for c in alike if c.group and fold(c.family) == fold(name)), default=None)


def _places_after_reveal(play: Play, npc: Character) -> tuple[ChannelId, ...]:
    """Keep an NPC that first shows itself in a private place there, unless it is in a fight elsewhere."""
    elsewhere = (e for e in play.table.encounters.values() if e.channel != play.channel)
    if npc.known_in or any(npc.id in encounter.combatants for encounter in elsewhere):
        return seclusion.places_with_here(play, npc)
    return seclusion.private_place(play)


def _npc_meant(play: Play, name: str) -> str:
    """Give the saved sheet or the NPC that a name stands for, or the name itself if it is for a new one."""
    saved = play.table.saved
    in_play = {c.family: None for c in play.table.characters.values() if c.npc}
    if _has_copies(play, name):
        return name
    if matches(name, saved):
        return find(name, {key: key for key in saved}, "saved sheet")
    if fold(name) in map(fold, stock.sheets(play)):
        return name
    guess = nearest(name, saved, cutoff=80) or one_letter_off(name, in_play | stock.sheets(play))
    if guess is None:
        return name
    question = f"No sheet is saved as {name}. Did you mean {guess}? A new NPC would have a blank sheet."
    return play.choose(question, {guess: guess, f"New NPC {name}": name})


def _sheet_meant(play: Play, name: str) -> str:
    """Return the name to save a sheet under, after asking if it looks like a typo for a saved one."""
    guess = None if _saved_as(play, name) else one_letter_off(name, play.table.saved)
    if guess is None:
        return name
    question = f"No sheet is saved as {name}. Did you mean {guess}?"
    return play.choose(question, {guess: guess, f"New sheet {name}": name})


def _unused_sheet(play: Play, name: str) -> str | None:
    """Give the saved sheet of this name or nearly so, if no NPC has the name too."""
    if saved := _saved_as(play, name):
        return None if _has_copies(play, saved) else saved
    guess = one_letter_off(name, play.table.saved)
    if guess and not matches(name, lookup.known(play.table, play.viewer)) and not _has_copies(play, guess):
        return guess
    return None


def _has_copies(play: Play, name: str) -> bool:
    return any(c.npc and fold(name) in lookup.names_of(c) for c in play.table.characters.values())


def _saved_as(play: Play, name: str) -> str | None:
    return next((key for key in play.table.saved if fold(key) == fold(name)), None)


def _saved_differently(play: Play, name: str, profile: Profile) -> str | None:
    """Give the name of the saved sheet that saving this one would change."""
    saved = _saved_as(play, name)
    return saved if saved and play.table.saved[saved].differs_from(profile) else None


def _save_beside_npcs(play: Play, name: str, profile: Profile) -> tuple[str, SheetOrigin | None]:
    """Save the sheet that new NPCs come with. If another has its name, the GM says which stays saved."""
    name = _sheet_meant(play, name)
    fit.require_stats_fit(play, profile.sheet)
    differing = _saved_differently(play, name, profile)
    if differing is None:
        _keep(play, name, profile)
        return name, None
    question = (
        f"A different sheet is saved as {differing}. Replace it? "
        "Either way, whoever you are adding gets the sheet that you typed."
    )
    if play.choose(question, {"Replace it": True, "Keep the saved one": False}, risky=True):
        _keep(play, name, profile)
        return name, SheetOrigin.REPLACED_SAVED
    return name, None


def _keep(play: Play, name: str, profile: Profile) -> None:
    rest = {key: old for key, old in play.table.saved.items() if fold(key) != fold(name)}
    if len(rest) >= MAX_SAVED_SHEETS:
        raise RuleError(
            f"This table has {MAX_SAVED_SHEETS} saved sheets. Make room with {command('npc remove')}."
        )
    play.update(saved=rest | {name: replace(profile, name=name, remarks=())})


def _saved_or_blank(play: Play, name: str, kind: Kind | None) -> tuple[str, Profile, SheetOrigin | None]:
    """Give the saved or stock sheet of a name, with that name as it is spelled. With none, it is blank."""
    for spelled, profile in stock.sheets(play).items():
        if fold(spelled) == fold(name):
            return spelled, replace(profile, kind=kind or profile.kind), None
    return name, Profile(Sheet(), kind=kind), SheetOrigin.BLANK

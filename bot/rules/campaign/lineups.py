"""Prepared encounters: saving a line-up, and opening an encounter with it."""

from collections import Counter

from bot.rules.campaign import characters, npcs, skirmish, stock
from bot.rules.combat import encounters
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.encounter import MAX_COMBATANTS
from bot.rules.model.events import Report
from bot.rules.model.facts.audiences import ForCaller
from bot.rules.model.facts.encounters import Joined
from bot.rules.model.facts.lineups import LineUpRemoved, LineUpSaved, LineUpStarted
from bot.rules.model.lineups import MAX_PLACEMENTS, MAX_PREPARED, LineUp, Placement
from bot.rules.model.names import checked, command, find, fold, listed
from bot.rules.model.sheet import Profile
from bot.rules.model.values import RuleError


def on_offer(play: Play) -> dict[str, LineUp]:
    """Return the table's line-ups, and the built-in one unless the table has one of that name."""
    play.require_gm("use a prepared encounter")
    own = play.table.prepared
    return own if fold(skirmish.NAME) in map(fold, own) else own | {skirmish.NAME: skirmish.line_up(play)}


def named(play: Play, text: str) -> str:
    """Find the line-up that a GM typed the name of, or the start of it."""
    names = {name: name for name in on_offer(play)}
    hint = f"{command('encounter prepare')} lists them."
    return play.resolve(lambda typed: find(typed, names, "prepared encounter", hint), text)


def line_up(play: Play, name: str) -> LineUp:
    """Give the line-up of exactly this name."""
    if found := on_offer(play).get(name):
        return found
    raise RuleError(f"{name} is no longer prepared. {command('encounter prepare')} lists those that are.")


def cast(play: Play, name: str) -> list[tuple[Placement, Profile]]:
    """Pair each entry of a line-up with its saved or stock sheet, and refuse if a sheet is missing."""
    placements = line_up(play, name)
    if name not in play.table.prepared:
        return [(each, skirmish.foe(play.ruleset)) for each in placements]
    saved = {fold(key): profile for key, profile in stock.sheets(play).items()}
    if missing := dict.fromkeys(each.sheet for each in placements if fold(each.sheet) not in saved):
        raise RuleError(
            f"{name} needs a saved sheet for {listed(missing)}, and the table has none now. "
            f"Save it again with {command('npc save')}, "
            f"or change the line-up with {command('encounter prepare')}."
        )
    return [(each, saved[fold(each.sheet)]) for each in placements]


def prepare(play: Play, name: str, placements: LineUp) -> None:
    """Save a line-up. It replaces a different one of that name only after a yes."""
    play.require_gm("prepare an encounter")
    name = checked(name)
    for key, old in play.table.prepared.items():
        if fold(key) == fold(name) and old != placements:
            play.confirm(f"A different line-up is prepared as {key}. Replace it?", "Replace it", risky=True)
    _keep(play, name, placements)
    cast(play, name)


def extend(play: Play, name: str, placement: Placement) -> None:
    """Add an entry to one of the table's line-ups."""
    npcs.sheet_named(play, placement.sheet)
    _keep(play, name, (*_own(play, name), placement))


def trim(play: Play, name: str, placement: Placement) -> None:
    """Take an entry out of one of the table's line-ups."""
    entries = list(_own(play, name))
    if placement not in entries:
        raise RuleError(f"They are not in {name} any more.")
    if len(entries) == 1:
        raise RuleError(f"That is all of {name}. Add other NPCs first, or remove the whole encounter.")
    entries.remove(placement)
    _keep(play, name, tuple(entries))


def _own(play: Play, name: str) -> LineUp:
    play.require_gm("change a prepared encounter")
    if name not in play.table.prepared:
        raise RuleError(
            f"This table has not prepared {name}. {command('encounter prepare')} lists what it has."
        )
    return play.table.prepared[name]


def _keep(play: Play, name: str, placements: LineUp) -> None:
    if len(placements) > MAX_PLACEMENTS:
        raise RuleError(f"A line-up has {MAX_PLACEMENTS} entries at most. Join some, or leave some out.")
    if (count := sum(each.count for each in placements)) > MAX_COMBATANTS:
        raise RuleError(f"That is {count} NPCs, and an encounter holds {MAX_COMBATANTS}. Leave some out.")
    rest = {key: old for key, old in play.table.prepared.items() if fold(key) != fold(name)}
    if len(rest) >= MAX_PREPARED:
        raise RuleError(
            f"This table has {MAX_PREPARED} prepared encounters. "
            f"To make room, open one with {command('encounter prepare')} and tap Remove."
        )
    play.report(LineUpSaved(name, replaced=len(rest) < len(play.table.prepared)))
    play.update(prepared=rest | {name: placements})


def remove(play: Play, name: str) -> None:
    """Remove one of the table's line-ups. Its sheets, and any NPCs made from it, stay."""
    _own(play, name)
    play.update(prepared={key: kept for key, kept in play.table.prepared.items() if key != name})
    play.report(LineUpRemoved(name))


def start(
    play: Play, name: str, social: bool = False, title: str | None = None, story: str | None = None
) -> None:
    """Open an encounter here, with fresh NPCs from a line-up. A GM's own name for a line-up stays secret."""
    if name not in play.table.prepared:
        title = title or skirmish.NAME
        story = story or skirmish.STORY
    encounters.start(play, social, title, story)
    placements, profiles = zip(*cast(play, name), strict=True)
    entries = list(zip(npcs.ask_about_hidden_names(play, placements), profiles, strict=True))
    told = len(play.events)
    characters.require_room(play, sum(placement.count for placement, _ in entries))
    # Those in sight are numbered first, so that no gap or repeat in their numbers tells of the hidden.
    entries.sort(key=lambda entry: entry[0].hidden)
    in_sight = Counter(fold(each.sheet) for each, _ in entries if not each.hidden)
    in_all = Counter(fold(each.sheet) for each, _ in entries)
    made: list[Character] = []
    for each, profile in entries:
        repeated = (in_all if each.hidden else in_sight)[fold(each.sheet)] > 1
        made += npcs.make(play, each.sheet, profile, None, each, numbered=repeated)
    # The NPCs are announced together below, so keep only the warnings from making them.
    play.events[told:] = [
        e for e in play.events[told:] if isinstance(e, Report) and isinstance(e.fact, ForCaller)
    ]
    if seen := tuple(npc for npc in made if not npc.hidden):
        play.report(Joined(seen, on_card=True))
    play.report(LineUpStarted(name, tuple(made)))

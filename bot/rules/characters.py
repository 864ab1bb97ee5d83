"""Making, editing and removing characters."""

from msgspec.structs import replace

from bot.rules import cast, encounters, harm
from bot.rules.base import RuleError
from bot.rules.cast import Ref
from bot.rules.events import SheetRead
from bot.rules.names import checked, fold
from bot.rules.play import Play
from bot.rules.readymade import ready_made
from bot.rules.rolls import Check
from bot.rules.sheet import Profile
from bot.rules.state import MAX_CHARACTERS, Character

MAX_OWN_CHARACTERS = 25


def require_room(play: Play, count: int) -> None:
    """Refuse to pass the table's limit of characters."""
    if len(play.table.characters) + count > MAX_CHARACTERS:
        raise RuleError(
            f"A table holds {MAX_CHARACTERS} characters. Make room with `/npc remove` or `/character delete`."
        )


def built(play: Play, name: str, profile: Profile) -> Character:
    """Make a character from a profile, with no player yet."""
    wounds = {track: profile.sheet.derived(track) - value for track, value in profile.current.items()}
    wounds = {track: lost for track, lost in wounds.items() if lost}
    return Character(play.new_id(), name, profile.sheet, kind=profile.kind or "person", wounds=wounds)


def free_name(play: Play, name: str, of: Character | None = None) -> str:
    """Vet a character's name, which must differ from the others that the table knows."""
    name = checked(name)
    taken = cast.taken_names(play.table, hidden=of is not None and of.hidden, but=of.id if of else None)
    if fold(name) in taken and not (of and fold(of.name) == fold(name)):
        raise RuleError(
            f"There is already a {name} here. Choose another name, or change it with `/character edit`."
        )
    return name


def create(play: Play, profile: Profile) -> None:
    """Make a character for the caller. It becomes their active one."""
    require_room(play, 1)
    if sum(c.player == play.actor for c in play.table.characters.values()) >= MAX_OWN_CHARACTERS:
        raise RuleError(f"You have {MAX_OWN_CHARACTERS} characters here. Make room with `/character delete`.")
    character = play.put(built(play, free_name(play, profile.name or ""), profile), player=play.actor)
    play.update(active=play.table.active | {play.actor: character.id})
    play.note(f"{play.caller} brings {character.name} to the table.", character, silent=True)
    play.events.append(SheetRead(character.id, profile.remarks))


def load(play: Play, profile: Profile) -> None:
    """Take a character from a file: a new one, or in place of the caller's own of that name."""
    own = (c for c in play.table.characters.values() if c.player == play.actor)
    if old := next((c for c in own if fold(c.name) == fold(profile.name or "")), None):
        edit(
            play, old.id, replace(profile, remarks=(*profile.remarks, "It replaces the sheet that you had."))
        )
        play.update(active=play.table.active | {play.actor: old.id})
    else:
        create(play, profile)


def adopt(play: Play) -> None:
    """Give the caller a ready-made character: one that nobody plays yet, or else a numbered copy."""
    if playing := cast.active(play.table, play.actor):
        raise RuleError(f"You already play {playing.name}. For another character, use `/character new`.")
    taken, profiles = cast.taken_names(play.table, hidden=False), ready_made(play.ruleset)
    profile = next(
        (p for p in profiles if fold(p.name or "") not in taken), profiles[len(taken) % len(profiles)]
    )
    name = profile.name or ""
    create(play, replace(profile, name=cast.numbered(name, taken, 2) if fold(name) in taken else name))


def edit(play: Play, ref: Ref | None, profile: Profile, shown: dict[str, int] | None = None) -> None:
    """Replace a sheet. Wounds stay, but for a track whose present value was typed anew.

    `shown` holds the wounds that the form opened with: left as they were, they change nothing.
    """
    old = play.own(ref)
    harm.require_undoomed(play, old)
    name = free_name(play, profile.name, old) if profile.name else old.name
    wounds = dict(old.wounds)
    for track, value in profile.current.items():
        if (lost := profile.sheet.derived(track) - value) != (shown or {}).get(track):
            wounds[track] = lost
    wounds = {track: lost for track, lost in wounds.items() if lost}
    character = play.put(old, name=name, sheet=profile.sheet, kind=profile.kind or old.kind, wounds=wounds)
    renamed = f", now called {name}" if name != old.name else ""
    play.note(f"{play.caller} edits {old.name}{renamed}.", character, silent=True)
    play.events.append(SheetRead(character.id, profile.remarks))


def use(play: Play, ref: Ref) -> None:
    """Make one of the caller's characters their active one."""
    character = play.find(ref)
    if character.player != play.actor:
        raise RuleError(
            f"{character.name} is not your character. Pick one of your own from `/character list`."
        )
    play.update(active=play.table.active | {play.actor: character.id})
    play.note(f"{play.caller} now plays {character.name}.", character)


def fate(play: Play, ref: Ref, dead: bool) -> None:
    """Mark a character dead or alive."""
    play.require_gm("decide a character's fate")
    character = play.find(ref)
    harm.require_undoomed(play, character)
    if dead:
        harm.kill(play, character)
    else:
        play.put(character, dead=False)
    play.note(f"{character.name} is {'dead' if dead else 'alive'}.", character)


def delete(play: Play, ref: Ref) -> None:
    """Delete a character. Undo brings it back."""
    character = play.own(ref)
    harm.require_undoomed(play, character)
    play.note(f"{character.name} is deleted. `/undo` brings them back.", character)
    discard(play, character)


def discard(play: Play, character: Character) -> None:
    """Remove a character from everything at the table that refers to it."""
    here, key = play.channel, character.id
    for encounter in play.table.encounters.values():
        if key in encounter.combatants:
            play.channel = encounter.channel
            encounters.drop(play, play.table.characters[key])
    play.channel = here
    table = play.table
    rest = {
        c.id: replace(c, aboard=None) if c.aboard == key else c
        for c in table.characters.values()
        if c.id != key
    }
    active = {player: other for player, other in table.active.items() if other != key}
    spare = [c.id for c in rest.values() if c.player == character.player and not c.dead]
    if character.player and spare:
        active.setdefault(character.player, spare[-1])
    checks = {check.id: kept for check in table.checks.values() if (kept := _without(check, key))}
    play.update(
        characters=rest,
        active=active,
        checks=checks,
        assists=tuple(a for a in table.assists if a.helper != key),
    )


def _without(check: Check, character: int) -> Check | None:
    seats = tuple(seat for seat in check.seats if seat.who.character != character)
    if check.strike and check.strike.target.character == character:
        return None
    if len(seats) == len(check.seats):
        return check
    return replace(check, seats=seats) if seats and check.purpose == "ask" else None

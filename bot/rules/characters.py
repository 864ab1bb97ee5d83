"""Making, editing and removing characters."""

from msgspec.structs import replace

from bot.rules import cast, contests, encounters, focus, ground, harm, phrases, rolling, tally
from bot.rules.base import ConfirmationNeededError, RuleError
from bot.rules.cast import Ref
from bot.rules.events import Died, PhraseLeft, SheetRead
from bot.rules.names import checked, fold, listed
from bot.rules.play import Play
from bot.rules.readymade import ready_made
from bot.rules.rolls import Assist, Check
from bot.rules.sheet import Profile
from bot.rules.state import MAX_CHARACTERS, Character

MAX_OWN_CHARACTERS = 25


class SheetLossError(ConfirmationNeededError):
    """An edit leaves out most of a character's sheet."""

    def __init__(self, text: str, character: int) -> None:
        super().__init__(text)
        self.character = character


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
            f"There is already a {name} here. Choose another name: on a sheet, with a line like Name: Juno."
        )
    return name


def create(play: Play, profile: Profile) -> None:
    """Make a character for the caller. It becomes their active one, unless it is a vehicle or an object."""
    require_room(play, 1)
    if sum(c.player == play.actor for c in play.table.characters.values()) >= MAX_OWN_CHARACTERS:
        raise RuleError(f"You have {MAX_OWN_CHARACTERS} characters here. Make room with `/character delete`.")
    character = play.put(built(play, free_name(play, profile.name or ""), profile), player=play.actor)
    play.note(f"{play.caller} brings {character.name} to the table.", character, silent=True)
    show_sheet(play, character, profile.remarks)
    if character.takes_turns:
        _activate(play, character)


def show_sheet(play: Play, character: Character, remarks: tuple[str, ...]) -> None:
    """Show the caller a sheet as it was understood, with what does not count in this ruleset."""
    play.events.append(SheetRead(character.id, (*remarks, *play.ruleset.unused(character.sheet))))
    harm.warn_if_bodiless(play, character)


def _activate(play: Play, character: Character) -> None:
    """Change the caller's active character. A phrase with no living bearer passes to it."""
    play.update(active=play.table.active | {play.actor: character.id})
    phrase = phrases.armed(play.table, play.actor)
    if phrase is None or character.dead or not character.takes_turns:
        return
    bearer = phrases.bearer(play.table, play.actor, phrase) or character
    if bearer.id != character.id:
        play.events.append(PhraseLeft(bearer.id, character.id))
    elif phrase.character != character.id:
        play.update(phrases=play.table.phrases | {play.actor: replace(phrase, character=character.id)})
        play.tell(f"💀 Your Kill Switch phrase is now for {character.name}.")


def load(play: Play, profile: Profile, careful: bool = False) -> None:
    """Take a character from a file: a new one, or in place of the caller's own of that name."""
    own = (c for c in play.table.characters.values() if c.player == play.actor)
    if old := next((c for c in own if fold(c.name) == fold(profile.name or "")), None):
        remarks = (*profile.remarks, "It replaces the sheet that you had.")
        (revise if careful else edit)(play, old.id, replace(profile, remarks=remarks))
        new = play.table.characters[old.id]
        if new.takes_turns and not new.dead and play.table.active.get(play.actor) != new.id:
            _activate(play, new)
    else:
        create(play, profile)


def adopt(play: Play) -> None:
    """Give the caller a ready-made character: one that nobody plays yet, or else a numbered copy."""
    if (playing := cast.active(play.table, play.actor)) and playing.takes_turns and not playing.dead:
        raise RuleError(f"You already play {playing.name}. For another character, use `/character new`.")
    taken, profiles = cast.taken_names(play.table, hidden=False), ready_made(play.ruleset)
    profile = next(
        (p for p in profiles if fold(p.name or "") not in taken), profiles[len(taken) % len(profiles)]
    )
    name = profile.name or ""
    create(play, replace(profile, name=cast.numbered(name, taken, 2) if fold(name) in taken else name))


def revise(play: Play, ref: Ref | None, profile: Profile, shown: dict[str, int] | None = None) -> None:
    """Replace a sheet, but ask first if most of it would vanish."""
    old = play.own(ref)
    edit(play, old.id, profile, shown)
    had = old.sheet.entries()
    lost = [name for key, name in had.items() if key not in profile.sheet.entries()]
    if 2 * len(lost) > len(had):
        raise SheetLossError(
            f"That leaves out most of {old.name}'s sheet: {listed(lost, most=5)}. "
            "Merge it into the sheet, or replace the whole sheet with it?",
            old.id,
        )


def merge(play: Play, ref: Ref | None, profile: Profile, shown: dict[str, int] | None = None) -> None:
    """Change only those entries of a sheet that a profile gives."""
    sheet = play.own(ref).sheet.merged(profile.sheet)
    current = {t: now + sheet.derived(t) - profile.sheet.derived(t) for t, now in profile.current.items()}
    edit(play, ref, replace(profile, sheet=sheet, current=current), shown)


def edit(play: Play, ref: Ref | None, profile: Profile, shown: dict[str, int] | None = None) -> None:
    """Replace a sheet. Wounds stay, but for a track whose present value was typed anew.

    `shown` holds the wounds that the form opened with: left as they were, they change nothing.
    """
    old = play.own(ref)
    harm.require_undoomed(play, old)
    name = free_name(play, profile.name, old) if profile.name else old.name
    wounds, unhealed = dict(old.wounds), []
    for track, value in profile.current.items():
        if (lost := profile.sheet.derived(track) - value) != (shown or {}).get(track):
            if play.is_gm or lost >= wounds.get(track, 0):
                wounds[track] = lost
            elif old.track(track) != value:
                unhealed.append(track)
    wounds = {track: lost for track, lost in wounds.items() if lost}
    character = play.put(old, name=name, sheet=profile.sheet, kind=profile.kind or old.kind, wounds=wounds)
    if old.down and not play.is_gm and (unhealed or not character.down):
        raise RuleError(
            f"{old.name} is down, and an edit cannot bring them back up. Ask the {play.ruleset.gm} to."
        )
    if character.kind != old.kind:
        _change_kind(play, character)
    renamed = f", now called {name}" if name != old.name else ""
    play.note(f"{play.caller} edits {old.name}{renamed}.", character, silent=True)
    kept = (
        [f"The wounds to {listed(unhealed)} stay, as an edit never heals. Use `/heal`."] if unhealed else []
    )
    show_sheet(play, character, (*profile.remarks, *kept))


def _change_kind(play: Play, character: Character) -> None:
    """Put off whoever cannot be aboard now, and give a player whose character takes no turn another."""
    crew = [] if character.kind == "vehicle" else ground.crew(play.table, character)
    for rider in [character] if character.kind == "vehicle" else crew:
        play.put(rider, aboard=None, boarded=0)
    if not character.takes_turns:
        _bench(play, character)
    elif character.player:
        play.update(active={character.player: character.id} | play.table.active)


def _bench(play: Play, character: Character) -> None:
    """Have a player play their newest other character, if this was their active one."""
    active = {player: key for player, key in play.table.active.items() if key != character.id}
    if character.player:
        spare = [c for c in cast.owned(play.table, character.player) if c.id != character.id]
        if spare:
            active.setdefault(character.player, spare[-1].id)
    play.update(active=active)


def use(play: Play, ref: Ref) -> None:
    """Make one of the caller's characters their active one."""
    character = play.find(ref)
    if character.player != play.actor:
        raise RuleError(
            f"{character.name} is not your character. Pick one of your own from `/character list`."
        )
    play.note(f"{play.caller} now plays {character.name}.", character)
    _activate(play, character)


def fate(play: Play, ref: Ref, dead: bool) -> None:
    """Mark a character dead or alive."""
    play.require_gm("decide a character's fate")
    character = play.find(ref)
    harm.require_undoomed(play, character)
    play.note(f"{character.name} is {'dead' if dead else 'alive'}.", character)
    if dead:
        bury(play, character)
    else:
        play.put(character, dead=False)


def bury(play: Play, character: Character) -> None:
    """Make a character dead, keeping its sheet. Nothing waits for its rolls any more."""
    tally.count_fall(play, play.put(character, dead=True))
    if character.player and character.takes_turns:
        play.events.append(Died(character.player))
    play.update(assists=tuple(a for a in play.table.assists if a.helper != character.id))
    for check in play.table.checks.values():
        seat = next((s for s in check.seats if s.who.character == character.id), None)
        if seat and check.contest and not check.over:
            contests.leave(play, check, seat)
        elif seat and seat.waiting:
            rolling.pass_over(play, check, seat)


def delete(play: Play, ref: Ref) -> None:
    """Delete a character. Undo brings it back."""
    character = play.own(ref)
    harm.require_undoomed(play, character)
    play.note(f"{character.name} is deleted. `/undo` brings them back.", character)
    was_active = play.table.active.get(play.actor) == character.id
    discard(play, character)
    if was_active and (heir := cast.active(play.table, play.actor)):
        _activate(play, heir)


def discard(play: Play, character: Character) -> None:
    """Remove a character from everything at the table that refers to it."""
    here, key = play.channel, character.id
    for encounter in play.table.encounters.values():
        if key in encounter.combatants:
            play.channel = encounter.channel
            if encounter.turn and encounter.turn.character == key:
                focus.keep_dice(play)
            encounters.drop(play, play.table.characters[key])
    play.channel = here
    _bench(play, character)
    if character.hidden and (session := play.table.session):
        play.update(session=replace(session, fallen=tuple(w for w in session.fallen if w.character != key)))
    table = play.table
    rest = {
        c.id: replace(c, aboard=None) if c.aboard == key else c
        for c in table.characters.values()
        if c.id != key
    }
    checks = {check.id: kept for check in table.checks.values() if (kept := _without(check, key))}
    play.update(
        characters=rest,
        checks=checks,
        assists=tuple(a for a in table.assists if a.helper != key and _still_wanted(a, checks)),
    )


def _still_wanted(assist: Assist, checks: dict[int, Check]) -> bool:
    seats = checks[assist.check].seats if assist.check in checks else ()
    return assist.check is None or any(s.waiting and s.who.player == assist.player for s in seats)


def _without(check: Check, character: int) -> Check | None:
    seats = tuple(seat for seat in check.seats if seat.who.character != character)
    if check.strike and check.strike.target.character == character:
        return None
    if len(seats) == len(check.seats):
        return check
    return replace(check, seats=seats) if seats and check.purpose == "ask" else None

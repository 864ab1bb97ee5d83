"""Changing the sheet of a character who is in play."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from bot.rules.campaign import characters, differences, fit
from bot.rules.engine import lookup
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.gear import merging
from bot.rules.gear.holdings import Vet
from bot.rules.health import harm
from bot.rules.model.character import Character
from bot.rules.model.events import SheetOrigin, SheetRead
from bot.rules.model.facts.characters import CharacterEdited
from bot.rules.model.facts.gear import Dropped
from bot.rules.model.names import MAX_NAME, fold, listed, shorten
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.stats import Track, spelled_out
from bot.rules.model.table import Table
from bot.rules.model.values import ConfirmationNeededError, RuleError, UserId, replace
from bot.rules.turns import positions

ImportMode: TypeAlias = Literal["merge", "replace"]


class SheetLossError(ConfirmationNeededError):
    """An edit leaves out most of a character's sheet."""

    def __init__(self, text: str, character: int) -> None:
        super().__init__(text)
        self.character = character


class StaleFormError(ConfirmationNeededError):
    """A form was opened before its sheet last changed, and saving it would make these `changes`."""

    def __init__(self, who: Character, edited: Character) -> None:
        super().__init__(f"{who.name}'s sheet changed while the form was open. Open it again.")
        self.who = who
        self.changes = differences.between(who, edited)


def namesake(table: Table, user: UserId, profile: Profile) -> Character | None:
    """Give the user's own character that a file is for, if they have one of its name."""
    own = (c for c in table.characters.values() if c.player == user)
    return next((c for c in own if fold(c.name) == fold(profile.name or "")), None)


def load(play: Play, profile: Profile, mode: ImportMode | None = None, *, vet: Vet | None = None) -> None:
    """Import a character from a file. If the caller has one of that name, update its sheet instead.

    `mode` says whether to merge into that sheet or to replace it. By default the file's sheet is taken, and
    the gear and counts from play are kept. `vet` validates a sheet that is made from both.
    """
    old = namesake(play.table, play.actor, profile)
    if old is None:
        characters.create(play, profile)
        return
    if mode == "replace":
        edit(play, old.id, profile, origin=SheetOrigin.REPLACED_OWN)
    elif mode == "merge":
        merge_file(play, old.id, profile, vet=vet)
    else:
        _require_most_kept(old, profile, apart_from=merging.only_in_play(old.sheet, profile.sheet))
        sheet = merging.imported(old.sheet, profile.sheet)
        _save_combined(play, old, profile, sheet, vet=vet, origin=SheetOrigin.UPDATED_OWN)
    new = play.table.characters[old.id]
    if new in lookup.playable(play.table, play.actor) and play.table.active.get(play.actor) != new.id:
        characters.activate(play, new)


def revise(play: Play, ref: Ref | None, profile: Profile, shown: dict[str, int] | None = None) -> None:
    """Replace a sheet, but ask first if most of it would vanish."""
    old = play.own(ref)
    edit(play, old.id, profile, shown)
    _require_most_kept(old, profile)


def _require_most_kept(old: Character, profile: Profile, apart_from: Sheet | None = None) -> None:
    staying = apart_from.entries() if apart_from else {}
    had = {key: name for key, name in old.sheet.entries().items() if key not in staying}
    kept = profile.sheet.entries()
    lost = [spelled_out(name) for key, name in had.items() if key not in kept]
    if 2 * len(lost) > len(had):
        raise SheetLossError(
            f"That leaves out most of {old.name}'s sheet: {listed(lost, most=5)}. "
            "Merge it into the sheet, or replace the whole sheet with it?",
            old.id,
        )


def merge(
    play: Play,
    ref: Ref | None,
    profile: Profile,
    shown: dict[str, int] | None = None,
    *,
    vet: Vet | None = None,
) -> None:
    """Add a typed profile's entries to a sheet, and leave the rest as it is."""
    old = play.own(ref)
    _save_combined(play, old, profile, merging.added(old.sheet, profile.sheet), shown, vet)


def merge_file(
    play: Play,
    ref: Ref | None,
    profile: Profile,
    shown: dict[str, int] | None = None,
    *,
    vet: Vet | None = None,
) -> None:
    """Add a file's entries as `merge` does, but keep the counts and ammunition that play has changed."""
    old = play.own(ref)
    entries = merging.as_played(old.sheet, profile.sheet)
    _save_combined(play, old, profile, merging.added(old.sheet, entries), shown, vet)


def _save_combined(
    play: Play,
    old: Character,
    profile: Profile,
    sheet: Sheet,
    shown: dict[str, int] | None = None,
    vet: Vet | None = None,
    origin: SheetOrigin | None = None,
) -> None:
    """Save a `sheet` that was made from the old one and a profile, and report what it dropped.

    It goes through `vet` first, since two valid sheets can together pass a limit.
    """
    if vet:
        try:
            vet(Profile(sheet))
        except RuleError as error:
            raise RuleError(
                f"That does not fit with what {old.name} has. {error} Or replace the whole sheet."
            ) from None
    current = {t: now + sheet.derived(t) - profile.sheet.derived(t) for t, now in profile.current.items()}
    edit(play, old.id, replace(profile, sheet=sheet, current=current), shown, origin=origin)
    new = play.table.characters[old.id].sheet
    left = new.entries()
    had = replace(old.sheet, tweaks={}).entries()
    names = tuple(shorten(name, MAX_NAME) for key, name in had.items() if key not in left)
    tweaks = {name: tweak for name, tweak in old.sheet.tweaks.items() if name not in new.tweaks}
    _tell_dropped(play, Dropped(names, merging.parts_dropped(old.sheet, new), tweaks))


def _tell_dropped(play: Play, dropped: Dropped) -> None:
    if dropped.names or dropped.parts or dropped.tweaks:
        play.report(dropped)


def change(play: Play, ref: Ref | None, changed: Callable[[Sheet], Profile]) -> None:
    """Edit a sheet with a function of its current value, so that neither of two quick changes is lost."""
    old = play.own(ref)
    edit(play, old.id, changed(old.sheet))
    parts = merging.parts_dropped(old.sheet, play.table.characters[old.id].sheet)
    _tell_dropped(play, Dropped((), parts, {}))


def edit(
    play: Play,
    ref: Ref | None,
    profile: Profile,
    shown: dict[str, int] | None = None,
    *,
    origin: SheetOrigin | None = None,
) -> None:
    """Replace a character's sheet.

    Wounds stay, unless the profile gives a track's current value, and only a GM can heal that way. `shown`
    has the wounds that the form was opened with, so a value that was left alone undoes no damage taken since.
    """
    old = play.own(ref)
    harm.require_undoomed(play, old)
    fit.require_stats_fit(play, profile.sheet, old.sheet)
    if not old.npc:
        profile = fit.with_body(replace(profile, kind=profile.kind or old.kind), old.sheet)
    name = characters.free_name(play, profile.name, old) if profile.name else old.name
    wounds = dict(old.wounds)
    unhealed = []
    for track in map(Track, profile.current):
        value = profile.current[track]
        lost = profile.sheet.derived(track) - value
        if lost != (shown or {}).get(track):
            if play.is_gm or lost >= wounds.get(track, 0):
                wounds[track] = lost
            elif old.track(track) != value:
                unhealed.append(track)
    wounds = {track: lost for track, lost in wounds.items() if lost}
    group_name = old.family if old.group is not None and name != old.name else old.group_name
    edited = replace(old, name=name, sheet=profile.sheet, kind=profile.kind or old.kind)
    character = play.put(replace(edited, wounds=wounds, group_name=group_name))
    if old.down and not play.is_gm and (unhealed or _eased(old, character)):
        raise RuleError(
            f"{old.name} is {old.down_word}, and an edit cannot bring them back up. "
            f"Ask the {play.ruleset.gm} to."
        )
    if character.kind != old.kind:
        _change_kind(play, character)
    changes = differences.between(old, character)
    announced = not play.is_gm and any(each.counts for each in changes)
    play.report(CharacterEdited(character, old.name, changes, announced), only=() if old.npc else None)
    characters.show_sheet(play, SheetRead(character.id, profile.remarks, origin, tuple(unhealed)))


def _eased(old: Character, new: Character) -> bool:
    """Tell whether an edit has brought a character who was down back up, or closer to that (H5)."""
    lifted = any(new.track(track) > old.track(track) for track in old.wounds if old.track(track) < 0)
    return not new.down or lifted or (old.dying is not None and not new.takes_turns)


def _change_kind(play: Play, character: Character) -> None:
    """After a change of kind, unload whoever can no longer be aboard, and update the active character."""
    riders = [character] if character.kind == "vehicle" else positions.crew(play.table, character)
    for rider in riders:
        play.put(rider, aboard=None, boarded=0)
    if not character.takes_turns:
        characters.deactivate(play, character)
    elif character.player and not character.companion:
        play.update(active={character.player: character.id} | play.table.active)

"""Bulk import of an adventure's characters: saved sheets for the GM, and pregens for the players."""

from collections.abc import Iterable, Sequence

from bot.rules.campaign import fit, tables
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.facts.characters import PregensRemoved, SheetsSaved
from bot.rules.model.names import character_name, command, find, fold, listed, quote
from bot.rules.model.sheet import Profile
from bot.rules.model.table import MAX_PREGENS, MAX_SAVED_SHEETS, Table
from bot.rules.model.values import RuleError, Value, replace
from bot.rules.rulesets import pools

ALL = "all"
ANSWERS = {"Replace": False, "Keep both": True}
"""Whether both sheets are kept, by the label of each answer."""


class Cast(Value, frozen=True):
    """The named sheets in a file, and what was left out. If `ranked`, its skills are never whole pools."""

    npcs: tuple[Profile, ...] = ()
    pregens: tuple[Profile, ...] = ()
    left_out: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    ranked: bool = False
    unread: dict[str, tuple[str, ...]] = {}  # For each sheet that was not read whole, a line on each fault.


class Offered(Value, frozen=True):
    """What a file's import saved at once, and the sheets that wait under `token` for the GM's answer."""

    saved: SheetsSaved
    waiting: tuple[str, ...] = ()
    token: int = 0


def from_pools(play: Play, cast: Cast) -> Cast:
    """Read the skills of every sheet as whole pools."""
    pools.require_pools(play.ruleset)
    if cast.ranked:
        return replace(
            cast,
            remarks=(*cast.remarks, "A Foundry file holds skill ranks, so the pools option was not used."),
        )
    npcs = tuple(pools.as_ranks(play.ruleset, each) for each in cast.npcs)
    pregens = tuple(pools.as_ranks(play.ruleset, each) for each in cast.pregens)
    remark = "Skills were read as whole pools: each rank is the pool less its stat."
    return replace(cast, npcs=npcs, pregens=pregens, remarks=(*cast.remarks, remark))


def save(play: Play, cast: Cast, *, keep_both: bool = False) -> SheetsSaved:
    """Save all of the sheets or none. Each replaces one of its name, or with `keep_both` gets a number."""
    _require_importable(play, cast)
    if keep_both:
        npcs = _numbered(play.table.saved, cast.npcs)
        cast = replace(cast, npcs=npcs, pregens=_numbered(play.table.pregens, cast.pregens))
    saved, replaced = _joined(play.table.saved, cast.npcs)
    pregens, renewed = _joined(play.table.pregens, cast.pregens)
    _require_room(len(saved), MAX_SAVED_SHEETS, "saved sheets", command("npc remove"))
    _require_room(len(pregens), MAX_PREGENS, "pregens", command("character pregens"))
    play.update(saved=saved, pregens=pregens)
    fact = SheetsSaved(_names(cast.npcs), _names(cast.pregens), (*replaced, *renewed))
    if cast.npcs or cast.pregens:
        play.report(fact)
    return fact


def offer(play: Play, cast: Cast) -> Offered:
    """Save a file's sheets, but hold back any that would overwrite another until the GM has answered.

    Discord does not send the file again with the answer, so those sheets wait in `Table.staged`.
    """
    _require_importable(play, cast)
    npcs = tuple(each for each in cast.npcs if _clashes(play.table.saved, each))
    pregens = tuple(each for each in cast.pregens if _clashes(play.table.pregens, each))
    rest = Cast(
        tuple(each for each in cast.npcs if each not in npcs),
        tuple(each for each in cast.pregens if each not in pregens),
    )
    saved = save(play, rest)
    if not (npcs or pregens):
        return Offered(saved)
    token = play.new_id()
    held = Table(0, 0, saved=_joined({}, npcs)[0], pregens=_joined({}, pregens)[0], serial=token)
    play.update(staged=held, staged_until=play.now + tables.IMPORT_SECONDS)
    return Offered(saved, _names((*npcs, *pregens)), token)


def save_waiting(play: Play, token: int, keep_both: bool) -> None:
    """Save the sheets that an import held back."""
    play.require_gm("import NPCs")
    tables.expire_import(play)
    held = play.table.staged
    if held is None or held.serial != token:
        raise RuleError(
            f"Those sheets are no longer waiting. Upload the file again with {command('npc import')}."
        )
    play.update(staged=None, staged_until=None)
    save(play, Cast(tuple(held.saved.values()), tuple(held.pregens.values())), keep_both=keep_both)


def save_one(play: Play, profile: Profile) -> None:
    """Save an NPC's sheet, and ask first if that would overwrite another."""
    keep_both = False
    if _clashes(play.table.saved, profile):
        keep_both = play.choose(question([profile.name or ""]), ANSWERS, risky=True)
    save(play, Cast((profile,)), keep_both=keep_both)


def question(names: Sequence[str]) -> str:
    """Ask what is to become of new sheets that have the names of saved ones."""
    differ = "differs from the sheet that is" if len(names) == 1 else "differ from the sheets that are"
    return (
        f"The new {listed(names, most=20)} {differ} saved here. "
        "Replace what is saved, or keep both, with a number after the new name?"
    )


def pregens(play: Play) -> list[str]:
    """List the names of the table's pregens for a GM, and refuse if there are none."""
    play.require_gm("manage the pregens")
    if not play.table.pregens:
        raise RuleError(
            f"This table has no pregens. A file's player characters come in with {command('npc import')}."
        )
    return list(play.table.pregens)


def remove_pregen(play: Play, name: str) -> None:
    """Stop offering a pregen, or all of them. Whoever took one keeps it."""
    known = pregens(play)
    everyone = fold(name) == ALL and ALL not in map(fold, known)

    def pregen_named(text: str) -> str:
        return find(text, {each: each for each in known}, "pregen", f"There are {listed(known)}.")

    gone = known if everyone else [play.resolve(pregen_named, name)]
    play.update(pregens={key: each for key, each in play.table.pregens.items() if key not in gone})
    play.report(PregensRemoved(tuple(gone)))


def _require_importable(play: Play, cast: Cast) -> None:
    play.require_gm("import NPCs")
    for profile in (*cast.npcs, *cast.pregens):
        try:
            character_name(profile.name or "")
            fit.require_stats_fit(play, profile.sheet)
        except RuleError as error:
            raise RuleError(f"{quote(profile.name or '')}: {error}") from None


def _names(profiles: Iterable[Profile]) -> tuple[str, ...]:
    return tuple(each.name or "" for each in profiles)


def _clashes(saved: dict[str, Profile], new: Profile) -> bool:
    """Tell whether saving a sheet would lose anything of one that is saved under its name."""
    return any(fold(name) == fold(new.name or "") and old.differs_from(new) for name, old in saved.items())


def _numbered(saved: dict[str, Profile], new: tuple[Profile, ...]) -> tuple[Profile, ...]:
    """Give a free name to each sheet that would overwrite another."""
    taken = set(map(fold, (*saved, *_names(new))))
    renamed = []
    for profile in new:
        name = profile.name or ""
        if _clashes(saved, profile):
            name = lookup.numbered(name, taken, 2)
            taken.add(fold(name))
        renamed.append(replace(profile, name=name))
    return tuple(renamed)


def _joined(old: dict[str, Profile], new: tuple[Profile, ...]) -> tuple[dict[str, Profile], list[str]]:
    """Add new sheets to the old, and also return the names that were replaced. Those keep their spelling."""
    spelled = {fold(name): name for name in old}
    named = {spelled.get(fold(each.name or ""), each.name or ""): each for each in new}
    kept = {name: replace(each, name=name, remarks=()) for name, each in named.items()}
    return old | kept, [name for name in kept if name in old]


def _require_room(count: int, most: int, what: str, way_out: str) -> None:
    if count > most:
        raise RuleError(
            f"That would make {count} {what}, and a table keeps {most}. "
            f"Bring fewer, or make room with {way_out}."
        )

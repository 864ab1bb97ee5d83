"""An adventure's characters, brought all at once: saved sheets for the GM, and pregens for the players."""

from bot.rules.campaign import fit
from bot.rules.engine.play import Play
from bot.rules.model.facts.characters import PregensRemoved, SheetsSaved
from bot.rules.model.names import find, fold, listed, quote
from bot.rules.model.sheet import Profile
from bot.rules.model.table import MAX_PREGENS, MAX_SAVED_SHEETS
from bot.rules.model.values import RuleError, Value, replace
from bot.rules.rulesets import pools

ALL = "all"


class Cast(Value, frozen=True):
    """The named sheets in a file, and what else it held. `ranked` skills are never whole pools."""

    npcs: tuple[Profile, ...] = ()
    pregens: tuple[Profile, ...] = ()
    left_out: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    ranked: bool = False


def from_pools(play: Play, cast: Cast) -> Cast:
    """Read the skills of every sheet as whole pools."""
    pools.require_pools(play.ruleset)
    if cast.ranked:
        return replace(cast, remarks=(*cast.remarks, "Foundry stores ranks, so none was read as a pool."))
    npcs, pregens = (
        tuple(pools.as_ranks(play.ruleset, each) for each in sheets) for sheets in (cast.npcs, cast.pregens)
    )
    remark = "Skills were read as whole pools: each rank is the pool less its stat."
    return replace(cast, npcs=npcs, pregens=pregens, remarks=(*cast.remarks, remark))


def save(play: Play, cast: Cast) -> SheetsSaved:
    """Save all of the sheets or none, each in place of any of its name."""
    play.require_gm("import NPCs")
    for profile in (*cast.npcs, *cast.pregens):
        try:
            fit.require_stats_fit(play, profile.sheet)
        except RuleError as error:
            raise RuleError(f"{quote(profile.name or '')}: {error}") from None
    saved, replaced = _joined(play.table.saved, cast.npcs)
    pregens, renewed = _joined(play.table.pregens, cast.pregens)
    _require_room(len(saved), MAX_SAVED_SHEETS, "saved sheets", "`/npc remove`")
    _require_room(len(pregens), MAX_PREGENS, "pregens", "`/character pregens`")
    play.update(saved=saved, pregens=pregens)
    npcs, offered = (tuple(each.name or "" for each in sheets) for sheets in (cast.npcs, cast.pregens))
    play.report(fact := SheetsSaved(npcs, offered, (*replaced, *renewed)))
    return fact


def pregens(play: Play) -> list[str]:
    """Name the table's pregens for a GM, and insist on some."""
    play.require_gm("manage the pregens")
    if not play.table.pregens:
        raise RuleError("This table has no pregens. A file's player characters come in with `/npc import`.")
    return list(play.table.pregens)


def remove_pregen(play: Play, name: str) -> None:
    """Stop offering a pregen, or all of them. Whoever took one keeps it."""
    known = pregens(play)
    everyone = fold(name) == ALL and ALL not in map(fold, known)
    gone = known if everyone else [find(name, {n: n for n in known}, "pregen", f"There are {listed(known)}.")]
    play.update(pregens={key: each for key, each in play.table.pregens.items() if key not in gone})
    play.report(PregensRemoved(tuple(gone)))


def _joined(old: dict[str, Profile], new: tuple[Profile, ...]) -> tuple[dict[str, Profile], list[str]]:
    """Give the sheets together, and the names that were there already. Such a name keeps its spelling."""
    spelled = {fold(name): name for name in old}
    named = {spelled.get(fold(each.name or ""), each.name or ""): each for each in new}
    kept = {name: replace(each, name=name, remarks=()) for name, each in named.items()}
    return old | kept, [name for name in kept if name in old]


def _require_room(count: int, most: int, what: str, command: str) -> None:
    if count > most:
        raise RuleError(
            f"That would make {count} {what}, and a table keeps {most}. "
            f"Bring fewer, or make room with {command}."
        )

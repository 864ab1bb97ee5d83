"""Building the `Attempt` for a roll: which skill is meant, its rating, stress and helpers."""

from collections.abc import Iterable

from bot.rules.checks import ratings
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.checks import (
    AbilityCheck,
    AreaAttack,
    Ask,
    Attack,
    Check,
    Opposed,
    Resistance,
    Save,
    Surprise,
)
from bot.rules.model.harm import ACTIONS, Stake
from bot.rules.model.names import checked, fold
from bot.rules.model.rolls import Assist, Attempt, Seat, Term, total
from bot.rules.model.sheet import Sheet, Weapon
from bot.rules.model.stats import SKILLS, STATS
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError
from bot.rules.model.viewer import Viewer
from bot.rules.rulesets import ruleset_of


def readable(table: Table, viewer: Viewer, first: Iterable[Character] = ()) -> list[Sheet]:
    """List the sheets whose skills a viewer may name, those of `first` before the others."""
    rest = (c for c in table.characters.values() if viewer.gm or not c.npc)
    return [character.sheet for character in (*first, *rest)]


def shared_name(table: Table, viewer: Viewer, rollers: list[Character], what: str) -> str:
    """Resolve a skill or stat that was typed for several characters.

    If none of them has it, it may be the exact name of a skill on another sheet that the viewer can read.
    """
    own = Sheet(
        {key: value for c in rollers for key, value in c.sheet.stats.items()},
        {key: skill for c in rollers for key, skill in c.sheet.skills.items()},
    )
    key = fold(what)
    if not any(fold(name) == key for name in own.rollable()):
        others = (name for sheet in readable(table, viewer) for name in sheet.skills)
        if found := next((name for name in others if fold(name) == key), None):
            return found
    return own.skill_or_stat(what)


def own_name(sheet: Sheet, what: str, sources: Iterable[Sheet]) -> str:
    """Return what `sheet` rolls when asked for `what`, which may be a skill that only `sources` have.

    That is its own skill of that name, or else the general skill or the stat that the other sheet bases it
    on.
    """
    if what in SKILLS or what in STATS:
        return what
    if own := next((name for name in (*sheet.skills, *sheet.stats) if fold(name) == fold(what)), None):
        return own
    theirs = next((source.skills[what] for source in sources if what in source.skills), None)
    return (theirs and (theirs.parent or theirs.stat)) or what


def skill_or_stat(play: Play, character: Character | None, what: str) -> str:
    """Find the skill or stat meant. With no sheet, any word will do as a label."""
    if character is None:
        return Sheet().skill_or_stat_or_none(what) or checked(what, "skill")
    if fold(what) in map(fold, character.sheet.skills):
        name = character.sheet.skill_or_stat(what)
    else:
        name = shared_name(play.table, play.viewer, [character], what)
        name = own_name(character.sheet, name, readable(play.table, play.viewer))
    require_trained(play, character, name)
    return name


def require_trained(play: Play, character: Character, skill: str) -> None:
    """Refuse a skill that needs a rank, if the character has none."""
    if play.ruleset.untrained(character.sheet, skill):
        raise RuleError(
            f"{skill} needs training, and {character.name} has no rank in it. "
            "Check something else, or edit the sheet."
        )


def rate(
    table: Table, character: Character, what: str, stat: str | None = None, weapon: Weapon | None = None
) -> tuple[Term, ...]:
    """Give the terms that a character always has in a skill or stat."""
    return ratings.rating(table, character, what, stat, weapon).terms


def stressed(table: Table, check: Check) -> bool:
    """Tell whether a check is under stress: its own setting, or else the scene's (D5)."""
    return table.stressed(check.channel) if check.stress is None else check.stress


def attempt(table: Table, check: Check, seat: Seat, aid: int = 0) -> Attempt:
    """Gather all that the ruleset needs to roll a seat. `aid` counts the helpers who passed."""
    character = table.characters.get(seat.who.character or 0)
    is_roller = seat.id != 0  # A helper has neither the roller's weapon nor their ability.
    rating = ratings.UNRATED
    if character:
        weapon = check.weapon if is_roller and isinstance(check, Attack | AreaAttack) else None
        added = check.ability.roll[1:] if is_roller and isinstance(check, AbilityCheck) else ()
        rating = ratings.rating(table, character, seat.what, seat.stat, weapon, seat.using, *added)
    # In a ruleset with no usual difficulty, the successes that a save needs are already in its difficulty.
    counts_successes = isinstance(check, Ask) or ruleset_of(table).usual_difficulty is not None
    under_stress = stressed(table, check)
    stress_limit = max(0, min(100, table.house.stress_limit + total(rating.relief))) if under_stress else None
    return Attempt(
        (*rating.terms, Term("bonus", seat.bonus)) if seat.bonus else rating.terms,
        check.difficulty,
        stress_limit,
        aid,
        character.sheet.legendary if character else 0,
        blind=check.secret,
        fated=character is not None and table.doomed(character.id),
        shifts=rating.shifts,
        relief=rating.relief if under_stress else (),
        hardest=check.hardest,
        needs=check.needs if is_roller and counts_successes else 1,
        graded=is_roller and isinstance(check, Ask) and check.graded,
        critical_matters=is_roller and _critical_matters(check),
    )


def _critical_matters(check: Check) -> bool:
    """Tell whether a Critical Success would do more than a plain one (H3, H5, H6)."""
    if isinstance(check, Attack | AreaAttack):
        return bool(check.weapon.critical)
    if isinstance(check, Ask):
        return bool(check.clues)
    return isinstance(check, Save) and (check.stake is Stake.AID or check.stake.track is not None)


def declared(table: Table, check: Check, seat: Seat) -> list[Assist]:
    """List the help that was offered for a seat. Opposing checks, contests and a turn's saves take none."""
    if isinstance(check, Opposed | Surprise | Resistance) or (
        isinstance(check, Save) and check.stake not in ACTIONS
    ):
        return []
    first = next((s for s in check.seats if s.waiting and s.who.player == seat.who.player), seat)
    if not first.who.same(seat.who):  # Of a player's several rolls on a card, the help is for the first.
        return []
    return [a for a in table.assists if a.player == seat.who.player and a.check in (None, check.id)]


def helper_seats(table: Table, check: Check, seat: Seat) -> list[Seat]:
    """Make a seat for each helper who can still help (D8). A helper's seat has the id 0."""
    seats = []
    helped = table.characters.get(seat.who.character or 0)
    for assist in declared(table, check, seat):
        helper = table.characters[assist.helper]
        if table.able(helper) and helper.id != seat.who.character:
            what = own_name(helper.sheet, assist.what or seat.what, [helped.sheet] if helped else [])
            seats.append(Seat(0, helper.roller, what))
    return seats

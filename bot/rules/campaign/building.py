"""Building a character a step at a time (T7).

Only its owner sees a draft, so no step is logged or undone. Each step sets a value and does not add to one,
so a second tap changes nothing. `key` is always the id of the draft that the card was drawn for.
"""

from bot.rules.campaign import archetypes, budget, characters
from bot.rules.campaign.readymade import sized
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model import forgetting
from bot.rules.model.draft import Draft
from bot.rules.model.names import character_name, checked, command, find, fold, listed
from bot.rules.model.sheet import Profile, Sheet, Skill, Talent
from bot.rules.model.stats import SKILLS, STATS
from bot.rules.model.traits import Trait, TraitKind
from bot.rules.model.values import RuleError, replace

MAX_SPECIALISATIONS = 25
MAX_GIFTS = 15  # With the burdens.
LEVELS = range(4)
TALENT_RELIEF = 5
OWN_CONDITION = "it applies"


class OutdatedError(RuleError):
    """A card was drawn for an earlier draft, or under another ruleset."""


def begin(play: Play, name: str | None = None) -> None:
    """Start the caller's draft, or resume it. If the ruleset has changed, its points are spent again."""
    characters.require_own_room(play)
    draft = play.table.drafts.get(play.actor) or Draft(play.new_id(), play.ruleset.name)
    if draft.ruleset != play.ruleset.name:
        draft = replace(_new_draft(play, draft.name, draft.leaning), respent=draft.leaning is not None)
    _store(play, draft if name is None else replace(draft, name=_free_name(play, name)))


def current(play: Play, key: int) -> Draft:
    """Give the caller's draft, if it is the one that a card was drawn for."""
    draft = play.table.drafts.get(play.actor)
    if draft is None:
        raise RuleError(
            "That draft is finished, or no longer kept. "
            f"See your character with {command('character show')}, "
            f"or start another with {command('character build')}."
        )
    if draft.id != key or draft.ruleset != play.ruleset.name:
        raise OutdatedError("That card was out of date, so nothing changed. This is your draft now.")
    return draft


def lean(play: Play, key: int, leaning: str) -> None:
    """Restart the draft from an archetype. Only the name stays."""
    chosen = find(leaning, {name: name for name in archetypes.ARCHETYPES}, "role")
    _store(play, _new_draft(play, current(play, key).name, chosen))


def set_stat(play: Play, key: int, name: str, value: int) -> None:
    sheet = current(play, key).sheet
    offered = play.ruleset.points.stats
    stat = find(name, {short: short for short in STATS}, "stat")
    lowest = offered.start if play.ruleset.negative_stats else max(0, offered.start)
    _require_within("A stat", value, range(lowest, offered.stop))
    _change(play, key, replace(sheet, stats=sheet.stats | {stat: value}))


def set_rank(play: Play, key: int, name: str, rank: int) -> None:
    """Set the rank of a skill or a specialisation. At 0 it leaves the sheet."""
    sheet = current(play, key).sheet
    if name not in SKILLS and name not in sheet.skills:
        raise OutdatedError(f"{name} is no longer in your draft, so nothing changed.")
    _require_within("A rank", rank, play.ruleset.points.ranks(play.ruleset.rank_scale))
    skills = sheet.skills | {name: replace(sheet.skills.get(name, Skill(0)), rank=rank)}
    _change(play, key, replace(sheet, skills={each: skill for each, skill in skills.items() if skill.rank}))


def specialise(play: Play, key: int, general: str, name: str) -> None:
    """Add a specialisation, at the lowest rank that stands above its skill."""
    sheet = current(play, key).sheet
    name = checked(name)
    if fold(name) in map(fold, sheet.rollable()):
        raise RuleError(f"There is already a skill or a stat called {name}. Choose another name.")
    if sum(skill.parent is not None for skill in sheet.skills.values()) >= MAX_SPECIALISATIONS:
        raise RuleError(f"A draft holds {MAX_SPECIALISATIONS} specialisations. Lower one to 0 to make room.")
    rank = max(1, sheet.rank(general)) + 1
    _require_within("A rank", rank, play.ruleset.points.ranks(play.ruleset.rank_scale))
    _change(play, key, replace(sheet, skills=sheet.skills | {name: Skill(rank, parent=general)}))


def arm(play: Play, key: int, name: str | None) -> None:
    """Choose the weapon, or none."""
    weapons = (sized(find(name, archetypes.WEAPONS, "weapon"), play.ruleset),) if name else ()
    _change(play, key, replace(current(play, key).sheet, weapons=weapons))


def choose_talent(play: Play, key: int, skill: str | None) -> None:
    """Choose the skill whose stress the draft's one free talent softens, or have no talent."""
    play.ruleset.require("stress")
    sheet = current(play, key).sheet
    talents: tuple[Talent, ...] = ()
    if skill is not None:
        skill = find(skill, {name: name for name in SKILLS}, "skill")
        talents = (Talent(f"Cool Head ({skill})", TALENT_RELIEF, skill),)
        if any(fold(trait.name) == fold(talents[0].name) for trait in sheet.other_traits):
            raise RuleError(f"You have a gift or a burden called {talents[0].name}. Remove that first.")
    _change(play, key, replace(sheet, talents=talents))


def set_level(play: Play, key: int, kind: TraitKind, name: str, level: int | None = None) -> None:
    """Set the level of a gift or a burden. At 0 it leaves the sheet, and with none it is only added."""
    sheet = current(play, key).sheet
    name = checked(name)
    held = {fold(trait.name): trait for trait in sheet.all_traits}
    old = held.get(fold(name))
    if old and old.kind is not kind:
        raise RuleError(f"{old.name} is already your {old.kind}. Choose another name.")
    if level is None:
        level = play.ruleset.points.level(old, play.ruleset.rank_scale) if old else 1
    _require_within("A level", level, LEVELS)
    if level and not old and len(sheet.other_traits) >= MAX_GIFTS:
        raise RuleError(f"A draft holds {MAX_GIFTS} gifts and burdens. Lower one to 0 to make room.")
    does = play.ruleset.points.gift(level if kind is TraitKind.GIFT else -level, play.ruleset.rank_scale)
    trait = old or Trait(name, kind, when=archetypes.TRAITS[kind].get(name, OWN_CONDITION))
    held[fold(name)] = replace(trait, modifiers=(does,))
    _change(play, key, sheet.with_traits(each for each in held.values() if each.modifiers[0].amount))


def is_named(play: Play, draft: Draft) -> bool:
    """Tell whether a draft has a name that nobody has taken."""
    return draft.name is not None and fold(draft.name) not in lookup.taken_names(play.table, hidden=False)


def finish(play: Play, key: int, name: str | None = None) -> None:
    """Turn the draft into the caller's character, even if it is over the budget.

    With many points left it asks first. If the caller keeps building, the draft only takes the name.
    """
    draft = current(play, key)
    name = _free_name(play, (draft.name or "") if name is None else name)
    if unspent := budget.far_from_spent(play, draft.sheet):
        question = (
            f"{name} still has {listed(unspent)} to spend. The builder cannot change a saved character."
        )
        if play.choose(question, {"Keep building": True, "Save anyway": False}):
            _store(play, replace(draft, name=name))
            return
    characters.enrol(play, Profile(draft.sheet, name, remarks=tuple(budget.warnings(play, draft.sheet))))
    play.update(drafts=forgetting.key(play.table.drafts, play.actor))


def finish_typed(play: Play, key: int, profile: Profile) -> None:
    """Make a character from a typed sheet, in place of the draft that its form was opened from."""
    characters.create(play, profile)
    if (draft := play.table.drafts.get(play.actor)) and draft.id == key:
        play.update(drafts=forgetting.key(play.table.drafts, play.actor))


def _new_draft(play: Play, name: str | None, archetype: str | None) -> Draft:
    sheet = archetypes.spent(play, archetypes.ARCHETYPES[archetype]) if archetype else Sheet()
    return Draft(play.new_id(), play.ruleset.name, name, archetype, sheet)


def _free_name(play: Play, name: str) -> str:
    name = character_name(name)
    if fold(name) in lookup.taken_names(play.table, hidden=False):
        raise RuleError(f"There is already a {name} here. Try again with another name; no draft is lost.")
    return name


def _require_within(what: str, value: int, offered: range) -> None:
    if value not in offered:
        raise RuleError(f"{what} goes from {offered[0]} to {offered[-1]} in the builder.")


def _change(play: Play, key: int, sheet: Sheet) -> None:
    _store(play, replace(current(play, key), sheet=sheet, respent=False))


def _store(play: Play, draft: Draft) -> None:
    play.update(drafts=forgetting.key(play.table.drafts, play.actor) | {play.actor: draft})

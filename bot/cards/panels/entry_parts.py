"""The parts of a new entry on a sheet: for each, its form's fields and what their answers do to the entry."""

from collections.abc import Callable, Mapping
from typing import TypeAlias, TypeVar

from bot.cards.common.forms import Answers, Box, Choice, Field, Menu, choices, open_menu
from bot.cards.common.sentences import TAKES, full_name
from bot.formats.dice.amounts import plain_amount
from bot.formats.sheets.limits import MAX_SMALL, MAX_VALUE
from bot.rules.model.abilities import Ability, Activation, Cost, Grant, Use
from bot.rules.model.harm import COURSES, Ranks, Until
from bot.rules.model.limits import MAX_CONDITION, MAX_PROSE
from bot.rules.model.names import MAX_NAME, checked, clean
from bot.rules.model.sheet import Sheet, Weapon
from bot.rules.model.stats import DEFENCES, DERIVED, MELEE, RANGED, RANGES, STATS, TRACKS, UNARMED
from bot.rules.model.traits import CHECKS, MAX_COUNT, SN, STRESS, Modifier, Refill, Trait
from bot.rules.model.values import RuleError, Value, replace
from bot.rules.rulesets.protocol import Ruleset

Entry: TypeAlias = Trait | Weapon | Ability
T = TypeVar("T")

NAME = "Name"
TEXT = "Description"
_HOW_MUCH = "How much"
_HOW_MANY = "How many"
_HELPS = "How it helps"
_WHEN = "Only when"
_REFILLS = "It comes back"
_DOES = "What it does"
_USE = "Using one"
_TAKES = "It takes"
_COSTS = "It costs"
_SKILL = "Skill"
_DAMAGE = "Damage"
_GEAR_DICE = "Gear dice"
_SHOTS = "Shots before a reload"
_TO_HIT = "Bonus to hit"
_CRITICAL = "On a critical success it gives"
_TRAITS = "Also"
_SECOND_STAT = "Plus a second stat"
_AGAINST = "Against"
_EFFECT = "The effect's name"
_LASTS = "It lasts"

_AREA = "It can hit several at once"
_THROWN = "Each shot uses one up, as with grenades"
_OUT_OF_REACH = "It cannot reach"
_REFILL_WORDS = {
    "After any rest": Refill.REST,
    "After a long rest": Refill.LONG_REST,
    "After each encounter": Refill.ENCOUNTER,
    "Each session": Refill.SESSION,
}
_RESULTS = {
    **{f"Heals {track}": Use(heals=track) for track in TRACKS},
    **{f"Damages {track}": Use(damages=track) for track in TRACKS},
    **{f"Gives {kind}": Use(gives=Grant(kind.value)) for kind in COURSES},
}
_ACTIVATIONS = {TAKES[kind].capitalize(): kind for kind in Activation}
_COST_WORDS = {
    f"{amount} {track}": Cost(amount, track.value) for track in TRACKS[1:] for amount in range(1, 6)
}
_LENGTHS: dict[str, tuple[int | None, Until | None]] = {
    "Until their next turn ends": (None, Until.TURN),
    "1 round": (1, None),
    **{f"{rounds} rounds": (rounds, None) for rounds in (2, 3, 4, 5, 10)},
    "Until the encounter ends": (None, Until.ENCOUNTER),
    "Until a long rest": (None, Until.REST),
}
_RANGE_DICE = {f"{dice:+} {'die' if abs(dice) == 1 else 'dice'}": dice for dice in range(3, -5, -1) if dice}
_REACHES: dict[str, int | None] = {"No change": 0, **_RANGE_DICE, _OUT_OF_REACH: None}


class Making(Value, frozen=True):
    """What a part is made for: a sheet, its ruleset, and what was `picked` before the form, if anything."""

    sheet: Sheet
    ruleset: Ruleset
    picked: str = ""


class Part(Value, frozen=True):
    """One form. If it has a `question`, one of its `options` is picked first, from a longer menu."""

    label: str
    fields: Callable[[Making], list[Field]]
    applied: Callable[..., Entry]  # It takes the entry, the `Making` and the `Answers`.
    question: str = ""
    options: Callable[[Sheet], list[str]] = lambda _: []


def option_words(name: str) -> str:
    return "All checks" if name == CHECKS else full_name(name)


def _choice(answers: Answers, label: str, meanings: Mapping[str, T]) -> T | None:
    return meanings.get(answers.text(label))


def _optional(label: str, words: Mapping[str, object], hint: str = "") -> Menu:
    return Menu(label, choices(words), required=False, hint=hint)


def _description(_: Making) -> list[Field]:
    return [Box(TEXT, limit=MAX_PROSE, required=False)]


def _described(entry: Entry, _: Making, answers: Answers) -> Entry:
    return replace(entry, text=clean(answers.text(TEXT)))


def _ways_to_help(making: Making) -> dict[str, str]:
    """Map the ways in which the picked thing can be helped in this ruleset to what each changes."""
    what = making.picked
    is_stat = making.sheet.is_stat(what)
    as_dice = not (making.ruleset.rolls_damage or is_stat or what in DERIVED)
    ways = {"Extra dice" if as_dice else "A bonus": what}
    if what not in DERIVED and not is_stat and "stress" not in making.ruleset.lacks:
        ways["Less stress"] = STRESS
    if what not in DERIVED and making.ruleset.shifts_difficulty:
        ways["A lower difficulty"] = SN
    return ways


def _modifier_fields(making: Making) -> list[Field]:
    ways = list(_ways_to_help(making))
    amount = Box(_HOW_MUCH, limit=4, hint="A minus sign makes it a drawback")
    return [Menu(_HELPS, choices(ways), ways[:1]), amount] if len(ways) > 1 else [amount]


def _with_modifier(old: tuple[Modifier, ...], making: Making, answers: Answers) -> tuple[Modifier, ...]:
    """Add the modifier that was answered, in place of any to the same thing. With 0, only take that away."""
    what = _choice(answers, _HELPS, _ways_to_help(making)) or making.picked
    amount = answers.number(_HOW_MUCH, -MAX_VALUE, MAX_VALUE) or 0
    new = Modifier(what, amount)
    if what in (STRESS, SN):
        new = Modifier(what, -amount, None if making.picked == CHECKS else making.picked)
    others = tuple(each for each in old if (each.what, each.on) != (new.what, new.on))
    return (*others, new) if amount else others


def _bonus_fields(making: Making) -> list[Field]:
    hint = "Leave it empty if it always counts"
    when = Box(_WHEN, placeholder="climbing", limit=MAX_CONDITION, required=False, hint=hint)
    return _modifier_fields(making) if making.picked in TRACKS else [*_modifier_fields(making), when]


def _with_bonus(trait: Trait, making: Making, answers: Answers) -> Trait:
    when = clean(answers.text(_WHEN)).removeprefix("when ") or trait.when
    return replace(trait, modifiers=_with_modifier(trait.modifiers, making, answers), when=when)


def _count_fields(_: Making) -> list[Field]:
    return [
        Box(_HOW_MANY, limit=11, required=False),
        _optional(_REFILLS, _REFILL_WORDS, "Only if it refills"),
    ]


def _counted(trait: Trait, _: Making, answers: Answers) -> Trait:
    count = answers.number(_HOW_MANY, 1, MAX_COUNT)
    refill = _choice(answers, _REFILLS, _REFILL_WORDS)
    if count is None and (refill or trait.use):
        count = 1
    return replace(trait, count=count, maximum=count if refill else None, per=refill)


def _result_fields(label: str, hint: str) -> list[Field]:
    amount = Box(
        _HOW_MUCH, placeholder="2d6+1", limit=20, required=False, hint="A number, or dice for harm or healing"
    )
    return [_optional(label, _RESULTS, hint), amount]


def _result(answers: Answers, label: str) -> Use | None:
    """Read what an item or an ability does. For a condition, the amount is its rank."""
    result = _choice(answers, label, _RESULTS)
    typed = answers.text(_HOW_MUCH)
    if not typed:
        return result
    if result is None:
        raise RuleError(f"Choose something under “{label}”, or leave “{_HOW_MUCH}” empty.")
    if result.gives is None:
        return replace(result, amount=plain_amount(typed))
    if any(kind == result.gives.name and course.ranks is Ranks.NONE for kind, course in COURSES.items()):
        raise RuleError(f"{result.gives.name} has no amount. Leave “{_HOW_MUCH}” empty.")
    return replace(result, gives=replace(result.gives, rank=answers.number(_HOW_MUCH, 1, MAX_SMALL)))


def _item_fields(making: Making) -> list[Field]:
    return [*_count_fields(making), *_result_fields(_USE, "Only if it is used up, as a medkit is")]


def _item(item: Trait, making: Making, answers: Answers) -> Trait:
    return _counted(replace(item, use=_result(answers, _USE)), making, answers)


def _weapon_fields(making: Making) -> list[Field]:
    combat = (RANGED, MELEE, UNARMED)
    special = [name for name, skill in making.sheet.skills.items() if skill.parent in combat]
    skills = open_menu(Menu(_SKILL, choices([*combat, *special]), [RANGED]))
    if making.ruleset.rolls_damage:
        power = Box(_DAMAGE, "1d6", limit=12, hint="Six-sided dice, such as 3d6 or 2d6+1")
    else:
        power = Box(_GEAR_DICE, "1", limit=4, hint="The dice that it adds to an attack")
    shots = Box(_SHOTS, limit=3, required=False, hint="Leave it empty if it never runs out")
    return [
        skills,
        power,
        shots,
        Menu(_TRAITS, choices([_AREA, _THROWN]), several=True, ticks=True, required=False),
    ]


def _weapon(weapon: Weapon, making: Making, answers: Answers) -> Weapon:
    shots = answers.number(_SHOTS, 1, MAX_VALUE)
    is_thrown = _THROWN in answers.chosen(_TRAITS)
    weapon = replace(
        weapon,
        skill=making.sheet.skill_or_stat(", ".join(answers.picked(_SKILL))),
        area=_AREA in answers.chosen(_TRAITS),
        ammo=None if is_thrown else shots,
        count=(shots or 1) if is_thrown else None,
    )
    if not making.ruleset.rolls_damage:
        return replace(weapon, gear=answers.number(_GEAR_DICE, -MAX_SMALL, MAX_SMALL) or 0)
    damage = plain_amount(answers.text(_DAMAGE))
    if not damage.dice or damage.sides != 6:
        raise RuleError("A weapon's damage is rolled on six-sided dice, such as 3d6 or 2d6+1.")
    return replace(weapon, damage_dice=damage.dice, damage_bonus=damage.plus)


def _aim_fields(making: Making) -> list[Field]:
    if making.ruleset.rolls_damage:
        limits = [Choice(f"{band} range") for band in RANGES]
        fields: list[Field] = [
            Box(_TO_HIT, limit=4, required=False),
            Menu(_OUT_OF_REACH, limits, several=True, ticks=True, required=False),
        ]
    else:
        fields = [_optional(f"At {band} range", _REACHES) for band in RANGES]
    return [*fields, Menu(_CRITICAL, choices(COURSES), required=False)]


def _aimed(weapon: Weapon, making: Making, answers: Answers) -> Weapon:
    if making.ruleset.rolls_damage:
        reaches = [None if f"{band} range" in answers.chosen(_OUT_OF_REACH) else 0 for band in RANGES]
    else:
        reaches = [_REACHES.get(answers.text(f"At {band} range"), 0) for band in RANGES]
    short, medium, long = reaches
    hit = answers.number(_TO_HIT, -MAX_VALUE, MAX_VALUE) or 0
    return replace(weapon, ranges=(short, medium, long), hit=hit, critical=answers.text(_CRITICAL) or None)


def _ability_fields(_: Making) -> list[Field]:
    takes = list(_ACTIVATIONS)
    return [
        Menu(_TAKES, choices(takes), takes[:1]),
        _optional(_COSTS, _COST_WORDS),
        *_result_fields(_DOES, "Leave it empty for an effect of your own, or for story alone"),
    ]


def _ability(ability: Ability, _: Making, answers: Answers) -> Ability:
    result = _result(answers, _DOES) or Use()
    cost = _choice(answers, _COSTS, _COST_WORDS)
    activation = _choice(answers, _TAKES, _ACTIVATIONS) or Activation.PRIMARY
    return replace(result.as_ability(ability.name), activation=activation, costs=(cost,) if cost else ())


def _roll_fields(making: Making) -> list[Field]:
    against = Menu(_AGAINST, choices(map(full_name, DEFENCES)), required=False, hint="Only if it attacks")
    stats = map(full_name, {**STATS, **making.sheet.stats})
    second = Menu(_SECOND_STAT, choices(stats), required=False)
    return [second, against] if making.sheet.is_stat(making.picked) else [against]


def _rolled(ability: Ability, making: Making, answers: Answers) -> Ability:
    second = map(making.sheet.skill_or_stat, answers.chosen(_SECOND_STAT))
    versus = _choice(answers, _AGAINST, {full_name(defence): defence for defence in DEFENCES})
    return replace(ability, roll=(making.picked, *second), versus=versus)


def _costed(ability: Ability, making: Making, answers: Answers) -> Ability:
    amount = answers.number(_HOW_MANY, 0, MAX_COUNT)
    others = tuple(cost for cost in ability.costs if cost.what != making.picked)
    return replace(ability, costs=(*others, Cost(amount, making.picked)) if amount else others)


def _effect_fields(making: Making) -> list[Field]:
    name = Box(_EFFECT, placeholder="Shielded", limit=MAX_NAME)
    return [name, *_modifier_fields(making), Menu(_LASTS, choices(_LENGTHS))]


def _with_effect(entry: Trait | Ability, making: Making, answers: Answers) -> Entry:
    """Give an ability, or an item's use, an effect. One of the same name keeps its other modifiers."""
    name = checked(answers.text(_EFFECT), "effect's name")
    old = entry.gives if isinstance(entry, Ability) else (entry.use or Use()).gives
    kept = old.modifiers if old and old.name == name else ()
    rounds, until = _choice(answers, _LASTS, _LENGTHS) or (None, None)
    grant = Grant(name, _with_modifier(kept, making, answers), rounds, until=until)
    if isinstance(entry, Ability):
        return replace(entry, gives=grant)
    use = replace(entry.use or Use(), gives=grant)
    return replace(entry, use=use, count=1 if entry.count is None else entry.count)


def _resisted(entry: Trait | Ability, making: Making, _: Answers) -> Entry:
    if isinstance(entry, Ability):
        return replace(entry, resist=making.picked)
    return replace(entry, use=replace(entry.use or Use(), resist=making.picked))


def _supplied(weapon: Weapon, making: Making, _: Answers) -> Weapon:
    return replace(weapon, supply=making.picked)


def _no_fields(_: Making) -> list[Field]:
    return []


def _changeable(sheet: Sheet) -> list[str]:
    return [CHECKS, *DERIVED, *sheet.rollable()]


def _counts(sheet: Sheet) -> list[str]:
    return [trait.name for trait in sheet.other_traits if trait.count is not None]


def _payable(sheet: Sheet) -> list[str]:
    return [*(track.value for track in TRACKS[1:]), *_counts(sheet)]


PARTS = {
    "item": Part("Item", _item_fields, _item),
    "weapon": Part("Weapon", _weapon_fields, _weapon),
    "ability": Part("Ability", _ability_fields, _ability),
    "bonus": Part("Bonus…", _bonus_fields, _with_bonus, "What does it help with?", _changeable),
    "count": Part("Charges…", _count_fields, _counted),
    "aim": Part("Range and criticals…", _aim_fields, _aimed),
    "supply": Part("Reloads with…", _no_fields, _supplied, "What does reloading spend?", _counts),
    "roll": Part("Roll…", _roll_fields, _rolled, "What do you roll for it?", Sheet.rollable),
    "cost": Part("Cost…", lambda _: [Box(_HOW_MANY, "1", limit=11)], _costed, "What does it cost?", _payable),
    "effect": Part("Effect…", _effect_fields, _with_effect, "What does its effect change?", _changeable),
    "save": Part("Save…", _no_fields, _resisted, "What does a target roll to resist it?", Sheet.rollable),
    "text": Part("Describe…", _description, _described),
}

"""The title, details and result of each kind of check, as one viewer may see them."""

from collections.abc import Sequence
from typing import assert_never

from bot.cards.common.excerpts import excerpt
from bot.cards.common.plain_text import bar_cells, dotted
from bot.cards.common.sentences import full_name, price
from bot.cards.health import views as health
from bot.rules.checks import goals, opposed
from bot.rules.model.checks import (
    AbilityCheck,
    AreaAttack,
    Ask,
    Attack,
    Check,
    Contest,
    Interruption,
    Opposition,
    PlainCheck,
    Resistance,
    Save,
    Surprise,
    Timing,
)
from bot.rules.model.harm import COURSES, RECOVERIES, TURN_SAVES, Stake
from bot.rules.model.names import listed
from bot.rules.model.results import Aftermath, Hit, HitKind, Result
from bot.rules.model.rolls import Roller, Term, written_sum
from bot.rules.model.sheet import Weapon
from bot.rules.model.stats import Range, spelled_out
from bot.rules.model.table import Table
from bot.rules.model.values import Value
from bot.rules.model.viewer import Viewer
from bot.rules.rulesets import ruleset_of
from bot.rules.turns import positions

BAR = 10
_SECRET = "secret difficulty"

_SAVE_TITLES = {
    **{Stake(kind): f"{{who}} · {kind} save" for kind in TURN_SAVES},
    **{Stake(kind): f"{{who}} · Recover from {kind}" for kind in RECOVERIES},
    Stake.AWAKE: "{who} · Save to stay awake",
    Stake.AID: "{who} · First aid for {patient}",
}
_SAVE_PASSED = {
    Stake.BLEEDING: "{who} loses no Body this turn.",
    Stake.AWAKE: "{who} is barely awake, and can take only quick actions.",
    Stake.STUN: "{who} acts again from their next turn.",
}
_SAVE_FAILED = {
    Stake.AWAKE: "{who} falls unconscious.",
    **{stake: f"{{who}} is still {COURSES[stake.ends].state}." for stake in Stake if stake.ends},
}


class Heading(Value, frozen=True):
    """The parts of a card that depend on the kind of check."""

    title: tuple[str, ...]
    details: tuple[str, ...] = ()
    result: tuple[str, ...] = ()
    timing: Timing | None = None
    difficulty: str = ""  # For the title, where that does not come from the roll.
    headline: str | None = None  # What is said in place of the roll's verdict.


def name_of(table: Table, who: Roller) -> str:
    """Give a roller's current name, which may have changed since the roll."""
    character = table.characters.get(who.character or 0)
    return character.name if character else who.name


def heading(table: Table, check: Check, viewer: Viewer) -> Heading:
    """Give a check's title, details and result, without whatever this viewer may not see."""
    first = check.seats[0]
    check = as_shown(table, check)
    match check:
        case PlainCheck():
            return Heading((name_of(table, first.who), full_name(first.what)), timing=check.timing)
        case Surprise():
            title = ("Surprise", name_of(table, first.who), full_name(first.what))
            return Heading(title, difficulty=_SECRET if check.secret and not viewer.gm else "")
        case Ask():
            return _ask(table, check, viewer)
        case AreaAttack():
            return _area(table, check, viewer)
        case Attack():
            return _attack(table, check, viewer)
        case AbilityCheck():
            return _ability(table, check, viewer)
        case Resistance():
            return _resistance(check)
        case Save():
            return _save(table, check, viewer)
        case Opposition():
            return _opposition(table, check)
        case Contest():
            return _contest(table, check)
    assert_never(check)


def difficulty_range(lowest: int, hardest: int | None) -> str:
    """Write the difficulty of a roll, which may meet several."""
    return f"difficulty {lowest}" + (f" to {hardest}" if hardest is not None and hardest > lowest else "")


def topic_of(ask: Ask) -> str:
    """Write what an ask is for, with any stat spelled out."""
    return " or ".join(map(full_name, ask.choices or (ask.topic,)))


def _ask(table: Table, ask: Ask, viewer: Viewer) -> Heading:
    title = ("Reaction Roll", topic_of(ask)) if ask.reaction else (topic_of(ask),)
    details: tuple[str, ...] = (f"“{ask.reason}”",) if ask.reason else ()
    sees_progress = viewer.gm or not ask.secret
    if sees_progress and ask.needs > 1:
        details += (f"A roll needs {ask.needs} successes.",)
    reached = sees_progress and goals.met(table, ask)
    if ask.goal and sees_progress:
        gained = goals.progress(table, ask)
        full = min(BAR, BAR * gained // ask.goal)
        details += (f"{bar_cells(full, BAR)} {gained} of {ask.goal}",)
    if ask.goal and not (ask.over or reached):
        until = "the goal is reached" if sees_progress else f"the {ruleset_of(table).gm} reveals how it went"
        details += (f"Keep rolling until {until}.",)
    difficulty = f"difficulty {ask.difficulty}" if sees_progress else _SECRET
    return Heading(title, details, ("The goal is reached",) if reached else (), difficulty=difficulty)


def _area(table: Table, attack: AreaAttack, viewer: Viewer) -> Heading:
    attacker = attack.seats[0].who
    ruleset = ruleset_of(table)
    results = [result for result in attack.results if result.target in attack.others]
    left = supply(attack.weapon) if health.sees_numbers(viewer, attacker) else ""
    details = [dotted("Area", f"against {spelled_out(attack.defence)}", left)]
    details += _amounts(table, results)
    told = [line for result in results for line in outcome(table, result, viewer)]
    missed = [name_of(table, who) for who in attack.others if who not in (attack.reached or ())]
    if told and missed:
        told.append(f"It misses {listed(missed)}.")
    told += _for_the_gm_to_apply(attack, ruleset.gm)
    whom = listed((name_of(table, who) for who in attack.others), most=3)
    return Heading(
        (f"{name_of(table, attacker)} attacks {whom}", attack.weapon.name), tuple(details), tuple(told)
    )


def _attack(table: Table, attack: Attack, viewer: Viewer) -> Heading:
    ruleset = ruleset_of(table)
    attacker = attack.seats[0].who
    target = name_of(table, attack.target)
    sees_defence = health.sees_numbers(viewer, attack.target)
    defence = _defence(attack.terms) if sees_defence else f"against {spelled_out(attack.defence)}"
    fated = attack.hit is not None and attack.hit.blow is HitKind.FATED
    details = [] if fated else [f"{attack.distance} range · {defence}"]
    left = supply(attack.weapon)
    if left and health.sees_numbers(viewer, attacker):
        details.append(left)
    roll = attack.seats[0].roll
    headline = "Miss" if roll and roll.verdict == "Failure" else None
    result: list[str] = []
    if attack.hit:
        headline, told = _hit(attack.hit, attack.target, target)
        result = [*told, *_critical(attack, target, ruleset.gm)]
        details += _amounts(table, [Result(attack.target, attack.hit)])
    title = (f"{name_of(table, attacker)} attacks {target}", attack.weapon.name)
    return Heading(title, tuple(details), tuple(result), headline=headline)


def _amounts(table: Table, results: Sequence[Result]) -> list[str]:
    """Write how each amount of damage or healing came about."""
    if any(result.hit and result.hit.blow is HitKind.FATED for result in results):
        return [f"How much is the {ruleset_of(table).gm}'s call"]
    hits = (result.hit for result in results if result.hit and result.hit.working)
    return list(dict.fromkeys(_amount(hit.blow, hit.working) for hit in hits))


def _amount(blow: HitKind, working: str) -> str:
    return f"{'Healing' if blow is HitKind.HEALING else 'Damage'}: {working}"


def supply(weapon: Weapon) -> str:
    """Write a weapon's ammunition, or how many of it are left. Give nothing if it has neither."""
    if weapon.ammo is not None:
        return f"{weapon.ammo - weapon.fired}/{weapon.ammo} shots"
    return "" if weapon.count is None else f"{weapon.count} left"


def outcome(table: Table, result: Result, viewer: Viewer) -> list[str]:
    """Say what an ability did to one target, as this viewer may know it."""
    exact = health.sees_numbers(viewer, result.target)
    return health.result(result, name_of(table, result.target), exact=exact)


def _hit(hit: Hit, target: Roller, name: str) -> tuple[str, list[str]]:
    """Give the headline of a hit, and what it did to its target."""
    npc = target.player is None
    if hit.blow is HitKind.FATED:
        return "Hit", []
    if hit.blow is HitKind.NO_TRACK:
        return "Hit", [f"No damage: {health.lacking(name, hit.track)}."]
    if hit.blow is HitKind.DAMAGE:
        taken = health.damage(hit.amount, hit.amount if npc else hit.lost, hit.track)
        return f"Hit: {taken}", [f"{name}: {health.after_hit(hit, npc=npc)}"]
    return "Hit", health.result(Result(target, hit), name, exact=not npc)


def _critical(attack: Attack, name: str, gm: str) -> list[str]:
    if attack.given:
        return [f"A Critical Success: {name} gains {health.describe(attack.given)}."]
    return _for_the_gm_to_apply(attack, gm)


def _for_the_gm_to_apply(attack: Attack | AreaAttack, gm: str) -> list[str]:
    told = f"A Critical Success: {attack.weapon.critical}, for the {gm} to apply."
    return [told] if attack.critical else []


def _save(table: Table, save: Save, viewer: Viewer) -> Heading:
    roller = save.seats[0].who
    subject = save.patient or roller
    name = name_of(table, subject)
    exact = health.sees_numbers(viewer, subject)
    result = _save_result(save, save.aftermath, name, exact=exact) if save.aftermath else []
    return Heading((save_title(save, name_of(table, roller), name),), result=tuple(result))


def save_title(save: Save, who: str, patient: str) -> str:
    title = _SAVE_TITLES.get(save.stake, f"{{who}} · Dying save for {save.stake}")
    return title.format(who=who, patient=patient)


def _save_result(save: Save, after: Aftermath, name: str, *, exact: bool) -> list[str]:
    """Say what a save or first aid did for `name`. Unless `exact`, their health is only a word."""
    told = [f"{after.ended} ends on {name}."] if after.ended else []
    if after.hit:
        told += health.result(Result(save.patient or save.seats[0].who, after.hit), name, exact=exact)
    if after.steadied:
        told.append(f"A Critical Success: {name}'s {'Body' if save.patient else save.stake} is stable.")
    elif after.tended:
        told.append(f"{name} loses no more Body this round.")
    elif save.stake.track and after.passed:
        told.append(f"{name} holds on.")
    if words := (_SAVE_PASSED if after.passed else _SAVE_FAILED).get(save.stake):
        told.append(words.format(who=name))
    if after.hit and after.critical and save.stake is not Stake.BLEEDING:
        told.insert(0, "A critical failure.")
    return told


def _ability(table: Table, check: AbilityCheck, viewer: Viewer) -> Heading:
    user = check.seats[0].who
    ability = check.ability
    readable = health.sees_numbers(viewer, user)
    others = [name_of(table, who) for who in check.others if not who.same(user) or len(check.marks) > 1]
    title = f"{name_of(table, user)} activates {ability.name}"
    if others:
        title += f" on {listed(others, most=4)}"
    details = [f"Paid {price(ability.costs)}"] if ability.costs and readable else []
    if ability.versus and len(check.marks) == 1 and health.sees_numbers(viewer, check.marks[0].who):
        details.append(_defence(check.marks[0].terms))
    elif ability.versus:
        details.append(f"against {spelled_out(ability.versus)}")
    details += _amounts(table, check.results)
    result = [line for each in check.results for line in outcome(table, each, viewer)]
    missed = [] if check.reached is None else [who for who in check.others if who not in check.reached]
    if missed:
        result.append(f"It falls short of {listed(name_of(table, who) for who in missed)}.")
    if text := quoted_text(check, viewer):
        result.append(excerpt(text))
    return Heading((title,), tuple(details), tuple(result))


def quoted_text(check: AbilityCheck, viewer: Viewer) -> str:
    """Give the text of an ability that has worked, if that is its only result and the viewer may read it."""
    readable = health.sees_numbers(viewer, check.seats[0].who)
    is_quoted = readable and check.reached is not None and not check.ability.has_result
    return check.ability.text if is_quoted else ""


def _resistance(card: Resistance) -> Heading:
    title = f"Save against {card.ability.name}" if card.source else "Save"
    hit = next((result.hit for result in card.results if result.hit), None)
    details = (_amount(hit.blow, card.dealt.working),) if hit and card.dealt and card.dealt.working else ()
    return Heading((title,), details, difficulty=f"difficulty {card.difficulty}")


def _defence(terms: tuple[Term, ...]) -> str:
    """Write the sum that makes a target's difficulty. A label may begin with a defence's short name."""
    named = tuple(Term(" ".join(map(spelled_out, term.label.split(" "))), term.amount) for term in terms)
    return f"against {written_sum(named)}"


def _opposition(table: Table, check: Opposition) -> Heading:
    names = [name_of(table, seat.who) for seat in check.seats]
    result = None
    if check.done and opposed.margin(table, check) is None:
        result = "Called off"
    elif check.done:
        winner = opposed.winner(table, check)
        result = "Stand-off" if winner is None else f"{names[winner]} wins"
    return Heading(
        ("Opposing check", " vs ".join(names)), result=(result,) if result else (), timing=check.timing
    )


def _contest(table: Table, contest: Contest) -> Heading:
    names = [name_of(table, seat.who) for seat in contest.seats]
    title = ("Contest", " vs ".join(names))
    if contest.withdrawn is not None:
        return Heading(title, result=(f"{names[contest.withdrawn]} backs out",))
    result = None if contest.winner is None else f"{names[contest.winner]} wins"
    if contest.interruption:
        result = f"{result or 'No winner'}: {interrupted_by(contest.interruption, names)}"
    return Heading(title, result=(result,) if result else ())


def interrupted_by(interruption: Interruption, names: Sequence[str]) -> str:
    """Say why a contest ended early. `names` are those of its two sides."""
    if interruption.cause == "encounter ended":
        return "the encounter is over"
    who = f"{names[interruption.sides[0]]} has" if len(interruption.sides) == 1 else "both have"
    return f"{who} fallen" if interruption.cause == "fell" else f"{who} left the encounter"


def as_shown(table: Table, check: Check) -> Check:
    """Turn an area attack with only one visible target into a plain attack, and leave any other check.

    Its card then does not hint at hidden targets. An area attack stores no range, so the present range is
    shown.
    """
    if not isinstance(check, AreaAttack) or len(check.others) != 1:
        return check
    mark = next(mark for mark in check.marks if not mark.hidden)
    result = next((result for result in check.results if result.target == mark.who), Result(mark.who))
    one, other = (table.characters.get(who.character or 0) for who in (check.seats[0].who, mark.who))
    encounter = table.encounters.get(check.channel)
    distance = positions.range_between(encounter, one, other) if one and other else Range.SHORT
    return Attack(
        check.id,
        check.channel,
        check.caller,
        check.seats,
        target=mark.who,
        weapon=check.weapon,
        defence=check.defence,
        terms=mark.terms,
        distance=distance or Range.LONG,
        hit=result.hit,
        critical=check.critical,
        given=result.effect,
    )

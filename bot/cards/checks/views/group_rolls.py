"""The rolls of a group's members, as one short card (G1)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.cards.checks.views import headings
from bot.cards.common.option import Option
from bot.cards.common.sentences import full_name
from bot.rules.engine import groups
from bot.rules.model.checks import AbilityCheck, Attack, Check, Save
from bot.rules.model.names import counted, listed
from bot.rules.model.results import HitKind, Result
from bot.rules.model.table import Table
from bot.rules.model.values import Value, replace
from bot.rules.model.viewer import Viewer
from bot.rules.rulesets import ruleset_of


class Brief(NamedTuple):
    """One member's roll. `passed` is None with no verdict, and `against` is whom and what it had to beat."""

    passed: bool | None
    against: str
    line: str


class GroupRollView(Value, frozen=True):
    """A group's card. `rolls` are sorted so that those against the same target are together."""

    headline: str
    title: str
    totals: tuple[str, ...]
    rolls: tuple[Brief, ...]
    fortitude: tuple[Option, ...]
    spoiler: bool = False  # The check was typed inside a spoiler.


def view(table: Table, checks: Sequence[Check], viewer: Viewer) -> GroupRollView:
    """Give each roll in brief, and the total damage to each target."""
    members = [table.characters[check.seats[0].who.character or 0] for check in checks]
    rolls = [_roll(table, check) for check in checks]
    order = [roll.against for roll in rolls]
    passed = sum(bool(roll.passed) for roll in rolls)
    first = checks[0]
    if isinstance(first, Attack):
        headline = f"{counted(passed, 'hit')} of {len(rolls)}"
    elif any(roll.passed is not None for roll in rolls):
        headline = f"{counted(passed, 'success', 'successes')} of {len(rolls)}"
    else:
        headline = counted(len(rolls), "roll")
    title = _title(table, checks, groups.name_of(members))
    totals = _totals([result for check in checks for result in _results(check)])
    told = [line for total in totals for line in headings.outcome(table, total, viewer)]
    for check in checks:
        if isinstance(check, Save):
            told += headings.heading(table, check, viewer).result
    hurt_ids = dict.fromkeys(total.target.character or 0 for total in totals)
    hurt = [table.characters[key] for key in hurt_ids]
    return GroupRollView(
        headline,
        f"{title} · “{first.seats[0].reason}”" if first.seats[0].reason else title,
        tuple(dict.fromkeys(told)),
        tuple(sorted(rolls, key=lambda roll: order.index(roll.against))),
        tuple(Option(c.name, id=c.id) for c in hurt if c.recent),
        first.seats[0].spoiler,
    )


def _title(table: Table, checks: Sequence[Check], group: str) -> str:
    first = checks[0]
    if isinstance(first, Attack):
        aimed = dict.fromkeys(headings.name_of(table, who) for check in checks for who in check.others)
        weapons = dict.fromkeys(check.weapon.name for check in checks if isinstance(check, Attack))
        return f"{group} attacks {listed(aimed, most=4)} · {listed(weapons, most=2)}"
    if isinstance(first, Save):
        return headings.save_title(first, group, "themselves")
    if isinstance(first, AbilityCheck):
        return f"{group} · {first.ability.name}"
    return f"{group} · {full_name(first.seats[0].what)}"


def _roll(table: Table, check: Check) -> Brief:
    seat = check.seats[0]
    ruleset = ruleset_of(table)
    assert seat.roll is not None
    whom = listed((headings.name_of(table, who) for who in check.others), most=3)
    against = [f"At {whom}"] if whom else []
    if check.difficulty is not None:
        against.append(headings.difficulty_range(check.difficulty, check.hardest))
    member = table.characters[seat.who.character or 0]
    number = member.name.removeprefix(member.family).strip()
    line = f"{f'#{number}' if number.isdigit() else member.name}: {ruleset.brief(seat.roll)}"
    hits = (result.hit for result in _results(check) if result.hit)
    dealt = sum(hit.amount for hit in hits if hit.blow is HitKind.DAMAGE)
    if dealt:
        line += f", {dealt} damage"
    if isinstance(check, Attack) and check.critical and not check.given:
        line += f", critical {check.weapon.critical}"
    return Brief(seat.roll.passed if seat.roll.verdict else None, " · ".join(against), line)


def _results(check: Check) -> Iterator[Result]:
    if isinstance(check, Attack) and check.hit:
        yield Result(check.target, check.hit, check.given)
    elif isinstance(check, AbilityCheck):
        yield from check.results


def _totals(results: list[Result]) -> list[Result]:
    """Add up what each target took. Its health and its effect are as the last roll left them."""
    totals: dict[object, Result] = {}
    for result in results:
        key = (result.target, result.hit and (result.hit.blow, result.hit.track))
        old = totals.get(key, Result(result.target))
        hit = result.hit
        if hit and old.hit:
            hit = replace(hit, amount=hit.amount + old.hit.amount, lost=hit.lost + old.hit.lost)
        totals[key] = replace(result, hit=hit, effect=result.effect or old.effect)
    return list(totals.values())

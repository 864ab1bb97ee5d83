"""Which live cards a change of the table may have touched. Drawing one shows whether it did."""

from collections.abc import Collection, Iterator, Mapping
from itertools import starmap

from bot.cards.checks import rolls
from bot.cards.checks.views import checks as check_view
from bot.cards.combat import turn_card
from bot.cards.combat.views import turn_card as turn_view
from bot.cards.common import closed as closed_cards
from bot.cards.common.card import Card
from bot.cards.common.outbox import Draw
from bot.cards.killswitch import phrases
from bot.cards.killswitch import views as killswitch
from bot.rules.checks import contests
from bot.rules.model.checks import Check
from bot.rules.model.encounter import Encounter
from bot.rules.model.table import Table
from bot.rules.model.viewer import PUBLIC, Viewer
from bot.rules.rulesets import ruleset_of
from bot.store import Post

_TURN_CARDS_SHOW = ("phrases", "away", "active", "gms", "paused")
_CHECKS_SHOW = ("assists", "away", "stress", "thread_stress", "house", "phrases")


def live(table: Table, key: int) -> Card | None:
    """Draw the card that the table has under an id, if it has one."""
    if (check := table.checks.get(key)) and not check.private:
        return rolls.card(check_view.view(table, check, PUBLIC))
    for encounter in table.encounters.values():
        if encounter.card == key:
            return turn_card.card(turn_view.view(table, encounter, PUBLIC, whole=False))
    for player, phrase in table.phrases.items():
        if phrase.id == key and (said := killswitch.phrase(table, player, Viewer(channel=phrase.said_in))):
            return phrases.scene(said, ruleset_of(table).gm)
    return None


def between(
    before: Table, after: Table, drawn: Collection[int] = (), closed: Card = closed_cards.CLOSED
) -> list[Draw]:
    """List the cards to draw, but for the checks already `drawn`. A dropped check's becomes `closed`."""
    recast = _changed(before.characters, after.characters)
    draws: list[Draw] = []
    if before.checks:
        draws += _checks(before, after, recast, drawn, closed)
    if before.phrases:
        draws += _scenes(before, after)
    if before.encounters or after.encounters:
        draws += _turn_cards(before, after, recast)
    return draws


def _changed(before: Mapping[int, object], after: Mapping[int, object]) -> set[int]:
    """Give the ids of what was added, removed or changed."""
    if before is after:
        return set()
    touched = {key for key, new in after.items() if before.get(key) is not new}
    return {key for key in touched if before.get(key) != after[key]} | (before.keys() - after.keys())


def afresh(table: Table, posts: Mapping[int, Post]) -> list[Draw]:
    """List the cards to draw when it is not known what changed: all that are live or posted."""
    wanted = {encounter.card: encounter.channel for encounter in table.encounters.values()}
    wanted |= {key: check.channel for key, check in table.checks.items() if not (check.private or check.over)}
    wanted |= {phrase.id: phrase.said_in for phrase in table.phrases.values() if phrase.said_in is not None}
    kept = wanted.keys() | table.checks.keys() | table.offered.keys()
    stale = {key: post for key, post in posts.items() if post.message and key not in kept}
    return [
        *(
            Draw(key, post.channel, closed_cards.CLOSED, last=True, closes=True)
            for key, post in stale.items()
        ),
        *starmap(Draw, wanted.items()),
    ]


def _differ(before: Table, after: Table, parts: tuple[str, ...]) -> bool:
    return any(
        getattr(before, part) is not getattr(after, part) and getattr(before, part) != getattr(after, part)
        for part in parts
    )


def _checks(
    before: Table, after: Table, recast: set[int], drawn: Collection[int], closed: Card
) -> Iterator[Draw]:
    for key, old in before.checks.items():
        new = after.checks.get(key)
        if key in drawn or old.private:
            continue
        if new is None and old.over:
            yield Draw(key, old.channel, last=True)
        elif new is None:
            yield Draw(key, old.channel, closed, last=True, closes=True)
        elif not (new.over and old.over) and (
            new != old or _differ(before, after, _CHECKS_SHOW) or _seats_differ(before, after, new, recast)
        ):
            yield Draw(key, new.channel)


def _seats_differ(before: Table, after: Table, check: Check, recast: set[int]) -> bool:
    """Tell whether a change to a roller, or to someone who is helping one, shows on a check's card."""
    helped = {assist.player for assist in after.assists if assist.helper in recast}
    return any(
        check_view.seat_view(before, check, seat, PUBLIC) != check_view.seat_view(after, check, seat, PUBLIC)
        for seat in check.seats
        if seat.who.character in recast
        or seat.who.player in helped
        or any(helper.who.character in recast for helper in seat.helpers)
    )


def _scenes(before: Table, after: Table) -> Iterator[Draw]:
    for player, old in before.phrases.items():
        if old.said_in is not None and player not in after.phrases:
            said = killswitch.phrase(before, player, Viewer(channel=old.said_in))
            # A player who is no longer at the table has erased themselves.
            stays = said and old.character in after.characters
            yield Draw(
                old.id,
                old.said_in,
                phrases.ended(said) if said and stays else None,
                last=True,
                closes=not stays,
            )


def _turn_cards(before: Table, after: Table, recast: set[int]) -> Iterator[Draw]:
    old, new = ({e.card: e for e in table.encounters.values()} for table in (before, after))
    for key in old.keys() - new.keys():
        yield Draw(key, old[key].channel, last=True, closes=True)
    everywhere = _differ(before, after, _TURN_CARDS_SHOW)
    rolling = {
        (after.checks.get(key) or before.checks[key]).channel for key in _changed(before.checks, after.checks)
    }
    for key, encounter in new.items():
        if (
            encounter is not old.get(key)
            or everywhere
            or encounter.channel in rolling
            or (recast and not recast.isdisjoint(_cast(after, encounter)))
        ):
            yield Draw(key, encounter.channel, new=key not in old)


def _cast(table: Table, encounter: Encounter) -> Iterator[int | None]:
    """List whom a turn card depends on: combatants, who could yet join, vehicles and sides of contests."""
    yield from encounter.combatants
    yield from table.active.values()
    yield from (table.characters[key].aboard for key in encounter.combatants)
    for check in contests.open_in(table, encounter.channel):
        yield from (seat.who.character for seat in check.seats)

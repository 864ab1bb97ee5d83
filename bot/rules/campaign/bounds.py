"""Keeping a table's size bounded, however many people come by.

A visitor is someone who has no character here and is no GM. In each field that anyone can add to, visitors
have a quota of their own, so they can neither evict what a player has nor get a player refused.

Nobody is refused when a quota is full. One rule makes room: the oldest entry of whoever holds most is
evicted. That happens only when a move adds to the field, so deleting a character evicts nothing by itself.

Sheets are never evicted, so a move that would make them too long together is refused.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping
from typing import TypeVar

import msgspec

from bot.rules.engine.play import Play
from bot.rules.model import limits
from bot.rules.model.events import Report
from bot.rules.model.facts.table import Imported
from bot.rules.model.session import Session
from bot.rules.model.sheet import Sheet
from bot.rules.model.table import Table
from bot.rules.model.values import RuleError, UserId, replace

MAX_VISITORS = 50
"""The entries that all visitors together may have in one field."""
MAX_KEPT_ROLLS = 200
MAX_DRAFTS = 50
MAX_REVIEW_BYTES = 64_000
"""The waiting sheets of all players, and again of all visitors. The newest stays, whatever its size."""

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


def enforce(play: Play, before: Table) -> None:
    """Make room for whatever a move has added to the table as it was `before`."""
    table = play.table
    _require_room_for_sheets(play, before)
    if added := _count_added(before.throws, table.throws):
        rollers = {throw.id: throw.player for throw in table.throws}
        evicted = _visitors_excess(table, rollers, added) | _players_excess(play, rollers, MAX_KEPT_ROLLS)
        play.update(throws=tuple(throw for throw in table.throws if throw.id not in evicted))
    if added := _count_added(before.checks, table.checks):
        callers = {key: check.caller for key, check in table.checks.items() if check.over}
        evicted = _visitors_excess(table, callers, added) | _players_excess(play, callers, MAX_KEPT_ROLLS)
        play.update(checks=_without(table.checks, evicted))
    if added := _count_added(before.assists, table.assists):
        seated = table.seated()
        # Help counts against the quota of the visitor who gets it, and is held by the player who offers it.
        helpers = {a: table.characters[a.helper].player for a in table.assists if a.player not in seated}
        withdrawn = _evict(helpers, min(added, len(helpers) - MAX_VISITORS))
        play.update(assists=tuple(assist for assist in table.assists if assist not in withdrawn))
    if _count_added(before.drafts, table.drafts):
        owners = {user: user for user in table.drafts}
        evicted = _evicted_visitors(table, before.drafts, table.drafts)
        evicted |= _players_excess(play, owners, MAX_DRAFTS)
        play.update(drafts=_without(table.drafts, evicted))
    if table.reviews:
        _bound_reviews(play, before)
    if evicted := _evicted_visitors(table, before.away, table.away):
        play.update(away=tuple(user for user in table.away if user not in evicted))
    if evicted := _evicted_visitors(table, before.focus_spent, table.focus_spent):
        play.update(focus_spent=_without(table.focus_spent, evicted))
    if table.phrases is not before.phrases:
        _bound_phrases(play, before)
    if table.session and len(table.session.tallies) > MAX_VISITORS:
        play.update(session=_bounded_tallies(table, before.session, table.session))
    if table.tallied is not before.tallied:
        tallied = {
            channel: _bounded_tallies(table, before.tallied.get(channel), session)
            for channel, session in table.tallied.items()
        }
        play.update(tallied=tallied)


def _bound_reviews(play: Play, before: Table) -> None:
    """Drop the waiting sheets whose time is up, and make room for one that the move has added."""
    reviews = play.table.reviews
    if late := [key for key, review in reviews.items() if review.until <= play.now]:
        reviews = _without(reviews, late)
    if added := reviews.keys() - before.reviews.keys():
        seated = play.table.seated()
        peers = {
            key: each for key, each in reviews.items() if (each.author in seated) == (play.actor in seated)
        }
        sizes = {key: len(msgspec.json.encode(review)) for key, review in peers.items()}
        older = {key: review.author for key, review in peers.items() if key not in added}
        while older and sum(sizes.values()) > MAX_REVIEW_BYTES:
            (oldest,) = _evict(older, 1)
            del older[oldest], sizes[oldest]
        reviews = _without(reviews, peers.keys() - sizes.keys())
    if reviews is not play.table.reviews:
        play.update(reviews=reviews)


def _require_room_for_sheets(play: Play, before: Table) -> None:
    """Refuse a move that lengthens the sheets past their limit. An import has its file's limits instead."""
    table = play.table
    if (
        table.characters is before.characters
        and table.saved is before.saved
        and table.pregens is before.pregens
    ):
        return
    count = len(table.characters) + len(table.saved) + len(table.pregens)
    if count * limits.MAX_SIZE <= limits.MAX_TABLE_SIZE:
        return
    old = _sheets(before)
    new = _sheets(table)
    gained = sum(limits.size(sheet) for key, sheet in new.items() if sheet is not old.get(key))
    lost = sum(limits.size(sheet) for key, sheet in old.items() if sheet is not new.get(key))
    if gained <= lost or any(isinstance(e, Report) and isinstance(e.fact, Imported) for e in play.events):
        return
    if sum(map(limits.size, new.values())) > limits.MAX_TABLE_SIZE:
        raise RuleError(
            f"This table's sheets would have over {limits.MAX_TABLE_SIZE:,} characters together, "
            "which is more than its export holds. Shorten some text, or remove characters or saved sheets."
        )


def _sheets(table: Table) -> dict[Hashable, Sheet]:
    sheets: dict[Hashable, Sheet] = {key: who.sheet for key, who in table.characters.items()}
    sheets |= {("saved", name): saved.sheet for name, saved in table.saved.items()}
    sheets |= {("pregen", name): pregen.sheet for name, pregen in table.pregens.items()}
    return sheets


def _bound_phrases(play: Play, before: Table) -> None:
    """Give each kind of phrase its own quota, so that no phrase which a visitor picks evicts a dealt one."""
    for old, new in zip(_phrase_owners(before), _phrase_owners(play.table), strict=True):
        if evicted := _evicted_visitors(play.table, old, new):
            play.update(phrases=_without(play.table.phrases, evicted))


def _phrase_owners(table: Table) -> tuple[list[UserId], list[UserId], list[UserId]]:
    """List, oldest first, who has a phrase that was dealt, one chosen for a character, and any other."""
    dealt: list[UserId] = []
    for_a_character: list[UserId] = []
    others: list[UserId] = []
    for owner in sorted(table.phrases, key=lambda owner: table.phrases[owner].id):
        phrase = table.phrases[owner]
        if phrase.dealt:
            dealt.append(owner)
        elif phrase.character:
            for_a_character.append(owner)
        else:
            others.append(owner)
    return dealt, for_a_character, others


def _bounded_tallies(table: Table, old: Session | None, new: Session) -> Session:
    evicted = _evicted_visitors(table, old.tallies if old else (), new.tallies)
    return replace(new, tallies=_without(new.tallies, evicted)) if evicted else new


def _count_added(old: Collection[K], new: Collection[K]) -> int:
    """Count a field's new entries. A field that is too small to fill any quota counts as having none."""
    if new is old or len(new) <= MAX_VISITORS:
        return 0
    return len(set(new).difference(old))


def _evicted_visitors(table: Table, old: Collection[UserId], new: Collection[UserId]) -> set[UserId]:
    """Choose whom to evict from a field that has one entry for each user."""
    added = _count_added(old, new)
    return _visitors_excess(table, {user: user for user in new}, added) if added else set()


def _visitors_excess(table: Table, holders: Mapping[K, UserId], added: int) -> set[K]:
    """Choose the visitors' entries to evict: those over their quota, but no more than were `added`."""
    seated = table.seated()
    visitors = {key: user for key, user in holders.items() if user not in seated}
    return _evict(visitors, min(added, len(visitors) - MAX_VISITORS))


def _players_excess(play: Play, holders: Mapping[K, UserId], quota: int) -> set[K]:
    """Choose the entries of players and GMs that are over their quota. A visitor's move evicts none."""
    seated = play.table.seated()
    if play.actor not in seated:
        return set()
    players = {key: user for key, user in holders.items() if user in seated}
    return _evict(players, len(players) - quota)


def _evict(holders: Mapping[K, UserId | None], count: int) -> set[K]:
    """Choose `count` entries: each time, the oldest of whoever holds most. `holders` is oldest first."""
    remaining = dict(holders)
    held = Counter(holders.values())
    for _ in range(count):
        oldest = max(remaining, key=lambda key: held[remaining[key]])  # Of equals, `max` takes the first.
        holder = remaining.pop(oldest)
        held[holder] -= 1
    return holders.keys() - remaining.keys()


def _without(entries: Mapping[K, V], evicted: Collection[K]) -> dict[K, V]:
    return {key: value for key, value in entries.items() if key not in evicted}

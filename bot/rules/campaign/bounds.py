"""Keeping a table's size bounded, however many people come by.

A visitor is someone with no character here who is no GM. Visitors share a room of their own in each field,
so they can neither push out what a player has nor get a player refused. Nobody is refused for a full room:
each new entry pushes out one old one, so a table that is over a limit loses nothing until it would grow.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import TypeVar

from bot.rules.engine.play import Play
from bot.rules.model.table import Table
from bot.rules.model.values import UserId, replace

MAX_VISITORS = 50
MAX_KEPT_ROLLS = 200
MAX_DRAFTS = 50

K = TypeVar("K", bound=Hashable)


def hold(play: Play, before: Table) -> None:
    """Make room for whatever a move has added."""
    table = play.table
    if new := _added(before.throws, table.throws):
        gone = _surplus_rolls(table, {throw.id: throw.player for throw in table.throws}, new)
        play.update(throws=tuple(throw for throw in table.throws if throw.id not in gone))
    if new := _added(before.checks, table.checks):
        gone = _surplus_rolls(table, {key: c.caller for key, c in table.checks.items() if c.over}, new)
        play.update(checks={key: check for key, check in table.checks.items() if key not in gone})
    if new := _added(before.assists, table.assists):
        seated = table.seated()
        offers = {a: table.characters[a.helper].player for a in table.assists if a.player not in seated}
        lapsed = _surplus(offers, MAX_VISITORS, new)
        play.update(assists=tuple(assist for assist in table.assists if assist not in lapsed))
    if new := _added(before.phrases, table.phrases):
        gone = _surplus_phrases(table, new)
        play.update(phrases={owner: phrase for owner, phrase in table.phrases.items() if owner not in gone})
    if new := _added(before.away, table.away):
        gone = _surplus_visitors(table, table.away, new)
        play.update(away=tuple(user for user in table.away if user not in gone))
    if new := _added(before.focus_spent, table.focus_spent):
        gone = _surplus_visitors(table, table.focus_spent, new)
        play.update(focus_spent={user: n for user, n in table.focus_spent.items() if user not in gone})
    if new := _added(before.drafts, table.drafts):
        seated = table.seated()
        gone = _surplus({user: user for user in table.drafts if user in seated}, MAX_DRAFTS, new)
        gone |= _surplus_visitors(table, table.drafts, new)
        play.update(drafts={user: draft for user, draft in table.drafts.items() if user not in gone})
    session = table.session
    if session and before.session and (new := _added(before.session.tallies, session.tallies)):
        tallies = session.tallies
        gone = _surplus_visitors(table, sorted(tallies, key=lambda user: tallies[user].dice), new)
        play.update(session=replace(session, tallies={u: t for u, t in tallies.items() if u not in gone}))


def _added(old: Collection[K], new: Collection[K]) -> int:
    """Count a field's new entries, if it is large enough for any room in it to be full."""
    return 0 if new is old or len(new) <= MAX_VISITORS else len(set(new).difference(old))


def _surplus_rolls(table: Table, rollers: Mapping[int, UserId], new: int) -> set[int]:
    seated = table.seated()
    players = {key: user for key, user in rollers.items() if user in seated}
    visitors = {key: user for key, user in rollers.items() if user not in seated}
    return _surplus(players, MAX_KEPT_ROLLS, new) | _surplus(visitors, MAX_VISITORS, new)


def _surplus_phrases(table: Table, new: int) -> set[UserId]:
    """Choose among three rooms: phrases that a GM dealt, that outlived a character, and the rest."""
    rooms: dict[str, list[UserId]] = {"dealt": [], "outlived": [], "chosen": []}
    for owner, phrase in sorted(table.phrases.items(), key=lambda each: each[1].id):
        rooms["dealt" if phrase.dealt else "outlived" if phrase.character else "chosen"].append(owner)
    return {owner for room in rooms.values() for owner in _surplus_visitors(table, room, new)}


def _surplus_visitors(table: Table, users: Iterable[UserId], new: int) -> set[UserId]:
    """Choose the first visitors among some users, as far as they are too many."""
    seated = table.seated()
    return set([user for user in users if user not in seated][:-MAX_VISITORS][:new])


def _surplus(holders: Mapping[K, UserId | None], limit: int, new: int) -> set[K]:
    """Choose what leaves a room: each time, the oldest entry of whoever holds the most."""
    left, held = dict(holders), Counter(holders.values())
    for _ in range(min(new, len(holders) - limit)):
        held[left.pop(max(left, key=lambda key: held[left[key]]))] -= 1
    return holders.keys() - left.keys()

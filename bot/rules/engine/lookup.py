"""Finding the character that a name, a mention or an id refers to.

Several characters can share a name. It then means the one who is closest to the channel where it was typed,
as `Distance` ranks them. Players can never find a hidden NPC. An NPC who was added in a private thread or
channel can be found by players only there.
"""

import re
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum, auto
from functools import cached_property
from itertools import pairwise
from typing import TypeAlias

from bot.rules.model.character import Character
from bot.rules.model.encounter import Encounter
from bot.rules.model.names import MAX_NAME, RESERVED, ambiguous, command, fold, mention, nearest, not_found
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, CharacterId, RuleError, UserId, Value
from bot.rules.model.viewer import Viewer

MENTION = re.compile(r"<@!?([1-9][0-9]{0,17}|[1-8][0-9]{18})>")
"""A typed mention of a user. An id is above 0, and small enough for the database's 64 bits."""


class WholeGroup(Value, frozen=True):
    """A group of NPCs, referred to by one member. Where only one character can act, it is that member."""

    member: CharacterId


Acting: TypeAlias = CharacterId | WholeGroup
"""Whom one of a turn's buttons acts for."""

Ref: TypeAlias = str | Acting
"""A character as a user typed it, or as a button carries it."""


class Distance(IntEnum):
    """How close a character is to the channel in which a name is typed, closest first."""

    IN_THE_FIGHT = auto()
    IN_THIS_PRIVATE_PLACE = auto()
    AT_THE_TABLE = auto()
    IN_ANOTHER_PRIVATE_PLACE = auto()


def viewer_of(table: Table, user: UserId) -> Viewer:
    return Viewer(user, user in table.gms)


def known_at(table: Table, who: Character, channel: ChannelId | None) -> bool:
    """Tell whether a character is known in a channel. One from a private place is known only there."""
    if not who.known_in:
        return True
    return channel is not None and (channel in who.known_in or table.over(channel) in who.known_in)


def concealed(table: Table, who: Character, channel: ChannelId | None) -> bool:
    """Tell whether a character is secret from the players in a channel."""
    return who.hidden or not known_at(table, who, channel)


def knows(table: Table, viewer: Viewer, who: Character) -> bool:
    """Tell whether a viewer may know that a character exists."""
    return viewer.gm or not concealed(table, who, viewer.channel)


def distance(table: Table, who: Character, channel: ChannelId | None) -> Distance:
    encounter = table.encounters.get(channel or 0)
    if encounter and who.id in encounter.combatants:
        return Distance.IN_THE_FIGHT
    if not who.known_in:
        return Distance.AT_THE_TABLE
    if known_at(table, who, channel):
        return Distance.IN_THIS_PRIVATE_PLACE
    return Distance.IN_ANOTHER_PRIVATE_PLACE


def closest(table: Table, characters: Iterable[Character], channel: ChannelId | None) -> list[Character]:
    """Keep the characters who have the smallest `Distance` from a channel."""
    by_distance = _by_distance(table, characters, channel)
    return by_distance[min(by_distance)] if by_distance else []


def _by_distance(
    table: Table, characters: Iterable[Character], channel: ChannelId | None
) -> dict[Distance, list[Character]]:
    found: dict[Distance, list[Character]] = {}
    for who in characters:
        found.setdefault(distance(table, who, channel), []).append(who)
    return found


def known(table: Table, viewer: Viewer) -> dict[str, Character]:
    """Map a unique label to each character that a viewer knows of. The label is usually just the name.

    Two characters may share a name, since refusing the name of a secret NPC would give that NPC away. The
    hidden one is then labelled `Guard (hidden)`, and the one who is farther away `Guard (elsewhere)`.
    """
    seen = [who for who in table.characters.values() if knows(table, viewer, who)]
    outranked = _outranked(table, viewer, seen)
    uses = Counter(fold(who.name) for who in seen)
    labelled: dict[str, Character] = {}
    taken: set[str] = set()
    for who in sorted(seen, key=lambda who: who.hidden):
        label = who.name
        if who.id in outranked:
            label = f"{who.name} (elsewhere)"
        elif who.hidden and uses[fold(who.name)] > 1:
            label = f"{who.name} (hidden)"
        repeats = 0
        while fold(label) in taken:
            repeats += 1
            label = f"{who.name} (other {repeats})"
        taken.add(fold(label))
        labelled[label] = who
    return labelled


def _outranked(table: Table, viewer: Viewer, seen: list[Character]) -> set[CharacterId]:
    """Find the characters whose name also fits someone closer, other than the viewer's own."""
    by_distance = _by_distance(table, seen, viewer.channel)
    outranked: set[CharacterId] = set()
    claimed: set[str] = set()
    for closer, farther in pairwise(sorted(by_distance)):
        claimed.update(name for who in by_distance[closer] for name in names_of(who))
        others = (who for who in by_distance[farther] if who.npc or who.player != viewer.user)
        outranked.update(who.id for who in others if fold(who.name) in claimed)
    return outranked


def families(table: Table, npcs: Iterable[Character], channel: ChannelId) -> dict[str, list[Character]]:
    """Map words such as `Every Guard` to the closest of these NPCs, where several share that name."""
    by_words: dict[str, list[Character]] = {}
    for npc in npcs:
        by_words.setdefault(f"Every {npc.family}", []).append(npc)
    near = {words: closest(table, family, channel) for words, family in by_words.items()}
    return {words: family for words, family in near.items() if len(family) > 1}


def names_of(who: Character) -> tuple[str, ...]:
    """List the folded names that fit a character. The NPC `Guard 2` also answers to `guard`."""
    return (fold(who.name), fold(who.family)) if who.npc else (fold(who.name),)


def active(table: Table, user: UserId) -> Character | None:
    """Give the character that a user has chosen to play."""
    return table.characters.get(table.active.get(user, 0))


def owned(table: Table, user: UserId) -> list[Character]:
    """List a user's living characters that take turns, the oldest first."""
    return [c for c in table.characters.values() if c.player == user and c.takes_turns and not c.dead]


def playable(table: Table, user: UserId) -> list[Character]:
    """List a user's characters that can be active or have a Kill Switch: all but companions (G4)."""
    return [c for c in owned(table, user) if not c.companion]


def fired(table: Table, encounter: Encounter, viewer: Viewer) -> list[Character]:
    """List who is acting out of turn on a fired Delay, in initiative order, as a viewer may know it."""
    due = sorted((c for c in encounter.combatants.values() if c.fired), key=lambda c: c.slot)
    found = (table.characters[combatant.character] for combatant in due)
    return [c for c in found if table.able(c) and (viewer.gm or not c.hidden)]


def playing(
    table: Table, user: UserId, channel: ChannelId | None, *, companions: bool = True
) -> Character | None:
    """Give the character that a user is playing in a channel.

    In an encounter, that is theirs who is acting, or else theirs who has joined it. The active character is
    preferred among several, and is the answer when there is none.
    """
    current = active(table, user)
    encounter = table.encounters.get(channel or 0)
    if encounter is None:
        return current
    on_turn = [table.characters[encounter.turn.character]] if encounter.turn else []
    for who in (*fired(table, encounter, Viewer(user)), *on_turn):
        if who.player == user and not who.dead and (companions or not who.companion):
            return who
    joined = [who for who in owned(table, user) if who.id in encounter.combatants]
    candidates = [who for who in joined if not who.companion]
    if companions and not candidates:
        candidates = joined
    return candidates[0] if candidates and current not in candidates else current


def party(table: Table, channel: ChannelId) -> list[Character]:
    """List the living character that each player is playing here, but for companions and the benched."""
    players = (player for player in table.active if player not in table.benched)
    played = (playing(table, player, channel, companions=False) for player in players)
    return [c for c in played if c and not c.dead]


def party_and_companions(table: Table, channel: ChannelId) -> list[Character]:
    """List the party, and then the living companions of those who are not benched."""
    living = (c for c in table.characters.values() if c.companion and not c.dead)
    companions = (c for c in living if c.player not in table.benched)
    return list({c.id: c for c in (*party(table, channel), *companions)}.values())


def second_characters(table: Table, channel: ChannelId) -> list[Character]:
    """List who is out of the party only because their player is playing another character."""
    members = {who.id for who in party(table, channel)}
    players = (player for player in table.active if player not in table.benched)
    return [who for player in players for who in playable(table, player) if who.id not in members]


def character(table: Table, viewer: Viewer, ref: Ref, channel: ChannelId | None = None) -> Character:
    """Find a character by id, by name, or by mentioning its player."""
    if isinstance(ref, str):
        return Directory(table, viewer, channel).one(ref)
    found = table.characters.get(id_of(ref))
    if found is None or not knows(table, viewer, found):
        raise RuleError(f"That character is no longer at this table. See {command('character list')}.")
    return found


def id_of(acting: Acting) -> CharacterId:
    """Give the id of a character, or of the member that stands for a group."""
    return acting.member if isinstance(acting, WholeGroup) else acting


class Directory:
    """The characters that a viewer knows of, for looking up any number of names from one channel."""

    def __init__(self, table: Table, viewer: Viewer, channel: ChannelId | None) -> None:
        self.known = known(table, viewer)
        self._table = table
        self._channel = channel

    @cached_property
    def exact(self) -> dict[str, Character]:
        """Map each folded label to its character."""
        return {fold(label): who for label, who in self.known.items()}

    @cached_property
    def sharing(self) -> dict[str, list[Character]]:
        """Map each folded name to all the characters that it fits."""
        found: dict[str, list[Character]] = {}
        for who in self.known.values():
            for name in set(names_of(who)):
                found.setdefault(name, []).append(who)
        return found

    def one(self, text: str) -> Character:
        """Find one character by a mention of its player, or else by its name or the start of it."""
        if text in self.known:
            return self.known[text]
        if mentioned := MENTION.fullmatch(text.strip()):
            return self._played_by(int(mentioned[1]))
        key = fold(text)
        if key in self.exact:
            return self.exact[key]
        by_prefix = (who for label, who in self.exact.items() if key and label.startswith(key))
        found = closest(self._table, self.sharing.get(key) or by_prefix, self._channel)
        if not found:
            raise not_found(text, "character", self._guess(text), f"See {command('character list')}.")
        if len(found) > 1:
            raise ambiguous(text, self._labels(found))
        return found[0]

    def _played_by(self, user: UserId) -> Character:
        if who := playing(self._table, user, self._channel, companions=False):
            return who
        raise RuleError(
            f"{mention(user)} has no character here. They can make one with {command('character new')}."
        )

    def _guess(self, text: str) -> str | None:
        """Guess which label a mistyped name was meant to be. Among namesakes, guess the closest."""
        labels = sorted(self.known, key=lambda label: distance(self._table, self.known[label], self._channel))
        guess = nearest(text, labels)
        if guess is None:
            return None
        found = closest(self._table, self.sharing[fold(self.known[guess].name)], self._channel)
        return guess if self.known[guess] in found else self._labels(found)[0]

    def _labels(self, characters: Iterable[Character]) -> list[str]:
        ids = {who.id for who in characters}
        return [label for label, who in self.known.items() if who.id in ids]


def obvious(table: Table, viewer: Viewer, channel: ChannelId) -> Character | None:
    """Give the character that a command is for when it names none.

    For a GM, that is whoever acts on a fired Delay, or else the NPC who has the turn. Otherwise it is the
    character that the user is playing.
    """
    encounter = table.encounters.get(channel)
    if viewer.gm and encounter and encounter.turn:
        if delayed := fired(table, encounter, viewer):
            return delayed[0]
        if (acting := table.characters[encounter.turn.character]).npc:
            return acting
    return playing(table, viewer.user or 0, channel)


def taken_names(
    table: Table, channel: ChannelId | None = None, *, hidden: bool, but: CharacterId | None = None
) -> set[str]:
    """List the folded names that a new or renamed character may not have.

    A refusal must not give a secret NPC away. So the names of hidden NPCs count only if the new one is
    `hidden` too, and those of NPCs who are unknown in the channel never count. `but` is the character being
    renamed.
    """
    others = (c for c in table.characters.values() if c.id != but and (hidden or not c.hidden))
    return {fold(c.name) for c in others if known_at(table, c, channel)} | RESERVED


def numbered(name: str, taken: set[str], start: int = 1) -> str:
    """Give the first of `Guard 1`, `Guard 2` and so on that is free."""
    stem = name[: MAX_NAME - 4].rstrip()  # Leave room for a space and three digits.
    number = start
    while fold(f"{stem} {number}") in taken:
        number += 1
    return f"{stem} {number}"

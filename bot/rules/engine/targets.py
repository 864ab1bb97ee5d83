"""Reading a typed list of targets, such as `Vex, Guard 1-3, party` (G2).

Each entry is a name, a mention, a name that NPCs share, a range of numbers, or the word `party` or `npcs`. A
player's list never finds a hidden NPC, and its errors never reveal one.
"""

import re
from collections.abc import Callable, Collection
from itertools import groupby
from typing import Literal, NamedTuple

from bot.rules.engine import lookup
from bot.rules.engine.lookup import Ref, WholeGroup
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.events import LeftOut
from bot.rules.model.names import (
    PARTY,
    RESERVED,
    NearMissError,
    clean,
    command,
    fold,
    nearest,
    not_found,
    one_letter_off,
    quote,
    unnumbered,
)
from bot.rules.model.table import MAX_CHARACTERS
from bot.rules.model.values import CharacterId, RuleError

_MOST_COMMAS = 8  # In one name.
_RANGE = re.compile(r"(.*\S) (\d{1,4}) ?[-–—] ?(\d{1,4})")
_HINT = f"See {command('character list')}."


def find(
    play: Play,
    ref: Ref | list[int],
    *,
    with_dead: bool = False,
    whole_party: bool = False,
    prefer: Callable[[Character], bool] | None = None,
) -> list[Character]:
    """Find everyone in a list, once each and in its order. One unknown name refuses the whole list.

    An entry that stands for several characters leaves out the dead, unless `with_dead`. During an encounter,
    `party` leaves out those who are not in it, unless `whole_party`. If an entry fits several characters and
    `prefer` accepts some of them, it means only those.
    """
    if not isinstance(ref, str):
        refs = [ref] if isinstance(ref, int | WholeGroup) else ref
        return [play.find(each) for each in dict.fromkeys(refs)]
    reader = _Reader(play, with_dead, whole_party, prefer)
    found = [who for entry in reader.entries(ref) for who in play.resolve(reader.meant, entry)]
    if not found:
        raise RuleError("That names nobody. Type names split by commas, or party, or npcs.")
    return list({who.id: who for who in found}.values())


def own(play: Play, ref: Ref | list[int] | None, *, whole_party: bool = False) -> list[Character]:
    """Find a list of characters that the caller may play. With no list, give `lookup.obvious`."""
    if ref is None:
        return [play.own(None)]
    found = [play.own(who.id) for who in find(play, ref, whole_party=whole_party)]
    if names_party(ref):
        fighting = not whole_party and all(play.combatant_or_none(who.id) for who in found)
        tell_left_out(play, [who.id for who in found], fighting=fighting)
    return found


def names_party(ref: Ref | list[int]) -> bool:
    return isinstance(ref, str) and PARTY in map(fold, ref.split(","))


def tell_left_out(
    play: Play,
    included: Collection[CharacterId],
    rest: Literal["short", "long"] | None = None,
    *,
    fighting: bool = False,
) -> None:
    """Tell a GM who meant the party, or those of it who are `fighting`, which second characters it lacks."""
    others = (who.id for who in lookup.second_characters(play.table, play.channel) if who.id not in included)
    missed = [key for key in others if not fighting or play.combatant_or_none(key)]
    if missed and play.is_gm:
        play.events.append(LeftOut(tuple(missed), rest))


def combatants(play: Play, ref: Ref | list[int], *, with_dead: bool = False) -> list[Character]:
    """Find a list of characters, and refuse it unless all are in this channel's encounter."""
    found = find(play, ref, with_dead=with_dead)
    for who in found:
        play.combatant(who)
    return found


class NumberedSpan(NamedTuple):
    """An entry such as `Guard 2-5`."""

    name: str
    first: int
    last: int

    @staticmethod
    def read(entry: str) -> "NumberedSpan | None":
        found = _RANGE.fullmatch(clean(entry))
        if found is None:
            return None
        first, last = sorted((int(found[2]), int(found[3])))
        return NumberedSpan(found[1], first, last)

    def names(self, who: Character) -> bool:
        """Tell whether a character is numbered under this name, with any number."""
        return unnumbered(who.name) != who.name and fold(unnumbered(who.name)) == fold(self.name)

    def holds(self, who: Character) -> bool:
        return self.names(who) and self.first <= _number(who) <= self.last


class _Reader:
    """Reads the entries of one list against the characters that the caller knows of."""

    def __init__(
        self, play: Play, with_dead: bool, whole_party: bool, prefer: Callable[[Character], bool] | None
    ) -> None:
        self._play = play
        self._with_dead = with_dead
        self._whole_party = whole_party
        self._prefer = prefer
        self._directory = lookup.Directory(play.table, play.viewer, play.channel)
        self._known = self._directory.known

    def entries(self, text: str) -> list[str]:
        """Split a list at its commas, except for a comma that is part of a character's name."""
        if text in self._known:
            return [text]
        parts = [part for part in lookup.MENTION.sub(r",\g<0>,", text).split(",") if part.strip()]
        entries: list[str] = []
        while parts:
            if len(entries) == MAX_CHARACTERS:
                raise RuleError(
                    f"A list holds {MAX_CHARACTERS} names at most. Name fewer, or use party or npcs."
                )
            longest_first = range(min(len(parts), _MOST_COMMAS + 1), 1, -1)
            length = next((n for n in longest_first if self._is_name(",".join(parts[:n]))), 1)
            entries.append(",".join(parts[:length]).strip())
            del parts[:length]
        return list(dict.fromkeys(entries))

    def _is_name(self, text: str) -> bool:
        who = self._directory.exact.get(fold(text))
        return who is not None and text.count(",") <= who.name.count(",")

    def meant(self, text: str) -> list[Character]:
        """Find the characters that one entry stands for."""
        key = fold(text)
        if key in RESERVED:
            return self._everyone(key)
        exact = None if lookup.MENTION.fullmatch(text) else self._directory.exact.get(key)
        if exact and (self._prefer is None or self._prefer(exact)):
            return [exact]
        if sharing := self._narrowed(self._directory.sharing.get(key, [])):
            return [who for who in sharing if fold(who.name) == key] or self._living(sharing)
        if exact:
            return [exact]
        if span := NumberedSpan.read(text):
            return self._range(span)
        try:
            return [self._directory.one(text)]
        except NearMissError as miss:
            raise not_found(text, "character", self._better_guess(text, miss.guess), _HINT) from None
        except RuleError:
            if word := one_letter_off(text, RESERVED):
                raise not_found(text, "character", word, _HINT) from None
            raise

    def _everyone(self, word: str) -> list[Character]:
        """Find the party or the NPCs. In a fight, that is those who are in it."""
        play = self._play
        if word == PARTY:
            party = lookup.party(play.table, play.channel)
            found = [who for who in party if self._whole_party or play.combatant_or_none(who.id)] or party
        else:
            npcs = (who for who in self._known.values() if who.npc and who.takes_turns)
            here = [who for who in npcs if lookup.known_at(play.table, who, play.channel)]
            if play.channel in play.table.encounters:
                here = [who for who in here if play.combatant_or_none(who.id)]
            found = [who for who in self._narrowed(here) if self._with_dead or not who.dead]
        if not found:
            raise RuleError(f"Nobody is in {quote(word)} here. {_HINT}")
        return found

    def _range(self, span: NumberedSpan) -> list[Character]:
        """Find the characters of a range. A number that nobody has is skipped."""
        name, first, last = span
        numbered = [who for who in self._known.values() if unnumbered(who.name) != who.name]
        if not any(map(span.names, numbered)):
            guess = nearest(name, {unnumbered(who.name): None for who in numbered})
            raise not_found(name, "numbered character", guess and f"{guess} {first}-{last}", _HINT)
        within = list(filter(span.holds, numbered))
        if not within:
            raise RuleError(f"Nobody is numbered from {first} to {last} under {quote(name)}. {_HINT}")
        by_number = groupby(sorted(within, key=_number), key=_number)
        found = [who for _, namesakes in by_number for who in self._narrowed(list(namesakes))]
        return self._living(self._preferred(found))

    def _narrowed(self, characters: list[Character]) -> list[Character]:
        """Choose among namesakes: the closest, then those in no other encounter, then the preferred."""
        if len(characters) < 2:
            return characters
        table = self._play.table
        channel = self._play.channel
        found = lookup.closest(table, characters, channel)
        away = {key for e in table.encounters.values() if e.channel != channel for key in e.combatants}
        found = [who for who in found if who.id not in away or self._play.combatant_or_none(who.id)] or found
        return self._preferred(found)

    def _preferred(self, characters: list[Character]) -> list[Character]:
        return [who for who in characters if self._prefer is None or self._prefer(who)] or characters

    def _living(self, characters: list[Character]) -> list[Character]:
        """Leave out the dead, unless that would leave nobody."""
        return [who for who in characters if self._with_dead or not who.dead] or characters

    def _better_guess(self, text: str, guess: str) -> str:
        """Improve the guess at a mistyped entry: `Gaurd` probably means `Guard`, and not `Guard 1`."""
        who = self._known[guess]
        shared = who.npc and guess == who.name and not any(map(str.isdigit, text))
        return one_letter_off(text, RESERVED) or (unnumbered(guess) if shared else guess)


def _number(who: Character) -> int:
    return int(who.name.rpartition(" ")[2])

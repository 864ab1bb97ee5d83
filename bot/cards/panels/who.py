"""The menu of characters in a panel's form, and whom its answer means."""

from collections.abc import Callable
from typing import TypeAlias

from bot.cards.common.forms import Answers, Choice, Menu, gone, open_menu
from bot.cards.common.plain_text import dotted
from bot.rules.engine import lookup, targets
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.names import PARTY, listed
from bot.rules.model.table import Table
from bot.rules.model.values import CharacterId, RuleError

EVERYONE = "The whole party"

Fits: TypeAlias = Callable[[Character], bool]


def _alive(who: Character) -> bool:
    return not who.dead


def menu(
    play: Play, label: str, *, several: bool = True, party_chosen: bool = False, fits: Fits = _alive
) -> Menu:
    """Offer the characters that the caller knows of and that `fits` accepts, the likeliest first.

    With `several`, the party and each set of numbered NPCs are choices too. Whoever finds no room in the menu
    can be named instead. It refuses if there is nobody to offer.
    """
    table = play.table
    party = [who for who in lookup.party(table, play.channel) if fits(who)]
    in_party = {who.id for who in party}
    known = {name: who for name, who in lookup.known(table, play.viewer).items() if fits(who)}
    if not known:
        raise RuleError(
            "There is nobody here for that yet. Someone must first take a character, or be added."
        )

    def rank(name: str) -> tuple[bool, lookup.Distance, bool]:
        who = known[name]
        return who.id not in in_party, lookup.distance(table, who, play.channel), who.npc

    names = sorted(known, key=rank)
    offered = [Choice(name, _hint(table, known[name])) for name in names]
    if several:
        families = [Choice(words) for words in _families(play, fits)]
        offered = [*offered[: len(party)], *families, *offered[len(party) :]]
    if several and len(party) > 1 and EVERYONE not in known:
        members = (f"{who.name} (away)" if who.player in table.away else who.name for who in party)
        others = listed(
            (who.name for who in lookup.second_characters(table, play.channel) if fits(who)), most=2
        )
        without = f"Without {others}: " if others else ""
        offered.insert(0, Choice(EVERYONE, without + ", ".join(members)))
    chosen = [offered[0].words] if len(offered) == 1 or (party_chosen and party) else []
    return open_menu(Menu(label, offered, chosen, several=several))


def chosen(play: Play, answers: Answers, label: str, *, fits: Fits = _alive) -> list[CharacterId]:
    """Find whom the answer to a `menu` means, as the table is now. Give it the same `fits`."""
    known = lookup.known(play.table, play.viewer)
    families = _families(play, fits)
    found: list[Character] = []
    for words in answers.picked(label):
        if words in known:
            found.append(known[words])
        elif words == EVERYONE:
            found += filter(fits, targets.find(play, PARTY, whole_party=True))
        elif words in families:
            found += families[words]
        elif answers.was_typed(label):
            found += _typed(play, words, families)
        else:
            raise gone(words, label)
    if not found:
        raise RuleError(f"Choose someone under “{label}”.")
    return list(dict.fromkeys(who.id for who in found))


def affected(play: Play, answers: Answers, label: str) -> list[CharacterId]:
    """Find whom a form changes, as `chosen` does, and tell the GM whom the party leaves out."""
    found = chosen(play, answers, label)
    if any(EVERYONE in words or targets.names_party(words) for words in answers.picked(label)):
        targets.tell_left_out(play, found)
    return found


def one(play: Play, answers: Answers, label: str) -> CharacterId:
    """Find the one character that was chosen in a `menu` without `several`."""
    found = chosen(play, answers, label)
    if len(found) > 1:
        raise RuleError(f"“{label}” takes one character, and that names {len(found)}.")
    return found[0]


def _typed(play: Play, names: str, families: dict[str, list[Character]]) -> list[Character]:
    """Read names that were typed in place of the menu, among which its own choices may still stand."""
    entries = [entry.strip() for entry in names.split(",")]
    members = [who for entry in entries for who in families.get(entry, ())]
    rest = ", ".join(PARTY if entry == EVERYONE else entry for entry in entries if entry not in families)
    return [*members, *targets.find(play, rest, whole_party=True)] if rest else members


def _families(play: Play, fits: Fits) -> dict[str, list[Character]]:
    """Map words such as `Every Guard` to the closest NPCs who are numbered under that name."""
    table = play.table
    known = [who for who in table.characters.values() if lookup.knows(table, play.viewer, who)]
    families = lookup.families(table, (who for who in known if who.npc and fits(who)), play.channel)
    names = {who.name for who in known}
    return {words: npcs for words, npcs in families.items() if words not in names}


def _hint(table: Table, who: Character) -> str:
    return dotted(
        "hidden" if who.hidden else None,
        "away" if who.player in table.away else None,
        who.health if who.wounds or who.dead else None,
    )

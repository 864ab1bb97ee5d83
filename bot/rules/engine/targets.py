"""A list of targets, as it is typed (G2). For a player it never holds or reveals a hidden NPC."""

import re

from bot.rules.engine import lookup
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.names import NPCS as NPCS
from bot.rules.model.names import PARTY as PARTY
from bot.rules.model.names import fold, quote
from bot.rules.model.table import MAX_CHARACTERS
from bot.rules.model.values import RuleError

_MOST_COMMAS = 8  # In one name.


def family(name: str) -> str:
    """Give the name that numbered NPCs share."""
    return re.sub(r" \d+$", "", name)


def find(play: Play, ref: Ref | list[int]) -> list[Character]:
    """Find everyone in a list, once each and in its order. One wrong name refuses it all."""
    if not isinstance(ref, str):
        return [play.find(key) for key in dict.fromkeys([ref] if isinstance(ref, int) else ref)]
    known = lookup.known(play.table, play.viewer)
    exact = {fold(name): who for name, who in known.items()}
    if ref in known:
        return [known[ref]]
    parts = [part for part in lookup.MENTION.sub(r",\g<0>,", ref).split(",") if part.strip()]
    found: list[Character] = []
    families: dict[str, list[Character]] = {}
    for who in known.values():
        if who.npc and not who.dead:
            families.setdefault(fold(who.family), []).append(who)
    for _ in range(MAX_CHARACTERS):
        if not parts:
            break
        spans = range(min(len(parts), _MOST_COMMAS + 1), 0, -1)
        span = next((n for n in spans if _is_name(exact, ",".join(parts[:n]))), 0)
        text = ",".join(parts[: span or 1])
        kin = families.get(fold(text), [])
        found += [exact[fold(text)]] if span else _meant(play, text.strip(), known, kin)
        del parts[: span or 1]
    if parts:
        raise RuleError(f"A list holds {MAX_CHARACTERS} names at most. Name fewer, or use party or npcs.")
    if not found:
        raise RuleError("That names nobody. Type names split by commas, or party, or npcs.")
    return list({who.id: who for who in found}.values())


def own(play: Play, ref: Ref | list[int] | None) -> list[Character]:
    """Find a list of characters that the caller may play, or with none the obvious one."""
    return [play.own(None)] if ref is None else [play.own(who.id) for who in find(play, ref)]


def present(play: Play, ref: Ref | list[int]) -> list[Character]:
    """Find a list in which `party` means those in this channel's encounter, if any is."""
    found = find(play, ref)
    if isinstance(ref, str) and PARTY in map(fold, ref.split(",")):
        here = [who for who in found if who.npc or play.combatant_or_none(who.id)]
        return here if play.channel in play.table.encounters and here else found
    return found


def combatants(play: Play, ref: Ref | list[int]) -> list[Character]:
    """Find a list of those in this channel's encounter. Only of `party` may some be elsewhere."""
    found = present(play, ref)
    for who in found:
        play.combatant(who)
    return found


def _is_name(exact: dict[str, Character], text: str) -> bool:
    return fold(text) in exact and text.count(",") <= exact[fold(text)].name.count(",")


def _meant(play: Play, text: str, known: dict[str, Character], kin: list[Character]) -> list[Character]:
    key = fold(text)
    if key == PARTY:
        found = lookup.party(play.table, play.channel)
    elif key == NPCS:
        found = _nearest(
            play, [who for who in known.values() if who.npc and not who.dead and who.takes_turns]
        )
    else:
        return _nearest(play, kin) or [play.find(text)]
    if not found:
        raise RuleError(f"Nobody is in {quote(text)} here. See `/character list`.")
    return found


def _nearest(play: Play, npcs: list[Character]) -> list[Character]:
    """Keep those in this channel's encounter, if any is."""
    return [who for who in npcs if play.combatant_or_none(who.id)] or npcs

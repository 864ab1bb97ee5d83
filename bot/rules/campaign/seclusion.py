"""NPCs that were added in a private thread or channel, and are unknown outside it until used elsewhere."""

from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.events import Report
from bot.rules.model.facts.characters import CharacterDeleted, NpcRenumbered, NpcsRemoved
from bot.rules.model.facts.encounters import Joined
from bot.rules.model.names import fold
from bot.rules.model.values import ChannelId, replace

MAX_PRIVATE_PLACES = 20


def private_place(play: Play) -> tuple[ChannelId, ...]:
    """Return the `known_in` for an NPC that first appears here. It is empty if this place is public."""
    if play.secluded:
        return (play.channel,)
    if len(play.table.channels) > 1 and play.sight.private():
        return (play.table.over(play.channel),)
    return ()


def make_used_npcs_known(play: Play) -> None:
    """After a move, make each NPC that it mentioned here or put in the encounter known here."""
    used = [
        key
        for event in play.events
        if isinstance(event, Report) and event.channel == play.channel
        if event.only is None or isinstance(event.fact, Joined)
        for key in event.about
    ]
    for key in used:
        npc = play.table.characters.get(key)
        if npc and not lookup.known_at(play.table, npc, play.channel):
            _announce_number(play, npc, show(play, npc, places_with_here(play, npc), hidden=npc.hidden))


def places_with_here(play: Play, npc: Character) -> tuple[ChannelId, ...]:
    """Give the `known_in` of an NPC once those who read this channel know of it too."""
    if lookup.known_at(play.table, npc, play.channel):
        return npc.known_in
    here = private_place(play)
    return (*npc.known_in, *here)[-MAX_PRIVATE_PLACES:] if here else ()


def share(play: Play, npc: Character) -> Character:
    """Make an NPC known to the whole table."""
    shared = show(play, npc, ())
    _announce_number(play, npc, shared)
    return shared


def show(play: Play, npc: Character, known_in: tuple[ChannelId, ...], *, hidden: bool = False) -> Character:
    """Change who knows of an NPC. It takes a number if they already know someone else by its name."""
    name = npc.name
    if not hidden and fold(name) in lookup.taken_names(play.table, play.channel, hidden=False, but=npc.id):
        name = lookup.numbered(npc.family, lookup.taken_names(play.table, play.channel, hidden=True), 2)
    return play.put(replace(npc, name=name), hidden=hidden, known_in=known_in)


def report_apart(play: Play, characters: list[Character], fact: type[NpcsRemoved | CharacterDeleted]) -> None:
    """Report a removal in two parts: publicly for those known here, and to the GMs alone for the rest."""
    secret = [who for who in characters if lookup.concealed(play.table, who, play.channel)]
    public = [who for who in characters if not lookup.concealed(play.table, who, play.channel)]
    if secret:
        play.report(fact(tuple(secret)), only=())
    if public:
        play.report(fact(tuple(public)))


def _announce_number(play: Play, old: Character, new: Character) -> None:
    if new.name != old.name:
        play.report(NpcRenumbered(new, old.name))

"""What a GM sees of the table between fights, and of its players."""

from bot.cards.health.views import fallen_word
from bot.rules.campaign import waits
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.names import listed
from bot.rules.model.stats import TRACKS, Track
from bot.rules.model.values import UserId, Value

MOST_LISTED = 8
MOST_OTHERS = 4


class HomeView(Value, frozen=True):
    """The session, each name and state in the party, and how many rolls are `awaited` in this channel.

    `others` are the second characters and companions who are hurt or have an effect.
    """

    session: int | None
    stress: bool
    paused: bool
    party: list[tuple[str, str]]
    others: list[tuple[str, str]]
    unlisted: int
    awaited: int


class PlayerView(Value, frozen=True):
    """A player, with the names of their living characters, the one that they play first."""

    user: UserId
    characters: list[str]
    benched: bool
    away: bool


def view(play: Play) -> HomeView:
    table = play.table
    party = lookup.party(table, play.channel)
    companions = (who for who in lookup.party_and_companions(table, play.channel) if who.companion)
    outside = (*lookup.second_characters(table, play.channel), *companions)
    others = [who for who in outside if who.wounds or who.effects]
    return HomeView(
        session=table.session.number if table.session else None,
        stress=table.stressed(play.channel),
        paused=table.paused,
        party=[(who.name, _state(who, away=who.player in table.away)) for who in party[:MOST_LISTED]],
        others=[(who.name, _state(who, away=False)) for who in others[:MOST_OTHERS]],
        unlisted=len(party[MOST_LISTED:]) + len(others[MOST_OTHERS:]),
        awaited=sum(wait.channel == play.channel for wait in waits.waits(table)),
    )


def _state(who: Character, *, away: bool) -> str:
    """Write whether a character is away, their Body, any other track that is hurt, and their effects."""
    shown = [track for track in TRACKS if who.maximum(track) and (track is Track.BODY or track in who.wounds)]
    parts = ["away"] if away else []
    parts += [f"{track} {who.track(track)}/{who.maximum(track)}" for track in shown]
    if fallen_word(who):
        parts.append(who.health)
    if who.effects:
        parts.append(listed(dict.fromkeys(effect.name for effect in who.effects), most=2))
    return " · ".join(parts)


def players(play: Play) -> list[PlayerView]:
    table = play.table
    names: dict[UserId, list[str]] = {}
    for who in sorted(table.characters.values(), key=lambda who: table.active.get(who.player or 0) != who.id):
        if who.player and not who.dead:
            names.setdefault(who.player, []).append(who.name)
    return [PlayerView(user, held, user in table.benched, user in table.away) for user, held in names.items()]

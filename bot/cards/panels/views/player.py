"""What a player's own panel shows them."""

from bot.cards.table import views as status
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.clocks import ProgressClock
from bot.rules.model.values import Value
from bot.rules.story import clocks, showing


class PlayerView(Value, frozen=True):
    """One of the caller's characters, if they have any, and what waits on the caller."""

    who: Character | None
    has_others: bool
    waiting: tuple[status.Item, ...]
    status: status.StatusView
    away: bool
    whispers: tuple[int, ...]  # The pages from which they have a whisper to read.
    clocks: list[ProgressClock]
    has_chronicle: bool


def home(play: Play, character: int | None = None) -> PlayerView:
    """Show the character that the caller is playing here, unless another of theirs is given."""
    who = play.own(character) if character else lookup.playing(play.table, play.actor, play.channel)
    table_status = status.view(play.table, play.viewer)
    waiting = tuple(item for item in table_status.items if _waits_on(play, item))
    waiting += _fight_to_join(play, who)
    has_others = any(each != who for each in lookup.owned(play.table, play.actor))
    is_away = play.actor in (*play.table.away, *play.table.benched)
    a_session_ended = play.table.sessions > (1 if play.table.session else 0)
    whispers = tuple(page.id for page in showing.unread(play.story, play.actor))
    return PlayerView(
        who, has_others, waiting, table_status, is_away, whispers, clocks.known(play), a_session_ended
    )


def _fight_to_join(play: Play, shown: Character | None) -> tuple[status.Item, ...]:
    """Offer the encounter that has begun here to the caller's active character, if they are in none."""
    who = lookup.active(play.table, play.actor)
    encounter = play.table.encounters.get(play.channel)
    if not (encounter and encounter.round and who) or who.dead:
        return ()
    if who.id in play.table.in_encounters():
        return ()
    told = "An encounter to join" if who == shown else f"An encounter for {who.name} to join"
    return (status.Item(told, True, play.channel, encounter.id, status.Owed.JOIN),)


def _waits_on(play: Play, item: status.Item) -> bool:
    """Tell whether something is the caller's to answer, as their own Kill Switch scene is."""
    return item.subject == play.actor if item.owed is status.Owed.SCENE else item.mine

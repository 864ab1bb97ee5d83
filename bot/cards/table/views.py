"""What one viewer may see of a table as a whole: what it is waiting for, and its channels."""

from collections.abc import Iterator
from enum import Enum, auto

from bot.cards.checks.views import checks
from bot.cards.common.sentences import full_name
from bot.rules.campaign import waits
from bot.rules.checks import unseen
from bot.rules.health import dying
from bot.rules.model.checks import Contest, PlainCheck, visible
from bot.rules.model.names import channel_mention, command, listed, mention, shorten
from bot.rules.model.rolls import Throw
from bot.rules.model.table import Table
from bot.rules.model.values import ChannelId, UserId, Value
from bot.rules.model.viewer import Viewer
from bot.rules.model.wait import Wait
from bot.rules.rulesets import ruleset_of

MAX_UNREVEALED = 8


class Owed(Enum):
    """What would answer something that is awaited."""

    TURN = auto()
    ROLL = auto()
    DICE = auto()
    JOIN = auto()
    DELAY = auto()
    FATE = auto()
    FOCUS = auto()
    CONTEST = auto()
    SCENE = auto()


class Item(Value, frozen=True):
    """Something awaited, and where its card is. `card` is the id of its turn card, check or phrase."""

    text: str
    mine: bool
    channel: ChannelId
    card: int
    owed: Owed
    subject: int = 0  # The id of its turn, seat, encounter, character or player, or a contest's exchange.


class StatusView(Value, frozen=True):
    """A table's waits and its players' Focus; `focus` is None in a ruleset without it."""

    table: ChannelId
    home: ChannelId
    guild: int
    session: int | None
    stress: bool
    items: tuple[Item, ...]
    focus: dict[UserId, int] | None
    away: tuple[UserId, ...]
    helping: tuple[tuple[str, UserId], ...]
    paused: str | None = None  # The line that says so, if play is paused.
    queued: tuple[str, ...] = ()  # The viewer's own attacks.
    unrevealed: tuple[str, ...] = ()  # For a GM, the latest first.


class ChannelView(Value, frozen=True):
    """One of the channels that a table is played in."""

    id: ChannelId
    own: bool  # It is the table's own channel, and not one that was linked to it.
    hears_phrases: bool


class ChannelsView(Value, frozen=True):
    """The channels of a linked table that the viewer can read."""

    readable: list[ChannelView]
    table_id: int | None  # Only for a GM, and only if the table's first channel is gone.


def channels(table: Table, viewer: Viewer) -> ChannelsView | None:
    """Give None for a table that has no linked channels."""
    if table.links is None or not table.links.channels:
        return None
    own = (table.id, table.links.continued_in)
    readable = [
        ChannelView(channel, channel in own, table.hears(channel))
        for channel in table.channels
        if table.sees(viewer, channel)
    ]
    return ChannelsView(readable, table.id if table.links.homeless and viewer.gm else None)


def awaited(wait: Wait, gm: str) -> str:
    if wait.what is None:
        return f"{wait.name or f'The {gm}'}'s turn in round {wait.round}"
    return f"{wait.name}'s {'paused ' if wait.paused else ''}{full_name(wait.what)} roll"


def view(table: Table, viewer: Viewer) -> StatusView:
    """List what waits on the viewer and on others. The stress is that of the channel that asks."""
    ruleset = ruleset_of(table)
    items = (
        *_turns_and_rolls(table, viewer),
        *_encounters(table, viewer),
        *_deaths_to_decide(table, viewer),
        *_open_checks(table, viewer),
        *_scenes(table, viewer),
    )
    assists = (a for a in table.assists if _reaches(table, viewer, a.channel, a.player == viewer.user))
    paused = f"Play is paused, until the {ruleset.gm} uses {command('resume')}."
    return StatusView(
        table=table.id,
        home=table.home,
        guild=table.guild,
        session=table.session.number if table.session else None,
        stress=table.stressed(viewer.channel or table.home),
        items=tuple(item for item in items if _reaches(table, viewer, item.channel, item.mine)),
        focus=None if "session focus" in ruleset.lacks else unseen.focus_left(table, viewer),
        away=table.away,
        helping=tuple((table.characters[assist.helper].name, assist.player) for assist in assists),
        paused=paused if table.paused else None,
        queued=tuple(_queued(table, viewer)),
        unrevealed=_unrevealed(table, viewer) if viewer.gm else (),
    )


def _is_for(viewer: Viewer, player: UserId | None) -> bool:
    """Tell whether what waits on a player waits on the viewer. What has no player waits on the GMs."""
    return viewer.gm if player is None else player == viewer.user


def _turns_and_rolls(table: Table, viewer: Viewer) -> Iterator[Item]:
    gm = ruleset_of(table).gm
    for wait in waits.waits(table):
        if not wait.private or visible(table.checks[wait.card], viewer):
            owed = Owed.DICE if wait.paused else Owed.ROLL if wait.what else Owed.TURN
            yield Item(
                awaited(wait, gm), _is_for(viewer, wait.player), wait.channel, wait.card, owed, wait.id
            )


def _encounters(table: Table, viewer: Viewer) -> Iterator[Item]:
    """Give the encounters that have yet to begin, and the viewer's own Delays."""
    for encounter in table.encounters.values():
        joined = {table.characters[key].player for key in encounter.combatants}
        gathering = not encounter.round and table.sees(viewer, encounter.channel)
        if gathering and (viewer.gm or viewer.user not in joined):
            text = "An encounter to begin" if viewer.gm else "An encounter to join"
            yield Item(text, _is_for(viewer, viewer.user), encounter.channel, encounter.id, Owed.JOIN)
        for combatant in encounter.combatants.values():
            who = table.characters[combatant.character]
            if combatant.delay and table.able(who) and _is_for(viewer, who.player):
                text = f"{who.name} waits until “{combatant.delay}”. Then act with {command('act trigger')}"
                yield Item(text, True, encounter.channel, encounter.card, Owed.DELAY, encounter.id)


def _deaths_to_decide(table: Table, viewer: Viewer) -> Iterator[Item]:
    for who in table.characters.values():
        if who.player == viewer.user and dying.undecided(table, who):
            text = f"{who.name} is at death's door: answer with {command('character fate')}"
            yield Item(
                text, _is_for(viewer, who.player), _readable_channel(table, viewer), 0, Owed.FATE, who.id
            )


def _open_checks(table: Table, viewer: Viewer) -> Iterator[Item]:
    """Give the rolls that can still take Focus, and the contests that need another roll."""
    for check in table.checks.values():
        if not visible(check, viewer):
            continue
        for seat in check.seats:
            mine = _is_for(viewer, seat.who.player)
            if checks.seat_view(table, check, seat, viewer).can_focus:
                text = f"{seat.who.name}'s {full_name(seat.what)} can take Focus"
                yield Item(text, mine, check.channel, check.id, Owed.FOCUS, seat.id)
            elif (
                not check.over
                and isinstance(check, Contest)
                and (check.done or waits.rolled_on_turn(table, check, seat))
            ):
                text = f"{seat.who.name}'s next roll in a contest"
                exchange = check.exchange + 1 if check.done else check.exchange
                yield Item(text, mine, check.channel, check.id, Owed.CONTEST, exchange)


def _scenes(table: Table, viewer: Viewer) -> Iterator[Item]:
    for player, phrase in table.phrases.items():
        if phrase.said_in is not None:
            text = f"The Kill Switch scene of {mention(player)}"
            yield Item(text, viewer.gm, phrase.said_in, phrase.id, Owed.SCENE, player)


def _queued(table: Table, viewer: Viewer) -> Iterator[str]:
    for encounter in table.encounters.values():
        for key, combatant in encounter.combatants.items():
            order = combatant.queued
            who = table.characters[key]
            if order and who.player == viewer.user and _reaches(table, viewer, encounter.channel, True):
                aimed = [table.characters[each].name for each in order.targets if each in table.characters]
                whom = f" on {listed(aimed, most=3)}" if aimed else ""
                after = (
                    "A Kill Switch has cancelled it."
                    if order.lapsed
                    else f"{command('act unqueue')} takes it back."
                )
                where = channel_mention(encounter.channel)
                yield f"{who.name} has an attack queued{whom}, in {where}. {after}"


def _unrevealed(table: Table, viewer: Viewer) -> tuple[str, ...]:
    """List the blind rolls, and the private ones of players."""
    private = [check for check in table.checks.values() if isinstance(check, PlainCheck) and check.private]
    rolls: list[PlainCheck | Throw] = [
        *(check for check in private if check.blind or check.caller not in table.gms),
        *(throw for throw in table.throws if throw.blind or throw.player not in table.gms),
    ]
    rolls.sort(key=lambda roll: -roll.id)
    told = [_unrevealed_line(table, roll, viewer) for roll in rolls[:MAX_UNREVEALED]]
    more = len(rolls) - len(told)
    return (*told, f"… and {more} more, in {command('log')}.") if more else tuple(told)


def _unrevealed_line(table: Table, roll: PlainCheck | Throw, viewer: Viewer) -> str:
    if isinstance(roll, Throw):
        told = f"{mention(roll.player)} rolls {roll.title}: {'; '.join(roll.lines)}"
    else:
        told = checks.summary(table, roll, roll.seats[0], viewer).whole
    return f"{'Blind' if roll.blind else 'Private'}: {shorten(told, 200)}"


def _reaches(table: Table, viewer: Viewer, channel: ChannelId, mine: bool) -> bool:
    """Tell whether a viewer may learn of something in a channel.

    What is `mine` reaches them from a private thread too, if they can read the thread's channel.
    """
    return table.sees(viewer, channel) or (mine and table.sees(viewer, table.over(channel)))


def _readable_channel(table: Table, viewer: Viewer) -> ChannelId:
    """Give a channel of the table that the viewer can read, for what can be answered in any."""
    return next((channel for channel in table.channels if channel in viewer.reads), table.home)

"""What the open session remembers for its recap. Only what a whole channel saw is counted.

Each linked channel has a part of its own, so that a recap can leave out those that its readers cannot read.
"""

from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.rolls import Seat
from bot.rules.model.session import Highlight, Session, Tally
from bot.rules.model.table import Table
from bot.rules.model.values import UserId, replace



def of(play: Play, player: UserId) -> Tally:
    """Give a player's tally so far."""
    part = _part(play)
    return part.tallies.get(player, Tally()) if part else Tally()


def update(play: Play, player: UserId, tally: Tally) -> None:
    """Store a player's tally, if a session is open."""
    if part := _part(play):
        _keep(play, replace(part, tallies=part.tallies | {player: tally}))


def count_roll(play: Play, seat: Seat) -> None:
    """Count a finished check's dice toward its player's luck. A recap would give a spoiler's away."""
    player = seat.who.player
    if seat.spoiler or not (play.table.session and player and seat.roll and seat.roll.dice):
        return
    old, dice, middle = of(play, player), seat.roll.dice, (play.ruleset.sides + 1) / 2
    this = Highlight((sum(dice) / len(dice) - middle) / (middle - 1), seat.who.name, seat.what, dice)
    new = replace(
        old,
        dice=old.dice + len(dice),
        rolled=old.rolled + sum(dice),
        expected=old.expected + middle * len(dice),
        best=this if old.best is None or this.luck > old.best.luck else old.best,
        worst=this if old.worst is None or this.luck < old.worst.luck else old.worst,
        mind=old.mind + seat.roll.mind,
    )
    update(play, player, new)


def count_secret(play: Play, rolls: int) -> None:
    """Count rolls that the table saw made, against a difficulty that it has not seen."""
    if part := _part(play):
        _keep(play, replace(part, secret_rolls=max(0, part.secret_rolls + rolls)))


def count_fall(play: Play, character: Character) -> None:
    """Remember that a character went down or died. The recap leaves out those who are still hidden."""
    part = _part(play)
    if part and not any(character.roller.same(who) for who in part.fallen):
        _keep(play, replace(part, fallen=(*part.fallen[-99:], character.roller)))


def forget_fall(play: Play, character: Character) -> None:
    """Forget that a character fell, as when it leaves the table without ever having been revealed."""

    def without(part: Session) -> Session:
        return replace(part, fallen=tuple(who for who in part.fallen if who.character != character.id))

    if session := play.table.session:
        tallied = {channel: without(part) for channel, part in play.table.tallied.items()}
        play.update(session=without(session), tallied=tallied)


def settle_linked(play: Play, before: Table) -> None:
    """Count the encounters that a move closed in linked channels, or drop an ended session's parts."""
    for channel, closed in before.encounters.items():
        rounds, there = closed.played - closed.recapped, play.at(channel)
        if (
            rounds
            and channel not in play.table.encounters
            and before.room(channel)
            and (part := _part(there))
        ):
            _keep(there, replace(part, encounters=(*part.encounters[-199:], rounds)))
    if play.table.sessions != before.sessions or play.table.session is None:
        play.update(tallied={})


def open_session(play: Play) -> Session | None:
    """Give the open session, if what happens here counts as the table's own channel's."""
    return None if play.table.room(play.channel) else play.table.session


def _part(play: Play) -> Session | None:
    """Give the part of the open session that tells what happens here. None tells of a private thread."""
    table = play.table
    if table.session is None or play.channel in table.secluded:
        return None
    linked = table.links and table.links.over(play.channel)
    return (table.tallied.get(linked) or Session(table.session.number)) if linked else table.session


def _keep(play: Play, part: Session) -> None:
    table = play.table
    if table.links and (linked := table.links.over(play.channel)):
        play.update(tallied=table.tallied | {linked: part})
    else:
        play.update(session=part)

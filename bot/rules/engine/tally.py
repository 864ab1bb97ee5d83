"""What the open session remembers for its recap. Only what the whole table saw is counted."""

from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.rolls import Seat
from bot.rules.model.session import Highlight, Session, Tally
from bot.rules.model.values import UserId, replace


def of(play: Play, player: UserId) -> Tally:
    """Give a player's tally so far."""
    return play.table.session.tallies.get(player, Tally()) if play.table.session else Tally()


def update(play: Play, player: UserId, tally: Tally) -> None:
    """Store a player's tally, if a session is open."""
    if session := open_session(play):
        play.update(session=replace(session, tallies=session.tallies | {player: tally}))


def count_roll(play: Play, seat: Seat) -> None:
    """Count a finished check's dice toward its player's luck."""
    if not (play.table.session and seat.who.player and seat.roll and seat.roll.dice):
        return
    old, dice, middle = of(play, seat.who.player), seat.roll.dice, (play.ruleset.sides + 1) / 2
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
    update(play, seat.who.player, new)


def count_secret(play: Play, rolls: int) -> None:
    """Count rolls that the table saw made, against a difficulty that it has not seen."""
    if session := open_session(play):
        play.update(session=replace(session, secret_rolls=max(0, session.secret_rolls + rolls)))


def count_fall(play: Play, character: Character) -> None:
    """Remember that a character went down or died. The recap leaves out those who are still hidden."""
    session = open_session(play)
    if session and not any(character.roller.same(who) for who in session.fallen):
        play.update(session=replace(session, fallen=(*session.fallen[-99:], character.roller)))


def forget_fall(play: Play, character: Character) -> None:
    """Forget that a character fell, as when it leaves the table without ever having been revealed."""
    if session := play.table.session:
        play.update(
            session=replace(session, fallen=tuple(w for w in session.fallen if w.character != character.id))
        )


def open_session(play: Play) -> Session | None:
    """Give the session whose recap may tell what happens here. None tells of a private thread."""
    return None if play.secluded else play.table.session

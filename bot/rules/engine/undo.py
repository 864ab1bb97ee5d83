"""Going back to the game before the latest move."""

import zlib

import msgspec

from bot.rules.engine.play import Play
from bot.rules.model.events import CheckChanged, Report
from bot.rules.model.facts.table import SceneNotUndone, Undone, UndoneUnseen
from bot.rules.model.log import Entry, Note, Past
from bot.rules.model.table import BLANK, KEPT, LASTING, Scope, Table
from bot.rules.model.values import ConfirmationNeededError, RuleError, UserId, replace
from bot.rules.model.viewer import Viewer

_GAME = tuple(name for name in KEPT if name not in LASTING)
_UNKEPT = BLANK.part(Scope.LASTING)


class ElsewhereError(ConfirmationNeededError):
    """The move to be undone may not be the one that the caller has in mind. `token` names it."""

    def __init__(self, text: str, token: int) -> None:
        super().__init__(text)
        self.token = token


def changed(before: Table, after: Table) -> bool:
    """Tell whether anything that undo restores is different."""
    return any(getattr(before, name) != getattr(after, name) for name in _GAME)


def image(table: Table) -> Table:
    """Keep what undo restores, and so no phrase."""
    return replace(table, **_UNKEPT)


def without_owner(before: Table, after: Table, user: UserId) -> Table:
    """Give an earlier game in which each character that a user has since handed on is its next owner's."""
    handed = {
        key: replace(old, name=new.name, sheet=new.sheet, player=new.player, companion=new.companion)
        for key, old in before.characters.items()
        if old.player == user and (new := after.characters.get(key))
    }
    if not handed:
        return before
    active = {c.player: c.id for c in handed.values() if c.player and c.takes_turns and not c.companion}
    active |= {player: key for player, key in after.active.items() if key in handed}
    return replace(before, characters=before.characters | handed, active=active | before.active)


def require_latest(play: Play, past: Past) -> None:
    """Ask before undoing a move, if the caller has since made one that cannot be undone."""
    own = [entry for entry in past.later if entry.actor == play.actor]
    if not own:
        return
    lasting = f"Your latest move cannot be undone: {own[-1].in_brief(play.viewer)}"
    if refusal := _refusal(play, past.entry):
        raise RuleError(f"{lasting}\n{refusal}")
    where = "" if past.entry.channel == play.channel else ", made in another thread or channel"
    raise ElsewhereError(
        f"{lasting}\nUndo this earlier one instead{where}? {past.entry.in_brief(play.viewer)}", _token(past)
    )


def restore(play: Play, past: Past | None, confirmed: int | None = None, anywhere: bool = False) -> None:
    """Restore the game. A player may take back only their own move, if it rolled and revealed nothing."""
    if past is None:
        raise RuleError("There is nothing left to undo. `/log` shows what has happened.")
    entry, now = past.entry, play.table
    if confirmed not in (None, _token(past)):
        raise RuleError("That is no longer the latest move. Use `/undo` again to see what is.")
    if refusal := _refusal(play, entry):
        raise RuleError(refusal)
    if entry.channel != play.channel and confirmed is None and not anywhere:
        told = entry.in_brief(play.viewer)
        raise ElsewhereError(
            f"The latest move was made in another thread or channel: {told} Undo it?", _token(past)
        )
    scenes = {user: phrase.character for user, phrase in now.phrases.items() if phrase.said_in is not None}
    players = {key: character.player for key, character in past.before.characters.items()} if scenes else {}
    if any(bearer is None or players.get(bearer) != user for user, bearer in scenes.items()):
        raise RuleError(
            "That would remove a character in the middle of a Kill Switch scene. Finish or cancel it first."
        )

    play.table = replace(past.before, **now.part(Scope.LASTING))
    if _awaited(play.table) - _awaited(now):  # What comes back must not run out of time at once.
        play.update(resumed=play.now)
    quoted = _quotable(play, entry)
    about = {key for note in quoted for key in note.about}
    named = {entry.actor, *(player for note in entry.notes for player in note.players)}
    play.events.append(Report(Undone(entry, quoted), play.channel, None, tuple(about), tuple(named)))
    if unseen := tuple(note for note in entry.notes if note not in quoted):
        play.report(UndoneUnseen(replace(entry, notes=unseen)))
    if scenes:
        play.report(SceneNotUndone())
    for check in play.table.checks.values():
        if not check.private and now.checks.get(check.id) != check:
            play.events.append(CheckChanged(check))


def _awaited(table: Table) -> set[int]:
    """Give the ids of the live cards, and of the seats on them that are not done."""
    seats = (seat.id for check in table.checks.values() for seat in check.seats if not seat.done)
    return {*table.checks, *seats, *(encounter.card for encounter in table.encounters.values())}


def _quotable(play: Play, entry: Entry) -> tuple[Note, ...]:
    """Give what all who read here may know of a move. With links it is from one room, and is logged there."""
    here = play.audience
    seen = [note for note in entry.notes if note.read_by(here)]
    return tuple(note for note in seen if play.table.links is None or note.secluded == seen[0].secluded)


def _refusal(play: Play, entry: Entry) -> str | None:
    gm = play.ruleset.gm
    if not play.is_gm and entry.actor != play.actor:
        return f"You can undo only your own move, while it is the table's latest. Ask the {gm}."
    if not play.is_gm and entry.sealed:
        return f"That move rolled a die or revealed something, so only the {gm} can undo it. Ask them."
    return None


def _token(past: Past) -> int:
    """Name a move by who made it, where, when and in what words, which no change of format alters."""
    entry = past.entry
    return zlib.crc32(
        msgspec.json.encode((entry.actor, entry.channel, entry.at, entry.read_by(Viewer(gm=True))))
    )

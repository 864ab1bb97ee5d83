"""Going back to the game before the latest move."""

import zlib
from collections.abc import Iterator
from operator import attrgetter

import msgspec

from bot.rules.engine.play import Play
from bot.rules.model.checks import Shared
from bot.rules.model.events import CheckChanged, Report
from bot.rules.model.facts.table import SceneNotUndone, Undone, UndoneUnseen
from bot.rules.model.log import Entry, Note, Past
from bot.rules.model.names import command, listed
from bot.rules.model.table import BLANK, KEPT, LASTING, Scope, Table
from bot.rules.model.values import CharacterId, ConfirmationNeededError, RuleError, UserId, replace
from bot.rules.model.viewer import Viewer

_GAME = tuple(name for name in KEPT if name not in LASTING)
_ROLL_RECORDS = ("throws", "lapses", "session", "tallied", "checks")
"""The fields that remember a roll, for the recap or so that it can be revealed or take Focus."""
_ROLL_AIDS = ("assists", "focus_spent")
_beyond_rolls = attrgetter(*(name for name in _GAME if name not in _ROLL_RECORDS + _ROLL_AIDS))
_UNKEPT = BLANK.part(Scope.LASTING)


class ElsewhereError(ConfirmationNeededError):
    """Undoing this move may not be what the caller has in mind. `token` names the move."""

    def __init__(self, text: str, token: int) -> None:
        super().__init__(text)
        self.token = token


def changed(before: Table, after: Table) -> bool:
    """Tell whether anything that undo restores is different."""
    return any(getattr(before, name) != getattr(after, name) for name in _GAME)


def changed_beyond_rolls(before: Table, after: Table) -> bool:
    """Tell whether the game differs in a way that no minor move can have caused."""
    return _beyond_rolls(before) != _beyond_rolls(after) or (before.session is None) != (
        after.session is None
    )


def is_minor(before: Table, after: Table, actor: UserId) -> bool:
    """Tell whether a move was only a roll that changed nothing, or a visitor's part in some roll."""
    if changed_beyond_rolls(before, after):
        return False
    return _waiting_on_rolls(before) == _waiting_on_rolls(after) or actor not in after.seated()


def _waiting_on_rolls(table: Table) -> tuple[object, ...]:
    """Give the cards that wait for rolls, with the help and Focus that could go to them."""
    cards = [check for check in table.checks.values() if isinstance(check, Shared) and not check.over]
    return cards, *(getattr(table, name) for name in _ROLL_AIDS)


def snapshot(table: Table) -> Table:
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


def ask_first(play: Play, past: Past, anywhere: bool) -> None:
    """Ask before undoing a move that may not be the one meant, or that takes more than the caller expects."""
    lasting = list(_lasting_moves(play, past, anywhere))
    if refusal := _refusal(play, past.entry):
        raise RuleError("\n".join([*lasting, refusal]))
    _require_bearers(play, past)
    losses = list(_losses(play, past))
    if lasting or losses:
        raise _question(play, past, lasting, losses)


def _lasting_moves(play: Play, past: Past, anywhere: bool) -> Iterator[str]:
    """Name the later moves that the caller may mean to take back, and that cannot be undone."""
    own = [entry for entry in past.later if entry.actor == play.actor and not entry.minor]
    if own and not anywhere:
        yield f"Your latest move cannot be undone: {own[-1].in_brief(play.viewer)}"
    if _phrase_said_since(play, past):
        yield _way_to_cancel(play)


def _losses(play: Play, past: Past) -> Iterator[str]:
    """Name what would be lost. Nobody is asked about the NPCs that they have just added themselves."""
    earlier = past.before.characters
    returning = {(who.player, who.name) for who in earlier.values()}  # An import gives everyone a new id.
    cast = play.table.characters.values()
    made = [who for who in cast if who.id not in earlier and (who.player, who.name) not in returning]
    if erased := [who.name for who in made if not who.npc or past.entry.actor != play.actor]:
        yield f"Undoing it erases {listed(erased)} for good. {command('character export')} keeps a sheet."
    if any(entry.minor for entry in past.later):
        yield "Some later rolls are too old to be undone one at a time, and go with it."


def _question(play: Play, past: Past, lasting: list[str], losses: list[str]) -> ElsewhereError:
    """Put every reason for doubt in one question, so that one yes answers them all."""
    told = past.entry.in_brief(play.viewer)
    elsewhere = past.entry.channel != play.channel
    if lasting:
        where = ", made in another thread or channel" if elsewhere else ""
        asked = f"Undo this earlier one instead{where}? {told}"
    elif elsewhere:
        asked = f"The latest move was made in another thread or channel: {told} Undo it?"
    else:
        asked = f"Undo this move? {told}"
    return ElsewhereError("\n".join([*lasting, asked, *losses]), _token(past))


def restore(play: Play, past: Past | None, confirmed: int | None = None, anywhere: bool = False) -> None:
    """Restore the game. A player may take back only their own move, if it rolled and revealed nothing."""
    if past is None:
        nothing = f"There is nothing left to undo. {command('log')} shows what has happened."
        raise RuleError(f"{nothing}\n{_way_to_cancel(play)}" if _scenes_known(play) else nothing)
    entry = past.entry
    now = play.table
    if confirmed not in (None, _token(past)):
        raise RuleError(f"That is no longer the latest move. Use {command('undo')} again to see what is.")
    if refusal := _refusal(play, entry):
        raise RuleError(refusal)
    _require_bearers(play, past)
    if entry.channel != play.channel and confirmed is None and not anywhere:
        raise _question(play, past, [], [])

    play.table = replace(past.before, **now.part(Scope.LASTING))
    if _awaited(play.table) - _awaited(now):  # What comes back must not run out of time at once.
        play.update(resumed=play.now)
    quoted = _quotable(play, entry)
    about = {key for note in quoted for key in note.about}
    named = {entry.actor, *(player for note in entry.notes for player in note.players)}
    play.events.append(Report(Undone(entry, quoted), play.channel, None, tuple(about), tuple(named)))
    if unseen := tuple(note for note in entry.notes if note not in quoted):
        play.report(UndoneUnseen(replace(entry, notes=unseen)))
    if _scenes_known(play):
        play.report(SceneNotUndone())
    for check in play.table.checks.values():
        if not check.private and now.checks.get(check.id) != check:
            play.events.append(CheckChanged(check))


def _require_bearers(play: Play, past: Past) -> None:
    """Refuse to take a character away from a player whose Kill Switch scene is open."""
    for player, phrase in play.table.phrases.items():
        bearer = past.before.characters.get(phrase.character or 0)
        if phrase.said_in is not None and (bearer is None or bearer.player != player):
            raise RuleError(
                "That would remove a character in the middle of a Kill Switch scene. "
                "Finish or cancel it first."
            )


def _scenes_known(play: Play) -> dict[UserId, CharacterId | None]:
    """Give the character of each open Kill Switch scene that is the caller's own, or theirs to cancel."""
    return {
        player: phrase.character
        for player, phrase in play.table.phrases.items()
        if phrase.said_in is not None and (play.is_gm or player == play.actor)
    }


def _phrase_said_since(play: Play, past: Past) -> bool:
    """Tell whether an open scene began after a move. Its beginning is among those that cannot be undone."""
    scenes = _scenes_known(play)
    return any(
        entry.actor in scenes and scenes[entry.actor] in note.about
        for entry in (*past.later, *past.passed)
        if not entry.minor
        for note in entry.notes
    )


def _way_to_cancel(play: Play) -> str:
    who = "tap Cancel on its card or use" if play.is_gm else f"ask the {play.ruleset.gm} to use"
    return (
        "Undo never takes back a Kill Switch phrase. "
        f"If it was said by accident, {who} {command('killswitch cancel')}."
    )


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

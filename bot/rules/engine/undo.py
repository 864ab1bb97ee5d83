"""Undo: what a snapshot holds, who may restore one, and when the caller is asked first.

Each move that can be undone is stored with a snapshot of the table before it. Restoring one replaces every
field but those of `Scope.LASTING`, such as the GMs and the Kill Switch phrases.
"""

import zlib
from collections.abc import Iterator
from operator import attrgetter

import msgspec

from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.checks import Shared
from bot.rules.model.events import CheckChanged, Report, Spared
from bot.rules.model.facts.killswitch import EndingUndone
from bot.rules.model.facts.table import SceneNotUndone, Undone, UndoneUnseen
from bot.rules.model.log import Entry, Note, Past
from bot.rules.model.names import command, listed
from bot.rules.model.table import BLANK, KEPT, LASTING, Scope, Table
from bot.rules.model.values import CharacterId, ConfirmationNeededError, RuleError, UserId, replace
from bot.rules.model.viewer import Viewer

_RESTORED_FIELDS = tuple(name for name in KEPT if name not in LASTING)
_ROLL_RECORDS = ("throws", "lapses", "session", "tallied", "checks")
"""The fields that remember a roll, for the recap or so that it can be revealed or take Focus."""
_ROLL_AIDS = ("assists", "focus_spent")
_fields_beyond_rolls = attrgetter(
    *(name for name in _RESTORED_FIELDS if name not in _ROLL_RECORDS + _ROLL_AIDS)
)
_BLANK_LASTING_FIELDS = BLANK.part(Scope.LASTING)


class ConfirmUndoError(ConfirmationNeededError):
    """Undo needs the caller's confirmation. `token` identifies the move, and goes back to `restore`."""

    def __init__(self, text: str, token: int) -> None:
        super().__init__(text)
        self.token = token


def changed(before: Table, after: Table) -> bool:
    """Tell whether any field that undo restores differs."""
    return any(getattr(before, name) != getattr(after, name) for name in _RESTORED_FIELDS)


def changed_beyond_rolls(before: Table, after: Table) -> bool:
    """Tell whether the tables differ in more than rolls, help and Focus."""
    session_opened_or_closed = (before.session is None) != (after.session is None)
    return session_opened_or_closed or _fields_beyond_rolls(before) != _fields_beyond_rolls(after)


def is_minor(before: Table, after: Table, actor: UserId) -> bool:
    """Tell whether a move was a roll that changed nothing, or a visitor's part in some roll.

    The store keeps such moves apart, so that a run of them cannot push real moves out of the undo history.
    """
    if changed_beyond_rolls(before, after):
        return False
    return _waiting_on_rolls(before) == _waiting_on_rolls(after) or actor not in after.seated()


def _waiting_on_rolls(table: Table) -> tuple[object, ...]:
    """Return the cards that wait for rolls, and the help and Focus that could go to them."""
    cards = [check for check in table.checks.values() if isinstance(check, Shared) and not check.over]
    return cards, *(getattr(table, name) for name in _ROLL_AIDS)


def snapshot(table: Table) -> Table:
    """Return the table with the fields that undo leaves alone, such as the phrases, blanked."""
    return replace(table, **_BLANK_LASTING_FIELDS)


def without_owner(before: Table, after: Table, user: UserId) -> Table:
    """Prepare the snapshot `before` for a user's erasure, which would delete their characters from it.

    A character that they have since handed over belongs to someone else in `after`, and must survive an undo.
    It takes its later owner, name and sheet in the snapshot.
    """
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
    """Raise a question if undoing `past` could surprise the caller, or refuse if they may not undo it.

    They may mean a later move that cannot be undone, or the undo may erase characters or later rolls.
    `anywhere` says that they mean the table's latest move, wherever it was made.
    """
    irreversible = list(_irreversible_moves(play, past, anywhere))
    if refusal := _refusal(play, past.entry):
        raise RuleError("\n".join([*irreversible, refusal]))
    _require_scene_characters(play, past)
    losses = list(_losses(play, past))
    if irreversible or losses:
        raise _question(play, past, irreversible, losses)


def _irreversible_moves(play: Play, past: Past, anywhere: bool) -> Iterator[str]:
    """Yield a line for each later move that the caller may mean, and that cannot be undone."""
    own = [entry for entry in past.later if entry.actor == play.actor and not entry.minor]
    if own and not anywhere:
        yield f"Your latest move cannot be undone: {own[-1].in_brief(play.viewer)}"
    if _phrase_said_since(play, past):
        yield _way_to_cancel(play)


def _losses(play: Play, past: Past) -> Iterator[str]:
    """Yield a line for each thing that the undo would erase, but for NPCs that the caller has just added."""
    earlier = past.before.characters
    # An import gives everyone a new id, so a character also counts as kept if its player and name come back.
    returning = {(who.player, who.name) for who in earlier.values()}
    characters = play.table.characters.values()
    made = [who for who in characters if who.id not in earlier and (who.player, who.name) not in returning]
    if erased := [who.name for who in made if not who.npc or past.entry.actor != play.actor]:
        yield f"Undoing it erases {listed(erased)} for good. {command('character export')} keeps a sheet."
    if any(entry.minor for entry in past.later):
        yield "Some later rolls are too old to be undone one at a time, and go with it."


def _question(play: Play, past: Past, irreversible: list[str], losses: list[str]) -> ConfirmUndoError:
    """Put every reason for doubt in one question, so that one yes answers them all."""
    quoted = past.entry.in_brief(play.viewer)
    elsewhere = past.entry.channel != play.channel
    if irreversible:
        where = ", made in another thread or channel" if elsewhere else ""
        asked = f"Undo this earlier one instead{where}? {quoted}"
    elif elsewhere:
        asked = f"The latest move was made in another thread or channel: {quoted} Undo it?"
    else:
        asked = f"Undo this move? {quoted}"
    return ConfirmUndoError("\n".join([*irreversible, asked, *losses]), _token(past))


def restore(play: Play, past: Past | None, confirmed: int | None = None, anywhere: bool = False) -> None:
    """Put the table back as it was before `past`, and report what was undone.

    A player may undo only their own move, and only if it rolled and revealed nothing. A move that was made in
    another channel raises `ConfirmUndoError`, unless `anywhere` is set or `confirmed` holds its token.
    A token for another move is refused, as someone has moved since the question.
    """
    if past is None:
        nothing = f"There is nothing left to undo. {command('log')} shows what has happened."
        raise RuleError(f"{nothing}\n{_way_to_cancel(play)}" if _known_scenes(play) else nothing)
    entry = past.entry
    current = play.table
    if confirmed not in (None, _token(past)):
        raise RuleError(f"That is no longer the latest move. Use {command('undo')} again to see what is.")
    if refusal := _refusal(play, entry):
        raise RuleError(refusal)
    _require_scene_characters(play, past)
    if entry.channel != play.channel and confirmed is None and not anywhere:
        raise _question(play, past, [], [])

    play.table = replace(past.before, **current.part(Scope.LASTING))
    if _awaited_ids(play.table) - _awaited_ids(current):
        play.update(resumed=play.now)  # A wait that comes back must not run out of time at once.
    quoted = _quotable(play, entry)
    about = {key for note in quoted for key in note.about}
    named = {entry.actor, *(player for note in entry.notes for player in note.players)}
    play.events.append(Report(Undone(entry, quoted), play.channel, None, tuple(about), tuple(named)))
    if unseen := tuple(note for note in entry.notes if note not in quoted):
        play.report(UndoneUnseen(replace(entry, notes=unseen)))
    for who in _spared(current, play.table, entry):
        _tell_of_spared(play, who, entry)
    if _known_scenes(play):
        play.report(SceneNotUndone())
    for check in play.table.checks.values():
        if not check.private and current.checks.get(check.id) != check:
            play.events.append(CheckChanged(check))


def _spared(undone: Table, restored: Table, entry: Entry) -> list[Character]:
    """List the characters whose Kill Switch scene was ended by the move that is undone.

    The scene cannot open again, as no snapshot holds its phrase. A move that finished one has left a
    memorial. A move that cancelled one can be undone only if it dropped a deed or a blow, which are now back.
    A blow is also back if the move settled it, but then the move's notes are about its targets.
    """
    new_memorials = (each for each in undone.memorials if each not in restored.memorials)
    mourned = {(each.player, each.name) for each in new_memorials if each.at == entry.at}
    told_deeds = restored.deeds.keys() - undone.deeds.keys()
    concerned = {key for note in entry.notes for key in note.about}
    blows_back = (blow for key, blow in restored.blows.items() if key not in undone.blows)
    strikers = {blow.by.character for blow in blows_back if concerned.isdisjoint(blow.targets)}
    return [
        who
        for who in restored.characters.values()
        if who.id in concerned and who.player and not (who.dead or restored.doomed(who.id))
        if (who.player, who.name) in mourned or who.player in told_deeds or who.id in strikers
    ]


def _tell_of_spared(play: Play, who: Character, entry: Entry) -> None:
    """Say that a character lives, in the channel that was told how their scene ended."""
    table = play.table
    channel = next(note.channel or entry.channel for note in entry.notes if who.id in note.about)
    play.at(channel).report(EndingUndone(who))
    is_gone = channel in table.deleted or table.over(channel) not in table.channels
    play.events.append(Spared(who.id, None if is_gone else channel))


def _require_scene_characters(play: Play, past: Past) -> None:
    """Refuse an undo that would take a character from a player whose Kill Switch scene is open."""
    for player, phrase in play.table.phrases.items():
        bearer = past.before.characters.get(phrase.character or 0)
        if phrase.said_in is not None and (bearer is None or bearer.player != player):
            raise RuleError(
                "That would remove a character in the middle of a Kill Switch scene. "
                "Finish or cancel it first."
            )


def _known_scenes(play: Play) -> dict[UserId, CharacterId | None]:
    """Map each player to their character, for the open Kill Switch scenes that the caller may know of."""
    return {
        player: phrase.character
        for player, phrase in play.table.phrases.items()
        if phrase.said_in is not None and (play.is_gm or player == play.actor)
    }


def _phrase_said_since(play: Play, past: Past) -> bool:
    """Tell whether one of the open Kill Switch scenes began after the move `past`."""
    scenes = _known_scenes(play)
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


def _awaited_ids(table: Table) -> set[int]:
    """Return the ids of the open checks, their unfinished seats, and the turn cards."""
    seats = (seat.id for check in table.checks.values() for seat in check.seats if not seat.done)
    return {*table.checks, *seats, *(encounter.card for encounter in table.encounters.values())}


def _quotable(play: Play, entry: Entry) -> tuple[Note, ...]:
    """Return the notes of a move that everyone in this channel may read.

    With linked channels, only those from one room are taken, since the undo's own note is logged in one.
    """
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
    """Return a checksum that identifies a move, and that stays the same when the stored format changes."""
    entry = past.entry
    return zlib.crc32(
        msgspec.json.encode((entry.actor, entry.channel, entry.at, entry.read_by(Viewer(gm=True))))
    )

"""What a player does from their Kill Switch scene, and the memorial that it leaves (K4)."""

from bot.rules.engine.play import Play
from bot.rules.health import blows
from bot.rules.model.character import Character
from bot.rules.model.events import DeedShown, Mourned
from bot.rules.model.facts.killswitch import DeedTold
from bot.rules.model.memorial import MAX_DEED, MAX_MEMORIALS, Memorial
from bot.rules.model.names import checked, command
from bot.rules.model.phrase import Phrase
from bot.rules.model.values import RuleError, UserId, replace

_EARLIEST_TIMED_ID = 10**12  # An id is a time in milliseconds, except in the oldest games.


def hero(play: Play, phrase_id: int) -> Character:
    """Find the character whose scene this is, for their player or a GM."""
    for phrase in play.table.phrases.values():
        if phrase.id == phrase_id and phrase.said_in is not None:
            return play.own(phrase.character)
    raise RuleError(f"That Kill Switch scene is over. {command('log')} shows how it ended.")


def tell(play: Play, phrase_id: int, text: str) -> None:
    """Record the deed in the player's own words. Telling it again replaces it."""
    who = hero(play, phrase_id)
    player = who.player or 0
    deed = replace(blows.deed_of(play.table, player, phrase_id), told=checked(text, "deed", MAX_DEED))
    play.update(deeds=play.table.deeds | {player: deed})
    play.report(DeedTold(who, deed.told))
    play.events.append(DeedShown(who.id, deed.told))


def ask_about_blows(play: Play, who: Character) -> None:
    """Ask the GM before a scene is finished with a blow that has yet to be settled."""
    struck = (key for key, blow in play.table.blows.items() if blow.by.character == who.id)
    if any(blows.waits(play.table, key) for key in struck):
        play.confirm(
            f"A blow of {who.name}'s is not settled, so it has done nothing yet. Settle it with the buttons "
            "on its card first, or the memorial will leave it out.",
            "Finish anyway",
        )


def remember(play: Play, player: UserId, phrase: Phrase, who: Character) -> None:
    """Store the memorial of a scene that has ended in a death. The oldest makes room for it."""
    table = play.table
    deed = blows.deed_of(table, player, phrase.id)
    sessions = who.sessions
    if sessions is not None and table.session:
        sessions += 1
    memorial = Memorial(
        who.name,
        player,
        phrase.text,
        play.now,
        room=table.room(phrase.said_in or play.channel),
        deed=deed.told,
        felled=deed.felled,
        session=table.session.number if table.session else None,
        sessions=sessions,
        since=who.id / 1000 if who.id >= _EARLIEST_TIMED_ID else None,
    )
    play.update(memorials=(*table.memorials, memorial)[-MAX_MEMORIALS:])
    play.events.append(Mourned(memorial, play.channel))


def drop_deed(play: Play, player: UserId) -> None:
    play.update(deeds={other: deed for other, deed in play.table.deeds.items() if other != player})


def drop_blows(play: Play, who: Character) -> None:
    """Drop the blows that a character's scene left unsettled."""
    play.update(blows={key: blow for key, blow in play.table.blows.items() if blow.by.character != who.id})

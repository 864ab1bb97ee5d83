"""Who may speak as whom, and who wrote each spoken post."""

import re

from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.names import MAX_NAME, fold, mention
from bot.rules.model.story import SpokenPost, Story
from bot.rules.model.values import ChannelId, CharacterId, RuleError, UserId, Value, replace
from bot.rules.story import keeping, portraits

NARRATOR = "Narrator"
MAX_WORDS = 2000

_OPENING = re.compile(rf"([^:\n]{{1,{MAX_NAME}}}):(?!//)\s*")
_IN_FLIGHT = (10 * 60 * 1000) << 22  # Ten minutes, as a difference of Discord's ids.


class Speaker(Value, frozen=True):
    """Whom a post is spoken as. The Narrator is no character."""

    name: str
    character: CharacterId | None = None
    portrait_keys: tuple[str, ...] = ()
    hidden: bool = False  # From the players in this channel.

    @property
    def passes_for_narrator(self) -> bool:
        return self.character is not None and fold(self.name) == fold(NARRATOR)


def speakers(play: Play) -> dict[str, Speaker]:
    """Map a label to each of the caller's voices. A GM has the Narrator and the NPCs, but no player's."""
    known = lookup.known(play.table, play.viewer)
    own = {label: _speaker(play, who) for label, who in known.items() if _may_voice(play, who)}
    return {NARRATOR: Speaker(NARRATOR)} | own if play.is_gm else own


def find(play: Play, name: str | None) -> Speaker:
    """Find whom the caller means. By default that is their character, or for a GM the Narrator."""
    if play.is_gm and (name is None or fold(name) == fold(NARRATOR)):
        return speakers(play)[NARRATOR]
    who = play.own(name)
    if not _may_voice(play, who):
        raise RuleError(f"Only {mention(who.player or 0)} speaks as {who.name}. Use an NPC or the Narrator.")
    return _speaker(play, who)


def has_opening(text: str) -> bool:
    """Tell whether a post starts as `Vex:` does, with no look at any table."""
    return _OPENING.match(text) is not None


def opened_as(play: Play, text: str) -> tuple[Speaker, str] | None:
    """Split a post that starts with the whole name of one of its author's voices, and a colon."""
    opening = _OPENING.match(text)
    if opening is None:
        return None
    name = opening[1].strip().casefold()  # Not `fold`, which would take a quoted `> Vex:` for a name.
    named = [who for who in play.table.characters.values() if who.name.casefold() == name]
    own = lookup.closest(play.table, (who for who in named if _may_voice(play, who)), play.channel)
    words = text[opening.end() :]
    if own:
        return _speaker(play, min(own, key=lambda who: (who.hidden, who.dead))), words
    return (Speaker(NARRATOR), words) if play.is_gm and name == NARRATOR.casefold() else None


def _may_voice(play: Play, who: Character) -> bool:
    return who.player == play.actor or (who.npc and play.is_gm)


def _speaker(play: Play, who: Character) -> Speaker:
    return Speaker(who.name, who.id, portraits.keys_of(who), lookup.concealed(play.table, who, play.channel))


def begin(play: Play, request: int, name: str) -> None:
    """Record the author before the post is sent, in case the bot never learns the post's id."""
    attempt = SpokenPost(play.actor, sending=(play.channel, name))
    keeping.save(play, replace(play.story, spoken=play.story.spoken | {request: attempt}))


def finish(play: Play, request: int, message: int) -> None:
    """Move what `begin` recorded to the id of the post."""
    others = {key: post for key, post in play.story.spoken.items() if key != request}
    keeping.save(play, replace(play.story, spoken=others | {message: SpokenPost(play.actor)}))


def forget(play: Play, message: int) -> None:
    others = {key: post for key, post in play.story.spoken.items() if key != message}
    keeping.save(play, replace(play.story, spoken=others))


def unkeep(play: Play, message: int) -> None:
    """Take a post out of the chronicle. The caller checks who may do so."""
    others = {key: post for key, post in play.story.kept.items() if key != message}
    keeping.save(play, replace(play.story, kept=others))


def authors(story: Story, message: int, channel: ChannelId, name: str) -> set[UserId]:
    """Give a post's author. If its id was never learned, give whoever was then sending under its name."""
    known = story.spoken.get(message)
    if known and known.sending is None:
        return {known.author}
    return {
        post.author
        for request, post in story.spoken.items()
        if post.sending == (channel, name) and 0 < message - request < _IN_FLIGHT
    }

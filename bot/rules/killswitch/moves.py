"""The Kill Switch: dealing, keeping, saying and spending a phrase (K1 to K4)."""

from collections.abc import Callable

from bot.rules.engine import lookup, tally
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.health import harm
from bot.rules.killswitch import last_stand, phrases
from bot.rules.model.character import Character
from bot.rules.model.events import PhraseSaid, PhraseSent, PhraseSpent
from bot.rules.model.facts.killswitch import (
    PhraseChosen,
    PhraseIncluded,
    PhraseKept,
    PhraseKnownTo,
    PhraseMoved,
    PhrasesDealt,
    PhraseShared,
    SceneCancelled,
    SceneFinished,
    SceneOpened,
)
from bot.rules.model.links import UnheardError
from bot.rules.model.names import command, listed, mention
from bot.rules.model.phrase import Phrase
from bot.rules.model.rolls import Roller
from bot.rules.model.session import LastWords
from bot.rules.model.table import Table
from bot.rules.model.values import ConfirmationNeededError, RuleError, UserId, replace

MAX_SHARED = 20
MAX_LAST_WORDS = 5


class NoSessionError(ConfirmationNeededError):
    """The phrase may not have been meant: no session is open, or it was not said outright."""

    def __init__(self, text: str, phrase: int) -> None:
        super().__init__(text)
        self.phrase = phrase


def deal(
    play: Play, generate: Callable[[], str], player: UserId | None = None, text: str | None = None
) -> None:
    """Give a phrase to one player, or to every player who has no usable one."""
    play.require_gm("deal phrases")
    _deal(play, generate, player, text)
    play.update(deals_phrases=True)


def deal_with_new_characters(play: Play, before: Table, generate: Callable[[], str]) -> None:
    """At a table that deals phrases, send one to each player who has just got a character and has none (K1).

    Someone whom an import seated gets theirs with their first move, as the bot may not DM them until then.
    """
    table = play.table
    if not table.deals_phrases or (table.characters is before.characters and table.willing is before.willing):
        return
    for player in sorted(table.reachable() - table.phrases.keys()):
        had = lookup.playable(before, player) if player in before.reachable() else []
        if {who.id for who in lookup.playable(table, player)} - {who.id for who in had}:
            _give(play, player, _unused(play, generate), dealt=True)
            play.events.append(PhraseSent(player, player))
            play.report(PhraseIncluded(Roller.of_player(player)), only=(player,))


def renew(play: Play, generate: Callable[[], str], player: UserId) -> None:
    """Deal a new phrase to a player whose last is spent, at their own request or a GM's."""
    if player != play.actor and not play.is_gm:
        raise RuleError(
            f"That offer is for {mention(player)}. Choose your own phrase with {command('killswitch set')}."
        )
    if player in play.table.phrases:
        raise RuleError(
            "That player has a phrase already, and it passes to their next character. "
            f"{command('killswitch show')} reminds them of it."
        )
    _deal(play, generate, player, None)


def _deal(play: Play, generate: Callable[[], str], player: UserId | None, text: str | None) -> None:
    table = play.table
    if player is None and text is not None:
        raise RuleError("A phrase that you choose is for one player. Name the player too.")
    lacking = [p for p in table.players() if not phrases.armed(table, p) and not _in_scene(play, p)]
    dealt = [player] if player else lacking
    if not dealt:
        raise RuleError(
            "Every player with a character already has a phrase. Name a player to replace theirs."
            if table.players()
            else "Nobody has a character yet. "
            f"Players use {command('character new')}, or you can name a player."
        )
    reachable = table.reachable() | ({play.actor} & table.seated())
    for each in dealt:
        chosen = _unused(play, generate) if text is None else phrases.vetted(text)
        others = (phrase.text for owner, phrase in play.table.phrases.items() if owner != each)
        if any(phrases.same(chosen, other) for other in others):
            raise RuleError("Each phrase at a table must be different. Choose another.")
        _give(play, each, chosen, dealt=play.is_gm)
        if each in reachable:
            play.events.append(PhraseSent(each, each))
    unsent = tuple(each for each in dealt if each not in reachable)
    play.report(PhrasesDealt(tuple(map(Roller.of_player, dealt)), unsent))


def _unused(play: Play, generate: Callable[[], str]) -> str:
    """Make a phrase that nobody at the table has."""
    text = generate()
    while any(phrases.same(text, other.text) for other in play.table.phrases.values()):
        text = generate()
    return text


def choose(play: Play, text: str) -> None:
    """Set the caller's own phrase. It is not compared with others', as a refusal would give one away."""
    _give(play, play.actor, phrases.vetted(text))
    play.report(PhraseChosen(Roller.of_player(play.actor)))
    play.report(PhraseKept())


def rebind(play: Play, character: Ref) -> None:
    """Move the caller's phrase to another of their characters."""
    phrase = _own(play)
    who = play.find(character)
    if who.companion and who.player == play.actor:
        raise RuleError(f"{who.name} is a companion, and bears no phrase. Name another of your characters.")
    if who not in lookup.owned(play.table, play.actor):
        raise RuleError(f"{who.name} is not a living character of yours. See {command('character list')}.")
    _require_unsaid(play, play.actor)
    play.update(phrases=play.table.phrases | {play.actor: replace(phrase, character=who.id)})
    play.report(PhraseMoved(who))


def share(play: Play, player: UserId) -> None:
    """Let another player see the caller's phrase. It does nothing when they say it."""
    phrase = _own(play)
    if player == play.actor:
        raise RuleError(
            f"That is you. Name another player, or see your phrase with {command('killswitch show')}."
        )
    shared = tuple(dict.fromkeys((*phrase.shared_with, player)))
    if len(shared) > MAX_SHARED:
        raise RuleError(
            f"{MAX_SHARED} people know this phrase already. Start afresh with {command('killswitch set')}."
        )
    play.update(phrases=play.table.phrases | {play.actor: replace(phrase, shared_with=shared)})
    play.report(PhraseShared(Roller.of_player(play.actor)))
    reachable = player in play.table.reachable() and play.actor in play.table.seated()
    play.report(PhraseKnownTo(player, unsent=not reachable))
    if reachable:
        play.events.append(PhraseSent(play.actor, player))


def say(play: Play, text: str) -> None:
    """Fire the caller's Kill Switch, if `text` is their phrase."""
    phrase = _own(play)
    if not phrases.same(text, phrase.text):
        raise RuleError(
            f"That is not your phrase, so nothing happens. See it with {command('killswitch show')}."
        )
    fire(play, phrase.id)


def fire(play: Play, phrase_id: int, confirmed: bool = False, doubt: str = "") -> None:
    """Open the scene in which the caller's character succeeds and dies.

    `doubt` is a reason to think that the phrase was not meant. With one, or with no session open, this raises
    `NoSessionError` unless `confirmed`.
    """
    if not play.table.hears(play.channel):
        raise UnheardError(
            "No Kill Switch fires in this channel, so nothing happened, and you keep your phrase. "
            f"Say it in another of the table's channels: {command('table settings')} lists them."
        )
    phrase = _own(play)
    character = phrases.bearer(play.table, play.actor, phrase)
    if phrase.id != phrase_id:
        raise RuleError(f"That phrase has since been replaced. See {command('killswitch show')}.")
    if _in_scene(play, play.actor):
        raise RuleError(f"You have already said it. The {play.ruleset.gm} plays the scene out with you.")
    if character is None or character.dead:
        raise RuleError(
            f"Your phrase has no living character. It passes to your next: use {command('character ready')}."
        )
    doubt = doubt or ("" if play.table.session else "No game session is open.")
    if doubt and not confirmed:
        raise NoSessionError(
            f"{doubt} Say your Kill Switch anyway? {character.name} will succeed, and die.",
            phrase.id,
        )
    said = replace(phrase, character=character.id, said_in=play.channel)
    play.update(phrases=play.table.phrases | {play.actor: said})
    play.report(SceneOpened(character, phrase.text))
    play.events.append(PhraseSaid(play.actor))


def finish(play: Play, player: UserId | None = None, phrase_id: int | None = None) -> None:
    """End the scene: the character is dead and the phrase is spent."""
    play.require_gm("finish the scene")
    owner, phrase, character = _spend(play, player, phrase_id)
    last_stand.ask_about_blows(play, character)
    play = _at_scene(play, phrase)
    old = tally.of(play, owner)
    last_words = (*old.last_words, LastWords(character.name, phrase.text))[-MAX_LAST_WORDS:]
    tally.update(play, owner, replace(old, last_words=last_words))
    play.report(SceneFinished(character, phrase.text))
    last_stand.remember(play, owner, phrase, character)
    last_stand.drop_deed(play, owner)
    harm.kill(play, character)


def cancel(play: Play, player: UserId | None = None, phrase_id: int | None = None) -> None:
    """Call the scene off: the character lives, and the phrase is spent."""
    play.require_gm("cancel the scene")
    owner, phrase, character = _spend(play, player, phrase_id)
    play = _at_scene(play, phrase)
    last_stand.drop_deed(play, owner)
    last_stand.drop_blows(play, character)
    play.report(SceneCancelled(character))
    play.events.append(PhraseSpent(owner))


def scenes(play: Play) -> list[UserId]:
    """List the players whose scene is open."""
    return [player for player in play.table.phrases if _in_scene(play, player)]


def _at_scene(play: Play, phrase: Phrase) -> Play:
    """Return the play in the channel where a phrase was said, if that has other readers than this one."""
    table = play.table
    said_in = phrase.said_in or play.channel
    apart = said_in in table.secluded or table.over(said_in) != table.over(play.channel)
    return play.at(said_in) if apart else play


def _in_scene(play: Play, player: UserId) -> bool:
    return player in play.table.phrases and play.table.phrases[player].said_in is not None


def _own(play: Play) -> Phrase:
    if phrase := play.table.phrases.get(play.actor):
        return phrase
    raise RuleError(
        f"You have no phrase at this table. Choose one with {command('killswitch set')}, or ask for a deal."
    )


def _require_unsaid(play: Play, player: UserId) -> None:
    if _in_scene(play, player):
        raise RuleError(
            "That phrase has been said, and its scene is open. "
            f"It ends with {command('killswitch finish')} or {command('killswitch cancel')}."
        )


def _give(play: Play, player: UserId, text: str, dealt: bool = False) -> None:
    _require_unsaid(play, player)
    character = lookup.active(play.table, player)
    bearer = character.id if character and not character.dead else None
    phrase = Phrase(play.new_id(), text, bearer, dealt=dealt, given=play.now)
    play.update(phrases=play.table.phrases | {player: phrase})


def _spend(play: Play, player: UserId | None, phrase_id: int | None) -> tuple[UserId, Phrase, Character]:
    found = [p for p in scenes(play) if player in (None, p) and phrase_id in (None, play.table.phrases[p].id)]
    if not found:
        raise RuleError(
            "That Kill Switch scene is not open. "
            f"{command('killswitch list')} shows where each player stands."
        )
    if len(found) > 1:
        raise RuleError(f"{listed(map(mention, found))} each have a scene open. Name the player.")
    phrase = play.table.phrases[found[0]]
    play.update(phrases={owner: other for owner, other in play.table.phrases.items() if other is not phrase})
    return found[0], phrase, play.table.characters[phrase.character or 0]

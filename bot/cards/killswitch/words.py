"""The words for what happens to Kill Switch phrases."""

from collections.abc import Sequence
from typing import assert_never

from bot.cards.common.registry import Line
from bot.rules.engine.play import Play
from bot.rules.model.facts import killswitch as facts
from bot.rules.model.names import command, listed, mention
from bot.rules.model.stats import Track
from bot.rules.model.values import UserId


def phrase_line(play: Play, fact: facts.KillSwitchFact) -> Line:
    match fact:
        case facts.PhrasesDealt(players, unsent):
            dealt = f"Kill Switch phrases are dealt to {listed(each.name for each in players)}."
            return Line(f"{dealt} {_no_dm(unsent, 'theirs')}" if unsent else dealt)
        case facts.PhraseIncluded(player):
            return Line(
                f"💀 {player.name} gets a secret Kill Switch phrase, by DM. "
                f"{command('killswitch show')} has it too."
            )
        case facts.PhraseChosen():
            return Line(f"{play.caller} sets a Kill Switch phrase.", silent=True)
        case facts.PhraseKept():
            return Line(
                "Your phrase is set. Say it, and you succeed and die. "
                f"{command('killswitch show')} reminds you of it."
            )
        case facts.PhraseShared():
            return Line(f"{play.caller} shares a Kill Switch phrase.", silent=True)
        case facts.PhraseKnownTo(player, unsent=True):
            return Line(f"Your phrase is shared. {_no_dm([player], 'it')} Tell them so.")
        case facts.PhraseKnownTo(player):
            return Line(f"{mention(player)} now knows your phrase. It works only when you say it.")
        case facts.PhraseMoved(who):
            return Line(f"{play.caller}'s Kill Switch is now for {who.name}.")
        case facts.PhrasePassed(who):
            return Line(f"💀 Your Kill Switch phrase is now for {who.name}.")
        case facts.SceneOpened(who, words):
            return Line(f"💀 {who.name} says the Kill Switch: “{words}”.", silent=True)
        case facts.SceneFinished(who, words):
            return Line(f"🕯️ {who.name} is dead. Their last words: “{words}”.", silent=True)
        case facts.DeedTold(who, deed):
            return Line(f"💀 {who.name} succeeds: “{deed}”", silent=True)
        case facts.BroughtDown(by, target, track):
            how = "" if track is Track.BODY else f", with no {track} left"
            return Line(f"💥 {by.name} brings {target.name} down{how}.")
        case facts.SceneCancelled(who):
            return Line(f"The scene is cancelled: {who.name} lives. The phrase is spent.")
        case facts.EndingUndone(who):
            return Line(lives(who.name), silent=True)
    assert_never(fact)


def lives(name: str) -> str:
    return f"{name} lives. Undo does not reopen a Kill Switch scene, and the phrase is spent."


def _no_dm(users: Sequence[UserId], what: str) -> str:
    return (
        f"I send DMs only among those who play at this table, so {listed(map(mention, users))} "
        f"can read {what} in its channel with {command('killswitch show')}."
    )

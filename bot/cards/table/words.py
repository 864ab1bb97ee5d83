"""The words for what happens to the table as a whole."""

from typing import assert_never

from bot.cards.common.line import Line
from bot.cards.table.views import awaited
from bot.rules.engine.play import Play
from bot.rules.model.facts import table as facts
from bot.rules.model.names import command, counted, listed, mention
from bot.rules.model.values import replace
from bot.rules.model.viewer import Viewer


def line(play: Play, fact: facts.TableFact) -> Line:
    """Put a fact into words."""
    caller, gm = play.caller, play.ruleset.gm
    match fact:
        case facts.TableTaken():
            return Line(f"{caller} runs this table.", silent=True)
        case facts.GmsChanged(gms):
            return Line(
                f"{caller} changes the {gm}: the table is run by {listed(map(mention, gms), most=len(gms))}."
            )
        case facts.HouseRulesChanged(changes):
            told = (f"{name} is {setting(value)}" for name, value in changes.items())
            return Line(f"House rules: {listed(told)}.")
        case facts.HouseRulesIdle(names):
            return Line(f"⚠️ Kept, but with no effect in {play.ruleset.name}: {listed(names)}.")
        case facts.RulesetChanged(ruleset, at_setup):
            return Line(f"This table now plays {ruleset}.", silent=at_setup)
        case facts.ImportDeclined():
            return Line("Nothing was changed.")
        case facts.Imported(ruleset, count):
            shown = counted(count, "player character")
            return Line(f"{caller} imports a {ruleset} game with {shown}. {command('undo')} takes it back.")
        case facts.SessionBegan(number):
            refilled = "" if "session focus" in play.ruleset.lacks else " Everyone's Focus is refilled."
            return Line(f"Session {number} begins.{refilled}")
        case facts.SessionEnded(session):
            return Line(f"Session {session.number} ends.", silent=True)
        case facts.StressSet(on, limit):
            stressed = f"⚡ The scene is under stress: a die of {limit} or less fails by itself."
            return Line(stressed if on else "The stress lifts.")
        case facts.AwaySet(away):
            gone = f"{caller} is away: no reminders, and the {gm} may pass over them."
            return Line(gone if away else f"{caller} is back.")
        case facts.PassedOver(wait):
            return Line(f"Passed over: {awaited(wait, gm)}.", silent=wait.what is not None)
        case facts.ChannelLeft():
            return Line(
                "What was open in a channel or thread that has left this table is closed.", silent=True
            )
        case facts.ChannelLinked(phrases):
            return Line(f"{caller} links a channel{'' if phrases else ', with no Kill Switch'}.", silent=True)
        case facts.ChannelUnlinked():
            return Line("A channel is unlinked, and what waited there is closed.", silent=True)
        case facts.GameContinued():
            return Line(f"{caller} continues the game in a new channel.", silent=True)
        case facts.SceneStaysPrivate(player):
            return Line(
                f"The Kill Switch scene of {mention(player)} is still open. Its card is not posted here, as "
                "the phrase may have been said in private. "
                f"End it with {command('killswitch finish')} or {command('killswitch cancel')}."
            )
        case facts.Undone(entry, quoted):
            start, public = f"↩️ {caller} undid: ", replace(entry, notes=quoted).in_brief(play.audience)
            return Line(start + public, start + entry.in_brief(Viewer(gm=True)))
        case facts.UndoneUnseen(entry):
            return Line(f"Undone: {entry.in_brief(play.viewer)}")
        case facts.SceneNotUndone():
            return Line(
                f"Undo never touches a Kill Switch. After an accident, use {command('killswitch cancel')}."
            )
        case facts.TableRescued():
            return Line(
                "This table's saved game was damaged, and is back at its last good state. "
                f"{command('log')} marks what "
                "was lost."
            )
        case facts.RuleWaived(refusal):
            return Line(f"⚠️ {refusal} Allowed, as you are the {gm}.")
    assert_never(fact)


def setting(value: object) -> str:
    """Write what a house rule is set to."""
    return "off" if value is None or value is False else "on" if value is True else str(value)

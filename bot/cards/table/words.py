"""The words for what happens to the table as a whole."""

from typing import assert_never

from bot.cards.common.registry import Line
from bot.cards.story.recap import recap
from bot.cards.table.views import awaited
from bot.rules.engine.play import Play
from bot.rules.model.facts import table as table_facts
from bot.rules.model.facts import timers as timer_facts
from bot.rules.model.log import REMARK
from bot.rules.model.names import command, counted, listed, mention
from bot.rules.model.values import replace
from bot.rules.model.viewer import Viewer
from bot.rules.rulesets import all_house_rules

_DEALING = "Deal phrases sends each player a secret phrase by DM. Whoever says theirs succeeds, and dies."
_CHOICES = {"round_end": "the round ends", "next_turn": "your next turn", "tug": "tug of war"}


def table_line(play: Play, fact: table_facts.TableFact) -> Line:
    caller = play.caller
    gm = play.ruleset.gm
    match fact:
        case table_facts.TableTaken():
            return Line(f"{caller} runs this table.", silent=True)
        case table_facts.GmsChanged(gms):
            return Line(
                f"{caller} changes the {gm}: the table is run by {listed(map(mention, gms), most=len(gms))}."
            )
        case table_facts.HouseRulesChanged(changes):
            told = (f"{rule_title(name)}: {setting(value)}." for name, value in changes.items())
            return Line(f"The house rules change. {' '.join(told)}")
        case table_facts.HouseRulesIdle(names):
            return Line(f"⚠️ Kept, but with no effect in {play.ruleset.name}: {listed(names)}.")
        case table_facts.RulesetChanged(ruleset, at_setup):
            return Line(f"This table now plays {ruleset}.", silent=at_setup)
        case table_facts.ImportDeclined():
            return Line("Nothing was changed.")
        case table_facts.Imported(ruleset, count):
            shown = counted(count, "player character")
            return Line(f"{caller} imports a {ruleset} game with {shown}. {command('undo')} takes it back.")
        case table_facts.SessionBegan(number):
            refilled = "" if "session focus" in play.ruleset.lacks else " Everyone's Focus is refilled."
            hint = "" if play.table.deals_phrases else REMARK + _DEALING
            return Line(f"Session {number} begins.{refilled}{hint}")
        case table_facts.SessionEnded(session):
            story = recap(fact.table, session, play.audience)
            return Line(f"Session {session.number} ends.", silent=True, recap=story)
        case table_facts.StressSet(on, limit):
            stressed = f"⚡ The scene is under stress: a die of {limit} or less fails, whatever the total."
            return Line(stressed if on else "The stress lifts.")
        case table_facts.AwaySet(away):
            gone = f"{caller} is away: no reminders, and the {gm} may skip their turns."
            return Line(gone if away else f"{caller} is back.")
        case table_facts.BenchSet(player, benched):
            kept = f"{mention(player)} is on the bench. Their character is kept until they are back."
            return Line(kept if benched else f"{mention(player)} is back in the party.")
        case table_facts.PassedOver(wait):
            return Line(f"Skipped: {awaited(wait, gm)}.", silent=wait.what is not None)
        case table_facts.ChannelLeft():
            return Line(
                "What was open in a channel or thread that has left this table is closed.", silent=True
            )
        case table_facts.ChannelLinked(phrases):
            return Line(f"{caller} links a channel{'' if phrases else ', with no Kill Switch'}.", silent=True)
        case table_facts.ChannelUnlinked():
            return Line("A channel is unlinked, and what waited there is closed.", silent=True)
        case table_facts.GameContinued():
            return Line(f"{caller} continues the game in a new channel.", silent=True)
        case table_facts.SceneStaysPrivate(player):
            return Line(
                f"The Kill Switch scene of {mention(player)} is still open. Its card is not posted here, as "
                "the phrase may have been said in private. "
                f"End it with {command('killswitch finish')} or {command('killswitch cancel')}."
            )
        case table_facts.Undone(entry, quoted):
            start = f"↩️ {caller} undid: "
            public = replace(entry, notes=quoted).in_brief(play.audience)
            quotes = quoted[0] if quoted and play.table.links else None
            return Line(start + public, start + entry.in_brief(Viewer(gm=True)), quotes=quotes)
        case table_facts.UndoneUnseen(entry):
            return Line(f"Undone: {entry.in_brief(play.viewer)}")
        case table_facts.SceneNotUndone():
            return Line(
                f"Undo never touches a Kill Switch. After an accident, use {command('killswitch cancel')}."
            )
        case table_facts.TableRescued():
            return Line(
                "This table's saved game was damaged, and is back at its last good state. "
                f"{command('log')} marks what "
                "was lost."
            )
        case table_facts.RuleWaived(refusal):
            return Line(f"⚠️ {refusal} Allowed, as you are the {gm}.")
    assert_never(fact)


def setting(value: object) -> str:
    """Write what a house rule is set to."""
    if value is None or value is False:
        return "off"
    return "on" if value is True else _CHOICES.get(str(value), str(value))


def rule_title(name: str) -> str:
    """Give what a card calls a house rule."""
    rule = all_house_rules().get(name)
    return rule.title if rule and rule.title else name


def timer_line(play: Play, fact: timer_facts.TimerFact) -> Line:
    match fact:
        case timer_facts.Paused():
            return Line("Play is paused.", silent=True)
        case timer_facts.StillPaused():
            return Line("⏸️ Play is still paused from earlier, so reminders, timers and queued attacks wait.")
        case timer_facts.Resumed():
            return Line("▶️ Play goes on.")
        case timer_facts.TimeRanOut(hours):
            return Line(f"⏰ The table has waited {counted(hours, 'hour')}, and moves on.")
        case timer_facts.LeftUnattended():
            return Line(
                "Nobody has moved for a whole round, so no more turns are skipped until someone does."
            )
    assert_never(fact)

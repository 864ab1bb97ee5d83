"""The words for the facts of checks and dice. Most are `silent`: only logged, since a card shows them."""

from typing import assert_never

from bot.cards.checks.views.checks import in_a_line, public, summary
from bot.cards.checks.views.headings import interrupted_by
from bot.cards.common.registry import Line
from bot.cards.common.text import bracketed
from bot.rules.engine.play import Play
from bot.rules.model.checks import Check, Contest, PlainCheck, blind
from bot.rules.model.facts import checks as facts
from bot.rules.model.names import command, listed, mention, shorten
from bot.rules.model.rolls import Throw
from bot.rules.model.viewer import PUBLIC, Viewer

_PAUSES = {
    "always": "Your rolls pause whenever Mind could improve them.",
    "failing": "Your rolls pause only when Mind could change the result.",
    "never": "Your rolls never pause. To spend Mind as you roll, give the mind option.",
}


def check_line(play: Play, fact: facts.CheckFact) -> Line:
    ruleset = play.ruleset
    match fact:
        case facts.Rolled(check, seat) if seat.spoiler:
            whole = summary(play.table, check, seat, Viewer(gm=True))
            return Line(f"{seat.who.name} makes a check inside a spoiler.", whole, silent=True)
        case facts.Rolled(PlainCheck() as check, seat) if seat.who.player and not check.private:
            shown = public(play, check)
            return Line(in_a_line(shown.title, shown.seats[0]), silent=True)
        case facts.Rolled(check, seat):
            text = summary(play.table, check, seat, Viewer(check.caller) if check.private else PUBLIC)
            gm_sees_more = not seat.who.player or check.secret or isinstance(check, Contest) or check.others
            for_gm = summary(play.table, check, seat, Viewer(gm=True)) if gm_sees_more else None
            return Line(text, for_gm, silent=not check.quiet)
        case facts.Asked(ask, rollers):
            text = f"The {ruleset.gm} asks {listed(roller.name for roller in rollers)} for {ask.topic}"
            versus = f"{text}, difficulty {ask.difficulty}."
            why = f" “{ask.reason}”" if ask.reason else ""
            return Line((f"{text}." if ask.secret else versus) + why, versus + why, silent=True)
        case facts.GoalReached(topic):
            return Line(f"The check of {topic} reaches its goal.", silent=True)
        case facts.OutsidersAsked(rollers):
            unpinged = listed(who.name if who.character else mention(who.player or 0) for who in rollers)
            return Line(
                f"I did not ping {unpinged}, as that would add them to this private thread. "
                "Mention them here to let them in, or roll for them."
            )
        case facts.GoalReachedUnseen(ask):
            return Line(
                f"Your secret check of {ask.topic} has reached its goal. Reveal closes it.", reveals=ask.id
            )
        case facts.CheckRevealed(topic):
            return Line(f"{play.caller} reveals a check of {topic}.", silent=True)
        case facts.DiceThrown(throw) if throw.spoiler:
            return Line(f"{mention(throw.player)} rolls inside a spoiler.", _thrown(throw), silent=True)
        case facts.DiceThrown(throw):
            return Line(_thrown(throw), silent=True)
        case facts.RolledBlind():
            return Line(f"🙈 Rolled. Only the {ruleset.gm} sees the dice.")
        case facts.RolledUnseen(roll):
            if isinstance(roll, Throw):
                told = _thrown(roll)
            else:
                told = summary(play.table, roll, roll.seats[0], play.viewer)
            how = f"blind until {command('reveal')}" if _is_blind(roll) else "in private"
            return Line(
                f"Meanwhile, {how}: {shorten(told, 300)}", reveals=roll.id if _is_blind(roll) else None
            )
        case facts.HelpOffered(helper, target, skill, on_card):
            using = f", with {skill}" if skill else ""
            return Line(f"{helper.name} will help with {target.name}'s next check{using}.", silent=on_card)
        case facts.HelpWithdrawn(helper, target):
            return Line(f"{helper.name} is no longer helping {target.name}.")
        case facts.HelpWaits(helpers):
            return Line(
                f"Help from {listed(who.name for who in helpers)} waits for a check that has a "
                f"difficulty. To decline it, use {command('assist')} with its withdraw option."
            )
        case facts.OffersChosen(offers):
            return Line(f"✓ {_PAUSES[offers]} {command('focus offers:')} changes that.")
        case facts.ContestBegan(one, other, what):
            return Line(f"{one.name} starts a contest of {what} with {other.name}.", silent=True)
        case facts.ContestWon(sides, winner):
            between = listed(side.name for side in sides)
            return Line(f"{sides[winner].name} wins the contest between {between}.", silent=True)
        case facts.ContestInterrupted(sides, interruption, winner):
            names = [side.name for side in sides]
            cause = interrupted_by(interruption, names)
            if winner is None:
                return Line(f"Nobody wins the contest between {listed(names)}: {cause}.")
            return Line(f"{cause}, and loses the contest to {names[winner]}.")
        case facts.BackedOut(who):
            return Line(f"{who.name} backs out of the contest.", silent=True)
        case facts.SurpriseSettled(surprised):
            side = "NPCs" if surprised == "npcs" else "players"
            caught = f"The {side} are surprised, and do not act in round 1."
            return Line(caught if surprised else "Nobody is surprised.")
    assert_never(fact)


def _is_blind(roll: Check | Throw) -> bool:
    return roll.blind if isinstance(roll, Throw) else blind(roll)


def _thrown(throw: Throw) -> str:
    whose = bracketed(throw.sheet_of)
    return f"{mention(throw.player)}{whose} rolls {throw.title}: {shorten('; '.join(throw.lines), 1600)}"

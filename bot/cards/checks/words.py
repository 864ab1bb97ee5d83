"""The words for the facts of checks and dice. Most are `silent`: only logged, since a card shows them."""

from typing import assert_never

from bot.cards.checks.views.checks import Told, in_a_line, public, summary
from bot.cards.checks.views.headings import heading, interrupted_by, name_of, topic_of
from bot.cards.common.registry import Line
from bot.cards.common.sentences import full_name
from bot.cards.common.text import bracketed
from bot.rules.engine.play import Play
from bot.rules.model.checks import Attack, Check, Contest, PlainCheck, blind
from bot.rules.model.events import GroupRolled
from bot.rules.model.facts import checks as facts
from bot.rules.model.names import command, listed, mention, shorten
from bot.rules.model.rolls import Seat, Throw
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
            told = summary(play.table, check, seat, Viewer(gm=True))
            hidden = f"{seat.who.name} makes a check inside a spoiler."
            return Line(hidden, told.whole, silent=True, gm_brief=told.brief)
        case facts.Rolled(PlainCheck() as check, seat) if seat.who.player and not check.private:
            shown = public(play, check)
            told = in_a_line(shown.title, shown.seats[0])
            return Line(told.whole, silent=True, brief=told.brief)
        case facts.Rolled(check, seat):
            return _rolled(play, check, seat)
        case facts.Asked(ask, rollers):
            text = f"The {ruleset.gm} asks {listed(roller.name for roller in rollers)} for {topic_of(ask)}"
            versus = f"{text}, difficulty {ask.difficulty}."
            why = f" “{ask.reason}”" if ask.reason else ""
            return Line((f"{text}." if ask.secret else versus) + why, versus + why, silent=True)
        case facts.GoalReached(topic):
            return Line(f"The check of {full_name(topic)} reaches its goal.", silent=True)
        case facts.OutsidersAsked(rollers):
            unpinged = listed(who.name if who.character else mention(who.player or 0) for who in rollers)
            return Line(
                f"I did not ping {unpinged}, as that would add them to this private thread. "
                "Mention them here to let them in, or roll for them."
            )
        case facts.AwayNotAsked(rollers):
            whose = "whose player is" if len(rollers) == 1 else "whose players are"
            left_out = listed(who.name for who in rollers)
            return Line(f"I left out {left_out}, {whose} away. To ask them all the same, name them.")
        case facts.GoalReachedUnseen(ask):
            return Line(
                f"Your secret check of {topic_of(ask)} has reached its goal. Reveal closes it.",
                reveals=ask.id,
            )
        case facts.CheckRevealed(topic):
            return Line(f"{play.caller} reveals a check of {full_name(topic)}.", silent=True)
        case facts.DiceThrown(throw) if throw.spoiler:
            told = _thrown(throw)
            hidden = f"{mention(throw.player)} rolls inside a spoiler."
            return Line(hidden, told.whole, silent=True, gm_brief=told.brief)
        case facts.DiceThrown(throw):
            told = _thrown(throw)
            return Line(told.whole, silent=True, brief=told.brief)
        case facts.RolledBlind():
            return Line(f"🙈 Rolled. Only the {ruleset.gm} sees the dice.")
        case facts.RolledUnseen(roll):
            if isinstance(roll, Throw):
                told = _thrown(roll)
            else:
                told = summary(play.table, roll, roll.seats[0], play.viewer)
            how = f"blind until {command('reveal')}" if _is_blind(roll) else "in private"
            return Line(
                f"Meanwhile, {how}: {shorten(told.whole, 300)}", reveals=roll.id if _is_blind(roll) else None
            )
        case facts.HelpOffered(helper, target, skill, on_card):
            using = f", with {full_name(skill)}" if skill else ""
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
            return Line(f"{one.name} starts a contest of {full_name(what)} with {other.name}.", silent=True)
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


def _rolled(play: Play, check: Check, seat: Seat) -> Line:
    viewer = Viewer(check.caller) if check.private else PUBLIC
    told = summary(play.table, check, seat, viewer)
    volley = _volley(play, check, viewer)
    line = Line(told.whole, silent=not check.quiet, brief=told.brief if volley is None else volley)
    if seat.who.player and not (check.secret or isinstance(check, Contest) or check.others):
        return line
    for_gm = summary(play.table, check, seat, Viewer(gm=True))
    return line._replace(gm_text=for_gm.whole, gm_brief=for_gm.brief if volley is None else volley)


def _volley(play: Play, check: Check, viewer: Viewer) -> str | None:
    """Sum up a group's attacks on one target in the last of them. Give None for any other roll."""
    if not isinstance(check, Attack):
        return None
    rolled = (each for event in play.events if isinstance(event, GroupRolled) for each in event.checks)
    attacks = [each for each in rolled if isinstance(each, Attack) and each.target.same(check.target)]
    if len(attacks) < 2:
        return None
    if check.id != attacks[-1].id:
        return ""
    counted = f"{len(attacks)} attacks on {name_of(play.table, check.target)}."
    hits = [each for each in attacks if each.hit]
    ending = heading(play.table, hits[-1], viewer).result if hits else ("All miss.",)
    return " ".join([counted, *ending])


def _thrown(throw: Throw) -> Told:
    start = f"{mention(throw.player)}{bracketed(throw.sheet_of)} rolls {throw.title}: "
    totals = ", ".join(map(str, throw.totals))
    result = f"{throw.verdict} with {totals}" if throw.verdict and len(throw.totals) == 1 else totals
    return Told(start + shorten("; ".join(throw.lines), 1600), start + result)

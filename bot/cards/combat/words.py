"""The words for the facts of turns, encounters and prepared encounters."""

from typing import assert_never

from bot.cards.common import sentences
from bot.cards.common.excerpts import excerpt
from bot.cards.common.registry import Line
from bot.rules.engine import groups
from bot.rules.engine.play import Play
from bot.rules.model.checks import AbilityCheck
from bot.rules.model.encounter import ActionKind
from bot.rules.model.events import Report
from bot.rules.model.facts import actions as action_facts
from bot.rules.model.facts import encounters as encounter_facts
from bot.rules.model.facts import lineups as lineup_facts
from bot.rules.model.facts.checks import Rolled
from bot.rules.model.names import command, counted, listed


def action_line(play: Play, fact: action_facts.ActionFact) -> Line:
    match fact:
        case action_facts.Defended(who, foe, left_cover):
            return Line(f"{who.name}{' leaves cover and' if left_cover else ''} defends against {foe.name}.")
        case action_facts.CoverTaken(who, bonus):
            halved = f"+{bonus // 2} in a round when they attack"
            return Line(f"{who.name} takes cover: +{bonus} Physical Defense ({halved}).")
        case action_facts.Exposed(who):
            return Line(f"{who.name} is exposed: cover counts half this round.")
        case action_facts.CoverLeft(who):
            return Line(f"{who.name} leaves cover.")
        case action_facts.Dodged(who, distance):
            return Line(f"{who.name} dodges attacks from {distance} range.")
        case action_facts.DodgedTooLate():
            return Line("⚠️ Every foe in sight has already acted, and Dodge lapses when this round ends.")
        case action_facts.Delayed(who, until):
            return Line(f"{who.name} waits until “{until}”.")
        case action_facts.DelayFired(who, until):
            return Line(f"{who.name}'s Delay fires (“{until}”): they act now.")
        case action_facts.InitiativeChanged(who, to):
            return Line(f"{who.name} changes initiative to {to}, from the next round.")
        case action_facts.AbilityUsed():
            public = _ability(fact, priced=not fact.who.npc)
            for_gm = _ability(fact, priced=True)
            line = Line(public, for_gm if for_gm != public else None, silent=fact.on_card)
            return line._replace(brief="", gm_brief="") if _is_rolled(play, fact) else line
        case action_facts.AbilityText(ability):
            return Line(f"{ability.name}: {excerpt(ability.text)}")
        case action_facts.Drained(who, what):
            fallen = f", and they are {who.health}" if who.down else ""
            return Line(f"⚠️ That was the last of {who.name}'s {what}{fallen}.")
        case action_facts.AttacksHeld(members):
            return Line(f"No target still stands, so {groups.name_of(members)} did not attack.")
        case action_facts.AttackQueued(who, targets, weapon):
            armed = f" with {weapon}" if weapon else ""
            whom = listed(target.name for target in targets)
            return Line(f"{who.name} will attack {whom}{armed} when their turn comes.")
        case action_facts.AttackUnqueued(who):
            return Line(f"{who.name}'s queued attack is taken back.")
        case action_facts.QueueFailed(who, refusal):
            return Line(f"⚠️ {who.name}'s queued attack is not made. {refusal}")
        case action_facts.MinorActionTaken(who, typed):
            return Line(f"{who.name}: {typed}.")
        case action_facts.OnlySaid(kind):
            way = command("act cover" if kind is ActionKind.TAKE_COVER else f"act {kind.lower()}")
            return Line(f"⚠️ That is only said, and changes no number. For the action, use {way}.")
        case action_facts.Boarded(who, ride):
            return Line(f"{who.name} boards {ride.name}.")
        case action_facts.GotOff(who, vehicle):
            return Line(f"{who.name} gets off {vehicle.name if vehicle else 'the vehicle'}.")
    assert_never(fact)


def _is_rolled(play: Play, used: action_facts.AbilityUsed) -> bool:
    """Tell whether this move also reports the ability's roll, whose line names it again."""
    facts = (event.fact for event in play.events if isinstance(event, Report))
    return any(
        isinstance(fact, Rolled)
        and isinstance(fact.check, AbilityCheck)
        and fact.seat.who.character == used.who.id
        for fact in facts
    )


def _ability(fact: action_facts.AbilityUsed, *, priced: bool) -> str:
    others = [target.name for target in fact.targets if target.id != fact.who.id or len(fact.targets) > 1]
    aimed = f" on {listed(others)}" if others else ""
    price = f", for {sentences.price(fact.costs)}" if fact.costs and priced else ""
    after = excerpt(fact.text) or (fact.working and f"🎲 {fact.working}")
    if fact.items_left is not None:
        left = f", and has {fact.items_left:,} left" if priced else ""
        spent = fact.costs[0].amount
        what = sentences.some(spent, fact.name) if spent > 1 else fact.name
        return f"{fact.who.name} uses {what}{aimed}{left}. {after}".rstrip()
    return f"{fact.who.name} activates {fact.name}{aimed}{price}. {after}".rstrip()


def encounter_line(play: Play, fact: encounter_facts.EncounterFact) -> Line:
    gm = play.ruleset.gm
    match fact:
        case encounter_facts.EncounterOpened(social):
            return Line(f"A {'social' if social else 'combat'} encounter opens.", silent=True)
        case encounter_facts.Joined(characters, initiative, next_round, on_card):
            as_one = len(characters) == 1 or characters[0].group is not None
            names = groups.name_of(characters) if as_one else listed(who.name for who in characters)
            verb = "joins" if as_one else "join"
            at = "" if initiative is None else f" at initiative {initiative}"
            when = ", from the next round" if next_round else ""
            return Line(f"{names} {verb} the encounter{at}{when}.", silent=on_card)
        case encounter_facts.AlreadyIn(who):
            return Line(f"{who.name} is already in this encounter. It takes no turn, and has no initiative.")
        case encounter_facts.FirstRoundBegan():
            return Line("Round 1 begins.", silent=True)
        case encounter_facts.TurnBegan(number, _, name):
            return Line(f"Round {number}: {name or f'the {gm}'}'s turn.", silent=True)
        case encounter_facts.TurnEnded(_, name):
            return Line(f"{name or f'The {gm}'}'s turn ends.", silent=True)
        case encounter_facts.Grouped(npcs, together):
            how = "share one turn" if together else "each take their own turn"
            return Line(f"{listed((npc.name for npc in npcs), most=4)} now {how}.")
        case encounter_facts.Left(who):
            return Line(f"{who.name} leaves the encounter.")
        case encounter_facts.EncounterEnded(rounds):
            return Line(
                f"The encounter ends after {counted(rounds, 'round')}." if rounds else "The encounter ends."
            )
        case encounter_facts.Placed(who, position):
            return Line(f"{who.name} is placed at position {position}.")
        case encounter_facts.Moved(who, other, toward, distance):
            now = f"{distance} range" if distance else "out of range"
            return Line(f"{who.name} moves {'toward' if toward else 'away from'} {other.name}: {now}.")
        case encounter_facts.GotAway(who, foes):
            whom = listed((foe.name for foe in foes), most=4)
            return Line(f"🏁 {who.name} is out of range of {whom}, and got away.")
    assert_never(fact)


def lineup_line(play: Play, fact: lineup_facts.LineUpFact) -> Line:
    match fact:
        case lineup_facts.LineUpSaved(name, replaced):
            return Line(f"{name} is prepared{', in place of its old line-up' if replaced else ''}.")
        case lineup_facts.LineUpRemoved(name):
            return Line(f"The prepared encounter {name} is removed. {command('undo')} brings it back.")
        case lineup_facts.LineUpStarted(name, npcs):
            hidden = listed(npc.name for npc in npcs if npc.hidden)
            opens = f"{name} opens with {counted(len(npcs), 'NPC')}."
            return Line(f"{opens} Hidden: {hidden}." if hidden else opens)
    assert_never(fact)

"""The words for what happens to an encounter and its order."""

from typing import assert_never

from bot.cards.common.line import Line
from bot.rules.engine import groups
from bot.rules.engine.play import Play
from bot.rules.model.facts import encounters as facts
from bot.rules.model.names import counted, listed


def line(play: Play, fact: facts.EncounterFact) -> Line:
    """Put a fact into words."""
    gm = play.ruleset.gm
    match fact:
        case facts.EncounterOpened(social):
            return Line(f"A {'social' if social else 'combat'} encounter opens.", silent=True)
        case facts.Joined(characters, initiative, next_round, on_card):
            as_one = len(characters) == 1 or characters[0].group is not None
            names = groups.name_of(characters) if as_one else listed(who.name for who in characters)
            verb = "joins" if as_one else "join"
            at = "" if initiative is None else f" at initiative {initiative}"
            when = ", from the next round" if next_round else ""
            return Line(f"{names} {verb} the encounter{at}{when}.", silent=on_card)
        case facts.AlreadyIn(who):
            return Line(f"{who.name} is already in this encounter. It takes no turn, and has no initiative.")
        case facts.FirstRoundBegan():
            return Line("Round 1 begins.", silent=True)
        case facts.TurnBegan(number, _, name):
            return Line(f"Round {number}: {name or f'the {gm}'}'s turn.", silent=True)
        case facts.TurnEnded(_, name):
            return Line(f"{name or f'The {gm}'}'s turn ends.", silent=True)
        case facts.Grouped(npcs, together):
            how = "share one turn" if together else "each take their own turn"
            return Line(f"{listed((npc.name for npc in npcs), most=4)} now {how}.")
        case facts.Left(who):
            return Line(f"{who.name} leaves the encounter.")
        case facts.EncounterEnded(rounds):
            return Line(
                f"The encounter ends after {counted(rounds, 'round')}." if rounds else "The encounter ends."
            )
        case facts.Placed(who, position):
            return Line(f"{who.name} is placed at position {position}.")
        case facts.Moved(who, other, toward, distance):
            now = f"{distance} range" if distance else "out of range"
            return Line(f"{who.name} moves {'toward' if toward else 'away from'} {other.name}: {now}.")
        case facts.GotAway(who, foes):
            whom = listed((foe.name for foe in foes), most=4)
            return Line(f"🏁 {who.name} is out of range of {whom}, and got away.")
    assert_never(fact)

"""Opening an encounter, taking combatants out of it, and ending it (E1, S3)."""

from collections.abc import Iterable

from bot.rules.checks import focus
from bot.rules.combat import leftovers, rests, surprise, upkeep
from bot.rules.engine import tally, targets
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.gear import counts
from bot.rules.health import effects, harm
from bot.rules.model.character import Character
from bot.rules.model.encounter import Encounter, Turn
from bot.rules.model.events import NextStepsOffered
from bot.rules.model.facts.encounters import EncounterEnded, EncounterOpened, Left
from bot.rules.model.facts.health import EncounterWon
from bot.rules.model.names import channel_mention, checked, command, listed, shorten
from bot.rules.model.stats import Track
from bot.rules.model.table import Table
from bot.rules.model.traits import Refill
from bot.rules.model.values import CharacterId, RuleError, replace
from bot.rules.turns import action_economy
from bot.rules.turns.initiative import advance

MAX_ENCOUNTERS = 20
MAX_STORY = 300


def start(play: Play, social: bool = False, title: str | None = None, story: str | None = None) -> None:
    """Open an encounter for joining. Its opening card shows the title and the story to everyone."""
    play.require_gm("start an encounter")
    if play.channel in play.table.encounters:
        raise RuleError(
            "An encounter is already open here. "
            f"See {command('encounter show')}, or close it with {command('encounter end')}."
        )
    if len(play.table.encounters) >= MAX_ENCOUNTERS:
        raise RuleError(
            f"This table has {MAX_ENCOUNTERS} encounters open. Close one with {command('encounter end')}."
        )
    title = checked(title, "title") if title else ""
    story = checked(story, "story", MAX_STORY) if story else ""
    encounter = Encounter(play.new_id(), play.channel, play.actor, social, title=title, story=story)
    play.update(encounters=play.table.encounters | {play.channel: encounter})
    play.report(EncounterOpened(social))


def current(play: Play, encounter_id: int) -> Encounter:
    """Find the encounter that a button was drawn for."""
    encounter = play.table.encounters.get(play.channel)
    if encounter is None or encounter.id != encounter_id:
        raise RuleError(
            f"That encounter is over. {command('encounter show')} finds the open one, if there is any."
        )
    return encounter


def remove(play: Play, character: Ref | list[int]) -> None:
    """Take each in a list out of the encounter; they stay at the table."""
    play.require_gm("remove a combatant")
    leaving = targets.combatants(play, character, with_dead=True)
    for who in sorted(leaving, key=lambda c: action_economy.on_turn(play, c)):
        if action_economy.on_turn(play, who):
            focus.keep_dice(play, who.id)
        play.report(Left(who))
        drop(play, play.table.characters[who.id])


def drop(play: Play, character: Character) -> None:
    """Take a character out of the order. If it was acting, the next turn begins."""
    encounter = play.encounter
    leaving = encounter.combatants[character.id]
    gone = tuple(key for key in encounter.gone if key in play.table.characters)
    left = tuple(key for key in encounter.left if key in play.table.characters and key != character.id)
    effects.stop_clocks(play, character)
    play.update_encounter(
        combatants={
            key: replace(other, defending=None) if other.defending == character.id else other
            for key, other in encounter.combatants.items()
            if key != character.id
        },
        gone=(*gone, character.id) if leaving.acted and not leaving.missed else gone,
        left=(*left, character.id),
    )
    if encounter.turn and character.id in encounter.turn.members:
        if rest := [key for key in encounter.turn.members if key != character.id]:
            set_members(play, encounter.turn, rest)
        else:
            advance(play)


def set_members(play: Play, turn: Turn, members: Iterable[CharacterId]) -> None:
    """Say who shares the present turn. It is named after a member whom the table can see, if there is one."""
    first, *others = sorted(members, key=lambda key: play.table.characters[key].hidden)
    play.update_encounter(turn=replace(turn, character=first, others=tuple(others)))


def end(play: Play, winner: Ref | list[int] | None = None) -> None:
    """Close the encounter, and pay out its social stakes."""
    play.require_gm("end an encounter")
    focus.keep_dice(play, play.encounter.turn.character if play.encounter.turn else None)
    encounter = play.encounter
    if winner is not None and not encounter.social:
        raise RuleError("Only a social encounter has a winner. Leave the winner option out.")
    winners = list(encounter.winners)
    if winner is not None:
        winners += (who.id for who in targets.find(play, winner))
    play.report(EncounterEnded(encounter.played))
    for key in dict.fromkeys(winners):
        if who := play.table.characters.get(key):
            play.report(EncounterWon(harm.wound(play, who, Track.MIND, -1)))
    close(play)
    rests.offer(play)
    leftovers.offer(play, encounter)
    play.events.append(NextStepsOffered(ended=encounter.id))


def end_any(play: Play, winner: Ref | None = None, elsewhere: bool = False) -> None:
    """End this channel's encounter. If it has none, or for one `elsewhere`, ask which of the table's."""
    play.require_gm("end an encounter")
    others = [encounter for encounter in play.table.encounters.values() if encounter.channel != play.channel]
    if elsewhere and not others:
        raise RuleError("No encounter is open elsewhere at this table. Leave the elsewhere option out.")
    if not others or (play.channel in play.table.encounters and not elsewhere):
        end(play, winner)
        return
    opening = "" if elsewhere else "No encounter is open here. "
    if len(others) == 1:
        chosen = others[0]
        play.confirm(f"{opening}End the one in {_whereabouts(play.table, chosen)}?", "End it")
    else:
        numbered = list(enumerate(others, 1))
        listing = [f"{number}: {_whereabouts(play.table, each)}" for number, each in numbered]
        chosen = play.choose(
            "\n".join([f"{opening}Which of these do you want to end?", *listing]),
            {f"End {number}": each for number, each in numbered},
        )
    end(play.at(chosen.channel), winner)


def _whereabouts(table: Table, encounter: Encounter) -> str:
    """Name an encounter for a GM. Who is in it tells them which it is if they cannot see its channel."""
    names = [shorten(table.characters[key].name, 20) for key in encounter.combatants]
    return f"{channel_mention(encounter.channel)}, with {listed(names, most=3) or 'nobody yet'}"


def close(play: Play) -> None:
    """Clear an encounter away. For those who were in it, effects end and unused help lapses (D8, H7)."""
    surprise.close(play, settle=False)
    encounter = play.encounter
    tally.count_battle(play)
    session = tally.open_session(play)
    if session and (rounds := encounter.played - encounter.recapped):
        lengths = (*session.encounters, rounds)[-tally.MAX_ENCOUNTERS :]
        play.update(session=replace(session, encounters=lengths))
    for key in encounter.combatants:
        effects.stop_clocks(play, play.table.characters[key])
    others = {channel: other for channel, other in play.table.encounters.items() if other is not encounter}
    touched = _took_part(play.table, encounter)
    assists = tuple(assist for assist in play.table.assists if assist.helper not in touched)
    play.update(encounters=others, assists=assists)
    upkeep.end_encounter(play, [play.table.characters[key] for key in touched], began=encounter.round > 0)
    counts.refill(play, [play.table.characters[key] for key in touched], Refill.ENCOUNTER)


def _took_part(table: Table, encounter: Encounter) -> list[CharacterId]:
    """List whom an encounter's end touches: those in it, and their vehicles and those who left it.

    Of the last two, anyone who is now in another encounter waits for the end of that one.
    """
    vehicles = {table.characters[key].aboard for key in encounter.combatants}
    nearby = {*vehicles, *encounter.left} - table.in_encounters()
    return [key for key in table.characters if key in encounter.combatants or key in nearby]

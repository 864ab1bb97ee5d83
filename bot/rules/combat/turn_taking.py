"""Beginning round 1, and taking and ending turns."""

from bot.rules.checks import focus
from bot.rules.combat import queueing, surprise, upkeep
from bot.rules.engine import groups, lookup
from bot.rules.engine.play import Play
from bot.rules.health import turn_saves
from bot.rules.model.character import Character
from bot.rules.model.encounter import Turn
from bot.rules.model.facts.encounters import FirstRoundBegan, TurnEnded
from bot.rules.model.names import command
from bot.rules.model.values import RuleError
from bot.rules.turns import action_economy
from bot.rules.turns.initiative import advance


def acting(play: Play, turn_id: int, expected: lookup.Acting | None = None) -> Character:
    """Give the character that a press on a turn's button acts for, or refuse the press.

    That is whoever acts on a fired Delay, or else whoever has the turn. `expected` is whom the button was
    drawn for, which must be that character or a member of its group.
    """
    turn = require_turn(play, turn_id)
    fired = lookup.fired(play.table, play.encounter, play.viewer)
    members = [play.table.characters[key] for key in turn.members]
    character = next(filter(play.controls, fired), None) or next(filter(play.table.able, members), members[0])
    if not play.controls(character):
        way_out = "Wait for yours: the card will ping you."
        if scene_here(play):
            way_out = f"You can act now from your Kill Switch scene's card, or from {command('player')}."
        raise RuleError(f"It is {action_economy.whose_turn(play)}. {way_out}")
    if fired and character not in fired:
        raise RuleError(
            f"{fired[0].name} is taking a held action, so the buttons are theirs for now. "
            f"To go on meanwhile, use {command('attack')}, {command('check')} or {command('act')}."
        )
    meant = character if expected is None else play.table.characters.get(lookup.id_of(expected))
    if meant is None or meant not in groups.mates(play.table, play.encounter, character):
        raise RuleError(f"{character.name} is acting now. Use the turn card again.")
    return meant


def scene_here(play: Play) -> int | None:
    """Give the id of the caller's phrase, if its Kill Switch scene is open in this channel."""
    phrase = play.table.phrases.get(play.actor)
    return phrase.id if phrase and phrase.said_in == play.channel else None


def require_turn(play: Play, turn_id: int) -> Turn:
    """Give the current turn, and refuse a button that was drawn for an earlier one."""
    encounter = play.table.encounters.get(play.channel)
    if encounter is None:
        raise RuleError("That turn is over, and so is its encounter.")
    if encounter.turn is None or encounter.turn.id != turn_id:
        raise RuleError(f"That turn is over. Use the newest turn card, or {command('encounter show')}.")
    return encounter.turn


def begin(play: Play) -> None:
    """Start round 1."""
    play.require_gm("begin round 1")
    if play.encounter.round:
        raise RuleError(f"The encounter has already begun. {command('encounter next')} ends a turn.")
    if not any(
        turn_saves.has_turn(play.table, play.find(key), c) for key, c in play.encounter.combatants.items()
    ):
        raise RuleError(
            f"Nobody who can act has joined yet. Players tap Join, and you use {command('npc add')}."
        )
    surprise.close(play)
    play.report(FirstRoundBegan())
    advance(play)


def end_turn(play: Play, turn_id: int | None = None) -> None:
    """End the turn, as its player or a GM."""
    if turn_id is not None:
        require_turn(play, turn_id)
    action_economy.require_begun(play)
    turn = play.encounter.turn
    if turn is None:
        raise RuleError(
            f"Nobody here can act. Heal or add someone, or close it with {command('encounter end')}."
        )
    character = play.table.characters[turn.character]
    if not play.controls(character):
        whose = action_economy.whose_turn(play)
        raise RuleError(f"It is {whose}, so it is not yours to end. Wait, or ask the {play.ruleset.gm}.")
    focus.keep_dice(play, character.id)
    play.report(
        TurnEnded(None if character.hidden else character, groups.turn_name(play.table, play.encounter))
    )
    pass_turn(play)


def pass_turn(play: Play) -> None:
    """Count the turn as played, and begin the next."""
    play.count_round()
    queueing.make_due(play)
    upkeep.end_turn(play)
    advance(play)

"""What a character may still do this turn (E3, E4, E5, E7)."""

from bot.rules.engine import groups
from bot.rules.engine.play import Play
from bot.rules.health import turn_saves
from bot.rules.model.character import Character
from bot.rules.model.checks import Timing
from bot.rules.model.encounter import ActionKind
from bot.rules.model.names import command, fold
from bot.rules.model.values import RuleError


def in_round(play: Play) -> bool:
    """Tell whether an encounter here has reached round 1."""
    return play.channel in play.table.encounters and play.encounter.round > 0


def fighting(play: Play, character: Character) -> bool:
    """Tell whether what a character does here takes actions: it has turns in an encounter that has begun."""
    return character.takes_turns and in_round(play) and play.combatant_or_none(character.id) is not None


def on_turn(play: Play, character: Character) -> bool:
    """Tell whether it is this character's turn here."""
    return play.encounter.turn is not None and character.id in play.encounter.turn.members


def whose_turn(play: Play) -> str:
    """Say whose turn it is, in words that a player may read."""
    if play.encounter.turn is None:
        return "nobody's turn"
    name = groups.turn_name(play.table, play.encounter) or f"the {play.ruleset.gm}"
    return f"{name}'s turn"


def primary(play: Play, character: Character, action: ActionKind) -> None:
    """Spend the Primary Action."""
    play.require_whole(character)
    if _start_action(play, character):
        spent = play.combatant(character).primary
        play.rule(
            spent and on_turn(play, character),
            f"{character.name} has already acted this turn ({spent}).",
            "Do something quick, such as taking cover, or end the turn.",
        )
        play.update_combatant(character.id, primary=action)
    if not character.hidden:
        play.update_encounter(busy=True)


def secondary(
    play: Play, character: Character, kind: ActionKind, contradicts: ActionKind | None = None
) -> None:
    """Spend one kind of Secondary Action. A second Move takes the Primary Action."""
    combatant = play.combatant(character)
    if kind is ActionKind.MOVE and kind in combatant.secondary and on_turn(play, character):
        primary(play, character, kind)
    elif _start_action(play, character):
        taken = combatant.secondary if on_turn(play, character) else ()
        _refuse_repeat(play, character, kind in taken, kind)
        play.rule(
            contradicts in taken,
            f"{kind} cannot be used in the same round as {contradicts}.",
            "Choose another action.",
        )
        play.update_combatant(character.id, secondary=tuple(dict.fromkeys((*combatant.secondary, kind))))


def improvise(play: Play, character: Character, typed: str) -> None:
    """Spend a Secondary Action that the player made up. It does not use up any of the standard ones."""
    others = play.combatant(character).improvised
    if _start_action(play, character):
        repeated = fold(typed) in map(fold, others)
        _refuse_repeat(play, character, repeated and on_turn(play, character), f"“{typed}”")
        play.update_combatant(character.id, improvised=others if repeated else (*others, typed))


def _refuse_repeat(play: Play, character: Character, repeated: bool, name: str) -> None:
    play.rule(repeated, f"{character.name} has already used {name} this round.", "Choose another action.")


def plain_check(play: Play, character: Character | None) -> Timing | None:
    """Spend the Primary Action on a check, if the character has it to spend.

    A check is never refused for its timing. If it comes out of turn or after the action is spent, give the
    `Timing` that its card shows.
    """
    combatant = play.combatant_or_none(character.id) if character and in_round(play) else None
    if character is None or combatant is None:
        return None
    if not combatant.fired and not on_turn(play, character):
        return Timing.OUT_OF_TURN
    if not combatant.fired and combatant.primary:
        return Timing.SPENT
    primary(play, character, ActionKind.CHECK)
    return None


def require_begun(play: Play) -> None:
    """Stop anyone while the encounter is still open for joining."""
    if not play.encounter.round:
        raise RuleError(
            f"Round 1 has not begun. The {play.ruleset.gm} starts it with {command('encounter begin')}."
        )


def require_turn(play: Play, character: Character) -> None:
    """Stop a player whose character has neither the turn nor a fired Delay."""
    combatant = play.combatant(character)
    require_begun(play)
    if not combatant.fired and not on_turn(play, character):
        way_out = (
            f"To take the action that you held, first use {command('act trigger')}."
            if combatant.delay
            else "Wait for your turn."
        )
        play.rule(True, f"It is {whose_turn(play)}, not {character.name}'s.", way_out)


def require_recovered(play: Play, character: Character) -> None:
    """Stop a combatant who still owes a save, or who recovered from Stun this turn (H3, H5)."""
    combatant = play.combatant(character)
    name = character.name
    if owed := turn_saves.due(play.table, combatant):
        play.rule(
            True,
            f"{name} must roll a save first ({owed[0]}).",
            f"Tap it on the turn card, or use {command('act save')}.",
        )
    reeling = combatant.reeling and not play.table.doomed(character.id)
    play.rule(reeling, f"{name} has only just shaken off Stun.", "They act in the next round. End the turn.")


def _start_action(play: Play, character: Character) -> bool:
    """Refuse unless the character may act now. Tell whether the action counts against its turn.

    It does not if the character is acting on a fired Delay, which this uses up.
    """
    require_turn(play, character)
    require_recovered(play, character)
    play.count_round()
    fired = play.combatant(character).fired
    play.update_combatant(character.id, fired=False)
    return not fired

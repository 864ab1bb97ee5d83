"""Defend, cover and Dodge (E8 to E10)."""

from bot.rules.combat import defence
from bot.rules.engine import groups
from bot.rules.engine.lookup import Acting, Ref, WholeGroup, id_of
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.encounter import ActionKind, Encounter
from bot.rules.model.facts.actions import CoverTaken, Defended, Dodged, DodgedTooLate, Exposed
from bot.rules.model.names import command
from bot.rules.model.stats import Range
from bot.rules.model.table import Table
from bot.rules.model.values import CharacterId, ConfirmationNeededError, RuleError
from bot.rules.turns import action_economy, positions


class UnusedDefenceError(ConfirmationNeededError):
    """Defend would lapse before its opponent could attack."""

    def __init__(self, text: str, encounter: Encounter, who: CharacterId, foe: CharacterId) -> None:
        super().__init__(text)
        self.turn = encounter.turn.id if encounter.turn else 0
        self.who: Acting = who
        self.foe = foe


def spent_for_the_round(table: Table, encounter: Encounter, foe: Character) -> bool:
    """Tell whether a stance taken now would lapse before this foe could attack."""
    stance = encounter.combatants[foe.id]
    acting = encounter.turn is not None and foe.id in encounter.turn.members
    surprised = encounter.round == 1 and foe.side == encounter.surprised
    to_come = acting or stance.delay or stance.fired or not (stance.acted or surprised)
    return table.house.stances_until == "round_end" and not to_come


def defend(play: Play, against: Ref, character: Ref | None = None, anyway: bool = False) -> None:
    """Raise PD against one opponent's melee and unarmed attacks (E8). It leaves an earlier round's cover."""
    try:
        _defend(play, against, character, anyway)
    except UnusedDefenceError as asked:
        if groups.meant(play, character):
            asked.who = WholeGroup(id_of(asked.who))  # The answer is for the whole group too.
        raise


@groups.together
def _defend(play: Play, against: Ref, character: Ref | None, anyway: bool) -> None:
    who = play.own_able(character)
    foe = play.find(against)
    if foe.id == who.id:
        raise RuleError("Defend works against an opponent. Pick someone else.")
    play.combatant(foe)
    left_cover = play.combatant(who).cover is not None
    action_economy.secondary(play, who, ActionKind.DEFEND, contradicts=ActionKind.TAKE_COVER)
    unable = not (foe.takes_turns and play.table.able(foe))
    if not anyway and (unable or spent_for_the_round(play.table, play.encounter, foe)):
        why = "cannot attack" if unable else "has already acted, and Defend ends when this round ends"
        raise UnusedDefenceError(f"{foe.name} {why}. Defend anyway?", play.encounter, who.id, foe.id)
    play.update_combatant(who.id, defending=foe.id, cover=None)
    play.report(Defended(who, foe, left_cover))


@groups.together
def take_cover(play: Play, bonus: int | None = None, character: Ref | None = None) -> None:
    """Take cover until leaving it (E9). A GM may set its bonus, also for cover already taken."""
    if bonus is not None:
        play.require_gm("set a cover bonus")
    who = play.own_able(character)
    if bonus is None and play.combatant(who).cover is not None:
        raise RuleError(f"{who.name} is already in cover, which lasts until they leave it. Nothing is spent.")
    if play.combatant(who).cover is None:
        action_economy.secondary(play, who, ActionKind.TAKE_COVER, contradicts=ActionKind.DEFEND)
    amount = defence.COVER if bonus is None else bonus
    play.update_combatant(who.id, cover=amount, defending=None)
    play.report(CoverTaken(who, amount))


@groups.together
def expose(play: Play, character: Ref | None = None) -> None:
    """Lean out of cover for this round, which halves it."""
    who = play.own_able(character)
    if play.combatant(who).cover is None and not positions.working_vehicle(play.table, who):
        raise RuleError(f"{who.name} is not in cover. Take it with {command('act cover')}.")
    action_economy.require_turn(play, who)
    play.update_combatant(who.id, exposed=True)
    play.report(Exposed(who))


@groups.together
def dodge(play: Play, band: Range | str, character: Ref | None = None) -> None:
    """Add Athletics to PD against ranged attacks from one range (E10)."""
    who = play.own_able(character)
    action_economy.secondary(play, who, ActionKind.DODGE)
    play.update_combatant(who.id, dodging=Range(band))
    play.report(Dodged(who, Range(band)))
    table = play.table
    encounter = play.encounter
    others = (table.characters[key] for key in encounter.combatants)
    foes = [c for c in others if c.side != who.side and c.takes_turns and (play.is_gm or not c.hidden)]
    if foes and all(spent_for_the_round(table, encounter, foe) for foe in foes):
        play.report(DodgedTooLate())

"""Making a check, answering a card, and showing a private check to the table (D1 to D6)."""

from collections.abc import Sequence

from bot.rules.checks import choices, contests, focus, goals, lifecycle, modifiers, naming, saves, unseen
from bot.rules.engine import groups, lookup, tally
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.model.character import Character
from bot.rules.model.checks import (
    AbilityCheck,
    AreaAttack,
    Ask,
    Attack,
    Check,
    Contest,
    PlainCheck,
    Resistance,
    Save,
    Shared,
    Surprise,
    may_roll,
    visible,
    with_seats,
)
from bot.rules.model.facts.checks import CheckRevealed, GoalReached
from bot.rules.model.harm import Stake
from bot.rules.model.names import command, find, fold, listed
from bot.rules.model.rolls import Roller, Seat
from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import STATS
from bot.rules.model.values import NoCharacterError, RuleError, replace
from bot.rules.turns import action_economy


@groups.together
def check(
    play: Play,
    what: str,
    difficulty: int | None = None,
    bonus: int = 0,
    stress: bool | None = None,
    stat: str | None = None,
    mind: int | None = None,
    character: Ref | None = None,
    private: bool = False,
    using: str | None = None,
    reason: str | None = None,
    blind: bool = False,
    spoiler: bool = False,
) -> None:
    """Roll a skill or a stat: the move of `/check`.

    If a card in this channel is waiting for that roll, or the character owes a save of that stat, the roll
    answers it. Otherwise it makes a check of its own.
    """
    who = play.own_or_none(character)
    roller = who.roller if who else Roller.of_player(play.actor)
    stress = lifecycle.stress_for(play, stress)
    fiction = lifecycle.checked_reason(reason)
    private = private or blind
    if blind:
        unseen.require_watcher(play)
    if blind and mind:
        play.require_gm("spend Mind on a blind roll")
    stat = _stat(who, stat) if stat else None
    found = None
    if play.table.checks and not private:
        found = awaited(play, _might_answer(play, roller, character), what, difficulty, stress)
    if found:
        card, seat = found
        answering = play.table.characters.get(seat.who.character or 0)
        named = naming.own(using, answering)
        seat = _with_choice(play, card, prepared(seat, bonus, named), what)
        _require_stat_fits(answering, seat.what, stat)
        if isinstance(card, Contest):
            contests.roll(
                play,
                seat.who.character,
                card.id,
                bonus=bonus,
                stat=stat,
                mind=mind,
                using=named,
                reason=fiction,
                spoiler=spoiler,
            )
        else:
            _answer(play, card, replace(seat, stat=stat, reason=fiction, spoiler=spoiler), mind)
        return
    may_be_a_save = difficulty is None and not private and stress in (None, play.table.stressed(play.channel))
    if who and may_be_a_save and (stake := _owed_save(play, who, what)):
        saves.roll(play, who.id, stake, mind, bonus, naming.own(using, who), spoiler, fiction)
        return
    if who:
        play.require_able(who)
    seat = lifecycle.seat_for(
        play, roller, modifiers.skill_or_stat(play, who, what), bonus, stat, naming.own(using, who)
    )
    seat = replace(seat, reason=fiction, spoiler=spoiler)
    _require_stat_fits(who, seat.what, stat)
    lifecycle.confirm_difficulty(play, difficulty)
    private = private or (who is not None and who.hidden)
    timing = action_economy.plain_check(play, who)
    card = PlainCheck(
        seat.id,
        play.channel,
        play.actor,
        (seat,),
        difficulty=difficulty,
        stress=stress,
        private=private,
        timing=timing,
        blind=blind,
    )
    lifecycle.roll(play, card, seat, mind)
    if private:
        unseen.keep_for_gm(play, card.id, blind=blind)


def answer(
    play: Play, check_id: int, seat_id: int | None = None, bonus: int = 0, using: Sequence[str] = ()
) -> None:
    """Roll the caller's seat on a card. A GM may roll anyone's, and with one tap rolls every NPC's."""
    card, seat = due(play, check_id, seat_id)
    if isinstance(card, Ask) and seat_id is None and seat.who.player is None:
        for npc in (each for each in rollable(play, card) if each.who.player is None):
            current = play.table.checks.get(check_id)
            if current and not (isinstance(current, Ask) and current.reached):
                _answer(play, current, choices.best(play.table, current, prepared(npc, 0, ())), None)
        return
    _answer(play, card, choices.best(play.table, card, prepared(seat, bonus, using)), None)


def _with_choice(play: Play, card: Check, seat: Seat, what: str) -> Seat:
    """On a card that offers several skills, set the seat's to the one named, or else to its best."""
    offered = choices.offered(play.table, card, seat)
    if not offered:
        return seat
    who = play.table.characters.get(seat.who.character or 0)
    named = _readings(who, what)
    skill = next((own for name, own in offered.items() if named & {fold(name), fold(own)}), None)
    if skill is None:
        return choices.best(play.table, card, seat)
    if who and skill != seat.what:
        modifiers.require_trained(play, who, skill)
    return replace(seat, what=skill)


def _readings(who: Character | None, what: str) -> set[str]:
    """Return the typed text and the skill or stat that it abbreviates, both folded for comparison."""
    sheet = who.sheet if who else Sheet()
    return {fold(what), fold(sheet.skill_or_stat_or_none(what) or what)}


def prepared(seat: Seat, bonus: int, using: Sequence[str]) -> Seat:
    """Return a seat with the roller's bonus and named traits, and no stat or spoiler from an earlier roll."""
    using = naming.joined(seat.using, using)
    return replace(seat, bonus=seat.bonus + bonus, using=using, stat=None, spoiler=False)


def due(play: Play, check_id: int, seat_id: int | None = None) -> tuple[Check, Seat]:
    """Find the card and the seat that the caller's tap on Roll is for, or refuse."""
    card = lifecycle.open_check(play, check_id)
    seats = rollable(play, card, seat_id)
    if not seats and any(play.controls(seat.who) for seat in card.seats):
        raise RuleError("That roll has already been made. Each character rolls once; see the card.")
    if not seats:
        is_visitor = not play.is_gm and play.actor not in play.table.active
        refusal = NoCharacterError if is_visitor else RuleError
        raise refusal(
            f"This card is for {listed(s.who.name for s in card.seats)}. "
            f"Roll your own with {command('check')}."
        )
    return card, seats[0]


def _answer(play: Play, card: Check, seat: Seat, mind: int | None) -> None:
    if who := play.table.characters.get(seat.who.character or 0):
        play.rule(
            who.dead,
            f"{who.name} is dead.",
            f"The {play.ruleset.gm} can close this roll with {command('skip')}.",
        )
    lifecycle.roll(play, card, seat, mind)


def rollable(play: Play, card: Check, seat_id: int | None = None) -> list[Seat]:
    """List the waiting seats that the caller's tap is for: their own, or for a GM with none, anyone's."""
    waiting = [seat for seat in card.seats if may_roll(card, seat) and play.controls(seat.who)]
    waiting = [seat for seat in waiting if seat_id in (None, seat.id)]
    if isinstance(card, Ask) and card.goal:  # Someone's several characters take it in turns.
        waiting.sort(key=lambda seat: seat.earlier + seat.done if seat.who.player else 0)
    return [seat for seat in waiting if seat.who.player in (play.actor, None)] or waiting


def reveal(play: Play, card: Check) -> None:
    """Show the table a private roll, or a secret check's difficulty and verdicts."""
    if not (card.private or card.secret):
        raise RuleError(f"The table has already seen that. See {command('log')}.")
    if card.secret or card.caller != play.actor or not visible(card, play.viewer):
        play.require_gm("reveal this")
    play = play.at(card.channel)
    sides = [*(seat.who for seat in card.seats), *card.others]
    if any(side.character and play.table.characters[side.character].hidden for side in sides):
        raise RuleError(f"That roll involves a hidden NPC. Show the NPC first, with {command('npc reveal')}.")
    card = unseen.pay_mind_for(play, card)
    seats = tuple(
        replace(s, roll=replace(s.roll, attempt=replace(s.roll.attempt, blind=False))) if s.roll else s
        for s in card.seats
    )
    if card.private:  # Only now does the table begin to wait for paused dice.
        seats = tuple(replace(seat, since=play.now) for seat in seats)
    if card.secret and not card.stale:
        tally.count_secret(play, -sum(seat.roll is not None and seat.done for seat in seats))
    was_private = card.private
    card = with_seats(_made_public(card), seats)
    play.sealed = True
    play.report(CheckRevealed(_topic(card, seats[0])))
    for seat in seats:
        if seat.roll and seat.done:
            lifecycle.report(play, card, seat)
            if not card.stale:
                tally.count_roll(play, seat)
            if was_private and not card.stale:
                focus.count_for_recap(play, seat)
    if isinstance(card, Ask) and goals.met(play.table, card):
        card = goals.resolve(play.table, card)
        play.report(GoalReached(card.topic))
    lifecycle.keep(play, card)


def awaited(
    play: Play, rollers: list[Roller], what: str, difficulty: int | None, stress: bool | None
) -> tuple[Check, Seat] | None:
    """Find the newest card here that waits for this roll from one of `rollers`, tried in order.

    A `difficulty` or a `stress` that is given must match the card's.
    """
    cards = [
        card
        for card in reversed(play.table.checks.values())
        if isinstance(card, Shared) and not card.over and card.channel == play.channel
        if (not card.stale if difficulty is None else difficulty == card.difficulty and not card.secret)
        if stress in (None, modifiers.stressed(play.table, card))
    ]
    for roller in rollers:
        named = _readings(play.table.characters.get(roller.character or 0), what)
        for card in cards:
            for seat in (seat for seat in card.seats if seat.who.same(roller)):
                due = (
                    contests.can_roll(play.table, card, seat)
                    if isinstance(card, Contest)
                    else may_roll(card, seat)
                )
                offered = choices.offered(play.table, card, seat)
                called = (seat.what, _topic(card, seat), *offered, *offered.values())
                if due and not named.isdisjoint(map(fold, called)):
                    return card, seat
    return None


def _might_answer(play: Play, roller: Roller, named: Ref | None) -> list[Roller]:
    """List the rollers whose waiting roll a `/check` could answer.

    That is the one who is named or whose turn it is, or else any of the caller's characters.
    """
    combatant = play.combatant_or_none(roller.character)
    turn = play.encounter.turn if combatant else None
    acting = combatant and (combatant.fired or (turn and combatant.character in turn.members))
    if named is not None or acting:
        return [roller]
    return [roller, *(c.roller for c in lookup.owned(play.table, play.actor)), Roller.of_player(play.actor)]


def _owed_save(play: Play, who: Character, what: str) -> Stake | None:
    due = saves.owed(play, who)
    named = who.sheet.skill_or_stat_or_none(what) if due else None
    return next((stake for stake in due if saves.stat_for(play.table, who, stake) == named), None)


def _stat(who: Character | None, text: str) -> str:
    names = {name: short for short, full in STATS.items() for name in (short, full)}
    return find(text, names | {own: own for own in (who.sheet.stats if who else ())}, "stat")


def _require_stat_fits(who: Character | None, what: str, stat: str | None) -> None:
    if stat is None:
        return
    if who is None:
        raise RuleError(f"You have no sheet here to take {stat} from. Give it as the bonus instead.")
    if who.sheet.is_stat(what) and what != stat:
        raise RuleError(f"{what} is a stat, and the stat option is only for a skill. Leave it out.")


def _made_public(card: Check) -> Check:
    match card:
        case PlainCheck():
            return replace(card, private=False, blind=False)
        case Attack() | AbilityCheck() | AreaAttack() | Resistance() | Save():
            return replace(card, private=False)
        case Ask():
            return replace(card, secret=False)
        case Surprise():
            return replace(card, private=False, secret=False)
    return card


def _topic(card: Check, seat: Seat) -> str:
    return card.topic if isinstance(card, Ask) else seat.what

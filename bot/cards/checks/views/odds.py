"""The exact chances of a check, worked out as it would be rolled now."""

from bot.cards.common.sentences import full_name
from bot.rules import checks
from bot.rules.checks import lifecycle, modifiers, naming
from bot.rules.engine import lookup
from bot.rules.engine.lookup import Ref
from bot.rules.engine.play import Play
from bot.rules.model.checks import Ask, PlainCheck
from bot.rules.model.rolls import Roller, Seat
from bot.rules.model.values import RuleError, Value, replace
from bot.rules.rulesets.protocol import Odds

PARTY_COLUMNS = slice(1, 9, 2)
"""The difficulties of a chart that fit beside each other on a phone."""


class OddsRow(Value, frozen=True):
    """One roller's chances at each difficulty asked for."""

    name: str
    rating: str
    helpers: tuple[str, ...]
    odds: dict[int, Odds]
    counted: tuple[str, ...] = ()  # The traits and effects that bear on it.


class OddsView(Value, frozen=True):
    """The chances of one roller, or of the whole party."""

    what: str
    stressed: bool
    caveat: str
    rows: tuple[OddsRow, ...]


def view(
    play: Play,
    what: str,
    difficulty: int | None,
    bonus: int,
    stress: bool | None,
    character: Ref | None,
    using: str | None = None,
) -> OddsView:
    """Give the caller's odds; a GM who names nobody gets the party's. No difficulty means the whole range."""
    table = play.table
    ruleset = play.ruleset
    party = lookup.party(table, play.channel)
    if play.is_gm and character is None and party:
        name = modifiers.shared_name(table, play.viewer, party, what)
        sheets = modifiers.readable(table, play.viewer, party)
        seats = [
            Seat(0, c.roller, modifiers.own_name(c.sheet, name, sheets), bonus)
            for c in party[: checks.MAX_ASKED]
        ]
    else:
        who = play.own_or_none(None) if character is None else play.find(character)
        if who and who.npc and not play.is_gm:
            raise RuleError(
                f"{who.name}'s numbers are the {ruleset.gm}'s. Ask for the odds of a player's character."
            )
        name = modifiers.skill_or_stat(play, who, what)
        seats = [Seat(0, who.roller if who else Roller.of_player(play.actor), name, bonus)]
    stress = stress if stress is False else lifecycle.stress_for(play, stress)
    lifecycle.confirm_difficulty(play, difficulty)
    chart = ruleset.chart[PARTY_COLUMNS] if len(seats) > 1 else ruleset.chart
    levels = chart if difficulty is None else [difficulty]
    rows = []
    stressed = True
    named = naming.named(using, [table.characters.get(seat.who.character or 0) for seat in seats])
    for plain in seats:
        sample, asked = _as_asked(play, plain, difficulty, stress)
        seat = replace(plain, using=naming.joined(asked, named.get(plain.who.character or 0, ())))
        stressed = stressed and modifiers.stressed(table, sample)
        helpers = modifiers.helper_seats(table, sample, seat)
        sheet = table.characters.get(seat.who.character or 0)
        can_focus = seat.who.player is not None and not (sheet and sheet.kind == "machine")
        odds = {}
        for level in levels:
            card = replace(sample, difficulty=level)
            own, *aid = (modifiers.attempt(table, card, each) for each in (seat, *helpers))
            chances = ruleset.odds(own, aid)
            odds[level] = chances if can_focus else replace(chances, with_focus=None)
        attempt = modifiers.attempt(table, sample, seat)
        changes = (*attempt.terms, *attempt.relief, *(attempt.shifts if ruleset.shifts_difficulty else ()))
        labels = {source.label for source in sheet.sources(seat.using)} if sheet else set()
        counted = tuple(dict.fromkeys(term.label for term in changes if term.label in labels))
        names = tuple(helper.who.name for helper in helpers)
        rows.append(OddsRow(seat.who.name, ruleset.rating(attempt.terms), names, odds, counted))
    return OddsView(full_name(name), stressed, ruleset.odds_caveat, tuple(rows))


def _as_asked(
    play: Play, seat: Seat, difficulty: int | None, stress: bool | None
) -> tuple[Ask | PlainCheck, tuple[str, ...]]:
    """Give the check to work the odds out for, and the traits that it names.

    If the GM has asked for this roll, that is the open ask, so that its help, stress and traits count.
    """
    card, asked = checks.awaited(play, [seat.who], seat.what, None, None) or (None, seat)
    if isinstance(card, Ask) and (card.secret or difficulty in (None, card.difficulty)):
        return replace(card, stress=card.stress if stress is None else stress, needs=1), asked.using
    return PlainCheck(0, play.channel, play.actor, (), stress=stress), ()

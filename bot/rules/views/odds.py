"""The exact chances of a check, worked out as it would be rolled now."""

from msgspec.structs import replace

from bot.rules import attempts, cast, checks, rolling
from bot.rules.base import RuleError, Value
from bot.rules.cast import Ref
from bot.rules.play import Play
from bot.rules.rolls import Check, Roller, Seat
from bot.rules.rulesets.protocol import Odds


class OddsRow(Value, frozen=True):
    """One roller's chances at each difficulty asked for."""

    name: str
    rating: str
    helpers: tuple[str, ...]
    odds: dict[int, Odds]


class OddsView(Value, frozen=True):
    """The chances of one roller, or of the whole party."""

    what: str
    difficulty: str
    stressed: bool
    caveat: str
    rows: tuple[OddsRow, ...]


def view(
    play: Play, what: str, difficulty: int | None, bonus: int, stress: bool | None, character: Ref | None
) -> OddsView:
    """Give the caller's odds; a GM who names nobody gets the party's. No difficulty means the whole range."""
    table, ruleset = play.table, play.ruleset
    party = cast.party(table, play.channel)
    if play.is_gm and character is None and party:
        name = attempts.shared_name(table, play.viewer, party, what)
        sheets = attempts.readable(table, play.viewer, party)
        seats = [
            Seat(0, c.roller, attempts.own_name(c.sheet, name, sheets), bonus)
            for c in party[: checks.MAX_ASKED]
        ]
    else:
        who = play.own_or_none(None) if character is None else play.find(character)
        if who and who.npc and not play.is_gm:
            raise RuleError(
                f"{who.name}'s numbers are the {ruleset.gm}'s. Ask for the odds of a player's character."
            )
        name = attempts.trait(play, who, what)
        seats = [Seat(0, who.roller if who else Roller.of_player(play.actor), name, bonus)]
    stress = stress if stress is False else rolling.stress_for(play, stress)
    levels = ruleset.chart if difficulty is None else [difficulty]
    rows, stressed = [], False
    for seat in seats:
        sample = _as_asked(play, seat, difficulty, stress)
        stressed = stressed or attempts.stressed(table, sample)
        helpers = attempts.helper_seats(table, sample, seat)
        sheet = table.characters.get(seat.who.character or 0)
        can_focus = seat.who.player is not None and not (sheet and sheet.kind == "machine")
        odds = {}
        for level in levels:
            card = replace(sample, difficulty=level)
            own, *aid = (attempts.attempt(table, card, each) for each in (seat, *helpers))
            odds[level] = (
                ruleset.odds(own, aid) if can_focus else replace(ruleset.odds(own, aid), with_focus=None)
            )
        rating = ruleset.rating(attempts.attempt(table, sample, seat).terms)
        rows.append(OddsRow(seat.who.name, rating, tuple(helper.who.name for helper in helpers), odds))
    return OddsView(name, ruleset.difficulty, stressed, ruleset.odds_caveat, tuple(rows))


def _as_asked(play: Play, seat: Seat, difficulty: int | None, stress: bool | None) -> Check:
    """Give the ask that waits for this roll, whose help and stress then count, or else a plain check."""
    card, _ = checks.awaited(play, [seat.who], seat.what, None, None) or (None, None)
    if card and card.purpose == "ask" and (card.secret or difficulty in (None, card.difficulty)):
        return replace(card, stress=card.stress if stress is None else stress)
    return Check(0, "check", play.channel, play.actor, (), stress=stress)

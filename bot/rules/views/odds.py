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
    party = [c for player in table.active if (c := cast.active(table, player)) and not c.dead]
    if play.is_gm and character is None and party:
        name = attempts.shared_name((c.sheet for c in party), what)
        seats = [
            Seat(0, c.roller, attempts.own_name(c.sheet, name), bonus) for c in party[: checks.MAX_ASKED]
        ]
    else:
        who = play.own_or_none(None) if character is None else play.find(character)
        if who and who.npc and not play.is_gm:
            raise RuleError(
                f"{who.name}'s numbers are the {ruleset.gm}'s. Ask for the odds of a player's character."
            )
        name = checks.trait(play, who, what)
        seats = [Seat(0, who.roller if who else Roller.of_player(play.actor), name, bonus)]
    stress = stress if stress is False else rolling.stress_for(play, stress)
    levels = ruleset.chart if difficulty is None else [difficulty]
    cards = {level: Check(0, "check", play.channel, play.actor, (), level, stress) for level in levels}
    sample, rows = cards[levels[0]], []
    for seat in seats:
        helpers = attempts.helper_seats(table, sample, seat)
        sheet = table.characters.get(seat.who.character or 0)
        can_focus = seat.who.player is not None and not (sheet and sheet.kind == "machine")
        odds = {}
        for level, card in cards.items():
            own, *aid = (attempts.attempt(table, card, each) for each in (seat, *helpers))
            odds[level] = (
                ruleset.odds(own, aid) if can_focus else replace(ruleset.odds(own, aid), with_focus=None)
            )
        rating = ruleset.rating(attempts.attempt(table, sample, seat).terms)
        rows.append(OddsRow(seat.who.name, rating, tuple(helper.who.name for helper in helpers), odds))
    return OddsView(
        name, ruleset.difficulty, attempts.stressed(table, sample), ruleset.odds_caveat, tuple(rows)
    )

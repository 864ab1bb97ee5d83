"""What someone sees while choosing or building a character."""

from bot.cards.common.option import Option
from bot.rules.campaign import archetypes, budget, casts, characters, readymade
from bot.rules.engine import lookup
from bot.rules.engine.play import Play
from bot.rules.model.draft import Draft
from bot.rules.model.names import fold
from bot.rules.model.sheet import Sheet, Weapon
from bot.rules.model.stats import SKILLS
from bot.rules.model.values import Value


class DraftView(Value, frozen=True):
    """A draft, with what follows from it at its table."""

    draft: Draft
    left: budget.Left
    warnings: list[str]
    ratings: dict[str, str]  # What each skill would roll.
    weapons: list[Option]  # Each with its skill, and what it would roll.


def view(play: Play) -> DraftView:
    draft = play.table.drafts[play.actor]
    sheet = draft.sheet
    weapons = [readymade.sized(weapon, play.ruleset) for weapon in archetypes.WEAPONS.values()]
    return DraftView(
        draft,
        budget.left(play, sheet),
        budget.warnings(play, sheet),
        {name: _rating(play, sheet, name) for name in (*SKILLS, *sheet.skills)},
        [Option(w.name, f"{w.skill} {_rating(play, sheet, w.skill, w)}") for w in weapons],
    )


def _rating(play: Play, sheet: Sheet, skill: str, weapon: Weapon | None = None) -> str:
    if play.ruleset.untrained(sheet, skill):
        return "nothing without a rank"
    return play.ruleset.rating(play.ruleset.rate(sheet, skill, None, weapon, None))


def ready(play: Play) -> list[Option]:
    """List the ready-made characters that the caller can take, marking those already in play."""
    characters.require_unseated(play)
    return _options(play, readymade.on_offer(play))


def pregens(play: Play) -> list[Option]:
    """List the table's pregens, marking those already in play. Only a GM may."""
    casts.pregens(play)
    return _options(play, readymade.pregens(play))


def _options(play: Play, offers: list[readymade.Offer]) -> list[Option]:
    taken = lookup.taken_names(play.table, hidden=False)
    return [
        Option(offer.name, offer.line, mark="taken" if fold(offer.name) in taken else "") for offer in offers
    ]

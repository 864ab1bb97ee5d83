"""Keeping a sheet that was not read whole until its author saves it, mends it or leaves it."""

from bot.rules.engine.play import Play
from bot.rules.model.review import Review
from bot.rules.model.values import RuleError, replace

REVIEW_SECONDS = 24 * 3600


def hold(play: Play, review: Review) -> int:
    """Keep a sheet for a day, and give the id that its card's buttons carry."""
    key = play.new_id()
    play.update(reviews=play.table.reviews | {key: replace(review, until=play.now + REVIEW_SECONDS)})
    return key


def waiting(play: Play, key: int) -> Review:
    """Give one of the caller's own sheets, if it still waits."""
    review = play.table.reviews.get(key)
    if review is None or review.author != play.actor or review.until <= play.now:
        raise RuleError(
            "That sheet is no longer waiting: it was saved, changed or left, or it waited too long. "
            "This changed nothing. If you still want it, paste or upload it again."
        )
    return review


def close(play: Play, key: int) -> None:
    """Stop keeping a sheet. The move that saves it does this too, so a second press is refused."""
    waiting(play, key)
    play.update(reviews={each: review for each, review in play.table.reviews.items() if each != key})

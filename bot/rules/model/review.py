"""A sheet that was not read whole, and waits for its author."""

from bot.rules.model.sheet import Profile
from bot.rules.model.values import UserId, Value


class Review(Value, frozen=True):
    """What was read of a sheet, and what its author has yet to settle."""

    author: UserId
    form: str  # The id of the form that saves it, which says where it goes and with which options.
    profile: Profile
    unread: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # The derived numbers that a spreadsheet may have saved without their sign.
    typed: str = ""  # Empty for a file, and for a text that no form can hold.
    until: float = 0


def without_author(reviews: dict[int, Review], user: UserId) -> dict[int, Review]:
    return {key: review for key, review in reviews.items() if review.author != user}

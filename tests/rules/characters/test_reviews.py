"""The sheets that wait for their authors."""

import pytest

from bot.rules.campaign import bounds, erasure, reviews
from bot.rules.model.review import Review
from bot.rules.model.sheet import Profile, Sheet
from bot.rules.model.values import RuleError, replace
from tests.rules.game import GM, Game, T


def hold(g, user, length=10):
    g.do(user, reviews.hold, Review(user, "new_sheet::Otto", Profile(Sheet()), typed="x" * length))
    return max(g.table.reviews)


def test_a_flood_evicts_only_its_own_and_the_newest_stays():
    g = Game()
    gms = hold(g, GM, bounds.MAX_REVIEW_BYTES)
    visitors = hold(g, 9001)
    flood = [hold(g, 9002, bounds.MAX_REVIEW_BYTES // 3) for _ in range(5)]
    assert list(g.table.reviews) == [gms, visitors, *flood[-2:]]


def test_a_sheet_is_dropped_after_its_time_and_with_its_author():
    g = Game()
    key = hold(g, T)
    assert erasure.forget(g.play(T)).reviews == {}
    g.table = replace(g.table, reviews={key: replace(g.table.reviews[key], until=g.play(T).now)})
    with pytest.raises(RuleError, match="no longer waiting"):
        reviews.waiting(g.play(T), key)
    newer = hold(g, GM)
    assert list(g.table.reviews) == [newer]

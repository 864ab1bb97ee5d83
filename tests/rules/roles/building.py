from bot.formats.sheets import read_text
from bot.rules.campaign import building, readymade, reviews
from bot.rules.model.review import Review
from bot.rules.model.traits import TraitKind
from tests.rules.game import Game, V
from tests.rules.roles import ANYONE, only, row

OWN_DRAFT = only("owner", rest="^That draft is finished, or no longer kept")
OWN_REVIEW = only("owner", rest="^That sheet is no longer waiting")
REVIEW = Review(V, "new_sheet::Juno", read_text("STR 2"))


def drafting():
    g = Game().do(V, building.begin, "Juno")
    return g.do(V, building.lean, key(g), "Scout")


def key(g):
    return g.table.drafts[V].id


def reviewing():
    return Game().do(V, reviews.hold, REVIEW)


ROWS = [
    row(reviewing, ANYONE, reviews.hold, REVIEW),
    row(reviewing, OWN_REVIEW, reviews.waiting, lambda g: max(g.table.reviews)),
    row(reviewing, OWN_REVIEW, reviews.close, lambda g: max(g.table.reviews)),
    row(drafting, ANYONE, readymade.on_offer),
    row(drafting, ANYONE, readymade.named, "Sable"),
    row(drafting, ANYONE, building.begin),
    row(drafting, ANYONE, building.is_named, lambda g: g.table.drafts[V]),
    row(drafting, ANYONE, building.finish_typed, key, read_text("Name: Tam, STR 2")),
    row(drafting, OWN_DRAFT, building.current, key),
    row(drafting, OWN_DRAFT, building.lean, key, "Talker"),
    row(drafting, OWN_DRAFT, building.set_stat, key, "STR", 4),
    row(drafting, OWN_DRAFT, building.set_rank, key, "Art", 4),
    row(drafting, OWN_DRAFT, building.specialise, key, "Art", "Murals"),
    row(drafting, OWN_DRAFT, building.arm, key, "Machete"),
    row(drafting, OWN_DRAFT, building.set_level, key, TraitKind.GIFT, "Owl Eyes", 1),
    row(drafting, OWN_DRAFT, building.choose_talent, key, "Art"),
    row(drafting, OWN_DRAFT, building.finish, key),
]

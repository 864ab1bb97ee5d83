"""Random actions by anyone, between scenarios that reach every kind of control."""

import pytest

from bot.cards.common.actions import Action
from tests.scenes.random_play import cast, random_actions
from tests.scenes.random_play.game import Game
from tests.scenes.random_play.scenarios import SCENARIOS

LACKS = {
    "d100": {
        Action.SETTLE,
        Action.DICE,
        Action.BY_HAND,
        Action.MOVED,
        Action.OFFERS,
        Action.PAUSES,
        Action.PUBLISHED,
    },
    "d12": {Action.FOCUS},
}
# Rescue needs a damaged database, and only messages of earlier releases have Let go.
# Read and More parts need longer sheets than these games make.
# A review goes on to FILE_SHEET by itself, with no press.
NEVER_OFFERED = {
    Action.RESCUE,
    Action.LET_GO,
    Action.PARTS,
    Action.READ,
    Action.READ_SAVED,
    Action.FILE_SHEET,
}
# These pages have scenes of their own. Here they are only wandered through, so any button may be missed.
PAGE_COGS = ("bot.cogs.panels", "bot.cogs.story", "bot.cogs.characters.portraits")


def on_pages(router):
    routes = (*router.routes.items(), *router.submissions.items())
    handled = {action for action, route in routes if route.handler.__module__.startswith(PAGE_COGS)}
    return (handled | {Action.REFILL}) - {Action.LOG, Action.DOWNLOAD}


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(20 if metafunc.config.getoption("--long") else 1))


@pytest.mark.parametrize("ruleset", ["d100", "d12"])
@pytest.mark.slow
async def test_random_play(empty, ruleset, seed, request, caplog):
    empty.ruleset = ruleset
    g = Game(empty, f"{ruleset} {seed}", caplog)
    g.places += [await empty.thread(name) for name in ("docks", "roof")]
    g.places += [g.linked, await empty.thread("cellar", g.linked)]
    between = 60 if request.config.getoption("--long") else 12
    try:
        await cast.set_up(g)
        for scenario in g.pick.sample(SCENARIOS, len(SCENARIOS)):
            for _ in range(between):
                await random_actions.take_one(g)
            await scenario(g, g.pick.choice(g.places))
    except Exception as error:
        error.add_note(g.story())
        raise
    pages = on_pages(g.router)
    assert g.pressed & pages
    handled = {*g.router.routes, Action.ANSWER}
    assert g.pressed - pages == handled - pages - LACKS[ruleset] - NEVER_OFFERED

import pytest

from tests.rules.game import Game


@pytest.fixture
def g():
    return Game()


@pytest.fixture
def d12():
    return Game("d12")


@pytest.fixture
def f(g):
    return g.fight()

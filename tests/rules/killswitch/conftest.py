import pytest

from tests.rules import situations


@pytest.fixture
def armed():
    return situations.armed()

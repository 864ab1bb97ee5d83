import tomllib
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from bot.rules.model.values import RuleError

CASES = Path(__file__).parent.parent / "cases"


def cases(name):
    return tomllib.loads((CASES / f"{name}.toml").read_text(encoding="utf-8"))


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def refusal(function, *arguments):
    with pytest.raises(RuleError) as caught:
        function(*arguments)
    assert len(str(caught.value)) < 350
    return str(caught.value)


class Loaded:
    """Dice that show the given faces, and remember the sizes asked for."""

    def __init__(self, *faces):
        self.faces = list(faces)
        self.sides = []

    def randint(self, low, high):
        assert low == 1
        self.sides.append(high)
        return self.faces.pop(0)

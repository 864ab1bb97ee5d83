"""The Python names that the manual calls public. Each must go on importing from its released path."""

import importlib
from pathlib import Path

import pytest

NAMES = Path(__file__).with_name("public_names.txt").read_text(encoding="utf-8").split()


@pytest.mark.parametrize("path", NAMES)
def test_a_public_name_imports_from_its_released_path(path):
    module, _, name = path.rpartition(".")
    assert hasattr(importlib.import_module(module), name)

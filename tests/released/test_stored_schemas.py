"""A stored format does not change unless its number rises. Otherwise a release calls newer data damaged."""

import difflib
import enum
from typing import Literal

import msgspec
import pytest

from tests.released import stored_schemas
from tests.released.stored_schemas import COMMAND, Format, describe


def complaint(stored):
    """Say how a format differs from its pinned file, and what to do. Give None if it does not."""
    if stored.released_file.exists():
        file = stored.released_file
        advice = f"It is released, so raise its number: {stored.how_to_raise}. Then run `{COMMAND}`."
    elif stored.unreleased_file.exists():
        file = stored.unreleased_file
        advice = f"It is not yet released. If you meant the change, pin it again: run `{COMMAND}`."
    else:
        return f"The format {stored.name} is not pinned. Run `{COMMAND}`."
    pinned = file.read_text(encoding="utf-8").splitlines()
    changes = list(difflib.unified_diff(pinned, stored.lines, file.name, "the code", n=0, lineterm=""))
    return "\n".join([f"The format {stored.name} has changed. {advice}", *changes]) if changes else None


@pytest.mark.parametrize("stored", stored_schemas.current(), ids=lambda stored: stored.name)
def test_a_stored_format_is_as_it_was_pinned(stored):
    if problem := complaint(stored):
        pytest.fail(problem, pytrace=False)


def test_pinning_again_mends_a_format_only_until_it_is_released(tmp_path, monkeypatch):
    stored = Format("document-9", ["first"], "add a step")
    monkeypatch.setattr(stored_schemas, "FOLDER", tmp_path)
    monkeypatch.setattr(stored_schemas, "current", lambda: [stored])
    assert "not pinned" in complaint(stored)
    stored_schemas.pin()
    stored.lines.append("second")
    assert "pin it again" in complaint(stored)
    stored_schemas.pin()
    assert complaint(stored) is None
    stored_schemas.mark_released()
    stored.lines.append("third")
    stored_schemas.pin()
    assert "raise its number: add a step" in complaint(stored)


def described(fields, name="Inner", **options):
    inner = msgspec.defstruct(name, fields, **options)
    return describe({"root": msgspec.defstruct("Outer", [("items", dict[int, list[inner | None]])])})


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([("a", int)], [("a", int), ("b", int, 0)]),
        ([("a", int)], [("b", int)]),
        ([("a", int)], [("a", float)]),
        ([("a", int, 0)], [("a", int, 1)]),
        ([("a", Literal["x"])], [("a", Literal["x", "y"])]),
        ([("a", enum.StrEnum("Kind", "X"))], [("a", enum.StrEnum("Kind", "X Y"))]),
    ],
    ids=["added field", "renamed field", "type", "default", "literal", "enum"],
)
def test_a_changed_field_changes_the_description(before, after):
    assert described(before) != described(after)


def test_the_order_of_fields_counts_only_in_an_array():
    fields = [("a", int), ("b", int)]
    assert described(fields) == described(fields[::-1])
    assert described(fields, array_like=True) != described(fields[::-1], array_like=True)


def test_the_name_of_a_class_counts_only_as_a_tag():
    fields = [("a", int)]
    assert described(fields, "Old") == described(fields, "New", module="moved", namespace={"__doc__": "New."})
    assert described(fields, "Old", tag=True) != described(fields, "New", tag=True)

"""Describes each stored format as lines of text, which the files in `stored_schemas/` pin.

A description holds what decides whether saved data can be read: names, types, tags, enum values, defaults,
limits and the order of arrays. It holds no Python name, so a class may be renamed, moved or documented anew.

`python -m tests.released.stored_schemas` pins each format that is not yet released.
"""

from pathlib import Path
from typing import NamedTuple

import msgspec
import sqlalchemy as sa
from msgspec import inspect
from sqlalchemy.dialects import postgresql, sqlite

from bot.cards.common import outbox
from bot.formats import export, stored, story_file
from bot.rules.model.log import Entry
from bot.rules.model.memorial import Memorial
from bot.rules.model.story import COLLECTIONS
from bot.rules.model.table import Table
from bot.store import documents, posts, schema

FOLDER = Path(__file__).with_name("stored_schemas")
COMMAND = "python -m tests.released.stored_schemas"

_LIMITS = ("gt", "ge", "lt", "le", "multiple_of", "min_length", "max_length", "pattern", "tz")


class Format(NamedTuple):
    name: str  # With its number, such as "document-3".
    lines: list[str]
    how_to_raise: str

    @property
    def released_file(self):
        return FOLDER / f"{self.name}.txt"

    @property
    def unreleased_file(self):
        return FOLDER / f"{self.name}.unreleased.txt"


def current():
    in_rows = {
        "table": Table,
        "entry": Entry,
        "outbox": outbox.Item,
        "post": posts.Post,
        "trail": posts.Trail,
        **COLLECTIONS,
    }
    in_files = {"file": export._Document, "character": stored.StoredCharacter, "sheet": stored.StoredSheet}
    in_files |= {"story": story_file.Section, "memorial": Memorial, **COLLECTIONS}
    del in_files["spoken"]
    return [
        Format(
            f"document-{documents.current_format()}",
            [f"stored as parts: {', '.join(sorted(documents.PART_FIELDS))}", *describe(in_rows)],
            "add a step to UPGRADES in bot/store/documents.py",
        ),
        Format(f"table-file-{export.VERSION}", describe(in_files), "raise VERSION in bot/formats/export.py"),
        Format(
            f"sql-{schema.REVISION}",
            list(describe_sql(schema.metadata)),
            "add a revision to migrations/versions, and raise REVISION in bot/store/schema.py",
        ),
    ]


def describe(roots):
    """Give a line for each value that can be reached from some named types, with the path to it."""
    seen = {}
    return [line for name, root in roots.items() for line in _lines(name, inspect.type_info(root), seen)]


def _lines(path, kind, seen, default=""):
    """Describe one type and all that it holds. `seen` has the path at which each struct was described."""
    kind = _bare(kind)
    if isinstance(kind, inspect.StructType) and kind.cls in seen:
        yield f"{path}: same as {seen[kind.cls]}{default}"
        return
    yield f"{path}: {_summary(kind)}{default}"
    if isinstance(kind, inspect.StructType):
        seen[kind.cls] = path
    for step, inner, inner_default in _children(kind):
        yield from _lines(path + step, inner, seen, inner_default)


def _bare(kind):
    return kind.type if isinstance(kind, inspect.Metadata) else kind


def _summary(kind):
    name = type(kind).__name__.removesuffix("Type").lower()
    match kind:
        case inspect.StructType():
            words = ["array" if kind.array_like else "object"]
            if kind.tag is not None:
                words.append(f"{kind.tag_field}={kind.tag}")
            if kind.forbid_unknown_fields:
                words.append("closed")
            return " ".join(words)
        case inspect.EnumType():
            return _one_of(member.value for member in kind.cls)
        case inspect.LiteralType():
            return _one_of(kind.values)
        case inspect.ListType() | inspect.VarTupleType():
            name = "list"
        case inspect.CustomType():
            raise TypeError(f"msgspec does not say how {kind.cls} is stored")
    limits = (f"{key}={getattr(kind, key)}" for key in _LIMITS if getattr(kind, key, None) is not None)
    return " ".join([name, *limits])


def _one_of(values):
    return f"one of {', '.join(sorted(map(_json, values)))}"


def _children(kind):
    """List what a type holds, each as a step of a path, a type and a default."""
    if isinstance(kind, inspect.UnionType):
        members = sorted(map(_bare, kind.types), key=_member_name)
        return [(f"<{_member_name(member)}>", member, "") for member in members]
    if isinstance(kind, inspect.DictType):
        return [("{key}", kind.key_type, ""), ("{}", kind.value_type, "")]
    if isinstance(kind, inspect.TupleType):
        return [(f"[{place}]", item, "") for place, item in enumerate(kind.item_types)]
    if isinstance(kind, inspect.CollectionType):
        return [("[]", kind.item_type, "")]
    fields = getattr(kind, "fields", ())
    if isinstance(kind, inspect.NamedTupleType) or getattr(kind, "array_like", False):
        # The name is not stored, but without it nothing would show that two numbers have changed places.
        return [
            (f"[{at} {field.encode_name}]", field.type, _default(field)) for at, field in enumerate(fields)
        ]
    by_name = sorted(fields, key=lambda field: field.encode_name)
    return [(f".{field.encode_name}", field.type, _default(field)) for field in by_name]


def _member_name(kind):
    """Name a member of a union by what tells it from the others in JSON."""
    if isinstance(kind, inspect.EnumType | inspect.LiteralType):
        return "choice"
    return str(getattr(kind, "tag", None) or _summary(kind).split(" ")[0])


def _default(field):
    if field.required:
        return ""
    if field.default_factory is not msgspec.NODEFAULT:
        return f" = {_json(field.default_factory())}"
    return " = absent" if field.default is msgspec.NODEFAULT else f" = {_json(field.default)}"


def _json(value):
    return msgspec.json.encode(value, order="sorted").decode()


def describe_sql(metadata: sa.MetaData):
    """Give a line for each table, column and index, with a column's type in SQLite and in PostgreSQL."""
    for name, table in sorted(metadata.tables.items()):
        yield f"{name}: key ({', '.join(table.primary_key.columns.keys())}){_options(table)}"
        for column in table.columns:
            types = " or ".join(column.type.compile(each.dialect()) for each in (sqlite, postgresql))
            null = "" if column.nullable else " not null"
            default = "" if column.server_default is None else f" = {column.server_default.arg}"
            yield f"{name}.{column.name}: {types}{null}{default}"
        for index in sorted(table.indexes, key=lambda index: index.name):
            kind = "unique index" if index.unique else "index"
            yield f"{name}: {kind} {index.name} ({', '.join(index.columns.keys())}){_options(index)}"
        others = (each for each in table.constraints if each is not table.primary_key)
        yield from sorted(
            f"{name}: {type(each).__name__} ({', '.join(each.columns.keys())})" for each in others
        )


def _options(item):
    return "".join(f" {key}={value}" for key, value in sorted(item.dialect_kwargs.items()))


def pin():
    """Write the file of each format that is not yet released."""
    FOLDER.mkdir(exist_ok=True)
    for each in current():
        if not each.released_file.exists():
            each.unreleased_file.write_text("".join(f"{line}\n" for line in each.lines), encoding="utf-8")


def mark_released():
    """Give each pinned file the name under which `pin` leaves it alone."""
    for each in current():
        if each.unreleased_file.exists():
            each.unreleased_file.rename(each.released_file)


if __name__ == "__main__":
    pin()

"""Keep beside each game its bulky parts, a spare, its links, and the bot's messages, sent and unsent.

A game or an undo snapshot with no parts is whole in its own row, so none is rewritten here.
"""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    """Create the tables, and copy each game's posts and spare out of it."""
    for table, column in (("tables", "parts"), ("tables", "spare"), ("images", "parts")):
        op.add_column(table, sa.Column(column, sa.LargeBinary))
    op.create_table(
        "parts",
        sa.Column("table_id", Id, primary_key=True),
        sa.Column("number", Id, primary_key=True),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    posts = op.create_table(
        "posts",
        sa.Column("table_id", Id, primary_key=True),
        sa.Column("card", Id, primary_key=True),
        sa.Column("document", sa.LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "trails",
        sa.Column("table_id", Id, primary_key=True),
        sa.Column("slot", sa.Integer, primary_key=True),
        sa.Column("version", Id, nullable=False),
        sa.Column("document", sa.LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "owed",
        sa.Column("table_id", Id, primary_key=True),
        sa.Column("version", Id, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("shard", sa.Integer, nullable=False),
        sa.Column("document", sa.LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "links",
        sa.Column("channel", Id, primary_key=True, autoincrement=False),
        sa.Column("table_id", Id, nullable=False, index=True),
        sa.Column("phrases", sa.Boolean, nullable=False),
    )
    connection = op.get_bind()
    tables = sa.table(
        "tables", sa.column("id", Id), *(sa.column(c, sa.LargeBinary) for c in ("document", "spare"))
    )
    for table_id in connection.scalars(sa.select(tables.c.id)).all():
        document = connection.execute(
            sa.select(tables.c.document).where(tables.c.id == table_id)
        ).scalar_one()
        places = {}
        # One unreadable game must not stop the others' upgrade.
        with suppress(ValueError, AttributeError, LookupError, TypeError):
            game = json.loads(document)
            spare = {key: game[key] for key in ("id", "guild", "gms", "serial") if key in game}
            connection.execute(
                tables.update().where(tables.c.id == table_id).values(spare=json.dumps(spare).encode())
            )
            for card, post in game.get("posts", {}).items():
                turn = post.get("mark", 0)  # A turn card is now found by its turn, and not its encounter.
                places[turn if turn > 0 else int(card)] = {key: post[key] for key in ("channel", "message")}
        rows = [
            {"table_id": table_id, "card": card, "document": json.dumps(place).encode()}
            for card, place in places.items()
        ]
        op.bulk_insert(posts, rows)

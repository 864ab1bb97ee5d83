"""Keep the ids of the bot's messages beside each game, and no longer in it."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    """Create the tables, and copy each game's posts into theirs."""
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
    connection = op.get_bind()
    tables = sa.table("tables", sa.column("id", Id), sa.column("document", sa.LargeBinary))
    for table_id in connection.scalars(sa.select(tables.c.id)).all():
        document = connection.execute(
            sa.select(tables.c.document).where(tables.c.id == table_id)
        ).scalar_one()
        rows = []
        with suppress(ValueError, AttributeError):  # One unreadable game must not stop the others' upgrade.
            rows = [
                {"table_id": table_id, "card": int(card), "document": json.dumps(post).encode()}
                for card, post in json.loads(document).get("posts", {}).items()
            ]
        op.bulk_insert(posts, rows)

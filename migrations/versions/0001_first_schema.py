"""Create the first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    """Create every table."""
    op.create_table(
        "tables",
        sa.Column("id", Id, primary_key=True, autoincrement=False),
        sa.Column("guild", Id, nullable=False, index=True),
        sa.Column("version", Id, nullable=False),
        sa.Column("depth", Id, nullable=False),
        sa.Column("due", sa.Double),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    op.create_index("ix_tables_due", "tables", ["due"], sqlite_where=sa.text("due IS NOT NULL"))
    op.create_table(
        "entries",
        sa.Column("table_id", Id, primary_key=True),
        sa.Column("version", Id, primary_key=True),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("tags", sa.Text, nullable=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "images",
        sa.Column("table_id", Id, primary_key=True),
        sa.Column("slot", sa.Integer, primary_key=True),
        sa.Column("version", Id, nullable=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "seats",
        sa.Column("user_id", Id, primary_key=True),
        sa.Column("table_id", Id, primary_key=True, index=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "requests",
        sa.Column("id", Id, primary_key=True),
        sa.Column("table_id", Id, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "departures",
        sa.Column("guild", Id, primary_key=True, autoincrement=False),
        sa.Column("since", sa.Double, nullable=False),
    )

"""Add the record of erasures, the times that the bot must know after a restart, and each table's story."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    """Create the tables."""
    for table, key in (("erasures", "subject"), ("times", "name")):
        op.create_table(
            table,
            sa.Column(key, sa.String(80), primary_key=True),
            sa.Column("at", sa.Double, nullable=False),
        )
    table_id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "story_items",
        sa.Column("table_id", table_id, primary_key=True),
        sa.Column("waiting", sa.Boolean, primary_key=True),
        sa.Column("collection", sa.Text, primary_key=True),
        sa.Column("item", sa.Text, primary_key=True),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "pictures",
        sa.Column("table_id", table_id, primary_key=True),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )

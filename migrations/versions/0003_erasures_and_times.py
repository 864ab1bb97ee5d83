"""Record erasures, for a restore to repeat, and the times that the bot must know after a restart."""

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

"""The SQL tables. A change here needs a revision in migrations/versions."""

import sqlalchemy as sa

REVISION = "0003"
"""The newest revision. Knowing it here spares an up-to-date bot from loading Alembic."""

UNDO_DEPTH = 50

# SQLite keeps a table in the order of its key only when the key is spelled INTEGER.
Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")

# A `document` is UTF-8 JSON. As text, one emoji in it would make Python hold four bytes a character.
# There are no foreign keys: Alembic alters a SQLite table by dropping it, and a cascade would take the log.
metadata = sa.MetaData()

# `version` goes up by one with each write. `depth` is the top of the undo stack. `due` is the time of the
# next timer. `parts` lists the rest of the game: see parts.py. `spare` repeats what no undo snapshot holds,
# for when the game cannot be read: see rescue.py.
tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", Id, primary_key=True, autoincrement=False),
    sa.Column("guild", Id, nullable=False, index=True),
    sa.Column("version", Id, nullable=False),
    sa.Column("depth", Id, nullable=False),
    sa.Column("due", sa.Double),
    sa.Column("format", sa.Integer, nullable=False),
    sa.Column("document", sa.LargeBinary, nullable=False),
    sa.Column("parts", sa.LargeBinary),
    sa.Column("spare", sa.LargeBinary),
    sa.Index("ix_tables_due", "due", sqlite_where=sa.text("due IS NOT NULL")),
)

# A long part is compressed with zlib, and so does not begin with a brace.
parts = sa.Table(
    "parts",
    metadata,
    sa.Column("table_id", Id, primary_key=True),
    sa.Column("number", Id, primary_key=True),
    sa.Column("document", sa.LargeBinary, nullable=False),
)

# An entry is keyed by the version that its move made. `tags` is described in history.py.
entries = sa.Table(
    "entries",
    metadata,
    sa.Column("table_id", Id, primary_key=True),
    sa.Column("version", Id, primary_key=True),
    sa.Column("undone", sa.Boolean, nullable=False),
    sa.Column("tags", sa.Text, nullable=False),
    sa.Column("format", sa.Integer, nullable=False),
    sa.Column("document", sa.LargeBinary, nullable=False),
)

# The undo stack. A new snapshot takes the `slot` of an old one: see undo_stack.py.
snapshots = sa.Table(
    "images",
    metadata,
    sa.Column("table_id", Id, primary_key=True),
    sa.Column("slot", sa.Integer, primary_key=True),
    sa.Column("version", Id, nullable=False),
    sa.Column("format", sa.Integer, nullable=False),
    sa.Column("document", sa.LargeBinary, nullable=False),
    sa.Column("parts", sa.LargeBinary),
)

# The cards that committed moves have still to show. A row goes in with its move, and out once Discord has
# the card. `shard` is the first shard of the process that made the move, and that will send it.
outbox = sa.Table(
    "owed",
    metadata,
    sa.Column("table_id", Id, primary_key=True),
    sa.Column("version", Id, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("shard", sa.Integer, nullable=False),
    sa.Column("document", sa.LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

# Where each live card is, by the id of its turn, encounter, check or phrase.
posts = sa.Table(
    "posts",
    metadata,
    sa.Column("table_id", Id, primary_key=True),
    sa.Column("card", Id, primary_key=True),
    sa.Column("document", sa.LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

# The messages that each move on the undo stack put in a channel, in the same slot as its snapshot.
trails = sa.Table(
    "trails",
    metadata,
    sa.Column("table_id", Id, primary_key=True),
    sa.Column("slot", sa.Integer, primary_key=True),
    sa.Column("version", Id, nullable=False),
    sa.Column("document", sa.LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

# The tables that hold anything about each user, for /forget and for commands in a DM.
seats = sa.Table(
    "seats",
    metadata,
    sa.Column("user_id", Id, primary_key=True),
    sa.Column("table_id", Id, primary_key=True, index=True),
    sqlite_with_rowid=False,
)

# The table at which each linked channel plays. A link comes before any row in `tables` for that channel.
links = sa.Table(
    "links",
    metadata,
    sa.Column("channel", Id, primary_key=True, autoincrement=False),
    sa.Column("table_id", Id, nullable=False, index=True),
    sa.Column("phrases", sa.Boolean, nullable=False),
)

# The id of each interaction or chat message that made a move, so that a redelivery is not applied again.
requests = sa.Table(
    "requests",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("table_id", Id, primary_key=True),
    sqlite_with_rowid=False,
)

# When each server removed the bot. Its tables are deleted 30 days later.
departures = sa.Table(
    "departures",
    metadata,
    sa.Column("guild", Id, primary_key=True, autoincrement=False),
    sa.Column("since", sa.Double, nullable=False),
)

# Who has used /forget, and which tables were deleted, so that a restore of an older backup can repeat that.
# A `subject` is a hash: see tombstones.py.
erasures = sa.Table(
    "erasures",
    metadata,
    sa.Column("subject", sa.String(80), primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
)

# Times that the bot must know after a restart, by name: such as when each shard was last running.
times = sa.Table(
    "times",
    metadata,
    sa.Column("name", sa.String(80), primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
)

# Each page, kept post, chapter, portrait and spoken post: see stories.py.
story_items = sa.Table(
    "story_items",
    metadata,
    sa.Column("table_id", Id, primary_key=True),
    sa.Column("waiting", sa.Boolean, primary_key=True),
    sa.Column("collection", sa.Text, primary_key=True),
    sa.Column("item", sa.Text, primary_key=True),
    sa.Column("format", sa.Integer, nullable=False),
    sa.Column("document", sa.LargeBinary, nullable=False),
)

# The pictures that those items use, each by its SHA-256.
pictures = sa.Table(
    "pictures",
    metadata,
    sa.Column("table_id", Id, primary_key=True),
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
)

OF_A_TABLE = (parts, entries, snapshots, seats, posts, trails, outbox, story_items, pictures)
"""Every SQL table with rows that belong to one game, apart from `tables` and `links`."""

"""The parameters of a PostgreSQL URL, as libpq and hosted providers write them, for asyncpg."""

from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import sqlalchemy as sa

MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")

_MODE_OF_SSL = {"true": "require", "1": "require", "false": "disable"}
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
# SQLAlchemy passes a URL's parameters as keywords, and asyncpg reads most of libpq's only from a DSN.
_KEYWORDS = ("host", "port", "user", "password", "database", "prepared_statement_cache_size")
_IN_DSN = (
    *_FILES,
    *("sslmode", "sslpassword", "sslnegotiation", "ssl_min_protocol_version", "ssl_max_protocol_version"),
    *("dbname", "passfile", "service", "target_session_attrs", "krbsrvname", "gsslib"),
    *("options", "application_name", "search_path"),
)
# What asyncpg has no setting for, and what providers add for other clients.
_IGNORED = (
    *("channel_binding", "gssencmode", "sslsni", "sslcompression", "client_encoding", "tcp_user_timeout"),
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("fallback_application_name", "pgbouncer", "supa", "schema", "connection_limit", "pool_timeout"),
    "uselibpqcompat",
)


def split(url: sa.URL) -> tuple[sa.URL, dict[str, Any]]:
    """Give the URL for SQLAlchemy, and more arguments for asyncpg. No error quotes a value."""
    given = {key: values[-1] for key, values in url.normalized_query.items() if key not in _KEYWORDS}
    arguments: dict[str, Any] = {}
    if ssl := given.pop("ssl", None):
        given.setdefault("sslmode", _MODE_OF_SSL.get(ssl, ssl))
    if given.get("sslmode", "prefer") not in MODES:
        raise ValueError(f"sslmode is one of {', '.join(MODES)}")
    if given.get("channel_binding") == "require":
        given.setdefault("sslmode", "require")
    if given.get("sslrootcert") == "system":
        del given["sslrootcert"]
        arguments["ssl"] = True  # Checks the name and the chain, against the system's roots.
    if seconds := given.pop("connect_timeout", None):
        if not seconds.isdecimal():
            raise ValueError("connect_timeout is a whole number of seconds")
        arguments["timeout"] = int(seconds) or None
    for key, value in given.items():
        # Ignoring an unknown key would let a misspelt sslmode leave the connection unchecked.
        if key not in (*_IN_DSN, *_IGNORED):
            raise ValueError(f"{key} is not a PostgreSQL parameter that Last Word knows. Take it off the URL")
        if key in _FILES and not Path(value).is_file():
            raise ValueError(f"the file named by {key} does not exist")
    if passed := {key: value for key, value in given.items() if key in _IN_DSN}:
        arguments["dsn"] = f"postgresql://?{urlencode(passed)}"
    return url.set(query={key: value for key, value in url.query.items() if key in _KEYWORDS}), arguments

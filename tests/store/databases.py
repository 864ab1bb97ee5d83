"""Fresh databases for tests. PostgreSQL is used when TEST_POSTGRES_URL names a server."""

import os
import secrets

import pytest
import sqlalchemy as sa

from bot.store.database import Database


async def sql(url, statement, **parameters):
    """Run one statement behind the store's back, and give its rows."""

    def run(connection):
        result = connection.execute(sa.text(statement), parameters)
        return [tuple(row) for row in result] if result.returns_rows else None

    database = Database(url)
    try:
        return await database.read(run)
    finally:
        await database.close()


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'games.db'}"


@pytest.fixture
def postgres_server():
    return os.environ.get("TEST_POSTGRES_URL") or pytest.skip("TEST_POSTGRES_URL is not set")


@pytest.fixture
async def postgres_url(postgres_server):
    name = f"test_{secrets.token_hex(6)}"
    await sql(postgres_server, f"CREATE DATABASE {name}")
    yield sa.make_url(postgres_server).set(database=name).render_as_string(hide_password=False)
    await sql(postgres_server, f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    return request.getfixturevalue(f"{request.param}_url")

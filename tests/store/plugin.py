"""Fixtures and options that the tests of the store, the host and the process share."""

import pytest

from bot.store import Store
from tests.store.databases import postgres_server, postgres_url, sqlite_url, url  # noqa: F401


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run every test, in its long form if it has one")
    parser.addoption("--slow", action="store_true", help="add the tests that take seconds each")


def pytest_collection_modifyitems(config, items):
    if not (config.getoption("--slow") or config.getoption("--long")):
        for item in items:
            if item.get_closest_marker("slow"):
                item.add_marker(pytest.mark.skip(reason="needs --slow"))


@pytest.fixture
async def open_store():
    """Open stores, and close them after the test."""
    stores = []

    async def open_(address):
        stores.append(store := Store(address))
        await store.open()
        return store

    yield open_
    for store in stores:
        await store.close()

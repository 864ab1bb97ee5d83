from contextlib import AsyncExitStack

import pytest

from tests.loopback import Discord, Process


@pytest.fixture
async def discord():
    async with Discord() as server:
        yield server


@pytest.fixture
async def launch(discord, tmp_path, sqlite_url):
    """Start `lastword run` and wait for it to connect. No test may leave a traceback in its log."""
    started = []
    async with AsyncExitStack() as stack:

        async def start(**settings):
            process = Process(discord, tmp_path, **{"database_url": sqlite_url} | settings)
            started.append(await stack.enter_async_context(process))
            return await process.connected()

        yield start
    for process in started:
        assert "Traceback" not in process.output

import pytest


@pytest.fixture
async def store(url, open_store):
    return await open_store(url)

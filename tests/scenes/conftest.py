import pytest
import simcord

from tests.scenes.harness import Scene


@pytest.fixture
def scene(tmp_path, request):
    """Parametrize it indirectly to change the bot's settings."""
    return Scene(tmp_path, **getattr(request, "param", {}))


@pytest.fixture
async def env(scene, no_error_logs, monkeypatch):
    # simcord looks for a settled bot every 50 ms, which would be most of the run.
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.002)
    env = simcord.Env(scene.bot(), settle_timeout=60)
    await env.start()
    yield env
    await env.bot.store.close()
    await env.shutdown()
    env.raise_errors()


@pytest.fixture
async def empty(scene, env):
    """A channel where nothing has been set up."""
    scene.open(env)
    await env.settle()
    return scene


@pytest.fixture
async def t(empty):
    """A d100 table with a GM, Vex and Mara."""
    return await empty.seat()


@pytest.fixture
async def d12(empty):
    return await empty.seat("d12")


@pytest.fixture(params=["d100", pytest.param("d12", marks=pytest.mark.slow)])
async def either(empty, request):
    return await empty.seat(request.param)

from tests.scenes.conftest import d12, empty, env, scene, t  # noqa: F401

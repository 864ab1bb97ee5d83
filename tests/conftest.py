import gc
import logging

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def no_error_logs(caplog):
    """Fail on any ERROR log: that is where an exception in a listener or an autocomplete ends up."""
    yield
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors, "\n".join(logging.Formatter().format(record) for record in errors)


def pytest_collection_finish():
    """Keep the garbage collector off the libraries and the collected tests, as the running bot does."""
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)

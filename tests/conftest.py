import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from nightcap_core import registry
from tests.postgres import Postgres

SLOW_FOLDERS = "tests/browser/", "tests/gym/training/"

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# In a shell's background job Ctrl-C is ignored, and the processes under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def postgres_database(postgres):
    return postgres.new_database()


@pytest.fixture
def register(monkeypatch):
    """`nightcap_core.register`, until the test ends."""
    monkeypatch.setattr(registry, "_games", {game.rules: game for game in registry.all_games()})
    return registry.register


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out by `scripts/test --quick`")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW_FOLDERS) or "postgres" in item.fixturenames:
            item.add_marker("slow")
    # One file compiles the kernel for all. Small files come last, so the workers end together.
    first = "training/test_command", "browser/", "api/", "gym/"
    items.sort(key=lambda item: [part not in item.nodeid for part in first])


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return failed_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return failed_if_skipped_in_ci((yield))


def failed_if_skipped_in_ci(report):
    """A test skips itself when a program is missing. In CI, that is a fault of `.ci/run`."""
    if report.skipped and "CI" in os.environ and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"CI runs every test. {report.longrepr[-1]}"
    return report

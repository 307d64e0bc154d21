import gc
import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

from nightcap_core import registry
from nightcap_replays import game_files
from tests.postgres import Postgres

SLOW_FOLDERS = "tests/browser/", "tests/gym/training/", "tests/gym/sb3/"
# The longest files begin at once, and one compiles the kernel for all. Those that only compute
# come last: they would starve a server beside them, and are short, so the workers end together.
FIRST = (
    "browser/test_taps",
    "browser/test_whole_evening",
    "gym/training/test_command",
    "browser/",
    "api/",
    "test_",
    "cli/",
    "arena/",
    "gym/",
)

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


@pytest.fixture(scope="module", autouse=True)
def nothing_left_over():
    """Or a socket that this file left open would fail a later test that allows no warnings."""
    yield
    gc.collect()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def postgres_database(postgres):
    return postgres.new_database()


@pytest.fixture
def register(monkeypatch):
    """`nightcap_core.register`. What it adds, and any game's file, goes when the test ends."""
    monkeypatch.setattr(registry, "_games", {game.rules: game for game in registry.all_games()})
    monkeypatch.setattr(registry, "_plugins", {*registry._plugins})
    monkeypatch.setattr(game_files, "_files", {})
    monkeypatch.setattr(sys, "path", [*sys.path])
    return registry.register


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out by `scripts/test --quick`")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        on_postgres = "postgres" in item.fixturenames or "postgres" in item.name
        if on_postgres or item.nodeid.startswith(SLOW_FOLDERS):
            item.add_marker("slow")
    items.sort(key=lambda item: [not item.nodeid.startswith(f"tests/{one}") for one in FIRST])


def pytest_collection_finish():
    # Or each full collection in a test would walk all of PyTorch.
    gc.freeze()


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

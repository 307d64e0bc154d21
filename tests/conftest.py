import pytest
from hypothesis import HealthCheck, settings

from nightcap_core import registry
from tests.postgres import Postgres

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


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


def pytest_addoption(parser):
    parser.addoption(
        "--thorough",
        action="store_true",
        help="Also run the long tests, and play whole nights where a part is the default.",
    )


@pytest.fixture
def thorough(request):
    return request.config.getoption("--thorough")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--thorough"):
        long = [item for item in items if item.get_closest_marker("long")]
        config.hook.pytest_deselected(items=long)
        items[:] = [item for item in items if item not in long]
    # One file compiles the kernel for all. Small files come last, so the workers end together.
    first = "training/test_command", "browser/", "api/", "gym/"
    items.sort(key=lambda item: [part not in item.nodeid for part in first])

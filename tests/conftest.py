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
        help="Play whole nights by thumb and stage every minigame, where a part is the default.",
    )


@pytest.fixture
def thorough(request):
    return request.config.getoption("--thorough")


def pytest_collection_modifyitems(items):
    """The slowest files start first, so that no worker is left alone with one at the end."""
    slowest = "browser/test_evening", "browser/", "training/", "api/"
    items.sort(key=lambda item: [part not in item.nodeid for part in slowest])

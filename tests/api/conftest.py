import pytest

from tests.servers import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "nights.db", "--no-rate-limit") as running:
        yield running


@pytest.fixture
def db(tmp_path):
    return tmp_path / "nights.db"

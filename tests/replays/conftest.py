from contextlib import ExitStack

import pytest

from nightcap_replays import open_store


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    """The address of an empty database. Each kind of store brings a `KIND_database` fixture."""
    return request.getfixturevalue(f"{request.param}_database")


@pytest.fixture
def sqlite_database(tmp_path):
    return tmp_path / "nightcap.db"


@pytest.fixture
def connect(database):
    """Opens the database once more, as another process would."""
    with ExitStack() as stores:
        yield lambda: stores.enter_context(open_store(database))


@pytest.fixture
def store(connect):
    return connect()

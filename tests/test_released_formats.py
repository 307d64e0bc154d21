import json
import shutil
from pathlib import Path

import msgspec
import pytest

from nightcap_replays import open_store, read_log
from tests.servers import Guest, Server, auth, ok

DATA = Path(__file__).parent / "data"
EXPECTED = json.loads((DATA / "format-1/expected.json").read_text())
NIGHT = EXPECTED["view"]["night"]


def like(new, old):
    """`new` without the fields that it has gained since `old`."""
    if isinstance(old, dict):
        return {key: like(new[key], old[key]) for key in old}
    if isinstance(old, list):
        return [like(*pair) for pair in zip(new, old, strict=True)]
    return new


@pytest.fixture
def db(tmp_path):
    return shutil.copy(DATA / "format-1/nightcap.db", tmp_path)


def test_the_first_log_verifies_and_ends_as_it_did():
    view = json.loads(msgspec.json.encode(read_log(DATA / "format-1/night.jsonl").view()))
    assert like(view, EXPECTED["view"]) == EXPECTED["view"]


def test_the_first_database_verifies_and_exports_the_same_bytes(db):
    with open_store(db) as store:
        assert store.verify(NIGHT).seq == 35
        assert store.export_log(NIGHT) == (DATA / "format-1/night.jsonl").read_bytes()


def test_the_first_database_still_knows_its_guests(db):
    with Server(db) as server:
        guest = Guest(server, {"night": NIGHT, "token": EXPECTED["token"]})
        assert like(guest.spectator.view(), EXPECTED["view"]) == EXPECTED["view"]
        (listed,) = ok(server.http.get("/v1/nights", headers=auth(guest.token)))["nights"]
        assert (listed["night"], listed["yours"]) == (NIGHT, [3])
        assert server.open(token=guest.token).view()["yours"] == [0]

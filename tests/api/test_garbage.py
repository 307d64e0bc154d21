"""A full garbage collection stops the server for as long as it walks and frees objects."""

import json
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.servers import Server, eventually, ok

LOG = (Path(__file__).parents[1] / "data/format-1/night.jsonl").read_bytes()
LISTENERS = 40
COUNT = """
import gc, json, pathlib, signal
def count(*_):
    pathlib.Path(%r).write_text(json.dumps([gc.collect(), len(gc.get_objects())]))
signal.signal(signal.SIGUSR1, count)
"""


@pytest.fixture(scope="module")
def counted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("garbage")
    counts = folder / "counts"
    with Server(folder / "nights.db", settings="", before=COUNT % str(counts)) as server:

        def freed_and_kept():
            counts.write_text("")
            server.process.send_signal(signal.SIGUSR1)
            return json.loads(eventually(counts.read_text))

        yield server, freed_and_kept


@pytest.mark.parametrize(("way", "most"), [("socket", 85), ("stream", 110)])
def test_a_listener_holds_few_objects_and_leaves_none(counted, way, most):
    server, freed_and_kept = counted
    ada, _ = server.table()
    ok(ada.order())
    _, before = freed_and_kept()
    with ExitStack() as stack:
        for _ in range(LISTENERS):
            listener = stack.enter_context(getattr(ada, way)())
            assert listener.next() if way == "socket" else next(listener)
            stack.callback(id, listener)  # A stream that nobody holds would be closed.
        _, kept = freed_and_kept()
        assert server.health()["streams"] == LISTENERS
        assert kept - before < most * LISTENERS
    eventually(lambda: server.health()["streams"] == 0)
    freed, _ = freed_and_kept()
    assert freed < LISTENERS


BAD_PACK = {"pack": {"drunk": "x" * 99_000}}
REFUSED = {
    "no log": lambda ada: ada.server.http.post("/v1/logs/check", content=b"\n" * 99_000),
    "a cut log": lambda ada: ada.server.http.post("/v1/logs/check", content=LOG[:-200]),
    "a pack": lambda ada: ada.server.http.post("/v1/games/beer-run/packs", content=b"=" * 99_000),
    "an opening": lambda ada: ada.server.http.post(
        "/v1/rooms", json={"game": "beer-run", "options": BAD_PACK}
    ),
    "options": lambda ada: ada.send({"type": "set_options", "options": BAD_PACK}, key="key"),
    "a name": lambda ada: ada.post("/seats", {"name": "x" * 99_000}),
    "no JSON": lambda ada: ada.server.http.post("/v1/rooms", content=b"{" * 99_000),
}


@pytest.mark.parametrize("what", REFUSED)
def test_a_refused_body_is_not_left_to_the_collector(counted, what):
    """The collector counts objects and not bytes, so it would let gigabytes of them pile up."""
    server, freed_and_kept = counted
    ada = server.open(game="beer-run")
    REFUSED[what](ada)
    freed_and_kept()
    assert {REFUSED[what](ada).status_code // 100 for _ in range(20)} == {4}
    assert freed_and_kept()[0] < 20

"""A full garbage collection stops the server for as long as it walks and frees objects."""

import json
import signal
from contextlib import ExitStack

import pytest

from tests.servers import Server, eventually, ok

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

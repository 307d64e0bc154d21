"""A store that takes back what it has acknowledged: loaded nights follow it."""

import signal
from contextlib import contextmanager

import pytest

from nightcap_api.client import Client, RemoteNight
from nightcap_api.runtime.access.guests import hashed
from nightcap_replays import open_store
from tests.failover import Standby
from tests.servers import Server, eventually, finish, ok, refusal

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def standby():
    with Standby() as running:
        yield running


@pytest.fixture(scope="module")
def server(standby, tmp_path_factory):
    errors = tmp_path_factory.mktemp("failover") / "errors"
    with Server(standby.url, settings="limits=None", errors=errors) as running:
        yield running


@contextmanager
def unaware(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


def test_phones_go_back_to_the_stores_round_and_play_on(standby, server):
    ada, bo = server.table()
    standby.falls_behind(server)
    kept = ada.view()
    for guest in ada, bo, ada:
        ok(guest.order(beer=1))
    with bo.socket(changes=True) as socket:
        assert socket.until(kept["seq"] + 3)["table"]["round"] == 2
        standby.takes_over(server)
        while not socket.view["rolled_back"]:
            socket.next()
        assert (socket.view["seq"], socket.view["table"]["round"]) == (kept["seq"], 1)
        assert not ok(ada.order(wine=1))["rolled_back"]
        assert not socket.until(kept["seq"] + 1)["rolled_back"]
    finish([ada, bo])
    with open_store(standby.url) as store:
        store.verify(ada.night)


def test_a_store_that_has_grown_another_record_at_the_same_seq_is_followed(standby, server):
    ada, _ = server.table()
    standby.falls_behind(server)
    lost = ok(ada.order(beer=1))
    with unaware(server):
        standby.takes_over()
        with open_store(standby.url) as store:
            night = store.read(ada.night)
            guest, key = night.state.seats[1].guest, night.seat_view(1).prompts[0].key
            at = night.records[-1].at + 1
            other = night.submit(guest, {"type": "order", "units": {}}, prompt=key, at=at)
            store.append(night.id, night.seq, other.records_after(night.seq))
    eventually(lambda: ada.get().status_code == 200)
    view = ada.view()
    assert (view["seq"], view["waiting"], view["rolled_back"]) == (lost["seq"], [0], True)
    assert lost["waiting"] == [1]


def test_a_bot_answers_again_what_the_store_has_lost(standby, server):
    ada, bo = server.table()
    standby.falls_behind(server)
    with Client(server.url, token=bo.token) as client:
        playing = RemoteNight(client, bo.night).playing(lambda *_: {"type": "order", "units": {}})
        next(playing)
        assert next(playing)["waiting"] == [0]
        standby.takes_over(server)
        assert next(view for view in playing if view["rolled_back"])["waiting"] == [0, 1]
        assert ada.view()["waiting"] == [0]


def test_a_token_that_the_store_has_lost_is_stored_again_with_its_next_seat(standby, server):
    standby.falls_behind(server)
    ada = server.open()
    ada.view()
    standby.takes_over(server)
    assert refusal(ada.get()) == (404, "no_such_night")
    server.open(token=ada.token)
    with open_store(standby.url) as store:
        assert store.guest_with_token(hashed(ada.token))


def test_a_night_forgets_its_next_game_once_that_is_purged(db):
    with Server(db) as server:
        (ada,) = server.table(1, homies=["easy"])
        ok(ada.send({"type": "end"}))
        purged = ok(ada.send({"type": "rematch"}))["rematch"]
        with ada.stream() as views, open_store(db) as store:
            next(views)
            store.purge([purged])
            assert next(views)["rematch"] is None
        assert ok(ada.send({"type": "rematch"}))["rematch"] not in (None, purged)

"""Servers on one PostgreSQL, and its faults."""

import time
from contextlib import ExitStack
from functools import partial

import pytest

from nightcap_replays import open_store
from tests.api.test_restarts import autopilot_records, stored_night
from tests.servers import Guest, Server, at_once, eventually, finish, ok, refusal

UNAVAILABLE = 503, "store_unavailable"


@pytest.fixture
def servers(postgres_database, tmp_path):
    with ExitStack() as running:

        def start(count, settings="limits=None, grace_seconds=1"):
            new = partial(Server, postgres_database, settings=settings, errors=tmp_path / "errors")
            return at_once([partial(running.enter_context, new()) for _ in range(count)])

        yield start


def through(server, guest):
    return Guest(server, {"night": guest.night, "token": guest.token, "seat": guest.seat})


def test_three_servers_share_every_night_and_one_is_killed(servers):
    three = servers(3)
    tables = [
        [through(server, guest) for server, guest in zip(three, opener.table(3), strict=True)]
        for opener in three * 2
    ]
    ada, bo, _ = tables[0]
    with ada.stream() as views:
        next(views)
        seq = ok(bo.order(beer=1))["seq"]
        assert ada.view()["seq"] == next(views)["seq"] == seq

    for _ in range(3):
        orders = [
            partial(g.order, p["key"]) for t in tables for g in t for p in g.view()["prompts"]
        ]
        assert {answer.status_code for answer in at_once(orders)} == {200}
    host = three[0].open(homies=["easy"] * 3)
    joins = [
        partial(through(three[n % 3], host.spectator).post, "/seats", {"name": "X"})
        for n in range(18)
    ]
    assert [answer.status_code for answer in at_once(joins)].count(201) == 4

    three[0].kill()
    for first, *others in tables:
        assert len(finish([through(three[1], first), *others])["table"]["history"]) == 8
    with tables[0][2].stream() as views:
        next(views)
        rematch = ok(through(three[1], ada).send({"type": "rematch"}))["rematch"]
        assert next(views)["rematch"] == rematch
    with open_store(three[0].db) as store:
        assert all(store.verify(table[0].night).over for table in tables)


def test_a_finale_reaches_a_tv_at_another_server_and_at_one_that_starts_later(servers):
    first, second = servers(2, "limits=None, away_seconds=3")
    ada, _ = first.table()
    ok(ada.send({"type": "end"}))
    with ada.stream(), through(second, ada.spectator).stream() as views:
        ok(ada.post("/finale", {"on": True, "slide": "champion"}))
        assert next(one for one in views if one["finale"])["finale"]["slide"] == "champion"
        first.kill()
        first.start()
        eventually(lambda: ada.spectator.view()["finale"])
    ok(ada.post("/finale", {"on": False}))
    eventually(lambda: not through(second, ada).view()["finale"] and not ada.view()["finale"])


def test_a_deadline_fires_once_though_no_live_server_set_it(servers, postgres_database):
    servers(2)
    night = stored_night(postgres_database, started_seconds_ago=45)
    fired = eventually(lambda: autopilot_records(postgres_database, night))
    assert [record.seat for record in fired] == [0, 1]
    with open_store(postgres_database) as store:
        assert store.read(night).view().table.round == 2


def test_a_restart_of_postgresql_gives_503_and_then_recovery(servers, postgres):
    one, other = servers(2)
    ada, bo = one.table(options={"timer": None})
    with through(other, bo).stream() as views:
        before = next(views)["seq"]
        postgres.stop()
        try:
            assert refusal(ada.order("order-1-0", beer=1)) == UNAVAILABLE
            assert refusal(other.http.get("/health")) == UNAVAILABLE
        finally:
            postgres.start()
        assert ada.view()["seq"] == before
        assert ok(ada.order(beer=2))["seq"] == next(views)["seq"] == before + 1


def test_a_cut_connection_goes_unnoticed_and_a_failover_heals(servers, postgres):
    (server,) = servers(1)
    ada, bo = server.table(options={"timer": None})
    postgres.cut_connections()
    before = ok(ada.order("order-1-0", beer=1))
    assert ada.view() == before

    with postgres.read_only():
        assert refusal(server.http.get("/health")) == UNAVAILABLE
        assert refusal(bo.order(beer=1)) == refusal(server.http.get("/health")) == UNAVAILABLE
        assert ada.view() == before
    assert ok(bo.order(beer=2))["seq"] == before["seq"] + 1
    assert server.health()["status"] == "ok"


def test_a_frozen_postgresql_gives_503_and_holds_up_no_stop(servers, postgres):
    (server,) = servers(1, "store_seconds=1")

    def answered(request):
        """On a busy machine, a sound database can miss so short a deadline too."""
        return eventually(lambda: (answer := request()).is_success and answer.json())

    health = partial(server.http.get, "/health")
    night = stored_night(server.db, started_seconds_ago=0)
    opening = {"game": "drink-exchange", "name": "Ada"}
    open_night = partial(server.http.post, "/v1/nights", json=opening)
    answered(health)
    with postgres.frozen():
        assert refusal(open_night()) == UNAVAILABLE
        # New connections take the frozen ones' place, and the refused write is not made on them.
        answered(health)
    with open_store(server.db) as store:
        assert list(store.night_ids()) == [night]

    view = partial(server.http.get, f"/v1/nights/{night}")
    with postgres.frozen(wholly=True):
        for _ in range(2):
            assert {*map(refusal, at_once([open_night, view, health]))} == {UNAVAILABLE}
    assert all(map(answered, [open_night, view, health]))

    with postgres.frozen(wholly=True):
        assert refusal(health()) == UNAVAILABLE
        assert server.stop() == 0


def test_presence_claims_and_reactions_cross_servers(servers):
    one, other = servers(2, "limits=None, away_seconds=1.2, call_seconds=0.1")
    ada, bo = one.table(options={"timer": None})
    bo = through(other, bo)
    ok(bo.order())
    with bo.socket(screen=True):
        with ada.socket(reactions=True, screen=True) as socket:
            socket.next()
            give_up = time.monotonic() + 2
            while time.monotonic() < give_up:
                view = bo.view()
                assert (view["host_away"], view["waiting"]) == (False, [0])
                time.sleep(0.1)
            ok(bo.post("/reactions", {"reaction": "fire"}))
            while "reaction" not in (told := socket.next()):
                pass
            assert told["reaction"] == {"reaction": "fire", "seat": 1}
        eventually(lambda: bo.view()["table"]["round"] == 2)
        eventually(lambda: bo.view()["host_away"])
        assert ok(bo.send({"type": "take_over"}))["hosting"]

        asked = ok(ada.spectator.post("/claims", {"seat": 0}), 201)
        eventually(lambda: bo.view()["claims"])
        ok(bo.post(f"/claims/{asked['id']}", {"allow": True}))
        assert ok(ada.spectator.post("/move-ins", {"pass": asked["pass"]}), 201)["seat"] == 0

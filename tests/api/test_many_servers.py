"""Several servers on one PostgreSQL."""

from contextlib import ExitStack
from functools import partial

import pytest

from nightcap_replays import open_store
from tests.api.test_restarts import autopilot_records, stored_night
from tests.servers import Guest, Server, at_once, eventually, finish, ok, refusal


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
            assert refusal(ada.order("order-1-0", beer=1)) == (503, "store_unavailable")
            assert refusal(other.http.get("/health")) == (503, "store_unavailable")
        finally:
            postgres.start()
        assert ada.view()["seq"] == before
        assert ok(ada.order(beer=2))["seq"] == next(views)["seq"] == before + 1

from contextlib import ExitStack

import pytest

from nightcap_api.runtime.access.limits import address_of
from tests.servers import Server, eventually, ok, refusal

NEVER = 0.001


def test_ninety_nine_guests_share_one_address(db):
    with Server(db) as server, ExitStack() as streams:
        guests = []
        for _ in range(33):
            host = server.open()
            for name in "Bo", "Cy":
                assert refusal(server.http.get("/v1/codes/TYPO")) == (404, "no_such_code")
                ok(server.http.get(f"/v1/codes/{host.code}"))
                guests.append(host.invite(name))
            ok(host.send({"type": "start"}))
            guests.append(host)
        for guest in guests:
            streams.enter_context(guest.stream())
            ok(guest.order(beer=1))
        assert server.health()["streams"] == 99


def test_each_allowance_ends_in_429_and_spares_other_addresses(db):
    limits = f"limits=Limits(nights=Rate(2, {NEVER}), wrong_codes=Rate(2, {NEVER}), streams=1)"
    body = {"game": "drink-exchange", "name": "Ada"}
    with Server(db, settings=limits) as server:
        ada, _ = server.open(), server.open()
        refused = server.http.post("/v1/nights", json=body)
        assert refusal(refused) == (429, "too_many_nights")
        assert 900 < int(refused.headers["retry-after"]) <= 1000
        # As a reverse proxy on this machine would name another client.
        ok(server.http.post("/v1/nights", json=body, headers={"X-Forwarded-For": "127.0.0.9"}), 201)

        codes = [ada.code] * 3 + ["WRONG"] * 3
        statuses = [server.http.get(f"/v1/codes/{code}").status_code for code in codes]
        assert statuses == [200, 200, 200, 404, 404, 429]

        with ada.stream():
            assert refusal(ada.get("/stream")) == (429, "too_many_streams")
        eventually(lambda: server.health()["streams"] == 0)
        with ada.stream() as views:
            assert next(views)["yours"] == [0]


def test_a_runaway_guest_does_not_use_up_the_partys_requests(db):
    limits = f"limits=Limits(guest_requests=Rate(3, {NEVER}), requests=Rate(10, {NEVER}))"
    with Server(db, settings=limits) as server:
        ada = server.open()
        assert [ada.get().status_code for _ in range(30)].count(200) == 4
        assert [ada.spectator.get().status_code for _ in range(6)] == [200] * 5 + [429]
        assert server.health()["status"] == "ok"


def test_no_rate_limit_lifts_the_cap_on_nights(server):
    assert len({server.open().night for _ in range(310)}) == 310


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("192.0.2.1", "192.0.2.2", False),
    ],
)
def test_what_counts_as_one_address(one, other, same):
    assert (address_of(one) == address_of(other)) is same

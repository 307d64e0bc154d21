import json
import re
import sqlite3
from contextlib import closing
from itertools import count

from nightcap_core import Luck
from nightcap_core.games.drink_exchange import DrinkExchange
from nightcap_core.games.drink_exchange.rules.draws import board
from tests.servers import Guest, finish, ok


def seeds_with_one_event_and_two_tips():
    first = board(DrinkExchange.rulebook, Luck("secret-0"), 1)
    boards = (
        (f"secret-{n}", board(DrinkExchange.rulebook, Luck(f"secret-{n}"), 1)) for n in count(1)
    )
    twins = (seed for seed, b in boards if b.event == first.event and b.tip != first.tip)
    return "secret-0", next(twins)


def all_that_is_told(guest):
    """Every answer, message and error that this guest can get, without ids, times and hashes."""
    view = guest.view()
    answers = [
        guest.get(),
        guest.get(seat=0),
        guest.get("/log"),
        guest.get("/review"),
        guest.post("/forks", {"round": 1, "seat": 0}),
        guest.get("/replay", seat="all"),
        *(guest.get("/replay", step=step) for step in range(view["seq"] + 2)),
        *(guest.get("/replay", step=view["seq"], seat=seat) for seat in range(3)),
        *(guest.order("order-1-0", **guess) for guess in ({"beer": 3}, {"wine": 9}, {"beer": 99})),
        guest.order("order-1-1", beer=1000),
        guest.order("order-2-1"),
        guest.send({"type": "autopilot"}, "order-1-0"),
    ]
    with guest.stream() as views:
        told = [f"{a.status_code} {a.text}" for a in answers] + [json.dumps(next(views))]
    with guest.socket() as socket:
        told.append(json.dumps(socket.next()))
        for prompt, units in ("order-1-0", 3), ("order-1-0", 4), ("order-1-1", 1000):
            told.append(
                json.dumps(socket.send({"type": "order", "units": {"beer": units}}, prompt))
            )
    return re.sub(r'[0-9a-f]{32,64}|"[A-Z]{6}"|\d{13}', "_", "\n".join(told))


def test_changing_only_secrets_changes_nothing_that_others_get(server):
    told = []
    for seed, units in zip(
        seeds_with_one_event_and_two_tips(), [{"beer": 3}, {"wine": 9}], strict=True
    ):
        ada, bo = server.table(seed=seed)
        ok(ada.order(**units))
        told.append([all_that_is_told(guest) for guest in (bo, bo.spectator, ada)])
        assert seed not in "".join(told[-1])
    (bo_1, watcher_1, ada_1), (bo_2, watcher_2, ada_2) = told
    assert bo_1 == bo_2
    assert watcher_1 == watcher_2
    assert ada_1 != ada_2


def test_the_changes_on_a_socket_do_not_depend_on_secrets_either(server):
    told = []
    for seed, units in zip(seeds_with_one_event_and_two_tips(), [{"beer": 3}, {}], strict=True):
        ada, bo = server.table(seed=seed)
        with bo.socket(changes=True) as socket:
            socket.next()
            ok(ada.order(**units))
            told.append(re.sub(r"\d{13}", "_", json.dumps(socket.next())))
    assert told[0] == told[1]
    assert "/waiting" in told[0]


def test_a_fork_shows_its_secrets_to_its_own_seat_alone(server):
    ada, bo = server.table()
    finish([ada, bo])
    fork = Guest(server, ok(ada.post("/forks", {"round": 1, "seat": 0}), 201))
    with (
        fork.socket() as own,
        Guest(server, {"night": fork.night, "token": bo.token}).socket() as bos,
    ):
        assert own.until(1)["table"]["tip"] is not None
        assert bos.until(1) == fork.spectator.view()
        assert (bos.view["table"]["tip"], bos.view["seed"]) == (None, None)
        refused = bos.send({"type": "autopilot"}, own.view["prompts"][0]["key"])
        assert refused["problem"]["status"] == 403


def test_the_host_is_told_no_more_than_anyone(server):
    ada, bo = server.table()
    ok(ada.order())
    ok(bo.order())
    ok(bo.order(beer=1))
    table = ada.view()["table"]
    assert (table["tip_holder"], table["tip"], table["your_orders"]) == (1, None, [])
    assert ada.get("/replay", seat=1).status_code == 403


def test_tokens_keys_and_passes_are_stored_only_as_hashes(server):
    ada, bo = server.table()
    ok(ada.send({"type": "pause"}, key="a-key-of-adas"))
    ok(ada.send({"type": "resume"}))
    seat_pass = ok(bo.post("/passes", {"seat": 1}), 201)["pass"]
    finish([ada, bo])
    with closing(sqlite3.connect(server.db)) as db:
        stored = "\n".join(db.iterdump())
    assert ada.night in stored
    for secret in ada.token, bo.token, "a-key-of-adas", seat_pass:
        assert secret not in stored

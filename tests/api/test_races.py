import uuid
from functools import partial

from tests.servers import Guest, at_once, auth, finish, ok, refusal

OPEN = {"game": "drink-exchange", "name": "Ada"}


def test_all_seats_answer_at_once_and_all_count(server):
    guests = server.table(8)
    for number in range(1, 4):
        keys = [guest.prompt() for guest in guests]
        calls = [
            partial(g.order, key, soda=g.seat % 2) for g, key in zip(guests, keys, strict=True)
        ]
        assert {answer.status_code for answer in at_once(calls)} == {200}
        history = guests[0].view()["table"]["history"]
        assert len(history) == number
        assert history[-1]["orders"] == [{}, {"soda": 1}] * 4


def test_twenty_joins_race_for_four_seats(server):
    host = server.open(homies=["easy"] * 3)
    join = partial(host.spectator.post, "/seats")
    answers = at_once([partial(join, {"name": f"Guest {number}"}) for number in range(20)])
    seated = [Guest(server, answer.json()) for answer in answers if answer.status_code == 201]
    assert sorted(guest.view()["yours"] for guest in seated) == [[4], [5], [6], [7]]
    assert all(guest.view()["yours"] == [guest.seat] for guest in seated)
    assert [refusal(answer) for answer in answers if answer.is_error] == [(409, "table_full")] * 16


def test_an_answer_sent_again_adds_nothing_and_another_is_refused(server):
    ada, bo = server.table()
    key, before = ada.prompt(), ada.view()["seq"]
    answers = at_once([partial(ada.order, key, beer=2)] * 5)
    assert [ok(answer)["seq"] for answer in answers] == [before + 1] * 5
    assert refusal(ada.order(key, beer=3)) == (409, "already_answered")
    last = finish([ada, bo])["seq"]
    assert ok(ada.order(key, beer=2))["seq"] == last
    assert refusal(ada.order(key, beer=3)) == (409, "already_answered")


def test_opening_without_a_token_is_retried_as_the_same_guest(server):
    key = {"Idempotency-Key": str(uuid.uuid4())}
    post = partial(server.http.post, "/v1/nights", json=OPEN, headers=key)
    opened = [ok(answer, 201) for answer in at_once([post] * 5)]
    assert len({(one["night"], one["code"], one["seat"]) for one in opened}) == 1
    assert len({one["token"] for one in opened}) == 1
    for one in opened:
        assert Guest(server, one).view()["yours"] == [0]
        assert len(ok(server.http.get("/v1/nights", headers=auth(one["token"])))["nights"]) == 1


def test_a_retried_join_takes_the_last_seat_once(server):
    host, key = server.open(homies=["easy"] * 6), str(uuid.uuid4())
    answers = at_once([partial(host.spectator.post, "/seats", {"name": "Bo"}, key)] * 5)
    assert [ok(answer, 201)["seat"] for answer in answers] == [7] * 5
    assert host.view()["seq"] == 2


def test_a_key_is_scoped_to_its_guest_and_its_request(server):
    ada, other = server.open(), server.open()
    add = {"type": "add_homie", "level": "easy"}
    answers = at_once([partial(host.send, add, key="1") for host in (ada, ada, ada, other)])
    assert [len(ok(answer)["seats"]) for answer in answers] == [2] * 4
    assert refusal(ada.send({"type": "start"}, key="1")) == (422, "idempotency_key_reused")


def test_a_refused_write_leaves_its_key_free(server):
    ada = server.open()
    assert refusal(ada.send({"type": "start"}, key="go")) == (409, "too_few_seats")
    ada.invite("Bo")
    assert ok(ada.send({"type": "start"}, key="go"))["phase"] == "playing"


def test_a_key_without_a_token_must_be_hard_to_guess(server):
    for key in "1", "a" * 40:
        answer = server.http.post("/v1/nights", json=OPEN, headers={"Idempotency-Key": key})
        assert refusal(answer) == (400, "weak_idempotency_key")


def test_rematches_that_race_open_one_night(server):
    (ada,) = server.table(1, homies=["easy"])
    ok(ada.send({"type": "end"}))
    answers = at_once([partial(ada.send, {"type": "rematch"})] * 5)
    assert len({ok(answer)["rematch"] for answer in answers}) == 1
    assert len(ok(server.http.get("/v1/nights", headers=auth(ada.token)))["nights"]) == 2

"""What one guest does, or one address, harms no other."""

from itertools import count

import pytest

from tests.servers import Guest, Server, at_once, eventually, finish, ok, refusal

NEVER = 0.001
PACK = {"drunk": [{"title": f"Card {n}", "text": "x" * 300} for n in range(100)]}


def next_game(guests, game="drink-exchange"):
    night = ok(guests[0].send({"type": "rematch", "game": game}))["rematch"]
    return [Guest(one.server, {"night": night, "token": one.token}) for one in guests]


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    quotas = f"guest_bytes=Rate(200_000, {NEVER}), evening_bytes=Rate(800_000, {NEVER})"
    limits = f"limits=Limits(wrong_codes=Rate(3, {NEVER}), {quotas})"
    db = tmp_path_factory.mktemp("strict") / "nights.db"
    with Server(db, settings=f"{limits}, away_seconds=0.6") as running:
        yield running


def test_the_host_gets_a_pass_only_for_a_guest_who_is_gone(strict):
    ada, bo = strict.table(options={"timer": None})
    with bo.socket():
        ok(bo.order(beer=3))
        assert refusal(ada.post("/passes", {"seat": 1})) == (409, "guest_present")
    eventually(lambda: ada.view()["away"] == [1])
    seat_pass = {"pass": ok(ada.post("/passes", {"seat": 1}), 201)["pass"]}
    with bo.socket() as back:
        back.next()
        assert refusal(ada.post("/move-ins", seat_pass)) == (409, "guest_present")
    eventually(lambda: ada.view()["away"] == [1])
    tab = Guest(strict, ok(ada.spectator.post("/move-ins", seat_pass), 201))
    for view in tab.view(), ok(tab.get(seat=1)), ok(tab.get("/replay", seat=1, step=4)):
        assert (view["yours"], view["table"]["your_orders"]) == ([1], [])
    ok(ada.order())
    assert tab.prompt() == "order-2-1"


def test_points_follow_a_pass_and_not_a_name(server):
    ada, bo, cy = server.table(3)
    seat_pass = ok(cy.post("/passes", {"seat": 2}), 201)["pass"]
    finish(
        [ada, bo, cy := Guest(server, ok(cy.spectator.post("/move-ins", {"pass": seat_pass}), 201))]
    )
    ada, bo, cy = next_game([ada, bo, cy])
    ok(bo.send({"type": "leave", "seat": bo.view()["yours"][0]}))
    other = ada.invite("Guest 1")
    seat_pass = ok(cy.post("/passes", {"seat": cy.view()["yours"][0]}), 201)["pass"]
    cy = Guest(server, ok(cy.spectator.post("/move-ins", {"pass": seat_pass}), 201))
    ok(ada.send({"type": "start"}))
    finish([ada, other, cy])
    standings = ok(ada.get("/evening"))["standings"]
    assert sorted((one["name"], one["nights"], one["seat"] is None) for one in standings) == [
        ("Ada", 2, False),
        ("Guest 1", 1, False),
        ("Guest 1", 1, True),
        ("Guest 2", 2, False),
    ]


def test_an_earlier_game_does_not_give_away_the_code_of_a_locked_door(server):
    first = server.open()
    (ada,) = next_game([first])
    ok(ada.send({"type": "set_door", "locked": True}))
    for answer in first.spectator.get(), first.spectator.get("/replay", step=1):
        assert first.code not in answer.text


def test_the_host_still_knows_by_name_whom_they_removed_in_an_earlier_game(server):
    ada = server.open()
    bo = ada.invite("Bo")
    ok(ada.send({"type": "remove_guest", "seat": 1}))
    ada, bo = next_game(next_game([ada, bo]))
    assert (ada.view()["kept_out"], ada.spectator.view()["kept_out"]) == (["Bo"], [])
    assert refusal(bo.post("/seats", {"name": "Bo"})) == (403, "kept_out")
    assert ok(ada.send({"type": "let_back", "index": 0}))["kept_out"] == []


def test_a_next_game_is_not_refused_where_a_new_night_is(db):
    with Server(db, settings=f"limits=Limits(nights=Rate(1, {NEVER}))") as server:
        ada = server.open()
        assert server.http.post("/v1/rooms", json={"game": "beer-run"}).status_code == 429
        (ada,) = next_game([ada], "beer-run")
        assert (ada.view()["game"], ada.view()["phase"]) == ("beer-run", "lobby")


def test_a_second_next_game_must_be_the_same_one(server):
    ada = server.open()
    asked = {"type": "rematch", "game": "beer-run-mini", "options": {"rounds": 3}}
    night = ok(ada.send(asked))["rematch"]
    assert ok(ada.send(asked))["rematch"] == ok(ada.send({"type": "rematch"}))["rematch"] == night
    for other in {"game": "beer-run"}, {"game": "beer-run-mini/1"}, {"options": {"rounds": 4}}:
        assert refusal(ada.send(asked | other)) == (409, "other_rematch")


def test_a_whole_party_cheers_and_its_spectators_back_a_side(strict):
    guests = strict.table(99, game="beer-run-party")
    cheers = [lambda one=one: one.post("/reactions", {"reaction": "cheers"}) for one in guests]
    watcher = guests[0].spectator
    backing = [lambda: watcher.post("/reactions", {"reaction": "fire", "backs": 1})] * 30
    with watcher.socket(reactions=True) as tv:
        tv.next()
        assert {answer.status_code for answer in at_once(cheers + backing)} == {200}
        shown = []
        while len(shown) < 129:
            shown += filter(None, [tv.next().get("reaction")])
    assert sum("backs" in one for one in shown) == 30


def test_wrong_codes_do_not_shut_an_address_out_of_its_own_room(strict):
    def at(address):
        return {"X-Forwarded-For": f"127.0.0.{address}"}

    def room(address):
        return ok(
            strict.http.post("/v1/rooms", json={"game": "beer-run"}, headers=at(address)), 201
        )

    def status(code):
        return strict.http.get(f"/v1/codes/{code}", headers=at(7)).status_code

    ours, visited, theirs = room(7), room(8), room(8)
    ok(strict.http.get(f"/v1/nights/{visited['night']}", headers=at(7)))
    assert [status("WRONG") for _ in range(4)] == [404, 404, 404, 429]
    assert [status(one["code"]) for one in (ours, visited, theirs)] == [200, 200, 429]


def test_a_guest_who_stores_too_much_opens_no_more_and_plays_on(strict):
    ada = strict.open(game="beer-run")
    for sent in count():
        answer = ada.send({"type": "set_options", "options": {"pack": PACK | {"name": f"{sent}"}}})
        if answer.status_code != 200:
            break
    assert (sent, refusal(answer)) == (3, (429, "too_many_bytes"))
    opening = {"game": "drink-exchange", "name": "Ada"}
    headers = {"Authorization": f"Bearer {ada.token}"}
    assert refusal(strict.http.post("/v1/nights", json=opening, headers=headers))[0] == 429
    assert strict.open().view()["hosting"]
    assert ok(ada.send({"type": "start"}))["phase"] == "playing"


def test_a_guest_who_uses_up_the_pubs_quota_stops_no_other_table(db):
    with Server(db, settings=f"limits=Limits(bytes=Rate(100_000, {NEVER}))") as server:
        ada, bo = server.table()
        opening = {"game": "beer-run", "name": "Pest", "options": {"pack": PACK}}
        statuses = [server.http.post("/v1/nights", json=opening).status_code for _ in range(3)]
        assert statuses == [201, 201, 429]
        assert finish([ada, bo])["winners"]
        ada, bo = next_game([ada, bo])
        ok(ada.send({"type": "set_options", "options": {"timer": 20}}))
        assert ada.invite("Cy").seat == 2


def test_a_chain_of_next_games_is_bounded_too(strict):
    ada = strict.open(game="beer-run", options={"pack": PACK})
    for _ in range(10):
        if (answer := ada.send({"type": "rematch", "game": "beer-run"})).status_code != 200:
            break
        ada.night = answer.json()["rematch"]
    assert refusal(answer) == (429, "too_many_bytes")
    assert ada.view()["phase"] == "lobby"

"""One room for a whole evening: a TV's room, the next game, the standings, and reactions."""

import re

import pytest

from nightcap_api.runtime.access.codes import new_code
from tests.servers import Guest, Server, at_once, auth, finish, ok, refusal

CHEERS = {"reaction": "cheers"}


def go_on(guests, game, **more):
    """The first guest is the host."""
    night = ok(guests[0].send({"type": "rematch", "game": game, **more}))["rematch"]
    for guest in guests:
        guest.night = night


def test_the_first_of_several_phones_at_once_becomes_the_host(server):
    tv = Guest(server, ok(server.http.post("/v1/rooms", json={"game": "beer-run"}), 201))
    assert (tv.view()["unhosted"], tv.view()["seats"], tv.view()["code"]) == (True, [], tv.code)
    guests = at_once([lambda: tv.invite("Sam")] * 4)
    assert [guest.seat for guest in guests if guest.view()["hosting"]] == [0]
    assert [seat["name"] for seat in tv.view()["seats"]] == ["Sam", "Sam 2", "Sam 3", "Sam 4"]
    assert not tv.view()["unhosted"]


def test_the_code_and_the_standings_last_the_evening_and_a_restart(db):
    with Server(db) as server:
        guests = server.table(4, seed="one evening")
        ada, expected = guests[0], {}
        for game in "beer-run-mini", "drink-exchange", None:
            end = finish(guests)
            table = end["table"]
            worths = [seat["worth"] for seat in table.get("seats", ())]
            places = [1 + sum(other > worth for other in worths) for worth in worths]
            places = places or [team["place"] for team in table["teams"]]
            for seat, place in zip(end["seats"], places, strict=True):
                earned = 0 if 1 < place == max(places) else 3 - sorted({*places}).index(place)
                expected[seat["name"]] = expected.get(seat["name"], 0) + earned
            if game:
                go_on(guests, game, options={"rounds": 3} if "mini" in game else {})
                assert ok(server.http.get(f"/v1/codes/{ada.code}")) == {"night": ada.night}
                ok(ada.send({"type": "start"}))
        server.kill()
        server.start()
        evening = ok(ada.spectator.get("/evening"))
    assert [night["game"] for night in evening["nights"]] == [
        "drink-exchange",
        "beer-run-mini",
        "drink-exchange",
    ]
    points = {one["name"]: one["points"] for one in evening["standings"]}
    assert points == expected
    assert list(points.values()) == sorted(points.values(), reverse=True)


def test_a_code_leads_to_its_night_after_the_start_and_after_the_end(server):
    ada, bo = server.table()
    watch = f"/v1/codes/{ada.code}?watch=true"
    assert refusal(server.http.get(f"/v1/codes/{ada.code}")) == (404, "code_closed")
    assert ok(server.http.get(watch)) == {"night": ada.night}
    ok(ada.send({"type": "set_door", "locked": True}))
    assert refusal(server.http.get(watch)) == (404, "code_closed")
    assert ok(server.http.get(watch, headers=auth(bo.token))) == {"night": ada.night}
    ok(ada.send({"type": "set_door", "locked": False}))
    finish([ada, bo])
    assert ok(server.http.get(watch)) == {"night": ada.night}


def test_a_refused_change_of_game_leaves_the_lobby_open(server):
    ada = server.open(game="beer-run-party")
    guests = [ada, *(ada.invite(f"Guest {number}") for number in range(8))]
    change = {"type": "rematch", "game": "drink-exchange"}
    assert refusal(guests[1].send(change)) == (403, "not_host")
    assert refusal(ada.send(change)) == (422, "too_many_seats")
    assert refusal(ada.send(change | {"game": "darts"})) == (422, "unknown_game")
    assert ada.view()["phase"] == "lobby"
    ok(guests.pop().send({"type": "leave", "seat": 8}))
    go_on(guests, "drink-exchange")
    assert (ada.view()["game"], len(ada.view()["seats"])) == ("drink-exchange", 8)


def test_reactions_reach_those_who_ask_and_stay_out_of_the_log(server):
    ada, bo = server.table()
    seq = ada.view()["seq"]
    with ada.spectator.socket(reactions=True) as tv, ada.socket() as phone:
        tv.next(), phone.next()
        ok(bo.post("/reactions", CHEERS))
        ok(bo.spectator.post("/reactions", {"reaction": "groan"}))
        ok(bo.post("/reactions", CHEERS | {"backs": 0}))
        for seat in -1, 99:
            assert refusal(bo.post("/reactions", CHEERS | {"backs": seat})) == (422, "no_such_seat")
        assert refusal(bo.post("/reactions", CHEERS | {"backs": "0"})) == (400, "bad_field")
        assert [tv.next()["reaction"] for _ in range(3)] == [
            CHEERS | {"seat": 1},
            {"reaction": "groan", "seat": None},
            CHEERS | {"seat": 1, "backs": 0},
        ]
        assert ok(ada.send({"type": "set_reactions", "on": False}))["seq"] == seq + 1
        assert phone.next()["view"]["reactions"] is False
    for body in CHEERS, CHEERS | {"backs": 0}:
        assert refusal(bo.post("/reactions", body)) == (403, "no_reactions")
    assert refusal(bo.post("/reactions", {"reaction": "<b>"})) == (400, "bad_field")


def test_a_stream_names_its_reactions(server):
    ada = server.open()
    with server.http.stream("GET", f"/v1/nights/{ada.night}/stream?reactions=true") as answer:
        lines = filter(None, answer.iter_lines())
        next(lines), next(lines)
        ok(ada.post("/reactions", CHEERS))
        assert [next(lines), next(lines)] == [
            "event: reaction",
            'data: {"reaction":"cheers","seat":0}',
        ]


def test_one_guest_cannot_flood_the_tv(db):
    with Server(db) as server:
        ada, bo = server.table()
        answers = at_once([lambda: ada.post("/reactions", CHEERS)] * 20)
        assert 5 <= sum(answer.is_success for answer in answers) < 10
        assert {refusal(one) for one in answers if one.is_error} == {(429, "too_many_reactions")}
        ok(bo.post("/reactions", CHEERS))


@pytest.mark.parametrize("letters", [6, 10])
def test_no_code_is_rude(letters):
    codes = {new_code(letters) for _ in range(20_000)}
    assert len(codes) > 19_900
    assert not [code for code in codes if re.search("KKK|FCK|CNT|SHT|WTF|NGR|XXX", code)]


def test_a_tvs_room_that_empties_goes_to_the_next_guest(server):
    tv = Guest(server, ok(server.http.post("/v1/rooms", json={"game": "beer-run"}), 201))
    assert ok(tv.invite("Ada").send({"type": "leave", "seat": 0}))["unhosted"]
    assert tv.invite("Cy").view()["hosting"]


def test_a_homie_earns_no_points_under_a_leavers_name(server):
    ada, bo = server.table()
    ok(bo.send({"type": "leave", "seat": 1}))
    finish([ada])
    assert [one["name"] for one in ok(ada.get("/evening"))["standings"]] == ["Ada"]

"""The finale and the recap, on a real server."""

import json

from nightcap_api.runtime.access.guests import Guest as Token
from nightcap_replays import open_store
from tests.api.test_evening import go_on
from tests.api.test_groups import GAME, founded
from tests.servers import Server, eventually, ok, refusal
from tests.tables import evening, numbered, seated_at


def recap(guest):
    return eventually(lambda: (found := ok(guest.get("/recap")))["pending"] == 0 and found)


def test_the_host_ends_the_evening_and_can_think_again(server):
    ada, bo = server.table(options={"timer": None})
    assert refusal(ada.post("/finale", {"on": True})) == (409, "not_over")
    assert refusal(ada.get("/recap")) == (409, "not_played")
    ok(ada.send({"type": "end"}))
    assert refusal(bo.post("/finale", {"on": True})) == (403, "not_host")
    ok(ada.post("/finale", {"on": True, "slide": "champion"}))
    assert bo.spectator.view()["finale"]["slide"] == "champion"
    following = ok(ada.send({"type": "rematch"}))["rematch"]
    assert bo.view()["finale"] is None
    assert refusal(ada.post("/finale", {"on": True})) == (409, "other_rematch")

    ada.night = following
    ok(ada.post("/finale", {"on": True}))
    assert ada.view()["finale"]
    assert [(one["winners"], one["story"]) for one in recap(ada)["games"]] == [([], None)]
    assert ok(ada.send({"type": "start"}))["finale"] is None


def test_a_lobby_that_follows_no_game_has_no_finale(server):
    assert refusal(server.open().post("/finale", {"on": True})) == (409, "not_played")
    assert server.http.get(f"/v1/nights/{'0' * 32}/recap").status_code == 404


def test_a_recap_has_the_whole_evening_but_for_what_the_host_hides(server):
    tokens = [Token.new() for _ in range(4)]
    games = [("tall-tales", {"rounds": 2}), ("tall-tales", {"rounds": 1})]
    nights = evening(games, guests=[one.id for one in tokens], lie=numbered())
    ada, bo, *_ = seated_at(server, nights, tokens)
    ada.night = nights[0].id
    found = recap(ada)
    assert [one["night"] for one in found["games"]] == [one.id for one in nights]
    assert [one["hosting"] for one in (*found["games"], *recap(bo)["games"])] == [1, 1, 0, 0]
    best = found["answers"][0]
    assert (best["game"], len(best["exhibit"]["fans"])) == (0, 3)
    (liar,) = [one for one in found["awards"] if one["kind"] == "liar"]
    assert found["standings"][liar["who"][0]]["name"] == "Bo"

    for answer in found["answers"][:2]:
        assert refusal(bo.send({"type": "hide", "text": "x"})) == (403, "not_host")
        ok(ada.send({"type": "hide", "text": answer["exhibit"]["text"]}))
    after = recap(bo)
    assert after["answers"] == found["answers"][2:]
    for answer in found["answers"][:2]:
        assert answer["exhibit"]["text"] not in json.dumps(after).upper()
    assert after["standings"] == found["standings"]


def test_a_finale_on_screen_hears_of_an_erasure_and_a_purge_by_another_program(server):
    host, _, guests = founded(server)
    ada, first = guests[0], guests[0].night
    go_on(guests, GAME)
    ok(ada.post("/finale", {"on": True}))
    with ada.socket() as tv, open_store(server.db) as store:
        shown = tv.next()["view"]["finale"]
        store.erase_member(store.groups.with_code(host.code).id, host.members()["Bo"])
        while tv.view["finale"] == shown:
            tv.next()
        assert tv.view["finale"] | {"edition": shown["edition"]} == shown
        assert '"Bo"' not in ada.get("/recap").text
        store.purge([first])
        while tv.view["finale"]:
            tv.next()


def test_games_are_reviewed_as_an_evening_at_screens_goes_on(db):
    with Server(db, settings="recap_seconds=0") as server:
        for screen in False, True:
            (ada,) = server.table(1, homies=["easy"], options={"timer": None})
            ok(ada.order()), ok(ada.send({"type": "end"}))
            with ada.socket(screen=screen) as socket:
                socket.next()
                ok(ada.send({"type": "rematch"}))
        eventually(lambda: server.metric("reviews_total"))
        assert ok(ada.get("/recap"))["pending"] == 0
        assert server.metric("reviews_total") == 1

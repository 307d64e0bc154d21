"""Groups over HTTP: what the code gives, what only a host may do, and what nobody gets."""

import pytest

from nightcap_api.client import Client, Refused
from nightcap_api.runtime import clock
from nightcap_api.runtime.access.guests import Guest as Token
from nightcap_core import Night, Place, find_game
from nightcap_replays import open_store
from tests.api.test_evening import go_on
from tests.groups import WEEK, wipe_projections
from tests.servers import Guest, Server, auth, finish, ok, refusal
from tests.tables import played, seated_at

GAME = "high-roll"
NOT_HOST = 403, "not_group_host"
QUESTION = {"text": "Which street is this pub in?", "answer": "Mill Lane", "wrong": ["High Street"]}
PACK = {"name": "Our quiz", "game": "pub-quiz", "pack": {"question": [QUESTION]}}


class Visitor:
    """A device that knows a group's code."""

    def __init__(self, server, code, token=None):
        self.server, self.code, self.token = server, code, token

    def get(self, path="", **params):
        url = f"/v1/groups/{self.code}{path}"
        return self.server.http.get(url, params=params, headers=auth(self.token))

    def post(self, path, **body):
        url = f"/v1/groups/{self.code}{path}"
        return self.server.http.post(url, json=body, headers=auth(self.token))

    def having(self, token):
        return Visitor(self.server, self.code, token)

    def room(self, game=GAME, **more):
        return Guest(self.server, ok(self.post("/rooms", game=game, **more), 201))

    def members(self):
        return {one["name"]: one["id"] for one in ok(self.get())["members"]}


def make(guest, name="Tuesdays", **headers):
    body = {"night": guest.night, "name": name}
    return guest.server.http.post("/v1/groups", json=body, headers=auth(guest.token) | headers)


def use_key(server, key):
    return server.http.post("/v1/group-keys", json={"key": key})


def play(guests):
    ok(guests[0].send({"type": "start"}))
    finish(guests)


def founded(server):
    """After one game: the group's host, the recovery key, and the two who played."""
    ada = server.open(game=GAME)
    play(guests := [ada, ada.invite("Bo")])
    made = ok(make(ada), 201)
    return Visitor(server, made["code"], ada.token), made["key"], guests


def every_route(server):
    host, key, (ada, bo) = founded(server)
    go_on([ada, bo], "pub-quiz")
    page, names = ok(host.get()), host.members()
    pack = f"/packs/{ok(host.post('/packs', **PACK), 201)['id']}"
    member = f"/members/{names['Bo']}"
    for path in "/evenings", "/seasons/1", member, f"{member}/games", pack:
        ok(host.get(path))
    ok(ada.post("/pack", {"pack": pack[7:]})), ok(ada.get("/group")), host.room()
    ok(server.http.get("/v1/groups", headers=auth(ada.token))), ok(use_key(server, key))
    for path, body in {
        "": {"name": "Fridays"},
        "/evenings": {"night": ada.night},
        "/seasons": {},
        "/key": {},
        pack: {"shared": True},
        f"{pack}/remove": {},
        member: {"name": "Bob"},
        f"{member}/merge": {"into": names["Ada"]},
        f"/members/{names['Ada']}/erase": {"name": "Ada"},
        f"/evenings/{page['evenings']['evenings'][0]['id']}/remove": {},
    }.items():
        ok(host.post(path, **body))
    host.code = ok(host.post("/code"))["code"]
    ok(host.post("/delete", name="Fridays"))


def points(standings):
    return {one["name"].title(): one["points"] for one in standings}


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_a_group_comes_back_on_new_phones_after_a_restart(kind, db, request):
    database = request.getfixturevalue("postgres_database") if kind == "postgres" else db
    with Server(database, errors=db.with_name("errors")) as server:
        host, key, guests = founded(server)
        go_on(guests, GAME)
        play(guests)
        first = ok(guests[0].get("/evening"))["standings"]
        server.kill()
        server.start()
        anyone = Visitor(server, f"{host.code[:4]}-{host.code[4:]}".lower())
        tv = anyone.room()
        assert anyone.room().night == tv.night
        shown = ok(tv.get("/group"))["group"]
        assert (shown["name"], shown["code"], shown["hosting"]) == ("Tuesdays", host.code, False)
        champions = [one["name"] for one in shown["last_champion"]["members"]]
        assert champions == sorted(one["name"] for one in first if one["place"] == 1)
        play(guests := [tv.invite(name) for name in ("bo", "Ada", "Cy")])
        second, page = points(ok(tv.get("/evening"))["standings"]), ok(anyone.get())
        expected = {name: earned + points(first).get(name, 0) for name, earned in second.items()}
        assert points(page["season"]["standings"]) == expected
        assert (page["tonight"]["night"], page["tonight"]["code"]) == (tv.night, tv.code)
        newer = ok(anyone.get("/evenings", limit=1))
        older = ok(anyone.get("/evenings", limit=1, cursor=newer["next"]))
        assert newer["evenings"] + older["evenings"] == page["evenings"]["evenings"]
        assert ([len(one["games"]) for one in older["evenings"]], older["next"]) == ([2], None)
        bos = f"/members/{anyone.members()['Bo']}"
        two = ok(anyone.get(f"{bos}/games", limit=2))
        rest = ok(anyone.get(f"{bos}/games", cursor=two["next"]))["games"]
        assert (two["games"] + rest, len(rest)) == (ok(anyone.get(bos))["history"]["games"], 1)
        assert ok(anyone.having(ok(use_key(server, key))["token"]).get())["hosting"]


def test_the_code_gives_no_power_and_no_secret(server):
    host, key, (ada, bo) = founded(server)
    pack, member = ok(host.post("/packs", **PACK), 201)["id"], host.members()["Ada"]
    guest = host.having(bo.token)
    told = "".join(guest.get(path).text for path in ("", "/evenings", f"/members/{member}"))
    told += bo.get("/group").text
    guest_id = ada.get("/log").text.split('"guest":"')[1].split('"')[0]
    assert [one for one in (key, ada.token, guest_id, "Mill Lane") if one in told] == []
    assert refusal(guest.get(f"/packs/{pack}")) == NOT_HOST
    for path, body in {
        "": {"name": "Mine"},
        "/code": {},
        "/key": {},
        "/delete": {"name": "Tuesdays"},
        "/seasons": {},
        "/evenings/any/remove": {},
        f"/members/{member}": {"name": "Loser"},
        f"/members/{member}/merge": {"into": "any"},
        f"/members/{member}/erase": {"name": "Ada"},
        "/packs": PACK,
        f"/packs/{pack}": {"shared": True},
        f"/packs/{pack}/remove": {},
    }.items():
        assert refusal(guest.post(path, **body)) == NOT_HOST, path
    # Nor does hosting another group reach into this one.
    other, *_ = founded(server)
    assert refusal(other.get(f"/packs/{pack}")) == (404, "no_such_pack")
    for path, body in ("", {"name": "Loser"}), ("/merge", {"into": other.members()["Bo"]}):
        assert refusal(other.post(f"/members/{member}{path}", **body)) == (404, "no_such_member")


def test_a_replays_link_gives_no_way_in_and_the_evenings_own_screens_follow(server):
    host, _, _ = founded(server)
    tv = host.room(new=True)
    ada, bo = tv.invite("Ada"), tv.invite("Bo")
    with tv.socket() as watching:
        watching.next()
        play([ada, bo])
        with tv.socket(code="BCDFGH") as late:
            assert late.next()["view"]["evening_code"] is None
            lobby = ok(ada.send({"type": "rematch"}))["rematch"]
            assert late.next()["view"]["rematch"] is None
        while watching.view["rematch"] != lobby:
            watching.next()
    stranger = Guest(server, {"night": tv.night, "token": server.open("Mallory").token})
    fork = Guest(server, ok(stranger.post("/forks", {"step": 5, "seat": 0}), 201))
    told = [stranger.get(path) for path in ("", "/replay", "/log", "/group", "/evening", "/recap")]
    told += [stranger.get("/replay", step=1), stranger.get(seat=0), fork.get(), fork.get("/group")]
    assert {one.status_code for one in told} == {200}
    with stranger.stream() as views:
        text = "".join(one.text for one in told) + str(next(views))
    assert [one for one in (lobby, tv.code, host.code) if one in text] == []
    seen = ok(stranger.get("/group"))["group"]
    assert (seen["members"], seen["last_champion"]) == ([], None)
    checked = server.http.post("/v1/logs/check", content=stranger.get("/log").content)
    assert checked.status_code == 200
    with tv.socket(code=tv.code) as reloaded:
        assert reloaded.next()["view"]["rematch"] == lobby
    assert ok(tv.get(code=tv.code.lower()))["rematch"] == bo.view()["rematch"] == lobby


def last_week(server, left_open):
    """Two who played a week ago: at that podium, or in the lobby that followed it."""
    tokens, at = [Token.new(), Token.new()], clock.now() - WEEK
    places = [Place("Ada", tokens[0].id), Place("Bo", tokens[1].id)]
    nights = [played(Night.open(find_game(GAME), tokens[0].id, places, at=at, code="BCDFGH"))]
    nights += [nights[0].rematch(tokens[0].id, at=at + 60_000, code="BCDFGH")] * left_open
    return nights[0].id, seated_at(server, nights, tokens)


@pytest.mark.parametrize("left_open", [False, True])
def test_going_on_from_last_weeks_game_is_a_new_evening(db, left_open):
    with Server(db) as server:
        first, guests = last_week(server, left_open)
        ada, old = guests[0], Guest(server, {"night": first})
        club = Visitor(server, ok(make(ada), 201)["code"])
        if not left_open:
            go_on(guests, GAME)
        (before,) = ok(club.get())["evenings"]["evenings"]
        assert ok(ada.get("/group"))["group"]["last_champion"]["members"] == before["champions"]
        assert ok(ada.get("/evening"))["standings"] == []
        play(guests)
        tonight = [ada.night]
        go_on(guests, GAME)
        play(guests)
        tonight.append(ada.night)
        page = ok(club.get())
        listed = [[game["night"] for game in one["games"]] for one in page["evenings"]["evenings"]]
        assert listed == [tonight, [first]]
        assert [one["evenings"] for one in page["members"]] == [2, 2]
        recaps = [ok(one.get("/recap")) for one in (ada, old)]
        assert [[game["night"] for game in one["games"]] for one in recaps] == listed
        assert recaps[0]["began_at"] > clock.now() - WEEK / 7
        with open_store(db) as store:
            wipe_projections(store)
            store.groups.projections.rebuild()
        assert ok(club.get()) == page


def test_a_link_from_before_the_group_leads_to_none_of_its_rooms(db):
    with Server(db) as server:
        first, guests = last_week(server, left_open=False)
        old = Guest(server, {"night": first})
        go_on(guests, GAME)
        assert old.view()["rematch"] == guests[0].night
        so_far = [ok(guests[0].get("/evening", tonight=one))["nights"] for one in (False, True)]
        assert [len(nights) for nights in so_far] == [2, 1]
        ok(make(guests[0]), 201)
        assert (old.view()["rematch"], "BCDFGH" in old.get("/log").text) == (None, False)


def test_a_locked_door_gives_no_way_in(server):
    host, _, (ada, bo) = founded(server)
    go_on([ada, bo], GAME)
    assert ok(ada.spectator.get("/group"))["group"]["code"] == host.code
    ok(ada.send({"type": "set_door", "locked": True}))
    assert ok(ada.spectator.get("/group"))["group"]["code"] is None
    assert ok(bo.get("/group"))["group"]["code"] == host.code
    outside = host.having(None)
    assert ada.night not in outside.get().text
    assert ada.code not in outside.get().text
    assert refusal(outside.post("/rooms", game=GAME)) == (403, "door_locked")
    assert ok(host.having(bo.token).get())["tonight"]["night"] == ada.night


def test_a_replays_link_leads_to_no_other_evening(server):
    host, _, (ada, _) = founded(server)
    tv = host.room(new=True)
    play([seated := tv.invite("Ada"), tv.invite("Bo")])
    assert ok(seated.get("/group"))["group"]["last_champion"]["members"]
    assert ada.night not in seated.get("/group").text


def test_only_a_rooms_host_brings_it_into_a_group_and_only_into_one(server):
    host, _, (ada, bo) = founded(server)
    assert refusal(make(bo)) == (403, "not_host")
    assert refusal(make(ada)) == (409, "other_group")
    cy = server.open("Cy", game=GAME)
    play([cy, di := cy.invite("Di")])
    assert ok(cy.get("/group")) == {"group": None}
    assert refusal(host.having(di.token).post("/evenings", night=cy.night)) == (403, "not_host")
    ok(host.post("", hosts_only=True))
    assert refusal(host.having(cy.token).post("/evenings", night=cy.night)) == NOT_HOST
    assert refusal(host.having(None).post("/rooms", game=GAME, new=True)) == NOT_HOST
    ok(host.post("", hosts_only=False))
    ok(host.having(cy.token).post("/evenings", night=cy.night))
    assert sorted(host.members()) == ["Ada", "Bo", "Cy", "Di"]


def test_a_lost_phone_is_shut_out_by_a_new_key_and_a_stranger_by_a_new_code(server):
    lost, key, _ = founded(server)
    new = lost.having(ok(use_key(server, f" {key.lower()} "))["token"])
    renewed = ok(new.post("/key"))["key"]
    assert refusal(use_key(server, key)) == (404, "no_such_key")
    assert refusal(lost.post("/seasons")) == NOT_HOST
    new.code = ok(new.post("/code"))["code"]
    assert refusal(lost.get()) == (404, "no_such_group")
    assert ok(use_key(server, renewed))["code"] == new.code
    assert refusal(server.http.get(f"/v1/codes/{new.code}")) == (404, "no_such_code")


def test_a_retry_gets_the_key_that_it_missed(server):
    ada, retry = server.open(), {"Idempotency-Key": "once"}
    assert ok(make(ada, **retry), 201) == ok(make(ada, **retry), 201)


def test_a_pack_is_played_without_reaching_a_phone(server):
    host, _, _ = founded(server)
    pack = ok(host.post("/packs", **PACK, source="typed"), 201)
    assert ok(host.post("/packs", **PACK | {"name": "OUR QUIZ"}), 201)["id"] == pack["id"]
    tv, use = host.having(None).room("pub-quiz"), {"pack": pack["id"], "options": {"rounds": 1}}
    bo = tv.invite("Bo")
    # Its host could read the answers in the log.
    assert (ok(bo.get("/group"))["group"]["packs"], refusal(bo.post("/pack", use))) == (
        [],
        NOT_HOST,
    )
    ada = Guest(server, {"night": tv.night, "token": host.token})
    ok(ada.post("/seats", {"name": "Ada"}), 201)
    assert [one["questions"] for one in ok(bo.get("/group"))["group"]["packs"]] == [1]
    assert refusal(ada.post("/pack", use)) == (403, "not_host")
    assert "Mill Lane" not in str(ok(bo.post("/pack", use)))
    ok(bo.send({"type": "start"}))
    assert QUESTION["text"] in tv.get().text
    # Nor can Bo read them meanwhile, by way of a group of his own.
    own = Visitor(server, ok(make(server.open("Bo", bo.token)), 201)["code"], bo.token)
    assert refusal(own.post("/packs", name="Theirs", night=bo.night)) == (409, "not_over")
    kept = ok(host.get(f"/packs/{pack['id']}"))["pack"]
    assert kept["question"] == [QUESTION]
    ok(host.post(f"/packs/{pack['id']}", shared=True))
    ok(host.room("pub-quiz", new=True).invite("Cy").post("/pack", use))
    other = host.room("tall-tales", new=True).invite("Cy")
    assert refusal(other.post("/pack", use)) == (422, "bad_pack")


def test_bad_input_names_its_cause_and_changes_nothing(server):
    host, _, _ = founded(server)
    before, bo = ok(host.get()), f"/members/{host.members()['Bo']}"
    for answer, expected in [
        (host.post("", name=" "), (422, "bad_name")),
        (host.post("/seasons", name="x" * 65), (422, "bad_name")),
        (host.post(bo, name="\x1b[2J"), (422, "bad_name")),
        (host.post(bo, name="ada"), (409, "name_taken")),
        (host.post(f"{bo}/merge", into=bo[9:]), (422, "same_member")),
        (host.post(f"{bo}/merge", into="\0"), (404, "no_such_member")),
        (host.post(f"{bo}/erase", name="Ada"), (422, "not_confirmed")),
        (host.post("/delete", name=""), (422, "not_confirmed")),
        (host.post("/evenings", night="none"), (404, "no_such_night")),
        (host.post("/evenings/none/remove"), (404, "no_such_evening")),
        (host.post("/packs", **PACK | {"game": GAME}), (422, "bad_pack")),
        (host.post("/packs", **PACK, source="\0"), (422, "bad_pack")),
        (host.post("/packs", name="Nothing"), (422, "bad_pack")),
        (host.get("/evenings", cursor="x"), (400, "bad_query")),
        (host.get("/evenings", limit=0), (422, "bad_limit")),
        (host.get(f"{bo}/games", cursor="-1"), (400, "bad_query")),
        (host.get(f"/seasons/{10**30}"), (404, "no_such_season")),
    ]:
        assert refusal(answer) == expected, answer.request.url
    assert ok(host.get()) == before


def test_wrong_codes_and_keys_run_out_and_a_known_group_stays_open(db):
    with Server(db, settings="limits=Limits(wrong_codes=Rate(2, 0.001))") as server:
        host, key, _ = founded(server)
        ok(host.get())
        assert refusal(Visitor(server, "BCDFGHJK").get())[0] == 404
        assert refusal(use_key(server, key[::-1]))[0] == 404
        for answer in Visitor(server, "BCDFGHJL").post("/rooms", game=GAME), use_key(server, key):
            assert refusal(answer) == (429, "too_many_guesses")
        ok(host.get())


def test_the_python_client_makes_reads_and_recovers_a_group(server):
    with Client(server.url) as ada, Client(server.url) as later:
        group = ada.open(GAME, "Ada").make_group("Tuesdays")
        room = later.group(group.code).open_room(GAME)
        host = Guest(server, {"night": room.id, "token": ada.token})
        play([host, host.invite("Bo")])
        assert [len(one["games"]) for one in later.group(group.code).evenings()] == [1]
        assert later.group(group.code).member("bo")["member"]["games"] == 1
        with pytest.raises(Refused, match="token"):
            later.group(group.code).call("/seasons", {})
        assert later.recover_group(group.key).call("/seasons", {})["number"] == 2

"""A history goes to other devices, and nothing else goes with it."""

import pytest

from tests.servers import Guest, Server, auth, finish, ok, refusal


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def server(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("history")
    db = folder / "nights.db"
    if request.param == "postgres":
        db = request.getfixturevalue("postgres").new_database()
    with Server(db, errors=folder / "errors") as running:
        yield running


def post(server, route, token=None, **body):
    return server.http.post(f"/v1/history/{route}", json=body, headers=auth(token))


def played(server, name, token=None):
    guest = server.open(name, token, game="flip-a-war", homies=["easy"])
    ok(guest.send({"type": "start"}))
    guest.won = 0 in (winners := finish([guest])["winners"]) and 1 / len(winners)
    return guest


def nights(server, token, **query):
    return ok(server.http.get("/v1/nights", params=query, headers=auth(token)))


def listed(server, token):
    return [(one["night"], one["yours"]) for one in nights(server, token)["nights"]]


def test_a_code_adds_finished_nights_and_gives_nothing_of_a_running_one(server):
    old, new = played(server, "Ada"), played(server, "Ada")
    running = server.open("Ada", old.token, homies=["easy"])
    ok(running.send({"type": "start"}))
    code = ok(post(server, "codes", old.token))["code"]

    typed = f" {code[:8].lower()}-{code[8:]} "
    assert ok(post(server, "carry", new.token, code=typed)) == {"token": new.token}
    assert listed(server, new.token) == [(new.night, [0]), (old.night, [0])]
    assert listed(server, old.token) == [(running.night, [0]), (new.night, [0]), (old.night, [0])]
    (record,) = ok(server.http.get("/v1/record", headers=auth(new.token)))["games"]
    assert (record["nights"], record["wins"]) == (2, old.won + new.won)
    first = nights(server, new.token, limit=1)
    (second,) = nights(server, new.token, limit=1, cursor=first["next"])["nights"]
    assert second["night"] == old.night

    visitor = Guest(server, {"night": running.night, "token": new.token})
    assert visitor.view() == running.spectator.view()
    assert refusal(visitor.get(seat=0)) == (403, "not_your_seat")
    assert refusal(visitor.send({"type": "end"}))[0] == 403
    assert refusal(server.http.get("/v1/nights", headers=auth(code))) == (401, "bad_token")


def test_the_first_code_still_brings_all_that_was_played_since(server):
    first = played(server, "Bo")
    code = ok(post(server, "codes", first.token))["code"]
    second = played(server, "Bo", ok(post(server, "carry", code=code))["token"])
    assert second.token != first.token
    assert ok(post(server, "codes", second.token, code=code)) == {"code": code, "shared": True}
    other_code = ok(post(server, "codes", second.token))["code"]
    third = played(server, "Bo", ok(post(server, "carry", code=other_code))["token"])

    fourth = ok(post(server, "carry", code=code))["token"]
    assert listed(server, fourth) == [(one.night, [0]) for one in (third, second, first)]

    ok(post(server, "leave", third.token))
    assert listed(server, third.token) == [(third.night, [0])]
    assert listed(server, fourth) == [(second.night, [0]), (first.night, [0])]


def test_a_new_code_ends_the_old_ones_and_keeps_the_nights(server):
    old = played(server, "Eve")
    leaked = ok(post(server, "codes", old.token))["code"]
    new = played(server, "Eve", ok(post(server, "carry", code=leaked))["token"])
    stranger = ok(post(server, "carry", code=leaked))["token"]
    theirs, both = ok(post(server, "codes", stranger))["code"], listed(server, new.token)

    code = ok(post(server, "codes", new.token, code=leaked, renew=True))["code"]
    for ended in leaked, theirs:
        assert refusal(post(server, "carry", code=ended)) == (404, "no_such_history")
    assert listed(server, stranger) == []
    assert listed(server, ok(post(server, "carry", code=code))["token"]) == both
    assert listed(server, old.token) == listed(server, new.token) == both


def test_a_code_that_is_wrong_or_cancelled_is_refused(server):
    cy, dee = server.open("Cy"), server.open("Dee")
    code = ok(post(server, "codes", cy.token))["code"]
    assert ok(post(server, "codes", dee.token, code=code))["code"] != code
    assert listed(server, dee.token) == [(dee.night, [0])]
    ok(post(server, "leave", cy.token))
    for typed in code, "", "'; --", cy.token:
        assert refusal(post(server, "carry", code=typed)) == (404, "no_such_history")
    assert refusal(post(server, "codes")) == (401, "token_needed")

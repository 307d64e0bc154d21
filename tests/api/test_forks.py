import re

import pytest

from nightcap_api.runtime.access.guests import Guest as Token
from nightcap_core import find_game
from nightcap_replays import open_store
from nightcap_replays.log import logfile
from tests import tables
from tests.servers import Guest, finish, ok, refusal

OTHER_CARDS = [one for one in find_game("beer-run-mini").rulebook.cards if one != "guess-who"]
TALES = [{"text": f"Private tale {n} is ____.", "answer": f"truth{n}"} for n in range(40)]
CARDS = [{"game": "guess-who", "text": f"private card {n}"} for n in range(40)]
PACKS = {
    "tall-tales": {"rounds": 2, "pack": {"question": TALES}},
    "beer-run-mini": {
        "rounds": 1,
        "remote": True,
        "removed": OTHER_CARDS,
        "pack": {"question": CARDS},
    },
}


def stored(server, game, end_at=None, **options):
    tokens = [Token.new() for _ in tables.NAMES]
    night = tables.played(tables.opened(game, guests=[one.id for one in tokens], **options))
    if end_at:
        night = night.at_step(end_at).submit(tokens[0].id, {"type": "end"})
    return tables.seated_at(server, [night], tokens)


def forked(guest, **body):
    return Guest(guest.server, ok(guest.post("/forks", {"step": 1, "seat": 1} | body), 201))


def as_played(fork):
    while (view := fork.view())["phase"] != "over":
        for prompt in view["prompts"][:1]:
            assert view["repeatable"] == [prompt["key"]]
            ok(fork.send({"type": "autopilot", "as_played": True}, prompt["key"]))
    return view


def private_in(guest):
    log = guest.get("/log").text.lower()
    logfile.load(guest.get("/log").content)
    return {n for n in range(40) if f"private tale {n} " in log or f'private card {n}"' in log}


@pytest.mark.parametrize("game", PACKS)
def test_a_guests_fork_asks_what_the_night_asked_and_holds_no_more_of_the_pack(server, game):
    ada, bo, *_ = stored(server, game, **PACKS[game])
    dealt = private_in(bo)
    assert 0 < len(dealt) < 40
    fork = forked(bo)
    assert as_played(fork)["table"] == ada.view()["table"]
    assert private_in(fork) == dealt
    finish([again := forked(fork, others="normal")])
    assert private_in(again) <= dealt

    as_played(own := forked(ada))
    assert (len(private_in(own)), private_in(own.spectator)) == (40, dealt)


def test_a_guests_fork_goes_on_with_the_games_own_questions_where_the_night_had_ended(server):
    _, bo, *_ = stored(server, "tall-tales", end_at=3, **PACKS["tall-tales"])
    assert finish([fork := forked(bo)])["table"]["scene"]["round"] == [2, 2]
    assert private_in(fork) == private_in(bo) == {0}


@pytest.mark.parametrize("game", ["tall-tales", "beer-run-mini"])
def test_what_the_host_hides_after_a_fork_was_opened_is_hidden_there_too(server, game):
    ada, bo, *_ = stored(server, game, **PACKS[game] | {"rounds": 2})
    last = ada.view()["seq"]
    as_played(over := forked(bo, step=last))
    ok((given_up := forked(bo, step=last, paused=True)).send({"type": "end"}))
    waiting, paused = forked(bo, seat=0), forked(bo, step=last, paused=True)
    as_played(grandchild := forked(over, step=over.view()["seq"]))

    def shown(fork):
        view = fork.view()
        eyes = {"seat": "all"} if view["phase"] == "over" else {}
        steps = [fork.get("/replay", step=n + 1, **eyes) for n in range(view["seq"])]
        return "".join(one.text for one in (*steps, fork.get(), fork.get("/captions"))).lower()

    lie = re.search(r"fib 1 \d+ q", ada.get("/log").text)[0]
    assert lie in shown(over)
    ok(ada.send({"type": "hide", "text": lie}))
    seq = over.view()["seq"]
    ok(ada.send({"type": "hide", "text": lie}))
    assert (over.view()["seq"], paused.view()["paused"]) == (seq, True)
    as_played(waiting)
    for fork in over, given_up, waiting, paused, grandchild:
        assert lie not in shown(fork)
    with open_store(server.db) as store:
        for fork in over, given_up, waiting, paused, grandchild:
            store.verify(fork.night)


def test_a_long_night_is_forked_in_another_process_and_counts_for_nothing(server):
    ada, *_ = stored(server, "beer-run", rounds=8, remote=True)
    assert ada.view()["seq"] > 200
    record = ok(server.http.get("/v1/record", headers={"Authorization": f"Bearer {ada.token}"}))
    fork = forked(ada, step=ada.view()["seq"] - 9, paused=True)
    assert (fork.view()["paused"], fork.view()["evening_code"]) == (True, None)
    assert refusal(fork.spectator.post("/seats", {"name": "Mal"})) == (409, "already_started")
    assert refusal(fork.spectator.post("/claims", {"seat": 1})) == (409, "already_started")
    assert refusal(fork.post("/reactions", {"reaction": "wow"})) == (403, "no_reactions")
    ok(fork.send({"type": "resume"}))
    view = as_played(fork)
    assert view["winners"] == view["fork_of"]["winners"] == ada.view()["winners"]
    assert refusal(fork.send({"type": "rematch"})) == (422, "no_rematch")
    assert ok(fork.get("/evening"))["standings"] == []
    assert record == ok(
        server.http.get("/v1/record", headers={"Authorization": f"Bearer {ada.token}"})
    )


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"seat": 0}, "no_such_step"),
        ({"seat": 0, "step": 2, "round": 1}, "no_such_step"),
        ({"seat": 0, "step": 0}, "no_such_step"),
        ({"seat": 0, "step": 10**9}, "no_such_step"),
        ({"seat": 0, "round": 2}, "no_such_round"),
        ({"seat": 4, "step": 2}, "no_such_seat"),
    ],
)
def test_what_cannot_be_forked(server, body, code):
    ada, *_ = stored(server, "tall-tales", rounds=1)
    assert refusal(ada.post("/forks", body)) == (422, code)

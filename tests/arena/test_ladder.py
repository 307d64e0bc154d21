import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from nightcap_core import Night, Place, find_game
from nightcap_core.night.forks import branching
from nightcap_replays import open_store, read_log
from nightcap_replays.ladder.results import Result, Who
from nightcap_replays.ladder.standings import ladder_of
from tests.policies import random_policy
from tests.servers import Server, finish, ok

DB = "--db", "ladder.db"
PASSER = "trade = lambda *_: {'type': 'order', 'units': {}}\n"


@pytest.fixture
def ladder(nightcap):
    return lambda *words: json.loads(nightcap("ladder", "--json", *(words or DB)).stdout)


def listed(ladder):
    return sorted((one["name"], one["kind"], one["nights"]) for one in ladder["players"])


def played(places, game="drink-exchange", first=(), **more):
    host = places[0].guest
    night = Night.open(find_game(game), host, places, **more).submit(host, {"type": "start"})
    for guest, command in first:
        night = night.submit(guest, command)
    while not night.over:
        prompt = night.state.prompts[0]
        guest = next(filter(None, [night.state.seats[seat].guest for seat in prompt.seats]), None)
        night = (
            night.submit(guest, {"type": "autopilot"}, prompt=prompt.key)
            if guest
            else night.advance()
        )
    return night


def test_a_night_counts_once_and_rebuild_restores_the_ratings(arena, nightcap, ladder):
    assert arena("easy,hard,hard", 12, *DB) == arena("easy,hard,hard", 12)
    again = nightcap("arena", "--homies", "hard,easy,hard", "--nights", 18, *DB)
    assert "Stored 6 nights. 12 were there already" in again.stderr
    before = ladder()
    assert [(one["name"], one["nights"]) for one in before["players"]] == [
        ("hard", 18),
        ("easy", 18),
    ]
    assert sum(one["wins"] for one in before["players"]) == pytest.approx(18)
    with closing(sqlite3.connect("ladder.db")) as sql, sql:
        sql.execute("DELETE FROM nights")
    assert "No night counts yet" in nightcap("ladder", *DB).stdout
    nightcap("rebuild", *DB)
    assert ladder() == before
    with open_store("ladder.db") as store:
        assert all(store.verify(night).history.last.at > 0 for night in store.night_ids())


def test_a_file_is_known_by_what_it_holds(arena, nightcap, ladder):
    for folder, hidden in ("a", 8), ("b", 16), ("copy", 8):
        Path(folder).mkdir()
        Path(folder, "mine.safetensors").write_bytes(random_policy(hidden=hidden).to_bytes())
        Path(folder, "passer.py").write_text(f"{PASSER}# {hidden}")
        arena(f"{folder}/mine.safetensors,{folder}/passer.py:trade,easy", 3, *DB)
    assert listed(ladder()) == [
        ("easy", "homie", 6),
        *[("mine", "policy", 3)] * 2,
        *[("passer.py:trade", "agent", 3)] * 2,
    ]
    assert nightcap("ladder", *DB).stdout.count("mine #") == 2


def test_cards_and_round_robins_are_rated_by_game(arena, nightcap, ladder, postgres_database):
    db = "--db", postgres_database
    open_store(postgres_database).close()
    # A URL can hold a password.
    assert nightcap("ladder", *db).stdout.endswith("--db URL\n")
    duels = arena("easy,hard", 6, "--card", "flip-a-war", "--save", "logs", *db)["entrants"]
    arena("easy,normal,hard", 2, "--round-robin", *db)
    assert ladder(*db)["games"] == {"flip-a-war": 6, "drink-exchange": 6}
    card = ladder(*db, "--game", "flip-a-war")
    # The two Homies on the bench did not lose.
    assert {one["name"]: one["wins"] / 6 for one in card["players"]} == pytest.approx(
        {one["homie"]: one["win_share"] for one in duels}
    )
    assert listed(ladder(*db, "--min-nights", 5)) == [("easy", "homie", 10), ("hard", "homie", 10)]
    refused = nightcap("ladder", *db, "--game", "mia", status=2).stderr
    assert "Choose from: drink-exchange, flip-a-war" in refused
    with open_store(postgres_database) as store:
        saved = read_log("logs/night-000000.jsonl")
        assert store.verify(saved.id).records == saved.records


def test_the_arena_stores_nothing_unless_it_is_told_to(arena, nightcap, monkeypatch):
    monkeypatch.setenv("NIGHTCAP_DB", "mine.db")
    arena("easy,hard", 2)
    assert list(Path().glob("*.db")) == []
    assert "it is empty" in nightcap("arena", "--homies", "easy,hard", "--db", "", status=2).stderr


def test_which_nights_and_seats_count(nightcap, ladder):
    ada, bo, hard = Place("Ada", "ada"), Place("Bo", "bo"), Place("Gus", homie="hard")
    counted = played([ada, bo, hard], first=[("bo", {"type": "leave", "seat": 1})])
    fork = branching.fork(counted, "0" * 64, "ada", round_number=8, seat=0, others="easy")
    while not fork.over:
        fork = fork.submit("ada", {"type": "autopilot"}, prompt=fork.view("ada").prompts[0].key)
    nights = [
        counted,
        fork,
        played([ada, hard], seed="known"),
        played([ada, hard], first=[("ada", {"type": "end"})]),
        played([Place("Ada", "another"), bo], first=[("bo", {"type": "declare_bot"})]),
    ]
    with open_store("ladder.db") as store:
        for night in nights:
            store.append(night.id, 0, night.records)
    nightcap("arena", "--homies", "easy,hard", "--nights", 1, "--save", "logs")
    nightcap("import", "logs/night-000000.jsonl", *DB)
    assert listed(ladder()) == [*[("Ada", "guest", 1)] * 2, ("Bo", "bot", 1), ("hard", "homie", 1)]


@pytest.mark.parametrize(
    ("names", "places", "sides", "wins"),
    [
        ("A-C", (1, 1, 3), (), {"A": 0.5, "C": 0}),
        ("A--D", (1, 1, 1, 4), (), {"A": 0.33, "D": 0}),
        ("-BC", (1, 2, 3), (), {"B": 0, "C": 0}),
        ("A-CD", (1, 1, 2, 2), ((0, 1), (2, 3)), {"A": 1, "C": 0, "D": 0}),
        ("AB--E", (1, 1, 1, 1, 3), ((0, 1), (2, 3), (4,)), {"A": 0.5, "B": 0.5, "E": 0}),
    ],
)
def test_a_seat_that_its_guest_left_keeps_its_share_of_a_win(names, places, sides, wins):
    players = tuple([None if name == "-" else Who("guest", name, name) for name in names])
    found = ladder_of([Result("game", players, places, sides)])
    assert {one.name: one.wins for one in found.players} == wins


def test_partners_win_together(ladder):
    people = [Place(name, name.lower()) for name in ("Ada", "Bo", "Cy", "Di", "Ed")]
    night = played(people, "beer-run-mini", options={"rounds": 1, "remote": True})
    with open_store("ladder.db") as store:
        store.append(night.id, 0, night.records)
        assert [one.sides for one in store.results()] == [((0, 4), (1,), (2,), (3,))]
    players = {one["name"]: (one["rating"], one["wins"]) for one in ladder()["players"]}
    assert players["Ada"] == players["Ed"]


def test_a_policy_is_one_player_in_the_arena_and_on_a_running_server(arena, ladder):
    Path("mine.safetensors").write_bytes(random_policy(hidden=8).to_bytes())
    Path("passer.py").write_text(PASSER)
    own = "--homie", "champ=mine.safetensors", "--homie", "calm=passer.py:trade"
    with Server(Path("ladder.db").absolute(), *own) as server:
        ada = server.open(homies=["champ"])
        ok(ada.send({"type": "add_homie", "level": "calm"}))
        ok(ada.send({"type": "start"}))
        arena("mine.safetensors,passer.py:trade", 2, *DB)
        finish([ada])
        assert listed(ladder()) == [
            ("Ada", "guest", 1),
            ("calm", "agent", 3),
            ("champ", "policy", 3),
        ]

import json
import shutil
from pathlib import Path

import msgspec
import psycopg
import pytest

from nightcap_core import find_game
from nightcap_replays import open_store, read_log
from nightcap_replays.policy_files import digest_of, read_policy
from nightcap_replays.store.rows import Projection
from tests.api.test_groups import Visitor, make, points, use_key
from tests.groups import Boast, Club, projections
from tests.released.play import WORDS
from tests.servers import Guest, Server, auth, finish, ok, refusal

DATA = Path(__file__).parents[1] / "data"
EXPECTED = json.loads((DATA / "format-1/expected.json").read_text())
ENDINGS = json.loads((DATA / "format-1/endings.json").read_text())
NIGHT = EXPECTED["view"]["night"]


def like(new, old):
    """`new` without the fields that it has gained since `old`, and with `old`'s words."""
    if isinstance(old, dict):
        return {key: old[key] if key in WORDS else like(new[key], old[key]) for key in old}
    if isinstance(old, list):
        return [like(*pair) for pair in zip(new, old, strict=True)]
    return new


@pytest.fixture(params=["sqlite", "postgres"])
def sample(request, tmp_path):
    def database(folder):
        if request.param == "sqlite":
            return shutil.copy(DATA / folder / "nightcap.db", tmp_path)
        url = request.getfixturevalue("postgres_database")
        with psycopg.connect(url) as sql:
            sql.execute((DATA / folder / "postgres.sql").read_bytes())
        return url

    return database


@pytest.fixture
def db(sample):
    return sample("format-1")


@pytest.mark.parametrize("game", ENDINGS)
def test_the_first_log_of_each_other_game_verifies_and_ends_as_it_did(game):
    night = read_log(DATA / f"format-1/{game}.jsonl")
    assert [night.seq, list(night.view().winners)] == ENDINGS[game]


def test_the_first_pack_reads_as_the_log_that_used_it_says():
    pack = find_game("beer-run").read_pack((DATA / "format-1/pack.toml").read_text("utf-8"))
    assert pack == read_log(DATA / "format-1/beer-run.jsonl").state.options.pack


def test_the_first_log_verifies_and_ends_as_it_did():
    view = json.loads(msgspec.json.encode(read_log(DATA / "format-1/night.jsonl").view()))
    assert like(view, EXPECTED["view"]) == EXPECTED["view"]


def test_the_first_database_verifies_and_exports_the_same_bytes(db):
    with open_store(db) as store:
        assert store.verify(NIGHT).seq == 35
        assert store.export_log(NIGHT) == (DATA / "format-1/night.jsonl").read_bytes()


def test_the_first_database_still_knows_its_guests(db, tmp_path):
    with Server(db, errors=tmp_path / "errors") as server:
        guest = Guest(server, {"night": NIGHT, "token": EXPECTED["token"]})
        assert like(guest.spectator.view(), EXPECTED["view"]) == EXPECTED["view"]
        (listed,) = ok(server.http.get("/v1/nights", headers=auth(guest.token)))["nights"]
        assert (listed["night"], listed["yours"]) == (NIGHT, [3])
        assert server.open(token=guest.token).view()["yours"] == [0]
        assert ok(guest.get("/review"))["totals"][3]["worth"] == 104


def test_the_second_database_keeps_its_record_and_its_fork_plays_on(sample, tmp_path):
    expected = json.loads((DATA / "format-2/expected.json").read_text())
    with Server(sample("format-2"), errors=tmp_path / "errors") as server:
        ada = Guest(server, expected)
        fork = Guest(server, expected | {"night": expected["running_fork"]})
        record = ok(server.http.get("/v1/record", headers=auth(ada.token)))
        assert like(record, expected["record"]) == expected["record"]
        ending = ok(fork.order(**expected["last_order"]))["table"]["seats"]
        assert ending == ada.view()["table"]["seats"]
        assert [one["worth"] for one in ok(ada.get("/review"))["totals"]] == [
            one["worth"] for one in ending
        ]
    seats = read_log(DATA / "format-2/fork.jsonl").view().table.seats
    assert [one.worth for one in seats] == expected["fork_worths"]


def test_the_first_databases_standings_and_record_are_right_without_a_rebuild(db):
    with open_store(db, create=False) as store:
        assert store.nights() == [Projection.of(store.read(NIGHT)).summary]
        assert store.nights()[0].places


def test_an_evening_of_version_0_1_goes_on_and_keeps_its_guest_out(sample, tmp_path):
    expected = json.loads((DATA / "format-5/expected.json").read_text())
    tokens, (first, _, paused) = expected["tokens"], expected["nights"]
    db = sample("format-5")
    with Server(db, errors=tmp_path / "errors") as server:
        ada, *others, mallory = (
            Guest(server, {"night": paused, "token": t}) for t in tokens.values()
        )
        standings = ok(ada.get("/evening"))["standings"]
        assert like(standings, expected["standings"]) == expected["standings"]
        ok(ada.send({"type": "resume"}))
        ended = finish([ada, *others])
        assert ended["table"]["history"][0]["orders"][ended["yours"][0]] == {"beer": 2}
        mallory.night = ok(ada.send({"type": "rematch"}))["rematch"]
        assert refusal(mallory.post("/seats", {"name": "Mallory"})) == (403, "kept_out")
    with open_store(db) as store:
        assert all(store.verify(night).over for night in expected["nights"])
        assert b"would burn the toast" in store.export_log(first)


def test_an_evening_of_database_format_3_becomes_a_group_with_its_points(sample, tmp_path):
    expected = json.loads((DATA / "database-3/expected.json").read_text())
    with Server(sample("database-3"), errors=tmp_path / "errors") as server:
        ada = Guest(server, {"night": expected["nights"][0], "token": expected["tokens"]["Ada"]})
        page = ok(Visitor(server, ok(make(ada), 201)["code"]).get())
    assert points(page["season"]["standings"]) == points(expected["standings"])


@pytest.mark.parametrize("folder", ["format-1", "format-2", "format-5"])
def test_a_released_database_can_hold_a_group(sample, folder, register):
    with open_store(sample(folder)) as store:
        club = Club(store, register(Boast))
        club.attach(store.read(next(one.night for one in store.nights() if not one.fork)))
        club.play({"Newcomer": 9, "Another": 0})
        assert club.table()["Newcomer"] == (3, 1, 1)
        before = projections(store)
        store.groups.projections.rebuild()
        assert projections(store) == before


def test_a_group_of_database_format_4_keeps_its_page_its_key_and_its_pack(sample, tmp_path):
    expected = json.loads((DATA / "database-4/expected.json").read_text())
    with Server(sample("database-4"), errors=tmp_path / "errors") as server:
        host = Visitor(server, ok(use_key(server, expected["key"]))["code"], expected["token"])
        page = ok(host.get())
        # They are in the order of their ratings, whose model is free to change.
        for one in page, expected["page"]:
            one["members"].sort(key=lambda member: member["id"])
        assert like(page, expected["page"]) == expected["page"]
        pack = ok(host.get(f"/packs/{expected['pack']['id']}"))
        assert like(pack, expected["pack"]) == expected["pack"]


def test_a_policy_keeps_the_digest_by_which_ladders_know_it():
    agent, policy = Projection.of(
        read_log(DATA / "entrant-files/night.jsonl")
    ).summary.result.players
    assert (agent.kind, agent.name, policy.kind) == ("agent", "passer.py:trade", "policy")
    assert policy.key == read_policy(DATA / "format-1/policy.safetensors", digest_of)

"""What a store lets go of."""

import random
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from nightcap_core import Night, Place, find_game
from nightcap_core.night.forks import branching
from nightcap_replays import Unavailable, Unreadable, open_store
from nightcap_replays.store.rows import HistoryLink, Receipt, SeatPass, Token, Write
from tests import disks
from tests.stored import finished, played

DAY = 86_400_000
NOW = 100 * DAY


def lobby(name, at=NOW, code=None):
    return Night.open(find_game("drink-exchange"), "ada", [Place(name, "ada")], at=at, code=code)


def test_only_expired_passes_and_the_receipts_of_old_finished_nights_are_pruned(store):
    old, recent = (
        lobby("Ada", NOW - days * DAY, "BCDFGH").submit("ada", {"type": "end"}, at=NOW - days * DAY)
        for days in (31, 29)
    )
    nights = {"old": old, "recent": recent, "open": lobby("Ada", NOW - 31 * DAY, "CDFGHJ")}
    for name, night in nights.items():
        store.write(Write.between(None, night, [Receipt(name, "request", "ada", night.id, 0)]))
    passes = {"stale": NOW - DAY, "just expired": NOW - 1, "good": NOW + 1}
    store.commit([SeatPass(name, old.id, 0, at) for name, at in passes.items()])
    store.prune(NOW)
    assert [name for name in nights if store.receipt(name)] == ["recent", "open"]
    assert [name for name in passes if store.seat_pass(name)] == ["just expired", "good"]


def test_a_device_keeps_the_history_that_it_carried_when_its_only_lobby_goes(store):
    night = lobby("Ada")
    store.write(Write.between(None, night, [Token("ada's", "ada"), HistoryLink("code", "ada")]))
    assert store.purge([night.id]) == [night.id]
    assert store.guest_with_token("ada's") == "ada"


def test_one_purge_takes_any_number_of_nights(store):
    kept, *others = nights = [lobby("Ada") for _ in range(250)]
    store.commit([Write.between(None, night) for night in nights])
    store.purge([night.id for night in others])
    assert [*store.night_ids()] == [one.night for one in store.nights()] == [kept.id]


def test_a_purge_that_a_reader_holds_up_says_so(sqlite_database, monkeypatch):
    monkeypatch.setattr("nightcap_replays.store.sqlite.store.BUSY_SECONDS", 0.01)
    night = lobby("Zebedee")
    with open_store(sqlite_database) as store, closing(sqlite3.connect(sqlite_database)) as reader:
        store.write(Write.between(None, night))
        reader.execute("BEGIN").execute("SELECT * FROM records").fetchall()
        with pytest.raises(Unavailable, match="The nights are deleted, but"):
            store.purge([night.id])
        assert store.nights() == []
        reader.rollback()
        assert store.purge_unfinished()
        store.purge([])
        assert not store.purge_unfinished()
        assert b"Zebedee" not in disks.on_disk(sqlite_database)


def test_an_old_sqlite_is_named_as_the_cause(sqlite_database, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.36.0")
    with pytest.raises(Unreadable, match=r"has SQLite 3\.36\.0, and Nightcap needs 3\.37 or newer"):
        open_store(sqlite_database)
    assert not sqlite_database.exists()


def evening(store, games):
    """So many finished games, one after another, and then a lobby."""
    nights = [replace(finished(), id="game-1")]
    for number in range(2, games + 2):
        night = replace(nights[-1].rematch("ada"), id=f"game-{number}")
        nights.append(played(night) if number <= games else night)
    store.commit([Write.between(None, night) for night in nights])
    return nights


def games_up_to(store, night):
    return [int(one.night[-1]) for one in store.evening(night, 100)]


def test_an_evening_closes_up_over_purged_games_and_stays_so(store, tmp_path):
    *_, last, _ = evening(store, 5)
    store.purge(["game-2"])
    assert games_up_to(store, "game-6") == [1, 3, 4, 5, 6]
    store.purge(["game-4", "game-3", "game-6"])
    store.reproject("game-5")
    assert (store.rematch_of("game-1"), store.rematch_of("game-5")) == ("game-5", None)
    store.write(Write.between(None, replace(last.rematch("ada"), id="game-7")))
    with open_store(tmp_path / "copy.db") as copy:
        store.copy_into(copy)
        copy.reproject("game-5")
        assert games_up_to(store, "game-7") == games_up_to(copy, "game-7") == [1, 5, 7]


def fork_of(parent, name):
    night = branching.fork(parent, "0" * 64, "ada", round_number=8, seat=0, others="easy", at=NOW)
    return replace(night, id=name)


def ending(night):
    (prompt,) = night.view("ada").prompts
    return night.submit("ada", {"type": "autopilot"}, prompt=prompt.key, at=NOW)


def test_forks_go_with_their_night_but_not_while_one_is_being_played(store):
    parent, other = replace(finished(), id="parent"), replace(finished(), id="other")
    child = ending(fork_of(parent, "child"))
    running = fork_of(child, "grandchild")
    store.commit([Write.between(None, night) for night in (parent, other, child, running)])
    assert store.finished_before(DAY) == ["other"]
    store.write(Write.between(running, ending(running)))
    assert {*store.finished_before(DAY)} == {"parent", "other"}
    assert store.purge(["parent"]) == ["grandchild", "child", "parent"]
    assert [*store.night_ids()] == ["other"]


def test_the_tokens_of_guests_with_no_night_left_go_and_so_do_its_keys(store):
    gone = lobby("Ada").join("bo", "Bo").join("cy", "Cy").submit("cy", {"type": "leave", "seat": 2})
    keys = [Token(guest, guest) for guest in ("ada", "bo", "cy", "stranger")]
    keys += [Receipt("receipt", "request", "ada", gone.id, 0), SeatPass("pass", gone.id, 0, NOW)]
    store.commit([Write.between(None, gone, keys), Write.between(None, lobby("Ada"))])
    store.purge([gone.id])
    assert [key.hash for key in keys if store.guest_with_token(key.hash)] == ["ada", "stranger"]
    assert store.receipt("receipt") is store.seat_pass("pass") is None


def test_only_a_servers_idle_lobbies_expire_and_not_one_that_wakes_meanwhile(store):
    idle, waking, fresh = lobby("A", 0, "IDLE"), lobby("A", 0, "WAKE"), lobby("A", NOW, "NEW")
    closed = lobby("A", 0, "SHUT").submit("ada", {"type": "end"})
    nights = idle, waking, fresh, closed, lobby("Of a program", 0), finished()
    store.commit([Write.between(None, night) for night in nights])
    found = store.lobbies_before(DAY)
    assert {*found} == {idle.id, waking.id, closed.id}
    store.write(Write.between(waking, waking.join("bo", "Bo", at=NOW)))
    assert {*store.purge(found, idle_since=DAY)} == {idle.id, closed.id}


def test_no_purged_name_stays_in_a_pages_unused_space(sqlite_database):
    """Rows of many sizes, and purges one after another, make SQLite move rows between pages."""
    chance = random.Random(1)
    names = [f"Zebedee{number % 4}" + "x" * chance.randrange(50) for number in range(400)]
    with open_store(sqlite_database) as server, open_store(sqlite_database) as operator:
        nights = [replace(lobby(name), id=f"{chance.getrandbits(128):032x}") for name in names]
        server.commit([Write.between(None, night) for night in nights])
        for guest in "bcd":
            chance.shuffle(nights)
            before = nights
            nights = [one.join(guest, guest * chance.randrange(1, 60), at=NOW) for one in nights]
            server.commit([*map(Write.between, before, nights)])
        for name in "Zebedee0", "Zebedee1", "Zebedee2":
            operator.purge([one.id for one in nights if name in one.state.players[0].name])
            server.write(Write.between(None, lobby("Ada")))
            assert name.encode() not in disks.on_disk(sqlite_database)
    with closing(sqlite3.connect(sqlite_database)) as sql:
        assert sql.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert sql.execute("SELECT count(*) FROM records").fetchone() == (100 * 4 + 3,)

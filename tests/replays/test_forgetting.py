"""What a store lets go of."""

import sqlite3
from contextlib import closing

import pytest

from nightcap_core import Night, Place, find_game
from nightcap_replays import Unavailable, Unreadable, open_store
from nightcap_replays.store.rows import Receipt, SeatPass, Write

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


def test_a_purge_leaves_no_earlier_copy_of_a_name(sqlite_database):
    names = ["Zebedee", "Ada"] * 40
    with open_store(sqlite_database) as server, open_store(sqlite_database) as operator:
        nights = [lobby(name) for name in names]
        server.commit([Write.between(None, night) for night in nights])
        # Rows that grow move from page to page.
        for guest in "bcdefgh":
            before, nights = nights, [night.join(guest, guest * 30, at=NOW) for night in nights]
            server.commit([*map(Write.between, before, nights)])
        operator.purge([night.id for night in nights[::2]])
        files = b"".join(file.read_bytes() for file in sqlite_database.parent.iterdir())
    assert files.count(b"Zebedee") == 0 < files.count(b"Ada")


def test_one_purge_takes_any_number_of_nights(store):
    kept, *others = nights = [lobby("Ada") for _ in range(250)]
    store.commit([Write.between(None, night) for night in nights])
    store.purge([night.id for night in others])
    assert [*store.night_ids()] == [one.night for one in store.nights()] == [kept.id]


def test_a_purge_that_a_reader_holds_up_says_so(sqlite_database, monkeypatch):
    monkeypatch.setattr("nightcap_replays.store.sqlite.BUSY_SECONDS", 0.01)
    night = lobby("Zebedee")
    with open_store(sqlite_database) as store, closing(sqlite3.connect(sqlite_database)) as reader:
        store.write(Write.between(None, night))
        reader.execute("BEGIN").execute("SELECT * FROM records").fetchall()
        with pytest.raises(Unavailable, match="The nights are deleted, but"):
            store.purge([night.id])
        assert store.nights() == []


def test_an_old_sqlite_is_named_as_the_cause(sqlite_database, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.36.0")
    with pytest.raises(Unreadable, match=r"has SQLite 3\.36\.0, and Nightcap needs 3\.37 or newer"):
        open_store(sqlite_database)
    assert not sqlite_database.exists()

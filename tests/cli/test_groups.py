"""What whoever runs the server can do for a group."""

import json
from pathlib import Path

import pytest

from nightcap_api.runtime.access.codes import as_issued
from nightcap_api.runtime.access.guests import key_hash
from nightcap_replays import open_store
from tests import disks
from tests.groups import Boast, Club, projections, wipe_projections

DB = Path("nightcap.db")


@pytest.fixture
def club(register):
    with open_store(DB) as store:
        club = Club(store, register(Boast))
        club.play({"Ada": 9, "Bo": 5, "Cy": 1})
        club.play({"Ada": 2, "Bo": 7}, goes_on=True)
        yield club


def test_a_new_key_gets_a_group_back_and_shuts_out_the_lost_phone(club, nightcap):
    groups, host = club.store.groups, club.store.nights()[-1].holders[0]
    assert json.loads(nightcap("groups", "--json").stdout)["groups"][0]["code"] == club.code
    assert "Tuesdays" in nightcap("groups").stdout
    assert "nightcap groups" in nightcap("group-key", "WRONG", status=2).output
    first = nightcap("group-key", club.code.lower(), "--keep-hosts").stdout.splitlines()[0]
    assert groups.has_host(club.id, [host])
    second = nightcap("group-key", club.code).stdout.splitlines()[0]
    found = [groups.with_key(key_hash(as_issued(key))) for key in (first, second)]
    assert (found[0], found[1].id, groups.has_host(club.id, [host])) == (None, club.id, False)
    assert as_issued(second).encode() not in disks.on_disk(DB)


def test_a_purge_says_what_a_group_would_lose_before_it_asks(club, nightcap):
    assert "Groups lose 2 games" in nightcap("purge", "--before", "2000-01-01", status=2).output
    assert club.table()["Ada"][2] == 2


def test_rebuild_restores_ratings_and_seasons_with_the_lists_of_nights(club, nightcap):
    before = projections(club.store)
    wipe_projections(club.store)
    with club.store._writing():
        club.store._execute("DELETE FROM nights", [()])
    nightcap("rebuild")
    assert projections(club.store) == before


@pytest.mark.parametrize(("table", "status"), [("group_records", 0), ("group_packs", 1)])
def test_a_damaged_file_gets_its_standings_back_and_names_what_was_decided(
    club, nightcap, table, status
):
    before = projections(club.store)
    club.store.close()
    disks.zero(DB, disks.root_of(DB, table))
    said = nightcap("restore", DB, "--replace", status=status).output
    assert (table in said) == bool(status)
    with open_store(DB) as store:
        assert projections(store) == before

"""Groups in the store: who is who, what counts, and projections that follow from the rest."""

import random
from functools import partial

import pytest
from msgspec.structs import replace

from nightcap_api.runtime import upkeep_jobs
from nightcap_core import Place, Refusal
from nightcap_replays import open_store
from nightcap_replays.evening import standings
from nightcap_replays.store import backups
from nightcap_replays.store.groups import members
from nightcap_replays.store.groups.projections import Folded
from nightcap_replays.store.groups.shown import GroupPack
from nightcap_replays.store.groups.tables import DECIDED, DERIVED
from nightcap_replays.store.rows import Token, Write
from tests import tables
from tests.groups import WEEK, Boast, Club, finished, projections, started, wipe_projections
from tests.servers import at_once

ONLY_SQLITE = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.fixture
def club(store, register):
    return Club(store, register(Boast))


def refused(call, *arguments, **more):
    with pytest.raises(Refusal) as raised:
        call(*arguments, **more)
    return raised.value.code


def merge(club, name, into):
    known = club.members()
    club.store.groups.members.merge(club.id, known[name].id, known[into].id)


def rename(club, name, new, keep=True):
    member = club.members()[name].id
    club.store.groups.members.rename(club.id, member, new, keep_old_name=keep)


def test_two_evenings_give_a_table_champions_and_head_to_heads(club):
    club.play({"Ada": 9, "Bo": 5, "Cy": 1})
    club.play({"Ada": 2, "Bo": 7, "Cy": 4}, goes_on=True)
    last = club.play({"cy": 8, "ADA": 8, "Di": 0})
    assert club.table() == {"Ada": (6, 2, 3), "Bo": (5, 1, 2), "Cy": (5, 1, 3), "Di": (0, 0, 1)}
    season, _ = club.read(lambda pages: pages.seasons())
    assert [one.place for one in season.standings] == [1, 2, 2, 4]
    newer, older = club.evenings()
    assert [[one.name for one in e.champions] for e in (older, newer)] == [["Bo"], ["Ada", "Cy"]]
    assert [[one.name for one in game.winners] for game in older.games] == [["Ada"], ["Bo"]]
    champion = club.read(lambda pages: pages.champion_before(newer.id))
    assert (champion.members, champion.points) == (older.champions, 5)
    assert club.read(lambda pages: pages.champion_before(older.id)) is None
    ada = club.member("Ada")
    assert (ada.member.evenings, ada.member.titles, club.members()["Bo"].titles) == (2, 1, 1)
    records = {one.name: (one.ahead, one.behind, one.level) for one in ada.rivals}
    assert records == {"Cy": (1, 1, 1), "Bo": (1, 1, 0), "Di": (1, 0, 0)}
    newest, lost, won = ada.history.games
    assert (newest.night, newest.seat, newest.rating) == (last.id, 1, ada.member.rating)
    assert (won.place, lost.place) == (1, 3)
    assert won.rating_change > 0 > lost.rating_change
    assert list(club.members())[-1] == "Di"


@ONLY_SQLITE
def test_making_a_group_takes_the_earlier_games_with_the_evenings_own_points(club):
    places = [Place("Ada", "ada"), Place("Bo", "shared"), Place("Cy", "shared")]
    nights = []
    for scores in [3, 2, 1], [1, 5, 5], [0, 9, 4]:
        follows = nights[-1].id if nights else None
        nights.append(finished(started(club.game, places, 5, rematch_of=follows), scores))
        club.store.write(Write.between(None, nights[-1]))
    club.attach(nights[1])
    club.attach(nights[0])
    tonight = standings(club.store.evening(nights[-1].id, 100))
    assert club.table() == {one.name: (one.points, one.wins, 3) for one in tonight}
    assert refused(Club(club.store, club.game, "OTHER").attach, nights[0]) == "other_group"
    assert club.store.groups.with_code("OTHER") is None


@ONLY_SQLITE
def test_only_people_who_finish_a_fair_game_together_count(club):
    club.play({"Ada": 9, "Bo": 0}, seed="known")
    club.play({"Ada": 9, Place("Gus", homie="easy"): 0}, goes_on=True)
    assert (club.members(), club.evenings()) == ({}, [])
    night = started(club.game, ["Ada", "Bo", "Bot", "Gone"], 1, rematch_of=club.last.id)
    night = night.submit("g1-2", {"type": "declare_bot"})
    night = night.submit("g1-3", {"type": "leave", "seat": 3})
    club.store.write(Write.between(None, finished(night.move_in("new", 1), [0, 9, 0, 0])))
    assert {name: games for name, (*_, games) in club.table().items()} == {"Bo": 1, "Ada": 1}


def test_renaming_and_merging_follow_a_person_through_their_names(club):
    club.play({"Bo": 1, "Bo 2": 9, "Sam": 5})
    club.play({"Bo 2": 9, "Sam": 5})
    assert refused(rename, club, "Sam", "BO") == "name_taken"
    merge(club, "Bo 2", "Bo")
    rename(club, "Bo", "Bob")
    club.play({"bo": 9, "Sam": 5})
    assert club.table() == {"Bob": (9, 3, 3), "Sam": (2, 0, 3)}
    assert [(one.name, one.ahead, one.behind) for one in club.member("Bob").rivals] == [
        ("Sam", 3, 0)
    ]
    assert len(club.member("Bob").history.games) == 3
    # Two people at one table are two members, whatever their names have meant before.
    club.play({"Bo": 9, "Bob": 5})
    rename(club, "Sam", "Sam K", keep=False)
    club.play({"Sam": 9, "Bo": 5})
    assert club.table() == {"Bob": (9, 3, 4), "Bo": (3, 1, 2), "Sam": (3, 1, 1), "Sam K": (2, 0, 3)}


@ONLY_SQLITE
def test_a_full_group_takes_no_new_name_and_its_night_still_ends(club, monkeypatch):
    monkeypatch.setattr(members, "MAX_MEMBERS", 2)
    assert club.store.read(club.play({"Ada": 1, "Bo": 5, "Cy": 9}).id).over
    assert club.table() == {"Bo": (2, 0, 1), "Ada": (0, 0, 1)}


def test_a_new_season_starts_at_nothing_and_the_ratings_go_on(club):
    club.play({"Ada": 9, "Bo": 0})
    for name in None, "Winter":
        club.store.groups.start_season(club.id, name, 77)
    club.play({"Ada": 0, "Bo": 9}, goes_on=True)
    _, seasons = club.read(lambda pages: pages.seasons())
    listed = [(one.name, one.ended_at, one.champions[0].name) for one in seasons]
    assert listed == [("Winter", None, "Bo"), ("Season 1", 77, "Ada")]
    assert (club.table(1)["Ada"], club.table()["Ada"]) == ((3, 1, 1), (0, 0, 1))
    assert club.members()["Ada"].games == 2


def a_year(club, leave_out=()):
    """The same games every time. Returns the nights of those that are not left out."""
    dice, nights = random.Random(1), {}
    for number in range(24):
        scores = {name: dice.randrange(4) for name in dice.sample("ABCDEFG", dice.randint(2, 5))}
        if number == 12:
            club.store.groups.start_season(club.id, None, 1)
        if number not in leave_out:
            nights[number] = club.play(scores, goes_on=number % 4 > 0).id
    return nights


def figures(club):
    """All that does not depend on ids or times."""
    found = {name: club.member(name) for name in club.members()}
    return [club.table(1), club.table(2)], {
        name: (
            (page.member.rating, page.member.titles, page.member.evenings, page.by_game),
            [(one.name, one.ahead, one.behind, one.level) for one in page.rivals],
            [(one.place, one.points, one.rating) for one in page.history.games],
        )
        for name, page in found.items()
    }


def test_a_rebuild_restores_every_row_that_was_written_night_by_night(club):
    a_year(club)
    merge(club, "A", "B")
    club.play({"A": 3, "C": 1}, goes_on=True)
    before = projections(club.store)
    assert all(before.values())
    wipe_projections(club.store)
    club.store.groups.projections.rebuild()
    assert projections(club.store) == before


@ONLY_SQLITE
def test_a_merge_that_was_folded_ahead_misses_no_game_that_ended_meanwhile(club):
    club.play({"Bo": 9, "Ada": 0})
    club.play({"Bob": 9, "Ada": 0})
    groups, pair = club.store.groups, [club.members()[name].id for name in ("Bob", "Bo")]
    nights = groups.projections.counted(club.id)
    ahead = Folded.of(club.id, members.merged(nights, *pair))
    club.play({"Bob": 9, "Ada": 0})
    groups.members.merge(club.id, *pair, ahead)
    assert club.table()["Bo"] == (9, 3, 3)
    assert groups.projections.counted(club.id)[:2] == ahead.nights


@ONLY_SQLITE
def test_after_a_new_code_an_old_evening_cannot_be_played_on_in_the_group(club):
    opened_at = club.play({"Ada": 9, "Bo": 0}).records[0].at
    club.store.groups.change(club.id, closed_before=opened_at + 1)
    club.play({"Mallory": 9, "Bo": 0}, goes_on=True)
    assert club.members().keys() == {"Ada", "Bo"}


def test_a_week_parts_two_evenings_also_across_a_game_that_was_abandoned(club):
    first = club.play({"Ada": 9, "Bo": 0})
    left = started(club.game, ["Ada", "Bo"], next(club.times), rematch_of=first.id)
    club.last = left.abandoned(2 * WEEK + 60_000)
    club.store.write(Write.between(None, club.last))
    club.times = iter([2 * WEEK + 120_000])
    tonight = club.play({"Ada": 0, "Bo": 9}, goes_on=True)
    assert [[game.night for game in one.games] for one in club.evenings()] == [
        [tonight.id],
        [first.id],
    ]
    assert club.store.last_of_evening(first.id) == left.id
    assert club.store.groups.nights.leads_to_a_group(first.id)


def test_records_after_a_nights_end_count_it_no_second_time(club):
    night, before = club.play({"Ada": 9, "Bo": 0}), projections(club.store)
    write = Write.between(night, night)
    summary = replace(write.projection.summary, updated_at=10**12)
    later = replace(write.projection, summary=summary)
    club.store.write(replace(write, bodies=[b"{}"], projection=later))
    assert projections(club.store) == before
    club.store.groups.projections.rebuild()
    assert projections(club.store) == before


def test_after_a_purge_it_is_as_if_those_games_had_not_been_played(club):
    nights, gone = a_year(club), {1, 4, 5, 6, 7, 23}
    stranger = club.play({"Zebedee": 9, "A": 0})
    club.store.purge([*(nights[number] for number in gone), stranger.id])
    other = Club(club.store, club.game, "OTHER")
    a_year(other, gone)
    assert figures(club) == figures(other)
    assert "Zebedee" not in str([club.store._rows(f"SELECT * FROM {one}") for one in DECIDED])


def test_hiding_an_answer_of_an_old_night_does_not_make_it_tonights(club):
    old = tables.played(tables.opened("tall-tales", rounds=1))
    club.store.write(Write.between(None, old))
    club.attach(old)
    today = old.history.last.at + WEEK
    hidden = old.submit(old.state.host, {"type": "hide", "text": "fib 0 0 q"}, at=today)
    club.store.write(Write.between(old, hidden))
    assert club.store.groups.nights.latest(club.store.groups.with_code(club.code), today) is None


def test_an_evening_that_is_taken_out_leaves_no_trace_and_its_nights_stay(club):
    club.play({"Ada": 9, "Bo": 0})
    before = club.everything()
    night = club.play({"Mallory": 9, "Ada": 0})
    club.store.groups.nights.remove(club.id, club.evenings()[0].id)
    club.play({"Mallory": 9, "Ada": 0}, goes_on=True)
    assert (club.everything(), club.store.read(night.id).over) == (before, True)


@ONLY_SQLITE
def test_keep_days_spares_a_groups_games_for_as_long_as_it_goes_on_playing(club, database):
    first, last = (club.play({"Ada": 9, "Bo": 0}) for _ in range(2))
    dormant = Club(club.store, club.game, "OTHER").play({"Cy": 1, "Di": 2})
    since = last.history.last.at
    assert upkeep_jobs.expired(str(database), since, False) == [dormant.id]
    assert {*upkeep_jobs.expired(str(database), since + 1, False)} >= {first.id, last.id}


def test_a_purge_of_all_its_nights_leaves_a_group_its_host(club):
    night = club.play({"Ada": 9, "Bo": 0})
    ada, bo = (seat.guest for seat in night.state.seats)
    club.store.commit([Token("ada's", ada), Token("bo's", bo)])
    club.store.purge([night.id])
    assert [club.store.guest_with_token(one) for one in ("ada's", "bo's")] == [ada, None]
    assert [one.code for one in club.store.groups.listed(ada)] == [club.code]
    assert (club.members(), club.evenings()) == ({}, [])


def test_deleting_a_group_leaves_its_nights_and_other_groups(club):
    other = Club(club.store, club.game, "OTHER")
    other.play({"Ada": 1, "Bo": 2})

    def rows():
        return [sorted(club.store._rows(f"SELECT * FROM {one}")) for one in (*DECIDED, *DERIVED)]

    before, night = rows(), club.play({"Ada": 9, "Bo": 0})
    club.store.groups.packs.save(club.id, GroupPack("p", "P", "boast", 0, False, 0), "{}", "")
    club.store.groups.delete(club.id)
    assert (rows(), club.store.read(night.id).over) == (before, True)


@ONLY_SQLITE
def test_garbled_standings_stop_no_night_and_are_mended_by_the_next(club):
    club.play({"Ada": 9, "Bo": 0})
    with club.store._writing():
        club.store._execute("UPDATE group_records SET body = 'x'", [()])
    club.play({"Ada": 9, "Bo": 0})
    assert club.members()["Ada"].wins == 2


def test_a_group_goes_through_a_backup_and_from_sqlite_to_postgres(
    register, tmp_path, postgres_database
):
    with open_store(tmp_path / "first.db") as store:
        club = Club(store, register(Boast))
        a_year(club)
        store.groups.packs.save(club.id, GroupPack("p", "P", "boast", 0, True, 0), "{}", "text")
        before = club.everything(), store.groups.listed(), store.groups.packs.whole(club.id, "p")
    backups.restore(str(tmp_path / "first.db"), postgres_database)
    backups.back_up(postgres_database, tmp_path / "backup.db")
    with open_store(tmp_path / "backup.db") as club.store:
        groups = club.store.groups
        assert (club.everything(), groups.listed(), groups.packs.whole(club.id, "p")) == before


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
def test_servers_that_end_a_groups_nights_at_once_lose_none(club, connect):
    club.play({"Ada": 9, "Old": 0})
    stores, jobs = [connect() for _ in range(4)], []
    for number, store in enumerate(stores * 3):
        night = started(club.game, ["Ada", "New", f"Guest {number}"], number)
        club.store.write(Write.between(None, night))
        club.attach(night)
        jobs.append(partial(store.write, Write.between(night, finished(night, [1, 2, 0]))))
    at_once([*jobs[:4], partial(merge, club, "Old", "Ada")])
    at_once([*jobs[4:8], partial(club.store.groups.start_season, club.id, None, 1)])
    at_once([*jobs[8:], club.store.groups.projections.rebuild])
    known = club.members()
    assert (len(known), known["New"].wins, known["Ada"].games) == (14, 12, 13)
    before = projections(club.store)
    club.store.groups.projections.rebuild()
    assert projections(club.store) == before


@ONLY_SQLITE
def test_reading_a_group_and_ending_a_game_take_no_more_steps_for_ten_times_the_nights(club):
    club.store._sql.execute("PRAGMA synchronous = OFF")

    def steps(job):
        taken = []
        club.store._sql.set_progress_handler(lambda: taken.append(1), 10)
        job()
        club.store._sql.set_progress_handler(None, 0)
        return len(taken)

    def read(pages):
        groups, ada = club.store.groups, pages.members()[0].id
        pages.seasons(), pages.evenings(10), pages.champion_before(""), pages.member(ada, [], 20)
        groups.nights.latest(groups.with_code(club.code), 0)

    def costs_after(nights):
        for number in range(nights):
            club.play({"Ada": 9, "Bo": 0}, goes_on=number % 2 > 0)
        return steps(lambda: club.read(read)), steps(lambda: club.play({"Ada": 9, "Bo": 0}))

    for few, many in zip(costs_after(24), costs_after(216), strict=True):
        assert 0 < many <= 1.1 * few

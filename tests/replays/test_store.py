"""What every kind of store must do."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from msgspec.structs import replace

from nightcap_core import registry
from nightcap_replays import BadLog, Conflict, NoSuchNight
from nightcap_replays.log import logfile
from nightcap_replays.store import projecting
from nightcap_replays.store.rows import Receipt, SeatPass, Token, Write
from tests.core.nights import lobby, order, send
from tests.replays.logs import JOINED, LOBBY, OVER, PLAYING, log_of


def save(store, *nights):
    for night in nights:
        store.write(Write.between(None, night))


def listed(store, **page):
    return [summary.night for summary in store.nights(**page)]


def test_what_is_appended_is_read_by_every_connection(store, connect):
    other = connect()
    store.append(OVER.id, 0, PLAYING.records)
    assert other.read(OVER.id) == PLAYING
    store.append(OVER.id, PLAYING.seq, OVER.records[PLAYING.seq :])
    assert other.read(OVER.id) == other.verify(OVER.id) == OVER
    assert other.bodies(OVER.id, after=3) == store.bodies(OVER.id)[3:]


@pytest.mark.parametrize("expected_seq", [0, 1, 3])
def test_a_write_at_the_wrong_seq_adds_nothing(store, expected_seq):
    save(store, JOINED)
    with pytest.raises(Conflict):
        store.append(OVER.id, expected_seq, OVER.records[expected_seq:])
    with pytest.raises(Conflict):
        store.write(Write.between(OVER.at_step(expected_seq) if expected_seq else None, OVER))
    assert (store.read(OVER.id), store.nights()[0].seq) == (JOINED, 2)


@pytest.mark.parametrize("records", [OVER.records[1:], OVER.records[:1] + OVER.records[2:]])
def test_records_with_a_gap_are_not_stored(store, records):
    with pytest.raises(BadLog):
        store.append(OVER.id, 0, records)
    assert list(store.night_ids()) == []


def test_of_writers_who_race_exactly_one_wins(store, connect):
    save(store, LOBBY)
    rivals = [(connect(), LOBBY.join(f"guest-{n}", "Guest")) for n in range(6)]
    together = Barrier(len(rivals))

    def race(rival):
        together.wait(60)
        return rival[0].commit([Write.between(LOBBY, rival[1])])

    with ThreadPoolExecutor(len(rivals)) as threads:
        results = list(threads.map(race, rivals))
    assert results.count([None]) == 1
    assert store.read(LOBBY.id) == rivals[results.index([None])][1]


def test_writes_that_share_a_commit_stand_or_fall_alone(store):
    taken = SeatPass("taken", LOBBY.id, 0, 9)
    store.write(taken)
    first, doomed, last = lobby("Ada"), lobby("Bo"), lobby("Cy")
    keys = [Token("fresh", "bo"), replace(taken, ticket=1)]
    results = store.commit(
        [Write.between(None, first), Write.between(None, doomed, keys), Write.between(None, last)]
    )
    assert [isinstance(result, Conflict) for result in results] == [False, True, False]
    assert {*store.night_ids()} == {*listed(store)} == {first.id, last.id}
    assert (store.guest_with_token("fresh"), store.seat_pass("taken")) == (None, taken)


def test_a_token_that_is_stored_again_keeps_its_guest(store):
    assert store.commit([Token("hash", "ada"), Token("hash", "bo")]) == [None, None]
    assert store.guest_with_token("hash") == "ada"


def test_a_night_ends_and_hands_its_code_on_together_or_not_at_all(store):
    save(store, PLAYING, lobby("Bo", code="HELD"))
    ending, following = Write.between(PLAYING, OVER), OVER.rematch("ada", code="ABCD")
    with pytest.raises(Conflict):
        store.write(replace(ending, then=Write.between(None, OVER.rematch("ada", code="HELD"))))
    assert store.read(OVER.id) == PLAYING
    store.write(replace(ending, then=Write.between(None, following)))
    assert (store.read(OVER.id), store.night_with_code("ABCD")) == (OVER, following.id)


def test_a_write_without_records_keeps_its_keys_and_turns_no_projection_back(store):
    save(store, OVER)
    store.write(Write.between(PLAYING, PLAYING, [Token("hash", "ada")]))
    assert (store.nights()[0].phase, store.due_times()) == ("over", {})
    assert store.guest_with_token("hash") == "ada"


def test_keys_are_found_by_their_hashes(store):
    receipt, seat_pass = Receipt("r", "request", "ada", LOBBY.id, 0), SeatPass("p", LOBBY.id, 0, 9)
    store.write(Write.between(None, LOBBY, [receipt, seat_pass]))
    assert (store.receipt("r"), store.seat_pass("p")) == (receipt, seat_pass)
    assert (store.receipt("p"), store.seat_pass("r")) == (None, None)


@pytest.mark.parametrize("night", ["nope", "", "' OR 1=1 --", "a\0b", "\ud800"])
def test_an_unknown_night_is_named_as_such(store, night):
    save(store, LOBBY)
    for read in store.read, store.verify, store.export_log:
        with pytest.raises(NoSuchNight):
            read(night)


def test_nights_are_listed_newest_first_in_pages_that_miss_no_tie(store):
    nights = [lobby("Ada", at=at) for at in (5, 7, 5, 5, 1)]
    save(store, *nights, lobby("Bo", at=6))
    seen, before = [], None
    while page := store.nights(guest="ada", before=before, limit=2):
        seen += [(summary.opened_at, summary.night) for summary in page]
        before = seen[-1]
    assert seen == sorted([(night.records[0].at, night.id) for night in nights], reverse=True)
    assert [summary.opened_at for summary in store.nights(limit=3)] == [7, 6, 5]


def test_a_guests_list_follows_their_seat(store):
    save(store, LOBBY)
    store.write(Write.between(LOBBY, JOINED))
    assert listed(store, guest="li") == [LOBBY.id]
    store.write(Write.between(JOINED, send(JOINED, "li", "leave", seat=2)))
    assert (listed(store, guest="li"), listed(store, guest="ada")) == ([], [LOBBY.id])


def test_a_code_and_a_deadline_are_held_until_the_night_is_over(store):
    save(store, PLAYING)
    assert (store.night_with_code("ABCD"), store.due_times()) == (OVER.id, {OVER.id: 43_000})
    with pytest.raises(Conflict):
        save(store, lobby("Bo", code="ABCD"))
    store.write(Write.between(PLAYING, OVER))
    assert (store.night_with_code("ABCD"), store.due_times()) == (None, {})
    assert store.nights()[0].winners == OVER.view().winners


def test_a_night_has_one_rematch(store):
    rematch = OVER.rematch("ada")
    save(store, OVER, rematch)
    with pytest.raises(Conflict):
        save(store, OVER.rematch("ada"))
    assert store.rematch_of(OVER.id) == rematch.id


def test_verifying_doubts_what_reading_trusts(store):
    *earlier, last = OVER.records
    ended = replace(last.events[-1], winners=(0, 1, 2))
    store.append(OVER.id, 0, [*earlier, replace(last, events=(*last.events[:-1], ended))])
    assert store.read(OVER.id).view().winners == (0, 1, 2)
    with pytest.raises(BadLog, match=f"Record {OVER.seq} .*winners"):
        store.verify(OVER.id)


def test_an_import_exports_as_the_same_bytes(store):
    assert store.import_log(logfile.load(log_of(OVER)))
    assert (store.read(OVER.id), store.export_log(OVER.id)) == (OVER, log_of(OVER))


def test_an_imported_night_is_marked_read_only_and_nobodys_own(store):
    store.import_log(logfile.load(log_of(PLAYING)))
    assert store.is_imported(PLAYING.id)
    assert store.nights()[0].imported
    assert (listed(store, guest="ada"), store.due_times()) == ([], {})
    assert store.night_with_code("ABCD") is None
    with pytest.raises(Conflict):
        store.write(Write.between(PLAYING, OVER))


def test_importing_again_does_nothing(store):
    log = logfile.load(log_of(OVER))
    assert [store.import_log(log), store.import_log(log)] == [True, False]
    assert (listed(store), store.read(OVER.id)) == ([OVER.id], OVER)


def test_importing_a_night_where_it_was_played_leaves_it_its_guests(store):
    save(store, OVER)
    assert not store.import_log(logfile.load(store.export_log(OVER.id)))
    assert (store.is_imported(OVER.id), listed(store, guest="ada")) == (False, [OVER.id])


@pytest.mark.parametrize(
    "other", [JOINED, OVER, order(PLAYING.at_step(4), "ada", at=4000, beer=4)], ids=lambda n: n.seq
)
def test_a_different_log_with_the_same_id_is_refused(store, other):
    store.import_log(logfile.load(log_of(PLAYING)))
    with pytest.raises(Conflict, match="different log"):
        store.import_log(logfile.load(log_of(other)))
    assert store.read(PLAYING.id) == PLAYING


def test_a_log_that_is_damaged_in_its_last_line_imports_nothing(store):
    with pytest.raises(BadLog, match=f"Line {OVER.seq + 1}:"):
        store.import_log(logfile.load(log_of(OVER)[:-10]))
    assert (list(store.night_ids()), store.nights()) == ([], [])


def test_a_write_does_not_follow_another_record_with_the_same_number(store):
    save(store, LOBBY.join("bo", "Bo", at=5000))
    lost = LOBBY.join("cy", "Cy", at=500)
    with pytest.raises(Conflict):
        store.write(Write.between(lost, lost.join("di", "Di", at=6000)))


def test_a_code_is_remembered_by_when_its_night_ended(store):
    long, short = (
        send(lobby("Ada", at=opened, code="ABCD"), "ada", "end", at=ended)
        for opened, ended in ((1, 900), (500, 600))
    )
    save(store, short, long)
    assert (store.last_with_code("ABCD", 800), store.last_with_code("ABCD", 901)) == (long.id, None)


def test_projections_of_another_version_are_rebuilt_once_their_game_is_there(
    store, connect, monkeypatch
):
    wrong = Write.between(None, OVER)
    right = wrong.projection.summary
    store.write(
        replace(wrong, projection=replace(wrong.projection, summary=replace(right, winners=())))
    )
    assert connect().nights() != [right]
    monkeypatch.setattr(projecting, "SHAPE", 1)
    with monkeypatch.context() as uninstalled:
        uninstalled.delitem(registry._games, OVER.state.game.rules)
        assert connect().nights() == [replace(right, winners=())]
    assert connect().nights() == [right]

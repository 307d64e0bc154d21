"""Erasing a member: whose names go, what stays as it was, and being cut short."""

import json
import re
import sqlite3
from contextlib import closing, contextmanager
from itertools import count

import psycopg
import pytest
from click.testing import CliRunner

import nightcap_core as nc
from nightcap_cli import main
from nightcap_core import Message, Night, Place, Untimely, Words, find_game
from nightcap_core.night.forks import branching
from nightcap_replays import Conflict, open_store
from nightcap_replays.ladder.standings import ladder_of
from nightcap_replays.log import logfile
from nightcap_replays.log.mentions import Mentions
from nightcap_replays.store.forgetting.erasing import Erasing
from nightcap_replays.store.rows import Write
from tests import disks
from tests.core.conformance.coin_call import CoinCall
from tests.groups import WEEK, Boast, Club, started

GONE = "Former member"


@pytest.fixture
def club(store, register):
    return Club(store, register(Boast))


@pytest.fixture
def sqlite_club(sqlite_database, register, monkeypatch):
    """Its files are left alone, which saves a process."""
    with open_store(sqlite_database) as store:
        monkeypatch.setattr(store, "_wipe", lambda now: None)
        yield Club(store, register(Boast))


def erase(club, name):
    return club.store.erase_member(club.id, club.members()[name].id)


def added(club, night):
    club.store.append(night.id, 0, night.records)
    club.attach(night)
    return night


def names(club, night):
    return [seat.player.name for seat in club.store.verify(night.id).state.seats]


def text(club, *nights):
    return b"".join(body for night in nights for body in club.store.bodies(night.id)).decode()


def typed(club, game, answers, pick=0, **options):
    """Each guest always types the same."""
    night = started(find_game(game), list(answers), next(club.times), options=options)
    while prompts := night.state.prompts:
        seat, choices = night.state.seats[prompts[0].seats[0]], prompts[0].choices
        answer = choices[pick] if choices else {"type": "say", "text": answers[seat.player.name]}
        night = night.submit(seat.guest, answer, prompt=prompts[0].key)
    return added(club, night)


@pytest.mark.parametrize(
    ("name", "said", "left"),
    [
        ("Bo", "BO, Bob and bo's elbow", "X, Bob and X's elbow"),
        ("Bo", "Bo Diddley beat Bo", "Bo Diddley beat X"),
        ("José", "jose, JOSÉ and Josef", "Anon, Anon and Josef"),
        ("Mary  Ann", "mary ann and Mary", "Anon and Mary"),
        ("Zoe 🍺", "zoe did it", "Anon did it"),
        ("太郎", "太郎が勝つ", "Xが勝つ"),
        ("A", "A cat", "A cat"),
        ("a.*", "a cat, a.*", "a cat, X"),
        ("Anon", "anon", "X"),
    ],
)
def test_a_name_is_masked_as_a_whole_word(name, said, left):
    mentions = Mentions([name], ["Bo Diddley", "Bob"])
    assert mentions.masked(said) == left
    assert mentions.may_be_in(json.dumps([said]).encode()) or said == left


def test_every_name_and_every_seat_of_theirs_goes(club):
    store, members = club.store, club.store.groups.members
    first = club.play({"Ada": 1, "Bo": 5, "Bob": 3, "Bo Diddley": 2})
    second = club.play({"Ada": 4, "Beau": 1, "Bobo": 2}, goes_on=True)
    outside = started(club.game, ["Bo", "Cy"], 5)
    store.append(outside.id, 0, outside.records)
    ids = {name: one.id for name, one in club.members().items()}
    for other in "Beau", "Bobo":
        members.merge(club.id, ids[other], ids["Bo"])
    members.rename(club.id, ids["Bo"], "Boris", keep_old_name=False)
    lobby = Night.open(club.game, "ada", [Place("Ada", "ada"), Place("BO", "lost-phone")])
    lobby = lobby.join("new-phone", "Bo").submit("ada", {"type": "remove_guest", "seat": 1})
    added(club, lobby := lobby.submit("new-phone", {"type": "leave", "seat": 1}))
    left = started(club.game, ["Ada", "Beau"], 7)
    added(club, left := left.submit("g7-1", {"type": "leave", "seat": 1}))
    rest = {name: one for name, one in club.members().items() if name != "Boris"}
    ladder = [(one.id, one.rating) for one in ladder_of(store.results()).players]

    assert erase(club, "Boris").nights == 4

    assert names(club, first) == ["Ada", GONE, "Bob", "Bo Diddley"]
    assert names(club, second) == ["Ada", GONE, f"{GONE} (2)"]
    assert (names(club, lobby), names(club, left)) == (["Ada"], ["Ada", GONE])
    assert not re.search(r'(?i)"(bo|bo 2|beau|bobo)"', text(club, first, second, lobby, left))
    assert store.read(outside.id).records == outside.records
    assert [store.read(one.id).state.ended for one in (first, second)] == [
        one.state.ended for one in (first, second)
    ]
    for night in store.night_ids():
        store.reproject(night)
    store.groups.projections.rebuild()
    for name, one in club.members().items():
        assert (one.rating, one.games, one.wins) == (
            rest[name].rating,
            rest[name].games,
            rest[name].wins,
        )
    assert club.members().keys() == rest.keys()
    after = ladder_of(store.results()).players
    assert [(one.id, one.rating) for one in after] == ladder
    assert {(one.name, one.kind) for one in after} == {(name, "member") for name in (*rest, GONE)}
    # Whoever still has the old night in memory cannot write its names again.
    with pytest.raises(Conflict):
        store.write(Write.between(lobby, lobby.submit("ada", {"type": "end"})))
    erase(club, "Bob")
    assert names(club, first) == ["Ada", GONE, f"{GONE} 2", "Bo Diddley"]


def test_a_name_that_went_to_someone_else_stays_theirs(sqlite_club):
    club = sqlite_club
    early = club.play({"Ada": 1, "Sam": 2})
    club.store.groups.members.rename(
        club.id, club.members()["Sam"].id, "Sammy", keep_old_name=False
    )
    late = club.play({"Ada": 1, "Sam": 2})
    erase(club, "Sammy")
    assert (names(club, early), names(club, late)) == (["Ada", GONE], ["Ada", "Sam"])


@pytest.mark.parametrize("game", ["tall-tales", "drunkagories"])
def test_typed_answers_lose_the_name_and_keep_their_votes(sqlite_club, game):
    club, answers = (
        sqlite_club,
        {"Ada": "Zebedee!", "Zebedee": "Bob", "Bob": "zebedee", "Cy": "yak"},
    )
    night = typed(club, game, answers, -1, rounds=2)
    fork = branching.fork(
        night, logfile.log_hash(night.id, club.store.bodies(night.id)), "f", seat=0, step=4
    )
    club.store.append(fork.id, 0, fork.records)
    erased = erase(club, "Zebedee")
    assert (erased.nights, erased.in_words()) == (2, [])
    assert "zebedee" not in text(club, night, fork).lower()
    after = club.store.verify(night.id)
    assert after.state.table.match.scene.points == night.state.table.match.scene.points
    assert {"Bob", "yak"} < {*after.state.table.match.typed()}
    assert names(club, fork) == names(club, night) == ["Ada", GONE, "Bob", "Cy"]


class Capital(nc.Script):
    """Name the capital of France."""

    id, title, seats = "capital", "Capital", range(2, 5)

    async def play(self, table):
        for who, answer in (await table.collect(table.players, "Of France?")).items():
            who.score(int(answer.reveal() == "Paris"))


def test_a_word_that_a_result_depends_on_stays_and_the_host_is_told(sqlite_club, register):
    club = sqlite_club
    register(Capital)
    night = typed(club, "capital", {"Paris": "Lyon", "Ada": "Paris", "Cy": "Paris cheats"})
    seeded = added(club, started(club.game, ["Ada", "Cy"], 3, seed="for paris"))
    erased = erase(club, "Paris")
    assert erased.still_mentioned == sorted([night.id, seeded.id])
    assert night.id in erased.in_words()[0]
    assert club.store.verify(night.id).state.table.match.typed() == ["Lyon", "Paris", "Anon cheats"]


class Greeted(Message, frozen=True, tag="greeted"):
    shouted: tuple[str, ...]
    line: Words[str]


class Greeting(CoinCall):
    """A plug-in whose events hold names."""

    id, event_types, wording = "greeting", (*CoinCall.event_types, Greeted), "Hello"

    def decide(self, state, actor, command, luck):
        names = [one.name for one in actor.players]
        hello = Greeted((), f"{self.wording}, {' and '.join(names)}!")
        shout = Greeted(tuple(map(str.upper, names)), "")
        return [*super().decide(state, actor, command, luck), hello, shout]

    def evolve(self, state, event):
        return state if isinstance(event, Greeted) else super().evolve(state, event)


def test_names_go_from_a_plugins_events_and_its_old_words_stay(sqlite_club, register, monkeypatch):
    club = sqlite_club
    club.play({"Ada": 1, "Zebedee": 2})
    night = added(club, started(register(Greeting), ["Ada", "Zebedee"], 3))
    monkeypatch.setattr(Greeting, "wording", "Welcome")
    erase(club, "Zebedee")
    assert names(club, night) == ["Ada", GONE]
    assert '["ADA","FORMER MEMBER"]' in text(club, night)
    assert "Hello, Ada and Anon!" in text(club, night)


def test_it_can_be_cut_short_before_any_write(tmp_path, register, monkeypatch):
    game, turn = register(Boast), Erasing._turn
    for cut in range(4):
        with open_store(tmp_path / f"{cut}.db") as store:
            club, turns = Club(store, game), count()
            nights = [club.play({"Ada": 1, "Zebedee": 2}), club.play({"Ada": 1, "Zeb": 2})]
            nights.append(branching.fork(nights[0], "0" * 64, "f", seat=0, step=2))
            store.append(nights[2].id, 0, nights[2].records)
            ids = {name: one.id for name, one in club.members().items()}
            store.groups.members.merge(club.id, ids["Zeb"], ids["Zebedee"])
            store.groups.members.rename(club.id, ids["Zebedee"], "Q", keep_old_name=False)

            @contextmanager
            def failing(self, turns=turns, cut=cut):
                with turn(self):
                    yield
                    if next(turns) == cut:
                        raise KeyboardInterrupt

            monkeypatch.setattr(Erasing, "_turn", failing)
            monkeypatch.setattr(store, "_wipe", lambda now: None)
            with pytest.raises(KeyboardInterrupt):
                erase(club, "Q")
            assert all(store.verify(night.id) for night in nights)
            assert len(store.finish_erasing()) == 1
            assert [names(club, night) for night in nights] == [["Ada", GONE]] * 3
            parent = store.read(nights[2].id).state.opened.fork.parent
            assert parent.log_hash == logfile.log_hash(parent.night, store.bodies(parent.night))
            assert (store.erasures_begun(), [*club.members()]) == ([], ["Ada"])


def test_a_night_that_cannot_be_read_is_named_and_erasing_goes_on_after_its_purge(
    sqlite_club, register
):
    club = sqlite_club
    register(Capital)
    lost = typed(club, "capital", {"Zebedee": "Lyon", "Ada": "Paris"})
    sound = club.play({"Ada": 1, "Zebedee": 2})
    del nc.registry._games["capital/1"]
    with pytest.raises(Untimely, match=lost.id):
        erase(club, "Zebedee")
    assert names(club, sound) == ["Ada", GONE]
    club.store.purge([lost.id])
    club.store.finish_erasing()
    assert [*club.members()] == ["Ada"]


def test_files_that_cannot_be_cleared_yet_are_told_of(club, database, monkeypatch):
    monkeypatch.setattr("nightcap_replays.store.sqlite.store.BUSY_SECONDS", 0.01)
    monkeypatch.setattr("nightcap_replays.store.postgres.wipe.PATIENCE_SECONDS", 0.2)
    club.play({"Ada": 1, "Zebedee": 2})
    shared = club.store.shared
    with closing(psycopg.connect(database) if shared else sqlite3.connect(database)) as reader:
        reader.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ" if shared else "BEGIN")
        reader.execute("SELECT 1" if shared else "SELECT * FROM records").fetchall()
        assert "still in the database's files" in erase(club, "Zebedee").in_words()[0]
    assert club.store.files_unwiped()
    monkeypatch.setattr("nightcap_replays.store.postgres.wipe.PATIENCE_SECONDS", 20)
    if shared:
        monkeypatch.setattr("nightcap_replays.store.postgres.wipe.QUICK_BYTES", 0)
        playing = started(club.game, ["Ada", "Cy"], 2**42, code="BCDFGH")
        club.store.append(playing.id, 0, playing.records)
        assert "until nobody is playing" in club.store.wipe_files()
    assert (club.store.wipe_files(now=True), club.store.files_unwiped()) == (None, False)


def test_the_command(sqlite_club, sqlite_database):
    def nightcap(*words, typed=""):
        result = CliRunner().invoke(main, ["erase", *words, "--db", str(sqlite_database)], typed)
        return result.exit_code, result.output

    sqlite_club.play({"Ada": 1, "Zebedee": 2})
    for words, cause in [
        (["BCDFGHJK"], "Give either"),
        (["XXXXXXXX", "Ada"], "No group has the code"),
        (["BCDFGHJK", "Zeb"], "has no member 'Zeb'"),
        (["BCDFGHJK", "Zebedee"], "Nobody was erased"),
    ]:
        status, said = nightcap(*words)
        assert (status, cause in said) == (2, True)
    assert b"Zebedee" in disks.on_disk(sqlite_database)
    assert nightcap("bcdf-ghjk", "zebedee", "--yes") == (0, "Erased the member from 1 night.\n")
    assert b"Zebedee" not in disks.on_disk(sqlite_database)
    assert nightcap("--finish") == (0, "Nothing is left to erase.\n")


def test_the_name_also_goes_from_an_evening_that_was_taken_out(sqlite_club):
    club, other = sqlite_club, Club(sqlite_club.store, sqlite_club.game, "OTHER")
    club.play({"Ada": 1, "Zebedee": 2})
    nights = []
    for _ in range(2):
        nights.append(club.play({"Ada": 3, "Zebedee": 4}))
        club.store.groups.nights.remove(club.id, club.evenings()[0].id)
    other.attach(nights[1])
    erase(club, "Zebedee")
    assert [names(club, one) for one in nights] == [["Ada", GONE], ["Ada", "Zebedee"]]
    assert other.table().keys() == {"Ada", "Zebedee"}


def test_the_name_stays_in_a_later_evening_of_that_table_which_another_group_has(sqlite_club):
    club, other = sqlite_club, Club(sqlite_club.store, sqlite_club.game, "OTHER")
    first = club.play({"Ada": 1, "Zebedee": 2})
    club.store.groups.change(club.id, closed_before=2 * WEEK)
    later = added(other, started(club.game, ["Ada", "Zebedee"], 2 * WEEK, rematch_of=first.id))
    erase(club, "Zebedee")
    assert [names(club, one) for one in (first, later)] == [["Ada", GONE], ["Ada", "Zebedee"]]

from random import Random

import msgspec
import pytest

from liars_dice import LiarsDice
from nightcap_core import find_game
from nightcap_core.night.forks.branching import branched, fork, hiding_too
from nightcap_core.night.forks.copying import hiding_moves
from nightcap_core.registry import all_games
from nightcap_core.script.drawings import MAX_POINTS
from nightcap_core.testing.forking import check_fork
from nightcap_replays import read_log, verify, write_log
from nightcap_replays.log.logfile import MAX_LINE_CHARACTERS
from tests import tables
from tests.core.beer_run.tables import Table
from tests.core.night.rowdy import rowdy_night
from tests.core.night.test_races import racing
from tests.core.nights import refused, send
from tests.voting import Scapegoat

HASH = "0" * 64
GAMES = {game.rules: game for game in (*all_games(), LiarsDice()) if not game.why_no_forks}


def forked(parent, step=1, seat=0, **more):
    return fork(parent, HASH, "eve", step=step, seat=seat, **more)


def answer(night, kind, **fields):
    return send(night, "eve", kind, prompt=night.view("eve").prompts[0].key, **fields)


def as_played(night):
    while not night.over:
        asked = night.view("eve").prompts
        night = answer(night, "autopilot", as_played=True) if asked else night.advance()
    return night


def answers(night, seat):
    return [one.command for one in night.records if one.prompt and one.seat == seat]


def all_that_is_shown(night):
    steps = range(1, night.seq + 1)
    eyes = "all" if night.over else None
    return msgspec.json.encode([night.replay("eve", step, eyes) for step in steps]).decode().lower()


@pytest.mark.parametrize("rules", GAMES)
def test_the_same_answers_end_the_same_whatever_the_table_did(rules):
    options = {"rounds": 3} if rules.startswith("beer-run") else None
    for seed in range(3 if options else 1):
        rng = Random(f"{rules} {seed}")
        parent = rowdy_night(GAMES[rules], rng, options)
        for step in 1, rng.randint(2, parent.seq - 1), parent.seq:
            night = check_fork(parent, step, rng.randrange(len(parent.state.seats)))
        verify(night)
        check_fork(night, rng.randint(1, night.seq), 0)


@pytest.mark.parametrize("seed", range(4))
def test_races_are_won_by_whoever_won_them(seed):
    parent = rowdy_night(Scapegoat(), Random(seed))
    for seat in range(len(parent.state.seats)):
        check_fork(parent, 1, seat)


def test_a_vote_is_repeated_by_what_it_was_for_and_not_by_its_place():
    parent = tables.played(tables.opened("tall-tales", rounds=1))
    # This lie comes last on the ballot, so every other moves up by one.
    night = as_played(answer(forked(parent), "say", text="zebra"))
    assert answers(night, 2)[1].option == answers(parent, 2)[1].option - 1
    assert night.view().winners == parent.view().winners == (1,)


def test_a_homie_answers_where_what_was_voted_for_is_gone():
    parent = tables.played(tables.opened("tall-tales", rounds=1))
    night = answer(forked(parent, seat=1), "say", text="zebra")
    votes = [one for one in night.records if one.prompt and one.prompt.startswith("pick")]
    assert [(one.by, one.guest) for one in votes] == [("homie", None)] * 3


def test_beer_runs_others_go_on_repeating_after_the_keys_have_shifted():
    table = Table("beer-run", rounds=3, remote=True)
    parent = table.play_to(lambda table: table.night.over).night
    # The first question is asked anew, which shifts every later key.
    night = as_played(send(send(forked(parent), "eve", "last_call"), "eve", "play_on"))
    old, new = ([one for one in some.records if one.prompt] for some in (parent, night))
    for seat in 1, 2, 3:
        assert answers(night, seat) == answers(parent, seat)
    assert {one.guest for one in new} == {"as:played"}
    assert not {one.prompt for one in old[:3]} & {one.prompt for one in new[:3]}


def test_a_latecomers_seat_is_played_from_when_they_came():
    table = Table("beer-run-mini", rounds=3).answer("autopilot")
    table.night = table.night.join("late", "Lee")
    parent = table.play_to(lambda table: table.night.over).night
    view = forked(parent, seat=4).view("eve")
    assert (view.yours, view.seats[4].name, view.fork_of.step) == ((4,), "Lee", 1)


def test_past_the_end_of_a_night_that_was_ended_early_homies_play_on():
    parent = send(Table("beer-run-mini", rounds=2).answer("autopilot").night, "guest-0", "end")
    night = as_played(forked(parent, parent.seq))
    assert night.view().winners
    assert night.view().fork_of.winners == ()
    verify(night)


@pytest.mark.parametrize("others", ["as_played", "normal"])
@pytest.mark.parametrize(
    ("game", "options"),
    [("tall-tales", {"rounds": 3}), ("beer-run-mini", {"rounds": 9, "remote": True})],
)
def test_what_the_host_hid_later_is_hidden_at_every_step(game, options, others):
    if game == "beer-run-mini":
        cards = find_game(game).rulebook.cards
        options = options | {"removed": [one for one in cards if one != "the-truth-lies"]}
    parent = tables.played(tables.opened(game, **options))
    typed = next(one for one in parent.records if one.seat == 1 and hasattr(one.command, "text"))
    assert typed.command.text in all_that_is_shown(as_played(forked(parent)))
    earlier = branched(parent, HASH, "eve", 1, parent.seq, None, others, 0)
    parent = send(parent, "guest-0", "hide", text=typed.command.text)
    for night in earlier, send(earlier, "eve", "end"):
        verify(night := hiding_too(night, hiding_moves(parent), 0))
        assert typed.command.text not in all_that_is_shown(night)
    for step in 1, typed.seq, parent.seq:
        night = branched(parent, HASH, "eve", int(step > 1), step, None, others, 0)
        assert typed.command.text not in all_that_is_shown(night)
        night = night.advance()
        for shown in as_played(night), *([] if night.over else [send(night, "eve", "end")]):
            assert typed.command.text not in all_that_is_shown(shown)


def test_at_a_screen_the_player_can_win_a_race_that_another_won():
    step = (parent := racing("Ada", "Bo", "Cy")).seq
    quick, slow = parent.state.prompts
    parent = send(parent, parent.state.seats[quick.seats[0]].guest, "object", prompt=quick.key)
    parent = send(parent, "ada", "end")

    night = branched(parent, HASH, "eve", slow.seats[0], step, None, "as_played", 0)
    night = night.paced(1).advance()
    assert night.advance(night.due).records[night.seq].prompt == quick.key
    assert answer(night, "object").records[night.seq].prompt == slow.key


def test_drawings_that_would_not_fit_one_line_are_repeated(monkeypatch, tmp_path):
    def scribble(seat):
        return [[seat % 6, *[100 + seat + point % 200 for point in range(2 * MAX_POINTS)]]]

    monkeypatch.setattr(tables, "sketch", scribble)
    names = [f"Artist {seat}" for seat in range(6)]
    parent = tables.played(tables.opened("napkin-art", names, laps=2))
    night = check_fork(parent, 1, 0)
    noted = [one for one in night.records if type(one.command).__name__ == "ForkMoves"]
    assert len(msgspec.json.encode(noted)) > MAX_LINE_CHARACTERS
    write_log(night, tmp_path / "fork.jsonl")
    assert read_log(tmp_path / "fork.jsonl").view().table == parent.view().table


def test_nobody_joins_a_fork():
    night = forked(Table("beer-run-mini", rounds=1).play_to(lambda one: one.night.over).night)
    with refused("already_started", "for one player"):
        night.join("mal", "Mal")
    view = night.view()
    assert (view.code, view.evening_code, view.reactions) == (None, None, False)


def test_only_a_fork_takes_a_forks_records():
    parent = tables.played(tables.opened("tall-tales", rounds=1))
    records = forked(parent).records
    noted = next(one for one in records if type(one.command).__name__ == "ForkMoves")
    repeated = next(one for one in records if one.guest == "as:played")
    for record, code in (noted, "bad_fork"), (repeated, "not_your_prompt"):
        with refused(code):
            parent.at_step(2).decided(
                msgspec.structs.replace(record.move, at=parent.history.last.at)
            )

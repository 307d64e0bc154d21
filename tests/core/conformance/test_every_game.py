"""What every game must pass. A game that is added to `RULES` is tested here with no more code."""

import random
from unittest.mock import patch

import msgspec
import pytest

from nightcap_core import Night
from nightcap_core.games import RULES
from nightcap_core.records import commands as c
from nightcap_replays import verify
from nightcap_replays.log import logfile
from nightcap_replays.log.decoding import decode_records
from tests.core.conformance import secrecy
from tests.core.conformance.coin_call import CoinCall
from tests.core.conformance.random_play import random_night, tables

TABLES = {
    f"{game.rules}-{people}-people-{homies}-homies": (game, people, homies)
    for game in (*RULES.values(), CoinCall())
    for people, homies in tables(game)
}


@pytest.fixture(scope="module", params=TABLES)
def live(request):
    """A random night at each point of its play. The test's id is the seed of all its choices."""
    game, people, homies = TABLES[request.param]
    with patch.dict(RULES, {game.rules: game}):
        yield random_night(game, people, homies, random.Random(request.param))


@pytest.fixture
def night(live):
    return live[-1]


def encoded(night):
    return [msgspec.json.encode(record) for record in night.records]


def test_random_play_ends_with_its_winners_and_its_seed(night):
    view = night.view()
    assert (view.phase, view.ended_early, view.waiting, night.due) == ("over", False, (), None)
    assert list(view.winners) == sorted({*view.winners} & {*range(len(view.seats))})
    assert view.seed == night.records[0].command.seed


def test_rebuilding_gives_the_live_state_at_every_record(live, night):
    rebuilt = list(Night.rebuild(night.id, decode_records(encoded(night))).steps())
    for seen in live:
        assert rebuilt[seen.seq - 1] == seen
    # One call can add many records, so the states between those are decided again.
    decided = live[0]
    for step in rebuilt[1:]:
        decided = decided.moved(step.records[-1].move)
        assert step.state == decided.state


def test_records_round_trip_through_json(night):
    decoded = decode_records(encoded(night))
    assert tuple(decoded) == night.records
    assert [msgspec.json.encode(record) for record in decoded] == encoded(night)


def test_the_night_verifies_as_a_log_file_finished_or_not(live):
    for night in live[0], live[len(live) // 2], live[-1]:
        verify(night)
        assert logfile.load(logfile.dump(night.id, encoded(night))).night == night


def test_views_have_the_declared_shape_and_name_no_guest(live):
    for step in live[2::5]:
        for seat in range(min(len(step.state.seats), 3)):
            view = step.seat_view(seat)
            table = msgspec.json.encode(view.table)
            assert msgspec.json.decode(table, type=step.state.game.table_type) == view.table
            assert b"guest-" not in msgspec.json.encode(view)


def test_no_prompt_key_is_used_twice(night):
    closed, was_open = set(), set()
    for step in night.steps():
        keys = [prompt.key for prompt in step.state.prompts]
        assert len(keys) == len({*keys} - closed)
        closed |= was_open - {*keys}
        was_open = {*keys}


def test_every_choice_and_the_autopilot_are_accepted(live):
    for step in live[::7]:
        if step.view().paused:
            continue
        for guest in [seat.guest for seat in step.state.seats if seat.guest][:3]:
            for prompt in step.view(guest).prompts:
                for answer in (*(prompt.choices or ()), c.Autopilot()):
                    after = step.submit(guest, answer, prompt=prompt.key)
                    assert after.records[step.seq].prompt == prompt.key
                    assert after.submit(guest, answer, prompt=prompt.key) is after


def test_the_seeds_future_changes_no_view_and_no_refusal(night):
    secrecy.check_the_seeds_future(night, random.Random(0))


def test_an_open_answer_changes_no_other_view_and_no_refusal(night):
    secrecy.check_open_answers(night, random.Random(0))

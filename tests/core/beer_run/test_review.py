"""A review's moments each tell one round's story, and Full's minigames are told apart."""

from functools import cache

import pytest

import nightcap_core as nc
from nightcap_core.reviews import text
from nightcap_core.reviews.captions import Span, captions, told
from tests.core.nights import played_out, send

GAMES = "beer-run-mini", "beer-run", "beer-run-party"


@cache
def story(game):
    places = [nc.Place("Ada", "ada"), nc.Place("Saaz", homie="hard")]
    places += [nc.Place("Amber", homie="normal"), nc.Place("Bo", "bo")]
    night = nc.Night.open(nc.find_game(game), "ada", places, seed="story", options={"rounds": 6})
    night = played_out(send(night, "ada", "start"))
    return night, nc.review(night, effort=0.05)


def results(night):
    """By the step that decided it, a minigame's title and the sentence on who won."""
    said = captions(night).steps
    return {
        record.seq: (event.title, line)
        for record in night.records
        for event in record.events
        if type(event).__name__ == "Decided" and event.places
        for line in said[record.seq - 1].news
        if event.title in line and not line.startswith("The minigame is")
    }


def round_of(night, step):
    state = night.at_step(step - 1).state
    return 1 if state.table is None else state.game.round_of(state.table)


@pytest.mark.parametrize("game", GAMES)
def test_a_moment_at_a_result_tells_no_later_one(game):
    night, _ = story(game)
    ended = results(night)
    assert len(ended) >= 5
    for step, (_, own) in ended.items():
        for caption in told(night, [Span(step - 1, step, seat) for seat in range(4)]):
            assert {line for _, line in ended.values() if line in caption} == {own}


def test_a_turn_on_the_board_is_not_told_by_the_minigame_that_it_leads_to():
    night, _ = story("beer-run")
    lines, game = [line for _, line in results(night).values()], night.state.game
    turns = [
        one.seq + 1
        for one in night.steps()
        if one.state.phase == "playing" and not game.minigame(one.state.table)
    ]
    spans = [Span(step - 1, step, night.records[step - 1].seat or 0) for step in turns]
    assert len(spans) > 24
    assert not [one for one in told(night, spans) if any(line in one for line in lines)]


@pytest.mark.parametrize("game", GAMES)
def test_a_moment_keeps_to_its_round(game):
    night, found = story(game)
    ended = results(night)
    assert found.moments
    for one in found.moments:
        inside = [point for point in found.chances if one.since < point.step <= one.step]
        assert {point.round for point in inside} == {one.round}
        steps = [step for step, (_, line) in ended.items() if line in one.caption]
        assert not steps or one.round in [round_of(night, step) for step in steps]


def test_a_lead_is_told_with_its_prize_only_if_it_lasted():
    night, _ = story("beer-run-mini")
    step, (_, line) = next(iter(results(night).items()))
    (seat,) = night.at_step(step).view().table.last.result.places[0]
    lasted, lost = told(night, [Span(4, 5, seat), Span(4, 5, seat, undone=step - 1)])
    assert line in lasted
    assert line not in lost


def test_fulls_minigames_are_told_apart_from_the_board():
    _, found = story("beer-run")
    for split in found.splits:
        apart = split.apart
        parts = apart.minigames + apart.luck + apart.choice
        assert parts == pytest.approx(split.luck + split.choice, abs=4e-4)
        assert 0 < apart.error < split.error
    assert sum(one.apart.minigames for one in found.splits) == pytest.approx(0, abs=2e-3)
    assert "Other luck" in "".join(text.splits(found, "ABCD"))
    for game in "beer-run-mini", "beer-run-party":
        assert {one.apart for one in story(game)[1].splits} == {None}

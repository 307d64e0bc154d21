from pathlib import Path

import numpy as np
import pytest

from nightcap_replays import read_log
from nightcap_replays.arena.round_robin import rated


def pair(wins, nights):
    return np.array([[1.0, 0]] * wins + [[0, 1]] * (nights - wins))


def test_odds_of_ten_to_one_are_400_points():
    results = [pair(10_100, 11_110), pair(11_000, 11_110), pair(10_100, 11_110)]
    ratings = [one.rating for one in rated("abc", 11_110, results).entrants]
    assert ratings == pytest.approx([1900, 1500, 1100], abs=1)


def test_a_circle_is_level_and_a_clean_sweep_is_finite():
    circle = rated("abc", 10, [pair(10, 10), pair(0, 10), pair(10, 10)])
    assert [(one.win_share, one.rating) for one in circle.entrants] == [(0.5, 1500)] * 3
    sweep = rated("abc", 10**5, [pair(10**5, 10**5)] * 3).entrants
    assert 5000 > sweep[0].rating > sweep[1].rating > sweep[2].rating


def test_every_pair_meets_on_half_of_the_seats(arena):
    result = arena("easy,hard,normal", 8, "--round-robin", "--seats", 4, "--save", "nights")
    pairs = {tuple(pair["homies"]): pair["win_share"] for pair in result["pairs"]}
    assert list(pairs) == [("easy", "hard"), ("easy", "normal"), ("hard", "normal")]
    seat_by_seat = arena("hard,hard,normal,normal", 8)["entrants"]
    assert pairs["hard", "normal"] == pytest.approx(sum(e["win_share"] for e in seat_by_seat[:2]))
    easy, hard, _ = result["entrants"]
    assert easy["win_share"] == pytest.approx((pairs["easy", "hard"] + pairs["easy", "normal"]) / 2)
    assert easy["rating"] < hard["rating"]
    assert len(list(Path("nights").iterdir())) == 24
    seats = read_log("nights/pair-001-night-000001.jsonl").view().seats
    assert [seat.homie for seat in seats] == ["easy", "normal", "normal", "easy"]

"""Ratings, on simulated players whose skill is known."""

import math
import random
from collections import Counter
from statistics import linear_regression, mean

import pytest

from nightcap_replays.ladder.fitting import fitted, wins_in
from nightcap_replays.ladder.ratings import ELO_POINTS, MEAN, Rating, rated, sides_of


def places(luck, skills):
    """With this noise, a lead of 400 finishes ahead ten times in eleven."""
    forms = [skill - ELO_POINTS * math.log(-math.log(luck.random())) for skill in skills]
    return [1 + sum(other > form for other in forms) for form in forms]


def spread(players):
    return [1200 + 600 * number / (players - 1) for number in range(players)]


@pytest.mark.parametrize(("seats", "players", "nights"), [(2, 6, 900), (4, 6, 400), (99, 99, 25)])
def test_a_known_order_is_found_on_one_scale_at_any_table(seats, players, nights):
    luck, skills, ratings = random.Random(1), spread(players), {}
    for _ in range(nights):
        table = luck.sample(range(players), seats)
        ratings |= rated(ratings, zip(table, places(luck, [skills[n] for n in table]), strict=True))
    found = [ratings[number] for number in range(players)]
    ranks = [one.mu for one in found[:: max(players // 4, 1) + (players > 6) * 6]]
    assert ranks == sorted(ranks)
    assert linear_regression(skills, [one.mu for one in found]).slope == pytest.approx(1, abs=0.2)
    covered = [abs(one.mu - skill) <= one.margin for one, skill in zip(found, skills, strict=True)]
    assert mean(covered) > 0.8


def test_equals_do_not_drift_beside_three_seats_of_one_homie():
    luck, ratings, seen = random.Random(2), {}, []
    for _ in range(4000):
        table = [luck.choice("abc"), "hard", "hard", "hard"]
        winner = luck.randrange(4)
        ratings |= rated(ratings, [(who, 1 + (n != winner)) for n, who in enumerate(table)])
        seen.append(ratings["hard"].mu)
    assert mean(seen[500:1500]) == pytest.approx(mean(seen[-1000:]), abs=25)
    assert [one.mu for one in ratings.values()] == pytest.approx([MEAN] * 4, abs=80)


def test_partners_are_told_apart_by_changing_sides():
    luck, skills, ratings, tables = random.Random(3), spread(4), {}, Counter()
    for _ in range(1500):
        a, b, c, d = table = luck.sample(range(4), 4)
        first, second = places(luck, [(skills[a] + skills[c]) / 2, (skills[b] + skills[d]) / 2])
        seats = list(zip(table, [first, second] * 2, strict=True))
        ratings |= rated(ratings, seats, [(0, 2), (1, 3)])
        tables[tuple(sides_of(seats, [(0, 2), (1, 3)]))] += 1
    for found in ratings, fitted(wins_in(tables)):
        assert [found[number].mu for number in range(4)] == pytest.approx(skills, abs=99)


def test_one_against_three_is_even_among_equals():
    sides = [(0,), (1, 2, 3)]
    won, lost = (
        rated({}, zip("abcd", one, strict=True), sides) for one in ([1, 2, 2, 2], [2, 1, 1, 1])
    )
    assert won["a"].mu - MEAN == pytest.approx(MEAN - lost["a"].mu)
    assert won["a"].mu - MEAN == pytest.approx(3 * (MEAN - won["b"].mu))


def test_a_tie_moves_only_those_who_were_not_level():
    assert {one.mu for one in rated({}, [("a", 1), ("b", 1), ("c", 1)]).values()} == {MEAN}
    after = rated({"a": Rating(1700, 80), "b": Rating(1300, 80)}, [("a", 1), ("b", 1)])
    assert 1300 < after["b"].mu < after["a"].mu < 1700


def test_nobody_is_rated_against_themselves_or_an_empty_seat():
    assert rated({}, [("hard", 1), ("hard", 2), (None, 3)]) == {}
    assert rated({}, [("a", 1), ("b", 2), ("c", 3)], [(0,), (1,)]).keys() == {"a", "b"}


def test_two_crowds_of_homies_do_not_overshoot():
    luck, ratings = random.Random(4), {}
    table, skills = ["hard", "easy"] * 40, [1600, 1400] * 40
    for _ in range(12):
        ratings |= rated(ratings, zip(table, places(luck, skills), strict=True), (), {*table})
        assert 0 < ratings["hard"].mu - ratings["easy"].mu < 400
    assert ratings["hard"].mu - ratings["easy"].mu == pytest.approx(200, abs=50)


def test_a_few_nights_place_two_programs_that_met_very_often():
    def duels(one, other, won, lost):
        return {(((one,), 1), ((other,), 2)): won, (((one,), 2), ((other,), 1)): lost}

    tables = duels("a", "b", 50_000, 50_000) | duels("c", "d", 50_000, 50_000)
    found = fitted(wins_in(tables | duels("b", "c", 1000, 100)))
    assert found["a"].mu - found["d"].mu == pytest.approx(400, abs=5)
    assert found["a"].margin < 20 < 100 < fitted(wins_in(tables))["a"].margin

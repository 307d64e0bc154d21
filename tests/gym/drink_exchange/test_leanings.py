"""The `normal` Homies' leanings, over enough nights to tell a point of win share from chance."""

from functools import cache

import numpy as np
import pytest

from nightcap_core.games.drink_exchange.rules.constants import MAX_SEATS, MIN_SEATS
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_gym.drink_exchange.kernel.batch import TableBatch
from nightcap_gym.drink_exchange.kernel.layout import LEARNER
from nightcap_gym.drink_exchange.opponents import opponent

NIGHTS = 20_000
SIZES = range(MIN_SEATS, MAX_SEATS + 1)


@cache
def final_worth(*levels):
    """By night and seat. The nights' seeds are "0", "1" and so on."""
    batch, seats = TableBatch(NIGHTS, [opponent(level) for level in levels]), len(levels)
    seated = np.full((NIGHTS, MAX_SEATS), LEARNER)
    seated[:, :seats] = range(seats)
    batch.seat(batch.everyone, seated, seats, 0)
    batch.deal(batch.everyone, np.arange(NIGHTS), np.zeros(NIGHTS, np.int64))
    batch.begin(batch.everyone)
    for _ in range(V1.rounds):
        batch.play(batch.everyone)
    return batch.tables["worth"][:, :seats].copy()


def level_rate(worth):
    return (np.diff(np.sort(worth)) == 0).any(axis=1).mean()


def win_shares(worth):
    won = worth == worth.max(axis=1, keepdims=True)
    return (won / won.sum(axis=1, keepdims=True)).mean(axis=0)


def one_among(level, seat, rivals):
    return final_worth(*[level if place == seat else rivals for place in range(4)])


@pytest.mark.parametrize("seat", range(4))
@pytest.mark.parametrize("fourth", ["easy", "normal", "hard"])
def test_two_of_three_seldom_end_level(fourth, seat):
    assert level_rate(np.delete(one_among(fourth, seat, "normal"), seat, axis=1)) < 0.05


def test_two_of_four_seldom_end_level():
    assert level_rate(final_worth(*["normal"] * 4)) < 0.08


@pytest.mark.parametrize("seats", SIZES)
def test_the_leanings_are_equally_strong(seats):
    # `normal` ignores the tip, so no seat has an advantage of its own.
    worth = final_worth(*["normal"] * seats)
    shares = win_shares(worth)
    print(f"{seats} seats: {shares.min():.1%} to {shares.max():.1%}, level {level_rate(worth):.1%}")
    assert shares == pytest.approx(1 / seats, rel=0.12)


@pytest.mark.parametrize("seat", range(4))
@pytest.mark.parametrize(("rivals", "least", "most"), [("easy", 0.70, 0.80), ("hard", 0.05, 0.12)])
def test_a_leaning_keeps_its_place_on_the_ladder(rivals, least, most, seat):
    assert least < win_shares(one_among("normal", seat, rivals))[seat] < most

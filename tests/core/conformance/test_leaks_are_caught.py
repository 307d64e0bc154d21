"""The secrecy checks, against games that leak on purpose."""

import random

import pytest

from nightcap_core.games import RULES
from tests.core.conformance.coin_call import CoinCall, Table
from tests.core.conformance.random_play import random_night
from tests.core.conformance.secrecy import Leak, check_open_answers, check_the_seeds_future
from tests.core.nights import GAME


class ShowsCalls(CoinCall):
    def view(self, state, viewer):
        return Table(state.scores, state.calls)


class ShowsCallsOneAnswerLate(CoinCall):
    def view(self, state, viewer):
        return Table(state.scores, list(state.calls.values())[:-1])


class BlurtsCalls(CoinCall):
    def needs_a_prompt(self, state, luck):
        return f"So far we have {state.calls}."


class BlurtsTheNextToss(CoinCall):
    def needs_a_prompt(self, state, luck):
        return f"And {self.toss(state, luck).side} would have won."


class ShowsOrders(type(GAME)):
    def view(self, state, viewer):
        return super().view(state, tuple(range(state.seats)))


@pytest.mark.parametrize(
    ("game", "check"),
    [
        (ShowsCalls, check_open_answers),
        (ShowsCallsOneAnswerLate, check_open_answers),
        (BlurtsCalls, check_open_answers),
        (BlurtsTheNextToss, check_the_seeds_future),
        (ShowsOrders, check_open_answers),
    ],
)
def test_a_leaky_game_fails(game, check, monkeypatch):
    leaky, rng = game(), random.Random(0)
    monkeypatch.setitem(RULES, leaky.rules, leaky)
    night = random_night(leaky, 6, 0, rng)[-1]
    with pytest.raises(Leak):
        check(night, rng)


def test_an_honest_game_passes_because_twins_were_compared():
    rng = random.Random(0)
    assert check_open_answers(random_night(GAME, 3, 0, rng)[-1], rng) >= 5

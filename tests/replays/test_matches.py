import numpy as np
import pytest

from nightcap_core import Homie
from nightcap_core.games.drink_exchange import Order, Units
from nightcap_replays import verify
from nightcap_replays.agents.contestants import contestants
from nightcap_replays.arena.batches import Batch, play_on_core
from nightcap_replays.arena.matches import homies_night, standings
from nightcap_replays.intervals import interval
from tests.core.nights import GAME

IDLE = Homie(lambda *_: Order(Units()))


def shares(levels, nights, homies):
    table = contestants(GAME, levels, homies)
    return play_on_core(Batch(GAME, table, range(nights), "1")).shares.tolist()


def test_a_night_between_homies_is_an_ordinary_night():
    night = homies_night(GAME, ["hard", "easy"], "seed")
    verify(night)
    assert night.records == homies_night(GAME, ["hard", "easy"], "seed").records
    assert [seat.homie for seat in night.view().seats] == ["hard", "easy"]


def test_a_shared_win_is_split():
    assert shares(["idle"] * 4, 2, {"idle": IDLE}) == [[0.25] * 4] * 2


def test_an_entrant_plays_each_deal_from_every_seat():
    seen = []

    def watch(table, prompt, whims):
        if table.round == 8:
            seen.append((prompt.seat, tuple(past.rolls for past in table.history)))
        return Order(Units())

    shares(["spy", "idle", "idle"], 6, {"spy": Homie(watch), "idle": IDLE})
    assert len({*seen}) == 6
    assert (len({seat for seat, _ in seen}), len({rolls for _, rolls in seen})) == (3, 2)


@pytest.mark.parametrize(
    ("wins", "wilsons"), [(0, (0, 0.0370)), (50, (0.4038, 0.5962)), (100, (0.9630, 1))]
)
@pytest.mark.parametrize("copies", [1, 4])
def test_the_copies_of_a_night_count_once_in_wilsons_interval(wins, wilsons, copies):
    nights = np.repeat([[1.0, 0]] * wins + [[0, 1]] * (100 - wins), copies, axis=0)
    first, second = standings(["a", "b"], nights, copies)
    assert (first.homie, first.win_share, second.win_share) == ("a", wins / 100, 1 - wins / 100)
    assert first.interval == pytest.approx(wilsons, abs=1e-4)


def test_no_interval_is_narrower_than_for_independent_nights():
    assert interval(np.array([1.0, 0] * 50), 2) == pytest.approx((0.4038, 0.5962), abs=1e-4)


@pytest.mark.parametrize("deals", [3, 20, 500])
@pytest.mark.parametrize("share", [0.05, 0.5])
@pytest.mark.parametrize("likeness", [0.01, 0.3, 0.9])
def test_the_interval_covers_the_truth_however_alike_a_deals_nights_are(deals, share, likeness):
    luck, spread, trials = np.random.default_rng(1), 1 / likeness - 1, 1000
    chances = luck.beta(share * spread, (1 - share) * spread, (trials, deals, 1))
    arenas = (luck.random((trials, deals, 4)) < chances).reshape(trials, -1).astype(float)
    covered = sum(low <= share <= high for low, high in (interval(won, 4) for won in arenas))
    # Wilson's own coverage falls to 86% with three trials of so rare a win.
    assert covered >= (0.85 if (deals, share) == (3, 0.05) else 0.93) * trials

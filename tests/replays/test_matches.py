import pytest

from nightcap_core import Homie
from nightcap_core.games.drink_exchange import Order, Units
from nightcap_replays import verify
from nightcap_replays.matches import homies_night, standings, win_shares
from tests.core.nights import GAME

IDLE = Homie(lambda *_: Order(Units()))


def test_a_night_between_homies_is_an_ordinary_night():
    night = homies_night(GAME, ["hard", "easy"], "seed")
    verify(night)
    assert night.records == homies_night(GAME, ["hard", "easy"], "seed").records
    assert [seat.homie for seat in night.view().seats] == ["hard", "easy"]


def test_a_shared_win_is_split():
    assert list(win_shares(GAME, ["idle"] * 4, 2, "1", {"idle": IDLE})) == [[0.25] * 4] * 2


def test_an_entrant_plays_each_deal_from_every_seat():
    seen = []

    def watch(table, prompt, whims):
        if table.round == 8:
            seen.append((prompt.seat, tuple(past.rolls for past in table.history)))
        return Order(Units())

    list(win_shares(GAME, ["spy", "idle", "idle"], 6, "1", {"spy": Homie(watch), "idle": IDLE}))
    assert len({*seen}) == 6
    assert (len({seat for seat, _ in seen}), len({rolls for _, rolls in seen})) == (3, 2)


@pytest.mark.parametrize(
    ("wins", "interval"), [(0, (0, 0.0370)), (50, (0.4038, 0.5962)), (100, (0.9630, 1))]
)
def test_the_interval_is_wilsons(wins, interval):
    first, second = standings(["a", "b"], [[1, 0]] * wins + [[0, 1]] * (100 - wins))
    assert (first.homie, first.win_share, second.win_share) == ("a", wins / 100, 1 - wins / 100)
    assert first.interval == pytest.approx(interval, abs=1e-4)

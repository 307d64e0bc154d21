from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from nightcap_core import Homie, Luck, SeatPrompt
from nightcap_core.games.drink_exchange.features.portfolios import PORTFOLIOS, portfolio_order
from nightcap_core.games.drink_exchange.homies.levels import answer
from nightcap_core.games.drink_exchange.rules.constants import DRINKS, EVENTS, NO_TIP
from nightcap_core.games.drink_exchange.traders import scripted
from nightcap_core.games.drink_exchange.traders.position import Position, position
from nightcap_replays.agents.contestants import contestants
from nightcap_replays.arena.batches import Batch, play_on_core
from nightcap_replays.arena.matches import homies_night, standings
from tests.core.drink_exchange import table as laid_out
from tests.core.nights import GAME

PROMPT = SeatPrompt("order-1-0", 0, "order", None)


def chase(at, whims, order):
    drink = scripted.headline(at, otherwise=-1)
    portfolio_order(at, PORTFOLIOS.index("cash" if drink < 0 else f"all_{DRINKS[drink]}"), order)


@pytest.mark.parametrize(
    ("entrant", "rivals", "least", "most"),
    [("normal", "easy", 0.40, 1), ("hard", "normal", 0.40, 1), ("chaser", "hard", 0, 0.33)],
)
@pytest.mark.slow
def test_strength_over_2000_nights(entrant, rivals, least, most):
    levels = [entrant, rivals, rivals, rivals]
    with_chaser = {**GAME.homies, "chaser": Homie(partial(answer, chase))}
    batch = Batch(GAME, contestants(GAME, levels, with_chaser), range(2000), "1")
    result = standings(levels, play_on_core(batch).shares)[0]
    print(entrant, rivals, result.win_share, result.interval)
    assert least <= result.win_share <= most


def by_drink(least, most):
    return st.fixed_dictionaries(dict.fromkeys(DRINKS, st.integers(least, most)))


@settings(max_examples=60)
@given(
    prices=by_drink(1, 19),
    stock=by_drink(0, 3000),
    coins=st.integers(0, 10_000),
    seats=st.integers(2, 8),
    event=st.sampled_from(EVENTS),
    tip=st.sampled_from([None, *EVENTS]),
    whims=st.binary(min_size=16, max_size=16),
)
def test_homies_and_portfolios_order_legally(prices, stock, coins, seats, event, tip, whims):
    state = laid_out.given(prices=prices, stock=stock, coins=coins, seats=seats).state
    view = replace(GAME.view(state, (0,)), event=event, tip=tip)
    orders = [homie.answer(view, PROMPT, whims).units for homie in GAME.homies.values()]
    rows = [[getattr(units, drink) for drink in DRINKS] for units in orders]
    for portfolio in range(len(PORTFOLIOS)):
        rows.append([0] * 5)
        portfolio_order(position(view, 0), portfolio, rows[-1])
    for row in rows:
        order = dict(zip(DRINKS, row, strict=True))
        assert all(order[drink] >= -stock[drink] for drink in DRINKS)
        assert sum(order[drink] * prices[drink] for drink in DRINKS) <= coins


def normal_order(seat, event, prices=(10,) * 5, coins=1000, stock=(0,) * 5, whims=(128,) * 16):
    order, card = [0] * 5, EVENTS.index(event)
    at = Position(seat, 8, 1, card, NO_TIP, 0, prices, [coins] * 8, [coins] * 8, [stock] * 8)
    scripted.normal(at, whims, order)
    return dict(zip(DRINKS, order, strict=True))


@pytest.mark.parametrize("seat", range(8))
@settings(max_examples=40)
@given(
    event=st.sampled_from(EVENTS),
    prices=by_drink(1, 19),
    coins=st.integers(0, 10_000),
    stock=by_drink(0, 3000),
    whims=st.binary(min_size=16, max_size=16),
)
def test_every_leaning_orders_legally(seat, event, prices, coins, stock, whims):
    prices_row, stock_row = ([row[drink] for drink in DRINKS] for row in (prices, stock))
    order = normal_order(seat, event, prices_row, coins, stock_row, whims)
    assert all(order[drink] >= -stock[drink] for drink in DRINKS)
    assert sum(order[drink] * prices[drink] for drink in DRINKS) <= coins


@pytest.mark.parametrize("seat", range(8))
def test_every_leaning_sells_all_before_the_crash(seat):
    assert normal_order(seat, "market_crash", stock=(5,) * 5) == dict.fromkeys(DRINKS, -5)


@pytest.mark.parametrize(
    ("seat", "event", "bought"),
    [
        (0, "dj", {"beer": 50, "cocktails": 50}),
        (1, "empty_keg", {"beer": 55}),
        (2, "dj", {"cocktails": 55, "shots": 45}),
        (3, "empty_keg", {"wine": 50, "beer": 50}),
        (4, "empty_keg", {"shots": 50, "beer": 50}),
        (5, "empty_keg", {"cocktails": 50, "beer": 50}),
        (6, "empty_keg", {"soda": 50, "beer": 50}),
        (7, "heatwave", {"soda": 100}),
        (7, "wine_tasting", {}),
    ],
)
def test_each_seat_has_its_leaning(seat, event, bought):
    assert normal_order(seat, event) == dict.fromkeys(DRINKS, 0) | bought


@pytest.mark.parametrize(("level", "listens"), [("easy", False), ("normal", False), ("hard", True)])
def test_only_hard_acts_on_the_tip(level, listens):
    view = replace(GAME.view(laid_out.given(seats=4).state, (0,)), event="police_check")
    whims = Luck("any").whims(0, 0)
    answers = {GAME.homies[level].answer(replace(view, tip=tip), PROMPT, whims) for tip in EVENTS}
    assert (len(answers) > 1) == listens


def test_a_homie_is_shown_its_own_seats_view_and_whims():
    asked = []

    def spy(table, prompt, whims):
        asked.append((table, prompt.seat, whims))
        return GAME.homies["easy"].answer(table, prompt, whims)

    night = homies_night(GAME, ["spy"] * 3, "seed", {"spy": Homie(spy)})
    assert len(asked) == 3 * GAME.rulebook.rounds
    for step, (table, seat, whims) in zip(list(night.steps())[1:], asked, strict=False):
        assert table == step.seat_view(seat).table
        assert whims == Luck("seed").whims(seat, table.round - 1)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_equal_homies_do_not_mirror_each_other(level):
    nights = [homies_night(GAME, [level] * 4, str(seed)) for seed in range(10)]
    assert sum(len(night.view().winners) == 1 for night in nights) >= 7

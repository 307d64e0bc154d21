"""Plays the same random nights on the kernel and on the core, and compares after every round.

For a long run: python -m tests.gym.differential 100000
"""

import gc
import random
import sys
from collections import Counter
from functools import reduce

import numpy as np
from msgspec.structs import astuple, replace

from nightcap_core import Actor, Begin, Luck, SeatPrompt
from nightcap_core.games.drink_exchange import Order, Units
from nightcap_core.games.drink_exchange.features.by_drink import by_drink_observation
from nightcap_core.games.drink_exchange.features.factored import PARTS
from nightcap_core.games.drink_exchange.features.observation import observation
from nightcap_core.games.drink_exchange.homies.factored_policy import order_of
from nightcap_core.games.drink_exchange.pushes import ACTION_COUNT, menu_order
from nightcap_core.games.drink_exchange.rules import draws
from nightcap_core.games.drink_exchange.rules.constants import MAX_SEATS, MIN_SEATS
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.games.drink_exchange.rules.settle import Books
from nightcap_core.games.drink_exchange.rules.state import first_state
from nightcap_core.games.drink_exchange.traders.position import position
from nightcap_gym.drink_exchange.exact import exact_units
from nightcap_gym.drink_exchange.kernel.batch import TableBatch
from nightcap_gym.drink_exchange.kernel.layout import LEARNER
from nightcap_gym.drink_exchange.opponents import NAMES, opponent
from nightcap_gym.drink_exchange.task import GAME
from nightcap_gym.envs.seeds import Episode
from tests.gym.episodes import untrained

OPPONENTS = [
    *map(opponent, NAMES),
    opponent(untrained(), "relu-policy"),
    opponent(untrained("pushes", "tanh"), "tanh-policy"),
]
HOMIES = {one.level: one.homie for one in OPPONENTS}
NUMBERS = {one.level: number for number, one in enumerate(OPPONENTS)}
# The orders of these two are made here, and written into the kernel's tables.
WRITERS = ("random", "seer")
KINDS = (*HOMIES, *WRITERS * 4)
BATCH = 500


def menu_units(at, action):
    menu_order(at, action, units := [0] * 5)
    return units


class CoreNight:
    def __init__(self, draw, seats):
        self.draw, self.watched = draw, draw.randrange(seats)
        self.kinds = draw.choices(KINDS, k=seats)
        if draw.random() < 0.7:
            self.kinds[self.watched] = "learner"
        # Of every length, since a seed's length decides where its hash is padded.
        self.episode = Episode(*(draw.getrandbits(draw.randrange(64)) for _ in range(2)))
        self.luck, self.state = Luck(self.episode.night_seed), first_state(V1, None, seats)
        self.rich = False
        self.submit(Actor("host"), Begin())

    def submit(self, actor, command):
        events = GAME.decide(self.state, actor, command, self.luck)
        self.state = reduce(GAME.evolve, events, self.state)

    def position(self, seat):
        return position(GAME.view(self.state, (seat,)), seat)

    def play(self, mode, action):
        for seat, kind in enumerate(self.kinds):
            self.submit(Actor("guest", seat, "order"), self.order(seat, kind, mode, action))

    def order(self, seat, kind, mode, action):
        if kind in HOMIES:
            whims = self.luck.whims(seat, len(self.state.history))
            prompt = SeatPrompt("order", seat, "order", None, None)
            return HOMIES[kind].answer(GAME.view(self.state, (seat,)), prompt, whims)
        if kind == "learner":
            units = {"factored": order_of, "exact": exact_units, "switches": menu_units}[mode]
            return Order(Units(*units(self.position(seat), action.tolist())))
        return Order(Units(*(self.at_random(seat) if kind == "random" else self.foreseen(seat))))

    def at_random(self, seat):
        """Any legal order can come of this, and the largest often do."""
        draw, prices = self.draw, self.state.prices
        buying = draw.sample(range(5), draw.randrange(6))
        units = [
            0 if drink in buying else -draw.choice([held, draw.randint(0, held)])
            for drink, held in enumerate(self.state.stock[seat])
        ]
        left = self.state.coins[seat] - sum(map(int.__mul__, units, prices))
        for drink in buying:
            most = left // prices[drink]
            units[drink] = draw.choice([most, draw.randint(0, most)])
            left -= units[drink] * prices[drink]
        return units

    def foreseen(self, seat):
        """Gets rich on the dice to come, and orders a thousand units as soon as it can."""
        state, books = self.state, Books(first_state(V1, None, 5))
        paid = [min(price + 3, 19) for price in state.prices]
        books.prices, books.coins, books.stock = list(paid), [0] * 5, np.eye(5, dtype=int).tolist()
        books.event(state.board.event)
        *_, last = map(books.roll, draws.rolls(self.luck, state.board.round))
        best = max(range(5), key=lambda drink: last.worth[drink] / paid[drink])
        units = [-held for held in state.stock[seat]]
        worth = state.coins[seat] - sum(map(int.__mul__, units, state.prices))
        if worth >= 1000 * min(state.prices):
            best = state.prices.index(min(state.prices))
        units[best] += worth // state.prices[best]
        return units


def compare(first, count):
    """Asserts that the nights from number `first` on are equal, and counts what they held."""
    draw, dice = random.Random(first), np.random.default_rng(first)
    sizes = range(MIN_SEATS, MAX_SEATS + 1)
    nights = [CoreNight(draw, sizes[number % len(sizes)]) for number in range(first, first + count)]
    batch, seen = _dealt(nights), Counter()
    batch.begin(batch.everyone)
    _assert_equal(nights, batch, dice)
    for night, table in list(zip(nights, batch.tables, strict=True))[::10]:
        _enrich(night, table)
    for turn in range(V1.rounds):
        mode = ("switches", "exact", "factored")[(first // BATCH + turn) % 3]
        shares = dice.uniform(-1.5, 1.5, (count, 5)).clip(-1, 1) * dice.integers(2, size=(count, 5))
        actions = {
            "switches": dice.integers(ACTION_COUNT, size=count),
            "exact": shares,
            "factored": dice.integers([*map(len, PARTS.values())], size=(count, len(PARTS))),
        }[mode]
        for night, action, table in zip(nights, actions, batch.tables, strict=True):
            night.play(mode, action)
            for seat, order in enumerate(night.state.history[-1].orders):
                if night.kinds[seat] in WRITERS:
                    table["orders"][table["book"], turn, seat] = astuple(order)
            _count(night, seen)
        rows = np.flatnonzero(["learner" in night.kinds for night in nights])
        batch.write(rows, batch.tables["learner"][rows], actions[rows])
        batch.play(batch.everyone)
        _assert_equal(nights, batch, dice)
    for night in nights:
        seen.update(["nights", f"nights at {len(night.kinds)} seats"])
        seen.update(f"seats: {kind}" for kind in night.kinds)
    return seen


def _dealt(nights):
    batch = TableBatch(len(nights), OPPONENTS)
    kinds = np.array([night.kinds + [""] * (MAX_SEATS - len(night.kinds)) for night in nights])
    seated = np.array([[NUMBERS.get(kind, LEARNER) for kind in row] for row in kinds.tolist()])
    sizes, watched = np.array([(len(night.kinds), night.watched) for night in nights]).T
    batch.seat(batch.everyone, seated, sizes, watched)
    batch.deal(batch.everyone, *np.array([night.episode for night in nights]).T.copy())
    return batch


def _enrich(night, table):
    """From 100 coins, an order of thousands is too rare for a short run."""
    coins = tuple(night.draw.randrange(10 ** night.draw.randrange(9)) for _ in night.kinds)
    night.state, night.rich = replace(night.state, coins=coins), True
    table["coins"][: len(coins)] = table["worth"][: len(coins)] = coins


def _assert_equal(nights, batch, dice):
    others = dice.integers(batch.tables["seats"])
    others_see, by_drink = (batch.observe(batch.everyone, others, version) for version in (1, 3))
    tables = {name: batch.tables[name].tolist() for name in ("prices", "coins", "worth", "stock")}
    played, shown = len(nights[0].state.history), batch.shown(1)
    books = batch.tables["book"] ^ batch.tables["over"]
    orders = batch.tables["orders"][batch.everyone, books, played - 1].tolist()
    reports = batch.reports.T.tolist()
    for row, night in enumerate(nights):
        at, winners = night.position(night.watched), GAME.outcome(night.state)
        where = f"seed {night.luck.seed}, {night.kinds}, after {played} rounds"
        sharing = len(winners) if at.seat in (winners or ()) else 0
        given = night.state.history[-1].orders if played else ()
        core = {
            "prices": list(at.prices),
            "coins": list(at.coins),
            "worth": list(at.worth),
            "stock": list(map(list, at.stock)),
            "orders": [list(astuple(one)) for one in given],
            "observation": observation(at).tobytes(),
            "another seat's": observation(night.position(int(others[row]))).tobytes(),
            "version 3": by_drink_observation(night.position(int(others[row]))).tobytes(),
            "report": [at.seat, at.round, at.worth[at.seat], sharing, winners is not None],
        }
        compiled = {
            "prices": tables["prices"][row],
            **{name: tables[name][row][: at.seats] for name in ("coins", "worth", "stock")},
            "orders": orders[row][: at.seats if played else 0],
            "observation": shown[row].tobytes(),
            "another seat's": others_see[row].tobytes(),
            "version 3": by_drink[row].tobytes(),
            "report": reports[row],
        }
        assert [name for name in core if core[name] != compiled[name]] == [], where
    assert np.abs([shown, others_see]).max() <= 1


def _count(night, seen):
    past, start = night.state.history[-1], "a rich start" if night.rich else "100 coins"
    _, trades, *moves = past.stages
    for order, fill in zip(past.orders, trades.fills, strict=True):
        seen["partial fills"] += order != fill
        seen[f"orders of 1,000+ units, from {start}"] += max(map(abs, astuple(order))) >= 1000
    for move in moves:
        seen["sell-outs"] += len(move.sold_out)
        seen["spills"] += len(move.spilled)
        seen["pour-outs"] += len(move.poured)
    seen["rounds"] += 1


if __name__ == "__main__":
    gc.set_threshold(100_000)  # A batch of live nights makes the collector slow.
    wanted, total = int(sys.argv[1]), Counter()
    for start in range(0, wanted, BATCH):
        total += compare(start, min(BATCH, wanted - start))
    print("The kernel equals the core after every round.")
    for name, number in sorted(total.items()):
        print(f"{number:>10,}  {name}")

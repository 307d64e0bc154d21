"""Many nights at once, on the kernel. Each table has one watched seat, the learner's."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from nightcap_core import Luck
from nightcap_core.games.drink_exchange.encoding import OBSERVATIONS
from nightcap_core.games.drink_exchange.features.factored import PARTS
from nightcap_core.games.drink_exchange.homies.learned import variant_of
from nightcap_core.games.drink_exchange.pushes import ACTION_COUNT
from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT, MAX_SEATS, NO_TIP
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.games.drink_exchange.traders.position import Ints, Positions
from nightcap_core.learning.policy import POOLED, Policy
from nightcap_core.night.resampling import luck_of
from nightcap_gym.drink_exchange.kernel import hashing, rounds, worlds
from nightcap_gym.drink_exchange.kernel import seats as by_seat
from nightcap_gym.drink_exchange.kernel.layout import BLOCK_WORDS, LEARNER, PURPOSES, TABLE
from nightcap_gym.drink_exchange.kernel.network import Network
from nightcap_gym.drink_exchange.opponents import Opponent

_INTO_THE_BOOKS = np.zeros((0, DRINK_COUNT), np.int64)
_ORDERING: dict[tuple[int, ...], tuple[Any, Any]] = {
    (): (by_seat.from_menu, ACTION_COUNT),
    (DRINK_COUNT,): (by_seat.from_shares, None),
    (len(PARTS),): (by_seat.from_parts, np.array([*map(len, PARTS.values())], np.uint64)),
}
"""By an action's shape: its kernel, and how many options it has."""
_WORLD_PREFIX = luck_of(0).seed.removesuffix("0").encode()
# Below this, handing work to another thread costs more than doing it.
_ROWS_PER_THREAD = 128


class TableBatch:
    def __init__(self, size: int, opponents: Sequence[Opponent], threads: int = 1) -> None:
        self.tables: NDArray[Any] = np.zeros(size, TABLE)
        self.everyone = np.arange(size)
        self.opponents = list(opponents)
        self.reports = np.zeros((len(rounds.REPORT), size), np.int64)
        """Of the watched seats as they stand: by `rounds.REPORT`, and then by table."""
        # Equal opponents go by the number of the first, and are asked together.
        kinds = [policy or level for level, policy in opponents]
        self._numbers = np.array([*map(kinds.index, kinds), LEARNER], np.int8)
        self._traders = {kinds.index(kind): kind for kind in kinds}
        self._networks = {
            kind: Network(kind)
            for kind in self._traders.values()
            if isinstance(kind, Policy) and kind.about.format == POOLED
        }
        self._threads = threads
        self._pool: ThreadPoolExecutor | None = None

    def seat(self, rows: Ints, seated: Ints, seats: Ints | int, learner: Ints | int) -> None:
        """`seated` has `MAX_SEATS` columns, of places in `opponents` or `LEARNER`.

        `LEARNER` also fills the seats that a table lacks. The watched seat may be an opponent's.
        """
        at = self.index(rows)
        self.tables["trader"][at] = self._numbers.take(seated)
        self.tables["seats"][at], self.tables["learner"][at] = seats, learner

    def index(self, rows: Ints) -> Ints | slice:
        """NumPy takes a slice several times faster than a list of all rows."""
        return slice(None) if rows is self.everyone else rows

    def deal(self, rows: Ints, bases: Ints, numbers: Ints, prefix: bytes = b"") -> None:
        """Gives seated tables the seeds "BASE/NUMBER", by table; just "BASE" for number 0."""
        self._spread(
            rows, lambda part: hashing.hash_luck(self.tables, part, bases, numbers, prefix)
        )

    def deal_seeds(self, rows: Ints, seeds: Sequence[str]) -> None:
        """Like `deal`, for any seeds, at several times the cost."""
        luck = {
            seed: b"".join([Luck(seed).block(purpose, 8 * BLOCK_WORDS) for purpose in PURPOSES])
            for seed in set(seeds)
        }
        blocks = np.frombuffer(b"".join([luck[seed] for seed in seeds]), "<u8")
        self.tables["luck"][rows] = blocks.reshape(len(rows), len(PURPOSES), BLOCK_WORDS)

    def begin(self, rows: Ints) -> None:
        rounds.begin(self.tables, rows, self.reports)

    def play(self, rows: Ints, actions: NDArray[Any] | None = None) -> None:
        """One round at tables that are not over. `actions` are the watched seats', by table.

        Without them, the learners' orders must have been written.
        """
        if actions is not None and len(actions) != len(self.tables):
            raise ValueError(f"The actions must be those of all {len(self.tables)} tables.")

        def play(part: Ints) -> None:
            if actions is not None:
                at = self.index(part)
                self.write(part, self.reports[rounds.SEAT, at], actions[at])
            for number, trader in self._traders.items():
                if isinstance(trader, str):
                    by_seat.TRADE[trader](self.tables, part, number)
                else:
                    self._ask(trader, part, number)
            rounds.settle(self.tables, part, self.reports)

        self._spread(rows, play)

    def resampled(self, origins: Ints, seeds: Sequence[int]) -> Self:
        """For each origin and seed, the world that the core's `resampled` gives the learner."""
        new = type(self)(len(origins), self.opponents, self._threads)
        sizes, learners = self.tables["seats"][origins], self.tables["learner"][origins]
        new.seat(new.everyone, self.tables["trader"][origins], sizes, learners)
        if max(seeds) < 2**63:
            new.deal(new.everyone, np.array(seeds), np.zeros_like(origins), _WORLD_PREFIX)
        else:
            new.deal_seeds(new.everyone, [luck_of(seed).seed for seed in seeds])
        worlds.resample(self.tables, origins, new.tables)
        new.reports[:] = self.reports[:, origins]
        return new

    def shown(self, version: int) -> NDArray[np.float32]:
        """The watched seats' observations, in a new array."""
        seen = np.empty((len(self.tables), len(OBSERVATIONS[version][0])), np.float32)
        observe, seats = by_seat.OBSERVE[version], self.reports[rounds.SEAT]
        self._spread(
            self.everyone,
            lambda part: observe(self.tables, part, seats[self.index(part)], part, seen),
        )
        return seen

    def observe(self, rows: Ints, seats: Ints, version: int = 1) -> NDArray[np.float32]:
        """The observation of one seat at each of those tables."""
        return by_seat.observed(self.tables, *_paired(rows, seats), version)

    def positions(self, rows: Ints, seats: Ints) -> Positions:
        names = "seats", "round", "holder", "deck", "seen", "prices", "coins", "worth", "stock"
        size, number, holder, deck, seen, prices, coins, worth, stock = (
            self.tables[name][rows] for name in names
        )
        event, coming = (
            deck[np.arange(len(rows)), card % V1.rounds] for card in (number - 1, number)
        )
        tip, seated = (
            np.where(holder == seats, coming, NO_TIP),
            np.arange(MAX_SEATS) < size[:, None],
        )
        books = coins * seated, worth * seated, stock * seated[..., None]
        return Positions(seats, size, number, event, tip, seen, prices, *books)

    def write(self, rows: Ints, seats: Ints, actions: Any, out: Ints = _INTO_THE_BOOKS) -> None:
        """The orders of actions by seat: numbers on a menu, exact shares or factored parts."""
        exact = actions.shape[1:] == (DRINK_COUNT,)
        actions = np.ascontiguousarray(actions, np.float64 if exact else np.int64)
        ordering, options = _ORDERING.get(actions.shape[1:], (None, None))
        if ordering is None or len(actions) != len(rows) or len(out) not in (0, len(rows)):
            raise ValueError("Each of the seats needs one action.")
        # Seen as unsigned, a negative number is too large as well.
        if not exact and np.count_nonzero(actions.view(np.uint64) >= options):
            raise ValueError("There is no such action.")
        ordering(self.tables, *_paired(rows, seats), actions, out)

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown()
            self._pool = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_pool": None, "tables": self.tables.view(np.uint8)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, tables=state["tables"].view(TABLE))

    def _ask(self, policy: Policy, rows: Ints, number: int) -> None:
        places, seats = np.divmod(
            np.flatnonzero(self.tables["trader"][self.index(rows)] == number), MAX_SEATS
        )
        rows = rows[places]
        whims = self.tables["whims"][rows, seats, self.tables["round"][rows] - 1]
        if policy in self._networks:
            self.write(rows, seats, self._networks[policy].parts(self.tables, rows, seats, whims))
        else:
            seen = self.observe(rows, seats, variant_of(policy)["observation"])
            self.write(rows, seats, policy.choose(seen, whims))

    def _spread(self, rows: Ints, job: Callable[[Ints], None]) -> None:
        threads = min(self._threads, len(rows) // _ROWS_PER_THREAD)
        if threads <= 1:
            job(rows)
            return
        self._pool = self._pool or ThreadPoolExecutor(self._threads - 1, "nightcap-kernel")
        size = -(-len(rows) // threads)
        others = [
            self._pool.submit(job, rows[at : at + size]) for at in range(size, len(rows), size)
        ]
        try:
            job(rows[:size])
        finally:
            wait(others)
        for other in others:
            other.result()


def _paired(rows: Ints, seats: Ints) -> tuple[Ints, Ints]:
    if len(seats) != len(rows):
        raise ValueError("Each of the tables needs one seat.")
    return np.ascontiguousarray(rows), np.ascontiguousarray(seats)

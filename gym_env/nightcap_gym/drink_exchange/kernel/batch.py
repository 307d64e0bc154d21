"""Many nights at once, on the kernel. Each table has one watched seat, the learner's."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from nightcap_core import Luck
from nightcap_core.games.drink_exchange.features.by_drink import (
    BY_DRINK_VERSION,
    by_drink_observations,
)
from nightcap_core.games.drink_exchange.features.factored import FACTORED
from nightcap_core.games.drink_exchange.features.observation import OBSERVATION_SIZE
from nightcap_core.games.drink_exchange.forecast import FORECAST_VERSION
from nightcap_core.games.drink_exchange.homies.factored_policy import drawn_orders
from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT, MAX_SEATS, NO_TIP
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.games.drink_exchange.traders.position import Ints, Positions
from nightcap_core.learning.policy import Policy
from nightcap_core.night.resampling import luck_of
from nightcap_gym.drink_exchange.kernel import forecasts, hashing, rounds, worlds
from nightcap_gym.drink_exchange.kernel.layout import (
    BLOCK_WORDS,
    LEARNER,
    POLICY,
    PURPOSES,
    TABLE,
    WRITTEN,
)
from nightcap_gym.drink_exchange.opponents import SCRIPTED, Opponent

_NO_ACTIONS = np.zeros(0, np.int64)
_NO_SHARES = np.zeros((0, DRINK_COUNT))
_WIN_SHARES = np.append(0, 1 / np.arange(1, MAX_SEATS + 1))
_TRADERS = {name: number for number, name in enumerate(SCRIPTED)}
_WORLD_PREFIX = luck_of(0).seed.removesuffix("0").encode()
# Below this, handing work to another thread costs more than doing it.
_ROWS_PER_THREAD = 128


class Outputs(NamedTuple):
    """What the learners get. Always new arrays: SB3 keeps the last ones while it steps."""

    observations: NDArray[np.float32]
    reports: Ints
    """By `rounds.REPORT`, and then by table."""

    @classmethod
    def blank(cls, size: int, features: int = OBSERVATION_SIZE) -> Self:
        observations = np.empty((size, features), np.float32)
        return cls(observations, np.zeros((len(rounds.REPORT), size), np.int64))

    def copy(self) -> Self:
        return type(self)(self.observations.copy(), self.reports.copy())

    @property
    def win_shares(self) -> NDArray[np.float64]:
        shares: NDArray[np.float64] = _WIN_SHARES.take(self.reports[rounds.WINNERS])
        return shares


def _trader(opponent: Opponent) -> int:
    if opponent.policy is None:
        return _TRADERS[opponent.level]
    return WRITTEN if opponent.policy.about.actions == FACTORED else POLICY


class TableBatch:
    def __init__(
        self,
        size: int,
        opponents: Sequence[Opponent],
        threads: int = 1,
        features: int = OBSERVATION_SIZE,
    ) -> None:
        """`features` is the size of the learners' observations, which tells their version."""
        self.tables: NDArray[Any] = np.zeros(size, TABLE)
        self.everyone = np.arange(size)
        self.opponents = list(opponents)
        self.seated = np.full((size, MAX_SEATS), LEARNER)
        """Each seat's place in `opponents`. `LEARNER` also fills the seats that a table lacks."""
        self._threads, self._features = threads, features
        self._pool: ThreadPoolExecutor | None = None

    def blank(self) -> Outputs:
        return Outputs.blank(len(self.tables), self._features)

    def seat(self, rows: Ints, seated: Ints, seats: Ints | int, learner: Ints | int) -> None:
        """`seated` has `MAX_SEATS` columns. The watched seat may be an opponent's too."""
        traders = list(map(_trader, self.opponents))
        at = self.index(rows)
        self.seated[at] = seated
        self.tables["trader"][at] = np.array([*traders, LEARNER], np.int8).take(seated)
        self.tables["seats"][at], self.tables["learner"][at] = seats, learner

    def index(self, rows: Ints) -> Ints | slice:
        """NumPy takes a slice several times faster than a list of all rows."""
        return slice(None) if rows is self.everyone else rows

    def deal(self, rows: Ints, bases: Ints, numbers: Ints, prefix: bytes = b"") -> None:
        """Gives seated tables the seeds "BASE/NUMBER", by table; just "BASE" for number 0."""
        seeds = bases, numbers, np.frombuffer(prefix, np.uint8)
        self._spread(
            rows, lambda part: rounds.hash_luck(self.tables, part, *seeds, hashing.scratch())
        )

    def deal_seeds(self, rows: Ints, seeds: Sequence[str]) -> None:
        """Like `deal`, for any seeds, at several times the cost."""
        luck = {
            seed: b"".join([Luck(seed).block(purpose, 8 * BLOCK_WORDS) for purpose in PURPOSES])
            for seed in set(seeds)
        }
        blocks = np.frombuffer(b"".join([luck[seed] for seed in seeds]), "<u8")
        self.tables["luck"][rows] = blocks.reshape(len(rows), len(PURPOSES), BLOCK_WORDS)

    def begin(self, rows: Ints, outputs: Outputs) -> None:
        self._require_fit(outputs, _NO_ACTIONS)

        def begin(part: Ints) -> None:
            rounds.begin(self.tables, part, *outputs)
            self._forecast(part, outputs)

        self._spread(rows, begin)

    def play(self, rows: Ints, outputs: Outputs, actions: NDArray[Any] = _NO_ACTIONS) -> None:
        """One round at tables that are not over. `actions` are by table, like `outputs`."""
        self._require_fit(outputs, actions)
        menu, shares = (actions, _NO_SHARES) if actions.ndim == 1 else (_NO_ACTIONS, actions)

        def play(part: Ints) -> None:
            self._ask_policies(part)
            rounds.play(self.tables, part, menu, shares, *outputs)
            self._forecast(part, outputs)

        self._spread(rows, play)

    def resampled(self, origins: Ints, seeds: Sequence[int]) -> Self:
        """For each origin and seed, the world that the core's `resampled` gives the learner."""
        new = type(self)(len(origins), self.opponents, self._threads, self._features)
        sizes, learners = self.tables["seats"][origins], self.tables["learner"][origins]
        new.seat(new.everyone, self.seated[origins], sizes, learners)
        if max(seeds) < 2**63:
            new.deal(new.everyone, np.array(seeds), np.zeros_like(origins), _WORLD_PREFIX)
        else:
            new.deal_seeds(new.everyone, [luck_of(seed).seed for seed in seeds])
        worlds.resample(self.tables, origins, new.tables)
        return new

    def outputs(self) -> Outputs:
        """Of every table as it stands. It reports only which of them are over."""
        outputs, seen = self.blank(), self.observe(self.everyone, self.tables["learner"])
        outputs.observations[:, :OBSERVATION_SIZE] = seen
        outputs.reports[rounds.OVER] = self.tables["over"]
        self._forecast(self.everyone, outputs)
        return outputs

    def observe(self, rows: Ints, seats: Ints, version: int = 1) -> NDArray[np.float32]:
        """The observation of one seat at each of those tables."""
        if len(seats) != len(rows):
            raise ValueError("Each of the tables needs one seat.")
        if version == BY_DRINK_VERSION:
            return by_drink_observations(self.positions(rows, seats))
        seen = np.empty((len(rows), OBSERVATION_SIZE), np.float32)
        rounds.observe(self.tables, rows, np.ascontiguousarray(seats), seen)
        if version == FORECAST_VERSION:
            return forecasts.extended(self.tables, rows, seats, seen)
        return seen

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

    def write(self, rows: Ints, seats: Ints, orders: Ints) -> None:
        """This round's orders, of seats whose trader is `WRITTEN`. They must be legal."""
        book, turn = self.tables["book"][rows], self.tables["round"][rows] - 1
        self.tables["orders"][rows, book, turn, seats] = orders

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown()
            self._pool = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_pool": None, "tables": self.tables.view(np.uint8)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, tables=state["tables"].view(TABLE))

    def _require_fit(self, outputs: Outputs, actions: NDArray[Any]) -> None:
        size = len(self.tables)
        if (
            outputs.observations.shape != (size, self._features)
            or outputs.reports.shape != (len(rounds.REPORT), size)
            or actions.shape not in ((0,), (size,), (size, DRINK_COUNT))
        ):
            raise ValueError(f"The outputs and the actions must be those of all {size} tables.")

    def _forecast(self, rows: Ints, outputs: Outputs) -> None:
        if self._features > OBSERVATION_SIZE:
            forecasts.complete(self.tables, rows, outputs.observations)

    def _ask_policies(self, rows: Ints) -> None:
        seated = None
        for number, (_, policy) in enumerate(self.opponents):
            if policy is not None:
                seated = self.seated[rows] if seated is None else seated
                places, seats = np.nonzero(seated == number)
                if len(places):
                    self._ask(policy, rows[places], seats)

    def _ask(self, policy: Policy, rows: Ints, seats: Ints) -> None:
        whims = self.tables["whims"][rows, seats, self.tables["round"][rows] - 1]
        if policy.about.actions == FACTORED:
            self.write(rows, seats, drawn_orders(policy, self.positions(rows, seats), whims))
        else:
            seen = self.observe(rows, seats, policy.about.observation)
            self.tables["action"][rows, seats] = policy.choose(seen, whims)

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

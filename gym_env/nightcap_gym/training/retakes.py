"""Taking luck out of the rewards, by playing each round again with other luck.

A reward gains the mean value of all those outcomes, less the value of the real one. That is zero on
average whatever the learner does and however wrong the values are, so it adds no bias.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nightcap_core.games.drink_exchange.rules.arithmetic import tip_holder
from nightcap_core.games.drink_exchange.rules.constants import EVENT_COUNT, MAX_SEATS, ROLLS
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_gym.drink_exchange.kernel.batch import Batch, Ints, Sight
from nightcap_gym.drink_exchange.kernel.layout import DICE_BLOCK, LEARNER, TABLE
from nightcap_gym.drink_exchange.opponents import Opponent

_STATE = [name for name in TABLE.names or () if name not in ("luck", "whims", "orders")]
# The last round needs no network, which makes it this much cheaper to play again.
_LAST_ROUND_FACTOR = 7


class Retakes:
    def __init__(self, batch: Batch, count: int) -> None:
        self._batch, self._count = batch, count
        self._twin = Batch(len(batch.tables), [])
        self._before: dict[str, NDArray[Any]] = {}

    def remember(self) -> None:
        """Call before each round. All tables must be in the same one."""
        tables = self._batch.tables
        self._before = {name: tables[name].copy() for name in _STATE}
        if tables["round"][0] == 1:
            self._twin.tables.view(np.uint8)[:] = tables.view(np.uint8)

    def played(
        self, actions: Ints, generator: np.random.Generator
    ) -> Iterator[tuple[Batch, Sight]]:
        """Call after the round. Each retake has the learner's action, and fresh dice and events."""
        batch, twin, played = self._batch, self._twin, int(self._before["round"][0])
        holders = np.array([tip_holder(V1, played, seats or 1) for seats in range(MAX_SEATS + 1)])
        holders = holders[batch.tables["seats"]]
        tipped = holders == batch.tables["learner"]
        # A rival with the tip must choose again. The others would see, and so do, the same.
        asked = np.arange(MAX_SEATS) == holders[:, None]
        twin.seated = np.where(asked, batch.seated, LEARNER)
        count = self._count * (_LAST_ROUND_FACTOR if played == V1.rounds else 1)
        sight = Sight.blank(len(tipped))
        for decks in self._decks(played, tipped, count, generator):
            self._rewind(decks, batch.tables["action"], batch.opponents)
            dice = generator.integers(2**64, size=(len(tipped), ROLLS), dtype=np.uint64)
            twin.tables["luck"][:, DICE_BLOCK, (played - 1) * ROLLS : played * ROLLS] = dice
            twin.play(twin.everyone, sight, actions)
            yield twin, sight

    def otherwise(self, take: Batch, rows: Ints, actions: Ints) -> tuple[Batch, Sight]:
        """The real round or a retake, with only the learner's action changed. It ends a retake."""
        twin, sight = self._twin, Sight.blank(len(actions))
        twin.tables["luck"][:, DICE_BLOCK] = take.tables["luck"][:, DICE_BLOCK]
        self._rewind(take.tables["deck"].copy(), take.tables["action"].copy(), [])
        twin.play(rows, sight, actions)
        return twin, sight

    def _rewind(self, decks: NDArray[Any], chosen: NDArray[Any], asked: list[Opponent]) -> None:
        """Policies that are not `asked` again repeat the actions that they had `chosen`."""
        tables, self._twin.opponents = self._twin.tables, asked
        for name, column in self._before.items():
            tables[name] = column
        tables["deck"], tables["action"] = decks, chosen

    def _decks(
        self, played: int, tipped: NDArray[np.bool_], count: int, generator: np.random.Generator
    ) -> list[NDArray[Any]]:
        """The real decks, with the events that the learner could not know dealt again."""
        real = self._batch.tables["deck"]
        if played == V1.rounds:
            return [real] * count
        keys = generator.random((len(real), EVENT_COUNT))
        np.put_along_axis(keys, real[:, :played], 2.0, axis=1)
        keys[tipped, real[tipped, played]] = 2.0
        unseen, decks = keys.argsort(axis=1), []
        left = (EVENT_COUNT - played - tipped)[:, None]
        for take in range(count):
            # Each take starts further into one shuffle, which covers the events evenly.
            fresh = np.take_along_axis(unseen, (take + np.arange(2)) % left, axis=1)
            fresh[tipped] = np.column_stack([real[tipped, played], fresh[tipped, 0]])
            decks.append(real.copy())
            decks[-1][:, played : played + 2] = fresh[:, : V1.rounds - played]
        return decks

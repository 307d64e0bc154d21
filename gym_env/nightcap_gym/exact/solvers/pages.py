"""A book while it is being written."""

import numpy as np
from numpy.typing import NDArray

from nightcap_core.learning.book import Book
from nightcap_gym.exact.arrays import Ints, Reals


class Pages:
    def __init__(self, columns: NDArray[np.uint8], actions: int) -> None:
        self.columns = columns
        self._keys, self._odds = np.zeros(0, np.uint64), np.zeros((0, actions), np.uint8)

    def has(self, keys: Ints) -> NDArray[np.bool_]:
        return self._keys.searchsorted(keys) < self._keys.searchsorted(keys, "right")

    def add(self, keys: Ints, legal: Ints, odds: Reals) -> None:
        """`odds` are for the `legal` options. A key keeps the first that it is given."""
        rows = np.zeros((len(keys), self._odds.shape[1]), np.uint8)
        weights = np.rint(255 * odds / odds.max(axis=1, keepdims=True))
        np.put_along_axis(rows, legal, weights.astype(np.uint8), 1)
        self._keys, order = np.unique(np.concatenate([self._keys, keys]), return_index=True)
        self._odds = np.concatenate([self._odds, rows])[order]

    def odds(self, keys: Ints, legal: Ints) -> Reals:
        """As a policy will play them."""
        weights = np.take_along_axis(self._odds[self._keys.searchsorted(keys)], legal, 1)
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    def book(self, only: Ints | None = None) -> Book | None:
        kept = slice(None) if only is None else np.isin(self._keys, only)
        keys = self._keys[kept]
        return Book.of(self.columns, keys, self._odds[kept]) if len(keys) else None


def merged(new: Book | None, old: Book | None) -> Book | None:
    """Of two that read the same features. Where both have a position, the new one counts."""
    if not (new and old):
        return new or old
    keys, order = np.unique(np.concatenate([new.keys, old.keys]), return_index=True)
    odds = np.concatenate([one.odds[one.rows] for one in (new, old)])
    return Book.of(new.columns, keys, odds[order])

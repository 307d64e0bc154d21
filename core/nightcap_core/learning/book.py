"""A solver's odds for the positions that it has solved, which a policy plays before its network."""

import hashlib
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

_STEPS = 4096
"""A feature is rounded to so many, or the last bit of a logarithm would make another position."""
_NEVER = -1000.0
_LOGITS = np.array([_NEVER, *np.log(np.arange(1, 256))])


class Book:
    PARTS = "columns", "keys", "rows", "odds"

    def __init__(
        self,
        columns: NDArray[np.uint8],
        keys: NDArray[np.uint64],
        rows: NDArray[np.uint16 | np.uint32],
        odds: NDArray[np.uint8],
    ) -> None:
        """`columns` has a 1 for each feature that makes a position. `keys` are sorted, and `rows`
        has each one's row of `odds`, which holds a weight for each action.
        """
        self.columns, self.keys, self.rows, self.odds = columns, keys, rows, odds

    @classmethod
    def of(
        cls, columns: NDArray[np.uint8], keys: NDArray[np.uint64], odds: NDArray[np.uint8]
    ) -> Self:
        """From a row of odds for each key. Most are the same as many others."""
        odds, rows = np.unique(odds, axis=0, return_inverse=True)
        kind: Any = np.uint16 if len(odds) <= 2**16 else np.uint32
        return cls(columns, keys, rows.ravel().astype(kind), odds)

    def fault(self, inputs: int, outputs: int) -> str | None:
        columns, keys, rows, odds = self.columns, self.keys, self.rows, self.odds
        kinds = [one.dtype.name for one in (columns, keys, odds)]
        if kinds != ["uint8", "uint64", "uint8"] or rows.dtype.name not in ("uint16", "uint32"):
            return "its book holds numbers of the wrong type"
        if (columns.shape, odds.shape[1:]) != ((inputs,), (outputs,)):
            return "its book does not fit its network"
        if keys.ndim != 1 or rows.shape != keys.shape or rows.max(initial=0) >= len(odds):
            return "its book's keys do not fit its odds"
        if not len(keys) or (keys[1:] <= keys[:-1]).any():
            return "its book's keys are missing, repeated or out of order"
        if columns.max() != 1 or not odds.any(axis=1).all():
            return "its book reads no features, or has a position without odds"
        return None

    def overrule(self, observations: NDArray[Any], logits: NDArray[Any]) -> None:
        """Puts its own logits in the rows of the positions that it has."""
        keys = keys_of(observations.reshape(-1, len(self.columns)), self.columns)
        places = np.minimum(self.keys.searchsorted(keys), len(self.keys) - 1)
        found = self.keys[places] == keys
        odds = self.odds[self.rows[places[found]]]
        logits.reshape(len(keys), self.odds.shape[1])[found] = _LOGITS[odds]


def keys_of(observations: NDArray[Any], columns: NDArray[np.uint8]) -> NDArray[np.uint64]:
    """By row, the sum of its rounded features, each times its own fixed number, modulo 2**64."""
    rounded = np.rint(observations * _STEPS).astype(np.int64)
    keys: NDArray[np.int64] = rounded @ (_factors(len(columns)) * columns)
    return keys.view(np.uint64)


@lru_cache(64)
def _factors(count: int) -> NDArray[np.int64]:
    words = np.frombuffer(hashlib.shake_256(b"nightcap book").digest(8 * count), "<i8")
    return np.asarray(words | 1)

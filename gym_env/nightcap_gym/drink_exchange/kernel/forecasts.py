"""Observation version 2 on a batch of tables. It is a kernel apart, compiled only when needed."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nightcap_core.games.drink_exchange import forecast
from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT, MAX_SEATS
from nightcap_core.luck import WHIM_BYTES
from nightcap_gym.compiling import jit
from nightcap_gym.compiling.jit import borrowed
from nightcap_gym.drink_exchange.kernel.rounds import _SOURCES, _position

jit.inline_all(forecast)


def extended(tables: Any, rows: Any, seats: Any, seen: NDArray[np.float32]) -> NDArray[np.float32]:
    """`seen`, the version 1 observations of one seat at each of those tables, as version 2."""
    out = np.empty((len(rows), forecast.FORECAST_SIZE), np.float32)
    out[:, : seen.shape[1]] = seen
    _forecast(tables, rows, np.ascontiguousarray(seats), np.arange(len(rows)), _room(), out)
    return out


def complete(tables: Any, rows: Any, seen: NDArray[np.float32]) -> None:
    """Adds the learners' forecasts to `seen`, which is by table and has room for them."""
    _forecast(tables, rows, tables["learner"][rows], rows, _room(), seen)


def _room() -> tuple[Any, ...]:
    books = np.zeros((2, MAX_SEATS, DRINK_COUNT), np.int64)
    return books, np.zeros((3, MAX_SEATS), np.int64), np.zeros(WHIM_BYTES, np.uint8)


def _forecast_all(tables: Any, rows: Any, seats: Any, places: Any, arrays: Any, out: Any) -> None:
    books, lists, whims, out = borrowed(arrays[0]), borrowed(arrays[1]), arrays[2], borrowed(out)
    room = forecast.Room(books[0], books[1], lists[0], lists[1], lists[2], borrowed(whims))
    for number in range(len(rows)):
        forecast.forecast(_position(tables[rows[number]], seats[number]), room, out[places[number]])


_forecast = jit.kernel(_forecast_all, _SOURCES + jit.fingerprint())

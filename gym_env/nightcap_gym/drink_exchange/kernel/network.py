"""A factored policy's draws, compiled: `factored_policy`, for a few seats at a time.

Rounding differs from the core's, which therefore decides every close call.
"""

from typing import Any

import numpy as np

from nightcap_core.games.drink_exchange.features.by_drink import (
    BY_DRINK_SIZE,
    BY_DRINK_VERSION,
    COMMON_SIZE,
    DRINK_SIZE,
    USEFUL_AT,
    observe_by_drink,
)
from nightcap_core.games.drink_exchange.features.factored import NO_TARGET, SIDES, SIZES, TARGET
from nightcap_core.games.drink_exchange.homies.factored_policy import NEVER, drawn_parts, part_draws
from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT
from nightcap_core.games.drink_exchange.traders.position import Ints
from nightcap_core.learning.policy import Policy
from nightcap_gym.drink_exchange.kernel import jit
from nightcap_gym.drink_exchange.kernel.jit import borrowed, called, inlined
from nightcap_gym.drink_exchange.kernel.layout import checked, fetch, position
from nightcap_gym.drink_exchange.kernel.products import COLUMNS, ROWS, layer
from nightcap_gym.drink_exchange.kernel.seats import observed

_RELU, _LINEAR = np.float32(0), np.float32(-np.inf)
# A draw so near to the edge between two options could fall either way.
_CLOSE_CALL = 1e-4
# This far below the likeliest, an option's odds are too small to move an edge.
_NEGLIGIBLE = -20


class Network:
    def __init__(self, policy: Policy) -> None:
        self._policy, layers = policy, policy.layers
        self._width = -(-max(len(biases) for _, biases in layers) // COLUMNS) * COLUMNS
        stacked = [np.vstack([biases, weights]) for weights, biases in layers]
        padded = [np.pad(one, [(0, 0), (0, self._width - one.shape[1])]) for one in stacked]
        self._numbers, ends = jit.aligned(np.vstack(padded)), np.cumsum([*map(len, stacked)])
        self._layers = np.array(
            [(end - len(one), end, one.shape[1]) for one, end in zip(stacked, ends, strict=True)]
        )

    def parts(self, tables: Any, rows: Ints, seats: Ints, whims: Any) -> Ints:
        """As `drawn_parts`, except in the parts that the target leaves without effect."""
        parts, seen = (
            np.zeros((len(rows), TARGET + 1), np.int64),
            np.zeros((ROWS, BY_DRINK_SIZE), np.float32),
        )
        room = jit.aligned(np.zeros((3, DRINK_COUNT, ROWS, self._width), np.float32))
        _draw(
            self._numbers,
            self._layers,
            room,
            seen,
            tables,
            rows,
            seats,
            part_draws(whims).copy(),
            parts,
        )
        if len(close := np.flatnonzero(parts < 0) // parts.shape[1]):
            seen = observed(tables, rows[close], seats[close], BY_DRINK_VERSION)
            parts[close] = drawn_parts(self._policy, seen.astype(np.float64), whims[close])
        return parts


@called
def _pool(units: Any, mean: Any, most: Any) -> None:
    size, flat = mean.size, units.reshape(DRINK_COUNT, mean.size)
    a, b, c, d, e, mean, most = (
        flat[0],
        flat[1],
        flat[2],
        flat[3],
        flat[4],
        mean.reshape(size),
        most.reshape(size),
    )
    for unit in range(size):
        mean[unit] = (a[unit] + b[unit] + c[unit] + d[unit] + e[unit]) * np.float32(1 / DRINK_COUNT)
        most[unit] = max(a[unit], b[unit], c[unit], d[unit], e[unit])


@inlined
def _pooled(numbers: Any, layers: Any, seen: Any, room: Any) -> Any:
    """As `networks.pooled`: the outputs by [drink, row, output]."""
    units, hidden = room[0], room[1]
    nothing, others, mean, most = room[2, 0], room[2, 1], room[2, 2], room[2, 3]

    def apply(depth: int, values: Any, more: Any, least: Any, out: Any) -> None:
        layer(
            values, numbers[layers[depth, 0] : layers[depth, 1]], layers[depth, 2], more, least, out
        )

    apply(1, seen[:, -COMMON_SIZE:], nothing, _LINEAR, others)
    for drink in range(DRINK_COUNT):
        apply(0, seen[:, drink * DRINK_SIZE :], others, _RELU, units[drink])
    for depth in range(2, len(layers) - 1, 4):
        _pool(units, mean, most)
        apply(depth + 1, mean, nothing, _LINEAR, others)
        apply(depth + 2, most, others, _LINEAR, others)
        for drink in range(DRINK_COUNT):
            apply(depth, units[drink], others, _RELU, hidden[drink])
        for drink in range(DRINK_COUNT):
            apply(depth + 3, hidden[drink], units[drink], _LINEAR, units[drink])
    for drink in range(DRINK_COUNT):
        apply(len(layers) - 1, units[drink], nothing, _LINEAR, hidden[drink])
    return hidden


@called
def _landed(logits: Any, draw: float) -> int:
    """The option that the draw lands on, or -1 for a close call. It spoils `logits`."""
    most, total, option = logits[0], np.float32(0), 0
    for logit in logits:
        most = max(most, logit)
    for one in range(len(logits)):
        if logits[one] - most > _NEGLIGIBLE:
            total += np.exp(logits[one] - most)
        logits[one] = total
    point, margin, close = draw * total, _CLOSE_CALL * total, False
    for edge in logits:
        option, close = option + (point >= edge), close | (abs(point - edge) < margin)
    return -1 if close else option


@inlined
def _logit(outputs: Any, seen: Any, drink: int, useful: int) -> Any:
    """`useful` counts from `USEFUL_AT`."""
    penalty = np.float32(NEVER) * (seen[drink * DRINK_SIZE + USEFUL_AT + useful] - np.float32(1))
    return outputs[drink, 1 + useful] + penalty


@inlined
def _choose(outputs: Any, seen: Any, draws: Any, logits: Any, parts: Any) -> None:
    logits[NO_TARGET] = 0
    for drink in range(DRINK_COUNT):
        logits[drink] = _logit(outputs, seen, drink, 0)
        logits[NO_TARGET] += outputs[drink, 0] / DRINK_COUNT
    parts[TARGET] = _landed(logits[: NO_TARGET + 1], draws[TARGET])
    for drink in range(DRINK_COUNT):
        is_target = drink == parts[TARGET]
        part, options = (DRINK_COUNT + drink, SIZES) if is_target else (drink, SIDES)
        for option in range(options):
            logits[option] = _logit(outputs, seen, drink, 1 + is_target * SIDES + option)
        parts[part] = _landed(logits[:options], draws[part])


def _draw_all(
    numbers: Any,
    layers: Any,
    room: Any,
    seen: Any,
    tables: Any,
    rows: Any,
    seats: Any,
    draws: Any,
    parts: Any,
) -> None:
    numbers, layers, room, seen = (
        borrowed(numbers),
        borrowed(layers),
        borrowed(room),
        borrowed(seen),
    )
    tables, draws, parts = borrowed(tables), borrowed(draws), borrowed(parts)
    for first in range(0, len(rows), ROWS):
        group = range(first, min(first + ROWS, len(rows)))
        for one in group:
            table = checked(tables, rows[one], seats[one])
            fetch(table.trader, 9)
            observe_by_drink(position(table, seats[one]), seen[one - first])
        outputs = _pooled(numbers, layers, seen, room)
        for one in group:
            _choose(
                outputs[:, one - first], seen[one - first], draws[one], room[0, 0, 0], parts[one]
            )


_draw = jit.kernel(_draw_all)

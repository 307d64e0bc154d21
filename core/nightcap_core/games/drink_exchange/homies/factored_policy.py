"""How a policy with the factored actions draws their parts, for many observations at once."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nightcap_core.learning.networks import NUMPY, Floats, Library, pooled
from nightcap_core.learning.policy import Policy, drawn

from ..features.by_drink import COMMON_SIZE, USEFUL_AT
from ..features.factored import NO_TARGET, PARTS, SIDES, SIZES, TARGET, factored_order
from ..rules.arithmetic import Out, Row
from ..rules.constants import DRINK_COUNT
from ..traders.position import Ints, Position

NEVER = 1e4
"""Comes off the logit of a choice that is not useful."""


def factored_logits(
    layers: Sequence[Any], seen: Any, library: Library = NUMPY
) -> tuple[Any, Any, Any]:
    """By [drink, row], of being the target and of each choice. By row, of having no target."""
    own = seen[:, :-COMMON_SIZE].reshape(len(seen), DRINK_COUNT, -1).swapaxes(0, 1)
    outputs = pooled(layers, own, seen[:, -COMMON_SIZE:], library)
    masked = outputs[..., 1:] + NEVER * (own[..., USEFUL_AT:] - 1)
    return masked[..., 0], masked[..., 1:], outputs[..., 0].mean(0)


def part_logits(policy: Policy, seen: NDArray[Any]) -> NDArray[Any]:
    """By [row, part, option]. Beyond a part's last option they are minus infinity."""
    targets, choices, none = factored_logits(policy.layers, seen)
    logits = np.full((len(PARTS), len(seen), SIDES), -np.inf, seen.dtype)
    logits[:DRINK_COUNT] = choices[..., :SIDES]
    logits[DRINK_COUNT:TARGET, :, :SIZES] = choices[..., SIDES:]
    logits[TARGET, :, :NO_TARGET], logits[TARGET, :, NO_TARGET] = targets.T, none
    return logits.swapaxes(0, 1)


def part_draws(whims: NDArray[np.uint8]) -> NDArray[np.float64]:
    """By row and part, from 0 to 1. A drink's side order and size share one: only one counts."""
    words = np.ascontiguousarray(whims).view("<u2")[:, [*range(DRINK_COUNT)] * 2 + [-1]]
    draws: NDArray[np.float64] = (words + 0.5) / 2**16
    return draws


def drawn_parts(policy: Policy, seen: Floats, whims: NDArray[np.uint8]) -> Ints:
    return drawn(partial(part_logits, policy), seen, part_draws(whims))


def order_of(at: Position, parts: Row) -> Out:
    order = [0] * DRINK_COUNT
    factored_order(at, parts, order)
    return order

"""A policy as a Homie. It gets the gym's own observation, made from its seat's view."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from nightcap_core.learning.masked_policy import require_fit
from nightcap_core.learning.policy import MASKED, PLAIN, POOLED, Policy, unusable
from nightcap_core.text import quoted

from ..encoding import OBSERVATIONS, ExchangeEncoding
from ..features import by_drink, critic
from ..features.factored import CHOICES, FACTORED
from ..pushes import MENUS, menu_order
from ..rules.arithmetic import Out, Row
from ..rules.constants import DRINK_COUNT
from ..traders.position import Position
from .factored_policy import drawn_parts, order_of

RULES = "drink-exchange/1"
FILE = files(__package__) / "learned.safetensors"
SHIPPED = {"learned": FILE, "learned-1": files(__package__) / "learned-1.safetensors"}
"""`learned-1` is a weaker policy on a menu of actions, which stays the same as a yardstick."""

ACTOR = by_drink.DRINK_SIZE, by_drink.COMMON_SIZE, len(CHOICES) + 2
CRITIC = critic.SEAT_SIZE, critic.TABLE_SIZE, 1
"""A pooled network's features of each member, its common features, and a member's outputs."""

_USABLE: dict[int, tuple[Any, Any]] = {
    PLAIN: (OBSERVATIONS, MENUS),
    MASKED: (OBSERVATIONS, MENUS),
    POOLED: ([by_drink.BY_DRINK_VERSION], [FACTORED]),
}
"""By format: the observations and the actions that a policy can have."""


@cache
def shipped(name: str = "learned") -> Policy:
    return checked(Policy.from_bytes(SHIPPED[name].read_bytes()))


def variant_of(policy: Policy) -> dict[str, Any]:
    """The `observation` and the `actions` of a policy in any format."""
    about = policy.about
    if about.format == MASKED:
        return {"observation": 1, "actions": "portfolios", **about.variant}
    return {"observation": about.observation, "actions": about.actions}


def checked(policy: Policy) -> Policy:
    about = policy.about
    if about.rules != RULES:
        raise unusable(f"it was trained for {quoted(about.rules)}, not for '{RULES}'")
    if policy.book:
        raise unusable("it has a book of positions, which only a script's policy can have")
    variant, (versions, menus) = variant_of(policy), _USABLE[about.format]
    observation, actions = variant["observation"], variant["actions"]
    if observation not in versions:
        raise unusable(
            f"it reads observation version {observation}, and this Nightcap gives such a "
            f"network version {' or '.join(map(str, versions))}"
        )
    if actions not in menus:
        raise unusable(f"its actions {quoted(str(actions))} are unknown to this Nightcap")
    if about.format == MASKED:
        require_fit(policy, ExchangeEncoding(observation, actions))
    elif about.format == PLAIN:
        sizes = policy.inputs, policy.outputs
        wanted = len(OBSERVATIONS[observation][0]), len(MENUS[actions])
        if sizes != wanted:
            raise unusable(
                "it maps {} features to {} actions, not {} to {}".format(*sizes, *wanted)
            )
    elif (_sizes(policy.layers), _sizes(policy.critic), about.activation) != (
        ACTOR,
        CRITIC,
        "relu",
    ):
        raise unusable("its networks do not fit its observation and its actions")
    return policy


def _sizes(layers: Sequence[Any]) -> tuple[int, int, int]:
    return len(layers[0][0]), len(layers[1][0]), len(layers[-1][1])


def orders_by(policy: Policy, positions: Sequence[Position], whims: Sequence[Row]) -> list[Out]:
    draws = np.frombuffer(b"".join(map(bytes, whims)), np.uint8).reshape(len(whims), -1)
    seen = np.stack(list(map(OBSERVATIONS[variant_of(policy)["observation"]][1], positions)))
    if policy.about.format == POOLED:
        return list(map(order_of, positions, drawn_parts(policy, seen, draws).tolist()))
    orders: list[Out] = [[0] * DRINK_COUNT for _ in positions]
    for at, action, order in zip(
        positions, policy.choose(seen, draws).tolist(), orders, strict=True
    ):
        menu_order(at, action, order)
    return orders

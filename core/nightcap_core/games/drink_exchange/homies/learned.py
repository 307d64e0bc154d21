"""A policy as a Homie. It gets the gym's own observation, made from its seat's view."""

from functools import cache
from importlib.resources import files

import numpy as np

from nightcap_core.policy import Policy, unusable
from nightcap_core.text import quoted

from ..features.action_menus import MENUS, menu_order
from ..features.forecast import FORECAST_SIZE, FORECAST_VERSION, forecast_observation
from ..features.observation import OBSERVATION_SIZE, OBSERVATION_VERSION, observation
from ..rules.arithmetic import Out, Row
from ..traders.position import Position

RULES = "drink-exchange/1"
FILE = files(__package__) / "learned.safetensors"
OBSERVATION_SIZES = {OBSERVATION_VERSION: OBSERVATION_SIZE, FORECAST_VERSION: FORECAST_SIZE}


@cache
def shipped() -> Policy:
    return checked(Policy.from_bytes(FILE.read_bytes()))


def checked(policy: Policy) -> Policy:
    about = policy.about
    if about.rules != RULES:
        raise unusable(f"it was trained for {quoted(about.rules)}, not for '{RULES}'")
    if about.observation not in OBSERVATION_SIZES:
        raise unusable(
            f"it reads observation version {about.observation}, and this Nightcap gives versions "
            f"{OBSERVATION_VERSION} and {FORECAST_VERSION}"
        )
    if about.actions not in MENUS:
        raise unusable(f"its actions {quoted(about.actions)} are unknown to this Nightcap")
    features, actions = OBSERVATION_SIZES[about.observation], len(MENUS[about.actions])
    if (policy.inputs, policy.outputs) != (features, actions):
        raise unusable(
            f"it maps {policy.inputs} features to {policy.outputs} actions, not "
            f"{features} to {actions}"
        )
    return policy


def by_policy(policy: Policy, at: Position, whims: Row, order: Out) -> None:
    draw = np.frombuffer(bytes(whims), np.uint8)
    observe = forecast_observation if policy.about.observation == FORECAST_VERSION else observation
    menu_order(at, int(policy.choose(observe(at)[None], draw[None])[0]), order)


def learned(at: Position, whims: Row, order: Out) -> None:
    by_policy(shipped(), at, whims, order)

"""Ways to play the environment, shared by the gym's tests."""

import pickle

import gymnasium
import numpy as np
from msgspec.structs import asdict

from nightcap_core.games.drink_exchange.features.observation import (
    OBSERVATION_SIZE,
    OBSERVATION_VERSION,
)
from nightcap_core.games.drink_exchange.homies.learned import RULES
from nightcap_core.games.drink_exchange.pushes import MENUS
from nightcap_core.learning.policy import PLAIN, About, Policy
from nightcap_gym.drink_exchange import PORTFOLIOS

HOLD = PORTFOLIOS.index("hold")
VARIED = (2, 14, 0, 23, 9, 1, 17, 6)


def make(**arguments):
    return gymnasium.make("nightcap_gym:DrinkExchange-v0", **arguments)


def bare(**arguments):
    return make(**arguments).unwrapped


def made(name, **arguments):
    return gymnasium.make(f"nightcap_gym:{name}", **arguments).unwrapped


def play_out(env, seed=0):
    """The steps of random legal actions, up to the night's end."""
    luck, steps = np.random.default_rng(seed), []
    while env.action_masks().any():
        steps.append(env.step(luck.choice(np.flatnonzero(env.action_masks()))))
    return steps


def many(count, mode="vector_entry_point", **arguments):
    return gymnasium.make_vec("nightcap_gym:DrinkExchange-v0", count, mode, **arguments)


def pickled(env):
    return pickle.loads(pickle.dumps(env))


def untrained(actions="portfolios", activation="relu"):
    """A policy of random weights, whose odds depend on every feature."""
    draw, sizes = np.random.default_rng(0), [(OBSERVATION_SIZE, 16), (16, len(MENUS[actions]))]
    layers = [
        (draw.standard_normal(size, np.float32) / 2, np.zeros(size[1], np.float32))
        for size in sizes
    ]
    return Policy(About(PLAIN, RULES, OBSERVATION_VERSION, actions, activation, {}), layers)


def plain(result):
    """A result of `reset` or `step` that `==` can compare."""
    return (result[0].tolist(), *result[1:])


def steps(env, actions=VARIED):
    return [plain(env.step(action)) for action in actions]


def episode(env, actions=VARIED, **reset):
    return [plain(env.reset(**reset)), *steps(env, actions)]


def last_order(env):
    view = env.unwrapped.view()
    order = view.table.history[-1].orders[view.yours[0]]
    return {drink: count for drink, count in asdict(order).items() if count}

"""Ways to play the environment, shared by the gym's tests."""

import gymnasium
from msgspec.structs import asdict

from nightcap_gym.drink_exchange import PORTFOLIOS

HOLD = PORTFOLIOS.index("hold")
VARIED = (2, 14, 0, 23, 9, 1, 17, 6)


def make(**arguments):
    return gymnasium.make("nightcap_gym:DrinkExchange-v0", **arguments)


def bare(**arguments):
    return make(**arguments).unwrapped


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

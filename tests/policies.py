"""Small policies whose play is easy to recognise."""

from itertools import pairwise
from pathlib import Path

import numpy as np

from nightcap_core import game_of
from nightcap_core.games.drink_exchange.features.observation import (
    OBSERVATION_SIZE,
    OBSERVATION_VERSION,
)
from nightcap_core.games.drink_exchange.features.portfolios import PORTFOLIOS
from nightcap_core.games.drink_exchange.pushes import MENUS
from nightcap_core.learning.masked_policy import about_for
from nightcap_core.learning.policy import PLAIN, About, Policy

RELEASED = Path(__file__).parent / "data/released-learned"
MENU = next(name for name, actions in MENUS.items() if len(actions) == len(PORTFOLIOS))


def about(**changes):
    usual = {
        "format": PLAIN,
        "rules": "drink-exchange/1",
        "observation": OBSERVATION_VERSION,
        "actions": MENU,
        "activation": "relu",
        "training": {},
    }
    return About(**usual | changes)


def layers(*sizes, seed=0):
    generator = np.random.default_rng(seed)
    return [
        (generator.normal(0, 0.3, shape).astype(np.float32), np.zeros(shape[1], np.float32))
        for shape in pairwise(sizes)
    ]


def random_policy(hidden=2, seed=0, **changes):
    return Policy(about(**changes), layers(OBSERVATION_SIZE, hidden, len(PORTFOLIOS), seed=seed))


def save_soda_lover(path):
    """It puts all that it has into soda, every round."""
    biases = np.zeros(len(PORTFOLIOS), np.float32)
    biases[PORTFOLIOS.index("all_soda")] = 100
    weights = np.zeros((OBSERVATION_SIZE, len(PORTFOLIOS)), np.float32)
    path.write_bytes(Policy(about(), [(weights, biases)]).to_bytes())
    return path


def masked_policy(game, **variant):
    """An untrained one, for any game."""
    encoding = game.encoding(**variant)
    sizes = len(encoding.features), 2, len(encoding.actions)
    return Policy(about_for(game.rules, variant, encoding), layers(*sizes))


def released_policy(card, crowd=False):
    """One by which the release's `learned` played that card of Beer Run."""
    return Policy.from_bytes((RELEASED / f"{'party-' * crowd}{card}.safetensors").read_bytes())


def weights(policy):
    return [tensor.tobytes() for layer in policy.layers + policy.critic for tensor in layer]


def save_policy_for(script, path):
    """An untrained `learned` for that class of script."""
    path.write_bytes(masked_policy(game_of(script)()).to_bytes())
    return path

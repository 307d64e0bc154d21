"""The ids and games that the family is tested on, each in any of its forms."""

import pickle
from typing import NamedTuple

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import nightcap_gym
from nightcap_core.game import win_share
from nightcap_replays import read_log, verify

MODULES = {
    "DrinkExchange-v0": "drink_exchange_v0",
    "BeerRun-v1": "beer_run_v1",
    "BeerRunMini-v0": "beer_run_mini_v0",
    "Minigame-v0": "minigame_v0",
    "Game-v0": "game_v0",
}


class Case(NamedTuple):
    id: str
    arguments: dict

    @property
    def name(self):
        return f"nightcap_gym:{self.id}"

    @property
    def module(self):
        return getattr(nightcap_gym, MODULES[self.id])

    def made(self, **more):
        return gymnasium.make(self.name, **self.arguments | more)

    def single(self, **more):
        return self.made(**more).unwrapped

    def vector(self, count, mode=None, **more):
        return gymnasium.make_vec(self.name, count, mode, **self.arguments | more)

    def parallel(self, **more):
        return self.module.parallel_env(**self.arguments | more)

    def in_turns(self, **more):
        return self.module.env(**self.arguments | more)


def case(name, **arguments):
    return Case(name, arguments)


def each(cases):
    names = ["-".join(map(str, [one.id, *one.arguments.values()])) for one in cases]
    return pytest.mark.parametrize("case", cases, ids=names)


IDS = [case(name) for name in MODULES]
"""With default arguments."""
EXCHANGE = case("DrinkExchange-v0")
FACTORED = case("DrinkExchange-v0", actions="factored", observation=3)
DICE = case("Game-v0", game="liars-dice")
KINDS = [
    EXCHANGE,
    case("BeerRun-v1", rounds=3, minigames="learner"),
    case("BeerRunMini-v0", rounds=2),
    case("Minigame-v0", card="screw-the-dealer"),
    case("Game-v0", game="flip-a-war"),
    DICE,
]
"""A short night of each id, of a script and of a plug-in's decider."""


def play_out(env, seed=0):
    """The steps of random legal actions, up to the night's end."""
    luck, steps = np.random.default_rng(seed), []
    while not steps or not steps[-1][2]:
        steps.append(env.step(luck.choice(np.flatnonzero(env.action_masks()))))
    return steps


def verified(env, *index):
    """The night that the environment saves."""
    env.save_log("night.jsonl", *index)
    verify(night := read_log("night.jsonl"))
    return night


def share_of(case, view, seat):
    """In a minigame alone, partners each get their side's win, and sides that are level share."""
    if case.id != "Minigame-v0":
        return win_share(seat, view.winners)
    last = view.table.last
    tally = dict(last.scene.tally)
    scores = {side: int(tally[side[0]]) for side in last.players}
    best = [side for side, score in scores.items() if score == max(scores.values())]
    return any(seat in side for side in best) / len(best)


def pickled(env):
    return pickle.loads(pickle.dumps(env))


def alike(one, other):
    return data_equivalence(one, other, exact=True)

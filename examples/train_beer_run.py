"""Trains MaskablePPO at Beer Run, and compares it with two fixed policies."""

from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from nightcap_gym.beer_run import ACTIONS
from nightcap_replays.intervals import interval

STEPS, NIGHTS = 16_000, 1_000


def make_env() -> gymnasium.Env[Any, Any]:
    # An easy Homie plays the learner's minigames too, so any edge comes from the board.
    return gymnasium.make(
        "nightcap_gym:BeerRun-v1", opponents=["easy"] * 3, minigames="easy", reward="score"
    )


def report(name: str, policy: Callable[[Any, Any], Any]) -> None:
    env, shares = make_env(), []
    for seed in range(1_000, 1_000 + NIGHTS):  # training used seeds 0 to 7
        (observation, info), over = env.reset(seed=seed), False
        while not over:
            observation, _, over, _, info = env.step(policy(observation, info["action_mask"]))
        shares.append(info["win_share"])
    low, high = interval(np.array(shares), per_deal=1)
    print(f"{name}: {np.mean(shares):.1%} of the wins ({low:.1%} to {high:.1%}; chance is 25%)")


envs = make_vec_env(make_env, n_envs=8)
model = MaskablePPO(
    "MlpPolicy",
    envs,
    n_steps=64,
    batch_size=256,
    n_epochs=4,
    learning_rate=1e-3,
    ent_coef=0.003,
    gamma=0.9,
    gae_lambda=0.7,
    seed=0,
)
model.learn(STEPS)

luck = np.random.default_rng(0)
report("trained", lambda seen, mask: model.predict(seen, action_masks=mask, deterministic=True)[0])
report("random", lambda _, mask: luck.choice(np.flatnonzero(mask)))
# A masked action rolls, passes or discards, so this buys every beer and leaves items alone.
report("beers only", lambda *_: ACTIONS.index("buy_beer"))

"""PPO with action masks, in one file, for any of Nightcap's environments.

python examples/ppo.py --game flip-a-war
python examples/ppo.py --env DrinkExchange-v0 --opponents easy easy easy
"""

import argparse

import gymnasium
import numpy as np
import torch
from torch import nn
from torch.distributions import Categorical

parser = argparse.ArgumentParser(
    description=__doc__.splitlines()[0], formatter_class=argparse.ArgumentDefaultsHelpFormatter
)
which = parser.add_mutually_exclusive_group()
which.add_argument("--game", default="flip-a-war", help="a game's id")
which.add_argument("--env", help="an environment's id, such as BeerRunMini-v0")
parser.add_argument("--opponents", nargs="+", help="the other seats' Homies")
parser.add_argument("--seed", type=int, default=0, help="of the nights and the network")
parser.add_argument("--steps", type=int, default=200_000, help="in all")
parser.add_argument("--tables", type=int, default=128, help="nights played side by side")
parser.add_argument("--horizon", type=int, default=32, help="steps at each table for an update")
parser.add_argument("--epochs", type=int, default=4, help="passes over those steps")
parser.add_argument("--batch", type=int, default=512, help="steps for one gradient")
parser.add_argument("--width", type=int, default=64, help="of the two hidden layers")
parser.add_argument("--learning-rate", type=float, default=2e-3, help="at first; it falls to 0")
parser.add_argument("--discount", type=float, default=1.0, help="a win counts whenever it comes")
parser.add_argument("--td-lambda", type=float, default=0.9, help="of the advantages")
parser.add_argument("--clip", type=float, default=0.2, help="how far an update may move the odds")
parser.add_argument("--entropy", type=float, default=0.01, help="the bonus for exploring")
settings = parser.parse_args()

arguments = {} if settings.env else {"game": settings.game}
if settings.opponents:
    arguments["opponents"] = settings.opponents
envs = gymnasium.make_vec(f"nightcap_gym:{settings.env or 'Game-v0'}", settings.tables, **arguments)
(features,), actions = envs.single_observation_space.shape, int(envs.single_action_space.n)


def network(outputs):
    wide = settings.width
    hidden = nn.Linear(features, wide), nn.Tanh(), nn.Linear(wide, wide), nn.Tanh()
    return nn.Sequential(*hidden, nn.Linear(wide, outputs))


torch.manual_seed(settings.seed)
torch.set_num_threads(1)  # More only slow so small a network down.
actor, critic = network(actions), network(1)
weights = [*actor.parameters(), *critic.parameters()]
optimizer = torch.optim.Adam(weights, settings.learning_rate)
updates = -(-settings.steps // (settings.tables * settings.horizon))
schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, updates)


def policy(seen, legal):
    return Categorical(logits=actor(seen).masked_fill(~legal, -torch.inf))


observations, infos = envs.reset(seed=settings.seed)
ended = np.zeros(settings.tables, bool)

for update in range(1, updates + 1):
    # Play. After a night's last step, its table spends one step on dealing the next night, and
    # ignores the action. That is Gymnasium's default, and such a step must not be learned from.
    steps, shares = [], []
    for _ in range(settings.horizon):
        seen, real = torch.tensor(observations), torch.tensor(~ended)
        # An environment in which every action is always legal gives no mask.
        legal = torch.tensor(infos.get("action_mask", np.ones((settings.tables, actions)))).bool()
        with torch.no_grad():
            odds = policy(seen, legal)
            action = odds.sample()
        observations, reward, terminated, truncated, infos = envs.step(action.numpy())
        ended = terminated | truncated
        outcome = torch.tensor(reward).float(), torch.tensor(terminated)
        steps.append((seen, legal, action, odds.log_prob(action), real, *outcome))
        if terminated.any():
            shares.extend(infos["win_share"][terminated])
    seen, legal, action, log_chance, real, reward, terminal = map(
        torch.stack, zip(*steps, strict=True)
    )

    # Work out, from the last step back, how much better each action did than the critic expected.
    with torch.no_grad():
        value = critic(torch.cat([seen, torch.tensor(observations)[None]])).squeeze(-1)
    advantage = torch.zeros_like(value)
    for t in reversed(range(settings.horizon)):
        ahead = value[t + 1] + settings.td_lambda * advantage[t + 1]
        surprise = reward[t] + settings.discount * ahead * ~terminal[t] - value[t]
        advantage[t] = surprise * real[t]
    target, advantage = (value + advantage)[:-1][real], advantage[:-1][real]
    seen, legal, action, log_chance = seen[real], legal[real], action[real], log_chance[real]
    advantage = (advantage - advantage.mean()) / (advantage.std(correction=0) + 1e-8)

    # Learn: make the good actions likelier, but by no more than the clip.
    for _ in range(settings.epochs):
        for rows in torch.randperm(len(seen)).tensor_split(max(len(seen) // settings.batch, 1)):
            odds = policy(seen[rows], legal[rows])
            ratio = (odds.log_prob(action[rows]) - log_chance[rows]).exp()
            clipped = ratio.clamp(1 - settings.clip, 1 + settings.clip)
            gain = torch.min(ratio * advantage[rows], clipped * advantage[rows]).mean()
            error = (critic(seen[rows]).squeeze(-1) - target[rows]).square().mean()
            optimizer.zero_grad()
            (error / 2 - gain - settings.entropy * odds.entropy().mean()).backward()
            nn.utils.clip_grad_norm_(weights, 0.5)
            optimizer.step()
    schedule.step()

    if shares:
        done = update * settings.tables * settings.horizon
        print(f"{done:>9,} steps: won {np.mean(shares):.1%} of {len(shares)} nights", flush=True)

envs.close()

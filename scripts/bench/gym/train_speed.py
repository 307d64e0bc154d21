"""The trainer's steps a CPU-second, beside those of SB3's PPO on CartPole with its defaults.

Start-up, saving and rating are left out. Imitation is counted, as in any run.
"""

import os

os.environ.setdefault("OMP_NUM_THREADS", "1")

import time

import click
from msgspec.structs import replace
from stable_baselines3 import PPO

from nightcap_core import find_game
from nightcap_core.learning.encoding import Variant
from nightcap_gym.training.trainer import first_checkpoint, recipe_for, rollouts

RUNS: dict[str, tuple[str, Variant]] = {
    "Drink Exchange": ("drink-exchange", {}),
    "Flip a War": ("beer-run-mini", {"card": "flip-a-war"}),
    "Medusa": ("beer-run-mini", {"card": "medusa"}),
    "Mia": ("mia", {}),
    "Beer Run's board": ("beer-run", {"minigames": False}),
}


def trained(game: str, variant: Variant, count: int) -> float:
    recipe = recipe_for(find_game(game).rules, variant=variant)
    steps = rollouts(first_checkpoint(replace(recipe, steps=count * recipe.rollout, nights=1)))
    first, began = next(steps).progress.steps, time.process_time()
    last = next(run for run in steps if run.progress.part == 1)
    return (last.progress.steps - first) / (time.process_time() - began)


def cart_pole() -> float:
    model = PPO("MlpPolicy", "CartPole-v1", device="cpu").learn(1)
    began = time.process_time()
    return model.learn(10_000).num_timesteps / (time.process_time() - began)


@click.command(help=__doc__)
@click.option("--rollouts", "count", default=12, type=click.IntRange(5, 10_000), help="A run's.")
def main(count: int) -> None:
    peer = cart_pole()
    print("| run | steps a CPU-second | times CartPole |\n|---|--:|--:|")
    print(f"| SB3's PPO on CartPole | {peer:,.0f} | 1 |")
    for name, (game, variant) in RUNS.items():
        rate = trained(game, variant, count)
        print(f"| {name} | {rate:,.0f} | {rate / peer:.1f} |", flush=True)


if __name__ == "__main__":
    main()

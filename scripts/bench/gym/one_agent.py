"""For docs/figures.md: one recurrent, normalised model in every place.

python scripts/bench/gym/one_agent.py

Each place plays the arena's deals, with the model in the same seat and `normal` in the others.
Where a seat must be a guest's or a learner's, it gives `normal`'s orders too.
"""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import click
import gymnasium
import msgspec
import numpy as np
import torch
from sb3_contrib import RecurrentPPO
from stable_baselines3.common.vec_env import VecNormalize

from nightcap_api.client import Client, RemoteNight
from nightcap_core import Luck, find_game
from nightcap_core.game import win_share
from nightcap_gym.sb3 import DrinkExchangeVecEnv, agent_of
from nightcap_replays.agents.contestants import contestants
from nightcap_replays.arena.matches import homies_night, pairing
from nightcap_replays.intervals import interval

GAME, RIVALS, SEATS = find_game("drink-exchange"), ["normal"] * 3, 4
SEED = "one-agent"
NIGHTCAP = [sys.executable, "-m", "nightcap_cli"]
BOT = """
from sb3_contrib import RecurrentPPO
from nightcap_gym.sb3 import agent_of
model = RecurrentPPO.load("model.zip")
Sampling = agent_of(model, normalize="statistics.pkl")
Greedy = agent_of(model, normalize="statistics.pkl", deterministic=True)
"""


class Deal(NamedTuple):
    number: int
    seed: str
    seat: int


class Played(NamedTuple):
    orders: Any
    share: float


def deal(number: int) -> Deal:
    seed, entrants = pairing(number, SEATS, SEED)
    return Deal(number, seed, entrants.index(0))


def played(view: Any, at: Deal) -> Played:
    plain = msgspec.json.decode(msgspec.json.encode(view))
    orders = [past["orders"] for past in plain["table"]["history"]]
    return Played(orders, win_share(at.seat, plain["winners"]))


def train(steps: int) -> tuple[RecurrentPPO, VecNormalize]:
    """Also writes the model, its statistics and bot.py into the current folder."""
    envs = VecNormalize(DrinkExchangeVecEnv(128, opponents=RIVALS))
    settings = {"n_steps": 8, "batch_size": 256, "n_epochs": 4, "learning_rate": 2e-3, "seed": 0}
    model = RecurrentPPO("MlpLstmPolicy", envs, policy_kwargs={"lstm_hidden_size": 64}, **settings)
    model.learn(steps).save("model.zip")
    envs.save("statistics.pkl")
    Path("bot.py").write_text(BOT)
    return model, envs


def in_its_own_environment(
    model: Any, statistics: Any, at: Deal, *, deterministic: bool, remembers: bool = True
) -> Played:
    """By SB3's own loop, without `agent_of`."""
    env: Any = gymnasium.make("nightcap_gym:DrinkExchange-v0", opponents=RIVALS, seat=at.seat)
    (seen, info), memory = env.reset(options={"seed": at.seed}), None
    while "win_share" not in info:
        shown = statistics.normalize_obs(seen) if statistics else seen
        action, memory = model.predict(shown, memory if remembers else None, None, deterministic)
        seen, _, _, _, info = env.step(action)
    return played(env.unwrapped.view(), at)


def in_the_arena(agent: Any, at: Deal) -> Played:
    table = contestants(GAME, [agent, *RIVALS], GAME.homies)
    homies = {one.level: one.homie for one in table}
    seed, order = pairing(at.number, len(table), SEED)
    night = homies_night(GAME, [table[entrant].level for entrant in order], seed, homies)
    return played(night.view(), at)


def as_an_opponent(agent: Any, at: Deal) -> Played:
    seat, opponents = (at.seat - 1) % SEATS, [agent, *RIVALS[1:]]
    env: Any = gymnasium.make(
        "nightcap_gym:DrinkExchange-v0", opponents=opponents, seat=seat, actions="exact"
    )
    env.reset(options={"seed": at.seed})
    while (view := env.unwrapped.view()).prompts:
        whims = Luck(at.seed).whims(seat, view.table.round - 1)
        order = GAME.homies["normal"].answer(view.table, view.prompts[0], whims)
        env.step(env.unwrapped.action_for(msgspec.structs.asdict(order.units)))
    return played(view, at)


def on_a_server(client: Client, at: Deal) -> Played:
    night = client.open(GAME.id, "Host", homies=[*RIVALS[1:], "mine"], seed=at.seed)
    return _hosted(night, at)


def by_the_client(client: Client, agent: Any, at: Deal) -> Played:
    night = client.open(GAME.id, "Bot", homies=RIVALS, seed=at.seed)
    night.send({"type": "arrange", "order": np.roll(range(SEATS), at.seat).tolist()})
    night.send({"type": "start"})
    return played(night.play(agent), at)


def by_nightcap_bot(client: Client, url: str, name: str, at: Deal) -> Played:
    night = client.open(GAME.id, "Host", homies=RIVALS[1:], seed=at.seed)
    command = [*NIGHTCAP, "bot", url, str(night.code), "--agent", f"bot.py:{name}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as bot:
        while len(night.view()["seats"]) < SEATS:
            if bot.poll() is not None:
                raise RuntimeError("nightcap bot ended without taking a seat.")
            time.sleep(0.1)
        return _hosted(night, at)


def _hosted(night: RemoteNight, at: Deal) -> Played:
    """Moves the last seat to the model's place. The autopilot, `normal`, plays the host's."""
    order = np.roll(range(SEATS), at.seat + 1).tolist()
    night.send({"type": "arrange", "order": order})
    night.send({"type": "start"})
    return played(night.play(lambda table, prompt, rng: {"type": "autopilot"}), at)


@contextmanager
def served(name: str) -> Iterator[str]:
    command = [*NIGHTCAP, "serve", "--port", "0", "--no-rate-limit", "--db", "nights.db"]
    with subprocess.Popen(
        [*command, "--homie", f"mine=bot.py:{name}"], stdout=subprocess.PIPE
    ) as server:
        try:
            assert server.stdout is not None
            yield server.stdout.readline().split()[-1].decode()
        finally:
            server.terminate()


@click.command()
@click.option("--steps", default=150_000, show_default=True)
@click.option("--nights", default=1000, show_default=True)
@click.option("--commands", default=8, show_default=True, help="Nights played by `nightcap bot`.")
def main(steps: int, nights: int, commands: int) -> None:
    torch.set_num_threads(1)
    with TemporaryDirectory() as folder, chdir(folder):
        began = time.process_time()
        model, statistics = train(steps)
        print(f"Trained in {time.process_time() - began:.0f} CPU-seconds.", flush=True)
        agent, deals = agent_of(model), [deal(number) for number in range(nights)]
        own = partial(in_its_own_environment, model, deterministic=False)
        arena = {at: in_the_arena(agent, at) for at in deals}
        with served("Sampling") as url, Client(url) as client:
            places: dict[str, Callable[[Deal], Played]] = {
                "its own environment": partial(own, statistics),
                "the arena": arena.__getitem__,
                "an opponent in an environment": partial(as_an_opponent, agent),
                "serve --homie": partial(on_a_server, client),
                "the client's play": partial(by_the_client, client, agent),
                "control: no memory": partial(own, statistics, remembers=False),
                "control: no normalising": partial(own, None),
            }
            for place, play in places.items():
                results = [play(at) for at in deals]
                shares = np.array([one.share for one in results])
                same = sum(one == arena[at] for at, one in zip(deals, results, strict=True))
                low, high = interval(shares, SEATS)
                print(
                    f"{place:30} {shares.mean():.1%} ({low:.1%} to {high:.1%}); "
                    f"{same} of {nights} nights are the arena's",
                    flush=True,
                )
            greedy = agent_of(model, deterministic=True)
            same = sum(
                by_nightcap_bot(client, url, "Greedy", at) == in_the_arena(greedy, at)
                for at in deals[:commands]
            )
            print(f"nightcap bot, deterministic: {same} of {commands} nights are the arena's")


if __name__ == "__main__":
    main()

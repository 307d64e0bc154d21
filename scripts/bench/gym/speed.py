"""A learner's steps a CPU-second in every game, as a multiple of OpenSpiel's goofspiel."""

import gc
import random
import statistics
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import click
import gymnasium
import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation

from nightcap_core.registry import newest_games
from nightcap_core.script.game.adapter import ScriptGame

Play = Callable[[], int]
"""Plays for a moment, and gives the number of steps."""


class Row(NamedTuple):
    name: str
    id: str
    arguments: dict[str, Any]
    tables: int = 64
    is_script: bool = False


def rows() -> list[Row]:
    scripts = [one.id for one in newest_games().values() if isinstance(one, ScriptGame)]
    return [
        Row("Flip a War, as a duel", "Minigame-v0", {"card": "flip-a-war"}),
        Row("Mini", "BeerRunMini-v0", {}),
        Row("Full", "BeerRun-v1", {}),
        Row("Drink Exchange", "DrinkExchange-v0", {}, 1024),
        Row("Drink Exchange, `learned`", "DrinkExchange-v0", {"opponents": "learned"}, 1024),
        *[Row(script, "Game-v0", {"game": script}, is_script=True) for script in scripts],
    ]


def goofspiel() -> Play:
    game = pyspiel.load_game("goofspiel", {"players": 4, "num_cards": 8})
    observer, choice = make_observation(game), random.Random(0).choice

    def play() -> int:
        steps = 0
        for _ in range(20):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    state.apply_action(choice(state.legal_actions()))
                else:
                    state.apply_actions([choice(state.legal_actions(one)) for one in range(4)])
                    observer.set_from(state, 0)
                    steps += 1
        return steps

    return play


def vector(row: Row) -> Play:
    arguments = {"opponents": "hard", **row.arguments}
    envs: Any = gymnasium.make_vec(f"nightcap_gym:{row.id}", row.tables, **arguments)
    draw, actions = np.random.default_rng(0), int(envs.single_action_space.n)
    info, resetting = envs.reset(seed=0)[1], 0

    def play() -> int:
        nonlocal info, resetting
        if (masks := info.get("action_mask")) is None:
            chosen = draw.integers(actions, size=row.tables)
        else:
            chosen = (masks * (1 + draw.random(masks.shape))).argmax(axis=1)
        _, _, over, _, info = envs.step(chosen)
        steps, resetting = row.tables - resetting, int(over.sum())
        return steps

    return play


def single(row: Row) -> Play:
    env: Any = gymnasium.make(f"nightcap_gym:{row.id}", **{"opponents": "hard", **row.arguments})
    choice, every = random.Random(0).choice, range(env.action_space.n)
    env.reset(seed=0)

    def play() -> int:
        info, over, steps = env.reset()[1], False, 0
        while not over:
            legal = info["action_mask"].nonzero()[0] if "action_mask" in info else every
            _, _, over, _, info = env.step(choice(legal))
            steps += 1
        return steps

    return play


def timed(play: Play, seconds: float) -> tuple[int, float]:
    steps, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        steps += play()
    return steps, spent


def measured(play: Play, peer: Play, seconds: float, warm: float) -> tuple[float, float]:
    """Steps a second, and the ratio. The two take turns, since a shared machine's speed drifts."""
    play()
    timed(play, warm)
    turns = [(*timed(play, seconds / 10), *timed(peer, seconds / 40)) for _ in range(10)]
    steps, spent, peer_steps, peer_spent = map(sum, zip(*turns, strict=True))
    return steps / spent, steps / spent / (peer_steps / peer_spent)


@click.command(
    help=f"{__doc__} It takes random legal actions against `hard`. A step that only resets takes"
    " time, and is not counted. NAMES choose the rows whose names begin so."
)
@click.argument("names", nargs=-1)
@click.option("--seconds", default=1.0, type=click.FloatRange(0.01, 60), help="For each figure.")
@click.option("--warm", default=1.0, type=click.FloatRange(0, 60), help="Seconds before that.")
def main(names: tuple[str, ...], seconds: float, warm: float) -> None:
    peer, scripts = goofspiel(), []
    steps, spent = timed(peer, seconds)
    line = "{:28}{:>12,.0f}{:>9.4f}{:>12,.0f}{:>9.4f}".format
    click.echo(f"goofspiel makes {steps / spent:,.0f} steps a CPU-second.")
    click.echo(f"{'':28}{'make_vec':>12}{'ratio':>9}{'make':>12}{'ratio':>9}")
    for row in rows():
        if names and not row.name.startswith(names):
            continue
        # One step of Homies that search takes long enough at a few tables.
        probe, spent = timed(single(row), 0.05)
        row = row._replace(tables=4) if spent / probe > 0.005 and row.is_script else row
        gc.collect()
        figures = (
            *measured(vector(row), peer, seconds, warm),
            *measured(single(row), peer, seconds / 2, 0),
        )
        scripts += [figures] * row.is_script
        click.echo(line(row.name, *figures))
    if scripts:
        click.echo(line("the median script", *map(statistics.median, zip(*scripts, strict=True))))


if __name__ == "__main__":
    main()

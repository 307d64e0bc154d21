"""Every table of every script that has an exact figure, with those of random play and `hard`.

python scripts/bench/gym/exact.py [--most-players N] [SCRIPT...]
"""

import os
import sys
from collections.abc import Iterator
from typing import Any

import click

from nightcap_core.registry import newest_games
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_core.script.game.options import table_sizes
from nightcap_core.script.kit.script import sides_of
from nightcap_gym.exact import NotExact, exploitability
from nightcap_gym.exact.solvers.solving import random_play
from nightcap_replays.agents.contestants import contestant


def cpu() -> float:
    return sum(os.times()[:4])


def rows(game: Any, most_players: int) -> Iterator[str]:
    anyone, hard = (contestant(game, one, game.homies) for one in (random_play(game), "hard"))
    seen = set()
    for teams in game.script.teams:
        options = {"teams": teams} if len(game.script.teams) > 1 else {}
        for players in table_sizes(game.script, teams):
            if (sides := sides_of(teams, players)) in seen or players > most_players:
                continue
            seen.add(sides)
            start = cpu()
            try:
                found = exploitability(game, anyone, players, options)
            except NotExact as error:
                told = f"{game.id}, {players} {teams}, after {cpu() - start:.1f} s: {error}"
                print(told, file=sys.stderr)
                break
            seconds = cpu() - start
            try:
                of_hard = f"{exploitability(game, hard, players, options).figure:.4f}"
            except NotExact:
                of_hard = ""
            yield (
                f"| `{game.id}` | {players}{f', {teams}' * (teams != 'alone')} "
                f"| {found.positions:,} | {seconds:.0f} | {found.figure:.4f} | {of_hard} |"
            )


@click.command(help=__doc__)
@click.argument("names", nargs=-1)
@click.option("--most-players", default=99)
def main(names: tuple[str, ...], most_players: int) -> None:
    print("| script | players | positions | CPU s | random | `hard` |\n|---|---|--:|--:|--:|--:|")
    for name, game in sorted(newest_games().items()):
        if isinstance(game, ScriptGame) and name in (names or [name]):
            for row in rows(game, most_players):
                print(row, flush=True)


if __name__ == "__main__":
    main()

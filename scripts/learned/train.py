"""Trains Beer Run's `learned`, and puts each policy that beats `hard` into the package.

python scripts/learned/train.py             # every minigame
python scripts/learned/train.py medusa      # or those named
"""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click
from lessons import Lesson, gain, lessons, recipe_of, trained

SHIPPED = Path(__file__).parents[2] / "core/nightcap_core/games/beer_run/homies/policies"
GAMES = 4000


def learn(runs: Path, lesson: Lesson) -> str:
    game = lesson.game
    recipe = recipe_of(game, {"card": lesson.card})
    policy = trained(runs / lesson.file, recipe)
    homies = game.policy_homie(policy), game.homies["hard"]
    gains = {name: gain(one, *homies, "choosing", GAMES) for name, one in lesson.tables.items()}
    # Three standard errors: among some thirty settings, one would pass two by luck.
    better = any(one.points > 1.5 * one.margin for one in gains.values())
    ships = better and all(one.points > -one.margin / 2 for one in gains.values())
    (SHIPPED / lesson.file).unlink(missing_ok=True)
    if ships:
        (SHIPPED / lesson.file).write_bytes(policy.to_bytes())
    told = ", ".join(f"{name} {one}" for name, one in gains.items())
    return f"{lesson.name} {'ships' if ships else 'is left to hard'}: {told}"


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(lessons())), metavar="[NAME]...")
@click.option("--runs", default="runs/learned", type=Path, help="Keeps what is trained so far.")
@click.option("--jobs", default=os.cpu_count(), type=click.IntRange(1, 64))
def main(names: tuple[str, ...], runs: Path, jobs: int) -> None:
    chosen = [lessons()[name] for name in names or lessons()]
    with ProcessPoolExecutor(jobs) as pool:
        for line in pool.map(partial(learn, runs), chosen):
            print(line, flush=True)


if __name__ == "__main__":
    main()

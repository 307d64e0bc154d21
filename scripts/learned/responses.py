"""What `learned` takes from `hard` in each minigame, and what best responses take from both.

python scripts/learned/responses.py             # every minigame
python scripts/learned/responses.py medusa      # or those named
"""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean

import click
from lessons import Gain, Lesson, gain, lessons, recipe_of, trained
from msgspec.structs import replace

from nightcap_core.games.beer_run.homies.learned import POLICIES
from nightcap_core.learning.policy import Policy
from nightcap_gym.training.trainer import warmed

RESPONSE_STEPS = 80_000
GAMES, RESPONSE_GAMES = 4000, 2000
HEAD = """| card | pile | `learned` | new: from `hard` | from `learned` \
| warm: from `hard` | from `learned` |
|---|---|--:|--:|--:|--:|--:|"""


def measured(runs: Path, lesson: Lesson) -> dict[str, list[Gain]]:
    """By pile: what `learned` takes from `hard`, and what each response takes from each."""
    game, tables = lesson.game, lesson.tables
    policy = Policy.from_bytes((POLICIES / lesson.file).read_bytes())
    hard, learned = game.homies["hard"], game.homies["learned"]
    rows = {pile: [gain(one, learned, hard, "fresh", GAMES)] for pile, one in tables.items()}
    if lesson.crowd:
        return rows
    recipe = replace(recipe_of(game, {"card": lesson.card}, "quick"), steps=RESPONSE_STEPS)
    for kind, start, own in ("new", None, recipe), ("warm", policy, warmed(recipe)):
        for level, victim in ("hard", None), ("learned", policy):
            file = runs / f"{kind}-against-{level}" / lesson.file
            found = trained(file, replace(own, against=level), victim, start)
            homies = game.policy_homie(found), game.homies[level]
            for pile, one in tables.items():
                rows[pile].append(gain(one, *homies, "fresh", RESPONSE_GAMES, whole_side=True))
    return rows


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(lessons())), metavar="[NAME]...")
@click.option("--runs", default="runs/responses", type=Path, help="Keeps what is trained so far.")
@click.option("--jobs", default=os.cpu_count(), type=click.IntRange(1, 64))
def main(names: tuple[str, ...], runs: Path, jobs: int) -> None:
    chosen = [lessons()[name] for name in names or lessons()]
    shipped = [lesson for lesson in chosen if (POLICIES / lesson.file).is_file()]
    print(HEAD)
    whole = []
    with ProcessPoolExecutor(jobs) as pool:
        for lesson, rows in zip(shipped, pool.map(partial(measured, runs), shipped), strict=True):
            title = lesson.game.rulebook.cards[lesson.card].title
            for pile, (own, *taken) in rows.items():
                cells = [f"{one.points:+.1f}" for one in taken] or [""] * 4
                print(f"| {title} | {pile} | {own} | {' | '.join(cells)} |", flush=True)
                whole += [[own, *taken]] * bool(taken)
    means = [
        Gain(fmean(one.points for one in column), _margin_of_mean(column))
        for column in zip(*whole, strict=True)
    ]
    print(f"| mean, without parties | | {' | '.join(map(str, means))} |")


def _margin_of_mean(gains: tuple[Gain, ...]) -> float:
    return sum(one.margin**2 for one in gains) ** 0.5 / len(gains)


if __name__ == "__main__":
    main()

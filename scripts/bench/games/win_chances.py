"""How well a game's win chances are calibrated, on fresh nights of mixed Homies.

Every step of play counts, for every side. Exits 1 if a tenth is more than 5 points off, if "the
leader wins" has the better Brier score, or if a mean luck lies outside its interval.
"""

import json
import random
import sys
import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from multiprocessing import Pool
from typing import Any, NamedTuple

import click
import numpy as np
from numpy.typing import NDArray

from nightcap_core import Night, Player, find_game, review
from nightcap_core.game import AnyGame
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_replays.arena.matches import homies_night

LEVELS = ("easy", "normal", "hard", "learned")
"""From the weakest."""
TOLERANCE, FEWEST_NIGHTS = 0.05, 30
"""A tenth that fewer nights have reached is shown, and not judged."""
Z_95 = 1.96

Floats = NDArray[np.float64]


class Plan(NamedTuple):
    game: str
    seats: Sequence[int]
    options: dict[str, Any]
    seed: str
    effort: float
    model: str | None


class Measured(NamedTuple):
    """One night's sums."""

    tenths: Floats
    """By tenth: how many chances fell in it, their sum, and the wins."""
    squares: Floats
    """Of the errors: of the chances, of "the leader wins", and of even shares."""
    leaders: Floats
    """Sums of the leader's guess times itself, and times the win, both less an even share."""
    luck: list[float]
    levels: list[str]
    seconds: float


def mixed_night(plan: Plan, number: int) -> tuple[Night, list[str]]:
    """Each table draws its size, its own leaning among the levels, and then each seat's level."""
    rng, game = random.Random(f"{plan.seed}/{number}"), find_game(plan.game)
    known = [level for level in LEVELS if level in game.homies] or [game.autopilot]
    leaning = [rng.expovariate(1) for _ in known]
    seats = plan.seats or [min(max(game.min_seats, 4), game.max_seats)]
    levels = rng.choices(known, leaning, k=rng.choice(seats))
    return homies_night(game, levels, f"{plan.seed}/{number}", options=plan.options), levels


def leaders(game: AnyGame, state: Any, seats: Sequence[int]) -> Floats:
    """Those who would win if the game ended now share the win."""
    if isinstance(game, ScriptGame):
        scene = state.match.view(())
        points = state.match.scene.points
        scores = [-np.inf if seat in scene.out else points.get(seat, 0) for seat in seats]
    else:
        places = game.places(state)
        scores = [-places[seat] if places else 0 for seat in seats]
    best = np.equal(scores, max(scores))
    return best / best.sum()


def in_play(night: Night) -> Iterator[tuple[int, Any]]:
    """Each step that changed a game which then went on, and the game's state."""
    for before, after in pairwise(night.steps()):
        if after.state.table is not before.state.table and not after.over:
            yield after.seq, after.state.table


def measure(plan: Plan, number: int) -> Measured:
    night, levels = mixed_night(plan, number)
    game, (steps, states) = night.state.game, zip(*in_play(night), strict=True)
    seats = [side[0] for side in game.sides(night.state.table)] or [*range(len(levels))]
    began, luck = time.process_time(), []
    if plan.model:
        players = [Player("", level if plan.model == "levels" else None) for level in levels]
        said = np.array([game.chances(state, players) for state in states])
    else:
        found = review(night, effort=plan.effort)
        latest = np.searchsorted([one.step for one in found.chances], steps, "right") - 1
        said = np.array([one.chances for one in found.chances])[latest]
        luck = [one.luck for one in found.splits]
    seconds, said = time.process_time() - began, said[:, seats]
    won = np.isin(seats, night.view().winners)
    won = np.broadcast_to(won / max(won.sum(), 1), said.shape)
    ahead, even = np.array([leaders(game, state, seats) for state in states]), 1 / len(seats)
    tenth = np.minimum((10 * said).astype(int), 9).ravel()
    return Measured(
        np.array([np.bincount(tenth, one.ravel(), 10) for one in (said * 0 + 1, said, won)]).T,
        np.array([np.square(guess - won).sum() for guess in (said, ahead, even)]),
        np.array([((ahead - even) * (one - even)).sum() for one in (ahead, won)]),
        luck,
        levels,
        seconds,
    )


def ratio(sums: Floats, counts: Floats) -> tuple[float, float]:
    """With half its 95% interval. Only whole nights are independent."""
    mean = sums.sum() / counts.sum()
    return mean, Z_95 * np.sqrt(np.square(sums - mean * counts).sum()) / counts.sum()


def calibrated(nights: Sequence[Measured]) -> bool:
    gaps = []
    for number, (counts, said, won) in enumerate(np.moveaxis([n.tenths for n in nights], 0, 2)):
        if reached := np.count_nonzero(counts):
            gap, reach = ratio(won - said, counts)
            gaps += [abs(gap)] * int(reached >= FEWEST_NIGHTS)
            print(
                f"  from {number / 10:4.0%}: said {said.sum() / counts.sum():5.1%}, won "
                f"{won.sum() / counts.sum():5.1%}, gap {100 * gap:+4.1f} ± {100 * reach:.1f} "
                f"points, in {reached:,} nights"
            )
    print(f"The widest gap is {100 * max(gaps):.1f} points." if gaps else "Too few nights to tell.")
    return bool(gaps) and max(gaps) <= TOLERANCE


def beats_the_leader(nights: Sequence[Measured]) -> bool:
    count = sum(night.tenths[:, 0].sum() for night in nights)
    own, leader, even = sum(night.squares for night in nights) / count
    itself, by_win = sum(night.leaders for night in nights) / count
    # The best blend of "the leader wins" and even shares, chosen with hindsight.
    hedged = even - by_win**2 / itself if itself else even
    print(
        f'Brier score {own:.4f}, beside {leader:.4f} for "the leader wins", {hedged:.4f} for that '
        f"guess hedged at its best, and {even:.4f} for even shares."
    )
    return own < leader


def luck_is_even(nights: Sequence[Measured]) -> bool:
    """Over all seats it is 0 in every night, so it is taken for seats that are chosen before."""
    strongest = max({level for night in nights for level in night.levels}, key=_strength)
    chosen = {
        "the first seat": [night.luck[:1] for night in nights],
        f"the seats of `{strongest}`": [
            [luck for luck, level in zip(one.luck, one.levels, strict=True) if level == strongest]
            for one in nights
        ],
    }
    within = []
    for title, luck in chosen.items():
        mean, reach = ratio(np.array([*map(sum, luck)]), np.array([*map(len, luck)]))
        print(f"Mean luck of {title}: {100 * mean:+.2f} ± {100 * reach:.2f} points.")
        within.append(abs(mean) <= reach)
    return all(within)


def _strength(level: str) -> int:
    return LEVELS.index(level) if level in LEVELS else -1


def report(plan: Plan, nights: Sequence[Measured]) -> bool:
    seconds = [night.seconds for night in nights]
    print(
        f"{plan.game}, {len(nights):,} nights. The chances of one took {np.median(seconds):.2f} s "
        f"of CPU, and {max(seconds):.2f} s at most."
    )
    passed = [calibrated(nights), beats_the_leader(nights), plan.model or luck_is_even(nights)]
    print(flush=True)
    return all(passed)


@click.command(help=__doc__)
@click.option("--game", default="beer-run", show_default=True, help="An id, or ID/VERSION.")
@click.option("--nights", type=click.IntRange(2), default=1000, show_default=True)
@click.option("--seats", type=int, multiple=True, help="Each table draws one of these.  [4]")
@click.option("--options", default="{}", metavar="JSON", help="The game's.")
@click.option("--seed", default="calibration", show_default=True)
@click.option("--effort", type=click.FloatRange(0), default=1.0, help="Of each review.  [1]")
@click.option(
    "--model",
    type=click.Choice(["levels", "people"]),
    help="Ask only the game's own model, which is told the levels, or takes all for people.",
)
@click.option("--processes", type=click.IntRange(1), default=1, show_default=True)
def main(nights: int, options: str, processes: int, **given: Any) -> None:
    plan = Plan(options=json.loads(options), **given)
    measured, passed = [], False
    with Pool(processes) as pool:
        for night in pool.imap(partial(measure, plan), range(nights)):
            measured.append(night)
            if len(measured) % 100 == 0 or len(measured) == nights:
                passed = report(plan, measured)
    sys.exit(not passed)


if __name__ == "__main__":
    main()

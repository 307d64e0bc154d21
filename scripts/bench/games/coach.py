"""Whether the coach's advice wins: `hard` as it is, and following the coach where it finds fault.

python scripts/bench/games/coach.py
"""

import time
from functools import partial

import click
import numpy as np

from nightcap_core import Homie, find_game, review
from nightcap_core.game import win_share
from nightcap_core.games.drink_exchange.homies.levels import answer
from nightcap_core.games.drink_exchange.review.coach import Coach
from nightcap_core.games.drink_exchange.rules.arithmetic import Out, Row
from nightcap_core.games.drink_exchange.traders.position import Position
from nightcap_core.games.drink_exchange.traders.scripted import hard
from nightcap_replays.arena.matches import homies_night, pairing
from nightcap_replays.intervals import interval

GAME = find_game("drink-exchange/1")
SEATS = 4


def wins(pupil: Homie, rival: str, deals: int) -> str:
    shares = []
    for number in range(deals * SEATS):
        seed, seating = pairing(number, SEATS, "coach")
        levels = [rival if entrant else "pupil" for entrant in seating]
        night = homies_night(GAME, levels, seed, {**GAME.homies, "pupil": pupil})
        shares.append(win_share(levels.index("pupil"), night.view().winners))
    return "{:.1%} ({:.1%} to {:.1%})".format(np.mean(shares), *interval(np.array(shares), SEATS))


def review_seconds(seats: int) -> float:
    seconds = []
    for number in range(10):
        night = homies_night(GAME, (list(GAME.homies) * 2)[:seats], f"coach/{number}")
        began = time.process_time()
        review(night)
        seconds.append(time.process_time() - began)
    return max(seconds)


@click.command()
@click.option("--deals", type=click.IntRange(2), default=250, show_default=True)
def main(deals: int) -> None:
    for seats in 4, 8:
        print(f"The slowest of ten reviews at {seats} seats: {review_seconds(seats):.2f} s of CPU")
    faults: list[bool] = []

    def coached(at: Position, whims: Row, order: Out) -> None:
        hard(at, whims, order)
        judged = Coach(at).judge(at, order)
        faults.append(judged.fault)
        order[:] = judged.order if judged.fault else order

    for rival in "hard", "learned":
        faults.clear()
        for trader in hard, coached:
            pupil = Homie(partial(answer, trader))
            print(f"{trader.__name__} against three {rival}: {wins(pupil, rival, deals)}")
        print(f"The coach found fault with {np.mean(faults):.0%} of the orders.", flush=True)


if __name__ == "__main__":
    main()

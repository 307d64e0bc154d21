"""Whether the coach's advice wins: a Homie as it is, and following the coach where it finds fault.

python scripts/bench/games/coach.py --game flip-a-war --seats 2
"""

import time
from collections.abc import Sequence
from typing import NamedTuple

import click
import numpy as np

from nightcap_core import Night, coach, find_game
from nightcap_core.game import AnyGame, win_share
from nightcap_core.night.homies import ask, homie_prompt
from nightcap_core.playouts import Lineup
from nightcap_core.records.record import Move
from nightcap_core.reviews.coaching.coach import WORK, Answer
from nightcap_replays.agents.contestants import contestants
from nightcap_replays.arena.matches import pairing
from nightcap_replays.intervals import interval

TIMED_NIGHTS = 10


class Played(NamedTuple):
    night: Night
    choices: int
    faults: int


def played(game: AnyGame, levels: Sequence[str], seed: str, pupil: int, among: int = 0) -> Played:
    """With `among`, the pupil follows the coach, whose work is shared among so many choices.

    That is what a review gives each choice at least, since it also hands on what others leave.
    """
    night = Lineup(game, contestants(game, levels, game.homies)).deal(seed).night()
    choices, faults, left = 0, 0, WORK
    while not night.over and (prompt := homie_prompt(night.state)):
        seat = prompt.seats[0]
        command, _ = ask(night.state, prompt, seat, game.homies)
        answer = Answer(night.state, prompt, seat, command)
        in_worlds = seat == pupil and answer.is_a_pick() and not answer.asks_what_people_know()
        if in_worlds or (seat == pupil and not prompt.choices):
            choices += 1
            if among and left > 0:
                rest = max(among - choices + 1, 1)
                said, work = (
                    answer.in_worlds(rest, left) if in_worlds else (answer.by_own_coach(), 0)
                )
                left -= work
                if said and said.fault:
                    command, faults = said.other, faults + 1
        night = night.moved(Move(0, "homie", None, command, seat, prompt.key))
    return Played(night, choices, faults)


@click.command()
@click.option("--game", "name", default="drink-exchange/1", show_default=True)
@click.option("--seats", type=click.IntRange(2), default=4, show_default=True)
@click.option("--pupil", default="normal", show_default=True)
@click.option("--rivals", default="normal", show_default=True)
@click.option("--deals", type=click.IntRange(2), default=250, show_default=True)
@click.option("--seed", default="coach", show_default=True)
def main(name: str, seats: int, pupil: str, rivals: str, deals: int, seed: str) -> None:
    game, shares, choices, faults, seconds = find_game(name), [], 0, 0, []
    for number in range(deals * seats):
        own_seed, seating = pairing(number, seats, seed)
        levels, seat = [rivals if entrant else pupil for entrant in seating], seating.index(0)
        alone = played(game, levels, own_seed, seat)
        coached = played(game, levels, own_seed, seat, max(alone.choices, 1))
        shares.append([win_share(seat, one.night.view().winners) for one in (alone, coached)])
        choices, faults = choices + coached.choices, faults + coached.faults
        if number < TIMED_NIGHTS:
            began = time.process_time()
            coach(alone.night, seat)
            seconds.append(time.process_time() - began)
    print(f"{game.title}: {deals * seats} nights of {pupil} against {seats - 1} {rivals}")
    for label, own in zip(("alone", "coached"), np.array(shares).T, strict=True):
        print("{}: {:.1%} ({:.1%} to {:.1%})".format(label, own.mean(), *interval(own, seats)))
    print(f"The coach found fault with {faults / max(choices, 1):.0%} of {choices} choices.")
    print(f"The slowest of {len(seconds)} whole nights took it {max(seconds):.2f} s of CPU.")


if __name__ == "__main__":
    main()

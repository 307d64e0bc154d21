"""The CPU that a review of Beer Run costs a server: verifying the log, reviewing it, and its JSON.

Each is the first review of a fresh process. Exits 1 if one is over its budget.
"""

import sys
import time
from collections.abc import Sequence
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import msgspec

from nightcap_core import find_game, review
from nightcap_replays import read_log, write_log
from nightcap_replays.arena.matches import homies_night

LEVELS = ("hard", "normal", "easy", "learned")
CASES = {
    "full": ("beer-run", 4, {"rounds": 15}, 3),
    "full-8": ("beer-run", 8, {"rounds": 15}, 3),
    "mini": ("beer-run-mini", 4, {}, 3),
    "full-100": ("beer-run", 4, {"rounds": 100}, 20),
    "mini-100": ("beer-run-mini", 4, {"rounds": 100}, 20),
    "party-99": ("beer-run-party", 99, {}, 20),
    "tournament-99": ("beer-run-party", 99, {"style": "tournament"}, 20),
}
"""The game, its seats and options, and the budget in seconds."""


def costs(log: Path) -> tuple[float, float]:
    began = time.process_time()
    night = read_log(log)
    verified = time.process_time()
    msgspec.json.encode(review(night))
    return verified - began, time.process_time() - began


def within_budget(case: str, nights: int, log: Path) -> bool:
    game, seats, options, budget = CASES[case]
    levels, measured = [*islice(cycle(LEVELS), seats)], []
    for number in range(nights):
        night = homies_night(find_game(game), levels, f"cost/{number}", options=options)
        write_log(night, log)
        with get_context("spawn").Pool(1) as pool:
            verifying, total = pool.apply(costs, [log])
        measured.append((total, verifying, night.seq))
    total, verifying, records = max(measured)
    print(
        f"{case}: {total:.1f} s of {budget} for the slowest of {nights}, with {records:,} records. "
        f"Verifying took {verifying:.1f} s of that.",
        flush=True,
    )
    return total < budget


@click.command(help=__doc__)
@click.argument("cases", nargs=-1, type=click.Choice([*CASES]))
@click.option("--nights", type=click.IntRange(1), default=3, show_default=True)
def main(cases: Sequence[str], nights: int) -> None:
    with TemporaryDirectory() as folder:
        log = Path(folder, "night.jsonl")
        passed = [within_budget(case, nights, log) for case in cases or CASES]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()

"""Whole nights between Homies on the core, beside another checkout of Nightcap in the same run."""

import os
import statistics
import subprocess
import sys
from pathlib import Path

import click

TABLES = {
    "drink-exchange/1": 4,
    "beer-run/1": 4,
    "beer-run-mini/1": 4,
}
# Only released names, so that any checkout can run it. It plays the nights that it is asked for.
PLAYER = """
import sys, time
from nightcap_core import Night, Place, find_game
for line in sys.stdin:
    rules, seats, level, first, count = line.split()
    game, began, records = find_game(rules.partition("/")[0]), time.process_time(), 0
    places = [Place(f"Homie {seat}", homie=level) for seat in range(int(seats))]
    for seed in range(int(first), int(first) + int(count)):
        night = Night.open(game, "host", places, seed=str(seed)).submit("host", {"type": "start"})
        while not night.over:
            night = night.advance()
        records += night.seq
    print(time.process_time() - began, records, flush=True)
"""


class Checkout:
    def __init__(self, root: Path) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", PLAYER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONPATH": str(root / "core")},
        )

    def play(self, *request: object) -> tuple[float, int]:
        assert self._process.stdin
        assert self._process.stdout
        print(*request, file=self._process.stdin, flush=True)
        seconds, records = self._process.stdout.readline().split()
        return float(seconds), int(records)


@click.command(help=__doc__)
@click.argument("other", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--level", default="hard", show_default=True)
@click.option("--turns", default=20, type=click.IntRange(2, 200), show_default=True)
def main(other: Path, level: str, turns: int) -> None:
    both = Checkout(Path(__file__).parents[3]), Checkout(other)
    for rules, seats in TABLES.items():
        nights, ratios, speeds = 60 if rules.startswith("drink") else 4, [], []
        for turn in range(turns + 1):
            ours, theirs = (one.play(rules, seats, level, turn * nights, nights) for one in both)
            if ours[1] != theirs[1]:
                sys.exit(f"The two checkouts play {rules} differently.")
            ratios.append(theirs[0] / ours[0])
            speeds.append(nights / ours[0])
        # The first turn only warms up.
        low, median, high = statistics.quantiles(ratios[1:])
        print(
            f"{rules}: {statistics.median(speeds[1:]):,.0f} nights a CPU second, "
            f"{median:.2f} times as many (quartiles {low:.2f} to {high:.2f})"
        )


if __name__ == "__main__":
    main()

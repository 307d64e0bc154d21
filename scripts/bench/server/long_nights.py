"""What ten times the records cost in CPU: to play and append, to load, and to verify.

python scripts/bench/server/long_nights.py
"""

import gc
import time
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from nightcap_core import Night, Place, find_game
from nightcap_core.records.commands import Pause, Resume
from nightcap_core.records.record import Move
from nightcap_replays import open_store, read_log, write_log


def paused_over_and_over(records: int) -> Iterator[Night]:
    places = [Place("Ada", "ada"), Place("Bo", "bo")]
    night = Night.open(find_game("drink-exchange"), "ada", places, seed="1")
    yield (night := night.submit("ada", {"type": "start"}))
    commands = cycle([Pause(), Resume()])
    while night.seq < records:
        # Past admission, which would stop a host who does this.
        yield (night := night.decided(Move(0, "host", "ada", next(commands), seat=0)))


def party_of_99(records: int) -> Iterator[Night]:
    places = [Place(f"Guest {n}", f"guest-{n}") for n in range(99)]
    options = {"rounds": 100, "style": "tournament", "remote": True}
    night = Night.open(find_game("beer-run-party"), "guest-0", places, seed="1", options=options)
    yield (night := night.submit("guest-0", {"type": "start"}))
    while night.seq < records:
        prompt = night.state.prompts[0]
        guest = f"guest-{prompt.seats[0]}"
        yield (night := night.submit(guest, {"type": "autopilot"}, prompt=prompt.key))


def cpu(job: Callable[[], object]) -> float:
    gc.collect()
    began = time.process_time()
    job()
    return time.process_time() - began


def costs(nights: Iterator[Night]) -> dict[str, float]:
    with TemporaryDirectory() as folder, open_store(Path(folder, "nights.db")) as store:

        def append() -> None:
            seq = 0
            for night in nights:
                store.append(night.id, seq, night.records_after(seq))
                seq = night.seq

        appending, log = cpu(append), Path(folder, "night.jsonl")
        night = store.nights()[0].night
        write_log(store.read(night), log)
        return {
            "play and append, one by one": appending,
            "load": cpu(lambda: store.read(night)),
            "verify": cpu(lambda: store.verify(night)),
            "read and verify its log file": cpu(lambda: read_log(log)),
        }


@click.command(help=__doc__)
@click.option("--records", default=3000, type=click.IntRange(10, 3000), help="The shorter night's.")
@click.option("--runs", default=3, type=click.IntRange(1), help="Each figure is their median.")
def main(records: int, runs: int) -> None:
    print(f"| night | to | {records:,} records | {10 * records:,} | times |\n|---|---|--:|--:|--:|")
    for play in paused_over_and_over, party_of_99:
        pairs = [(costs(play(records)), costs(play(10 * records))) for _ in range(runs)]
        for job in pairs[0][0]:
            short, long = (median(pair[side][job] for pair in pairs) for side in (0, 1))
            name = play.__name__.replace("_", " ")
            print(f"| {name} | {job} | {short:.3f} s | {long:.2f} s | {long / short:.1f} |")


if __name__ == "__main__":
    main()

"""`nightcap replay`."""

import os
import sys

import click

from nightcap_cli.browse import browse
from nightcap_cli.failures import Failure
from nightcap_cli.options import db_option, json_option
from nightcap_cli.output import console, print_json, show
from nightcap_cli.reel import Reel
from nightcap_cli.sources import find_night, named_file
from nightcap_core import Night
from nightcap_replays import open_store


@click.command()
@click.argument("source", metavar="NIGHT|FILE")
@db_option
@click.option("--step", type=int, metavar="N", help="Print the night as it was after record N.")
@click.option("--seat", type=int, metavar="K", help="See it as seat K did, counted from 0.")
@click.option(
    "--show-secrets",
    is_flag=True,
    help="Show what only the seats may know, even while the night runs.",
)
@json_option
def replay(
    source: str, db: str, step: int | None, seat: int | None, show_secrets: bool, as_json: bool
) -> None:
    """Step through a night: one in the database, by its id or the start of it, or a log file.

    On a terminal, the arrow keys step back and forth. Elsewhere it prints the whole night.
    """
    night, imported = _load(source, db)
    reel = Reel(night, imported, seat, show_secrets)
    if seat is not None:
        _require_seat(reel, seat)
    if as_json:
        print_json(reel.view(night.seq if step is None else step))
    elif step is not None:
        show(reel.frame(step))
    elif _on_terminal():
        browse(reel)
    else:
        show(reel.story())


def _load(source: str, db: str) -> tuple[Night, bool]:
    """The night, and whether it is an imported one."""
    like_a_path = source == "-" or source.endswith(".jsonl") or "/" in source or os.sep in source
    if like_a_path or os.path.isfile(source):  # noqa: PTH113 - `Path` raises on a long name
        return named_file(source).night, False
    with open_store(db, create=False) as store:
        night = store.verify(find_night(store, source))
        return night, store.is_imported(night.id)


def _require_seat(reel: Reel, seat: int) -> None:
    seats = max(len(step.state.seats) for step in reel.night.steps())
    if not 0 <= seat < seats:
        raise Failure(f"There is no seat {seat}: the table has {seats}, counted from 0.")
    if not reel.unlocked:
        raise Failure(
            "This night is not over, and a seat's view holds its secrets. "
            "To see it anyway, add --show-secrets."
        )


def _on_terminal() -> bool:
    streams = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return streams and not console().is_dumb_terminal

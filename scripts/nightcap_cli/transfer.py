"""`nightcap export` and `nightcap import`."""

import sys
from pathlib import Path

import click

from nightcap_cli.failures import Failure
from nightcap_cli.options import db_option
from nightcap_cli.output import counted, note, say
from nightcap_cli.sources import find_night, named_file
from nightcap_replays import open_store
from nightcap_replays.files import write_whole


@click.command()
@click.argument("night")
@db_option
@click.option("-o", "--output", default="-", metavar="FILE", help="Instead of standard output.")
def export(night: str, db: str, output: str) -> None:
    """Write a night as a log file. NIGHT is its id, or the start of it."""
    with open_store(db, create=False) as store:
        night = find_night(store, night)
        # Read first: a night that was over by then is over in the log too.
        over = store.read(night).over
        log = store.export_log(night)
    if output == "-":
        _write_out(log)
    else:
        _require_other_file(output, db)
        write_whole(output, log)
        note(f"Wrote night {night} to {output}.")
    if not over:
        note("This night is not over. Its log holds the seed and every secret: keep it private.")


@click.command("import")
@click.argument("file")
@db_option
def import_(file: str, db: str) -> None:
    """Verify a log file, and add its night to a database, read-only. FILE may be `-`."""
    log = named_file(file)
    with open_store(db) as store:
        added = store.import_log(log)
    night = log.night
    if added:
        say(f"Imported night {night.id}: {counted(night.seq, 'record')}.")
    else:
        say(f"Night {night.id} is there already.")


def _write_out(log: bytes) -> None:
    if sys.stdout is None:
        raise Failure("Standard output is closed.")
    # With `python -u`, one write may take only a part.
    left = memoryview(log)
    while left:
        left = left[sys.stdout.buffer.write(left) :]
    sys.stdout.buffer.flush()


def _require_other_file(output: str, db: str) -> None:
    database = Path(db).resolve()
    if str(Path(output).resolve()) in (f"{database}{end}" for end in ("", "-wal", "-shm")):
        raise Failure("That would overwrite the database. Give --output another file.")

"""`nightcap backup`, `restore`, `rebuild` and `purge`. Each can run beside a server."""

import os
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from nightcap_cli.failures import CHECK_FAILED, Failure
from nightcap_cli.options import db_option
from nightcap_cli.sources import find_night
from nightcap_cli.terminal.output import counted, note, say, with_progress
from nightcap_replays import BadLog, Conflict, NoSuchNight, Store, Unreadable, open_store
from nightcap_replays.store.sqlite import unmigrated


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@db_option
def backup(file: Path, db: str) -> None:
    """Copy the whole database, as it is at one moment, into a new SQLite FILE."""
    if file.exists():
        raise Failure(f"{file} exists already. Choose a new name: a backup replaces nothing.")
    if not file.parent.is_dir():
        raise Failure(f"There is no folder {file.parent}.")
    with (
        open_store(db, create=False) as source,
        TemporaryDirectory(".part", ".", file.parent) as folder,
    ):
        draft = Path(folder, "backup.db")
        with open_store(draft) as target:
            nights = source.copy_into(target)
        with draft.open("rb+") as whole:
            os.fsync(whole.fileno())
        draft.replace(file)
    say(f"Wrote {counted(nights, 'night')} to {file}.")


@click.command()
@click.argument("source")
@db_option
def restore(source: str, db: str) -> None:
    """Copy all nights and guests from SOURCE, a backup or any database, into an empty database."""
    with unmigrated(source) as safe, open_store(safe, create=False) as old, open_store(db) as new:
        try:
            nights = old.copy_into(new)
        except Conflict as conflict:
            raise Failure(str(conflict)) from None
    say(f"Restored {counted(nights, 'night')}.")


@click.command()
@db_option
@click.pass_context
def rebuild(context: click.Context, db: str) -> None:
    """Rebuild the lists of nights, join codes and deadlines from the records."""
    failed = 0
    with open_store(db, create=False) as store:
        store.drop_stray_projections()
        nights = list(store.night_ids())
        for night in with_progress(nights, len(nights), "Rebuilding"):
            try:
                store.reproject(night)
            except (BadLog, Unreadable, Conflict, NoSuchNight) as error:
                note(f"{night}: {error}")
                failed += 1
    say(f"Rebuilt {len(nights) - failed:,} of {counted(len(nights), 'night')}.")
    if failed:
        context.exit(CHECK_FAILED)


@click.command()
@click.argument("night", required=False)
@click.option(
    "--before",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="DATE",
    help="All nights whose last record is older than this day, in UTC.",
)
@click.option("--yes", is_flag=True, help="Do not ask first.")
@db_option
def purge(night: str | None, before: datetime | None, yes: bool, db: str) -> None:
    """Delete one NIGHT for good, or all before a date."""
    if (night is None) == (before is None):
        raise click.UsageError("Give either a NIGHT or --before.")
    with open_store(db, create=False) as store:
        nights = (
            list(_last_played_before(store, before)) if before else [find_night(store, night or "")]
        )
        what = counted(len(nights), "night") if before else f"night {nights[0]}"
        if nights and not yes and not _agreed(f"Delete {what} for good?"):
            raise Failure("Nothing was deleted. --yes deletes without asking.")
        store.purge(nights)
    say(f"Deleted {what}.")


def _agreed(question: str) -> bool:
    try:
        return click.confirm(question, err=True)
    except click.Abort:
        return False


def _last_played_before(store: Store, day: datetime) -> Iterator[str]:
    cut = int(1000 * day.replace(tzinfo=UTC).timestamp())
    cursor = cut, ""
    while page := store.nights(before=cursor, limit=1000):
        yield from (summary.night for summary in page if summary.updated_at < cut)
        cursor = page[-1].opened_at, page[-1].night

"""`nightcap backup`, `restore`, `rebuild` and `purge`."""

from contextlib import nullcontext
from datetime import UTC, datetime
from pathlib import Path

import click

from nightcap_cli.endings import require_ending
from nightcap_cli.failures import CHECK_FAILED, Failure, agreed
from nightcap_cli.lineup import game_files_option
from nightcap_cli.options import db_option
from nightcap_cli.sources import find_night
from nightcap_cli.terminal.output import counted, note, say, with_progress
from nightcap_replays import BadLog, Conflict, NoSuchNight, Store, Unreadable, open_store
from nightcap_replays.store import backups, is_url
from nightcap_replays.store.rows import Copied
from nightcap_replays.store.sqlite.room import room_to_purge


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@db_option
def backup(file: Path, db: str) -> None:
    """Copy the whole database, as it is at one moment, into a new SQLite FILE."""
    require_ending(file, "sqlite")
    if file.exists():
        raise Failure(f"{file} exists already. Choose a new name: a backup replaces nothing.")
    if not file.parent.is_dir():
        raise Failure(f"There is no folder {file.parent}.")
    copied = backups.back_up(db, file)
    _report(copied, f"Wrote {counted(copied.nights, 'night')} to {file}.")


@click.command()
@click.argument("source")
@db_option
@click.option("--replace", is_flag=True, help="Take the place of --db, which is kept beside it.")
def restore(source: str, db: str, replace: bool) -> None:
    """Copy all nights and guests from SOURCE, a backup or any database, into an empty database."""
    try:
        copied, kept = backups.restore(source, db, replace=replace)
    except Conflict as conflict:
        raise Failure(str(conflict)) from None
    replaced = f" What was there is kept as {kept}." if kept else ""
    _report(copied, f"Restored {counted(copied.nights, 'night')}.{replaced}")


def _report(copied: Copied, done: str) -> None:
    losses = backups.losses(copied)
    for loss in losses:
        note(loss)
    say(done)
    if losses:
        click.get_current_context().exit(CHECK_FAILED)


@click.command()
@db_option
@game_files_option
@click.pass_context
def rebuild(context: click.Context, db: str) -> None:
    """Rebuild the lists of nights, join codes, deadlines, ratings and seasons from the records."""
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
        store.groups.projections.rebuild()
    say(f"Rebuilt {len(nights) - failed:,} of {counted(len(nights), 'night')}.")
    if failed:
        context.exit(CHECK_FAILED)


@click.command()
@click.argument("night", required=False)
@click.option(
    "--before",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="DATE",
    help="All nights that ended before this day, in UTC.",
)
@click.option("--yes", is_flag=True, help="Do not ask first.")
@db_option
def purge(night: str | None, before: datetime | None, yes: bool, db: str) -> None:
    """Delete one NIGHT and its forks for good, or all finished nights before a date."""
    if (night is None) == (before is None):
        raise click.UsageError("Give either a NIGHT or --before.")
    with (
        nullcontext(db) if is_url(db) else room_to_purge(Path(db)) as place,
        open_store(place, create=False) as store,
    ):
        if before is None:
            nights = [find_night(store, night or "")]
        else:
            nights = store.finished_before(int(1000 * before.replace(tzinfo=UTC).timestamp()))
        what = counted(len(nights), "night") if before else f"night {nights[0]}"
        what += _and_forks(store, nights)
        if in_groups := len(store.groups.nights.counted_by_groups().intersection(nights)):
            note(f"Groups lose {counted(in_groups, 'game')} from their seasons and ratings.")
        if nights and not yes and not agreed(f"Delete {what} for good?"):
            raise Failure("Nothing was deleted. --yes deletes without asking.")
        store.purge(nights)
    say(f"Deleted {what}.")


def _and_forks(store: Store, nights: list[str]) -> str:
    forks = {fork.night for found in store.forks_of(nights).values() for fork in found}
    more = len(forks.difference(nights))
    return f" and {counted(more, 'fork')} that copied names and moves" if more else ""

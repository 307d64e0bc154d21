"""`nightcap import`."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cache

import click

from nightcap_cli.failures import CHECK_FAILED, UNUSABLE, Failure, crashed_plugin
from nightcap_cli.lineup import game_files_option
from nightcap_cli.options import db_option
from nightcap_cli.sources import entries, is_log, named_file, read_file
from nightcap_cli.terminal.output import counted, note, say, with_progress
from nightcap_replays import BadLog, Conflict, Store, Unreadable, open_store


@click.command("import")
@click.argument("file", nargs=-1, required=True, metavar="FILE|FOLDER...")
@db_option
@game_files_option
def import_(file: tuple[str, ...], db: str) -> None:
    """Verify log files, and add their nights to a database, read-only. FILE may be `-`."""
    if len(file) == 1 and entries(file[0]) is None:
        _import_one(file[0], db)
        return
    logs = _logs(file)
    with ExitStack() as stack:
        store = cache(lambda: stack.enter_context(open_store(db)))
        ends = Counter(_tried(log, store) for log in with_progress(logs, len(logs), "Importing"))
    there, failed = ends["there"], ends["bad"] + ends["unreadable"]
    said = [f"Imported {counted(ends['added'], 'night')}."]
    said += [f"There already: {there:,}."] * bool(there)
    said += [f"Could not take {counted(failed, 'file')}."] * bool(failed)
    say(" ".join(said))
    if failed:
        raise click.exceptions.Exit(CHECK_FAILED if ends["bad"] else UNUSABLE)


def _import_one(file: str, db: str) -> None:
    log = named_file(file)
    with open_store(db) as store:
        added = store.import_log(log)
    night = log.night
    if added:
        say(f"Imported night {night.id}: {counted(night.seq, 'record')}.")
    else:
        say(f"Night {night.id} is there already.")


def _logs(sources: Sequence[str]) -> list[str]:
    files = []
    for source in sources:
        if (found := entries(source)) is None:
            files.append(source)
        for path in found or ():
            if is_log(path):
                files.append(str(path))
            elif not path.name.startswith("."):
                note(f"Skipped {path}: it is {'a folder' if path.is_dir() else 'no log'}.")
    if not files:
        raise Failure("There is no log to import.")
    return files


def _tried(file: str, store: Callable[[], Store]) -> str:
    """A file's fault is told, and spares the others. The database's fault ends the import."""
    try:
        log = read_file(file)
    except (BadLog, Unreadable) as error:
        note(f"{file}: {error}")
        return "bad" if isinstance(error, BadLog) else "unreadable"
    except Exception as error:
        if (plugin := crashed_plugin(error)) is None:
            raise
        note(f"{file}: The plug-in {plugin} fails on it: {error!r}.")
        return "unreadable"
    try:
        return "added" if store().import_log(log) else "there"
    except Conflict as conflict:
        note(f"{file}: {conflict}")
        return "bad"

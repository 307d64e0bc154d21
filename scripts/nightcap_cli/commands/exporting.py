"""`nightcap export`."""

import re
import sys
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from nightcap_cli.endings import kind_of, require_ending, require_folder_name
from nightcap_cli.exports.output import opened, require_other_file, tidy_when_killed
from nightcap_cli.exports.selection import Selection
from nightcap_cli.failures import CHECK_FAILED, Failure, needing
from nightcap_cli.lineup import game_option
from nightcap_cli.options import db_option
from nightcap_cli.sources import find_night
from nightcap_cli.terminal.output import counted, note
from nightcap_cli.variants import card_option, variant_option
from nightcap_core.game import AnyGame
from nightcap_core.text import printable
from nightcap_replays import open_store
from nightcap_replays.datasets.decisions import Decisions, batches
from nightcap_replays.datasets.npz import write_npz
from nightcap_replays.datasets.spreadsheet import write_csv
from nightcap_replays.files import write_whole
from nightcap_replays.game_files import file_of
from nightcap_replays.log import logfile

_DATASETS = ("npz", "parquet", "minari")
_KINDS = ("log", "csv", *_DATASETS)
_NO_FORMAT = re.compile(r"|\.(txt|log|[\d_-]+)", re.IGNORECASE)


@click.command()
@click.argument("sources", nargs=-1, metavar="NIGHT...")
@db_option
@click.option(
    "-o",
    "--output",
    default="-",
    metavar="FILE",
    help="Instead of standard output. For several logs a folder, and for minari the dataset's id.",
)
@click.option(
    "--format",
    "kind",
    type=click.Choice(_KINDS, case_sensitive=False),
    help="By default the output's ending, or else log.",
)
@click.option("--all", "everything", is_flag=True, help="Every finished night in the database.")
@click.option(
    "--decimal-comma", is_flag=True, help="For csv: 0,5 for 0.5, and ; between the columns."
)
@click.option("--actions", metavar="MENU", help="For a dataset: the action menu, such as pushes.")
@game_option(None, "For a dataset, this game's nights alone. A game's file is for any format.")
@card_option
@variant_option
def export(
    sources: tuple[str, ...],
    db: str,
    output: str,
    kind: str | None,
    everything: bool,
    decimal_comma: bool,
    actions: str | None,
    game: AnyGame | None,
    card: str | None,
    variant: dict[str, Any] | None,
) -> None:
    """Write nights as log files, as CSV, or as a dataset: NumPy arrays, Parquet or Minari.

    NIGHT is an id, or the start of it. For CSV and datasets it can also be a log file or a folder.
    """
    many = everything or len(sources) > 1
    require_other_file(output, db, () if (kind or kind_of(output)) in ("log", None) else sources)
    if bool(sources) == everything:
        raise click.UsageError("Give either a NIGHT or --all.")
    to_folder = kind == "log" and output != "-" and kind_of(output) != "log"
    kind = kind or _kind_by_ending(output)
    if kind == "log" and many and not to_folder:
        why = "For several, give another --format, or --format log and a folder as --output."
        raise click.UsageError(f"A log holds one night. {why}")
    variant = (variant or {}) | ({} if card is None else {"card": card})
    if decimal_comma and kind != "csv":
        raise click.UsageError(f"--decimal-comma is for csv. This is {kind}.")
    if (variant or (game and not file_of(game)) or actions is not None) and kind not in _DATASETS:
        why = "--actions, --game, --card and --variant are for npz, parquet and minari."
        raise click.UsageError(f"{why} This is {kind}.")
    if card is not None and game and game.reviewer:
        raise click.UsageError(f"--card is not for {game.title}.")
    if kind == "log" and not many:
        _export_log(sources[0], db, output)
        return
    with tidy_when_killed(), Selection(sources, db) as selection:
        if kind == "log":
            _export_logs(selection, output)
        elif kind == "csv":
            require_ending(output, kind)
            with opened(output) as file:
                write_csv(selection.reviewed(), file, decimal_comma)
        else:
            menu = {} if actions is None else {"actions": actions}
            _writer(kind, output)(selection.decisions(game, variant | menu, reviewed=not variant))
    _tell(selection, output)


def _kind_by_ending(output: str) -> str:
    kind, ending = kind_of(output), Path(output).suffix
    if kind in _KINDS:
        return kind
    if _NO_FORMAT.fullmatch(ending):
        return "log"
    why = f"Nightcap writes no {ending} files. End the name in .jsonl, .csv, .npz or .parquet."
    raise Failure(printable(why))


def _export_log(start: str, db: str, output: str) -> None:
    require_ending(output, "log")
    with open_store(db, create=False) as store:
        night = find_night(store, start)
        # Read first: a night that was over by then is over in the log too.
        over = store.read(night).over
        log = store.export_log(night)
    with opened(output, private=not over) as file:
        file.write(log)
    if output != "-":
        note(f"Wrote night {night} to {output}.")
    if not over:
        note("This night is not over. Its log holds the seed and every secret: keep it private.")


def _export_logs(selection: Selection, output: str) -> None:
    require_folder_name(output)
    for night, bodies in selection.logs():
        Path(output).mkdir(parents=True, exist_ok=True)
        # An id may hold a colon, which Windows allows in no name.
        write_whole(Path(output, f"{quote(night.id)}.jsonl"), logfile.dump(night.id, bodies))


def _writer(kind: str, output: str) -> Callable[[Iterator[Decisions]], None]:
    """Refuses what cannot be written, before any night is read."""
    if kind == "minari":
        if output == "-":
            raise click.UsageError("Give the dataset an id, such as --output nightcap/friday-v0.")
        with needing("datasets", "Minari"):
            from nightcap_gym import minari_datasets

        def to_minari(stream: Iterator[Decisions]) -> None:
            if why := minari_datasets.write_minari(stream, output):
                note(f"The dataset has no environment to recover. {why}")

        return to_minari
    require_ending(output, kind)
    if output == "-" and sys.stdout and sys.stdout.isatty():
        raise click.UsageError(f"The format {kind} is no text. Name a file with --output.")
    write = write_npz
    if kind == "parquet":
        with needing("datasets", "Parquet"):
            from nightcap_replays.datasets.parquet import write_parquet as write

    def to_file(stream: Iterator[Decisions]) -> None:
        with opened(output) as file:
            first = next(stream)
            write(batches(chain([first], stream)), first.about(), file)

    return to_file


def _tell(selection: Selection, output: str) -> None:
    if output != "-":
        note(f"Wrote {counted(selection.written, 'night')} to {output}.")
    if left_out := selection.left_out:
        note(f"Left out {counted(left_out.total(), 'night')}. {' '.join(left_out)}")
    if selection.damaged:
        raise click.exceptions.Exit(CHECK_FAILED)

"""Beginning, resuming and saving runs."""

import shlex
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from nightcap_cli.failures import INTERRUPTED, Failure
from nightcap_cli.terminal.output import note, print_json
from nightcap_cli.training.report import report, summary, watch
from nightcap_cli.training.settings import continued
from nightcap_core.text import printable
from nightcap_gym.training import folder as files
from nightcap_gym.training.checkpoint import Checkpoint
from nightcap_gym.training.folder import Folder
from nightcap_gym.training.runs import train_here, train_on
from nightcap_replays.game_files import loaded_files


def begin(output: Path, runs: Sequence[Checkpoint], cluster: str | None, as_json: bool) -> None:
    _refuse_taken(output)
    with files.locked(output):
        _refuse_taken(output)
        paths = files.seed_folders(output, [run.progress.recipe.seed for run in runs])
        folders = [Folder(path, run, saved=False) for path, run in zip(paths, runs, strict=True)]
        _train(output, folders, cluster, as_json)


def resume(root: Path, flags: dict[str, Any], cluster: str | None, as_json: bool) -> None:
    if not (paths := files.runs_in(root)):
        raise Failure(printable(f"There is no run to resume in {root}."))
    with files.locked(root):
        folders = [Folder.read(path) for path in paths]
        for folder in folders:
            folder.run = continued(folder.run, flags)
        _train(root, folders, cluster, as_json)


def _refuse_taken(output: Path) -> None:
    if files.runs_in(output):
        raise Failure(f"That folder holds a run. Give another --output, or run: {_again(output)}")
    if not files.is_free(output):
        raise Failure(printable(f"{output} is not an empty folder. Give another --output."))


def _again(root: Path, cluster: str | None = None, agent: str | None = None) -> str:
    words = ["nightcap", "train", "--resume", str(root), *(["--cluster", cluster] * bool(cluster))]
    words += [word for file in loaded_files() for word in ("--game", file.path)]
    return printable(shlex.join(filter(None, [*words, agent and "--against", agent])))


def _train(root: Path, folders: Sequence[Folder], cluster: str | None, as_json: bool) -> None:
    moves = train_here(folders) if cluster is None else train_on(cluster, folders)
    try:
        with _saving(folders):
            watch(folders, moves, quiet=as_json)
    except KeyboardInterrupt:
        agent = folders[0].run.progress.rival if folders[0].run.agent else None
        note(f"Stopped and saved. To go on, run: {_again(root, cluster, agent)}")
        raise click.exceptions.Exit(INTERRUPTED) from None
    if as_json:
        print_json(summary(folders))
    else:
        report(folders)


@contextmanager
def _saving(folders: Sequence[Folder]) -> Iterator[None]:
    """Saves however training ends, unless it never began. A second Ctrl-C cannot cut that short."""
    stops, failed = (signal.SIGINT, signal.SIGTERM), False
    handlers = [signal.signal(stop, signal.default_int_handler) for stop in stops]
    try:
        yield
    except Exception:
        failed = True
        raise
    finally:
        for stop in stops:
            signal.signal(stop, signal.SIG_IGN)
        try:
            if not failed or any(folder.run.progress.steps for folder in folders):
                for folder in folders:
                    folder.save()
        finally:
            for stop, handler in zip(stops, handlers, strict=True):
                signal.signal(stop, handler)

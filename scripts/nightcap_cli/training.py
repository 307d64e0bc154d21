"""What `nightcap train` does once its options are read. Importing this needs the `train` extra."""

import shlex
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace
from rich import progress as bars

from nightcap_cli.failures import INTERRUPTED, Failure
from nightcap_cli.terminal.output import console, headed, note, print_json, say, show
from nightcap_core.columns import aligned
from nightcap_core.games.drink_exchange.features.action_menus import MENUS
from nightcap_core.policy import Policy
from nightcap_core.text import printable
from nightcap_gym.drink_exchange.opponents import opponent
from nightcap_gym.training import folder as files
from nightcap_gym.training.checkpoint import Progress
from nightcap_gym.training.folder import Folder
from nightcap_gym.training.recipe import RECIPES, USUAL_PLAYERS
from nightcap_gym.training.runs import train_here, train_on
from nightcap_gym.training.trainer import first_checkpoint


def begin(
    output: Path,
    seeds: list[int],
    minutes: float | None,
    recipe: str,
    against: str | None,
    start_from: str | None,
    cluster: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    if start_from == "learned" and options["actions"] in MENUS:
        start_from = "learned-1"
    rival, start = _policy(against, "--against"), _policy(start_from, "--start-from")
    if start_from is not None and start is None:
        raise click.BadParameter(f"{start_from} has no weights.", param_hint="--start-from")
    chosen = {name: value for name, value in options.items() if value is not None}
    if start is not None:
        chosen.setdefault("actions", start.about.actions)
    if minutes is not None:
        chosen |= {"steps": None, "seconds": 60 * minutes}
    # A policy carries its recipe, which should not tell of its maker's folders.
    for name, named in ("against", against), ("start_from", start_from):
        chosen[name] = named and printable(Path(named).name)
    try:
        runs = [
            first_checkpoint(replace(RECIPES[recipe], seed=seed, **chosen), rival, start)
            for seed in seeds
        ]
    except ValueError as error:
        raise Failure(str(error)) from None
    _refuse_taken(output)
    with files.locked(output):
        _refuse_taken(output)
        paths = files.seed_folders(output, seeds)
        folders = [Folder(path, run, saved=False) for path, run in zip(paths, runs, strict=True)]
        _train(output, folders, cluster, as_json)


def resume(root: Path, cluster: str | None, as_json: bool) -> None:
    if not (paths := files.runs_in(root)):
        raise Failure(printable(f"There is no run to resume in {root}."))
    with files.locked(root):
        _train(root, [Folder.read(path) for path in paths], cluster, as_json)


def _policy(named: str | None, option: str) -> Policy | None:
    try:
        return None if named is None else opponent(named).policy
    except ValueError as error:
        detail = str(error).replace("Each of the opponents", "it")
        raise click.BadParameter(detail, param_hint=option) from None


def _refuse_taken(output: Path) -> None:
    if files.runs_in(output):
        raise Failure(f"That folder holds a run. Give another --output, or run: {_again(output)}")
    if not files.is_free(output):
        raise Failure(printable(f"{output} is not an empty folder. Give another --output."))


def _again(root: Path, cluster: str | None = None) -> str:
    words = ["nightcap", "train", "--resume", str(root), *(["--cluster", cluster] * bool(cluster))]
    return printable(shlex.join(filter(None, words)))


def _train(root: Path, folders: Sequence[Folder], cluster: str | None, as_json: bool) -> None:
    moves = train_here(folders) if cluster is None else train_on(cluster, folders)
    try:
        with _saving(folders):
            _watch(folders, moves, quiet=as_json)
    except KeyboardInterrupt:
        note(f"Stopped and saved. To go on, run: {_again(root, cluster)}")
        raise click.exceptions.Exit(INTERRUPTED) from None
    if as_json:
        print_json({"runs": [_summary(folder) for folder in folders]})
    else:
        _report(folders)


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


def _watch(folders: Sequence[Folder], moves: Iterator[Folder], quiet: bool) -> None:
    errors = console(stderr=True)
    columns = (
        bars.TextColumn("seed {task.description}"),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TextColumn("{task.fields[state]}", markup=False),
        bars.TimeRemainingColumn(),
    )
    drawn = errors.is_interactive
    with bars.Progress(*columns, console=errors, transient=True, disable=not drawn) as bar:
        tasks, points = {}, {}
        for folder in folders:
            now = folder.run.progress
            state = _state(now) if now.part == 1 else "getting ready"
            tasks[folder] = bar.add_task(str(now.recipe.seed), total=1, state=state)
            bar.update(tasks[folder], completed=now.part)
            points[folder] = len(now.curve)
        for folder in moves:
            now = folder.run.progress
            if not any(points.values()):
                # From here on, a kill must leave every seed's run to resume.
                for other in folders:
                    other.save()
            bar.update(tasks[folder], completed=now.part, state=_state(now))
            if len(now.curve) > points[folder] and not (drawn or quiet):
                note(f"seed {now.recipe.seed}: {now.part:4.0%}, {_state(now)}")
            points[folder] = len(now.curve)


def _state(progress: Progress) -> str:
    return f"{progress.steps:,} steps, wins {progress.curve[-1].win_share:.0%}"


def _summary(folder: Folder) -> dict[str, Any]:
    progress = folder.run.progress
    return {
        "seed": progress.recipe.seed,
        "steps": progress.steps,
        "seconds": round(progress.seconds, 1),
        "win_share": progress.curve[-1].win_share,
        "policy": str(folder.path / files.POLICY),
        "curve": [[point.steps, point.win_share] for point in progress.curve],
    }


def _report(folders: Sequence[Folder]) -> None:
    rows = [
        [str(run["seed"]), f"{run['steps']:,}", f"{run['win_share']:.1%}", run["policy"]]
        for run in map(_summary, folders)
    ]
    show(headed(aligned([["Seed", "Steps", "Wins", "Policy"], *rows], ">>><")))
    recipe = folders[0].run.progress.recipe
    players = recipe.players or USUAL_PLAYERS
    say(
        f"Wins are of {recipe.envs:,} nights against {players - 1} of {recipe.against or 'hard'}. "
        f"Chance is {1 / players:.1%}.",
        "dim",
    )
    say(f"To play it: nightcap serve --homie {shlex.quote(f'mine={rows[0][-1]}')}", "dim")

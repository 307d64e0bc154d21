"""Where an arena's nights are played, and saving them. The `gym` extra is optional here."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import click
import numpy as np
from msgspec.structs import replace

from nightcap_cli.failures import Failure, needing
from nightcap_cli.terminal.output import with_progress
from nightcap_core.game import AnyGame, Homies
from nightcap_replays import Unreadable
from nightcap_replays.arena.batches import NIGHTS_ON_CORE, Batch, Played, play_on_core, split
from nightcap_replays.arena.keeping import Keeper
from nightcap_replays.arena.matches import Shares
from nightcap_replays.files import write_whole

# Fewer take less time on the core than the kernel's first compiling does.
KERNEL_FROM_NIGHTS = 5000


def named_homies(game: AnyGame) -> Homies:
    if find_spec("gymnasium") is None:
        return game.homies
    from nightcap_gym.hooks import all_homies

    return all_homies(game)


def results(
    tables: Sequence[Batch],
    engine: str,
    cluster: str | None,
    folder: Path | None,
    keeper: Keeper | None = None,
) -> Generator[Shares, None, None]:
    """For each table, the shares of all its nights."""
    play, batches = _plan(tables, engine)
    played = (
        (play(batch) for batch in batches) if cluster is None else _spread(cluster, play, batches)
    )
    if folder is not None:
        _make_empty(folder)
    label = (
        "Playing (a first run compiles)" if any(batch.on_kernel for batch in batches) else "Playing"
    )
    nights, table, parts = len(tables[0].numbers), 0, []
    with closing(played):
        for part, batch in zip(with_progress(played, len(batches), label), batches, strict=True):
            if folder is not None:
                prefix = f"pair-{table:03}-" if len(tables) > 1 else ""
                for number, log in zip(batch.numbers, part.logs, strict=True):
                    write_whole(folder / f"{prefix}night-{number:06}.jsonl", log)
            if keeper is not None:
                keeper.keep(part.writes)
            parts.append(part.shares)
            if batch.numbers.stop == nights:
                yield np.concatenate(parts)
                table, parts = table + 1, []


def _plan(tables: Sequence[Batch], engine: str) -> tuple[Callable[[Batch], Played], list[Batch]]:
    large = sum(len(table.numbers) for table in tables) >= KERNEL_FROM_NIGHTS
    if engine == "core" or (engine == "auto" and not (large and find_spec("gymnasium"))):
        return play_on_core, [batch for table in tables for batch in split(table, NIGHTS_ON_CORE)]
    with needing("gym", "The kernel"):
        from nightcap_gym.arena import kernels
    batches: list[Batch] = []
    for table in tables:
        obstacle = kernels.obstacle(table)
        if obstacle is None:
            batches += split(replace(table, on_kernel=True), kernels.NIGHTS_ON_KERNEL)
        elif engine == "auto":
            batches += split(table, NIGHTS_ON_CORE)
        else:
            raise click.BadParameter(f"{obstacle}.", param_hint="--engine")
    return kernels.play, batches


def _spread(
    address: str, play: Callable[[Batch], Played], batches: Sequence[Batch]
) -> Generator[Played, None, None]:
    with needing("cluster", "--cluster"):
        from nightcap_gym.cluster import spread
    try:
        yield from spread(address, play, batches)
    except Unreadable as error:
        raise Unreadable(
            f"On a worker: {error} Only an agent's own file is sent, so what it imports or reads "
            "must be on every worker."
        ) from error


def _make_empty(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise Failure(f"{folder} is not empty. Give --save a new folder, so that nothing is lost.")

"""Taking several runs to their ends, here or on a cluster. The results are the same."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from threading import Lock

from nightcap_gym.cluster import ClusterError, spread
from nightcap_gym.training.checkpoint import Checkpoint
from nightcap_gym.training.folder import Folder
from nightcap_gym.training.trainer import rollouts

# A worker hands back its checkpoint after this part of a run, so its death costs no more.
_SEGMENT = 0.1
# SB3 draws on the process's generators, which a worker's threads would share.
_ONE_AT_A_TIME = Lock()


def train_here(folders: Sequence[Folder]) -> Iterator[Folder]:
    """Yields each folder whenever its run has moved on."""
    for folder in _unfinished(folders):
        for run in rollouts(folder.run):
            folder.advance(run)
            yield folder


def train_on(address: str, folders: Sequence[Folder]) -> Iterator[Folder]:
    while unfinished := _unfinished(folders):
        jobs = (folder.run for folder in unfinished)
        try:
            with closing(spread(address, train_segment, jobs)) as results:
                for folder, result in zip(unfinished, results, strict=True):
                    folder.advance(result)
                    yield folder
        except ModuleNotFoundError as error:
            raise ClusterError(
                f"A worker lacks {error.name}. Install Nightcap's `train` extra on every worker."
            ) from None


def train_segment(run: Checkpoint) -> Checkpoint:
    goal = run.progress.part + _SEGMENT
    with _ONE_AT_A_TIME:
        for run in rollouts(run):  # noqa: B020
            if 1 > run.progress.part >= goal:
                break
    return run


def _unfinished(folders: Sequence[Folder]) -> list[Folder]:
    return [folder for folder in folders if folder.run.progress.rating is None]
